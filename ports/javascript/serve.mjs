// The rules that this port has, and the inputs that each takes.
import { checkFreshness } from "./check-freshness.mjs";
import { checkWindow } from "./check-window.mjs";
import { codesState } from "./codes-state.mjs";
import { findPrices } from "./find-prices.mjs";
import { RuleError, invalid } from "./shared/errors.mjs";
import { readObject } from "./shared/input.mjs";

const RULES = new Map([
  ["codes_state", { run: codesState, required: ["stay", "today"], optional: [] }],
  [
    "check_freshness",
    {
      run: checkFreshness,
      required: ["draft", "newest_draft_id", "messages", "stay", "today"],
      optional: ["grace_days"],
    },
  ],
  ["check_window", { run: checkWindow, required: ["window", "shape"], optional: ["published"] }],
  ["find_prices", { run: findPrices, required: ["text"], optional: ["vocabulary"] }],
]);

export function serve(rule, input) {
  if (!RULES.has(rule)) throw new RuleError("unknown_rule", `the rules are ${[...RULES.keys()].join(", ")}`);
  const { run, required, optional } = RULES.get(rule);
  const given = Object.keys(readObject(input, "input"));
  const lacking = required.filter((name) => !given.includes(name));
  if (lacking.length > 0) throw invalid(`input lacks ${lacking.join(", ")}`);
  const taken = [...required, ...optional];
  if (!given.every((name) => taken.includes(name))) throw invalid(`${rule} takes only ${taken.join(", ")}`);
  return run(input);
}
