from hypothesis import given
from hypothesis import strategies as st

from stayguard import match_name

PROPER = ["Aurora", "Belém", "Città", "Dünen", "Étoile", "Фонтан", "Ήλιος"]
PIECES = [
    *PROPER,
    "Casa",
    "Flat",
    "2",
    "12",
    "A",
    "b",
    "II",
    "del",
    "cosy",
    "bedrooms",
    "海景",
    "…",
]
NAMES = st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join) | st.text(max_size=12)
UNITS = st.from_regex(r"[1-9][0-9]?[A-D]?", fullmatch=True)
DRESS = st.sampled_from(["{}", "Cosy {}", "{} - terrace, 2 bedrooms", "★ {} ★ sleeps 4"])


@given(st.lists(st.sampled_from(PROPER), min_size=2, unique=True), DRESS, st.booleans())
def test_a_dressed_name_finds_its_listing(names, dress, shouted):
    listings = [f"casa-{name.lower()}" for name in names]
    name = dress.format(f"Casa {names[0]}")
    assert match_name(name.upper() if shouted else name, listings).listings == (listings[0],)


@given(st.lists(UNITS, min_size=2, max_size=5, unique=True), DRESS)
def test_a_unit_matches_itself_and_no_other(units, dress):
    listings = [f"Aurora Flat {unit}" for unit in units]
    name = dress.format(f"Aurora Apt {units[0]}")
    assert match_name(name, listings).listings == (listings[0],)
    assert match_name(name, listings[1:]).status == "none"


@given(NAMES, st.lists(NAMES, max_size=5))
def test_the_order_of_listings_decides_nothing(name, listings):
    forward, backward = match_name(name, listings), match_name(name, listings[::-1])
    assert forward.listings == backward.listings[::-1]


@given(NAMES, st.lists(NAMES, max_size=5))
def test_twins_never_give_a_match(name, listings):
    assert not match_name(name, listings * 2)


@given(st.sampled_from(PROPER), NAMES, st.lists(NAMES, max_size=5))
def test_an_equal_listing_is_always_found(word, rest, others):
    assert word + rest in match_name(word + rest, [*others, word + rest]).listings


def test_a_match_is_true():
    assert match_name("Aurora", ["aurora"])


def test_a_number_of_thousands_of_digits_is_compared_as_written():
    assert match_name("Flat " + "1" * 5000, ["flat-" + "1" * 5000, "flat-" + "1" * 4999])
