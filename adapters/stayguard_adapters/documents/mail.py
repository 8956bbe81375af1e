"""The body and the attachments of a mail."""

import base64
import codecs
import email
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from email.message import Message
from email.utils import parseaddr
from itertools import count
from typing import Final

from attrs import evolve

from .._charsets import decode, header_text
from ..ports import AdapterError
from .html import read_html
from .records import MAX_ATTACHMENTS, Document, DocumentError, Part, refusal

_HEADER_BLOCK: Final = re.compile(rb"(?:From [^\n]*\n)?(?:[!-9;-~]+:[^\n]*\n(?:[ \t][^\n]*\n)*+)++")
# Pasted text may start with From and Subject too, and go on with `Hotel: …` in the same shape.
_TRANSPORT: Final = re.compile(
    rb"(?im)^(?:mime-version|content-type|content-transfer-encoding|received|message-id):"
    rb"|^subject:[^\n]*=\?"
)
_NEXT_IN_MBOX: Final = re.compile(rb"\n(?=From [^\n]*\n[!-9;-~]+:)")
_EMLX_LENGTH: Final = re.compile(rb"([0-9]{1,9}) *\n")
_SEALED: Final = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
# A calendar file holds times in UTC, and the others hold keys, contacts or looks.
_IGNORED: Final = re.compile("calendar|/ics|vcard|signature|pkpass|css|font|svg|delivery-status")
_IGNORED_SUFFIXES: Final = (".ics", ".vcf", ".p7s", ".asc", ".pkpass")
_COVER_NOTE_LENGTH: Final = 400


def mail_in(data: bytes) -> bytes | None:
    """Give the mail that a file holds, or None for another kind of file."""
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if length := _EMLX_LENGTH.match(data):  # Apple Mail counts the bytes, and adds its own after.
        data = data[length.end() :][: int(length[1])]
    block = _HEADER_BLOCK.match(data)
    return data if block and _TRANSPORT.search(block[0]) else None


def read_mail(data: bytes, read_attachment: Callable[[bytes, str | None], Document]) -> Document:
    parts: list[Part] = []
    skipped: list[AdapterError] = []
    try:
        mails = _NEXT_IN_MBOX.split(data, MAX_ATTACHMENTS) if data[:5] == b"From " else [data]
        waiting = [*enumerate(map(email.message_from_bytes, mails))]
        leaves = sum(not each.is_multipart() for _, mail in waiting for each in mail.walk())
        if len(mails) > MAX_ATTACHMENTS or leaves > 4 * MAX_ATTACHMENTS:
            raise refusal("too_large")
    except RecursionError:
        raise refusal("corrupt") from None
    unused = count(len(waiting))
    while waiting:
        group, mail = waiting.pop(0)
        if mail.get_content_type() in _SEALED:
            raise refusal("encrypted")
        body, attachments = _split(mail)
        parts.append(evolve(body, group=group))
        forwarded = []
        for each in attachments:
            if each.get_content_maintype() == "message":
                forwarded += _forwarded(each)
                continue
            try:
                attached = read_attachment(_bytes(each), each.get_content_charset())
            except DocumentError as error:
                skipped.append(error)
            else:
                groups = defaultdict(unused.__next__, {0: group})
                parts += (evolve(part, group=groups[part.group]) for part in attached.parts)
                skipped += attached.skipped
        waiting += ((next(unused) if forwarded[1:] else group, each) for each in forwarded)
    return Document(tuple(parts), tuple(skipped))


def _split(mail: Message) -> tuple[Part, list[Message]]:
    plain, pages, attachments = [], [], []
    for leaf in _leaves(mail):
        kind, name = leaf.get_content_type(), leaf.get_filename("")
        is_body = leaf.get_content_disposition() != "attachment" and not name
        if is_body and kind == "text/plain":
            plain.append(_plain_text(leaf))
        elif is_body and kind == "text/html":
            pages.append(read_html(decode(_bytes(leaf), leaf.get_content_charset())))
        elif not (_IGNORED.search(kind) or name.lower().endswith(_IGNORED_SUFFIXES)):
            attachments.append(leaf)
    views = ["\n".join(text for page in pages for text in page.texts), "\n".join(plain)]
    if max(map(len, views)) > _COVER_NOTE_LENGTH:  # Then pictures in the page are decoration.
        attachments = [each for each in attachments if not _is_in_page(each)]
    if len(attachments) > MAX_ATTACHMENTS:
        raise refusal("too_large")
    heading = _heading(mail)
    texts = [heading + view for view in views if view.strip()] or [heading]
    return Part(tuple(texts), tuple(each for page in pages for each in page.markup)), attachments


def _is_in_page(leaf: Message) -> bool:
    is_named = "Content-ID" in leaf or "Content-Location" in leaf
    is_attached = leaf.get_content_disposition() == "attachment"
    return leaf.get_content_maintype() == "image" and is_named and not is_attached


def _children(message: Message) -> list[Message]:
    payload = message.get_payload()
    return [each for each in payload if isinstance(each, Message)] if message.is_multipart() else []


def _forwarded(wrapper: Message) -> list[Message]:
    """The standard forbids an encoding here, so the parser undoes none; mail programs use one."""
    mails = _children(wrapper)
    if str(wrapper["Content-Transfer-Encoding"]).strip().lower() != "base64":
        return mails
    return [email.message_from_bytes(base64.b64decode(_bytes(each) + b"==")) for each in mails]


def _leaves(message: Message) -> Iterator[Message]:
    if message.get_content_maintype() != "multipart":
        yield message
    elif not message.is_multipart():
        raise refusal("corrupt")
    else:
        for child in _children(message):
            yield from _leaves(child)


def _bytes(leaf: Message) -> bytes:
    payload = leaf.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _plain_text(leaf: Message) -> str:
    text = decode(_bytes(leaf), leaf.get_content_charset()).replace("\r\n", "\n")
    if str(leaf.get_param("format")).lower() != "flowed":
        return text
    return text.replace(" \n", "" if str(leaf.get_param("delsp")).lower() == "yes" else " ")


def _heading(mail: Message) -> str:
    """Keep the sender, the subject and the date, which tells a missing year. Drop the receiver."""
    name, address = parseaddr(header_text(mail["From"]))
    values = {
        "From": f"{name} <{address}>" if name else address,
        "Date": header_text(mail["Date"]),
        "Subject": header_text(mail["Subject"]),
    }
    return "".join(f"{key}: {value}\n" for key, value in values.items() if value) + "\n"
