// rules/conventions.md, "Word lists".
import { invalid } from "./errors.mjs";
import { fold } from "./folding.mjs";
import { isGiven, isObject, readList, readObject, readText } from "./input.mjs";
import { sections, table } from "./tables.mjs";

const CHOICE = /\(([^()|]*\|[^()]*)\)/;
const MAX_FORMS = 2000;
const MAX_CHOICES = 999;

export const builtInLists = (section) => new Map(Object.entries(table(section).lists));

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
  if (!sections().includes(section)) throw invalid(`a vocabulary's sections are ${sections().join(", ")}`);
  const path = `vocabulary.${section}`;
  const builtIn = builtInLists(section);
  const lists = new Map();
  for (const [name, list] of flatten(readObject(value, path))) {
    const joinsFamily = name.includes(".") && familyOf(builtIn, name.split(".")[0]).length > 0;
    if (!builtIn.has(name) && !joinsFamily) throw invalid(`${path} has a list that does not exist`);
    const phrases = readList(typeof list === "string" ? list.split(",") : list, `a list of ${path}`, readText);
    lists.set(name, [...(lists.get(name) ?? []), ...phrases.flatMap(formsOf)]);
  }
  return lists;
}

function flatten(lists, prefix = "") {
  return Object.entries(lists).flatMap(([name, list]) =>
    isObject(list) ? flatten(list, `${prefix}${name}.`) : [[prefix + name, list]],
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
