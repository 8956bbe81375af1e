// rules/check_freshness.md
import { isGiven, readDay, readList, readText, readWholeNumber } from "./shared/input.mjs";
import { thoseThatHold } from "./shared/reasons.mjs";
import { readDraft, readMessage, readStay } from "./shared/records.mjs";

const DEFAULT_GRACE_DAYS = 2;

/** May this draft still be sent? */
export function checkFreshness(input) {
  const draft = readDraft(input.draft, "draft");
  const newestId = isGiven(input.newest_draft_id) ? readText(input.newest_draft_id, "newest_draft_id") : null;
  const messages = readList(input.messages, "messages", readMessage).sort((a, b) => Number(a.sentAt - b.sentAt));
  const stay = readStay(input.stay, "stay");
  const today = readDay(input.today, "today");
  const graceDays = readWholeNumber(input.grace_days ?? DEFAULT_GRACE_DAYS, "grace_days");

  const fromGuest = messages.filter((message) => message.sender === "guest");
  const reasons = thoseThatHold({
    superseded: draft.id !== newestId,
    new_guest_message: !answersTheLast(draft, fromGuest),
    cancelled: stay.status === "cancelled",
    stay_ended: today - stay.checkOut > graceDays,
    stay_changed: draft.stay !== null && hasChanged(draft.stay, stay),
  });
  const warnings = thoseThatHold({
    already_answered: fromGuest.length > 0 && messages.at(-1).sender === "host",
  });
  return { ok: reasons.length === 0, reasons, warnings };
}

function answersTheLast(draft, fromGuest) {
  const last = fromGuest.at(-1);
  if (last?.id !== draft.answers) return false;
  return fromGuest.every(({ id, text, sentAt }) => id !== last.id || (text === last.text && sentAt === last.sentAt));
}

function hasChanged(then, now) {
  const codes = new Set(now.codes);
  return (
    then.checkIn !== now.checkIn ||
    then.checkOut !== now.checkOut ||
    then.codes.some((code) => !codes.has(code)) ||
    (then.status === "cancelled" && now.status !== "cancelled")
  );
}
