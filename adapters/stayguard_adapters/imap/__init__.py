"""A narrow, read-only view of one IMAP folder."""

import email
import ipaddress
import logging
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import date, timedelta
from email.utils import parseaddr
from typing import Any, Final, Literal, Self

from attrs import field, frozen
from imapclient import IMAPClient  # type: ignore[import-untyped]
from imapclient.exceptions import IMAPClientError, LoginError  # type: ignore[import-untyped]

from stayguard import redact

from .._charsets import header_text
from ..ports import AdapterError

__all__ = ["MailHead", "MailQuery", "Mailbox"]

MAX_LIMIT: Final = 50
MAX_DAYS: Final = 366
MAX_BYTES: Final = 25 * 1024 * 1024
_HEADERS: Final = "BODY.PEEK[HEADER.FIELDS (SUBJECT FROM TO CC)]<0.16384>"
_LONGEST_SUBJECT: Final = 200
_GAP: Final = "[…]"

# At the debug level the library logs every line, whole mails included.
_is_ours: ContextVar[bool] = ContextVar("is_ours", default=False)
for _name in ("imapclient.imaplib", "imapclient.imapclient"):
    logging.getLogger(_name).addFilter(lambda _: not _is_ours.get())


@frozen(kw_only=True)
class MailQuery:
    """Mail that arrived from `since` to `until`, both included, with the sender and every word."""

    since: date
    until: date
    limit: int
    sender: str | None = field(default=None, repr=False)
    keywords: tuple[str, ...] = field(default=(), repr=False)

    def __attrs_post_init__(self) -> None:
        terms = [*self.keywords, *([] if self.sender is None else [self.sender])]
        if not terms:
            raise _bad("a search needs a sender or a keyword")
        if not all(sum(map(str.isalnum, term)) > 1 for term in terms):
            raise _bad("a sender or keyword needs at least two letters or digits")
        if not all(term.replace("\u3000", " ").isprintable() for term in terms):
            raise _bad("a sender or keyword holds a control character; type it again")
        if not 0 <= (self.until - self.since).days < MAX_DAYS or self.until == date.max:
            raise _bad(f"a search must end on or after its first day, within {MAX_DAYS} days")
        if not 1 <= self.limit <= MAX_LIMIT:
            raise _bad(f"the limit must be from 1 to {MAX_LIMIT}")


@frozen
class MailHead:
    """What may be shown of a mail. The subject is redacted."""

    id: int
    received: date
    sender_domain: str
    subject: str


