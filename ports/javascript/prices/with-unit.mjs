// Section 5: the steps. `opener`, `number`, `after` and `before` are the page's O, N, A and B.
import { isAlphanumeric, isLowerCase } from "../shared/characters.mjs";
import { isCurrencyHere } from "./currency.mjs";
import { numeralValue } from "./numerals.mjs";
import { percentPrice } from "./percent.mjs";
import { settle } from "./settle.mjs";
import { scaleAfter, unitAfter, unitBefore, unitPastWord, withoutDot } from "./units.mjs";

export function priceWithUnit(reading, opener, number) {
  let { after, end, factor } = readAfter(reading, number);
  if (after && reading.lexicon.isIn(after.name, "percents")) return percentPrice(reading, opener, number, after);

  const scaledValue = factor > 1n ? (number.value?.scaled(factor) ?? null) : number.value;
  const isCurrency = (unit) => isCurrencyHere(reading, unit, { opener, number, end, value: scaledValue });
  const isPlain = (unit) => number.isNumeral && unit.isSure && !unit.isLoose;
  if (after && !isPlain(after) && !isCurrency(after)) {
    const sign = withoutDot(reading, after);
    const isStated = () => !/^[\0-\x7f]$/.test(sign.name) && reading.is(reading.lead(opener.first), "LINK");
    after = sign && (sign.start === end || isStated()) && isCurrency(sign) ? sign : null;
  }

  let before = number.isNumeral ? readBefore(reading, opener) : null;
  const needsCheck = before && (!isPlain(before) || reading.lexicon.isIn(before.name, "leading_names"));
  if (needsCheck && !isCurrency(before)) before = null;

  if (after && before && !agree(after, before)) {
    if (!before.isSure || (endsInLowerCase(before) && !endsInLowerCase(after))) before = null;
    else after = null;
  }

  const settled = after && settle(reading, number, after, before);
  if (settled) end = settled.end;
  else after = null;
  if (!after && !before) return banknotePrice(reading, number);

  const start = (before ?? opener).start;
  if (mayBePassword(reading.text, start, end) && followsSecret(reading, opener.first)) return null;

  const currency = after?.code ?? before?.code ?? null;
  const value = number.isNumeral && factor === 1n ? numeralValue(number.text, currency) : scaledValue;
  const amount = amountOf(reading, { number, value, after, before, settled });
  return { start, end, kind: number.isNumeral ? "amount" : "words", amount, currency };
}

/** Step 1. */
function readAfter(reading, number) {
  let [end, factor] = [number.end, 1n];
  let after = unitAfter(reading, end);
  if (after?.isSure) return { after, end, factor };

  if (number.isNumeral && reading.is(number.next, "BEFORE_UNIT")) {
    ({ end, factor } = scaleAfter(reading, end));
    after = unitAfter(reading, end);
  }
  const { value } = number;
  const isLarge = factor > 1n || (!number.isNumeral && (value === null || value.is(0) || value.isFrom(1_000_000)));
  const isWanting = after === null || reading.lexicon.isIn(after.name, "of_words");
  if (isWanting && (isLarge || reading.is(number.next + 1, "UNIT_START"))) {
    after = unitPastWord(reading, end, { allowOf: isLarge }) ?? after;
  }
  return { after, end, factor };
}

/** Step 4. */
function readBefore(reading, opener) {
  if (!reading.is(opener.first - 1, "UNIT_END")) return null;
  const previous = reading.numbers[opener.index - 1];
  return unitBefore(reading, opener.start, previous ? Math.max(reading.floor, previous.end) : 0);
}

const endsInLowerCase = (unit) => isLowerCase([...unit.name].at(-1));

function agree(after, before) {
  return endsInLowerCase(after) && (after.code === before.code || after.code === null || before.code === null);
}

/** Step 7. */
function banknotePrice(reading, { isNumeral, start, end, first, next, value }) {
  if (isNumeral || !reading.lexicon.banknotes.has(reading.spelling(next - 1))) return null;
  if (reading.text.at(end) === "-" || !(reading.is(first, "ARTICLE") || reading.closes(next))) return null;
  return { start, end, kind: "words", amount: value, currency: null };
}

function mayBePassword(text, start, end) {
  if (isLowerCase(text.at(start - 1)) || isLowerCase(text.at(end)) || text.at(end - 1) === "$") return true;
  return text.at(start) >= "a" && text.characters.slice(start, end).every(isAlphanumeric);
}

function followsSecret(reading, p) {
  return (
    reading.before(p, 6).has("SECRET") && !reading.before(p).has("NOUN") && !reading.before(p, 4).has("VERB", "OFFER")
  );
}

/** Step 10. */
function amountOf({ text, lexicon }, { number, value, after, before, settled }) {
  const cents = settled?.cents; // Undefined for none, and null for cents that cannot be read.
  if (cents === null) return null;
  if (before && !before.name.endsWith(".") && /[.,]/.test(text.at(number.start - 1))) {
    return numeralValue(`0.${number.text}`);
  }
  if (value === null) return null;
  if (cents !== undefined && !cents.is(0)) return value.plus(cents.hundredth());
  return !before && lexicon.isIn(after.name, "cents") ? value.hundredth() : value;
}
