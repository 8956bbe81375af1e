"""Where door codes stand in a text, so that no report shows one."""

from collections.abc import Sequence

import stayguard


def code_spans(
    text: str, house: "str | stayguard.House", own_codes: Sequence[str] = ()
) -> list[tuple[int, int]]:
    """Ask the reply check about a cancelled stay, for which every code is closed."""
    day = "2000-01-01"
    stay = {"check_in": day, "check_out": day, "status": "cancelled", "registration": "done"}
    verdict = stayguard.check_reply(text, house, {**stay, "codes": own_codes}, day)
    return [
        (each.start or 0, each.end or 0)
        for each in (*verdict.blocks, *verdict.warnings)
        if each.code in {"access_code", "unknown_code"}
    ]
