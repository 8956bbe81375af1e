"""Personal data that a label announces. The weaker the label, the more the value must show."""

import re
from collections.abc import Iterator

from ..vocabulary import Vocabulary
from .spelling import YEAR, Span, either, mentions, word_lists


def find_labelled(text: str, vocabulary: Vocabulary) -> Iterator[Span]:
    if not mentions(text, vocabulary, "label"):
        return
    any_label, labelled = vocabulary._derive(_patterns)
    position = 0
    while label := any_label.search(text, position):
        match = labelled.match(text, label.start())
        position = match.end() if match else label.start() + 1
        if match and not match["name"]:
            yield match.span()


def _patterns(vocabulary: Vocabulary) -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = word_lists(vocabulary)
    subject, number_word = words("label.subject"), words("number_word")
    password, weak, person = words("label.password"), words("label.weak"), words("label.person")
    address, is_word, lodging = words("label.address"), words("is"), words("lodging")
    joint = f"[ ._-]{{0,2}}(?:{words('of')} ?)?"
    numbered = f"(?:{joint}{number_word}){{0,2}}\\.?"
    strong = either(
        words("label.strong"),
        password,
        # German joins the two: "Buchungsnummer".
        words("label.subject", after="") + joint + words("number_word", before=""),
        number_word + joint + subject,
    )

    signs = r"[ :=#.,;~/|>()\[\]「」【】\"'→⇒・ー〜-]"
    link = rf"{signs}*(?:{is_word}{signs}*)?(?:\n *)?"
    colon = r"[)\]]? *[:=】→⇒] *(?:\n *)?"
    line = r"[^ \n][^\n]*"
    rest = r"(?:[A-Za-z0-9#*_/-]|[ .](?=[0-9]))*"
    prefix = "(?:[A-Za-z]{1,12}[_-]?|[A-Z]{1,3} )?"
    three_digits = f"[*#]?{prefix}[0-9](?:[ *#./-]?[0-9]){{2}}"
    four_digits = (
        f"(?:[A-Z]{{1,6}}[_-]?[0-9]{{3}}|(?!{YEAR})[0-9](?:-?[0-9]){{3}}|[0-9]{{3}} [0-9]{{3}})"
    )
    mixed = "(?=[A-Za-z]{0,30}[0-9])(?=[0-9]{0,30}[A-Za-z])(?![0-9]{1,2}[A-Za-z]+(?![A-Za-z0-9]))"
    mixed += "[A-Za-z0-9]{4}"
    capitals = "[A-Z]{5,10}(?![A-Za-z]| [A-Z]{2})"
    marked_code = f"(?:{colon}| ?#){either(mixed, '[0-9]{4}(?! [A-Z][a-z])')}{rest}"
    labelled = either(
        rf"(?P<name>{words('lookalike.before_colon')} ?:)",
        f"{strong}{numbered}"
        + either(
            colon + line,
            link + either(three_digits, mixed) + rest,
            f"(?: ?#|(?<![A-Z]) ){capitals}",
        ),
        f"{password}(?:{signs}{{0,3}}{is_word} ?{line}|(?: | - )(?!{lodging})[a-z]{{3}}[^ \\n]*)",
        f"(?:{subject}|{weak}){numbered}" + either(link + four_digits + rest, marked_code),
        words("label.faint") + marked_code,
        f"{subject}(?:{colon}| ?#){capitals}",
        f"{person}(?: ?[0-9])?{colon}{line}",
        f"{words('label.before_person')}(?:{colon}| *{is_word} *| +){line}",
        words("label.touching_person") + line,
        f"{address}{colon}(?=[^\\n]{{0,60}}[0-9]){line}",
    )
    labels = (name for name in vocabulary._lists("personal") if name.startswith("label."))
    start = words("number_word", "lookalike.before_colon", *labels, after="")
    return re.compile(start), re.compile(labelled)
