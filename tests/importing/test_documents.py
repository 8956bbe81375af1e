import base64
import io
import json
from pathlib import Path
from unittest.mock import patch

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from stayguard_adapters.documents import read_document
from stayguard_adapters.ports import AdapterError
from tests.importing.samples import DATA, confirmation, mail, pdf, pdf_of, picture, require, saved

AMAN = [("Aman Tokyo", "2026-04-02", "2026-04-05")]
JAPANESE = "ホテル名：ホテル青葉\nチェックイン：2026年4月2日\nチェックアウト：2026年4月5日\n"
CASES = Path(__file__).parents[3] / "shared" / "cases" / "confirmations.jsonl"


def text_of(data):
    return read_document(data).parts[0].texts[0]


def raw_mail(body, charset, subject=b"x"):
    header = b"Subject: %s\nContent-Type: text/plain; charset=%s\n" % (subject, charset.encode())
    return header + b"Content-Transfer-Encoding: base64\n\n" + base64.encodebytes(body)


def locked():
    writer, file = pypdf.PdfWriter(io.BytesIO(pdf_of(confirmation()))), io.BytesIO()
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp932", "euc_jp", "iso2022_jp"]
)
def test_japanese_text_in_any_encoding(encoding):
    assert text_of(JAPANESE.replace("\n", "\r\n").encode(encoding)) == JAPANESE


def test_windows_1252_is_not_taken_for_japanese():
    text = "Hôtel d’Été, arrivée à 15 h, 120 €"
    assert text_of(text.encode("cp1252")) == text
    assert text_of("Hôtel été ".encode() + "café".encode("cp1252")) == "Hôtel été café"


@pytest.mark.parametrize(
    ("body", "charset", "text"),
    [
        ("①髙㈱".encode("cp932"), "Shift_JIS", "①髙㈱"),
        ("髙島".encode("cp932"), "windows-31j", "髙島"),
        (b"\x1b$B-!|b\x1b(IN\x1b(B5", "ISO-2022-JP", "①髙ﾎ5"),
        (JAPANESE.encode(), "ISO-2022-JP", JAPANESE),
        (JAPANESE.encode("iso2022_jp"), "utf-8", JAPANESE),
        (JAPANESE.encode("cp932"), "no-such-charset", JAPANESE),
        ("12 €".encode("iso-8859-15"), "iso-8859-15", "12 €"),
    ],
)
def test_mail_charsets(body, charset, text):
    assert text_of(raw_mail(body, charset)).partition("\n\n")[2] == text


def test_every_jis_character_reads_as_windows_reads_it():
    pairs = (bytes([row, cell]) for row in range(0xB0, 0xF5) for cell in range(0xA1, 0xFF))
    kanji = "".join(each for pair in pairs if len(each := pair.decode("euc_jp", "ignore")) == 1)
    assert len(kanji) > 6000 and text_of(kanji.encode("iso2022_jp")) == kanji


@pytest.mark.parametrize(
    "subject",
    [
        b"=?ISO-2022-JP?B?" + base64.b64encode("予約確認".encode("iso2022_jp")) + b"?=",
        "予約確認".encode("iso2022_jp"),
        "予約確認".encode(),
    ],
)
def test_subjects(subject):
    assert text_of(raw_mail(b"Hi", "utf-8", subject)) == "Subject: 予約確認\n\nHi"


def test_pasted_lines_that_look_like_headers_are_kept():
    text = "From: Aman\nSubject: Booking\nHotel: Aman Tokyo\nCheck-in: 2 April 2026\n"
    assert text_of(text) == text


def test_attachments_and_forwarded_mails(read):
    other = confirmation("The Savoy", "1 May 2026", "3 May 2026")
    files = [("a.pdf", pdf_of(confirmation())), ("b.eml", mail(other)), ("c.pdf", locked())]
    data = mail("See the attachments.", attachments=files).as_bytes()
    assert read(data) == [*AMAN, ("The Savoy", "2026-05-01", "2026-05-03")]
    assert [error.code for error in read_document(data).skipped] == ["encrypted"]


def test_a_voucher_that_repeats_the_body_is_one_stay(read):
    files = [("a.pdf", pdf_of(confirmation()))]
    assert read(mail(confirmation(), attachments=files).as_bytes()) == AMAN


