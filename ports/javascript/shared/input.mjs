// Each reader takes a JSON value and its name, and returns it checked or throws a RuleError.
import { parseDay, parseInstant } from "./days.mjs";
import { RuleError, invalid } from "./errors.mjs";

const MAX_CODE_POINTS = 1_000_000;
const MICROSECOND_DIGITS = 6;

export const isGiven = (value) => value !== undefined && value !== null;
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export function readObject(value, name) {
  if (!isObject(value)) throw invalid(`${name} must be an object`);
  return value;
}

export function readList(value, name, readItem = (item) => item) {
  if (!Array.isArray(value)) throw invalid(`${name} must be a list`);
  return value.map((item, index) => readItem(item, `${name}[${index}]`));
}

export function readText(value, name) {
  if (typeof value !== "string") throw invalid(`${name} must be a string`);
  // A code point is one or two UTF-16 units, so only lengths in between need counting.
  const mayBeOver = value.length > MAX_CODE_POINTS;
  if (mayBeOver && (value.length > 2 * MAX_CODE_POINTS || [...value].length > MAX_CODE_POINTS)) {
    throw new RuleError("too_large", `${name} has over ${MAX_CODE_POINTS} code points`);
  }
  return value;
}

export function readChoice(value, name, choices) {
  if (!choices.includes(value)) throw invalid(`${name} must be one of ${choices.join(", ")}`);
  return value;
}

export function readWholeNumber(value, name) {
  // JSON.parse gives Infinity for a whole number of over 308 digits.
  const isWhole = Number.isInteger(value) || value === Infinity;
  if (!isWhole || value < 0) throw invalid(`${name} must be a whole number from 0`);
  return value;
}

export function readDay(value, name) {
  const day = parseDay(value);
  if (day === null) throw invalid(`${name} must be a real day, as YYYY-MM-DD`);
  return day;
}

export function readInstant(value, name) {
  const instant = parseInstant(value, MICROSECOND_DIGITS);
  if (instant === null) throw invalid(`${name} must be an instant with an offset, as YYYY-MM-DDTHH:MM:SSZ`);
  return instant;
}
