"""Each condition of rules/match_name.md, from either side."""

import pytest

from stayguard import match_name


def sides(*rows):
    """Each row is a listing, a name that means it, and a like name that does not."""
    return pytest.mark.parametrize(("listing", "same", "other"), rows)


def statuses(listing, *names):
    return [match_name(name, [listing]).status for name in names]


@sides(
    *((f"Sole{end}", "Sole Mare", "Mare Luna") for end in [".md", ".markdown", ".txt"]),
    *(("Sole", f"Sole {sign}", "Sole 24") for sign in ["B&B", "b & b", "B/C", "24/7", "24h"]),
    *(("Sole", f"Sole 4,95{sign}", f"Sole 1000{sign}") for sign in ["%", "*", "★", "⭐", " m²"]),
    *(("Sole 1A", f"Sole 1{sign}A", f"Sole 1{sign}B") for sign in ["º", "ª", "°", ".º"]),
    *(("Sole", f"Sole {angle}°", "Sole 90°") for angle in [180, 360]),
    ("Sole", "Sole B&B", "Sole B&C"),
    ("Sole 7", "Sole 007", "Sole 70"),
    ("Sole 0", "Sole 000", "Sole X"),
    ("Sole 1-2", "Sole 1 2", "Sole 12"),
    ("Sole 1 A", "Sole1A", "Sole A1"),
    ("Sole Luna", "Sole☀Luna", "SoleжLuna"),
    ("Sole", "Sole AB12345C", "Sole AB1234C"),
    ("Sole 12345", "Sole Mare 12345", "Sole 12346"),
    ("Sole", "Sole " + "o" * 295, "Sole " + "o" * 296),
    ("Sole " + "o" * 295, "Sole", "Luna"),
    ("海景公寓", "海景公寓酒店", "海景酒店"),
    ("Sole 海", "Sole 海 Mare", "Sole 山"),
    ("Müller", "Mueller Mare", "Mieller Mare"),
    ("Mare Zoe", "Zoe Mare", "Zo Mare"),
)
def test_what_counts_as_a_word(listing, same, other):
    assert statuses(listing, same, other) == ["matched", "none"]


@sides(
    ("Grey Sole", "Gray Sole", "Groy Sole"),
    ("Sea Gull", "Cosy Seagull", "Cosy Gullsea"),
    ("Seagull", "Cosy Sea Gull", "Cosy Gull Sea"),
    ("Sole Trastevere", "Trast. Sole", "Trast Sole"),
    ("Sole Trastevere", "Sole Tra", "Sole Tr e"),
    ("Sole Alameda", "Sole Ala", "Sole Aa"),
    ("Villa Rosalia", "Cosy cosy Villa Rosa", "Cosy new Villa Rosa"),
    ("Cosy Rosalia", "Cosy Rosa.", "Cosy Rosa"),
    ("The Rosalia", "The Rosa.", "The Rosa"),
    ("2 Rosalia", "2 Rosa.", "2 Rosa"),
    ("B Rosalia", "B Rosa.", "B Rosa"),
    ("Garden Sole", "Gdn Sole", "Gnd Sole"),
    ("Garden Sole", "Gn Sole", "Gadn Sole"),
    ("Gardens Sole", "Grdn Sole", "Grdns Sole"),
    ("Granary Sole", "Gnr Sole", "Gny Sole"),
    ("Granary Sole", "Gr. Sole", "Gr Sole"),
    ("Фонтан Sole", "Фон. Sole", "Фтн Sole"),
    ("Hau. Sole", "Hauptweg Sole", "Hoptweg Sole"),
    ("Ha. Sole", "Ha Sole", "Hauptweg Sole"),
    ("Hau Sole", "Hau. Sole", "Hauptweg Sole"),
    ("Sea Gull 2", "Seagull, 2 cosy", "Seagull, 3 cosy"),
    ("Sole", "Sole 2 bedrooms", "Sole 2, bedrooms"),
)
def test_a_word_is_respelled_as_the_listing_has_it(listing, same, other):
    assert statuses(listing, same, other) == ["matched", "none"]


