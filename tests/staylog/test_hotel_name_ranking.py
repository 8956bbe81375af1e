"""Which of the names seen is the hotel's: the weights and ties of rules/extract_stay.md.

A row reads `name=source source; name=source`. Sightings stand in that order, before the dates
unless a `>` precedes the source. A `?` after it makes it weak, and a `^` opens the text.
"""

import pytest

from stayguard.staylog.extraction.document import Document
from stayguard.staylog.extraction.name_shapes import Sighting, key_of
from stayguard.staylog.extraction.naming import People, choose_name
from stayguard.staylog.extraction.ranking import rank

DATES_AT = 100


def seen(row):
    found = []
    for group in row.split("; "):
        name, sources = group.split("=")
        for source in sources.split():
            start = {">": DATES_AT, "^": 0}.get(source[0], len(found) + 1)
            found.append(Sighting(start, name, source.strip("^>?"), source.endswith("?")))
    return found


def best(row, knows_guest=False):
    return {key_of(name) for name in rank(seen(row), DATES_AT, knows_guest)}


def keys(names):
    return {key_of(name) for name in names.split("; ") if name}


@pytest.mark.parametrize(
    ("sources", "weight"),
    [
        *(("listing", 8), ("stars", 4), ("prose", 4), ("parallel", 4), ("address", 4)),
        *(("signed", 4), ("subject", 3), ("sender", 2), ("line", 2), ("title", 2)),
        *(("signature", 2), ("mention", 1), ("remark", 0), ("run", 0), ("run_on", 0)),
        *(("title line signature", 2), ("remark >address", 2), ("address >address", 4)),
        ("remark >prose", 4),
    ],
)
def test_the_best_leads_by_two(sources, weight):
    scale = ["remark", "mention", "line", "subject", "stars", "stars mention", "stars line"]
    scale += ["stars subject", "stars prose", "stars prose mention", "stars prose line"]
    for other, rival in enumerate(scale):
        lead = weight - other
        expected = "Elm Inn" if lead >= 2 else "Oak Inn" if lead <= -2 else "Elm Inn; Oak Inn"
        assert best(f"Elm Inn={sources}; Oak Inn={rival}") == keys(expected)


