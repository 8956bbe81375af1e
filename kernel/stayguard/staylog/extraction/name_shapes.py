"""Where a hotel's name starts and ends, and whether a text can be one."""

import re
from itertools import groupby, islice, pairwise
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
_BULLETS: Final = (
    r"\A(?:[■□●◆☀-➿🌀-🫿\ufe0f①-⑳ \u3000]|[(（]?[0-9]{1,2}(?:[.)）]|:[0-9]{2}|[㐀-鿿]目)[ \u3000])+"
)
_TAILS: Final = (
    r"[ (<\[]{1,2}(?:https?:|www\.)",
    r"[ ,(-]{1,3}(?:tel|fax)[ .](?![a-z]{4}(?![a-z]))",  # Not in "Tel Aviv".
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
    r"[0-9]{1,2}(?:[/:-]|\. ?(?:[0-9]|<month>)|<ordinal>| <to of month night>)",
    "[0-9]{4}[./-][0-9]|[0-9]{5}",
)
# "St.", "J.K." and "Trunk(Hotel)" end no sentence.
_NO_STOP: Final = r"<abbreviation>\.|(?:[a-z]\.){1,4}|[a-z]+\([a-z]+\)"
_MAX_WORDS: Final = 10
_MANY_WORDS: Final = 3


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
    text = _before_label(text) if re.search("[:#：＃]", text) else text
    text = cut(re.sub(_BULLETS, "", text), "|".join(_TAILS))
    text = re.sub(r"(?<=\w) \([a-z][^()]*\)\Z| - [^-,]{2,30}, [A-Z]{2}\Z", "", text)
    # A guest's label with no colon; "Guest House" and "The Traveller Inn" are names.
    head = cut(text, "[ (,-]{1,3}(?:<label.guest greeting> (?!.*<lodging dwelling>)|<booking> ?#)")
    text = head if sound_of(head) and is_distinct(head) else text
    text = text.strip(_EDGE)
    for left, right in _BRACKETS:
        if text[:1] == left and text[-1:] == right and right not in text[1:-1]:
            text = text[1:-1].strip(_EDGE)
    text = _without_translation(text)
    return text[:-1] if re.search(r"[^\W\d]{3}\.\Z", text) else text


def _before_label(text: str) -> str:
    folded, origins = fold_with_origins(text)
    for gap in re.finditer("[ ,(/]{1,3}", folded):
        label = pattern("<label>").match(folded, gap.end())
        if label and re.match(r"\.? ?[:#]", folded[label.end() - label[0].endswith("#") :][:4]):
            return text[: origins[gap.start()] if origins else gap.start()]
    return text


def _without_translation(text: str) -> str:
    parts = re.fullmatch(r"([^(（]{4,80}?) ?[(（]([^()（）]{6,80})[)）]", text)
    is_reading = parts and re.fullmatch("[ぁ-ゖー \u3000]+", parts[2])
    is_other = parts and (is_reading or is_japanese(parts[1]) != is_japanese(parts[2]))
    return parts[1].rstrip() if parts and is_other else text


def trim(text: str) -> str:
    """Take "Booking confirmation" or "Front desk" off a heading."""
    text = skip(text, "(?:<trim own>(?:[ :]{1,2}|(?<=')|(?<=[^ -~]))){1,3}")
    # The label may have lost its colon: "Hotel Hotel Adler".
    text = skip(text, r"(<label.kind>) (?=\1 |.{1,60} \1\Z)|<article> ?<label.name> ")
    text = tidy(cut(text, r"[ ,]?<trim>[ .!]{0,2}\Z| <role>| [^ ]{0,6}<office>"))
    return without_lead(text)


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
    shapes = (
        f"<dwelling>(?!{JAPANESE})|\\A<name_article>[ ・]|[a-z]{{3}}{ending}(?![a-z])",
        "(?<=[ァ-ー]{3})(?=[ァ-ー])<dwelling>[㐀-鿿]|\\A<destination> ..|[ァ-ー]{3} ?<destination>",
    )
    return int(bool(pattern("|".join(shapes)).search(folded)))


def is_proper(name: str) -> bool:
    """More than one word, and none that shows it to be a code, a place, a firm or an event."""
    folded = fold(name)
    if sound_of(name):
        return " " in folded or is_japanese(name)
    if re.search("[,/:(]|[0-9]{3}", folded) or pattern(r"<other_proper>|\A<given> ").search(folded):
        return False
    if not is_japanese(name):
        return " " in folded
    is_person = re.fullmatch("[㐀-鿿々]{1,3} [^ ]{1,4}|[ァ-ー]+ [ァ-ー]+|[ぁ-ゖ]+ [ぁ-ゖ]+", folded)
    return bool(re.search(" |[ァ-ー]{4}[㐀-鿿]{2}", folded)) and not is_person


