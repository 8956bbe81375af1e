// Section 5: settling a unit between two numbers, as in "12 euros 50". `following` is the page's M.
import { isAnyDigit, trim } from "../shared/characters.mjs";
import { unitAfter } from "./units.mjs";

const MAX_GAP = 6;

/** Where the price ends, and its `cents` if it takes any; or null to drop the unit. */
export function settle(reading, number, unit, unitBefore) {
  const { text, lexicon } = reading;
  const alone = { end: unit.end };
  const following = reading.numbers[number.index + 1];
  if (following === undefined || following.start < unit.end || following.start > unit.end + MAX_GAP) return alone;
  const link = trim(text.slice(unit.end, following.start), " *_");
  if ((link !== "" && !lexicon.isIn(link, "and_words")) || reading.is(following.first, "ARTICLE")) return alone;

  const { value, isNumeral } = following;
  const own = unitAfter(reading, following.end);
  const isApart = text.at(unit.start - 1) === " ";
  const touches = following.start === unit.end;
  const couldLead = lexicon.mayLead(unit.name) && isNumeral && link === "";
  const isEithers = couldLead && isApart;
  const isSmall = value !== null && value.isBelow(100);
  const isCentLike = isSmall && (isNumeral ? following.text.length === 2 : value.isFrom(10));
  const take = (cents) => ({ end: following.end, cents });

  if (own && lexicon.isIn(own.name, "cents") && !lexicon.isIn(own.name, "weak") && isSmall) {
    return { end: own.end, cents: value };
  }
  if (own?.isSure && !isAnyDigit(text.at(own.end))) return alone;
  if (couldLead && (unitBefore !== null || (isApart && touches))) return null;
  if (isNumeral && touches) return take(isCentLike ? value : null);
  if (reading.goesOn(following.end) || !reading.closes(following.next)) return alone;
  if (isCentLike && !/[.,]/.test(number.text)) {
    if (link !== "") return !isNumeral || value.isMultipleOf(5) ? take(value) : alone;
    return take(isEithers && !lexicon.isIn(unit.name, "leading_names") ? null : value);
  }
  return isEithers ? take(null) : alone;
}
