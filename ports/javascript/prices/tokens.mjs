// Section 1: tokens. A token is `{spelling, start, end}`.
const NUMERAL = /[0-9](?:[0-9]{0,2}(?: [0-9]{3}(?![0-9]))+|[0-9]*)(?:[.,':万千億亿만][0-9]+)*(?:[.,]--?(?![0-9]))?/g;

function spellingOfMark(character) {
  if (".!;\n".includes(character)) return ".";
  if (',)]"'.includes(character)) return ",";
  if (":=|".includes(character)) return ":";
  if (character === "/") return "/";
  return " -'*_`~([+".includes(character) ? null : "?";
}

function* wordsAndMarks(characters, from, to, isLetter) {
  for (let start = from, end; start < to; start = end) {
    end = start + 1;
    const isWord = isLetter(characters[start]);
    while (isWord && end < to && isLetter(characters[end])) end += 1;
    const spelling = isWord ? characters.slice(start, end).join("") : spellingOfMark(characters[start]);
    if (spelling !== null) yield { spelling, start, end };
  }
}

/** The tokens of an array of folded characters. */
export function* tokensOf(characters, isLetter) {
  // With one UTF-16 unit for each character, a match's index counts code points.
  const narrow = characters.map((character) => (character.length > 1 ? "?" : character)).join("");
  let end = 0;
  for (const { 0: numeral, index: start } of narrow.matchAll(NUMERAL)) {
    yield* wordsAndMarks(characters, end, start, isLetter);
    end = start + numeral.length;
    yield { spelling: "0", start, end };
  }
  yield* wordsAndMarks(characters, end, characters.length, isLetter);
}

/** The spellings of a phrase's tokens, with no numerals. */
export function cutPlainly(phrase, isLetter) {
  const characters = [...phrase];
  const tokens = wordsAndMarks(characters, 0, characters.length, (one) => one === "0" || isLetter(one));
  return Array.from(tokens, (token) => token.spelling);
}
