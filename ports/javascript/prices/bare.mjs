// Section 7: bare numbers.
import { isAToZ } from "../shared/characters.mjs";
import { Decimal } from "../shared/decimal.mjs";
import { hasCents, judge } from "./judgement.mjs";
import { scaleAfter } from "./units.mjs";

const LIKE_A_CODE = /^(?:0[0-9]|[0-9]{4,}[1-9]|.{11})/;
const ATTACHED_BEFORE = /(?:[a-z#]|[0-9][:/ -]|[#°] )$/;
const STAND_IN_VALUE = new Decimal(10);

const isDashed = (number) => number.text.endsWith("-");

export function barePrice(reading, number, { sibling, mayBeBare }) {
  if (number.start < reading.floor || reading.is(number.next, "COUNTED") || reading.is(number.first - 1, "LABEL")) {
    return null;
  }
  const span = (number.isNumeral ? numeralSpan : spelledSpan)(reading, number, mayBeBare);
  if (span === null || !standsAlone(reading, span)) return null;
  if (!isDashed(span) && !judge(reading, { ...span, value: span.value ?? STAND_IN_VALUE }, sibling)) return null;
  return { start: span.start, end: span.end, kind: "bare", amount: span.value, currency: null };
}

/** Step 2: the numeral with its scale, or null if it cannot be a price. */
function numeralSpan(reading, number, mayBeBare) {
  if (!mayBeBare && !isDashed(number) && !hasCents(number.text)) return null;
  if (LIKE_A_CODE.test(number.text) || number.value === null) return null;
  if (!reading.is(number.next, "BEFORE_UNIT")) return number;
  const { factor, end } = scaleAfter(reading, number.end);
  if (factor === 1n) return number;
  const next = reading.tokenAfter(number, end);
  return reading.is(next, "COUNTED") ? null : { ...number, end, next, value: number.value.scaled(factor) };
}

/** Step 3. */
function spelledSpan(reading, number, mayBeBare) {
  const { lexicon, tokens } = reading;
  if (!mayBeBare || lexicon.isIn(number.text, "lookalikes", "articles")) return null;
  const isVague = tokens
    .slice(number.first, number.next)
    .some((token) => lexicon.isIn(token.spelling, "vague_numbers"));
  return isVague || reading.is(number.first - 1, "DATELINE") ? null : number;
}

/** Step 4. */
export function standsAlone(reading, { start, end, next }) {
  const { text, lexicon } = reading;
  if (ATTACHED_BEFORE.test(text.slice(Math.max(start - 2, reading.floor), start))) return false;
  if (!reading.goesOn(end)) return true;
  const word = reading.spelling(next);
  return isAToZ(text.at(end)) && lexicon.hasListed(word, "RATE_TAIL") && !lexicon.isIn(word, "articles");
}
