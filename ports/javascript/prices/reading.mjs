// Section 2: the roles of a text's tokens, and the terms of "Looking around". `p` is a token's position.
import { lengthOf } from "../shared/characters.mjs";
import { findNumbers } from "./numbers.mjs";
import { sideOf } from "./role-table.mjs";
import { tokensOf } from "./tokens.mjs";

export const REACH = 14;
const MIN_COMPOUND_LETTERS = 7;
const OUTSIDE = new Set(["STOP", "CLOSER"]);
const GOES_ON = /^(?:[a-z°#%']|[:/*-][0-9]| [0-9°%]|-[a-z])/;

/** One text with its tokens and numbers, and the floor of the scan. */
export class Reading {
  floor = 0;
  #roles;

  constructor(text, lexicon) {
    this.text = text;
    this.lexicon = lexicon;
    this.tokens = [...tokensOf(text.characters, lexicon.isLetter)];
    this.#roles = this.tokens.map(({ spelling }) => new Set(this.#rolesOfWord(spelling)));
    this.numbers = findNumbers(this);
    this.tokens.forEach((_, p) => this.#addRolesOfPhrasesFrom(p));
    this.hasCue = this.#roles.some((roles) => roles.has("CUE"));
  }

  spelling(p) {
    return this.tokens[p]?.spelling ?? ".";
  }

  /** Does the token have any of these roles? */
  is(p, ...roles) {
    const own = this.#roles[p] ?? OUTSIDE;
    return roles.some((role) => own.has(role));
  }

  /** `before(p).has(A, B)` is the page's "before(p) has A or B". */
  before(p, count = REACH) {
    return this.#stretch(p - 1, -1, count);
  }

  from(p, count = REACH) {
    return this.#stretch(p, 1, count);
  }

  lead(p) {
    let l = p - 1;
    while (l > p - REACH && this.is(l, "FILLER") && !this.is(l, "VERB", "OFFER", "TRADE")) l -= 1;
    return l;
  }

  counts(p) {
    return this.is(p, "COUNTED") || (this.is(p, "OF") && this.is(p + 1, "MONTH"));
  }

  moneyTail(p) {
    return this.is(p, "MONEY_TAIL", "NOUN") || (this.is(p, "OF") && this.is(p + 1, "NOUN"));
  }

  tail(p) {
    return this.moneyTail(p) || this.is(p, "RATE_TAIL");
  }

  closes(p) {
    return !this.counts(p) && (this.is(p, "CLOSER") || this.tail(p));
  }

  labelled(p) {
    return this.is(this.is(p, "STOP", "COLON") ? p - 1 : p, "LABEL");
  }

  identified(p) {
    for (let at = p - 1; at >= p - REACH && !this.is(at, "STOP", "MONEY"); at -= 1) {
      if (!this.is(at, "IDENTIFIER", "SECRET")) continue;
      const passed = this.before(p, p - 1 - at);
      return !(passed.has("COMMA") && passed.has("SERVICE"));
    }
    return false;
  }

  goesOn(offset) {
    return GOES_ON.test(this.text.slice(offset, offset + 2));
  }

  /** The token after an offset at or past a number's end. */
  tokenAfter(number, offset) {
    return number.next + [...tokensOf(this.text.characters.slice(number.end, offset), this.lexicon.isLetter)].length;
  }

  #stretch(start, direction, count) {
    const positions = [];
    for (let p = start; positions.length < count && !this.is(p, "STOP"); p += direction) positions.push(p);
    return { has: (...roles) => positions.some((p) => this.is(p, ...roles)) };
  }

  #rolesOfWord(word) {
    const { lexicon } = this;
    return lexicon.roles.get(word) ?? (lengthOf(word) >= MIN_COMPOUND_LETTERS ? lexicon.compoundRoles(word) : []);
  }

  #addRolesOfPhrasesFrom(first) {
    let key = this.spelling(first);
    for (let last = first + 1; last < this.tokens.length && this.lexicon.keyOpenings.has(key); last += 1) {
      key += ` ${this.spelling(last)}`;
      for (const role of this.lexicon.roles.get(key) ?? []) {
        const side = sideOf(role);
        if (side === "first") this.#roles[first].add(role);
        if (side === "last") this.#roles[last].add(role);
        if (side === "all") this.#roles.slice(first, last + 1).forEach((roles) => roles.add(role).delete("STOP"));
      }
    }
  }
}
