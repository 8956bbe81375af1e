"""Where a hotel's name starts and ends, and whether a text can be one."""

import re
from typing import Final, NamedTuple

from ...text.folding import fold, fold_with_origins
from .dates import find_mentions
from .words import JAPANESE, has, is_japanese, pattern, words

_EDGE: Final = " \u3000*#•·・■□●○◆◇▼▽▶►★☆⭐\ufe0f※◎=_~,;:：、。!！-–—―─━/／"
_BRACKETS: Final = (
    "「」",
    "『』",
    "【】",
    '""',
    "“”",
    "«»",
    "„“",
    "[]",
    "<>",
    "＜＞",
    "《》",
    "()",
    "（）",
)
_TAILS: Final = (
    r"[ (<\[]{1,2}(?:https?:|www\.)",
    r"[ ,(-]{1,3}(?:tel|fax)[ .]",
    r"(?<=[a-z]) [a-z]{3,20} : | - [^-/]{2,30}/[a-z]{2}\Z| ?\([^()]{0,8}[0-9][名泊室]",
    " <label.contact label.private> [+0-9]",
    r"[ ,(-]{1,3}[1-5][ -]?(?:<stars>|[*★])| ?[★☆⭐]{2}| ?\*{3}",
    r" ?\([^()]{2,3}<district>(?:[/・ 、]|[^()]{0,30}(?:[0-9]|<district>))",
    r" ?\((?:[^()]{0,3}<prefecture>|[^()]{0,30}<not_name>\)\Z)",
    r"(?<=...) <after_name>(?![ァ-ー])",
    r"[ (]?〒|(?:, | - | / | ?\()(?:[^,()]{0,40}[0-9]{3}|[0-9])",
    r"(?:, | - | / | ?\()(?:<street>[ .][^,]{1,40}(?:, ?)?[0-9]|[^,()]{1,40} [0-9]{1,3}[a-z]?,)",
)
_NAME_ENDS: Final = (
    r"[(#]|i |<not_name>",
    r"<weekday>[.,]{0,2} (?:<day_word> )?(?:[0-9]|<month>)|<month>\.? [0-9]",
    "<filler> (?:<weekday>|[0-9])",
    "[0-9]{1,2}(?:[./:-]|<ordinal>| <to of month night>)|[0-9]{4}[./-][0-9]|[0-9]{5}",
)
_MAX_WORDS: Final = 10


class Sighting(NamedTuple):
    start: int
    name: str
    # One of the weights in `ranking`, or title or signature, which weigh as a line does.
    source: str
    # A label that may head a room, or a passing mention, which counts only above the dates.
    is_weak: bool = False


def key_of(name: str) -> str:
    """Two spellings of a name have one key."""
    return "".join(re.findall(r"[^\W_]", pattern(r"\A<name_article> ").sub("", fold(name))))


def cut(text: str, template: str) -> str:
    """Keep what stands before the first match in the folded text."""
    folded, origins = fold_with_origins(text)
    match = pattern(template).search(folded)
    return text[: origins[match.start()] if origins else match.start()] if match else text


def skip(text: str, template: str) -> str:
    """Keep what stands after a match at the start of the folded text."""
    folded, origins = fold_with_origins(text)
    match = pattern(template).match(folded)
    end = match.end() if match else 0
    return text[[*origins, len(text)][end] if origins else end :]


def tidy(text: str) -> str:
    """Take off decoration, stars, and an address, a link or another field on the same line."""
    # Patterns with every label are slow to make, so only a text with a colon pays for them.
    if re.search("[:#]", fold(text)):
        text = cut(text, r"[ ,(/]{1,3}<label>\.? ?[:#]")
    text = cut(text, "|".join(_TAILS))
    # A guest's label with no colon; "Guest House" and "The Traveller Inn" are names.
    head = cut(text, "[ (,-]{1,3}(?:<label.guest greeting> (?!.*<lodging dwelling>)|<booking> ?#)")
    text = head if sound_of(head) and is_distinct(head) else text
    text = re.sub(r"\A(?:[☀-➿🌀-🫿\ufe0f①-⑳ ]|\(?[0-9]{1,2}(?:[.)]|:[0-9]{2}) )+", "", text).strip(
        _EDGE
    )
    for left, right in _BRACKETS:
        if text[:1] == left and text[-1:] == right and right not in text[1:-1]:
            text = text[1:-1].strip(_EDGE)
    text = _without_translation(text)
    return text[:-1] if re.search(r"[^\W\d]{3}\.\Z", text) else text


def _without_translation(text: str) -> str:
    parts = re.fullmatch(r"([^(（]{4,80}?) ?[(（]([^()（）]{6,80})[)）]", text)
    return parts[1] if parts and is_japanese(parts[1]) != is_japanese(parts[2]) else text


def trim(text: str) -> str:
    """Take "Booking confirmation" or "Front desk" off a heading."""
    text = skip(text, "(?:<trim own>(?:[ :]{1,2}|(?<=')|(?<=[^ -~]))){1,3}")
    # The label may have lost its colon: "Hotel Hotel Adler".
    text = skip(text, r"(<label.kind>) (?=\1 |.{1,60} \1\Z)|<article> ?<label.name> ")
    return tidy(cut(text, r"[ ,]?<trim>[ .!]{0,2}\Z| <role>| [^ ]{0,6}<office>"))


