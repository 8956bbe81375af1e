"""Where a text names a hotel or a person, by the table of sources in rules/extract_stay.md."""

import pytest

from stayguard import extract_stays
from stayguard.staylog.extraction.document import Document
from stayguard.staylog.extraction.people import find_people
from stayguard.staylog.extraction.prose import in_prose
from stayguard.staylog.extraction.sightings import find_sightings


def table(*rows):
    return pytest.mark.parametrize(("text", "expected"), rows)


def shown(sightings):
    """Each as `name=source`, with a `?` if it is weak."""
    return {f"{each.name}={each.source}{'?' * each.is_weak}" for each in sightings}


def listed(expected):
    return set(expected.split("; ")) - {""}


@table(
    *((f"Guest: Ada Quill{tail}", "Ada Quill") for tail in ("", " <a@b.example>", " (x)", " 2")),
    ("To: Ada Quill", "Ada Quill"),
    ("From: Ada Quill", ""),
    ("To: 2 May 2027", ""),
    ("Name: Elm Inn", ""),
    ("Guest Ada Quill", "Ada Quill"),
    ("Guest parking is free", ""),
    ("Guest: ada quill", "ada quill"),
    ("Dear Mr. J. Quill,", "Quill"),
    ("Dear Ada Quill and all", "Ada Quill"),
    ("Dear Ada May Jo Quill Rook", "Ada May Jo Quill"),
    ("Dear Ada Your room", "Ada"),
    ("Dear Elm Inn team", ""),
    ("Dear friend", ""),
    ("5 Mill Dr Salem", ""),
    ("Mill Dr Quill", "Quill"),
    ("5 pm, dear Ada", "Ada"),
    ("It is done, Ada Quill.", "Ada Quill"),
    ("It is done, Ada Quill", ""),
    ("It is done, Ada.", ""),
    ("It is done, ada quill.", ""),
    ("It is in York, North Riding.", ""),
    ("It is now confirmed, Ada Quill", "Ada Quill"),
    ("Here is your key, Ada Quill", "Ada Quill"),
    ("We look forward to it, Ada Quill", "Ada Quill"),
    ("Hello again, Ada Quill", "Ada Quill"),
    *((f"It is done, {name}.", "") for name in ("Elm Inn", "Elm Farm", "Hilton York", "Tax Due")),
    ("Ada Quill, your key is here", "Ada Quill"),
    ("Ada Quill - your key is here", "Ada Quill"),
    ("Ada Quill, a key is here", ""),
    ("QUILL, ADA", "QUILL, ADA"),
    ("QUILL/ADA", "QUILL/ADA"),
    *((line, "") for line in ("Quill, Ada", "INN, YORK", "HILTON/YORK", "FARM, YORK")),
    ("鷹野 太郎 様", "鷹野 太郎"),
    ("鷹野さんの分", "鷹野"),
    ("Ada Quill様", "Ada Quill"),
    *((line, "") for line in ("皆様", "白樺旅館様", "予約様", "現地様子", "たくさんある")),
)
def test_people(text, expected):
    document = Document(text)
    names = {document.written(*span).strip() for span in find_people(document)}
    assert names == listed(expected)