class Mailbox:
    """Opens the folder with EXAMINE and reads with BODY.PEEK, so not even a flag changes."""

    def __init__(
        self,
        host: str,
        user: str,
        password: str,
        *,
        port: int | None = None,
        folder: str = "INBOX",
        security: Literal["tls", "starttls", "none"] = "tls",
        ssl_context: ssl.SSLContext | None = None,
        seconds: float = 30,
    ) -> None:
        if security not in {"tls", "starttls"} and not _is_loopback(host):
            raise _bad("a password may go without TLS only to this computer; use tls or starttls")
        if re.search("[\0\r\n]", user + password + folder):
            raise _bad("the user, password or folder holds a line break; type it again")
        context = ssl_context or ssl.create_default_context()
        self._user = user
        self._sizes: dict[int, int] = {}
        with _talking():
            self._client = IMAPClient(
                host, port, ssl=security == "tls", ssl_context=context, timeout=seconds
            )
        self._client.normalise_times = False
        try:
            with _talking():
                if security == "starttls":
                    self._client.starttls(context)
                # LOGIN takes ASCII only.
                is_ascii = (user + password).isascii()
                (self._client.login if is_ascii else self._client.plain_login)(user, password)
            with _talking(AdapterError("not_found", "the mail folder cannot be opened; check it")):
                self._client.select_folder(folder, readonly=True)
        except AdapterError:
            self.close()
            raise

    def search(self, query: MailQuery) -> tuple[MailHead, ...]:
        """List the newest matches. No body is fetched."""
        criteria: list[object] = ["SINCE", query.since, "BEFORE", query.until + timedelta(1)]
        for key, term in (("FROM", query.sender or ""), *(("TEXT", k) for k in query.keywords)):
            # The library does not quote these signs, so the pieces between them are looked for.
            criteria += [each for piece in re.findall("[^(){}%*]+", term) for each in (key, piece)]
        is_ascii = "".join((*query.keywords, query.sender or "")).isascii()
        with _talking():
            ids = sorted(self._client.search(criteria, None if is_ascii else "UTF-8"))
            ids = ids[-query.limit :]
            rows = self._client.fetch(ids, ["INTERNALDATE", "RFC822.SIZE", _HEADERS])
        found = [each for each in reversed(ids) if rows.get(each, {}).get(b"INTERNALDATE")]
        self._sizes |= {each: rows[each].get(b"RFC822.SIZE", 0) for each in found}
        return tuple(self._head(each, rows[each]) for each in found)

    def read(self, mail_id: int) -> bytes:
        """Fetch a mail that `search` has listed."""
        if mail_id not in self._sizes:
            raise AdapterError("not_found", "that mail is not in the list; pick a listed id")
        if self._sizes[mail_id] > MAX_BYTES:
            raise AdapterError("too_large", f"that mail is over {MAX_BYTES // 2**20} MB")
        with _talking():
            rows = self._client.fetch([mail_id], [f"BODY.PEEK[]<0.{MAX_BYTES + 1}>"])
        if not (body := _body(rows.get(mail_id, {}))):
            raise AdapterError("not_found", "that mail is gone; search again")
        return body

    def _head(self, mail_id: int, row: dict[bytes, Any]) -> MailHead:
        headers = email.message_from_bytes(_body(row))
        receivers = f"{header_text(headers['To'])}, {header_text(headers['Cc'])}, {self._user}"
        subject = redact(header_text(headers["Subject"]))
        # The receiver's name stands in subjects with no label to tell it by.
        for word in sorted(_name_words(receivers), key=len, reverse=True):
            subject = re.sub(f"(?i)(?<![a-z]){re.escape(word)}(?![a-z])", _GAP, subject)
        day = row[b"INTERNALDATE"].date()
        domain = _domain(header_text(headers["From"]))
        return MailHead(mail_id, day, domain, subject[:_LONGEST_SUBJECT])

    def close(self) -> None:
        with suppress(AdapterError), _talking():
            try:
                self._client.logout()
            finally:
                self._client.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _body(row: dict[bytes, Any]) -> bytes:
    return next((value or b"" for key, value in row.items() if key.startswith(b"BODY[")), b"")


def _name_words(receivers: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"@[\w.-]+", "", receivers)))


def _domain(sender: str) -> str:
    address = parseaddr(sender)[1]
    if not (domain := re.search(r"@([A-Za-z0-9.-]+)$", address)):
        return ""
    *hosts, ending = domain[1].lower().split(".")
    # A relay's host name may hold the booking number.
    return ".".join([*(host for host in hosts if not re.search("[0-9]{4}", host)), ending])


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _bad(message: str) -> AdapterError:
    return AdapterError("invalid_input", message)


@contextmanager
def _talking(refused: AdapterError | None = None) -> Iterator[None]:
    """Keep the server's own words, which may quote a mail or the user, out of logs and errors."""
    token = _is_ours.set(True)
    try:
        yield
    except LoginError:
        message = "the mail server refused the login; many need an app password"
        raise AdapterError("unauthorized", message) from None
    except ssl.SSLError:
        message = "TLS with the mail server failed; check its certificate, port and security"
        raise AdapterError("unavailable", message) from None
    except (OSError, UnicodeError, OverflowError):
        message = "the mail server cannot be reached; check its host and port"
        raise AdapterError("unavailable", message) from None
    except IMAPClientError:
        message = "the mail server refused a request or hung up; try again"
        raise refused or AdapterError("bad_answer", message) from None
    finally:
        _is_ours.reset(token)