def test_the_mails_date_gives_the_year_without_passing_through_utc(read):
    text = confirmation(first="Thu, 2 Apr", last="Sun, 5 Apr")
    assert read(mail(text, Date="Thu, 01 Jan 2026 00:30:00 +0900").as_bytes()) == AMAN
    assert read(mail(text).as_bytes()) == [("Aman Tokyo", None, None)]


def test_plain_and_html_forms_that_disagree_are_asked_about(read):
    message = mail(confirmation())
    message.add_alternative(confirmation(last="6 April 2026").replace("\n", "<br>"), "html")
    assert read(message.as_bytes()) == [("Aman Tokyo", "2026-04-02", None)]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<table><tr><td>In<td>2 Apr<tr><td>Out<td>5&nbsp;Apr</table>", "In\t2 Apr\nOut\t5 Apr"),
        ("<table><tr><td>In<br>2 Apr<td>Out<br>5 Apr</table>", "In\n2 Apr\nOut\n5 Apr"),
        (
            "<table><tr><th>Inn<th>In<th>Out<tr><td>A<td>1<td>2<tr><td>B<td>3<td>4</table>",
            "Inn: A\nIn: 1\nOut: 2\n\nInn: B\nIn: 3\nOut: 4\n",
        ),
        (
            "<table><tr><td>a<td>b<td>c<td>d<tr><td>e<td>1<td>f<td>2</table>",
            "a\tb\tc\td\ne\t1\tf\t2",
        ),
        ("<p>A<b>o</b>ba <s>1 Apr</s><i style='display: none'>x</i><script>y</script></p>", "Aoba"),
        ("<html><pre>a\nb</pre></html><p>c\n&amp; d</p>", "a\nb\nc & d"),
    ],
)
def test_html_layout(html, text):
    assert text_of(html) == text


MARKUP = {
    "@type": "LodgingReservation",
    "underName": {"name": "Hanako Mihon"},
    "reservationFor": {"@type": "Hotel", "name": "Aman Tokyo"},
    "checkinTime": "2026-04-02T00:00:00+09:00",
    "checkoutDate": "2026-04-05",
}
JSON_LD = f'<script type="application/ld+json">{json.dumps({"@graph": [MARKUP]})}</script>'
MICRODATA = """<div itemscope itemtype="http://schema.org/LodgingReservation">
<div itemprop="underName" itemscope><meta itemprop="name" content="Hanako Mihon"></div>
<p><b itemprop="reservationFor" itemscope><i itemprop="name">Aman Tokyo</i></b></p>
<meta itemprop="checkinDate" content="2026-04-02T00:00:00+09:00">
<time itemprop="checkoutDate" datetime="2026-04-05"></time></div>"""


@pytest.mark.parametrize("html", [JSON_LD, MICRODATA])
def test_markup(read, html):
    assert read(html) == AMAN
    disputed = html + confirmation(last="6 April 2026").replace("\n", "<br>")
    assert read(disputed)[0][2] is None


def test_broken_json_ld_leaves_the_text(read):
    assert read(JSON_LD.replace("}", "") + confirmation().replace("\n", "<br>")) == AMAN


def test_a_pdf_form_drawn_labels_first(read):
    labels = [(50, 40, "Hotel"), (50, 60, "Check-in"), (50, 80, "Check-out")]
    values = [(200, 40, "Aman Tokyo"), (200, 60, "2 April 2026"), (200, 80, "5 April 2026")]
    rows = "Hotel\tAman Tokyo\nCheck-in\t2 April 2026\nCheck-out\t5 April 2026"
    assert read_document(pdf(labels + values)).parts[0].texts[1] == rows
    assert read(pdf(labels + values)) == AMAN


def test_a_pdf_with_a_side_column(read):
    lines = confirmation().splitlines()
    side = [
        "Guest name: Hanako Mihon",
        "Booked on 1 March 2026",
        "Free cancellation until",
        "1 April 2026",
    ]
    placed = [(x, 40 + 16 * at, t) for x, c in ((50, lines), (330, side)) for at, t in enumerate(c)]
    assert text_of(pdf(placed)).splitlines() == lines + side
    assert read(pdf(placed)) == AMAN


