"""Asks the shipped classifiers what some words may mean, and which of them fill a slot."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from agents.classifier.vectors import Vector
from agents.offline import features
from agents.offline.meanings import Meaning, meanings
from agents.offline.phrasebook import phrasebook
from agents.offline.utterance import Utterance
from tools.words import is_typo_of, stem

if TYPE_CHECKING:
    from agents.classifier.linear import Linear

WEIGHTS = Path(__file__).with_name("weights")
# Longer than this, a message is prose, and no one meaning is that of all of it.
MAX_WORDS = 70
# Added to a word's log odds of being in a slot, since a stray word in a title does less harm than
# a lost one. On held-out examples, these cut the slots that lose a word from 31% to 8%.
KEEP = 0.5
KEEP_IF_STRANGE = 3.0


@dataclass(frozen=True)
class Likely:
    meaning: Meaning
    # Of its intent, which other meanings may share.
    chance: float
    # Of this meaning alone.
    own_chance: float


def ranked(said: Utterance, vector: Vector | None) -> list[Likely]:
    """The best meaning for each intent, the likeliest first."""
    if not 0 < len(said.words) <= MAX_WORDS:
        return []
    seen = features.of_message([_respelled(word) for word in said.words], asks="?" in said.text)
    chances = classifier("words" if vector is None else "meaning").probabilities(seen, vector)
    by_intent: dict[str, list[str]] = defaultdict(list)
    for key in chances.keys() & meanings().keys():
        by_intent[meanings()[key].intent].append(key)
    found = []
    for keys in by_intent.values():
        best = max(keys, key=chances.__getitem__)
        found.append(Likely(meanings()[best], sum(chances[key] for key in keys), chances[best]))
    return sorted(found, key=lambda likely: -likely.chance)


def slot_in(said: Utterance, meaning: Meaning) -> range:
    """The run of words most likely to be the slot's. It is empty if none is likelier than not."""
    best, best_odds, start, odds = range(0), 0.0, 0, 0.0
    for at in range(len(said.words) if meaning.slot else 0):
        chances = classifier("slots").probabilities(features.of_word(said.words, at, meaning.key))
        if odds <= 0:
            start, odds = at, 0.0
        odds += math.log(max(chances["in"], 1e-6) / max(chances["out"], 1e-6))
        odds += KEEP + KEEP_IF_STRANGE * _is_strange(said.words[at], meaning)
        if odds > best_odds:
            best, best_odds = range(start, at + 1), odds
    return best


def _is_strange(word: str, meaning: Meaning) -> bool:
    """No example has it outside its braces, and it is no filler, time or number."""
    is_filler = phrasebook().is_filler(word)
    return not (is_filler or stem(word) in meaning.frame or features.is_a_quantity(word))


def warm_up() -> None:
    for name in ("meaning", "slots"):
        classifier(name)
    ranked(Utterance("hello"), None)


@cache
def classifier(name: str) -> "Linear":
    from agents.classifier.linear import Linear

    return Linear.load(WEIGHTS / f"{name}.npz")


@lru_cache(maxsize=5_000)
def _respelled(word: str) -> str:
    """A word that no example has is taken for one that is a slip away, if there is one."""
    known = _vocabulary().get(word[0], ())
    return word if word in known else next((k for k in known if is_typo_of(word, k)), word)


@cache
def _vocabulary() -> dict[str, list[str]]:
    by_initial = defaultdict(list)
    for name in classifier("words").features:
        if name.startswith(features.EXACT):
            by_initial[name[1]].append(name[1:])
    return by_initial
