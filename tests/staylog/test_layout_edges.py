"""Either side of each limit in "Layout" and "Labels" of rules/extract_stay.md."""

import re

import pytest

from stayguard.staylog.extraction.document import Document
from stayguard.staylog.extraction.layout import lay_out
from stayguard.staylog.extraction.words import any_of, has, member

LONG = "We are glad that you will soon come and visit our"
SHORT = "we are so glad"
JAPANESE = "このたびは、" + "あ" * 19
A, B, C, D = "2027-04-02", "2027-04-05", "2027-05-07", "2027-05-09"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((f"a{end}b", "a\nb") for end in ["\r\n", *"\n\r\v\f\x85\u2028\u2029"]),
        *((f"X{mark}Y", "XY") for mark in "\xad\u200b\u200e\u200f\u2060\ufeff"),
        *((f"{quote}a", "a") for quote in [">", "> ", ">> ", "> > ", "   > ", "＞"]),
        *((f"a\n{mark * 3}\nb", "a\n\nb") for mark in "-=_*~#+|:.─━═＝－┌╋"),
        *((f"a{gap}b", "a|b") for gap in ["\t", " | ", "｜", "│", "┃", "  ", "\u3000\u3000"]),
        *((f"a{gap}b", "a|b") for gap in ["....", " ....", "……", "‥‥", "・・・", "･･･", "\xa0 "]),
        *((f"{mark}宿 名", f"{mark}宿名") for mark in "【［[■●・"),
        *((f"宿 名{mark}", f"宿名{mark}") for mark in ":：】］]"),
        ("    > a", "> a"),
        ("a\xa0b", "a b"),
        ("\u3000 X \u3000", "X"),
        ("a\t\tb", "a||b"),
        ("Hotel  : X", "Hotel: X"),
        ("Hotel\t：X", "Hotel：X"),
        ("A **Big** day", "A Big day"),
        (f"**{'a' * 120}**", "a" * 120),
        ("宿\u3000\u3000\u3000\u3000名", "宿名"),
        ("宿     名", "宿|名"),
        ("\u3000".join("あいうえおかきくけ"), "あいうえおかきく\u3000け"),
        ("a / b / c / d", "a|b|c|d"),
        ("1 / b / 3 / d / e", "1|b|3|d|e"),
        ("四月二日", "4月2日"),
        ("a\n\nb\n\nc\n\nd\n\ne\n\nf", "a\nb\nc\nd\ne\nf"),
        ("a\n\nb\n\nc\n\n\nd\n\ne\n\nf", "a\nb\nc\n\nd\ne\nf"),
    ],
)
def test_marks_and_gaps_are_tidied(text, expected):
    assert lay_out(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("a > b", "a...b", "1....2", "a…b", "a・・b", "a\u3000b", "-X-", "***Big***"),
        *("a / b / c", "a: b / c / d / e", "2 / 4 / 2027 / 5", "山田 花", "山 花子"),
        f"**{'a' * 121}**",
        "a\n\nb\n\nc\n\nd\n\ne",
        "a\nb\n\nc\n\nd\n\ne\n\nf",
        "Subject: Stay Hotel: Aurora",
        "Your Hotel: Aurora",
        "Your Hotel: Aurora Colour: red",
        "Colour: red Bighotel name X: Y",
    ],
)
def test_what_falls_short_of_a_mark_is_left(text):
    assert lay_out(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" ".join(["あい"] * 6), " ".join(["あい"] * 6)),
        (" ".join(["あい"] * 7), "あい" * 7),
        ("あい " * 6 + "う" * 18, "あい" * 6 + "う" * 18),
        ("あい " * 6 + "う" * 19, "あい " * 6 + "う" * 19),
        ("あい " * 7 + "3 うえ (おか) A きく", "あい" * 7 + "3うえ(おか) A きく"),
        ("お宿名 " + "青葉 " * 6 + "旅館", "お宿名 " + "青葉" * 6 + "旅館"),
    ],
)
def test_spaces_go_only_from_japanese_ocr(text, expected):
    assert lay_out(text) == expected


