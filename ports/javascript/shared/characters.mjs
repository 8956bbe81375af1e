// rules/conventions.md, "Characters". The classes come from the table, so Node's Unicode version does not matter.
import { table } from "./tables.mjs";

const { classes, categories } = table("characters");

/** A test of one character. "" stands for a position outside the text, and is in no class. */
function testFor(ranges) {
  const escape = (codePoint) => `\\u{${codePoint.toString(16)}}`;
  const pattern = new RegExp(`^[${ranges.map((range) => range.map(escape).join("-")).join("")}]$`, "u");
  return (character) => pattern.test(character);
}

export const isLowerCase = testFor(classes.lowercase);
export const isCapital = testFor(classes.uppercase);
export const isAnyDigit = testFor(classes.digit);
export const isAlphanumeric = testFor(classes.alphanumeric);
export const isAToZ = (character) => /^[a-z]$/.test(character);
const isTitleCase = testFor(categories.Lt);

export function isInCapitals(characters) {
  return characters.some(isCapital) && !characters.some(isLowerCase) && !characters.some(isTitleCase);
}

export const lengthOf = (string) => [...string].length;

/** Remove any of `unwanted` from the end. A pattern such as / +$/ would take quadratic time. */
export function trimEnd(string, unwanted) {
  let end = string.length;
  while (end > 0 && unwanted.includes(string[end - 1])) end -= 1;
  return string.slice(0, end);
}

export function trim(string, unwanted) {
  let start = 0;
  while (start < string.length && unwanted.includes(string[start])) start += 1;
  return trimEnd(string.slice(start), unwanted);
}
