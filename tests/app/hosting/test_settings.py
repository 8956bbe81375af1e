from datetime import time
from pathlib import Path
from zoneinfo import ZoneInfo

import attrs
import pytest

from stayguard import StayguardError
from stayguard_app.hosting.settings import load_settings

VERSION_1 = (Path(__file__).parent / "data" / "settings-1.toml").read_text("utf-8")


def load(folder, text, encoding="utf-8"):
    (folder / "stayguard.toml").write_bytes(text.encode(encoding))
    return load_settings(folder)


def test_version_1_keeps_opening(tmp_path):
    settings = load(tmp_path, VERSION_1)
    assert (settings.common, settings.grace_days, settings.keep_days) == ("casa/_common.md", 3, 120)
    assert attrs.astuple(settings.channel) == (
        *("smoobu", "http://127.0.0.1:1", "gateway.toml", ZoneInfo("Europe/Berlin")),
    )
    assert attrs.astuple(settings.model) == (
        *("ollama", "small:1b", "http://127.0.0.1:2", 500, 4096, 60),
    )
    assert attrs.asdict(settings.listings["101"]) == {
        "name": "Ático Río",
        "house": "casa/atico-rio.md",
        "time_zone": ZoneInfo("Europe/Madrid"),
        "check_in": time(15),
        "check_out": time(10, 30),
        "registers_guests": True,
        "hold_codes_until": time(14),
        "units": 2,
        "currency": "EUR",
        "ical": ("feeds/airbnb.ics",),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("registers_guests = true", 'Registers-Guests = "Yes"'),
        ('"15:00"', "15:00:00"),
        ('"10:30"', '"10.30"'),
        ('"10:30"', '"10:30 a.m."'),
        ('"15:00"', '"3 PM"'),
        ('"14:00"', '"14h"'),
        ("Europe/Madrid", "europe/madrid "),
        ("[listings", "[Listings"),
        (" = ", "\xa0=\xa0"),
        pytest.param(VERSION_1, f"```toml\n{VERSION_1}```\n", id="fenced"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, encoding, old, new):
    assert load(tmp_path, VERSION_1.replace(old, new), encoding) == load(tmp_path, VERSION_1)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version = 1", "version = 2\nnovelty = 1", "newer stayguard"),
        ("version = 1", 'version = "2"', "newer stayguard"),
        ("version = 1", "", "lacks version"),
        ("registers_guests", "register_guests", "unknown key listings.101.register_guests"),
        ("[listings.101]", "[listing.101]", "[listings.ID]"),
        ('"14:00"', '"SECRET"', "listings.101.hold_codes_until must be a time"),
        ('"15:00"', "3", "check_in must be a time"),
        ('"15:00"', '"15 pm"', "check_in must be a time"),
        ("Europe/Madrid", "SECRET", "listings.101.time_zone must be"),
        ('"EUR"', '"SECRET"', "three letters"),
        ("keep_days = 120", "keep_days = 29", "30 or more"),
        ('"Ático Río"', "“SECRET”", "not TOML at line 22"),
    ],
)
def test_a_fault_names_its_key_and_never_its_value(tmp_path, old, new, said):
    with pytest.raises(StayguardError) as raised:
        load(tmp_path, VERSION_1.replace(old, new))
    assert said in raised.value.message
    assert "SECRET" not in raised.value.message


@pytest.mark.parametrize(("typed", "hour"), [("12 pm", 12), ("12am", 0)])
def test_noon_and_midnight(tmp_path, typed, hour):
    assert load(tmp_path, VERSION_1.replace("15:00", typed)).listings["101"].check_in == time(hour)
