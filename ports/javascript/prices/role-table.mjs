// Section 2: the table of roles. MONEY, the page's "VERB or NOUN", is given along with those two.
import { lengthOf } from "../shared/characters.mjs";
import { familyOf } from "../shared/vocabulary.mjs";
import { cutPlainly } from "./tokens.mjs";

const LIST_ROLES = {
  last: {
    verbs: ["VERB", "MONEY"],
    nouns: ["NOUN", "MONEY"],
    offers: ["OFFER"],
    trades: ["TRADE"],
    services: ["SERVICE"],
    links: ["LINK"],
    labels: ["LABEL"],
    datelines: ["DATELINE"],
    identifiers: ["IDENTIFIER"],
    secrets: ["SECRET"],
    measured: ["MEASURED"],
    definite: ["DEFINITE"],
    streets: ["STREET"],
    timed: ["TIMED"],
    audiences: ["AUDIENCE"],
    for_words: ["FOR"],
    to_words: ["TO"],
    range_openers: ["RANGE_OPENER"],
  },
  first: {
    counted: ["COUNTED"],
    months: ["MONTH", "COUNTED"],
    closers: ["CLOSER"],
    money_tails: ["MONEY_TAIL"],
    rate_tails: ["RATE_TAIL"],
    verbs_after: ["VERB_AFTER"],
    percent_cues: ["PERCENT_CUE"],
    not_money_percent: ["NOT_PERCENT"],
    of_words: ["OF"],
    and_words: ["AND"],
    range_words: ["RANGE"],
    pointers: ["POINTER"],
  },
  all: { fillers: ["FILLER"] },
};
const MARK_ROLES = {
  0: ["DIGITS"],
  ".": ["STOP", "CLOSER"],
  ",": ["COMMA", "CLOSER"],
  ":": ["COLON", "CLOSER", "LINK", "UNIT_END"],
  "/": ["CLOSER", "RANGE"],
  "?": ["CLOSER"],
};
const CUE_LISTS = ["verbs", "nouns", "offers", "trades", "services", "money_tails", "rate_tails", "verbs_after"];
const SIDES = new Map(
  Object.entries(LIST_ROLES).flatMap(([side, lists]) =>
    Object.values(lists)
      .flat()
      .map((role) => [role, side]),
  ),
);

/** Which tokens of a phrase get the role: "first", "last" or "all". */
export const sideOf = (role) => SIDES.get(role);

/** A Map from each key to its Set of roles, for one source of lists: the built-in ones, or the caller's. */
export function roleTable(lists, isLetter) {
  const table = new Map();
  const list = (name) => lists.get(name) ?? [];
  const family = (name) => familyOf(lists, name).flatMap(([, phrases]) => phrases);
  const give = (phrases, pickKey, ...roles) => {
    for (const tokens of phrases.map((phrase) => cutPlainly(phrase, isLetter))) {
      if (tokens.length > 0) addRoles(table, pickKey(tokens), roles);
    }
  };
  const whole = (tokens) => tokens.join(" ");
  const first = (tokens) => tokens[0];
  const last = (tokens) => tokens.at(-1);
  const longest = (tokens) => tokens.reduce((best, token) => (lengthOf(token) >= lengthOf(best) ? token : best));
  const wordsBut = (phrases, exceptions) => {
    const excepted = new Set(exceptions);
    return phrases.filter((phrase) => [...phrase].every(isLetter) && !excepted.has(phrase));
  };

  const units = [...list("cents"), ...list("percents"), ...family("currencies")];
  const singulars = units.filter((unit) => lengthOf(unit) >= 3 && !unit.endsWith("s"));
  const thousands = familyOf(lists, "numbers").flatMap(([value, phrases]) => (Number(value) >= 1000 ? phrases : []));
  const numbers = [...family("numbers"), ...list("vague_numbers"), ...family("banknotes")];

  for (const [name, roles] of Object.values(LIST_ROLES).flatMap(Object.entries)) give(list(name), whole, ...roles);
  give(CUE_LISTS.flatMap(list), longest, "CUE");
  give(units, first, "UNIT_START");
  give([...list("leading"), ...list("leading_names")], last, "UNIT_END");
  give([...family("scales"), ...list("adjectives"), ...thousands], first, "BEFORE_UNIT");
  give(list("articles"), first, "ARTICLE");
  give(wordsBut(singulars, [...list("capitals"), ...list("weak")]), whole, "SINGULAR_UNIT");
  give(wordsBut(numbers, list("articles")), whole, "NUMBER_WORD");
  for (const [mark, roles] of Object.entries(MARK_ROLES)) addRoles(table, mark, roles);
  return table;
}

export function joinRoleTables(builtIn, added) {
  const joined = new Map(builtIn);
  for (const [key, roles] of added) addRoles(joined, key, roles);
  return joined;
}

function addRoles(table, key, roles) {
  table.set(key, new Set([...(table.get(key) ?? []), ...roles]));
}
