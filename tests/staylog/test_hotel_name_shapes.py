"""The terms of "The name" in rules/extract_stay.md, on either side of each limit."""

import pytest

from stayguard import extract_stay
from stayguard.staylog.extraction import name_shapes as shapes

INN = "Birch Inn"


def sides(yes, no):
    """Rows from two lists of texts parted by bars."""
    rows = [(text, True) for text in yes.split("|")] + [(text, False) for text in no.split("|")]
    return pytest.mark.parametrize(("text", "expected"), rows)


def changes(*rows):
    """A text alone is one that stays as it is."""
    pairs = [(row, row) if isinstance(row, str) else row for row in rows]
    return pytest.mark.parametrize(("text", "expected"), pairs)


@pytest.mark.parametrize(
    "pair",
    ["「」", "『』", "【】", '""', "“”", "«»", "„“", "[]", "<>", "＜＞", "《》", "()", "（）"],
)
def test_only_a_whole_pair_of_brackets_comes_off(pair):
    left, right = pair
    assert shapes.tidy(f"{left} *{INN}* {right}") == INN
    for text in (f"{left}A{right} Inn", f"Inn{left}A{right}", f"{left}A{right}Inn{left}B{right}"):
        assert shapes.tidy(text) == text


@pytest.mark.parametrize(
    "lead", ["■ ", "① ", "🏨 ", "1. ", "12) ", "(3) ", "15:00 ", "2日目 ", "# "]
)
def test_a_bullet_number_or_time_comes_off(lead):
    assert shapes.tidy(lead + INN) == INN


@pytest.mark.parametrize(
    "tail",
    [
        *(" https://birch.example", " (www.birch.example)", ", Tel 555", " fax. 555"),
        *(" zimmer : a", " - Lyon/FR", " (大人2名)", " Phone +44", " 4 stars", " 4*", " ★★★"),
        "***",
        *(" (長野県)", " (Booking Details)", " View map", " 〒100", " (京都市/祇園)"),
        *(", 12 Quay", " - York 123", " / 5 Quay", ", Rue Haute 5", ", Am Markt 5, Ulm"),
        *(" (near York)", " - Salem, OR", " Check-in: 3pm", " Phone.: x", " Booking #A"),
        *(" Guest Ada Quill", ", Mr Quill", " (バーチイン京都)", ".", " ~"),
    ],
)
def test_what_follows_a_name_comes_off(tail):
    assert shapes.tidy(INN + tail) == INN


@changes(
    *("Birch Inn Tel Aviv", "Birch Inn (York)", "Birch Inn Guest House", "Birch Inn & Co."),
    *("The Traveller Inn", "Birch Guest Ada", "Hotel Guest Ada", "101 Birch Inn", "XL Inn X"),
    *("Birch Inn 6 stars", "Birch Inn (バーチイン)", "Birch: Inn"),
    *("Birch Inn Phone Box: A", "ホテル白樺（シラカバホテル）", "「XL Inn X"),
    ("「XL Inn X」", "XL Inn X"),
    ("白樺旅館（しらかばりょかん）", "白樺旅館"),
    ("白樺旅館 (Birch Inn)", "白樺旅館"),
    ("Große Straße Inn Phone: 5", "Große Straße Inn"),
    ("Große Straße Inn ★★★", "Große Straße Inn"),
)
def test_tidying_keeps_the_name_whole(text, expected):
    assert shapes.tidy(text) == expected


@changes(
    ("Booking confirmation Birch Inn", INN),
    ("Booking confirmation: Große Inn", "Große Inn"),
    ("Your Birch Inn booking confirmation!", INN),
    ("Hotel Hotel Adler", "Hotel Adler"),
    ("Hotel Adler Hotel", "Adler Hotel"),
    ("The property Birch Inn", INN),
    ("白樺旅館 女将", "白樺旅館"),
    ("白樺山荘 現地事務所", "白樺山荘"),
    ("ご予約確認白樺旅館", "白樺旅館"),
    ("Nachricht von Hotel Sol", "Hotel Sol"),
    ("Hayloft at Birch Farm", "Birch Farm"),
    *("Hotel Adler", "The Inn at Birch Farm", "Inn at Birch Farm", "Hayloft at Birch"),
    *("Hayloft At Birch Farm", "Hayloft at The Inn"),
)
def test_a_heading_loses_what_is_not_the_name(text, expected):
    assert shapes.trim(text) == expected