def is_address(folded: str) -> bool:
    shape = (
        r"<street>|[0-9]{4,5} [a-z]|, [^,]{2,30},|<district>.{1,12}[0-9]|[a-z](?:strasse|weg|platz)"
        r"|\A[0-9]{1,5} [a-z][^,0-9]{3,30}, [a-z]|\A[a-z][^,0-9]{3,30} [0-9]{1,4}, [a-z]"
    )
    # "Market Square, Ludlow" and 香川県小豆郡土庄町 need no number.
    bare = r"<street>, [a-z]|\A<street> [^,]{2,30}, [a-z]|\A[㐀-鿿]{2,3}<district>.{1,6}<district>"
    return pattern(shape if re.search("[0-9]", folded) else bare).search(folded) is not None


def sound_of(name: str) -> int:
    """2 for a name that is plainly a lodging's, 1 for one that may be, or 0."""
    folded = fold(name)
    if has("lodging brand", folded):
        return 2
    ending = words("dwelling_ending", whole=False)
    shape = f"<dwelling>(?!{JAPANESE})|\\A<name_article> |[a-z]{{3}}{ending}(?![a-z])"
    return int(bool(pattern(shape).search(folded)))


def is_distinct(name: str) -> bool:
    """More than "the hotel", a chain or a seller."""
    folded = fold(name)
    rest = pattern("<lodging brand particle article channel agency label>").sub("", folded)
    if pattern("(?:the )?<channel agency>(?:[ .]?[a-z]{2,3})?").fullmatch(folded):
        return False
    return re.search(r"[^\W_]", rest) is not None


def can_be_name(text: str) -> bool:
    """For a text that no label calls a name."""
    folded = fold(text)
    if not 2 <= len(text) <= 80 or re.search(r"[@:=?!。、$€£¥%]|[0-9]{5}|[0-9][/.,-][0-9]", folded):
        return False
    # A word in katakana that runs on is another word: folded, フランス starts as プラン does.
    other = r"<not_name channel agency>(?:(?<![ァ-ー])|(?![ァ-ー]))|<not_name_ending>\Z"
    if pattern(other).search(folded) or not is_distinct(text):
        return False
    own = pattern("<lodging amenity particle>|\\A<dwelling>\\Z").sub("", folded)
    if not (re.search(r"\w", own) and re.search(r"[^\W\d]", folded)) or find_mentions(
        folded, False
    ):
        return False
    if re.search(JAPANESE, text):
        is_other = pattern("[0-9][年月泊名円]|[^ぁ-ゖ ]<topic_mark>[ァ-ヺ㐀-鿿0-9]").search(folded)
        return len(text) <= 40 and not is_other
    return text[0].isalnum() and leading_name(text, in_prose=False) == text


def leading_name(text: str, *, in_prose: bool = True) -> str:
    """The run of capitalised words, and the small words between them, that starts a text."""
    end = 0
    brand = pattern("<brand>").match(text)
    for index, word in enumerate(re.finditer(r"[^ ]+", text)):
        token, folded = word[0], fold(word[0])
        core = re.sub(r"\A(?:[a-z]{1,4}['’]|[(\"“«])", "", token)
        if index > _MAX_WORDS or (in_prose and index and _ends_name(text[word.start() :])):
            break
        is_small = pattern("<particle>|[-/]" + ("" if in_prose else "|in")).fullmatch(folded)
        is_capital = core[:1].isupper() or token[:1].isdigit() or has("brand", folded)
        is_capital |= brand is not None and word.end() <= brand.end()
        if in_prose and pattern("<place_word>").fullmatch(folded) and is_distinct(text[:end]):
            break
        if is_capital or (has("lodging", folded) and not (index and in_prose)):
            stop = in_prose and re.search(r"[,.;:!?)\"”»]+\Z", token)
            if stop and not pattern(r"(?:st|ste|sta|mt|dr|[a-z])\.").fullmatch(folded):
                return text[: word.start() + stop.start()]
            end = word.end()
        elif not is_small or not index or (in_prose and folded in {"-", "/"}):
            break
    return text[:end]


def _ends_name(rest: str) -> bool:
    """A date, a count or a new clause begins here."""
    folded = fold(rest[:40])
    is_label = ":" in folded and pattern("<label> ?:").match(folded)
    return bool(is_label or pattern("|".join(_NAME_ENDS)).match(folded))


def without_people(name: str) -> str:
    """What stands beside a lodging's name, past a dash or a comma, may be a person or a town."""
    name = _without_surname(name)
    own, _, town = name.partition(", ")
    if town and has("lodging dwelling", fold(own)) and is_distinct(own) and sound_of(town) < 2:
        return own
    parts = re.split(" [-–—/] |, ", name, maxsplit=1)
    for own, other in (parts, parts[::-1]) if len(parts) > 1 else ():
        is_person = " " in other or (other is parts[0] and has("lodging", fold(own)))
        if sound_of(own) and is_distinct(own) and not sound_of(other) and is_person:
            return own
    return name


def is_with_place(name: str) -> bool:
    """Some hotels put their district in their name: "The Standard, High Line"."""
    return pattern("<name_article> [^,]{2,30}, [^,]{2,30}").fullmatch(fold(name)) is not None


def _without_surname(name: str) -> str:
    head = cut(name, f"(?: |<of>)<surname>(?: {JAPANESE}{{1,4}})?\\Z")
    return head if sound_of(head) and is_distinct(head) else name