@pytest.mark.parametrize(
    ("first", "second", "joint"),
    [
        (LONG, "little house", " "),
        (LONG, "Aurora", " "),
        ("We are very glad " + "x" * 28, "house", " "),
        ("We are very glad " + "x" * 27, "house", "\n"),
        ("We are glad " + "X" * 40, "house", "\n"),
        *((LONG + end, "house", "\n") for end in ".!?:。！"),
        (LONG + "|own", "house", "\n"),
        ("x" * 24 + ": we are all very glad to see", "house", "\n"),
        ("x" * 25 + ": we are all very glad to see", "house", " "),
        ("x" * 25 + ": we are all very glad to see", "Aurora", " "),
        ("x" * 25 + ": we are all very glad, Ada", "Aurora", "\n"),
        (LONG, "x" * 24 + ": y", "\n"),
        (LONG, "x" * 25 + ": y", " "),
        (LONG, "house|garden", "\n"),
        (LONG, "house：garden", "\n"),
        (SHORT, "that you come", " "),
        (SHORT, "that you", "\n"),
        ("We are so very glad", "that you come", "\n"),
        ("we are so glad 2", "that you come", "\n"),
        ("Your arrival at", "Aurora", " "),
        ("Your arrival at the", "Aurora", " "),
        ("Your arrival at the Hotel", "Aurora", " "),
        ("Your arrival at Birch", "Aurora", "\n"),
        *((LONG, f"check-in {day}", "\n") for day in ["2 April", "Friday", "April 2"]),
        (LONG, "check-out 5 April", "\n"),
        (LONG, "check-in desk", " "),
        (LONG, "andaz Tokyo", "\n"),
        (LONG + " at", "andaz Tokyo", " "),
        (LONG + " &", "andaz Tokyo", " "),
        (LONG, "Total 300", "\n"),
        (LONG, "Hotel in town", " "),
        (LONG, "Dear Ada", "\n"),
        (LONG, "All the best", "\n"),
        (LONG + " 2027", "Birch Inn", "\n"),
        (LONG + " April", "Birch Inn", "\n"),
        (LONG + " April", "Birch Tree", " "),
        (LONG + " April", "Birch Inn will be open", " "),
        (LONG, "Birch Inn", " "),
        (JAPANESE, "です。", ""),
        (JAPANESE, "ですが、", ""),
        (JAPANESE, "です", "\n"),
        (JAPANESE[:-1], "です。", "\n"),
        ("あ" * 25, "です。", "\n"),
    ],
)
def test_a_wrapped_line_is_joined(first, second, joint):
    assert lay_out(f"{first}\n{second}") == first + joint + second


@pytest.mark.parametrize(
    ("first", "indent", "second", "joint"),
    [
        ("Hotel: Aurora", 8, "Gardens", " "),
        ("Hotel: Aurora", 7, "Gardens", "\n"),
        ("Accommodation|Aurora", 8, "Gardens", " "),
        ("Hotel: Aurora|Rome", 8, "Gardens", "\n"),
        ("Guest: Ada", 8, "Quill", "\n"),
        *(("Hotel: Aurora", 8, f"Via{mark}Roma", "\n") for mark in "1,:|："),
        ("Hotel: Aurora", 8, "Check-in", "\n"),
        ("Hotel: Aurora", 8, "青葉", "\n"),
        ("Hotel: 青葉", 8, "別邸", ""),
        ("Hotel: 青葉", 8, "Aoba", "\n"),
    ],
)
def test_an_indented_line_continues_a_name(first, indent, second, joint):
    assert lay_out(f"{first}\n{' ' * indent}{second}") == first + joint + second


