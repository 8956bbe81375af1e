// Section 7: the judgement. Each `if` is a row of the page's table, in its order, and p, q, l and v are the page's.
import { lengthOf } from "../shared/characters.mjs";
import { standsUnderPrices } from "./headings.mjs";

export const hasCents = (text) => /.[.,].{2}$/u.test(text);

function isTimeLike(text) {
  const match = /^([0-9]{1,2})\.[0-5-].$/.exec(text);
  return match !== null && Number(match[1]) <= 31;
}

function isLikeSibling(value, sibling) {
  if (sibling === null || sibling.is(0)) return false;
  return value.isAtMost(3n * sibling.wholePart) && sibling.isAtMost(3n * value.wholePart);
}

function leadOf(reading, p, v) {
  const l = reading.lead(p);
  return reading.is(l, "STOP") && reading.is(l - 1, "VERB", "COLON") && v.isAbove(12) ? l - 1 : l;
}

/** Is this number, which has no currency, plainly money? */
export function judge(reading, { first: p, next: q, value: v, text, start }, sibling) {
  const is = reading.is.bind(reading);
  const l = leadOf(reading, p, v);
  const earlier = reading.before(p);
  const tail = reading.tail(q);
  const closed = tail || is(q, "CLOSER");
  const cents = hasCents(text);
  const sum = cents || v.isFrom(5);
  const mayClose = closed || (sum && !is(q, "DIGITS") && (!reading.spelling(q).endsWith("s") || v.isFrom(100)));
  const likeYear = lengthOf(text) === 4 && v.isFrom(1900) && v.isBelow(2050) && v.wholePart % 50n !== 0n;
  const fitsOffer = v.isFrom(10) && (v.isAbove(31) ? mayClose : closed && !is(p - 1, "DATELINE"));

  if (reading.counts(q)) return false;
  if (is(l, "MONEY") && !tail && reading.before(l, 3).has("STREET")) return reading.before(l).has("SERVICE", "MONEY");
  if (v.isFrom(1_000_000) && (is(q, "OF") || !closed) && !reading.moneyTail(q)) return false;
  if (is(l, "VERB")) return closed || (mayClose && !earlier.has("MEASURED"));
  if (is(l, "OFFER") && (tail || fitsOffer)) return sum && (tail || !earlier.has("MEASURED"));
  if (reading.labelled(l)) return false;
  if ((sum && reading.moneyTail(q)) || (is(q, "VERB_AFTER") && v.isAbove(12))) return true;
  if (reading.identified(p)) return false;
  if (likeYear && !tail && is(l, "DATELINE", "OF", "TO", "FOR", "MONTH")) return false;
  if (is(l, "NOUN")) return closed && (sum || is(q, "STOP"));
  if (is(l, "LINK") && reading.before(l, 4).has("NOUN")) return mayClose && v.isAbove(0);
  if (!closed) return false;

  const moneyEarlier = earlier.has("MONEY");
  if (!moneyEarlier && (earlier.has("MEASURED") || reading.from(q, 4).has("MEASURED"))) return false;
  if (tail && is(p - 1, "DATELINE") && v.isBelow(24) && !moneyEarlier) return false;
  if (tail) return (sum && (v.isFrom(10) || !is(l, "FOR"))) || (is(l, "LINK") && earlier.has("MONEY", "SERVICE"));
  if ((is(l, "MONTH", "DATELINE") || is(p - 1, "MONTH", "DATELINE")) && v.isAtMost(31)) return false;
  if (sum && isLikeSibling(v, sibling)) return is(l, "LINK", "AUDIENCE") || v.isAbove(31) || cents;
  if (!sum) return standsUnderPrices(reading, start);

  if (is(q, "POINTER") && reading.from(q + 1, 3).has("MONEY")) return v.isFrom(10);
  if (v.isFrom(15) && is(l, "TRADE")) return true;
  if (v.isFrom(25) && (reading.before(p, 6).has("TRADE") || reading.from(q, 5).has("TRADE"))) return true;
  if (v.isAbove(31) && is(q, "FOR") && l === p - 1 && !is(l, "DATELINE", "TO", "STOP")) return true;
  if (cents && v.isFrom(3) && !is(l, "DATELINE") && !isTimeLike(text)) return true;
  if (is(q, "OF") && !moneyEarlier) return false;
  if (is(l, "FOR", "TO", "OFFER")) {
    const isTime = isTimeLike(text) && earlier.has("TIMED");
    const isEnough = v.isFrom(is(l, "FOR") ? 15 : 25) || (cents && !isTime);
    return earlier.has("MONEY", "SERVICE", "OFFER") && isEnough;
  }
  if (moneyEarlier) {
    if (is(l, "LINK", "AUDIENCE") || cents || v.isAbove(31)) return true;
    return (l < p - 1 && !is(p - 1, "DEFINITE")) || reading.before(p, 3).has("SERVICE", "VERB");
  }
  if (earlier.has("TIMED") && (v.isAtMost(14) || (v.isBelow(24) && text.includes(".")))) return false;
  if (is(l, "SERVICE") || (is(l, "LINK") && earlier.has("SERVICE"))) return !is(p - 1, "DEFINITE");
  if (is(l, "LINK") && reading.from(q, 5).has("MONEY")) return true;
  const isNamed = is(l, "DATELINE", "DEFINITE") || is(p - 1, "DATELINE", "DEFINITE");
  if (v.isAbove(31) && v.isBelow(1900) && !isNamed && reading.from(q, 8).has("NOUN")) return true;
  return standsUnderPrices(reading, start);
}
