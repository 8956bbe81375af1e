// Section 4: the scan. A price is `{start, end, kind, amount, currency}` in the folded text.
import { barePrice } from "./bare.mjs";
import { opensRange, rangePrice } from "./ranges.mjs";
import { REACH } from "./reading.mjs";
import { priceWithUnit } from "./with-unit.mjs";

export function scan(reading) {
  const prices = [];
  const inRange = new Set();
  let finder; // The number whose turn found the last price.
  for (const number of reading.numbers) {
    if (number.start < reading.floor) continue;
    const sibling = siblingOf(reading, number, prices.at(-1), finder);
    const mayBeBare = reading.hasCue || sibling !== null || (number.isNumeral && reading.is(number.next, "FOR"));
    const following = reading.numbers[number.index + 1];

    let price = null;
    if (following !== undefined && opensRange(reading, number, following)) {
      inRange.add(number).add(following);
      price = rangePrice(reading, number, following, { sibling, mayBeBare });
    }
    if (mayHaveUnit(reading, number)) price ??= priceWithUnit(reading, number, number);
    if (!inRange.has(number)) price ??= barePrice(reading, number, { sibling, mayBeBare });
    if (price === null) continue;

    prices.push(price);
    finder = number;
    reading.floor = price.end;
  }
  return prices;
}

function siblingOf(reading, number, lastPrice, finder) {
  if (lastPrice === undefined || lastPrice.kind === "percent" || number.first - finder.next >= REACH) return null;
  const between = reading.tokens.slice(finder.next, number.first);
  return between.some((token) => token.spelling === ".") ? null : lastPrice.amount;
}

function mayHaveUnit(reading, { first, next }) {
  return (
    reading.is(next, "UNIT_START", "BEFORE_UNIT") ||
    reading.is(first - 1, "UNIT_END") ||
    (reading.is(next, "STOP", "COLON", "COMMA") && reading.is(next + 1, "UNIT_START")) ||
    reading.is(first, "NUMBER_WORD", "ARTICLE")
  );
}