def is_worded(name: str) -> bool:
    """It sounds like a lodging, or is longer than towns and people commonly are."""
    is_long = is_japanese(name) or sum(word[0].isupper() for word in name.split()) >= _MANY_WORDS
    return sound_of(name) > 0 or (is_long and is_proper(name))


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
    if pattern(other).search(pattern("<in_name>").sub("", folded)) or not is_distinct(text):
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
    tokens = list(islice(re.finditer(r"[^ ]+", text), _MAX_WORDS + 1))
    kept = _in_name_phrases([word[0] for word in tokens])
    for index, word in enumerate(tokens):
        token, folded = word[0], fold(word[0])
        core = re.sub(r"\A(?:[a-z]{1,4}['’]|[(\"“«])", "", token)
        if in_prose and index and index not in kept and _ends_name(text[word.start() :]):
            break
        is_small = _is_small(folded, text[:end], in_prose)
        is_capital = core[:1].isupper() or token[:1].isdigit() or has("brand", folded)
        is_capital |= brand is not None and word.end() <= brand.end()
        if in_prose and pattern("<place_word>").fullmatch(folded) and is_distinct(text[:end]):
            break
        if is_capital or (has("lodging", folded) and not (index and in_prose)):
            stop = in_prose and re.search(r"[,.;:!?)\"”»]+\Z", token)
            if stop and not pattern(_NO_STOP).fullmatch(folded):
                is_quoted = stop[0][0] in '"”»' and re.search(' ["“«]', text[: word.end()])
                return text[: word.start() + stop.start() + bool(is_quoted)]
            end = word.end()
        elif (
            not is_small
            or not index
            or (in_prose and folded in {"-", "/"} and not _is_tail(text[word.end() :]))
        ):
            break
    return text[:end]


def _in_name_phrases(tokens: list[str]) -> set[int]:
    """In "am Dom" and "am See", the second word is neither a weekday nor an English verb."""
    pairs = (fold(" ".join(pair)) for pair in pairwise(tokens))
    starts = [at for at, pair in enumerate(pairs) if pattern("<in_name>").match(pair)]
    return {*starts, *(at + 1 for at in starts)}


def _is_small(folded: str, name: str, in_prose: bool) -> bool:
    """After a whole name, most prepositions start something else. After "Hotel" they do not."""
    if pattern("<particle>|[-/]" + ("" if in_prose else "|[a-z]{2}")).fullmatch(folded):
        return True
    is_opening = pattern("<first_particle>").fullmatch(folded)
    return bool(is_opening and pattern("<lodging dwelling>").fullmatch(fold(name)))


def _is_tail(rest: str) -> bool:
    return pattern(" <name_tail>").match(fold(rest[:40])) is not None


def _ends_name(rest: str) -> bool:
    """A date, a count or a new clause begins here."""
    folded = fold(rest[:40])
    head, colon, _ = folded.partition(":")
    # In "Birch Resort: 2 May", the word is no label.
    is_label = colon and pattern("<label>").fullmatch(head.rstrip()) and not has("lodging", head)
    return bool(is_label or pattern("|".join(_NAME_ENDS)).match(folded))


def without_people(name: str) -> str:
    """What stands beside a lodging's name, past a dash or a comma, may be a person or a town."""
    name = _without_surname(name)
    if (own := without_town(name)) != name:
        return own
    parts = re.split(" [-–—/] |, ", name, maxsplit=1)
    if has("brand name_tail", fold(name)) and ", " not in name:
        return name
    for own, other in (parts, parts[::-1]) if len(parts) > 1 else ():
        is_person = " " in other or (other is parts[0] and has("lodging", fold(own)))
        if sound_of(own) and is_distinct(own) and not sound_of(other) and is_person:
            return own
    return name


def without_town(name: str) -> str:
    """A chain's branches differ in just that part, so after a dash they keep it."""
    parts = re.fullmatch("(.+?)(, | [-–—] )([^0-9]+)", name)
    if not parts or (parts[2] != ", " and has("brand name_tail", fold(name))):
        return name
    is_whole = has("lodging dwelling brand", fold(parts[1])) and is_distinct(parts[1])
    return parts[1] if is_whole and sound_of(parts[3]) < 2 else name


def without_lead(name: str) -> str:
    """Capitals run on through "Message from Hotel Sol" and "the Hayloft at Birch Farm"."""
    if not re.match("[^ ]+ [a-z]", name):
        return name
    shape = "[a-z]+ (?:<at_word> (?=.*<lodging dwelling>)|(?:<particle> ){1,2}(?=<lodging> ))"
    rest = skip(name, f"(?!<name_article lodging brand dwelling>){shape}")
    return rest if is_distinct(rest) else name


def without_heading(text: str) -> str:
    """In a Japanese heading, spaces part the name from what the document is."""
    other = pattern("(?:[a-z]{0,4}|[おこ])<not_name office role>")  # Folded, ご is こ.
    runs = groupby(re.split("(?<=[ \u3000])", text), lambda part: bool(other.match(fold(part))))
    names = [tidy("".join(run)) for is_other, run in runs if not is_other]
    names = [name for name in names if sound_of(name)]
    return names[0] if len(names) == 1 and "】" not in text else text


def is_with_place(name: str) -> bool:
    """Some hotels put their district in their name: "The Standard, High Line"."""
    return pattern("<name_article> [^,]{2,30}, [^,]{2,30}").fullmatch(fold(name)) is not None


def _without_surname(name: str) -> str:
    head = cut(name, f"(?: |<of>)<surname>(?: {JAPANESE}{{1,4}})?\\Z")
    return head if sound_of(head) and is_distinct(head) else name