@pytest.mark.parametrize(
    "label",
    ["Accommodation", "Guest", "Booking ID", "Total", "Nights", "Dates", "Check-in", "Check-out"]
    + ["New check-in", "Old check-out"],
)
@pytest.mark.parametrize("colon", [":", "：", " :"])
def test_a_later_label_starts_a_cell(label, colon):
    assert lay_out(f"Größe{colon} X {label}{colon} Y") == f"Größe{colon} X|{label}{colon} Y"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Check-in,Check-out\na,b\nc,d,e\nf,g", "Check-in|Check-out\na|b\nc,d,e\nf,g"),
        ('"Arrival";"Departure"\n"a";"b,c"', "Arrival|Departure\na|b,c"),
        ("Hotel,Arrival,Nights\na,b,c\nd,e", "Hotel|Arrival|Nights\na|b|c\nd,e"),
        ('a,"b"\nCheck-in, Check-out', 'a,"b"\nCheck-in, Check-out'),
        ("2 5\nApril May", "2 april|5 may\n"),
        ("X\n12|15\nApril 2027|May 2027\nY", "X\n12 april 2027|15 may 2027\n\nY"),
        ("2 5\nApril May\nFri Wed\nY", "fri 2 april|wed 5 may\n\n\nY"),
        ("2 5 1 room\nApril May", "2 april|5 may|1 room\n"),
        ("2 5\n4月 2027年5月", "4月2|2027年5月5\n"),
        ("2 555\nApril May", "2 555\nApril May"),
        ("2 5\nApril May June", "2 5\nApril May June"),
        (f"Fri Mon\n{A}|{B}\nY", f"\nfri {A}|mon {B}\nY"),
        (f"Fri.|Mon,\nß {A} - {B}", f"\nß fri {A} - mon {B}"),
        (f"Fri Mon\n{A}", f"Fri Mon\n{A}"),
        (f"Fri Mon\n{A}|{B}|{C}", f"Fri Mon\n{A}|{B}|{C}"),
        (f"Fri Mon\nFri {A}|Mon {B}", f"Fri Mon\nFri {A}|Mon {B}"),
        (f"X\nHotel In Out\nSüß {A} {B} 3", f"X\n\nhotel: Süß|in: {A}|out: {B}|3"),
        (
            f"Accommodation Arrival Departure Price\nOak {A} {B}\nX\nElm {C} {D}",
            f"\naccommodation: Oak|arrival: {A}|departure: {B}|\nX\nElm {C} {D}",
        ),
        (f"Hotel In Out\nOak|{A}|{B}", f"Hotel In Out\nOak|{A}|{B}"),
        (f"Hotel In Out 2\nOak {A} {B}", f"Hotel In Out 2\nOak {A} {B}"),
        (f"Oak|Elm\nCheck-in: {A}|Check-in: {C}", f"Oak\nCheck-in: {A}\nElm\nCheck-in: {C}"),
        (f"|Arrival|Arrival|\n|{A}|{C}|", f"Arrival\n{A}\nArrival\n{C}"),
        ("Check-in|Check-in", "Check-in|Check-in"),
        (f"Hotel|Oak|Elm\nArrival|{A}|{C}", f"Hotel|Oak\nArrival|{A}\nHotel|Elm\nArrival|{C}"),
        (
            f"Accommodation|Oak|Elm\nCheck-in|{A}|{C}",
            f"Accommodation|Oak\nCheck-in|{A}\nAccommodation|Elm\nCheck-in|{C}",
        ),
        (f"Hotel|Oak|Elm\nArrival|{A}|late", f"Hotel|Oak|Elm\nArrival|{A}|late"),
        (f"Guest|Ada|Bo\nArrival|{A}|{C}", f"Guest|Ada|Bo\nArrival|{A}|{C}"),
        (f"Hotel|Oak|Guest\nArrival|{A}|{C}", f"Hotel|Oak|Guest\nArrival|{A}|{C}"),
    ],
)
def test_columns_are_undone(text, expected):
    assert lay_out(text) == expected