@pytest.mark.parametrize(
    ("row", "alone", "with_guest"),
    [
        *((f"Heron={source}", True, True) for source in ("prose", "listing", "stars", "parallel")),
        *(("Elm Inn=>line", True, True), ("Elm Inn=value", False, False)),
        *(("Elm Inn=mention?", True, True), ("Elm Inn=>mention?", False, False)),
        *(("Heron=address", False, True), ("Heron=>address", False, False)),
        *(("Heron=subject", False, False), ("Heron=subject line", False, True)),
        *(("Heron=subject >address", True, True), ("Heron=remark >address", True, True)),
        *(("Heron=sender >address", False, False), ("白樺=sender >address", True, True)),
        *(("Heron=sender line", False, False), ("Old Blue Heron=title", False, True)),
        *(("Old Blue Heron=>title", False, False), ("Blue Heron=title", False, False)),
        *(("Old Blue Heron=line", False, False), ("Old Blue Heron=remark", True, True)),
        *(("Old Blue Heron=run", True, True), ("Old Blue Heron=address", True, True)),
        *(("Old Blue Heron=>address", False, False), ("Old Blue Heron=>signature", False, False)),
        *(("バーチル白樺=>signature", True, True), ("バーチル白樺=>signed", True, True)),
        *(("バーチル白樺=>line", False, False), ("The Heron=>line", True, True)),
        ("Lindenhof=>line", False, False),
    ],
)
def test_what_one_name_needs(row, alone, with_guest):
    name = keys(row.partition("=")[0])
    assert best(row) == (name if alone else set())
    assert best(row, knows_guest=True) == (name if with_guest else set())


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        *(
            (f"Blue Heron=line; Elm Farm=>{source}", "Elm Farm")
            for source in ("address", "subject", "sender", "signature", "mention")
        ),
        ("Blue Heron=line; Elm Farm=>line", ""),
        ("Blue Heron=line; Elm Farm=line", "Elm Farm"),
        ("Blue Heron=line; The Elm=line", ""),
        ("Blue Heron=line; The Elm=line line", "The Elm"),
        ("Heron=line; The Elm=line", "The Elm"),
        # Beside a name of sound 2.
        ("Elm Inn=>line; Oak Farm=mention", "Elm Inn"),
        ("Elm Inn=>line; Oak Farm=signature", "Elm Inn"),
        ("Elm Inn=>line; Oak Farm=title", "Elm Inn; Oak Farm"),
        ("Elm Inn=line; Oak Farm=title line", "Elm Inn"),
        ("Elm Inn=mention?; Oak Farm=line", "Elm Inn; Oak Farm"),
        ("Elm Inn=line; Oak Farm=sender", "Elm Inn; Oak Farm"),
        # With nothing in the running.
        ("Old Blue Heron=remark; Old Red Kite=line", "Old Blue Heron"),
        ("Old Blue Heron=remark; Old Red Kite=remark", ""),
        ("Old Blue Heron=run; Old Red Kite=line", ""),
        ("Quill=signature; Old Blue Heron=signature", "Old Blue Heron"),
        ("Quill=signature; Old Blue Heron=>signed", "Old Blue Heron"),
        ("Quill=line; Old Blue Heron=signature", ""),
        ("Quill=signature; Old Blue Heron=line", ""),
        ("Old Blue Heron=signature; Quill=signature", ""),
        # A name with no sound, and one of its cottages.
        *(
            (f"Blue Heron=^title; Elm Farm={source}", "Blue Heron; Elm Farm")
            for source in ("title", "line", "mention", "signature", "run")
        ),
        ("Elm Farm=line; Blue Heron=>signed", "Blue Heron; Elm Farm"),
        ("Blue Heron=^title; Elm Farm=sender", "Elm Farm"),
        ("Blue Heron=^title; Elm Inn=line", "Elm Inn"),
        ("Heron=^title; Elm Farm=line", "Elm Farm"),
        ("Blue Heron=^title; Elm Farm=^line", "Elm Farm"),
        ("Blue Heron=^title; Blue Heron Farm=line", "Blue Heron Farm"),
        ("Linden Hofer=^title; Lindenhof=mention", "Lindenhof"),
        # Scores.
        ("Elm Inn=line; Oak Inn=>line", "Elm Inn"),
        ("Elm Inn=line; Oak Inn=>subject", "Elm Inn; Oak Inn"),
        ("Elm Inn=prose; Heron=prose", "Elm Inn"),
        ("Elm Inn=prose; Elm Inn York=line; Oak Inn=prose", "Elm Inn York"),
        ("白樺旅館=line; Elm Inn=subject", "白樺旅館"),
        ("Elm Inn=line; 白樺旅館=subject", "Elm Inn"),
        ("白樺旅館=line; Elm Inn=prose", "Elm Inn"),
        ("白樺旅館=line; Elm Inn=prose; Oak Inn=prose", "Elm Inn; Oak Inn"),
    ],
)
def test_rivals(row, expected):
    assert best(row) == keys(expected)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Old Blue Heron=title; Elm Inn=>prose", "Old Blue Heron; Elm Inn"),
        ("Old Blue Heron=title; Elm Inn=>mention", "Old Blue Heron; Elm Inn"),
        ("Old Blue Heron=title; Elm Inn=prose", "Elm Inn"),
        ("Old Blue Heron=title; Elm Inn=>line", "Elm Inn"),
        ("Old Blue Heron=title; Old Blue Heron Inn=>prose", "Old Blue Heron Inn"),
        ("Old Blue Heron=title; Blue Heron=>prose", "Blue Heron"),
        ("Old Blue Heron=title; Red Kite=title", "Old Blue Heron"),
        ("Red Kite=title; Old Blue Heron=title", ""),
        ("Kite=title; Old Blue Heron=title", "Old Blue Heron"),
        ("Old Blue Heron=title; Old Red Kite=title", ""),
        ("Heron=address; Elm Farm=>signature", "Heron; Elm Farm"),
        ("Heron=address; Elm Farm=>sender", "Heron"),
        ("Heron=address line; Elm Farm=>signature", "Heron"),
        ("Oak Farm=address; Elm Farm=>signature", "Oak Farm"),
    ],
)
def test_rivals_where_the_guest_is_known(row, expected):
    assert best(row, knows_guest=True) == keys(expected)


