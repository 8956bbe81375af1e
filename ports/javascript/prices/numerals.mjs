// Section 3: the value of a numeral.
import { trimEnd } from "../shared/characters.mjs";
import { Decimal } from "../shared/decimal.mjs";

const MAX_CHARACTERS = 40;
const GROUPED = /^[1-9][0-9]{0,2}(?:([., '])(?:[0-9]{2}\1)*[0-9]{3}(?:\1[0-9]{3})*)?$/;
const WITH_THREE_DECIMALS = ["BHD", "JOD", "KWD", "LYD", "OMR", "TND"];

export const isAllDigits = (text) => /^[0-9]+$/.test(text);
const decimal = (whole, fraction = "") => new Decimal(whole.replace(/[^0-9]/g, "") + fraction, fraction.length);

/** A Decimal, or null if the numeral has no one value. */
export function numeralValue(text, currency = null) {
  if (text.length > MAX_CHARACTERS) return null;
  if (text.endsWith("-")) return numeralValue(trimEnd(text, "-.,"));
  if (isAllDigits(text)) return decimal(text);
  if (/[:\x80-\uffff]/.test(text)) return null;

  const mark = markOf(text);
  const [whole, fraction] = mark < 0 ? [text, ""] : [text.slice(0, mark), text.slice(mark + 1)];
  const mayBeThousands = fraction.length === 3 && !WITH_THREE_DECIMALS.includes(currency);
  if (isAllDigits(whole) && isAllDigits(fraction) && !mayBeThousands) return decimal(whole, fraction);
  if (GROUPED.test(text)) return decimal(text);
  const wholeIsSound = isAllDigits(whole) || (GROUPED.test(whole) && !whole.includes(text[mark]));
  return isAllDigits(fraction) && wholeIsSound ? decimal(whole, fraction) : null;
}

function markOf(text) {
  const apostrophe = text.lastIndexOf("'");
  return Math.max(text.lastIndexOf("."), text.lastIndexOf(","), apostrophe >= text.length - 3 ? apostrophe : -1);
}
