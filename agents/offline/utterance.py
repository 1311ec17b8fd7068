"""A message as words and clauses, with a way back to exactly what was typed."""

import re
from functools import cached_property

from agents.offline.phrasebook import phrasebook
from agents.offline.spelling import respelled
from tools.words import EMPTY_WORDS, is_past_tense, tokens

_ABBREVIATIONS = frozenset(
    ["dr", "mr", "mrs", "ms", "st", "prof", "vs", "etc", "no", "a", "p", "m", "e", "g", "i"]
)
_PAUSE = re.compile(r"[,;\n!?…]|\.(?!\d)|\s[-–—]+\s")
_COLON = re.compile(r"[:\n]|\s[-–—]+\s")
_LEFT_EDGE = re.compile(r"^(?:[\s,;:.!?…]|[-–—]+\s)+")
# In "remind me to say thanks", the thanks are not for Pattern.
_TAKES_AN_OBJECT = frozenset(
    ["say", "saying", "send", "give", "write", "my", "a", "the", "is", "its"]
)
# Before these, "no" is a denial and not a filler.
_DENIABLE = frozenset(["need", "more", "longer", "point"])
_LONGEST_FILLER = 6


class Utterance:
    """Positions count words: position 2 lies between the second word and the third."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = tokens(text)
        self.words = respelled([token.word for token in self._tokens])

    def gap(self, at: int) -> str:
        """The spaces and punctuation at a position."""
        start = self._tokens[at - 1].end if at else 0
        return self.text[start : self._tokens[at].start if at < len(self._tokens) else None]

    def colon_before(self, at: int) -> bool:
        return bool(_COLON.search(self.gap(at)))

    def typed(self, start: int, end: int, *, whole: bool = False) -> str:
        """These words as typed, with the brackets and signs that cling to them."""
        if start >= end:
            return ""
        left = _LEFT_EDGE.sub("", self.gap(start)) if start else self.gap(0).lstrip()
        right = self.gap(end).rstrip(" \t\n,;:" if whole else " \t\n,;:.!?…-–—*•")
        return left + self.text[self._tokens[start].start : self._tokens[end - 1].end] + right

    @cached_property
    def pauses(self) -> list[int]:
        """The positions at which a clause may end, the last one included."""
        joiners = phrasebook().joiners
        inner = range(1, len(self.words))
        return [
            *(at for at in inner if self.is_marked(at) or self.words[at] in joiners),
            len(self.words),
        ]

    def is_marked(self, at: int) -> bool:
        """Whether punctuation separates the words on either side."""
        gap = self.gap(at)
        abbreviated = gap.strip() == "." and self.words[at - 1] in _ABBREVIATIONS
        return bool(_PAUSE.search(gap)) and not abbreviated

    def follows_a_bare_no(self, at: int) -> bool:
        """ "No meds taken" denies, where "no, meds taken" and "no i took them" correct."""
        word = self.words[at] if at < len(self.words) else ""
        is_a_thing = word.isalpha() and word not in EMPTY_WORDS and not is_past_tense(word)
        return is_a_thing and self._follows_no(at)

    def _follows_no(self, at: int) -> bool:
        return at > 0 and self.words[at - 1] == "no" and not self.gap(at).strip()

    def starts(self, start: int, end: int) -> list[int]:
        """Where a request may begin: at `start`, or after any "ok", "ugh" or "can you"."""
        found = [start]
        for at in found:
            for stop in range(at + 1, min(at + _LONGEST_FILLER + 1, end)):
                is_filler = tuple(self.words[at:stop]) in phrasebook().openers
                denies = self.words[stop] in _DENIABLE and self._follows_no(stop)
                if is_filler and not denies and stop not in found:
                    found.append(stop)
        # Only the nearest fillers can be part of a phrase.
        return sorted(found)[-_LONGEST_FILLER:]

    def ends(self, start: int, end: int) -> list[int]:
        """Where a request may end: at `end`, or before any "please" or "thanks"."""
        found = [end]
        for at in found:
            for stop in range(max(start + 1, at - _LONGEST_FILLER), at):
                is_object = self.words[stop - 1] in _TAKES_AN_OBJECT and not self.is_marked(stop)
                is_filler = tuple(self.words[stop:at]) in phrasebook().closers and not is_object
                if is_filler and stop not in found and len(found) < _LONGEST_FILLER:
                    found.append(stop)
        return found

    def core(self, start: int = 0, end: int | None = None) -> str:
        """The words without the fillers around them."""
        end = len(self.words) if end is None else end
        start = self.starts(start, end)[-1]
        return self.typed(start, min(self.ends(start, end)))