def test_spellings_share_a_key():
    assert shapes.key_of("The Birch-Inn_2") == shapes.key_of("BÍRCH INN 2") == "birchinn2"
    assert shapes.key_of("Over the Inn") == "overtheinn"


@sides(
    "5 mill road|10115 berlin|flat 5, york, uk|京都市祇園5|seeweg 5|5 birches, york"
    "|birches 5, york|market square, ludlow|rue haute, lyon|香川県小豆郡土庄町",
    "mill road|birch 5|101 birch|birches, york|birch, york, uk|香川県|5 birches|seeweg",
)
def test_an_address(text, expected):
    assert shapes.is_address(text) is expected


@changes(
    *((INN, 2), ("Hilton York", 2), ("Weinhotel Sol", 2), ("白樺旅館", 2), ("Birch Farm", 1)),
    *(("The Birch", 1), ("Lindenhof", 1), ("Lindenhofer", 0), ("白樺荘", 1), ("荘川", 0)),
    *(("ザ・バーチ", 1), ("箱根 白樺", 1), ("箱根白樺", 0), ("バーチ箱根", 1), ("バチ箱根", 0)),
    *(("バーチハウス白樺", 1), ("バチハウス白樺", 0), ("Over the Birch", 0)),
)
def test_sound(text, expected):
    assert shapes.sound_of(text) == expected


@sides(
    "Birch Inn|白樺荘|Blue Heron|Heron 12|Ada Inn|Heron Ada|バーチル白樺|白樺高原 星空",
    "Weinhotel|Heron|Blue, Heron|Blue/Red Heron|Blue (Heron)|Heron 123|Heron Airport|Ada Quill"
    "|白樺|鷹野 太郎|エイダ クイル|たかの たろう|バーチ白樺",
)
def test_proper(text, expected):
    assert shapes.is_proper(text) is expected


@sides(
    "Lindenhof|Old Blue Heron|バーチル白樺",
    "Blue Heron|Heron of York|Ada Mary Quill|白樺|Old Heron Airport",
)
def test_worded(text, expected):
    assert shapes.is_worded(text) is expected


@sides(
    "Birch Inn|Hotel 7|Hilton York|Airbnb Heron",
    "The Hotel|Hilton|Hotel & Resort|Our Hotel|Expedia|Airbnb.de|The Airbnb UK|Hotel Name|Inn _",
)
def test_distinct(text, expected):
    assert shapes.is_distinct(text) is expected


@sides(
    f"Qi|Birch Inn|Inn 1234|Birch in York|Birch op Zee|Birch - York|H{'m' * 79}|{'樺' * 40}"
    f"|ホテルフランス|はな旅館|Birch Spa|{' '.join(['Elm'] * 11)}",
    f"Q|H{'m' * 80}|{'樺' * 41}|Birch Inn!|Birch@Inn|Birch Inn €|Inn 12345|Inn 1.5|Birch Invoice"
    "|Airbnb Heron|Birch Hotels|Spa & Pool|Villa|1234|Birch 2 May|白樺2名|白樺は旅館|白樺プラン"
    f"|Birch near York|birch Inn|(Birch Inn)|{' '.join(['Elm'] * 12)}",
)
def test_a_candidate(text, expected):
    assert shapes.can_be_name(text) is expected


@pytest.mark.parametrize(
    "rest",
    [
        *(" is ready", ", York", ". Then", "; York", "! Yes", " (York)", " #5", " I think"),
        *(" Booking", " Friday 2 May", " Friday, May 2", " May 2", " on Friday", " on 2"),
        *(" 2/5", " 2. Mai", " 2nd", " 2 nights", " 2027-05-02", " 12345", " Phone: 5"),
        *(" Phone : 5", " - York", " / York", " in York", " of the", " hotel", " op Zee"),
    ],
)
def test_where_a_name_ends_in_a_sentence(rest):
    assert shapes.leading_name(INN + rest) == INN


