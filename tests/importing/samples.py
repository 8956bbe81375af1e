"""Invented confirmations in every input form."""

import io
import os
import shutil
from email.message import EmailMessage
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

DATA = Path(__file__).parent / "data"


def require(program):
    if found := shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin"):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def confirmation(name="Aman Tokyo", first="2 April 2026", last="5 April 2026", more=""):
    return f"Booking confirmation\nHotel: {name}\nCheck-in: {first}\nCheck-out: {last}\n{more}"


def mail(text, subject="Your booking", attachments=(), **headers):
    message = EmailMessage()
    message["Subject"] = subject
    for name, value in headers.items():
        message[name] = value
    message.set_content(text)
    for name, data in attachments:
        if isinstance(data, EmailMessage):
            message.add_attachment(data, filename=name)
        else:
            message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def pdf(placed, pages=1, mode=0, first=""):
    """Draw each (x, y, text) in the order given, after the operators in `first`."""
    stream = "".join(f"BT {mode} Tr /F 11 Tf {x} {800 - y} Td ({t}) Tj ET\n" for x, y, t in placed)
    stream = f"{first}\n{stream}"
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    page = f"/MediaBox[0 0 595 842]/Contents 3 0 R/Resources<</Font<</F {font}>>>>"
    kids = " ".join(f"{4 + at} 0 R" for at in range(pages))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{kids}]>>",
        f"<</Length {len(stream)}>>stream\n{stream}endstream",
        *[f"<</Type/Page/Parent 2 0 R{page}>>"] * pages,
    ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n{table}{end}".encode("cp1252")


def pdf_of(text, **options):
    return pdf([(50, 40 + 16 * at, line) for at, line in enumerate(text.splitlines())], **options)


def picture(text):
    image = Image.new("L", (800, 60 + 42 * len(text.splitlines())), "white")
    ImageDraw.Draw(image).text((30, 30), text, font=ImageFont.load_default(26), spacing=16)
    return image


def saved(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()
