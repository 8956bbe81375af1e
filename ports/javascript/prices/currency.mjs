// Section 6: is it a currency here? Each `if` is a row of a table, and p, q, l and v are the page's.
import { isCapital, isInCapitals, isLowerCase, lengthOf, trimEnd } from "../shared/characters.mjs";
import { isAllDigits } from "./numerals.mjs";
import { cutPlainly } from "./tokens.mjs";

const DATE = /^[0-3]?[0-9]\.(?:0?[1-9]|1[0-2])\.(?:[0-9]| [a-z(-]|,)/;
const LONGEST_DATE = 8;

export function isCurrencyHere(reading, unit, place) {
  const { text, lexicon } = reading;
  const terms = termsOf(reading, unit, place);
  const { number, isIn, leads, p, q, v, whole, closed, near, cued } = terms;
  const isSuffix = unit.start === number.end && isIn("suffixes");
  const isSpelledCoin = !number.isNumeral && isIn("cents");
  const isArticle = lexicon.isIn(number.text, "articles");
  const hasListed = (role) => lexicon.hasListed(unit.name, role);

  if (!unit.isSure && !leads && isLowerCase(text.at(number.start - 1))) return false;
  if (isIn("capitals") && !isSuffix && !isWrittenInCapitals(reading, unit)) {
    const isOtherWord = isIn("weak") || hasListed("CLOSER") || hasListed("COUNTED");
    return !leads && !isOtherWord && closed && reading.before(p, 3).has("MONEY");
  }
  if (!number.isNumeral && /^[a-z]{1,2}$/.test(unit.name)) return false;
  if (unit.isSure && !unit.isLoose && !leads && !isSpelledCoin && !isArticle) return true;
  if (isSuffix) return asSuffix(reading, terms);
  if (unit.isLoose && (!unit.isSure || !closed)) return false;
  if (isArticle) return afterArticle(reading, terms);
  if (isSpelledCoin && unit.isSure) return !reading.is(q, "COUNTED") && (cued || (v !== null && v.isAbove(9)));
  if (unit.isSure) {
    if (!isIn("leading_names") || v === null || v.is(0) || near || !whole) return true;
    return !v.isBelow(8) && !(v.isFrom(2000) && v.isBelow(2100));
  }
  if (v === null) return near && !number.isNumeral;
  if (!near && reading.identified(p)) return false;
  if (leads && (reading.is(q, "COUNTED") || reading.goesOn(place.end))) return false;
  if (isIn("weak") && text.at(unit.end) === "'") return false;
  if (isIn("weak") && hasListed("COUNTED") && (whole || !leads)) {
    return closed && (terms.ledByMoney || reading.moneyTail(q) || (reading.tail(q) && v.isFrom(500)));
  }
  if (isIn("weak")) return asWeakSign(reading, terms);
  return isIn("capitals") ? asCode(reading, terms) : asOrdinaryWord(reading, terms);
}

function termsOf(reading, unit, { opener, number, end, value }) {
  const { lexicon } = reading;
  const leads = unit.start < number.start;
  const p = opener.first - (leads ? cutPlainly(unit.name, lexicon.isLetter).length : 0);
  const q = reading.tokenAfter(number, leads ? end : unit.end);
  const l = reading.lead(p);
  const ledByMoney = reading.before(p, p - l + 1).has("MONEY");
  const near = reading.tail(q) || ledByMoney || reading.from(q, 2).has("MONEY");
  return {
    unit,
    number,
    leads,
    p,
    q,
    l,
    ledByMoney,
    near,
    v: value,
    isIn: (list) => lexicon.isIn(unit.name, list),
    whole: !number.isNumeral || isAllDigits(number.text),
    closed: reading.closes(q),
    cued: near || reading.before(p).has("MONEY") || reading.from(q).has("MONEY"),
    offered: reading.is(l, "OFFER") || reading.before(p).has("SERVICE") || reading.before(p, 3).has("TRADE"),
    stated: reading.is(l, "STOP", "LINK", "OFFER", "TRADE"),
  };
}

function isWrittenInCapitals({ text, lexicon }, unit) {
  const { start, end } = text.mapBack(unit);
  if (!isCapital(text.original[end - 1])) return false;
  return !(lexicon.isIn(unit.name, "weak") && isInCapitals(text.original.slice(Math.max(start - 12, 0), start)));
}

/** "50p", not "1080p". */
function asSuffix(reading, { unit, number, isIn, p, q, l, closed, near, cued }) {
  if (reading.labelled(p - 1) || reading.before(p).has("MEASURED") || reading.is(q, "DIGITS", "COUNTED")) return false;
  if (reading.is(p - 1, "DATELINE") && !isIn("cents")) return reading.tail(q);
  if (near || reading.is(l, "OFFER")) return true;
  if (isIn("cents")) return (number.text.length < 3 || number.text.includes(".")) && (unit.name !== "c" || cued);
  if (/.[.,].{3}$/.test(number.text)) return closed;
  return unit.name === "e" && closed && reading.is(l, "LINK", "TO", "OF");
}

/** "un euro", not "a euro account". */
function afterArticle(reading, { unit, number, isIn, q, closed, cued, offered }) {
  const isNumberToo = !reading.lexicon.hasListed(number.text, "CLOSER");
  if (unit.name.endsWith("s") || isIn("capitals") || reading.is(q, "DIGITS")) return false;
  if (isIn("cents")) return isNumberToo && (cued || closed);
  if (!unit.isSure) return closed && (cued || (isNumberToo && isIn("likely") && offered));
  return closed || isNumberToo;
}

/** "R 250", not "gate F 12". */
function asWeakSign(reading, { unit, number, leads, p, v, whole, closed, near, cued, offered, stated }) {
  if (DATE.test(reading.text.slice(number.start, number.start + LONGEST_DATE))) return false;
  if (reading.labelled(p - 1)) return false;
  if (near || (reading.is(p - 1, "OFFER") && closed)) return true;
  if (leads) {
    return (
      (closed && (!whole || v.isFrom(1_000_000))) ||
      (cued && v.isFrom(5)) ||
      (stated && offered && v.isFrom(20)) ||
      (stated && closed && v.isFrom(100))
    );
  }
  if (reading.before(p).has("MEASURED") || !closed) return false;
  return cued || offered || !whole || v.isFrom(300) || (v.isFrom(5) && lengthOf(trimEnd(unit.name, ".")) > 1);
}

/** "TRY 20", not "TOP 10". */
function asCode(reading, { unit, leads, q, v, whole, closed, near, cued }) {
  if (near || !whole) return true;
  if (reading.is(q, "OF")) return false;
  if (!leads || cued) return true;
  return closed && (!reading.lexicon.hasListed(unit.name, "LABEL") || v.isFrom(20));
}

/** "20 pounds", not "20 pounds of luggage". */
function asOrdinaryWord(reading, { isIn, p, q, l, v, whole, closed, near, cued, offered, stated }) {
  const slight = whole && v.isBelow(5);
  const ofFollows = reading.is(q, "OF");
  const measured = reading.before(p).has("MEASURED");
  if (near || (v.isFrom(1_000_000) && !ofFollows)) return true;
  if (offered && v.isFrom(10) && !measured && !ofFollows) return !reading.counts(q) && (isIn("likely") || closed);
  if (measured || reading.from(q).has("MEASURED") || reading.counts(q)) return false;
  if (cued) return closed || isIn("likely") || !slight;
  if (ofFollows || reading.labelled(p - 1)) return false;
  if (isIn("likely")) return !slight || offered || stated || reading.is(l, "FOR");
  return !slight && (closed || reading.is(l, "FOR"));
}
