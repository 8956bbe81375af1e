// Section 3: the numbers of a text. Each is `{index, isNumeral, start, end, text, first, next, value}`.
import { Decimal } from "../shared/decimal.mjs";
import { numeralValue } from "./numerals.mjs";

const MAX_WORDS = 16;

export function findNumbers(reading) {
  const numbers = [];
  for (let first = 0; first < reading.tokens.length; first += 1) {
    const isNumeral = reading.spelling(first) === "0";
    const run = isNumeral ? [first] : spelledRun(reading, first);
    if (run === null) continue;
    const last = run.at(-1);
    const [start, end] = [reading.tokens[first].start, reading.tokens[last].end];
    const text = reading.text.slice(start, end);
    const value = isNumeral ? numeralValue(text) : spelledValue(run.map((p) => valuesAt(reading, p)));
    numbers.push({ index: numbers.length, isNumeral, start, end, text, first, next: last + 1, value });
    first = last;
  }
  return numbers;
}

const valuesAt = (reading, p) => reading.lexicon.valuesOf(reading.spelling(p));

/** The positions of the words that give the value of the spelled number at token `t`, or null. */
function spelledRun(reading, t) {
  const opening = openingWord(reading, t);
  if (opening === null) return null;
  const run = [opening];
  while (run.length < MAX_WORDS && !reading.is(run.at(-1), "ARTICLE")) {
    const last = run.at(-1);
    const f = reading.is(last + 1, "AND") ? last + 2 : last + 1;
    if (!reading.is(f, "NUMBER_WORD", "ARTICLE")) break;
    if (reading.is(f, "TO") && valuesAt(reading, last) !== null) break;
    if (reading.lexicon.isIn(reading.spelling(f), "cents") && !reading.is(f + 1, "UNIT_START", "NUMBER_WORD")) break;
    run.push(f);
  }
  return run;
}

function openingWord(reading, t) {
  if (reading.is(t, "ARTICLE")) {
    if (reading.is(t + 1, "NUMBER_WORD") && takesArticle(reading.lexicon, reading.spelling(t + 1))) return t + 1;
    return reading.is(t + 1, "SINGULAR_UNIT") ? t : null;
  }
  if (!reading.is(t, "NUMBER_WORD")) return null;
  const countsThings = reading.is(t + 1, "COUNTED") && !reading.is(t + 1, "UNIT_START", "NUMBER_WORD", "AND");
  return countsThings && !reading.is(t - 1, "RANGE", "AND", "UNIT_END") ? null : t;
}

function takesArticle(lexicon, word) {
  if (lexicon.isIn(word, "vague_numbers") || lexicon.banknotes.has(word)) return true;
  return !lexicon.isIn(word, "cents") && /^10{2,12}$/.test(String(lexicon.numbers.get(word)));
}

function spelledValue(valuesOfWords) {
  if (valuesOfWords.includes(null)) return null;
  let [total, group, previous] = [0n, 0n, null];
  for (const values of valuesOfWords) {
    for (const [position, value] of values.entries()) {
      if (value >= 1000n && value > total) [total, group] = [(total + group || 1n) * value, 0n];
      else if (value >= 1000n) [total, group] = [total + group * value, 0n];
      else if (value === 100n) group = (group || 1n) * 100n;
      else if (value === 20n && previous === 4n)
        group += 76n; // quatre-vingt
      else if (position > 0 || group === 0n || fits(value, group % 100n)) group += value;
      else return null;
      previous = value;
    }
  }
  return new Decimal(total + group);
}

function fits(value, rest) {
  if (rest === 0n) return value < 100n;
  if (rest === 60n || rest === 80n) return value < 20n; // soixante-dix
  return rest % 10n === 0n && value < 10n;
}
