// rules/check_window.md
import { parseDay, parseInstant } from "./shared/days.mjs";
import { isGiven, isObject, readChoice, readList } from "./shared/input.mjs";
import { thoseThatHold } from "./shared/reasons.mjs";

const SHAPES = {
  dates: { keys: ["starts_on", "ends_on"], parse: parseDay },
  slot: { keys: ["starts_at", "ends_at"], parse: parseInstant },
};

/** Is this the time that the buyer can book? */
export function checkWindow(input) {
  const shape = readChoice(input.shape, "shape", Object.keys(SHAPES));
  const published = isGiven(input.published) ? readList(input.published, "published") : null;

  const reasons = faultsOf(input.window, shape);
  if (reasons.length > 0) return refusal(reasons);

  const [start, end] = endsOf(input.window, shape);
  const isSame = (entry) => {
    if (faultsOf(entry, shape).length > 0) return false;
    const [from, to] = endsOf(entry, shape);
    return from.moment === start.moment && to.moment === end.moment;
  };
  const match = published === null ? input.window : published.find(isSame);
  if (match === undefined) return refusal(["not_published"]);

  const window = Object.fromEntries(SHAPES[shape].keys.map((key) => [key, match[key]]));
  return { ok: true, reasons, window, nights: shape === "dates" ? end.moment - start.moment : null };
}

const refusal = (reasons) => ({ ok: false, reasons, window: null, nights: null });

/** The ends of one shape that are given. `moment` is null for one outside its grammar. */
function endsOf(window, shape) {
  const { keys, parse } = SHAPES[shape];
  const values = isObject(window) ? keys.map((key) => window[key]).filter(isGiven) : [];
  return values.map((value) => ({
    moment: parse(value),
    lacksOffset: shape === "slot" && typeof value === "string" && parse(`${value}Z`) !== null,
  }));
}

function faultsOf(window, shape) {
  const own = endsOf(window, shape);
  const other = endsOf(window, shape === "dates" ? "slot" : "dates");
  const all = [...own, ...other];
  return thoseThatHold({
    missing_window: all.length < 2,
    mixed_shapes: own.length > 0 && other.length > 0,
    wrong_shape: own.length === 0 && other.length > 0,
    invalid_date: all.some((end) => end.moment === null && !end.lacksOffset),
    missing_offset: all.some((end) => end.lacksOffset),
    empty_window: isEmpty(own) || isEmpty(other),
  });
}

function isEmpty(ends) {
  return ends.length === 2 && ends.every((end) => end.moment !== null) && ends[1].moment <= ends[0].moment;
}
