import logging
import traceback
from datetime import date, timedelta

import attrs
import httpx2
import icalendar
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stayguard import StayguardError
from stayguard_adapters.ical import Ical
from stayguard_adapters.ical._download import feed_address, redirect_target
from stayguard_adapters.ical._events import reservations_in
from stayguard_adapters.ports import AdapterError
from tests.adapters.scripted import HANG_UP, answer, closed_port, scripted

SECRET = "/calendar/ical/1.ics?s=topsecret"
DAYS = "DTSTART;VALUE=DATE:20270402\nDTEND;VALUE=DATE:20270405"
AIRBNB = """\
BEGIN:VCALENDAR
PRODID;X-RICAL-TZSOURCE=TZINFO:-//Airbnb Inc//Hosting Calendar 0.8.8//EN
VERSION:2.0
BEGIN:VEVENT
DTEND;VALUE=DATE:20270405
DTSTART;VALUE=DATE:20270402
UID:aaa-111@airbnb.com
DESCRIPTION:Reservation URL: https://www.airbnb.com/hosting/reservations/d
 etails/HMABCD23XY\\nPhone Number (Last 4 Digits): 7305
SUMMARY:Reserved
END:VEVENT
BEGIN:VEVENT
DTEND;VALUE=DATE:20270302
DTSTART;VALUE=DATE:20270301
UID:bbb-222@airbnb.com
SUMMARY:Airbnb (Not available)
END:VEVENT
END:VCALENDAR
"""


def feed(*events, maker="-//HomeAway.com, Inc.//EN"):
    body = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nPRODID:{maker}\n{body}END:VCALENDAR\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "feed.ics"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Ical(path, "loft", **options).reservations()

    return read


def test_airbnb(read):
    block, stay = read(AIRBNB)
    assert (block.status, block.check_in, block.reference) == ("blocked", date(2027, 3, 1), None)
    assert (stay.check_in, stay.check_out) == (date(2027, 4, 2), date(2027, 4, 5))
    assert (stay.status, stay.channel, stay.listing_id) == ("confirmed", "airbnb", "loft")
    assert stay.reference == "HMABCD23XY"
    assert "7305" not in str(attrs.astuple(stay))
    assert read(AIRBNB.replace("20270405", "20270406"))[1].id == stay.id != block.id


@pytest.mark.parametrize(
    ("maker", "lines", "expected"),
    [
        ("admin.booking.com", "SUMMARY:CLOSED - Not available", ("booking", "unknown", "")),
        ("admin.booking.com", "SUMMARY:CLOSED - Ann Lee", ("booking", "unknown", "")),
        ("x", "UID:1@booking.com\nSUMMARY:Blocked", ("booking", "unknown", "")),
        ("HomeAway", "SUMMARY:Reserved - Ann\\, Bo", ("vrbo", "confirmed", "Ann, Bo")),
        ("HomeAway", "SUMMARY:Réservée - Zoé", ("vrbo", "confirmed", "Zoé")),
        ("HomeAway", "SUMMARY:Reserved - Blocked", ("vrbo", "confirmed", "Blocked")),
        ("HomeAway", "SUMMARY:Blocked", ("vrbo", "blocked", "")),
        ("HomeAway", "SUMMARY:Tentative - Ann", ("vrbo", "inquiry", "")),
        ("HomeAway", "SUMMARY:Reserved\nSTATUS:TENTATIVE", ("vrbo", "inquiry", "")),
        ("HomeAway", "SUMMARY:Reserved\nSTATUS:cancelled", ("vrbo", "cancelled", "")),
        ("HomeAway", "SUMMARY:Varattu - Aino", ("vrbo", "unknown", "")),
        ("Airbnb", "SUMMARY:Not available", ("airbnb", "blocked", "")),
        ("other", "SUMMARY:Not available\nSTATUS:CONFIRMED", ("ical", "unknown", "")),
        ("other", "SUMMARY:Reserved - door 7305", ("ical", "confirmed", "")),
        ("other", "DESCRIPTION:two\nlines", ("ical", "unknown", "")),
    ],
)
def test_titles(read, maker, lines, expected):
    [stay] = read(feed(f"{DAYS}\n{lines}", maker=maker))
    assert (stay.channel, stay.status, stay.guest) == expected


