// rules/codes_state.md
import { readDay } from "./shared/input.mjs";
import { readStay } from "./shared/records.mjs";

/** May this guest be given the door codes today? Only "open" lets a code out. */
export function codesState(input) {
  const stay = readStay(input.stay, "stay");
  const today = readDay(input.today, "today");
  if (stay.status === "cancelled") return "cancelled";
  if (today > stay.checkOut) return "too_late";
  if (today < stay.checkIn || stay.status === "inquiry") return "too_early";
  if (stay.registration === "pending") return "unregistered";
  return "open";
}