@table(
    ("Enjoy your stay at Blue Heron.", "Blue Heron=prose"),
    ("Enjoy your stay at the Blue Heron.", "Blue Heron=prose"),
    ("Enjoy your stay at The Heron.", "The Heron=prose"),
    ('Enjoy your stay at "Blue Heron" soon.', "Blue Heron=prose"),
    ("Enjoy your stay at Blue Heron | York", "Blue Heron=prose"),
    ("We hold the property Blue Heron.", "Blue Heron=prose"),
    ("We hold booking AB1234 at Blue Heron.", "Blue Heron=prose"),
    ("A stay in Elm Farm.", "Elm Farm=prose"),
    ("A stay in Blue Heron.", "Blue Heron=remark"),
    ("A booking for Blue Heron.", ""),
    ("A booking with Paris Hilton.", ""),
    ("Welcome to Blue Heron.", "Blue Heron=remark"),
    ("We drive to Elm Farm.", "Elm Farm=run?"),
    ("We drive to Old Blue Heron.", "Old Blue Heron=run?"),
    ("We drive to Blue Heron.", ""),
    ("We drive to Elm Inn.", ""),
    ("We drive to Elm Inn for a night.", "Elm Inn=prose"),
    ("Greetings to all in Hilton York.", "Hilton York=prose"),
    *(
        (f"The {word} stay at Blue Heron.", "")
        for word in ("recommended", "taxi", "previous", "discount", "flight")
    ),
    ("As your flight moved, your room is booked at Blue Heron.", "Blue Heron=prose"),
    ("As your flight moved, see you at Blue Heron.", ""),
    ("As your flight moved, if so your room is booked at Blue Heron.", ""),
    ("A stay at Elm Inn York (Old Quay).", "Elm Inn York (Old Quay)=prose"),
    ("A stay at Hilton York (Old Quay).", "Hilton York (Old Quay)=prose"),
    ("A stay at Elm Inn (Old Quay).", "Elm Inn=prose"),
    ("A stay at Elm Inn York (Quay).", "Elm Inn York=prose"),
    ("A stay at Elm Inn York (Tax Due).", "Elm Inn York=prose"),
    ("Blue Heron is expecting you.", "Blue Heron=prose"),
    ("Heron is expecting you.", "Heron=sender"),
    ("Lindenhof is expecting you.", "Lindenhof=prose"),
    ("Good news, Ada: Blue Heron awaits.", "Blue Heron=prose"),
    ("Ada | Blue Heron awaits.", "Blue Heron=prose"),
    ("Hello Blue Heron awaits.", "Blue Heron=prose"),
    ("The Heron awaits.", "The Heron=prose"),
    ("Soon, the Blue Heron awaits.", "Blue Heron=prose"),
    ("Our Blue Heron awaits.", "Blue Heron=prose"),
    ("The Hotel Adler awaits.", "Hotel Adler=prose"),
    ("The property Blue Heron awaits.", "Blue Heron=prose"),
    ("Deluxe Loft awaits.", ""),
    ("Deluxe Inn awaits.", "Deluxe Inn=prose"),
    ("この度は白樺をご予約いただき", "白樺=prose"),
    ("この度はheronをご予約いただき", "heron=prose"),
    ("「白樺」へようこそ", "白樺=prose"),
    ("「白樺」です", "白樺=sender"),
    ("離れ「白樺」へようこそ", ""),
    ("白樺へようこそ", "白樺=sender"),
    ("今年も白樺荘へようこそ", "白樺荘=prose"),
    ("白樺の女将", "白樺=prose"),
    ("白樺がお待ちしております", "白樺=prose"),
    ("白樺かお待ちしております", ""),
    ("白樺荘の担当です", "白樺荘=prose"),
    ("民宿いそかぜの鷹田です", "民宿いそかぜ=prose"),
    ("民宿いそかぜの鷹野です", ""),
    ("民宿いそかぜ 箱根です", "民宿いそかぜ 箱根=prose"),
    ("清里のペンション星空です", ""),
    ("旅館の鷹田です", "旅館の鷹田=prose"),
)
def test_a_name_beside_a_cue(text, expected):
    found = [each for each in in_prose(Document(text)) if each.source != "mention"]
    assert shown(found) == listed(expected)


@table(
    ("We like Elm Inn.", "Elm Inn=mention?"),
    ("We like Hilton York.", "Hilton York=mention?"),
    ("We like Paris Hilton.", ""),
    ("We like Elm Farm.", ""),
    ("We like Old Elm Farm.", "Old Elm Farm=mention?"),
    ("A night near Elm Farm.", "Elm Farm=mention"),
    ("A night near Deluxe Loft.", ""),
    ("We like Elm Inn, so cheers.", "Elm Inn=mention"),
    ("We like Elm Inn and expect much.", "Elm Inn=mention"),
    *(
        (f"The {word} one near Elm Inn.", "")
        for word in ("recommended", "taxi", "previous", "unless", "discount")
    ),
    ("Visit Elm Inn.", ""),
    ("Elm Inn has a pond.", "Elm Inn=mention?"),
    ("Elm Inn is.", "Elm Inn=mention?"),
    ("Elm Inn sends love.", "Elm Inn=mention?"),
    ("Elm Inn: a pond.", "Elm Inn=mention?"),
    ("Visit Elm Inn with friends.", ""),
    ("Hotel Adler with friends.", "Hotel Adler=mention?"),
    ("Hotel Adler.", ""),
    ("Well, Hotel Adler.", "Hotel Adler=mention?"),
    ("Well, Elm Inn sends love.", ""),
    ("Hello Ada, Elm Inn sends love.", "Elm Inn=mention?"),
    ("Hello Ada, Elm Inn.", ""),
    ("We like Ada of Hotel Adler.", "Hotel Adler=mention?"),
    ("We like Elm Inn and like Oak Inn.", "Elm Inn=mention?; Oak Inn=mention?"),
    ("We like 5 Elm Inn.", ""),
    ("We like Inn Road 5.", ""),
)
def test_a_mention(text, expected):
    found = [each for each in in_prose(Document(text)) if each.source == "mention"]
    assert shown(found) == listed(expected)