@pytest.mark.parametrize(
    ("lines", "zone", "days"),
    [
        ("DTSTART:20270402\nDTEND:20270405", None, (2, 5)),
        ("DTSTART;VALUE=DATE:20270402", None, (2, 3)),
        ("DTSTART:20270402\nDTEND:20270402", None, (2, 3)),
        ("DTSTART:20270402\nDURATION:P1W", None, (2, 9)),
        ("DTSTART:20270402T150000\nDTEND:20270405T100000", "Asia/Tokyo", (2, 5)),
        ("DTSTART:20270402T000000Z\nDTEND:20270405T000000Z", "America/Denver", (2, 5)),
        ("DTSTART:20270403T010000Z\nDTEND:20270405T170000Z", "America/Denver", (2, 5)),
        ("DTSTART;TZID=Asia/Tokyo:20270402T010000\nDURATION:P3D", None, (2, 5)),
    ],
)
def test_dates(read, lines, zone, days):
    [stay] = read(feed(lines), time_zone=zone)
    assert (stay.check_in, stay.check_out) == tuple(date(2027, 4, day) for day in days)


def test_swapped_dates_hold_their_nights_as_unknown(read):
    [stay] = read(feed("DTSTART:20270405\nDTEND:20270402\nSUMMARY:Reserved"))
    assert (stay.check_in.day, stay.check_out.day, stay.status) == (2, 5, "unknown")


def test_repeated_uids(read):
    first, later = f"UID:1\n{DAYS}", "UID:1\nDTSTART:20270410\nDTEND:20270412"
    assert len({stay.id for stay in read(feed(first, first, later))}) == 2
    assert [stay.check_in.day for stay in read(feed(later + "\nSEQUENCE:1", first))] == [10]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n", "\r\r\n"])
def test_a_feed_as_editors_save_it(read, encoding, line_end):
    text = feed(f"UID:1\n{DAYS}\nSUMMARY:Réser\n vée - Zoé")
    assert read(("\n" + text).replace("\n", line_end).encode(encoding)) == read(text) != ()


def test_windows_text_pasted_into_utf_8(read):
    text = feed(f"{DAYS}\nSUMMARY:Réservée - Zoë")
    assert read(text.encode().replace("ë".encode(), b"\xeb")) == read(text)


def test_a_fold_inside_a_character(read):
    raw = feed(f"{DAYS}\nSUMMARY:Reserved - Zoé").encode().replace(b"\xc3", b"\xc3\r\n\t")
    assert read(raw)[0].guest == "Zoé"


def test_only_a_whole_calendar_with_no_event_is_all_free(read):
    assert read(feed()) == ()
    for length in range(len(AIRBNB.rstrip())):
        with pytest.raises(AdapterError):
            reservations_in(AIRBNB[:length].encode(), "loft", None)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("<html>Log in 7305</html>", "not an iCal"),
        (AIRBNB.replace("END:VEVENT\n", "", 1), "lost lines"),
        (AIRBNB.replace("END:VEVENT\nBEGIN:VEVENT\n", ""), "event 1"),
        (feed().replace("END:", f"{DAYS}\nEND:"), "lost lines"),
        (feed(DAYS, "DTSTART:20270231\nDTEND:20270305"), "event 2"),
        (feed("DTSTART:20270402\nDTEND:7305"), "event 1"),
        (feed("DTSTART:20270402\nDTEND 20270405"), "event 1"),
        (feed("DTSTART:99991231"), "event 1"),
        (feed("SUMMARY:Reserved"), "event 1"),
        (feed(f"{DAYS}\nRRULE:FREQ=WEEKLY"), "repeating"),
        (feed("DTSTART:20270403T010000Z\nDTEND:20270405T170000Z"), "time_zone"),
        (AIRBNB.replace("VERSION:2.0", "phone 7305"), "not iCal"),
        pytest.param(AIRBNB + " " * 4_000_000, "Over 4,000,000 bytes", id="too large"),
    ],
)
def test_a_damaged_feed_gives_nothing(read, content, words):
    with pytest.raises(AdapterError, match=words) as caught:
        read(content)
    assert "7305" not in str(caught.value) and caught.value.__context__ is None


