// Section 2 and "A caller's words": what the lists say about a word, apart from any text.
import { isAToZ, isLowerCase, lengthOf } from "../shared/characters.mjs";
import { invalid } from "../shared/errors.mjs";
import { builtInLists, familyOf, joinLists } from "../shared/vocabulary.mjs";
import { joinRoleTables, roleTable } from "./role-table.mjs";

const VALUE_FAMILIES = ["numbers", "parts", "scales", "banknotes"];
const UNSURE_LISTS = ["likely", "doubtful", "weak", "capitals"];
const MAX_COMPOUND_LETTERS = 80;
const MIN_PIECE_LETTERS = 3;

let builtIn;

/** The built-in lexicon, with the caller's `prices` lists if there are any. */
export function lexiconFor(added) {
  if (builtIn === undefined) {
    const lists = builtInLists("prices");
    builtIn = new Lexicon(lists, roleTable(lists, isAToZ), isAToZ);
  }
  if (added === undefined) return builtIn;
  checkNames(added);
  const isAscii = [...added.values()].flat().every((phrase) => /^[\0-\x7f]*$/.test(phrase));
  const isLetter = isAscii ? isAToZ : isLowerCase;
  const roles = joinRoleTables(builtIn.roles, roleTable(added, isLetter));
  return new Lexicon(joinLists(builtIn.lists, added), roles, isLetter);
}

function checkNames(lists) {
  const allMatch = (family, pattern) => familyOf(lists, family).every(([name]) => pattern.test(name));
  if (!allMatch("currencies", /^(?:any|[A-Z]{3})$/)) {
    throw invalid("a list of currencies must be named any, or by three capitals");
  }
  for (const family of VALUE_FAMILIES) {
    if (!allMatch(family, /^[0-9]{1,15}$/)) throw invalid(`a list of ${family} must be named by 1 to 15 digits`);
  }
}

/** A Map from each phrase of a family to what the name of its last list means. */
function meanings(lists, family, meaningOf) {
  return new Map(familyOf(lists, family).flatMap(([name, phrases]) => phrases.map((one) => [one, meaningOf(name)])));
}

class Lexicon {
  #sets = new Map();

  constructor(lists, roles, isLetter) {
    this.lists = lists;
    this.roles = roles;
    this.isLetter = isLetter;
    for (const family of VALUE_FAMILIES) this[family] = meanings(lists, family, BigInt);

    /** Each unit's code, or null. */
    this.units = new Map([
      ...[...lists.get("cents"), ...lists.get("percents")].map((unit) => [unit, null]),
      ...meanings(lists, "currencies", (code) => (code === "any" ? null : code)),
    ]);
    const names = [...this.units.keys()];
    this.longestUnit = names.reduce((longest, name) => Math.max(longest, lengthOf(name)), 0);
    this.unitOpenings = new Set(names.map((name) => /^[a-z]*/.exec(name)[0]));

    /** The keys that a longer key starts with, so that a search for phrases can stop early. */
    this.keyOpenings = new Set();
    for (const key of roles.keys()) {
      for (const space of key.matchAll(/ /g)) this.keyOpenings.add(key.slice(0, space.index));
    }
  }

  /** Is the phrase in any of these lists? */
  isIn(phrase, ...names) {
    return names.some((name) => {
      if (!this.#sets.has(name)) this.#sets.set(name, new Set(this.lists.get(name)));
      return this.#sets.get(name).has(phrase);
    });
  }

  isSure(unit) {
    return !this.isIn(unit, ...UNSURE_LISTS);
  }

  mayLead(unit) {
    return this.isIn(unit, "leading", "leading_names");
  }

  hasListed(key, role) {
    return this.roles.get(key)?.has(role) ?? false;
  }

  compoundRoles(word) {
    if (this.lists.get("noun_endings").some((ending) => word.endsWith(ending))) return ["NOUN", "MONEY", "CUE"];
    return this.#split(word) === null ? [] : ["NUMBER_WORD"];
  }

  /** A number word's values, or null if it has none. */
  valuesOf(word) {
    const value = this.numbers.get(word) ?? this.banknotes.get(word);
    return value === undefined ? this.#split(word) : [value];
  }

  #split(word) {
    const letters = [...word];
    if (letters.length > MAX_COMPOUND_LETTERS) return null;
    // Going up from the start, the first way to reach an offset is the one with the longest last piece.
    const valuesUpTo = [[]];
    for (let start = 0; start < letters.length; start += 1) {
      if (valuesUpTo[start] === undefined) continue;
      for (let end = start + MIN_PIECE_LETTERS; end <= letters.length; end += 1) {
        const piece = letters.slice(start, end).join("");
        const value = this.parts.get(piece) ?? this.numbers.get(piece);
        if (value !== undefined) valuesUpTo[end] ??= [...valuesUpTo[start], value];
      }
    }
    return valuesUpTo[letters.length] ?? null;
  }
}
