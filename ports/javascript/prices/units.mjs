// Section 5: finding units. A unit found is `{name, start, end, code, isSure, isLoose}`.
import { isAToZ, isLowerCase, lengthOf } from "../shared/characters.mjs";

const isTight = (character) => /[ *_`~]/.test(character);
const isLoose = (character) => /[\n|()]/.test(character);
const isTightOrLoose = (character) => isTight(character) || isLoose(character);

/** Would a unit that starts or ends here cut a word in two? */
const isInsideWord = (text, offset) => isLowerCase(text.at(offset - 1)) && isLowerCase(text.at(offset));

function pass(text, offset, test) {
  while (test(text.at(offset))) offset += 1;
  return offset;
}

/** The next piece and how it was reached. `piece` is "" at the end of the text. */
function step(text, offset) {
  let start = pass(text, offset, isTight);
  const hyphenated = text.at(start) === "-" && isAToZ(text.at(start + 1));
  const loose = isLoose(text.at(start));
  if (hyphenated) start += 1;
  if (loose) start = pass(text, start, isTightOrLoose);
  const end = Math.max(pass(text, start, isAToZ), start + 1);
  return { start, end, piece: text.slice(start, end), hyphenated, loose };
}

function unitOf(lexicon, name, start, end, loose) {
  return { name, start, end, code: lexicon.units.get(name), isSure: lexicon.isSure(name), isLoose: loose };
}

export function unitAfter({ text, lexicon }, offset) {
  const { start, loose } = step(text, offset);
  let [name, longest] = ["", null];
  for (let end = start + 1; end <= Math.min(start + lexicon.longestUnit, text.characters.length); end += 1) {
    name += text.at(end - 1);
    if (lexicon.units.has(name) && !isInsideWord(text, end)) longest = unitOf(lexicon, name, start, end, loose);
  }
  return longest;
}

/** The unit that is left when a unit's last character, a dot, ends the sentence instead. */
export function withoutDot({ lexicon }, { name, start, end, isLoose }) {
  const sign = name.slice(0, -1);
  return name.endsWith(".") && lexicon.units.has(sign) ? unitOf(lexicon, sign, start, end - 1, isLoose) : null;
}

export function unitPastWord(reading, offset, { allowOf }) {
  const { text, lexicon } = reading;
  const { piece, end, loose, hyphenated } = step(text, offset);
  if (loose || hyphenated) return null;
  if (allowOf && lexicon.isIn(piece, "of_words")) {
    const place = text.at(end) === "'" ? end + 1 : end;
    const unit = unitAfter(reading, place);
    return unit !== null && !lexicon.isIn(unit.name, "weak") ? unit : unitPastWord(reading, place, { allowOf: false });
  }
  if (lexicon.isIn(piece, "adjectives") || (piece.length > 3 && lexicon.unitOpenings.has(piece))) {
    const unit = unitAfter(reading, end);
    if (unit !== null && lengthOf(unit.name) > 2 && !lexicon.isIn(unit.name, "capitals") && !unit.isLoose) return unit;
  }
  return null;
}

export function unitBefore({ text, lexicon }, offset, bound) {
  let end = offset;
  while (end > bound && isTightOrLoose(text.at(end - 1))) end -= 1;
  if (end === offset && /(?:-|[$€£]\.|€,)$/.test(text.slice(Math.max(bound, end - 2), end))) end -= 1;
  const loose = isLoose(text.slice(end, offset));
  for (let start = Math.max(bound, end - lexicon.longestUnit); start < end; start += 1) {
    const name = text.slice(start, end);
    const fits = lexicon.units.has(name) && lexicon.mayLead(name) && !isInsideWord(text, start);
    if (fits) return unitOf(lexicon, name, start, end, loose);
  }
  return null;
}

/** The factor that words such as "k" or "million" give, and the offset after them. */
export function scaleAfter(reading, offset) {
  const { text, lexicon } = reading;
  let factor = 1n;
  for (let turn = 0; turn < 2; turn += 1) {
    const { piece, start, end, loose } = step(text, offset);
    const number = lexicon.numbers.get(piece);
    const size = number >= 1000n ? number : lexicon.scales.get(piece);
    if (loose || size === undefined || size <= factor) break;
    if (/^[\0-\x7f]$/.test(piece) && start > offset && !unitAfter(reading, end)?.isSure) break;
    factor *= size;
    const isAbbreviated =
      text.slice(end, end + 2) === ". " && number === undefined && unitAfter(reading, end + 1) !== null;
    offset = isAbbreviated ? end + 1 : end;
  }
  return { factor, end: offset };
}
