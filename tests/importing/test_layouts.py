"""Pages as browsers, mail programs and cameras really lay them out."""

import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw, ImageFont

from stayguard_adapters.documents import read_document
from stayguard_adapters.documents.layout import Box
from stayguard_adapters.documents.wrapping import drawn_cells, scanned_rows
from tests.importing.samples import confirmation, mail, pdf, pdf_of, require, saved

AMAN = ("Aman Tokyo", "2026-04-02", "2026-04-05")
SAVOY = ("The Savoy", "2026-05-01", "2026-05-03")
SAVOY_TEXT = confirmation("The Savoy", "1 May 2026", "3 May 2026")
DATES = [(50, 90, "Check-in"), (200, 90, "2 April 2026")]
DATES += [(50, 115, "Check-out"), (200, 115, "5 April 2026")]
LONG = "The Grand Harbourside Hotel and International Conference"


def form(*lines, x=200, label_at=46):
    return pdf(
        [(50, label_at, "Hotel"), *((x, 40 + 13 * i, t) for i, t in enumerate(lines)), *DATES]
    )


@pytest.mark.parametrize("label_at", [40, 46])
def test_a_name_that_wraps_at_the_margin_is_whole(read, label_at):
    assert read(form(LONG, "Centre", x=230, label_at=label_at))[0][0] == f"{LONG} Centre"


def test_a_name_that_wraps_in_a_line_of_text_is_whole(read):
    name = f"{LONG} and Exhibition Centre by the Sea"
    assert read(pdf_of(confirmation(f"{name}\nWellington")))[0][0] == f"{name} Wellington"


def test_a_name_that_may_have_wrapped_is_asked_about(read):
    assert read(form("Hilton Tokyo", "Odaiba")) == [(None, *AMAN[1:])]


@pytest.mark.parametrize("below", ["1 Example Road", "Phone: none"])
def test_another_line_in_the_names_cell_is_not_joined(read, below):
    assert read(form(LONG, below, x=230))[0][0] == LONG


@pytest.mark.parametrize("label", [[], [(50, 40, "Hotel")]])
def test_short_lines_at_the_right_margin_are_not_joined(label):
    data = pdf([*label, (482, 40, "Aman Tokyo"), (514, 53, "Japan"), *DATES])
    assert all("Aman Tokyo\nJapan" in text for text in read_document(data).parts[0].texts)


def test_a_pdf_table_with_wrapped_cells_loses_no_row(read):
    placed = [(50, 40, "Hotel"), (200, 40, "Check-in"), (300, 40, "Check-out")]
    placed += [(50, 71, "Aman Tokyo"), (200, 71, "2 April 2026"), (300, 65, "5 April")]
    placed += [(300, 78, "2026"), (50, 105, "The Savoy"), (200, 105, "1 May 2026")]
    assert read(pdf([*placed, (300, 105, "3 May 2026")])) == [AMAN, SAVOY]


@pytest.mark.parametrize("stamp", [(20, 15, "12/25/26, 9:39 AM"), (480, 780, "2026/12/25 9:39")])
def test_the_time_of_printing_gives_no_year(read, stamp):
    lines = confirmation(first="April 2", last="April 5").splitlines()
    placed = [(50, 40 + 16 * at, line) for at, line in enumerate(lines)]
    assert read(pdf([stamp, *placed])) == [("Aman Tokyo", None, None)]


@pytest.mark.parametrize("turn", ["0 1 -1 0 820 0", "-1 0 0 -1 595 842", "0 -1 1 0 -300 842"])
def test_a_page_drawn_on_its_side(read, turn):
    assert read(pdf_of(confirmation(), first=f"{turn} cm")) == [AMAN]


@pytest.mark.parametrize(
    ("stroke", "text"),
    [("50 763 62 0.7", "2 April 2026"), ("20 763 500 0.7", "1 April 2026\t2 April 2026")],
    ids=["struck", "a rule behind"],
)
def test_struck_text_in_a_pdf_is_left_out(stroke, text):
    data = pdf([(50, 40, "1 April 2026"), (150, 40, "2 April 2026")], first=f"{stroke} re f")
    assert read_document(data).parts[0].texts == (text,)


@pytest.mark.parametrize(
    "rows",
    [
        "<td>Aman Tokyo<br>1 Example Road<td>2 April 2026<br>15:00<td>5 April 2026<br>11:00",
        "<td>Aman Tokyo<td>2 April 2026<td>5 April 2026<tr><td colspan=3>Two adults",
    ],
)
def test_an_html_table_loses_no_row(read, rows):
    last = "<tr><td>The Savoy<td>1 May 2026<td>3 May 2026"
    assert read(f"<table><tr><th>Hotel<th>Check-in<th>Check-out<tr>{rows}{last}") == [AMAN, SAVOY]


@pytest.mark.parametrize(
    "html",
    [
        "<style>p, .row {display: flex}</style><p class=row><b>In</b><b>2 Apr</b></p>",
        "<style>i.old{text-decoration:line-through}</style>In<p><i class=old>1 Apr</i> 2 Apr</p>",
        "<p>In<input value='2 Apr'><input type=hidden value=x></p>",
    ],
)
def test_classes_and_fields_in_html(html):
    assert read_document(html).parts[0].texts == ("In\n2 Apr",)


