// rules/find_prices.md. Each file in prices/ names the section that it follows.
import { lexiconFor } from "./prices/lexicon.mjs";
import { Reading } from "./prices/reading.mjs";
import { scan } from "./prices/scan.mjs";
import { FoldedText } from "./shared/folding.mjs";
import { readText } from "./shared/input.mjs";
import { readVocabulary } from "./shared/vocabulary.mjs";

/** Every price in a text. `start` and `end` count code points, not UTF-16 units. */
export function findPrices(input) {
  const given = readText(input.text, "text");
  const lexicon = lexiconFor(readVocabulary(input.vocabulary).get("prices"));
  const original = [...given];
  const text = new FoldedText(given.replaceAll("\r\n", " \n"));
  const prices = [];
  for (const { kind, amount, currency, ...span } of scan(new Reading(text, lexicon))) {
    const { start, end } = text.mapBack(span);
    const last = prices.at(-1);
    if (last && start < last.end) Object.assign(last, { end, amount: null, currency: null });
    else prices.push({ start, end, kind, amount: amount?.toString() ?? null, currency });
  }
  return prices.map((price) => ({ ...price, text: original.slice(price.start, price.end).join("") }));
}
