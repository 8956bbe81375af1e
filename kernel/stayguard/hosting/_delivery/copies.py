"""Whether a shown message is the whole of a sent text, with at most a signature after it."""

import re
from itertools import takewhile
from typing import Final

from ...text.vocabulary import Vocabulary
from .pieces import Masks, ends_of, pieces_of
from .spelling import level, squeeze, without_html

# Letters and digits. Templates often open with a line such as "Thank you for your message!".
_DISTINCTIVE: Final = 40
_MORE_THAN_A_WORD: Final = 12
_LONGEST_SIGNATURE: Final = 1_000
# Masks leave a few ways to read a copy. Keeping no more than this keeps the time linear.
_READINGS: Final = 16
_RULE: Final = re.compile(r"[-_=*~]{2,}|-(?= *\n)")
_LEAD_IN: Final = " \n-_=*~|(["
_NAME_LINE: Final = re.compile(r"(?:[^\W\d_]|[ '&|,·-])+")
_WORD: Final = re.compile(r"[^\W\d_]+")
_LONGEST_NAME: Final = 5
_LONGEST_PARTICLE: Final = 3


class _Signatures:
    def __init__(self, vocabulary: Vocabulary) -> None:
        lists = vocabulary._lists("delivery")
        footers, closings, talk = (
            "|".join(map(re.escape, lists[name])) for name in ("footers", "closings", "talk")
        )
        self.footer = re.compile(f"(?:{footers})(?![a-z])")
        self.closing = re.compile(rf"(?:{closings})(?: ?,|[.!]? *(?:\n|\Z))")
        self.talk = re.compile(f"(?<![a-z])(?:{talk})(?![a-z])")

    def is_name(self, tail: str, written: str) -> bool:
        """Tell whether `tail`, the folded end of `written`, is a line such as "Ana, Casa Rosa"."""
        count = len(_WORD.findall(tail))
        if not (0 < count <= _LONGEST_NAME and _NAME_LINE.fullmatch(tail)):
            return False
        words = _WORD.findall(written)[-count:]
        small = [word for word in words if word[0].islower()]
        is_titled = len(small) < count and all(len(word) <= _LONGEST_PARTICLE for word in small)
        return is_titled and not self.talk.search(tail)


class SentText:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        sent = level(without_html(text))
        self._whole = squeeze(sent)[0]
        self._pieces = pieces_of(sent)
        words = "".join(piece.text for piece in self._pieces if piece.kind == "words")
        self._weight = sum(map(str.isalnum, words))
        closing = takewhile(lambda piece: piece.kind != "words", reversed(self._pieces))
        self._last_contact = next((each.text for each in closing if each.kind == "contact"), "")
        self._masks = vocabulary._derive(Masks)
        self._signatures = vocabulary._derive(_Signatures)

    def is_shown_by(self, text: str, *, has_our_id: bool) -> bool:
        written = without_html(text)
        copy = level(written)
        shown, word_ends = squeeze(copy)
        weight = _DISTINCTIVE if has_our_id else self._weight
        exact = {len(self._whole)} if shown.startswith(self._whole) else set()
        # Without words of its own, a spoilt copy could be that of any link or emoji.
        ends = exact | self._ends(shown) if weight else exact
        for end in ends & word_ends.keys():
            # Where a closing link is missing, what follows may be another in its place.
            is_cut = self._last_contact not in shown[:end]
            if self._is_signature(copy[word_ends[end] :], written, weight, is_cut=is_cut):
                return True
        return False

    def _ends(self, shown: str) -> set[int]:
        places = {0}
        for piece in self._pieces:
            ends = {end for at in places for end in ends_of(piece, shown, at, self._masks)}
            if not (places := set(sorted(ends)[-_READINGS:])):
                break
        return places

    def _is_signature(self, rest: str, written: str, weight: int, *, is_cut: bool) -> bool:
        tail = rest.strip(" \n")
        if not tail or len(tail) > _LONGEST_SIGNATURE:
            return not tail
        words, signatures = tail.lstrip(_LEAD_IN), self._signatures
        on_new_line = rest.lstrip(" ").startswith("\n")
        # "Keys sent via post" is no copy of "Keys".
        is_set_off = on_new_line or words != tail or not self._whole[-1].isalnum()
        if is_set_off and signatures.footer.match(words):
            return True
        after_sentence = weight >= _MORE_THAN_A_WORD and self._whole.endswith((".", "!", "?"))
        if not (on_new_line or after_sentence):
            return False
        if _RULE.match(tail) or signatures.closing.match(words):
            return True
        if weight >= _MORE_THAN_A_WORD and signatures.is_name(words, written):
            return True
        tells_a_number = re.search("[0-9]", tail) and signatures.talk.search(tail)
        return on_new_line and weight >= _DISTINCTIVE and not (is_cut or tells_a_number)
