// Section 8: percentages.
import { isAlphanumeric, isAnyDigit } from "../shared/characters.mjs";
import { standsUnderPrices } from "./headings.mjs";

/** The price, or null. Either way the floor moves past the unit. */
export function percentPrice(reading, opener, number, unit) {
  reading.floor = unit.end;
  if (!isShareOfMoney(reading, opener, number, unit)) return null;
  return { start: opener.start, end: unit.end, kind: "percent", amount: number.value, currency: null };
}

function isShareOfMoney(reading, { first: p, start }, number, unit) {
  const { text } = reading;
  const q = reading.tokenAfter(number, unit.end);
  const l = reading.lead(p);
  const isSigned = /[-+]/.test(text.at(start - 1)) && !isAlphanumeric(text.at(start - 2));
  const isCued = [reading.before(p), reading.from(q)].some((roles) => roles.has("MONEY", "PERCENT_CUE"));

  if (reading.is(p, "CLOSER") || isAnyDigit(text.at(unit.end))) return false;
  if (reading.moneyTail(q) || reading.is(q, "PERCENT_CUE")) return true;
  if (reading.from(q, 3).has("NOT_PERCENT")) return reading.before(p, 2).has("NOUN") || reading.from(q, 2).has("NOUN");
  if (reading.before(p).has("NOT_PERCENT") || (number.value?.is(100) && !reading.closes(q))) {
    return reading.before(p, 4).has("NOUN") || reading.from(q, 4).has("MONEY");
  }
  if (isSigned || reading.tail(q) || isCued) return true;
  if (reading.is(l, "OFFER") && !reading.is(l, "LINK")) return true;
  return standsUnderPrices(reading, start);
}