@table(
    ("Hotel: Heron", "Heron=label"),
    ("Hotel name: Elm Inn, York", "Elm Inn=label"),
    ("Hotel: Elm Inn - York", "Elm Inn - York=label"),
    ("Hotel: The Elm Inn, Quay", "The Elm Inn, Quay=label"),
    ("Accommodation: Elm Farm", "Elm Farm=label?"),
    ("Accommodation\nElm Farm", "Elm Farm=label?"),
    ("Accommodation: Elm Inn", "Elm Inn=label"),
    *(
        (f"Hotel: {value}", "")
        for value in ("€120.00", "Deluxe Twin", "Two nights", "2 adults", "AB12345", "The Hotel")
    ),
    *((f"Hotel: {value}", "") for value in ("Courtyard Queen", "5 High Road", "Hilton")),
    *(
        (f"Hotel: {value}", f"{value}=label")
        for value in ("21 Herons", "Deluxe Inn", "Night Inn", "Four Seasons", "5 Mill Road Inn")
    ),
    ("Hotel: Inn1234", "Inn1234=label"),
    ("Hotel name | blue heron", "blue heron=label"),
    ("Hotel name\nblue heron", ""),
    ("Hotel name\nelm farm", "elm farm=label"),
    ("Hotel name\nyour farm", ""),
    ("Hotel name Blue Heron", "Blue Heron=label"),
    ("Hotel name goes here", ""),
    ("Hotel: Elm Inn\nOld Quay\nGuest: Ada", "Elm Inn=label; Elm Inn Old Quay=run_on"),
    *(
        (f"Hotel: Elm Inn\n{line}\nGuest: Ada", "Elm Inn=label")
        for line in ("Old North Quay", "Deluxe", "Invoice", "\nQuay", "Quay\n", "Quay\nYork")
    ),
    ("Hotel: 白樺荘\nQuay\nGuest: Ada", "白樺荘=label"),
    ("Hotel name\nElm Inn\nQuay\nGuest: Ada", "Elm Inn=label"),
    ("FLIGHT BA1\nHOTEL Blue Heron", "Blue Heron=label"),
    ("AIR BA1\nHOTEL BLUE HERON", "BLUE HERON=label"),
    ("FLIGHT BA1\n" + "x\n" * 4 + "HOTEL Heron", "Heron=label"),
    ("FLIGHT BA1\n" + "x\n" * 5 + "HOTEL Heron", ""),
    ("FLIGHT BA1\nHOTEL HERON", ""),
    ("FLIGHT BA1\nHotel Blue Heron", ""),
    ("FLIGHT BA1\nELM Blue Inn", ""),
    ("Flight BA1\nHOTEL Blue Heron", ""),
    ("TRIP BA1\nHOTEL Blue Heron", ""),
)
def test_a_labelled_name(text, expected):
    found = [each for each in find_sightings(Document(text)) if each.source in {"label", "run_on"}]
    assert shown(found) == listed(expected)


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("Subject: Booking confirmed - {}", "Heron", "subject"),
        ("From: {} <a@b.example>", "Heron", "sender"),
        ("From: {} <a@b.example>", "The Heron, High Line", "sender"),
        ("To: {} <a@b.example>", "Elm Inn", ""),
        ("Stay: {}", "Elm Farm", "subject"),
        ("Stay: {}", "Heron", ""),
        ("Guest: {}", "Elm Inn", "line"),
        ("Guest: {}", "Elm Farm", ""),
        ("Pick: {}", "Elm Inn", "remark"),
        ("Pick: {}", "Elm Farm", "value"),
        *((f"{label}: {{}}", "Elm Farm", "remark") for label in ("Where", "Nice inn", "Confirmed")),
        ("Where: {}", "Heron", "value"),
        ("Location: {}", "Elm Farm", "remark"),
        ("Location: {}", "Heron", ""),
        ("Location: {}, York", "Elm Farm", ""),
        ("{}: booking news", "Hotel Adler", "line mention"),
        ("{}: booking news", "Elm Farm", "mention"),
        ("{}: 5", "Hotel Adler", "mention"),
        ("{}\nEntire home", "cosy nest", "listing"),
        ("{}\nProperty 12345", "cosy nest", "listing"),
        ("{}\nEntire home", "your booking", ""),
        ("{}\nEntire home", "hello there", ""),
        ("{}\nEntire home", "the hotel", ""),
        ("{}\nHosted by Ada", "Entire home", ""),
        ("cosy | nest\nEntire home", "cosy｜nest", "listing"),
        ("{} ★★★", "Heron", "stars title"),
        ("{}\n4 stars", "Heron", "stars title"),
        ("{}\n4.5 stars out of 5", "Heron", "stars title"),
        ("{}\n14 stars", "Heron", "title"),
        ("{}\n4 star dining", "Heron", "title"),
        *(
            ("{}\n" + below, "Heron", "address")
            for below in ("5 Mill Road", "+44 20 5550 0100", "Address: Quay", "白樺\n5 Mill Road")
        ),
        ("{}\n支配人\n支配人\n〒100-0001", "白樺", "address"),
        ("{}\n支配人\n支配人\n支配人\n〒100-0001", "白樺", "title"),
        ("{}\n★★★\n5 Mill Road", "Heron", "stars address"),
        ("{}\nwelcome\n5 Mill Road", "Heron", "title"),
        ("{}\n2027-04-02", "Heron", "title"),
        ("{}, 5 Mill Road", "Heron", "address"),
        ("{}\nSalem, Oregon", "Elm Farm", "address"),
        ("{}\nSalem, Oregon", "Heron", "title"),
        *(
            ("{}\n" + below, "Elm Farm", "title")
            for below in ("Salem", "Oak Inn, Salem", "Deluxe, Quiet", "well, then")
        ),
        ("Heron\n{}\n5 Mill Road", "Elm Inn", "address"),
        ("Elm Inn\n{}\n5 Mill Road", "Heron", "address"),
        ("Elm Inn\n{}", "Salem, Oregon", ""),
        ("Regards\n{}\n5 Mill Road", "Heron", "address signed"),
        ("Regards\nx\nx\n{}\nx\nx\nx", "Heron", "signature"),
        ("Regards\nx\nx\nx\n{}\nx\nx\nx", "Heron", "title"),
        ("x\nx\nx\n{}\nx\nx", "Heron", "signature"),
        ("x\nx\n{}", "Heron", "title"),
        ("{}\n10115 Berlin", "Anger 5", ""),
        ("{}\n10115 Berlin", "Elm Inn 5", "address"),
        ("{}\nwelcome", "Anger 5", "title"),
        ("{}, Lyon", "Rue Haute", ""),
        ("{}", "Deluxe Loft", ""),
        ("We are glad - {}", "Heron", "line"),
        ("We are glad - {} - 5 Mill Road", "Elm Farm", "address"),
        ("We are glad - {} - 5 Mill Road", "Heron", "line"),
        ("{}, 2 May 2027", "Elm Inn", "title"),
        ("{}, 2 May 2027", "Villa Nova", ""),
        ("{}, 2-5 May 2027", "Villa Nova", "title"),
        ("{}, 2 May 2027, 2 nights", "Villa Nova", "title"),
        ("{}, 2-5 May 2027", "Heron", ""),
        ("You may also like\n{}", "Elm Inn", ""),
        ("{}\nForwarded message\n2 May 2027", "Elm Farm", ""),
        ("{}\nFrom: a@b.example\n2 May 2027", "Elm Farm", ""),
        ("{}\nForwarded message\n2 May 2027", "Elm Inn", "title"),
        ("{}\n2 May 2027\nForwarded message", "Elm Farm", "title"),
        ("{}\nForwarded message", "Elm Farm", "title"),
        ("Hotel: {}\nForwarded message\n2 May 2027", "Heron", "label"),
        ("Subject: {}\nForwarded message\n2 May 2027", "Heron", "subject"),
        ("A stay at {}.\nForwarded message\n2 May 2027", "Heron", "prose"),
        ("A stay at {0} soon.\nHotel: {0}", "Heron near York", "prose label"),
        ("A stay at {0} soon.\nHotel: Heron", "Heron near York", ""),
        ("A stay at {0} awaits.\nNote: {0} awaits", "Heron awaits", ""),
    ],
)
def test_the_source_of_a_line(text, name, expected):
    found = find_sightings(Document(text.format(name)))
    assert {each.source for each in found if each.name == name} == set(expected.split())


@pytest.mark.parametrize(
    "entry", ["{0}\n{1}", "{1}\n{0}", "{0}\nquiet\n{1}", "{0}\nquiet\nsunny\n{1}"]
)
@pytest.mark.parametrize("second", ["Heron", "Heron, York"])
def test_one_plain_name_shows_where_the_others_are(entry, second):
    rows = [("Elm Inn", "Stay: 2-5 May 2027"), (second, "Stay: 7-9 June 2027")]
    stays = extract_stays("\n\n".join(entry.format(*row) for row in rows))
    assert [stay.hotel_name for stay in stays] == ["Elm Inn", "Heron"]


def test_names_without_sound_show_no_parallel():
    stays = extract_stays("York\nStay: 2-5 May 2027\n\nLeeds\nStay: 7-9 June 2027")
    assert {stay.hotel_name for stay in stays} == {None}