@sides(
    *(("Sole", f"Sole 2{joint}beds", "Sole 2+beds") for joint in ["", " ", "-", "_"]),
    *(("Sole", f"Sole 2{sign}4 guests", "Sole 2:4 guests") for sign in "-/+.,"),
    ("Sole", "Sole 2-4guests", "Sole 2-4-guests"),
    ("Sole", "Sole 2nd floor", "Sole 2 nd floor"),
    ("Sole", "Sole second floor", "Sole 2nd Mare"),
    ("Sole", "Sole 2. floor", "Sole 2. beds"),
    ("Sole", "Sole 2.floor", "Sole 2-4 floor"),
    ("Sole", "Sole floor 2", "Sole floor, 2"),
    ("Sole", "Sole sleeps 2", "Sole beds 2"),
    ("Sole", "Sole 2 double beds", "Sole 2-double beds"),
    ("Sole", "Sole 2 big beds", "Sole no 2 big beds"),
    ("Sole", "Sole 2 twin beds", "Sole 2 twin floor"),
    ("Sole", "Sole 2 king beds", "Sole 2 Mare beds"),
    ("Sole", "Sole 1 room", "Sole 2 room"),
    ("Sole", "Sole 1 room Mare", "Sole 1 loft"),
    ("Sole 2 1", "Sole 1 room 2", "Sole 1 room"),
    ("Sole", "Sole new 1900", "Sole new 1899"),
    ("Sole", "Sole new 2099", "Sole new 2100"),
    ("Sole", "Sole 2 beds 1 bath", "Sole Mare 2020"),
    ("Sole 2", "Sole 2 floor 1", "Sole 2 floor, 1"),
    ("Sole 2 beds", "Sole two bedrooms", "Sole 3 beds"),
    ("Sole 2 beds", "Sole 3 baths", "Sole 1 room"),
    ("Sole 2 beds", "Sole 3-4 beds", "Sole 3 double beds"),
    ("Sole 2 guests", "Sole sleeps 2", "Sole sleeps 3"),
    ("Sole 2nd floor", "Sole floor 2", "Sole floor 3"),
    ("Sole 2 beds", "Sole 2 beds 3 beds", "Sole 3 beds 4 beds"),
    ("Sole 5 min", "Sole 9 min", "Sole 9"),
    ("Sole 1-2 beds", "Sole 3-4 beds", "Sole 3"),
    ("Sole new 2020", "Sole new 2021", "Sole 2021"),
    ("Sole 3", "Sole 2nd floor, 3", "Sole 2nd floor 3"),
    ("Sole 3", "Sole 2 double beds 3", "Sole 2 double beds 4"),
    ("Sole 3", "Sole 1-2 beds 3", "Sole 1-2 beds 4"),
    ("Sole 3", "Sole 2 beds, 3", "Sole 2 beds, 4"),
    ("Sole 3", "Sole 1 room no 3", "Sole 1 room, 3"),
    *(("Sole 3", f"Sole {count}, 3", f"Sole {count}, 4") for count in ["floor 2", "sleeps 2"]),
    ("Sole 3", "Sole new 2020, 3", "Sole new 2020, 4"),
)
def test_a_number_that_counts_is_no_unit(listing, same, other):
    assert statuses(listing, same, other) == ["matched", "none"]


@sides(
    ("Sole 2", "Sole two", "Sole three"),
    ("Sole 1", "Sole I", "Sole II"),
    ("Sole 2i", "Cosy Sole 2I", "Cosy Sole 2 I"),
    ("Sole", "Sole two Mare", "Sole two, Mare"),
    ("Sole", "Sole two. Mare", "Sole no two Mare"),
    ("Sole", "Sole two.Mare", "Sole flat two Mare"),
    ("Sole 2", "Sole two Mare", "Sole three Mare"),
    ("Sole", "Sole b'Mare", "Sole b Mare"),
    ("Sole", "Sole Mare'b", "Sole Mare b"),
    ("Sole 2", "Sole 2 a Mare", "Sole 2a Mare"),
    ("Sole 2", "Sole a 2", "Sole a2"),
    ("Sole 2", "Sole n, 2", "Sole b, 2"),
    ("Sole", "Sole b..", "Sole b."),
    ("Sole", "Sole w/ Mare", "Sole b/ Mare"),
    ("Sole", "Sole a Mare", "Sole a, Mare"),
    ("Sole", "Sole ж Mare", "Sole ж"),
    ("Sole", "Sole b. Mare", "Sole flat b. Mare"),
    ("Sole flat", "Sole flat a. Mare", "Sole flat b. Mare"),
    ("Sole 2", "Sole 2 a. Mare", "Sole 2 b. Mare"),
    ("Sole 2A", "sole 2 a. Mare", "sole 2 a Mare"),
    ("Sole A", "Sole A Mare", "Sole a Mare"),
    ("Sole A", "sole a mare", "A Sole Mare"),
    ("Sole A", "Sole A-Mare", "Sole a Mare Alta"),
    ("Sole A", "Sole A_Mare", "Sole a MareA"),
    ("Sole 9 flat 2", "Flat 2, Sole 9", "Flat 9, Sole 2"),
    ("Sole 9 no 2A", "No 2A, Sole 9", "No 2, Sole 9A"),
    ("Sole 9 flat 2A", "Flat 2A, Sole 9", "Cosy Sole 9, flat 2 A"),
)
def test_what_names_a_unit(listing, same, other):
    assert statuses(listing, same, other) == ["matched", "none"]