@pytest.mark.parametrize(("count", "left"), [(40, 1), (41, 41)])
def test_more_than_forty_names_are_a_list(count, left):
    others = "; ".join(f"Inn {number}=line" for number in range(11, 10 + count))
    assert len(best(f"Elm Inn=listing; {others}")) == left


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        *(
            (f"Elm Inn York=prose; Elm Inn={source}", "Elm Inn")
            for source in ("listing", "address", "stars")
        ),
        ("Elm Inn=line; Elm Inn York=prose", "Elm Inn York"),
        ("Elm Inn, York=line; Elm Inn=line", "Elm Inn"),
        ("Elm Inn, Quay, York=line; Elm Inn, Quay=line", "Elm Inn, Quay"),
        ("The Elm Inn=line; The Elm Inn, Quay=line", "The Elm Inn, Quay"),
        ("ELM INN=line; Elm Inn=prose", "Elm Inn"),
        ("Elm-Inn=prose; Elm Inn=line", "Elm Inn"),
    ],
)
def test_spelling(row, expected):
    assert rank(seen(row), DATES_AT, False) == [expected]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Heron=label; Elm Inn=listing", "Heron"),
        ("Elm Inn=label; Elm Inn York=label", "Elm Inn York"),
        ("Elm Inn=label; Oak Inn=label", "ambiguous_hotel_name"),
        ("Oak Farm=label; Elm Inn=label", "Elm Inn"),
        ("白樺荘=label; Elm Inn=label", "白樺荘"),
        ("Elm Inn=title; Oak Farm=label?", "ambiguous_hotel_name"),
        ("Elm Inn=title; Oak Farm=label? label", "Oak Farm"),
        ("Elm Farm=title; Oak Farm=label?", "Oak Farm"),
        ("Oak Farm=label?; Elm Inn=title", "Oak Farm"),
        ("Oak Farm=>label?; Elm Inn=>title", "Oak Farm"),
        ("Oak Farm Inn=title; Oak Farm=label?", "Oak Farm"),
        ("Elm Inn=label; Elm Inn York=run_on", "ambiguous_hotel_name"),
        ("Elm Inn=label subject; Elm Inn York=run_on", "Elm Inn"),
        ("Ada Quill Inn=label", "unsafe_hotel_name"),
        ("Ada Quill Inn=listing; Elm Inn=line", "Elm Inn"),
        ("Ada Quill Inn=listing", "missing_hotel_name"),
        ("Elm Inn=line; Oak Inn=line", "ambiguous_hotel_name"),
        ("Heron=address", "Heron"),
    ],
)
def test_labels_and_questions(row, expected):
    name = choose_name(seen(row), People(Document("Guest: Ada Quill")), DATES_AT)
    assert name.questions == ((expected,) if "_" in expected else ())
    assert name.text == (None if "_" in expected else expected)


@pytest.mark.parametrize(
    ("guest", "name", "expected"),
    [
        ("Ada Quill", "Adaquill Inn", True),
        ("Ada Quill", "Hotel Ada Quill", True),
        ("Ada May Quill", "Hotel Ada May Quill", True),
        ("Ada Quill", "Quill Inn", False),
        ("Quill", "Quill Inn", False),
        ("Ada Hall", "Hall", True),
        ("Ada Quill", "Blue Quill", True),
        ("Ada Quill", "Blue Heron", False),
        ("Ada van Quill", "Huis van Heron", False),
        ("Ada van Quill", "van", True),
    ],
)
def test_a_hotel_may_share_a_word_with_its_guest(guest, name, expected):
    assert People(Document(f"Guest: {guest}")).are_in(name) is expected
