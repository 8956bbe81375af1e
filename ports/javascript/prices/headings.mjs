// Section 7: standing under prices, as in a list below "Fees:" or in a table's column of rates.
import { trimEnd } from "../shared/characters.mjs";
import { cutPlainly } from "./tokens.mjs";

const LOOK_BACK = 1500;
const HEADING_LENGTH = 90;

const endsWithAny = (line, ...signs) => signs.includes(trimEnd(line, " *_").at(-1));

export function standsUnderPrices({ text, lexicon }, start) {
  const above = text.slice(start - LOOK_BACK, start).split("\n");
  const line = above.pop();
  if (!endsWithAny(line, ":", "=", "-", "|")) return false;

  const column = line.split("|").length - 1;
  let header;
  while (column > 0 && above.at(-1)?.includes("|")) header = above.pop();
  const cell = header?.split("|")[column];
  if (cell !== undefined) {
    if (headingHas(lexicon, cell, "MONEY") || namesCurrency(lexicon, cell)) return true;
    if (headingHas(lexicon, cell, "COUNTED", "IDENTIFIER", "SECRET", "LABEL")) return false;
  }

  const heading = above.findLast((one) => one.startsWith("#") || endsWithAny(one, ":"));
  return heading !== undefined && headingHas(lexicon, heading, "NOUN");
}

function headingHas(lexicon, heading, ...wanted) {
  const words = cutPlainly([...heading].slice(0, HEADING_LENGTH).join(""), lexicon.isLetter);
  const roles = words.flatMap((word) => [...(lexicon.roles.get(word) ?? lexicon.compoundRoles(word))]);
  return wanted.some((role) => roles.includes(role));
}

function namesCurrency(lexicon, cell) {
  return cell
    .split(/[ ()[\]/*]/)
    .some((word) => lexicon.units.has(word) && lexicon.isSure(word) && lexicon.mayLead(word));
}
