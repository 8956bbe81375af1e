"""Links, markup and formulas that the format's own screens let through."""

import re

from ..text.personal.spelling import IP_ADDRESS, LETTER, any_word, either
from ..text.vocabulary import Lists, Vocabulary


def has_markup(text: str, vocabulary: Vocabulary) -> bool:
    """Read a name that is folded with its capitals kept."""
    markup, abbreviation = vocabulary._derive(_patterns)
    return bool(markup.search(abbreviation.sub(r"\g<0> ", text)))


def _patterns(vocabulary: Vocabulary) -> tuple[re.Pattern[str], re.Pattern[str]]:
    lists = vocabulary._lists("personal")
    # "St.Regis" and "Sra.de" are no hosts, but "st.example.de" and "mt.gov/x" are.
    abbreviation = rf"(?<![0-9-])(?i:{any_word(lists['abbreviation'])})\.(?![a-z0-9-]+[./][a-z])"
    return re.compile(either(*_links(lists), *_tags(lists), *_formulas(lists))), re.compile(
        abbreviation
    )


def _links(lists: Lists) -> tuple[str, ...]:
    ending, sure_ending = any_word(lists["domain_ending"]), any_word(lists["sure_domain_ending"])
    label = rf"(?:(?<=[A-Za-z0-9-][A-Za-z0-9])|(?<=[A-Za-z0-9-]-)|(?<![ -~])(?<={LETTER}))"
    dot = any_word(lists["dot"])
    spelled_dot = rf"(?:[。]| \. | ?[\[({{] ?(?:\.|{dot}) ?[\])}}] ?| {dot} )"
    return (
        rf"(?:{LETTER}|[0-9])\.(?i:{sure_ending})",
        # After a name's own dot comes a capital: "Stay.In", "Villa.La Rosa".
        rf"{label}\.(?:{ending}|[a-z]{{2}}(?![A-Za-z0-9'.])|[a-z]{{2}}\.(?![A-Za-z]))",
        rf"[A-Z0-9]{{2}}\.(?=[A-Z]{{2,}}(?![A-Za-z]))(?i:{ending})",
        r"[A-Za-z0-9]\.(?:[a-z]{2,24}|[A-Za-z]{2})(?::[0-9]+)?[/?#][A-Za-z0-9@+#_-]",
        rf"[A-Za-z0-9]{spelled_dot}(?:{sure_ending})",
        rf"{IP_ADDRESS}|(?<![0-9.])(?:[0-9]{{1,3}}\.){{3}}[0-9]{{1,3}}(?<!1\.2\.3\.4)(?![0-9])",
        rf"(?i:{any_word(lists['scheme'])}):[^ ]|://|(?<![^ (])(?://|\\\\)[a-z0-9]+[./\\]",
    )


def _tags(lists: Lists) -> tuple[str, ...]:
    return (
        r"</ ?[A-Za-z]|<[!?%|]|<[A-Za-z][^<>]*[ /][A-Za-z-]+ ?=|\[/[a-z]+\]|\[(?i:url|img)[=\]]",
        # "<Annex>" and "<B>" name a building.
        rf"< ?(?![A-Z](?![A-Za-z0-9]))(?i:{any_word(lists['tag'])})[0-9]? ?(?:[>/]|\Z)",
        r"(?i:< ?(?:script|iframe|svg|img)(?![a-z])|(?<![a-z])on(?:error|load|click|focus) ?=)",
        r"&(?:#[0-9]+|#[xX][0-9A-Fa-f]+|lt|gt|amp|quot|apos|nbsp);",
        r"\{\{|\{%|[$#]\{|\$\([a-z]|```|(?<![^ ])`[^`]+`",
        # Stars after a name are its rating, unless they enclose words as Markdown does.
        rf"(?<![^ ])(\*\*|__|~~){LETTER}.*(?<![ *_~])\1(?![^ ])",
    )


def _formulas(lists: Lists) -> tuple[str, ...]:
    call = rf"(?i:{any_word(lists['function'])}) ?\("
    cell = r"\$?[A-Z]{1,2}\$?[0-9]+"
    # "+81 Hotel" and "@Home" are names, so a leading sign needs a formula after it.
    return (
        rf"\A *=|= ?{call}",
        rf"\A *[+@-]+ ?(?:{call}|[A-Za-z.]+\((?:{cell}[:,;)]|\"|\))|[^ |]*\|.*!)",
        rf"\A *[+@-](?:{cell}|[0-9]+)(?:[*/^+&](?:{cell}|[0-9])|\Z)",
    )
