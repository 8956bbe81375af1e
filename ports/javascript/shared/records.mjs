// rules/README.md, "Records".
import { invalid } from "./errors.mjs";
import { isGiven, readChoice, readDay, readInstant, readList, readObject, readText } from "./input.mjs";

export function readStay(value, name) {
  const record = readObject(value, name);
  const codes = typeof record.codes === "string" ? [record.codes] : (record.codes ?? []);
  const stay = {
    checkIn: readDay(record.check_in, `${name}.check_in`),
    checkOut: readDay(record.check_out, `${name}.check_out`),
    status: readChoice(record.status, `${name}.status`, ["confirmed", "cancelled", "inquiry"]),
    registration: readChoice(record.registration, `${name}.registration`, ["not_required", "pending", "done"]),
    codes: readList(codes, `${name}.codes`, readText),
  };
  if (stay.checkOut < stay.checkIn) throw invalid(`${name}.check_out is before check_in`);
  return stay;
}

export function readMessage(value, name) {
  const record = readObject(value, name);
  return {
    id: readText(record.id, `${name}.id`),
    text: readText(record.text, `${name}.text`),
    sender: readChoice(record.sender, `${name}.sender`, ["guest", "host"]),
    sentAt: readInstant(record.sent_at, `${name}.sent_at`),
  };
}

export function readDraft(value, name) {
  const record = readObject(value, name);
  return {
    id: readText(record.id, `${name}.id`),
    text: readText(record.text, `${name}.text`),
    answers: readText(record.answers, `${name}.answers`),
    stay: isGiven(record.stay) ? readStay(record.stay, `${name}.stay`) : null,
  };
}
