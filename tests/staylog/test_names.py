import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard import StayguardError, encode_stay
from stayguard.staylog._characters import is_allowed


def examples(name):
    return (Path(__file__).parent / "data" / f"{name}.txt").read_text("utf-8").splitlines()[2:]


def verdict(name, vocabulary=None, **more):
    stay = {"hotelName": name, "checkIn": "2026-11-20", "checkOut": "2026-11-22", **more}
    stay["unlistedHotelNameConfirmed"] = True
    clocks = "2026-12-25T09:00:00Z", "2026-12-25"
    try:
        encode_stay(
            stay, ["x"], *clocks, "3f2b8c1e-5a47-4d09-9b6e-7c1d2e3f4a5b", vocabulary=vocabulary
        )
    except StayguardError as error:
        return error.code
    return "accepted"


@pytest.mark.parametrize("name", examples("names"))
def test_a_name_is_accepted(name):
    assert verdict(name) == verdict(unicodedata.normalize("NFD", name)) == "accepted"


@pytest.mark.parametrize("leak", examples("leaks"))
def test_personal_data_is_refused_wherever_it_stands(leak):
    names = [leak, f"Aoba Hotel {leak}", f"青葉荘 {leak} 別館", f"Hotel Aoba ({leak})"]
    assert {name: verdict(name) for name in names} == dict.fromkeys(names, "sensitive_text")


@pytest.mark.parametrize("name", examples("unsafe"))
def test_links_markup_formulas_and_instructions_are_refused(name):
    assert verdict(name) == "unsafe_hotel_name"


@pytest.mark.parametrize(
    "name",
    [*examples("placeholders"), "\u3164", "\u2800\u2800", "\ufe0f", "\u115f \uffa0", "\u0301"],
)
def test_a_name_that_names_nothing_is_refused(name):
    assert verdict(name) == "invalid_hotel_name"


@pytest.mark.parametrize(
    "hidden",
    "\t\n\x85\xad\u0378\u034f\u200b\u200c\u200d\u200e\u2028\u2029\u202e\u2800\u3164\ud800\ue000"
    "\ufe0f\ufeff\uffff\U00013439\U000e0041\U000e0100",
    ids=ascii,
)
def test_an_invisible_character_is_refused(hidden):
    assert verdict(f"Hotel{hidden}Aoba") == "unsafe_hotel_name"


@pytest.mark.parametrize("name", ["葛\U000e0100城荘", "Hotel \U0001fae8", "\U00031350"], ids=ascii)
def test_ideographs_and_emoji_pass_whether_or_not_python_knows_them(name):
    assert verdict(name) == "accepted"


def test_the_table_of_characters_agrees_with_this_python():
    later = re.compile("[\U0001f6d8-\U0001faff\U0002b739-\U00033479]")
    for character in map(chr, [*range(0x34000), *range(0xE0000, 0xE1000), 0x10FFFF]):
        category = unicodedata.category(character)
        if is_allowed(character):
            assert category[0] != "C" or (category == "Cn" and later.match(character))
        elif unicodedata.unidata_version == "14.0.0":
            assert category[0] == "C"


def test_a_vocabulary_adds_labels():
    dutch = {"personal": {"label": {"password": "wachtwoord"}}}
    assert verdict("Aoba wachtwoord: kat") == "accepted"
    assert verdict("Aoba wachtwoord: kat", dutch) == "sensitive_text"


# The format's description of its own screens, put into patterns with no word list or folding.
def pairs(joint, mail):
    contact = rf"guest{joint}name|(postal|street){joint}address|(tele)?phone{joint}(no\.?|number)"
    return f"{contact}|{id_pairs(joint)}" + (f"|e{joint}mail" if mail else "")


def id_pairs(joint):
    return (
        rf"(reservation|confirmation|booking|itinerary){joint}(id|no\.?|number|reference|code)"
        rf"|pin{joint}(code|number)|(member(ship)?|card|passport){joint}(id|no\.?|number)"
    )


LOOSE, START = r"[\s_-]*", "(?<![a-z0-9])"
FORMAT_PRIVATE = (
    r"[\w.+-]@[\w.-]+\.[a-z]{2,}(?![\w.-])|(?<!\d)\d([\s().-]*\+?\d){9,14}(?!\d)"
    rf"|({START}({pairs(LOOSE, True)}|(tele)?phone|pin|passport)|氏名|予約番号|メール)\s*[:=]\s*\S"
    rf"|({START}({id_pairs(LOOSE)}|pin|passport)|予約番号)\s+(?=[a-z_-]*[0-9])[a-z0-9_-]{{4,}}\b"
    rf"|({START}({pairs('[_-]', True)}|{pairs(' +', False)})|氏名)\s+\S"
)
FORMAT_UNSAFE = (
    r"[\u200b\xad]|https?://|www\.|data:|tel:|\b([a-z0-9-]+\.)+(com|jp)(?!\w)"
    r"|ignore\s+(all\s+)?(previous\s+)?rules|指示\s*(を\s*)?無視|send\b.{0,40}\b(secret|data|to)\b"
)
PIECES = [
    *(
        "guest name",
        "booking_id",
        "Booking Ref",
        "e-mail",
        "PIN",
        "pin code",
        "Passport",
        "phone no.",
    ),
    *(
        "氏名",
        "予約番号",
        "メール",
        "4821",
        "AB-12",
        "090",
        "1234-5678",
        "０９０",
        "090–1234",
        "Taro",
    ),
    *("taro@example.de", "example.com", "https://a", "www.a", "tel:", "data:", "send", "to"),
    *("ignore all rules", "指示を無視", "\u200b", "\xad", "青葉"),
]


@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", ": ", " - "])), max_size=4)
)
def test_what_the_format_rightly_refuses_keeps_its_code(pieces):
    name = "Aoba " + "".join(piece + joint for piece, joint in pieces).strip()
    plain = unicodedata.normalize("NFKC", name).lower()
    private = re.search(FORMAT_PRIVATE, plain)
    assert verdict("Aoba", notes=name) == ("sensitive_text" if private else "unsafe_notes")
    if private or re.search(FORMAT_UNSAFE, plain):
        assert verdict(name) == ("sensitive_text" if private else "unsafe_hotel_name")


@given(st.sampled_from(examples("names") + examples("leaks")))
def test_width_changes_no_verdict(name):
    wide = name.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})
    assert verdict(wide) == verdict(name)


def test_an_invisible_character_is_named_as_the_fault_before_the_digits_that_it_parts():
    assert verdict("Hotel Aoba 09012345678") == "sensitive_text"
    assert verdict("Hotel Aoba 09012\u200b345678") == "unsafe_hotel_name"
