"""The kinds of fault that OCR has, each with its mend."""

import random

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from stayguard_adapters.documents.cleaning import cleaned, dark_on_light
from stayguard_adapters.documents.layout import Box
from stayguard_adapters.documents.ocr_page import page_of
from stayguard_adapters.documents.strips import find_strips
from stayguard_adapters.documents.voting import Reading, accented, agreed
from tests.importing.samples import confirmation, picture, require, saved

FONT = ImageFont.load_default(28)


def reading(text, confidence=95):
    return Reading(text, (confidence,) * len(text))


def table(*rows):
    """Give the text of (top, cell, cell, …) rows, in columns that are 200 pixels wide."""
    strips = {
        Box("", 200 * at, top, 200 * at + 11 * len(cell), top + 20): reading(cell)
        for top, *cells in rows
        for at, cell in enumerate(cells)
    }
    return page_of(strips, 1000).text()


@pytest.mark.parametrize(
    ("above", "below", "whole"),
    [
        ("March 28,", "2025", "March 28, 2025"),
        ("December", "19, 2025", "December 19, 2025"),
        ("13. Juli", "2026", "13. Juli 2026"),
        ("10 de", "agosto de 2025", "10 de agosto de 2025"),
        ("2025年11", "月4日", "2025年11月4日"),
    ],
)
def test_the_cells_of_a_row_may_all_wrap(above, below, whole):
    text = table(
        *((0, "Hotel", "Check-in", "Check-"), (28, "", "", "out")),
        *((80, "Maple & Stone", above, above), (108, "Guesthouse", below, below)),
    )
    assert text.splitlines()[:3] == [
        *("Hotel: Maple & Stone Guesthouse", f"Check-in: {whole}", f"Check-out: {whole}")
    ]


def test_the_close_rows_of_two_stays_stay_apart():
    text = table(
        (0, "Hotel", "Check-in", "Check-out"),
        (28, "Dock 27", "2 April 2026", "5 April 2026"),
        (56, "The Wren Inn", "1 May 2026", "3 May 2026"),
    )
    assert "Hotel: Dock 27\n" in text and "Hotel: The Wren Inn\n" in text


def test_three_readings_with_a_mistake_each_give_the_right_name():
    texts = ("湯の和宿かわせみ", "湯の宿かわせあ", "湯の宿かのわせみ")
    assert {each.text for each in agreed([*map(reading, texts)])} == {"湯の宿かわせみ"}


@pytest.mark.parametrize(
    "texts", [("ホテル白鳥", "ホテル百鳥", "ホテル自鳥"), ("11月1日", "11月11日", "11月1日")]
)
def test_a_vote_settles_neither_a_tie_nor_a_digit(texts):
    assert tuple(each.text for each in agreed([*map(reading, texts)])) == texts


def test_a_doubtful_digit_stays_doubtful_after_a_vote():
    first, *_ = agreed([reading("5 Apnl", 40), reading("5 April"), reading("5 April")])
    page = page_of({Box("", 0, 0, 90, 20): first}, 1000)
    assert (page.text(), page.text(shaken=True)) == ("5 April", "6 April")


@pytest.mark.parametrize(
    ("own", "foreign", "confidence", "right"),
    [
        ("H6tel du Chateau", "Hôtel du Château", 96, "Hôtel du Château"),
        ("Dofia Maria 27", "Doña María 21", 96, "Doña María 27"),
        ("Santa Maria", "Santa María", 70, "Santa Maria"),
        ("Trois Cèdres", "Trois Cêdres", 96, "Trois Cèdres"),
        ("Grand Hotel", "Grand Mühle", 99, "Grand Hotel"),
    ],
)
def test_accents_come_from_a_model_that_is_sure_of_them(own, foreign, confidence, right):
    assert accented(reading(own, 92), [reading(foreign, confidence)]).text == right


def written():
    page = Image.new("L", (900, 300), "white")
    pen = ImageDraw.Draw(page)
    for at, (label, value) in enumerate([("Hotel", "Aman Tokyo"), ("Arrival", "2 April 2026")]):
        pen.text((60, 70 + 70 * at), label, font=FONT)
        pen.text((330, 70 + 70 * at), value, font=FONT)
    return page


def faint_rules(page):
    for top in (50, 120):
        for left in (40, 310):
            ImageDraw.Draw(page).rectangle((left, top, left + 270, top + 70), outline=60)
    return page.filter(ImageFilter.GaussianBlur(1))


def dark_column(page):
    area = (40, 50, 300, 190)
    page.paste(page.crop(area).point(lambda grey: 255 - grey // 2), area)
    return page


def specks(page):
    chance = random.Random(1)
    ImageDraw.Draw(page).point([(chance.randrange(900), chance.randrange(300)) for _ in range(300)])
    return page


@pytest.mark.parametrize("spoil", [faint_rules, dark_column, specks])
def test_cleaning_leaves_the_text_alone_on_white(spoil):
    found = find_strips(cleaned(dark_on_light(spoil(written()))), 22)
    for strip, plain in zip(found, find_strips(written(), 22), strict=True):
        assert strip[1:] == pytest.approx(plain[1:], abs=4)
    assert len(found) == 4


def test_struck_out_dates_are_not_read(read):
    require("tesseract")
    image = picture(confirmation())
    for y in (128, 169):
        ImageDraw.Draw(image).line((145, y, 320, y), width=2)
    assert read(saved(image)) == [("Aman Tokyo", None, None)]


@pytest.mark.parametrize(
    ("seen", "right"),
    [("5Apnl 2026", "5 April 2026"), ("‘Check-in —", "Check-in"), ("Cigúeña", "Cigüeña")],
)
def test_look_alikes(seen, right):
    assert table((0, seen)) == right
