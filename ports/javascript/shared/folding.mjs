// rules/conventions.md, "Folding".
import { table } from "./tables.mjs";

const FOLD = table("characters").fold;
const foldOne = (character) => FOLD[character.codePointAt(0)] ?? character;

export const fold = (string) => Array.from(string, foldOne).join("");

/** A folded text, held as an array so that every offset counts code points. */
export class FoldedText {
  characters = [];
  #origins = [];

  constructor(string) {
    this.original = [...string];
    this.original.forEach((character, origin) => {
      for (const folded of foldOne(character)) {
        this.characters.push(folded);
        this.#origins.push(origin);
      }
    });
  }

  /** The character at an offset, or "" outside the text. */
  at(offset) {
    return this.characters[offset] ?? "";
  }

  slice(start, end) {
    return this.characters.slice(Math.max(start, 0), Math.max(end, 0)).join("");
  }

  mapBack({ start, end }) {
    return { start: this.#origins[start], end: this.#origins[end - 1] + 1 };
  }
}
