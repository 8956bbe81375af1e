"""Every message and every reason code has its words in each language."""

import re
from pathlib import Path
from typing import get_args

import pytest

from stayguard import parse_house
from stayguard.hosting import calendar, codes, house, reply, send_states
from stayguard_adapters import ledger, ports
from stayguard_app import page
from stayguard_app.desk._advice import ADVICE
from stayguard_app.page.words import LANGUAGES, Words, catalog

PAGE = Path(page.__file__).parent
ENGLISH = catalog("en")


def found(pattern, folder, *globs):
    files = (file for glob in globs for file in folder.rglob(glob))
    return {each for file in files for each in re.findall(pattern, file.read_text("utf-8"))}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_message_is_translated_with_its_placeholders(language):
    messages = catalog(language)
    assert messages.keys() == ENGLISH.keys()
    for key, text in messages.items():
        assert text
        assert re.findall("{.*?}", text) == re.findall("{.*?}", ENGLISH[key])
        assert text != ENGLISH[key] or " " not in text


def test_each_key_that_the_page_names_exists():
    groups = "|".join({key.partition(".")[0] for key in ENGLISH})
    named = found(rf"""["']((?:{groups})\.(?!html)[a-z_]+)["']""", PAGE, "*.html", "*.py")
    assert len(named) > 50
    assert named - ENGLISH.keys() == set()


def test_each_code_of_the_desk_and_the_kernel_has_a_message():
    desk = PAGE.parent / "desk"
    states = get_args(ledger.ClaimState)
    groups = {
        "reason": [*ADVICE, *reply._MESSAGES, *found(r'Finding\("(\w+)"', desk, "*.py")],
        "event": [*found(r'\.entry\("(\w+)"', desk, "*.py"), *states],
        "state": states,
        "codes": [*get_args(codes.CodesState), "held"],
        "flag": [*get_args(calendar.FlagCode), "dates_disagree"],
        "span": get_args(calendar.SpanState),
        "house": get_args(house.HouseWarningCode),
        "status": get_args(ports.BookingStatus),
        "author": get_args(ledger.Author),
        "mode": set(get_args(ports.Mode)) - {"sending"},
    }
    groups["event"] += set(get_args(send_states.SendEvent)) - {"claim"}
    keys = {f"{group}.{code}" for group, each in groups.items() for code in each}
    assert keys - ENGLISH.keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_heading_that_a_message_advises_opens_a_codes_section(language):
    for key in ("houses.no_codes", "house.code_outside_section"):
        heading = re.search("##[^”“»]+", catalog(language)[key])[0].strip()
        assert parse_house(f"# Loft\n{heading}\n4821\n").codes == "4821"


@pytest.mark.parametrize(
    ("chosen", "accepted", "locale"),
    [
        (None, "", "en"),
        (None, "nl, de-CH;q=0.9, en;q=0.8", "de_CH"),
        (None, "en;q=0.1, PT-br", "pt_BR"),
        (None, "fr;q=0, it;q=0.2", "it"),
        (None, "es-419", "es_419"),
        (None, "it-ZZ", "it"),
        (None, "*, ;;, de;q=x, fil", "en"),
        ("en", "de, en-GB;q=0.5", "en_GB"),
        ("../x", "fr", "fr"),
    ],
)
def test_the_language_is_chosen(chosen, accepted, locale):
    assert str(Words.choose(chosen, accepted=accepted).locale) == locale