@sides(
    ("Sole flat", "Sole apartment loft", "Sole loft"),
    ("Sole flat loft", "Sole flat", "Sole flat villa"),
    ("Sole north", "Sole", "Sole north upper"),
    ("Sole 2", "2 Sole", "Sole"),
    ("Cosy loft", "Mare cosy loft", "Mare loft cosy"),
    ("Cosy loft", "Loft cosy", "Loft"),
    ("Cosy loft", "The cosy loft", "The loft"),
    ("Flat 2", "Mare flat 2", "Flat Mare 2"),
    ("Sole 2", "Flat 2", "Mare 2"),
    ("Sole Luna", "Sole Luna Mare", "Sole Mare"),
    ("Sole Luna", "Mare Sole Luna", "Mare Luna Sole"),
    ("Sole Luna", "Luna Sole Mare", "Mare Sole Alta Luna"),
    ("Cosy Sole", "Sole cosy Mare", "Sole Mare"),
    ("Sole loft", "Sole, Mare", "Sole Mare"),
    ("Sole Luna loft", "Sole Luna, Mare", "Sole-Luna_Mare"),
    ("Sole loft", "Sole the Mare", "Mare, Sole"),
    ("Sole loft 2", "Sole Mare 2", "Sole Mare 3"),
    ("Sole Luna", "Sole", "Luna"),
    ("Sole Luna 2", "Luna 2", "Cosy Luna 2"),
    ("Cosy Sole Luna", "Cosy Sole", "Quiet Sole"),
)
def test_when_a_listing_is_sure(listing, same, other):
    assert statuses(listing, same, other) == ["matched", "none"]


@pytest.mark.parametrize(
    ("name", "listings", "found"),
    [
        ("Sole-1", ["sole 1", "SOLE-1"], [1]),
        ("Sole  1", ["sole-1", "sole 1"], [1]),
        ("", ["", " "], []),
        ("..", ["Sole", "Luna"], []),
        *((f"So{dots}", ["Sole", "Luna", "Soho"], [0, 2]) for dots in ["..", "…"]),
        ("So", ["Sole", "Soho"], []),
        ("Sole 1..", ["Sole 12", "Luna"], []),
        ("Sole 1 2..", ["Sole 123", "Sole 124"], []),
        ("Sole", ["Sole " + "o" * 296], []),
        ("Sole 54321", ["Sole", "12345 " + "o" * 295], [0]),
        ("Sole 54321", ["Sole", "12345 " + "o" * 294], []),
        ("Flat", ["Flat 1", "Loft 2", "Flat 3"], [0, 2]),
        ("Flat", ["Flat 1", "Loft 2"], []),
        ("Cosy flat", ["Flat 1", "Flat 2"], []),
        ("Flat 2 beds", ["Flat 1", "Flat 3"], []),
        ("The", ["Flat 1", "Flat 2"], []),
        ("Sole", ["Sole 1", "Luna", "Sole 2"], [0, 2]),
        ("Cosy Sole Luna", ["Sole", "Sole Luna"], [1]),
        ("Cosy Sole", ["Sole Luna", "Sole"], [1]),
        ("Sole Luna", ["Sole", "Luna"], [0, 1]),
        ("Sole Luna Mare", ["Sole Luna Alta", "Sole"], [0, 1]),
        ("Sole Luna Mare", ["Sole Alta", "Sole"], [1]),
    ],
)
def test_the_choice_among_listings(name, listings, found):
    assert match_name(name, listings).listings == tuple(listings[each] for each in found)


@pytest.mark.parametrize(("name", "listing"), [("Kat", "Cat"), ("Sole Kat", "Sole Cat")])
def test_two_spellings_may_start_with_different_letters(name, listing):
    assert match_name(name, [listing], vocabulary={"names": {"spelling": {"cat": "cat, kat"}}})
    assert not match_name(name, [listing])
