"""`stayguard link`: the format's own batch input, output and errors. It needs no library."""

import argparse
import json
import sys
import uuid
from datetime import datetime
from pathlib import Path
from typing import Any, Final

from stayguard import StayguardError, decode_link, encode_stay

from ..terminal import BAD_INPUT, PASS
from .catalog import Catalog
from .storage import default_folder, encoding_of

MAX_INPUT_BYTES: Final = 327_680
MAX_STAYS: Final = 20
LABEL: Final = "Hoteler Logで確認して登録"
# The limit counts UTF-8 and a CRLF as one byte; in UTF-32 that pair takes eight.
_MAX_RAW_BYTES: Final = 8 * MAX_INPUT_BYTES + 4


def run(options: argparse.Namespace) -> int:
    catalog = Catalog(Path(options.dir or default_folder()), options.catalog)
    try:
        urls = _urls(_stays(_read(options.input)), catalog)
    except StayguardError as error:
        print(f"error[{error.code}]: {error.message}", file=sys.stderr)
        return BAD_INPUT
    links = [_entry(url, position, len(urls)) for position, url in enumerate(urls, 1)]
    if options.json or options.format == "json":
        result = {"count": len(links), "links": links}
        text = json.dumps(result, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    else:
        text = "\n".join(link["markdown"] for link in links)
    # The format's output is UTF-8 whatever the locale.
    sys.stdout.buffer.write(f"{text}\n".encode())
    return PASS


def _read(path: str | None) -> object:
    try:
        if path not in {None, "-"}:
            with open(str(path), "rb") as file:
                raw = file.read(_MAX_RAW_BYTES + 1)
        elif sys.stdin is None or sys.stdin.isatty():
            raise StayguardError("input_read_failed", "give --input FILE, or pipe the JSON in")
        else:
            raw = sys.stdin.buffer.read(_MAX_RAW_BYTES + 1)
    except OSError as error:
        message = f"the input cannot be read: {error.strerror}; check the path"
        raise StayguardError("input_read_failed", message) from None
    encoding = encoding_of(raw)
    size = len(raw.decode(encoding, "replace").replace("\r\n", "\n").encode())
    if len(raw) > _MAX_RAW_BYTES or size > MAX_INPUT_BYTES:
        raise StayguardError(
            "input_too_large", f"the input is over {MAX_INPUT_BYTES:,} bytes; split it"
        )
    try:
        return json.loads(raw.decode(encoding))
    except json.JSONDecodeError as error:
        cause = f"is not JSON at line {error.lineno}, column {error.colno}: {error.msg}"
    except UnicodeDecodeError:
        cause = "is not text; save it in UTF-8"
    except (ValueError, RecursionError):
        cause = "nests too deeply or holds an overlong number"
    raise StayguardError("invalid_json", f"the input {cause}")


def _stays(document: object) -> list[Any]:
    if not isinstance(document, dict) or document.keys() - {"linkCreationRequested", "stays"}:
        raise StayguardError(
            "invalid_document", "give an object with only linkCreationRequested and stays"
        )
    if document.get("linkCreationRequested") is not True:
        raise StayguardError("link_creation_request_required", "set linkCreationRequested to true")
    if not isinstance(stays := document.get("stays"), list):
        raise StayguardError("invalid_stays", "stays must be an array")
    if not 1 <= len(stays) <= MAX_STAYS:
        raise StayguardError("invalid_stay_count", f"give 1 to {MAX_STAYS} stays")
    return stays


def _urls(stays: list[Any], catalog: Catalog) -> list[str]:
    try:
        names, fault = catalog.names(), ""
    except StayguardError as error:
        names, fault = frozenset(), error.message  # The format tells of it after the first name.
    now = datetime.now().astimezone()
    urls = []
    for position, stay in enumerate(stays, 1):
        try:
            urls.append(encode_stay(stay, names, now, now.date(), uuid.uuid4()).url)
        except StayguardError as error:
            is_of_run = error.code == "hotel_catalog_unavailable"
            message = fault if is_of_run else f"stay {position}: {error.message}"
            raise StayguardError(error.code, message) from None
    return urls


def _entry(url: str, position: int, count: int) -> dict[str, Any]:
    read = decode_link(url)
    envelope = {
        "expiresAt": read.expires_at.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "importId": read.import_id,
        "source": read.source,
        "stay": dict(read.stay),
        "version": read.version,
    }
    label = LABEL if count == 1 else f"{LABEL}（{position}/{count}）"
    return {"envelope": envelope, "markdown": f"[{label}]({url})", "position": position, "url": url}