@pytest.mark.parametrize(
    ("text", "label", "value", "is_loose"),
    [
        *((f"{mark} Hotel: Oak", "kind", "oak", False) for mark in "*#•·■●◆▼★※+=_-☀🌀"),
        *((f"Hotel{mark}Oak", "kind", "oak", False) for mark in [*":]】〕》>=", " - ", ".: "]),
        ("12) Hotel: Oak", "kind", "oak", False),
        ("(New) Total: 5", "unknown", "5", False),
        ("[New] Total: 5", "total", "5", False),
        ("Old total: 5", "total", "5", False),
        ("Hotel / Albergo: Oak", "kind", "oak", False),
        ("Hotel / Albergo Oak", "kind", "oak", True),
        (f"Total ({'x' * 30}): 5", "total", "5", False),
        ("Hotel #12: Oak", "kind", "oak", False),
        ("Hotel 2", "kind", "", False),
        ("Hotel ■■", "kind", "", False),
        ("Nights 12", "nights", "12", False),
        ("Nights #2", "nights", "2", False),
        ("Total 500", "total", "500", True),
        ("Arrival after noon: yes", "arrival", "after noon: yes", True),
        ("Total fun: yes", "unknown", "yes", False),
        ("x" * 28 + ": y", "unknown", "y", False),
        ("x" * 20 + " 1: y", "unknown", "y", False),
        *(
            (text, None, text, False)
            for text in ["hotel oak", "from oak", "to oak", "sender oak", "x" * 29 + ": y"]
            + ["x" * 21 + " 1: y", "zz 9:30", "https://x", "total,5"]
        ),
    ],
)
def test_a_cell_has_its_own_label(text, label, value, is_loose):
    document = Document(text)
    (cell,) = document.cells
    assert (cell.label, document.value(cell), cell.is_loose) == (label, value, is_loose)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hotel|Guest\nOak|Ada\nElm|Bo", "kind=oak guest=ada kind=elm guest=bo"),
        ("Hotel|Guest\nOak|Ada\nx\nElm|Bo", "kind=oak guest=ada"),
        ("Hotel|Guest|Zz\nOak|Ada|x", "kind=oak guest=ada unknown=x"),
        ("Hotel|Guest|Total\nOak||5", "kind=oak total=5"),
        ("Hotel|Guest\nTotal fun|Ada", "kind=total fun guest=ada"),
        ("Hotel|Total\nZz: y|Ada", ""),
        ("Hotel|Total|Nights\nOak|5", ""),
        ("Hotel|Total|Nights|Dates\nOak|||5", ""),
        ("Hotel\nOak\nElm", "kind=oak"),
        ("Hotel\nTotal: 5", ""),
        ("Hotel\nTotal fun", "kind=total fun"),
        (f"Hotel\nArrival {A}", ""),
        ("Arrival\nTotal 500", ""),
        ("Zz:\nOak", ""),
        ("Zz:|Oak", "unknown=oak"),
        ("Zz:\nHotel\nOak", "kind=oak"),
        ("Total\nHotel|Oak", "kind=oak"),
        (f"Hotel\nArrival\nOak\n{A}", f"kind=oak arrival={A}"),
        (f"Hotel\nArrival\n{A}\nOak", ""),
        (f"Arrival\nHotel\n{A}", ""),
        (f"Arrival\nDeparture\n{A}\nOak", ""),
        ("Hotel\nTotal\nOak\n5", ""),
        ("Hotel\nGuest\nOak\nAda\nx", "unsure=oak unsure=ada"),
        ("Hotel\nBooking ID\nOak", "unsure=oak"),
    ],
)
def test_a_bare_label_gives_itself_to_a_value(text, expected):
    document = Document(text)
    heirs = [f"{cell.label}={document.value(cell)}" for cell in document.cells if cell.inherits]
    assert " ".join(heirs) == expected


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("x" * 24 + " advertisement", "advert"),
        ("x" * 25 + " advertisement", "stay"),
        ("Zz: advertisement", "advert"),
        ("Total: advertisement", "stay"),
        ("Hotel\nAdvertisement", "stay"),
        ("x" * 13 + " airline", "transport"),
        ("x" * 14 + " airline", "stay"),
        ("Airline " + "X" * 62, "transport"),
        ("Airline " + "X" * 63, "stay"),
        ("Total: airline", "stay"),
        *((f"Airline\n{line}", "stay") for line in ["Subject: x", "Check-in: x", "Stay: x"]),
        *((f"Airline\n{line}", "stay") for line in ["Accommodation: x", "Facility: x", "Andaz"]),
        ("Airline\nOak Inn", "stay"),
        ("Airline\nOak Inn " + "X" * 63, "transport"),
        ("Airline\nDates: x", "transport"),
        ("Airline\nCheck-in soon", "transport"),
        ("Airline\nMy stay", "transport"),
        ("Advertisement\nx\n\ny", "stay"),
        ("Advertisement\n\ny", "advert"),
        ("z\nAdvertisement\n\ny", "advert"),
        ("Advertisement\nx\ny", "advert"),
        ("Advertisement\nOak Inn", "advert"),
        *(
            (f"{above}Advertisement\n{line}", topic)
            for line in ["Hotel: x", "Dates: x", "Booking confirmation", "x\n\ny"]
            for above, topic in [("z\n", "stay"), (f"Arrival: {A}\nz\n", "advert")]
        ),
        (f"Arrival: {A}\nAdvertisement\nDeparture: x", "stay"),
        ("Oak, says ChatGPT. Elm", "advert"),
        ("ChatGPT\nElm", "stay"),
        ("Hotel: ChatGPT", "stay"),
        ("Accommodation: ChatGPT", "stay"),
    ],
)
def test_the_topic_at_the_end_of_a_text(text, topic):
    document = Document(text)
    assert document.topic_at(len(document.folded) - 1) == topic


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        *((f"a{stop}b@c{stop}d", "b", f"@c{stop}") for stop in "\n。!?;"),
        ("abcd. e@", "e", "@"),
        ("abc. e@", "abc. e", "@"),
        ("abcd. 1@", "abcd. 1", "@"),
        ("x" * 170 + "@" + "y" * 170, "x" * 160, "@" + "y" * 159),
    ],
)
def test_the_reach_of_a_sentence(text, before, after):
    document, at = Document(text), text.index("@")
    assert (document.before(at), document.after(at)) == (before, after)
    assert document.around(at, at + 1).startswith(f"{before} {after[1:]}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("あ", True), ("ア", True), ("9年", True), ("2泊", True), ("青葉年", False)],
)
def test_japanese_needs_kana_or_a_counter(text, expected):
    assert Document(text).is_japanese is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("From: x", True), ("To: x", True), ("Sender: x", True)]
    + [("From:", False), (f"From: {A}", False), ("Hotel: x", False)],
)
def test_the_parties_of_a_mail_are_not_days(text, expected):
    document = Document(text)
    assert document.is_header(document.cells[0]) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, text) for text in ["ab", "abcd", "ab cd", "ab-\ncd", "e.f"]),
        *(("ab - cd", "ab"), ("abXcd", "ab"), ("1ab2", "ab")),
        *(("xab", None), ("abx", None), ("exf", None)),
    ],
)
def test_the_longest_whole_phrase_wins(text, expected):
    match = re.search(any_of(["ab", "ab-cd", "e.f"]), text)
    assert (match and match[0]) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [("xlodge", False), ("xxlodge", True), ("xxlodgex", False)]
    + [("x" * 14 + "lodge", True), ("x" * 15 + "lodge", False)],
)
def test_a_compound_counts_as_lodging(word, expected):
    assert has("lodging", word) is expected


@pytest.mark.parametrize("phrase", ["check in", "check-in", "check\nin", "checkin"])
def test_a_phrase_finds_its_list_however_it_is_joined(phrase):
    assert member("label", phrase) == "check_in"
