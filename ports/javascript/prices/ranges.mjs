// Section 4: ranges. `low` and `high` are the page's N and M.
import { trim } from "../shared/characters.mjs";
import { standsAlone } from "./bare.mjs";
import { judge } from "./judgement.mjs";
import { priceWithUnit } from "./with-unit.mjs";

export function opensRange(reading, low, high) {
  const between = reading.text.slice(low.end, high.start);
  const joiner = joinerOf(reading, low, high, between);
  if (joiner === null || reading.is(low.first, "CLOSER") || /[:/]/.test(reading.text.at(low.start - 1))) return false;
  if (low.value === null || high.value === null || !low.value.isBelow(high.value)) return false;
  if (between === "-" || between === "/" || reading.before(low.first, 2).has("RANGE_OPENER")) return true;
  return (
    joiner === "range" &&
    high.value.isAtMost(low.value.scaled(5)) &&
    !reading.labelled(low.first - 1) &&
    !reading.is(low.first - 1, "DATELINE")
  );
}

function joinerOf(reading, low, high, between) {
  const tokensBetween = high.first - low.next;
  if (tokensBetween === 0) return ["-", "~"].includes(trim(between, " *_")) ? "range" : null;
  if (tokensBetween > 1) return null;
  if (reading.is(low.next, "RANGE")) return "range";
  return reading.is(low.next, "AND") ? "and" : null;
}

export function rangePrice(reading, low, high, { sibling, mayBeBare }) {
  const price = priceWithUnit(reading, low, high);
  if (price !== null) return price.end === high.end && reading.counts(high.next) ? null : { ...price, amount: null };

  const span = { ...low, end: high.end, next: high.next };
  const isBare =
    mayBeBare &&
    !low.value.is(0) &&
    low.start >= reading.floor &&
    !reading.text.slice(span.start, span.end).includes("/") &&
    standsAlone(reading, span) &&
    judge(reading, span, sibling);
  return isBare ? { start: span.start, end: span.end, kind: "bare", amount: null, currency: null } : null;
}
