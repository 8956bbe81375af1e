"""How often `stayguard import` reads generated confirmations right, in each input form.

Run `python -m benchmarks.importing [COUNT] [SEED] [FORM...]`. It needs Playwright's Chromium and
Tesseract. The layouts are few, so this measures the readers more than the extractor's range.
"""

# ruff: noqa: E501 - One language a line.
import io
import random
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from email.message import EmailMessage
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

from babel.dates import format_date
from PIL import Image, ImageFilter
from playwright.sync_api import Page, ViewportSize, sync_playwright

from stayguard_app.importing import Importer

# fmt: off
LABELS: Final = {
    "ja": ("ご予約の確認", "宿泊施設名", "チェックイン", "チェックアウト", "宿泊者氏名", "予約番号", "予約日"),
    "en": ("Your booking is confirmed", "Hotel", "Check-in", "Check-out", "Guest name", "Booking number", "Booked on"),
    "de": ("Ihre Buchung ist bestätigt", "Unterkunft", "Anreise", "Abreise", "Name des Gastes", "Buchungsnummer", "Gebucht am"),
    "fr": ("Votre réservation est confirmée", "Hôtel", "Arrivée", "Départ", "Nom du client", "Numéro de réservation", "Réservé le"),
    "es": ("Tu reserva está confirmada", "Alojamiento", "Entrada", "Salida", "Nombre del huésped", "Número de reserva", "Fecha de reserva"),
}
NAMES: Final = {
    "ja": ("ホテル青葉仙台", "湯の宿かわせみ", "長崎みなと西館ホテル", "旅館月の井", "ホテルサンライズ札幌", "天然温泉ゆらぎの湯ホテルグランドパレス金沢駅前"),
    "en": ("Harbour Light Hotel", "The Wren Inn", "Maple & Stone Guesthouse", "Dock 27 Aparthotel", "The Old Customs House Hotel and Garden Suites"),
    "de": ("Hotel Grüner Baum", "Gasthof zur Mühle"),
    "fr": ("Hôtel des Trois Cèdres", "Auberge du Marché"),
    "es": ("Hostal La Cigüeña", "Hotel Mirador del Río"),
}
# fmt: on
FORMS: Final = ("text", "html", "eml", "pdf", "screenshot", "phone", "scan")
WINDOW: Final = ViewportSize(width=820, height=480)
PHONE: Final = ViewportSize(width=390, height=700)


class Sample(NamedTuple):
    name: str
    check_in: date
    check_out: date
    private: tuple[str, ...]
    text: str
    html: str


def sample(chance: random.Random) -> Sample:
    language = chance.choice(["ja", "ja", "ja", "en", "en", "de", "fr", "es"])
    title, *labels = LABELS[language]
    name, first = (
        chance.choice(NAMES[language]),
        date(2025, 1, 1) + timedelta(chance.randrange(600)),
    )
    last, style = first + timedelta(chance.randint(1, 9)), chance.choice(["full", "long"])
    private = (
        "見本 花子" if language == "ja" else "Ines Mihon",
        str(chance.randrange(10**9, 10**10)),
    )
    days = [format_date(day, style, language) for day in (first, last, first - timedelta(40))]
    pairs = list(zip(labels, (name, *days[:2], *private, days[2]), strict=True))
    text = "\n".join([title, "", *(f"{label}: {value}" for label, value in pairs)])
    pairs = [(label, escape(value)) for label, value in pairs]
    rows = [f"<tr><td>{label}<td>{value}" for label, value in pairs]
    cards = "".join(f"<td><b>{label}</b><br>{value}" for label, value in pairs[1:3])
    grid = "<tr>".join("".join(f"<td>{pair[at]}" for pair in pairs[:3]) for at in (0, 1))
    body = chance.choice(
        [
            f"<table>{''.join(rows)}</table>",
            f"<table>{rows[0]}<tr>{cards}{''.join(rows[3:])}</table>",
            f"<table><tr>{grid}</table><table>{''.join(rows[3:])}</table>",
            "".join(f"<p>{label}: {value}</p>" for label, value in pairs),
        ]
    )
    font = f"font: {chance.randint(13, 17)}px {chance.choice(['sans-serif', 'serif'])}"
    cell = chance.choice(["padding: 6px 30px 6px 0", "padding: 8px 12px; border: 1px solid #555"])
    banner = chance.choice(["", "background: #147; color: white; padding: 14px"])
    rules = f"body, td {{{font}}} td {{{cell}}} table {{border-collapse: collapse}} h2 {{{banner}}}"
    html = f"<!doctype html><html lang={language}><style>{rules}</style><h2>{title}</h2>{body}"
    return Sample(name, first, last, private, text, html)


def written(form: str, each: Sample, page: Page, chance: random.Random) -> bytes:
    if form in {"text", "html"}:
        return str(getattr(each, form)).encode()
    if form == "eml":
        mail = EmailMessage()
        is_japanese = each.text.startswith("ご")
        charset = chance.choice(["iso-2022-jp", "shift_jis"]) if is_japanese else "utf-8"
        mail.set_content(each.text, charset=charset, cte="base64")
        mail.add_alternative(each.html, subtype="html", charset=charset, cte="base64")
        return mail.as_bytes()
    page.set_viewport_size(PHONE if form == "phone" else WINDOW)
    page.set_content(each.html)
    if form != "scan":
        return page.pdf() if form == "pdf" else page.screenshot()
    paper = Image.open(io.BytesIO(page.screenshot())).convert("L")
    paper = paper.rotate(chance.uniform(-2, 2), Image.Resampling.BICUBIC, fillcolor=255)
    scan = io.BytesIO()
    paper.filter(ImageFilter.GaussianBlur(chance.uniform(0.6, 1.4))).save(
        scan, "PDF", resolution=192, quality=35
    )
    return scan.getvalue()


def verdicts(each: Sample, data: bytes) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        report = Importer(folder).add([data])
        kept = Path(folder, "batch.json").read_text("utf-8")
    stay = report.stays[0] if len(report.stays) == 1 else None
    for key, right in zip(("hotel_name", "check_in", "check_out"), each, strict=False):
        value = getattr(stay, key, None)
        if value is None or value == right:
            yield "asked" if value is None else "right"
        else:
            is_shown = key == "hotel_name" and stay and stay.asks("unlisted_name")
            yield "wrong name, held for confirmation" if is_shown else "silently wrong"
    yield from ("leak" for value in each.private if value in kept)


def main(count: str = "40", seed: str = "1", *forms: str) -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=2)
        for index in range(int(count)):
            each = sample(random.Random(f"{seed} {index}"))
            for form in forms or FORMS:
                data = written(form, each, page, random.Random(f"{seed} {index} {form}"))
                tallies[form].update(verdicts(each, data))
    for form, tally in tallies.items():
        print(f"{form}: {', '.join(f'{number} {what}' for what, number in tally.most_common())}")


if __name__ == "__main__":
    main(*sys.argv[1:])
