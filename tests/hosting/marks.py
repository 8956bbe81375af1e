"""A case is one text, in which ⟦ and ⟧ stand around what a check should find."""

import pytest

from stayguard import check_reply

STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}


def each(table):
    """Run a test on each `case` of a table. Cases are parted by a line break or by ` ¦ `."""
    cases = [case for line in table.strip().split("\n") for case in line.strip().split(" ¦ ")]
    return pytest.mark.parametrize("case", [case.replace("⏎", "\n") for case in cases])


def unmarked(case):
    return case.replace("⟦", "").replace("⟧", "")


def mark(text, spans):
    for span in reversed(spans):
        text = f"{text[: span.start]}⟦{text[span.start : span.end]}⟧{text[span.end :]}"
    return text


def marked(code, case, house="", codes=()):
    """Mark the findings of one code anew, in a reply that is sent while the codes are closed."""
    text = unmarked(case)
    verdict = check_reply(text, house, STAY | {"codes": codes}, "2027-02-20")
    return mark(text, [f for f in verdict.blocks + verdict.warnings if f.code == code])