@settings(max_examples=40)
@given(st.lists(st.tuples(st.dates(date(2000, 1, 1), date(2099, 1, 1)), st.integers(1, 400))))
def test_what_a_library_writes_is_read_back(periods):
    calendar, expected = icalendar.Calendar(), []
    for number, (start, nights) in enumerate(periods):
        expected.append((start, start + timedelta(nights)))
        event = icalendar.Event(uid=str(number), description="é,;\n" * 40)
        event.start, event.end = expected[-1]
        calendar.add_component(event)
    stays = reservations_in(calendar.to_ical(), "loft", None)
    assert [(stay.check_in, stay.check_out) for stay in stays] == sorted(expected)


def test_a_download_retries_and_follows_a_redirect(caplog):
    caplog.set_level(logging.DEBUG)
    steps = [answer(b"", 503), answer(b"", 302, location="/it.ics"), answer(AIRBNB.encode())]
    with scripted(*steps) as server:
        source = Ical(f" {server.url}{SECRET}\n", "loft", sleep=lambda _: None)
        assert len(source.reservations()) == 2
    assert [request.path for request in server.requests] == [SECRET, SECRET, "/it.ics"]
    assert "topsecret" not in caplog.text + repr(source)


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (answer(feed().encode(), 500), "unavailable"),
        (answer(b"", 429), "rate_limited"),
        (answer(b"", 403), "unauthorized"),
        (answer(b"", 404), "not_found"),
        (answer(b"", 204), "bad_answer"),
        (answer(b""), "bad_answer"),
        (answer(b"", 302, location=SECRET), "bad_answer"),
        (answer(feed().encode(), content_length="9999"), "unavailable"),
        (HANG_UP, "unavailable"),
    ],
)
def test_a_failed_download_is_an_error_without_the_address(step, code):
    with scripted(step) as server, pytest.raises(AdapterError) as caught:
        Ical(server.url + SECRET, "loft", sleep=lambda _: None).reservations()
    assert caught.value.code == code
    assert "topsecret" not in "".join(traceback.format_exception(caught.value))


def test_a_source_that_is_not_there(tmp_path):
    with closed_port() as url:
        for source in (url + SECRET, f"{tmp_path}{SECRET}", tmp_path):
            with pytest.raises(AdapterError, match="listing loft") as caught:
                Ical(source, "loft", sleep=lambda _: None).reservations()
            assert "topsecret" not in str(caught.value)


@pytest.mark.parametrize(
    ("typed", "fetched"),
    [
        ("webcal://a.example/x.ics?s=1&amp;l=it", "https://a.example/x.ics?s=1&l=it"),
        ("http://www.vrbo.example/x.ics", "https://www.vrbo.example/x.ics?nonTentative"),
        ("https://abritel.example/x?nonTentative", "https://abritel.example/x?nonTentative"),
    ],
)
def test_addresses(typed, fetched):
    assert str(feed_address(typed)) == fetched


def test_unfit_addresses():
    for source in ("", None, "ftp://a.example/topsecret"):
        with pytest.raises(StayguardError, match="web address"):
            Ical(source, "loft")
    outside = httpx2.URL("https://a.example/x")
    assert redirect_target(outside, "http://b.example/y") == "https://b.example/y"
    for location in ("http://127.0.0.1/", "file:///x"):
        with pytest.raises(AdapterError, match="unfit"):
            redirect_target(outside, location)
