"""The checks of a stay's dates, channel, points and note, for writing and reading a link."""

from datetime import date, datetime
from typing import Final

from .._errors import StayguardError
from .._time import parse_day

CHANNELS: Final = (
    *(
        "公式サイト",
        "ポイント予約",
        "一休.com",
        "楽天トラベル",
        "じゃらん",
        "JTB",
        "Yahoo!トラベル",
    ),
    *("Relux", "Agoda", "Booking.com", "Expedia", "Trip.com", "Hotels.com", "Amex FHR", "Amex THR"),
    *("Hotelux", "Tablet Hotels", "Mr & Mrs Smith", "Virtuoso", "Visa Luxury Hotel Collection"),
)
NOTE_TAGS: Final = (
    *("朝食付き", "夕食付き", "朝夕食付き", "素泊まり", "返金不可", "現地払い", "事前決済"),
    *("駐車場付き", "クラブラウンジ利用", "アーリーチェックイン", "レイトチェックアウト"),
)
SPACES: Final = (
    "\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
MAX_NIGHTS: Final = 365
MAX_POINTS: Final = 1_000_000_000
FIRST_DAY: Final = date(1900, 1, 1)
YEARS_AHEAD: Final = 5


def read_day(value: object, key: str, code: str) -> date:
    day = parse_day(value) if isinstance(value, str) else value
    # A datetime passes for a date, but its day depends on the zone.
    if not isinstance(day, date) or isinstance(day, datetime):
        raise StayguardError(code, f"{key} must be a real date written YYYY-MM-DD, with no time")
    return day


def read_dates(check_in: object, check_out: object, today: date) -> tuple[date, date]:
    first = read_day(check_in, "checkIn", "invalid_check_in")
    last = read_day(check_out, "checkOut", "invalid_check_out")
    if last <= first:
        raise StayguardError("invalid_date_range", "checkOut must be after checkIn")
    if (last - first).days > MAX_NIGHTS:
        raise StayguardError("stay_too_long", f"a stay may have {MAX_NIGHTS} nights; split it")
    # As tuples, because the last allowed day may be a 29 February or a year that does not exist.
    too_late = (last.year - YEARS_AHEAD, last.month, last.day) > (
        today.year,
        today.month,
        today.day,
    )
    if first < FIRST_DAY or too_late:
        raise StayguardError(
            "date_out_of_range",
            f"a stay must start in {FIRST_DAY.year} or later and end within {YEARS_AHEAD} years "
            "of today; check the year",
        )
    return first, last


def read_points(value: object) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int) or not 0 <= value <= MAX_POINTS:
        raise StayguardError(
            "invalid_points", f"pointsUsed must be an integer from 0 to {MAX_POINTS:,}, or null"
        )
    return value