def test_a_japanese_pdf_from_a_browser(read):
    assert read(DATA / "japanese.pdf") == [
        ("旅館月の井\u3000長崎 西館", "2025-10-17", "2025-10-21")
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda image: saved(ImageOps.invert(image), "JPEG"),
        lambda image: saved(image, "PDF"),
    ],
    ids=["a photo in dark mode", "a scanned PDF"],
)
def test_ocr(read, make):
    require("tesseract")
    assert read(make(picture(confirmation()))) == AMAN


def test_japanese_ocr(read):
    require("tesseract")
    assert read(DATA / "japanese.png") == [("湯の宿かわせみ", "2026-06-19", "2026-06-26")]


def test_a_blotted_digit_is_asked_about(read):
    require("tesseract")
    image = picture(confirmation(last="28 April 2026"))
    ImageDraw.Draw(image).ellipse((176, 158, 190, 176), fill=40)
    assert read(saved(image))[0][2] is None


def test_a_digit_that_every_pass_doubts_is_asked_about(read, tmp_path, monkeypatch):
    """A stand-in for Tesseract that reads the same each time, but is unsure of the 5."""
    text = confirmation()
    rows = "".join("5" + "\t30" * 9 + f"\t{40 if w == '5' else 95}\t{w}\n" for w in text.split())
    program = tmp_path / "tesseract"
    program.write_text(f"#!/bin/sh\n[ $1 = stdin ] || exec echo eng\nprintf '%s' '{rows}{text}'\n")
    program.chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:/usr/bin:/bin")
    assert read(saved(picture(text))) == [("Aman Tokyo", "2026-04-02", None)]


def test_a_scanners_invisible_text_is_not_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(AdapterError, match="needs Tesseract") as caught:
        read_document(pdf_of(confirmation(), mode=3))
    assert caught.value.code == "ocr_missing"


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b" \n", "empty"),
        (lambda: b"<html></html>", "empty"),
        (lambda: b"%PDF-1.7\nrubbish", "corrupt"),
        (lambda: saved(picture("Hotel"))[:200], "corrupt"),
        (lambda: b"Content-Type: multipart/mixed; boundary=x\n\ncut", "corrupt"),
        (lambda: b"<html>" + b"<div>" * 5000, "corrupt"),
        (locked, "encrypted"),
        (lambda: b"Content-Type: application/pkcs7-mime\n\nAAAA", "encrypted"),
        (lambda: b"PK\x03\x04" + bytes(40), "unsupported"),
        (lambda: bytes(range(256)) * 9, "unsupported"),
        (lambda: b"a" * (25 * 2**20 + 1), "too_large"),
        (lambda: b"a" * 1_000_001, "too_large"),
        (lambda: pdf_of("Hotel", pages=101), "too_large"),
        (lambda: pdf_of("Hotel", pages=21, mode=3), "too_large"),
        (lambda: saved(Image.new("1", (8001, 8000))), "too_large"),
        (lambda: mail("Hi", attachments=[("a", b"a")] * 51).as_bytes(), "too_large"),
    ],
)
def test_refusals(make, code):
    with pytest.raises(AdapterError) as caught:
        read_document(make())
    assert caught.value.code == code


WHOLE = mail(confirmation(), attachments=[("a.pdf", pdf_of(confirmation()))]).as_bytes()


@given(st.sampled_from([WHOLE, pdf_of(confirmation()), MICRODATA.encode()]), st.data())
def test_damage_gives_a_document_or_a_fixed_message(data, draws):
    at = draws.draw(st.integers(0, len(data)))
    damaged = (
        data[:at] + draws.draw(st.binary(max_size=4)) + data[at + draws.draw(st.integers(0, 99)) :]
    )
    try:
        with patch.dict("os.environ", PATH=""):  # OCR would be slow.
            shown = repr(read_document(damaged))
    except AdapterError as error:
        shown = str(error)
    assert "Aman" not in shown


@pytest.mark.skipif(not CASES.exists(), reason="the shared cases are not here")
@pytest.mark.parametrize(
    "form",
    [
        str,
        lambda text: mail(text, "").as_bytes(),
        lambda text: "<p>" + text.replace("&", "&amp;").replace("<", "&lt;").replace("\n", "<br>"),
    ],
)
def test_the_shared_cases(read, form):
    for case in map(json.loads, CASES.read_bytes().splitlines()):
        expected = tuple(case[key] for key in ("hotel_name", "check_in", "check_out"))
        assert read(form(case["text"])) == ([expected] if any(expected) else [])
