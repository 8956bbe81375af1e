// rules/conventions.md, "Days and instants". Date.parse would take 30 February and stop at milliseconds.
const DAY = /^([0-9]{4})-([0-9]{2})-([0-9]{2})$/;
const HOURS_MINUTES = "([01][0-9]|2[0-3]):([0-5][0-9])";
const INSTANT = new RegExp(
  `^(.{10})[Tt]${HOURS_MINUTES}:([0-5][0-9])(?:\\.([0-9]{1,9}))?(?:[Zz]|([+-])${HOURS_MINUTES})$`,
);

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The count of days since 0001-01-01, or null if the value is not a day. */
export function parseDay(value) {
  const match = typeof value === "string" && DAY.exec(value);
  if (!match) return null;
  const [year, month, day] = match.slice(1).map(Number);
  const isLeap = (year % 4 === 0 && year % 100 !== 0) || year % 400 === 0;
  const months = [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  if (year < 1 || month < 1 || month > 12 || day < 1 || day > months[month - 1]) return null;
  const past = year - 1;
  const leapDays = Math.floor(past / 4) - Math.floor(past / 100) + Math.floor(past / 400);
  return past * 365 + leapDays + sum(months.slice(0, month - 1)) + day - 1;
}

/** Nanoseconds since 0001-01-01T00:00:00Z as a BigInt, or null. Digits after the first `precision` are cut off. */
export function parseInstant(value, precision = 9) {
  const match = typeof value === "string" && INSTANT.exec(value);
  if (!match) return null;
  const [, date, hours, minutes, seconds, fraction = "", sign, offsetHours = 0, offsetMinutes = 0] = match;
  const day = parseDay(date);
  if (day === null) return null;
  const offset = (sign === "-" ? -1 : 1) * (Number(offsetHours) * 60 + Number(offsetMinutes));
  const minute = (day * 24 + Number(hours)) * 60 + Number(minutes) - offset;
  return BigInt(minute * 60 + Number(seconds)) * 10n ** 9n + BigInt(fraction.slice(0, precision).padEnd(9, "0"));
}
