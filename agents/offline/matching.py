"""Chooses the phrase that best fits a run of words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from agents.offline.phrasebook import Phrase
from agents.offline.template import Filled
from agents.offline.utterance import Utterance
from tools.context import Context
from tools.slots import OPEN_SLOT_TYPES, SLOT_TYPES
from tools.words import is_past_tense

# Below this, a slot holds only a guess at a thing, and a plainer reading is preferred.
CONFIDENT = 0.75

# A page of ordinary requests needs a few hundred. The cap keeps a turn to about a second, so
# that no paste can hold up a reminder.
MAX_SLOT_TESTS = 1_500

_ASKING = frozenset(
    "is are was were has am do does when what why how who whether if should".split()
)
_SUBJECTS = frozenset(["i", "you", "u", "we", "he", "she", "they"])


class TooTangled(Exception):
    """The message has more possible readings than are worth trying."""


class Tier(IntEnum):
    # Small talk, or a phrase that is there to say "I can't find that".
    LAST_RESORT = 0
    # A slot holds words that only partly name a thing.
    GUESS = 1
    # No set phrase, but the words name a thing: "called the dentist".
    IMPLIED = 2
    PLAIN = 3


@dataclass(frozen=True)
class Fit:
    phrase: Phrase
    slots: dict[str, str]
    # That of its worst slot.
    score: float
    # How many words went into slots that take anything, and into any slot.
    free_words: int
    slot_words: int

    @property
    def tier(self) -> Tier:
        if self.score < CONFIDENT:
            return Tier.GUESS
        if self.phrase.talk or (self.phrase.last_resort and self.free_words):
            return Tier.LAST_RESORT
        return Tier.IMPLIED if self.phrase.last_resort else Tier.PLAIN

    @property
    def rank(self) -> tuple[int, int, float, bool, int]:
        return self.tier, -self.free_words, self.score, not self.phrase.yields, -self.slot_words


class Matcher:
    def __init__(self, ctx: Context, said: Utterance) -> None:
        self._ctx, self._said = ctx, said
        self._typed = cache(said.typed)
        self._scores: dict[tuple[str, str, str], float] = {}

    def best(self, phrases: Iterable[Phrase], start: int, end: int) -> Fit | None:
        """The best fit that covers these words, apart from the fillers at either end."""
        return max(self._fits(phrases, start, end), key=lambda fit: fit.rank, default=None)

    def _fits(self, phrases: Iterable[Phrase], start: int, end: int) -> Iterator[Fit]:
        said = self._said
        present = set(said.words[start:end])
        possible = [p for p in phrases if p.template.could_match(present)]
        for first in said.starts(start, end) if possible else ():
            asks = self._asks(first, end)
            for last in said.ends(first, end):
                is_untrue = asks or self._denies(first, last)
                for phrase in possible:
                    if (phrase.is_claim and is_untrue) or (phrase.keeps_all and last != end):
                        continue
                    for filled in phrase.template.matches(
                        said.words, said.colon_before, first, last
                    ):
                        if fit := self._fit(phrase, filled):
                            yield fit

    def _asks(self, start: int, end: int) -> bool:
        first, second = [*self._said.words[start : min(start + 2, end)], ""][:2]
        inverted = first in ("did", "have", "had", "will") and second in _SUBJECTS
        return inverted or first in _ASKING or "?" in self._said.gap(end)

    def _denies(self, start: int, end: int) -> bool:
        """ "No laundry done", and not the correction "no thursday"."""
        said = self._said
        return said.follows_a_bare_no(start) and any(
            is_past_tense(word) or word in ("done", "taken") for word in said.words[start:end]
        )

    def _fit(self, phrase: Phrase, filled: tuple[Filled, ...]) -> Fit | None:
        score = 1.0
        # Phrases end with their cheapest test, such as "has something just rung?".
        for each in reversed(filled):
            score = min(score, self._score(each))
            if not score:
                return None
        slots = {
            each.slot.name: self._said.typed(each.start, each.end, whole=phrase.keeps_all)
            for each in filled
            if each.slot.name != "_"
        }
        free = sum(each.end - each.start for each in filled if each.slot.type in OPEN_SLOT_TYPES)
        return Fit(phrase, slots, score, free, sum(each.end - each.start for each in filled))

    def _score(self, filled: Filled) -> float:
        if filled.slot.type is None:
            return 1.0
        text = self._typed(filled.start, filled.end)
        key = (filled.slot.type, text, self._ctx.lead_up)
        if key not in self._scores:
            if len(self._scores) == MAX_SLOT_TESTS:
                raise TooTangled
            self._scores[key] = SLOT_TYPES[filled.slot.type](self._ctx, text)
        return self._scores[key]