def test_a_spread_japanese_label_is_one_cell():
    html = "<table><tr><td>宿<td>名：青葉<tr><td>泊<td>数<td>2泊<tr><td>宿<td>青葉</table>"
    assert read_document(html).parts[0].texts == ("宿名：青葉\n泊数\t2泊\n宿\t青葉",)


def test_a_forwarded_mail_in_base64(read):
    header = b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
    assert read(header + base64.encodebytes(mail(confirmation()).as_bytes())) == [AMAN]


def test_mails_as_mail_programs_keep_them(read):
    mails = [
        mail(text, attachments=[("a.ics", b"PK\3\4")]) for text in (confirmation(), SAVOY_TEXT)
    ]
    one, other = (each.as_bytes() for each in mails)
    mbox = b"From a@inn.example Mon Jan  5 10:00:00 2026\n%s\n" * 2 % (one, other)
    assert read(mbox) == [AMAN, SAVOY] and not read_document(mbox).skipped
    coded = b"Content-Transfer-Encoding: base64\n\n" + base64.encodebytes(SAVOY_TEXT.encode())
    assert read(b"%d    \n%s<?xml version='1.0'?><plist/>" % (len(coded), coded)) == [SAVOY]


def test_one_mails_cancellation_does_not_take_another_mails_stay(read):
    cancelled = "Your booking has been cancelled\n" + SAVOY_TEXT.partition("\n")[2]
    mails = [("a.eml", mail(cancelled)), ("b.eml", mail(confirmation()))]
    assert read(mail("Both are attached.", attachments=mails).as_bytes()) == [AMAN]
    start = b"From a@inn.example Mon Jan  5 10:00:00 2026\n"
    assert read(b"\n".join(start + each.as_bytes() for _, each in mails)) == [AMAN]


BOXES = st.builds(
    lambda text, left, line, width: Box(text, left, 12 * line, left + width, 12 * line + 10),
    st.sampled_from(["Hotel", "Check-", "out", "宿", "2 May,", "2026", ""]),
    st.sampled_from([0, 60, 120]),
    st.integers(0, 2),
    st.sampled_from([0, 40, 100]),
)


@given(st.lists(st.lists(BOXES, max_size=3), max_size=6))
def test_joining_lines_neither_loses_nor_repeats_a_letter(rows):
    def letters(boxes):
        return sorted("".join("".join(box.text for box in boxes).split()))

    boxes = [box for row in rows for box in row]
    assert letters(drawn_cells(boxes, 160)) == letters(boxes)
    assert letters([box for row in scanned_rows(rows, 160) for box in row]) == letters(boxes)


def drawn(*placed):
    image = Image.new("L", (700, 420), "white")
    pen = ImageDraw.Draw(image)
    for x, y, text in placed:
        pen.text((x, y), text, font=ImageFont.load_default(26))
    return image, pen


def test_a_phone_screenshot_with_a_banner_and_a_wrapped_name():
    require("tesseract")
    image, pen = drawn(
        *((30, 130, "Hotel"), (220, 130, "The Grand Harbourside Hotel and")),
        (220, 162, "Conference Centre Wellington"),
        *((30, 230, "Check-in"), (220, 230, "2 April 2026")),
        *((30, 300, "Check-out"), (220, 300, "5 April 2026")),
    )
    pen.rectangle((0, 0, 700, 90), fill=50)
    pen.text((30, 30), "Booking confirmation", fill=255, font=ImageFont.load_default(26))
    texts = [scan.text for scan in read_document(saved(image)).parts[0].scans]
    assert len(texts) == 4
    for text in texts:
        assert "Booking confirmation" in text and "Hotel and Conference Centre Wellington" in text


def test_a_photograph_of_a_printout_in_a_shadow(read):
    require("tesseract")
    lines = ["12/25/26, 9:39 AM", "", *confirmation(first="April 2", last="April 5").splitlines()]
    image, _ = drawn(*((30, 30 + 44 * at, line) for at, line in enumerate(lines)))
    shadow = Image.linear_gradient("L").resize(image.size).point(lambda grey: 230 - grey * 0.7)
    assert read(saved(ImageChops.multiply(image, shadow))) == [("Aman Tokyo", None, None)]


def test_a_crooked_scan_of_a_ruled_table(read):
    require("tesseract")
    rows = [("Hotel", "Aman Tokyo"), ("Check-in", "2 April 2026"), ("Check-out", "5 April 2026")]
    image, pen = drawn(
        *(
            (x, 110 + 48 * at, cell)
            for at, row in enumerate(rows)
            for x, cell in zip((60, 260), row)
        )
    )
    for at in range(3):
        for left in (50, 250):
            pen.rectangle((left, 100 + 48 * at, left + 200, 148 + 48 * at), outline=0, width=2)
    assert read(saved(image.rotate(4, Image.Resampling.BICUBIC, fillcolor=255))) == [AMAN]