@changes(
    *("St. Anne Inn", "J.K. Inn", "Trunk(Hotel) York", "Hotel d'Anvers", "Inn of the Birch"),
    *("Birch Inn 21", "hotel Adler", "ibis budget York", "Hotel ibis York"),
    "Birch Inn May",
    ("Birch Resort: 2 May", "Birch Resort"),
    ('Hotel "Adler", York', 'Hotel "Adler"'),
    ("Hotel «Adler» York", "Hotel «Adler»"),
    ('Hotel Adler" York', "Hotel Adler"),
    ('Hotel "Adler, York', 'Hotel "Adler'),
    ("of Birch", ""),
)
def test_a_name_runs_on_in_a_sentence(text, expected):
    assert shapes.leading_name(text) == expected


@pytest.mark.parametrize(
    "sentence", ["Your booking at {} is confirmed.", "Ihre Buchung im {} ist bestätigt.", "{}"]
)
@pytest.mark.parametrize(
    "name",
    [
        *("Hotel am Dom", "Hotel del Mar", "Casa del Mar Hotel", "Hotel Sol e Mar"),
        *("House of the Sun Hotel", "Seehotel am See", "Haus am See Hotel", "Hotel dalla Nonna"),
        *("Hotel unter den Linden", "Auberge chez Marie", "Hotel tra gli Ulivi"),
        *("Casa dal Conte Hotel", "Hotel Sol Palmeras - Adults Only"),
    ],
)
def test_small_words_and_lookalikes_of_weekdays_stay_in_a_name(sentence, name):
    days = "\nCheck-in: 3 May 2027\nCheck-out: 5 May 2027"
    assert extract_stay(sentence.format(name) + days).hotel_name == name


@pytest.mark.parametrize("rest", [" on Sun", " vom Reisebüro", " chez Marie", " See map"])
def test_a_whole_name_takes_no_further_preposition_or_short_weekday(rest):
    assert shapes.leading_name(INN + rest) == INN


@changes(
    *((f"{INN}{joint}York", INN) for joint in (", ", " - ", " – ", " — ")),
    ("Birch Farm, York", "Birch Farm"),
    ("Hilton Quay, York", "Hilton Quay"),
    ("Birch Inn, Elm Farm", INN),
    *("Hilton Quay - York", "Birch Inn - Adults Only", "Birch Inn, York 2", "Heron, York"),
    *("The Hotel, York", "Birch Inn, Elm Hotel"),
)
def test_a_town_comes_off(text, expected):
    assert shapes.without_town(text) == expected


@changes(
    ("Birch Inn / Ada Quill", INN),
    ("Ada Quill - Birch Inn", INN),
    ("Ada Quill, Hilton York", "Hilton York"),
    ("Quill - Birch Inn", INN),
    ("Ada Quill - Birch Farm", "Birch Farm"),
    ("Ada Quill - Birch Inn / Quay", "Birch Inn / Quay"),
    ("白樺旅館 佐藤", "白樺旅館"),
    ("白樺旅館の佐藤 太郎", "白樺旅館"),
    *(
        "Quill - Birch Farm",
        "Birch Inn / Quay",
        "Ada Quill - Hilton York",
        "旅館 佐藤",
        "白樺 佐藤",
    ),
    *("Ada Quill - The Hotel", "Ada Quill - Blue Heron", "Birch Inn / Elm Farm"),
    "Birch Inn / Adults Only",
)
def test_a_person_comes_off(text, expected):
    assert shapes.without_people(text) == expected


@changes(
    ("白樺旅館 お問い合わせ", "白樺旅館"),
    ("web予約 旅館 白樺 担当", "旅館 白樺"),
    ("白樺荘\u3000事務局", "白樺荘"),
    *("白樺 予約内容", "白樺旅館 予約 星空荘", "【白樺旅館】 予約"),
)
def test_a_japanese_heading_keeps_its_one_name(text, expected):
    assert shapes.without_heading(text) == expected


@sides("The Standard, High Line", "Standard, High Line|The Standard|The Heron, York, UK")
def test_a_name_with_its_district(text, expected):
    assert shapes.is_with_place(text) is expected
