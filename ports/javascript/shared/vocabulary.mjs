// rules/conventions.md, "Word lists".
import { invalid } from "./errors.mjs";
import { fold } from "./folding.mjs";
import { isGiven, isObject, readChoice, readList, readObject, readText } from "./input.mjs";
import { sections, table } from "./tables.mjs";

const CHOICE = /\(([^()|]*\|[^()]*)\)/;
const MAX_FORMS = 2000;
const MAX_CHOICES = 999;

/** A section's lists as a Map, in the order of their names. */
export function builtInLists(section) {
  return new Map(Object.entries(table(section).lists).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The caller's phrases, spelled out and folded: a Map of sections, each a Map of lists. */
export function readVocabulary(vocabulary) {
  if (!isGiven(vocabulary)) return new Map();
  const entries = Object.entries(readObject(vocabulary, "vocabulary"));
  return new Map(entries.map(([section, lists]) => [section, readSection(section, lists)]));
}

/** The caller's phrases come after the built-in ones, and new lists after all others. */
export function joinLists(builtIn, added) {
  const joined = new Map(builtIn);
  for (const [name, phrases] of added) joined.set(name, [...(joined.get(name) ?? []), ...phrases]);
  return joined;
}

/** The lists of a family, as pairs of the name after the dot and the phrases. */
export function familyOf(lists, family) {
  const members = [...lists].filter(([name]) => name.startsWith(`${family}.`));
  return members.map(([name, phrases]) => [name.slice(family.length + 1), phrases]);
}

function readSection(section, value) {
  readChoice(section, "a section of vocabulary", sections());
  const path = `vocabulary.${section}`;
  const builtIn = builtInLists(section);
  const lists = new Map();
  for (const [name, list] of flatten(readObject(value, path))) {
    readText(name, `a name in ${path}`);
    const joinsFamily = name.includes(".") && familyOf(builtIn, name.split(".")[0]).length > 0;
    if (!builtIn.has(name) && !joinsFamily) throw invalid(`${path} has a list that does not exist`);
    const phrases = readList(typeof list === "string" ? list.split(",") : list, `a list of ${path}`, readText);
    lists.set(name, [...(lists.get(name) ?? []), ...phrases.flatMap(formsOf)]);
  }
  return lists;
}

/** Pairs of a name and a list, with the members of a family under their dotted names. */
function flatten(lists) {
  return Object.entries(lists).flatMap(([name, value]) =>
    isObject(value) ? Object.entries(value).map(([member, list]) => [`${name}.${member}`, list]) : [[name, value]],
  );
}

function formsOf(phrase) {
  const parts = phrase.split(CHOICE); // The choices are at the odd positions.
  if ((parts.length - 1) / 2 > MAX_CHOICES) throw invalid(`a phrase has over ${MAX_CHOICES} choices`);
  let forms = [""];
  parts.forEach((part, position) => {
    const options = position % 2 === 1 ? part.split("|") : [part];
    if (forms.length * options.length > MAX_FORMS) throw invalid(`a phrase has over ${MAX_FORMS} forms`);
    forms = forms.flatMap((form) => options.map((option) => form + option));
  });
  return forms.map((form) => fold(form).split(/[ \n]/).filter(Boolean).join(" ")).filter(Boolean);
}
