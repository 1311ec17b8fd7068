"""What sort of job a task is, and how much it takes, going by its title."""

import tomllib
from functools import lru_cache
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any

from tools.words import EMPTY_WORDS, VERB_STEMS, stem, words

OTHER = "other"
# The middle of the scale, for a job that nothing is known about.
USUAL_EFFORT = 3

# What follows one of these says who or what a job is for, and not what it is.
PREPOSITIONS = frozenset(
    ["for", "to", "about", "with", "from", "at", "on", "in", "before", "after", "by", "re"]
)

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


_VAGUE, _LARGER, _SMALLER = (_stems(_DATA[name]) for name in ("vague", "larger", "smaller"))
_KINDS: dict[str, dict[str, Any]] = _DATA["kinds"]
_BY_VERB = {verb: name for name, kind in _KINDS.items() for verb in _stems(kind["verbs"])}
_BY_NOUN = {noun: name for name, kind in _KINDS.items() for noun in _stems(kind["nouns"])}
# Verbs that are as often the first half of a name: "phone bill", "book report".
_ALSO_NOUNS = _stems("phone book")

KINDS = (*_KINDS, OTHER)


@lru_cache(maxsize=2_000)
def kind_of(title: str) -> str:
    """One of `KINDS`."""
    said = words(title)
    opening = list(dropwhile(lambda word: word in EMPTY_WORDS or stem(word) in _VAGUE, said))
    if not opening:
        return OTHER
    head = [stem(word) for word in takewhile(lambda word: word not in PREPOSITIONS, opening)]
    # A name ends in what it is: "tax form", "kitchen report".
    noun = next((_BY_NOUN[word] for word in head[-1:] if word in _BY_NOUN), None)
    first, after = stem(opening[0]), opening[1:2]
    # "Call of duty" is a name.
    if after == ["of"]:
        return OTHER
    if first in _ALSO_NOUNS and len(head) == 2 and noun in ("money", "writing"):
        return noun
    if first in _BY_VERB:
        return _BY_VERB[first]
    if first == "send":
        return noun if noun in ("money", "errand", "paperwork") else "email"
    # "Cancel the gym" is no exercise, and "paint the kitchen" no cleaning.
    if first in VERB_STEMS and first not in _BY_NOUN and noun not in ("paperwork", "errand"):
        return OTHER
    return "paperwork" if head[0] == "tax" else noun or OTHER


@lru_cache(maxsize=2_000)
def effort_of(title: str) -> int:
    """From 1, which can be done from the sofa, to 5, which wants a good day."""
    kind, said = kind_of(title), frozenset(map(stem, words(title)))
    if kind == OTHER:
        return USUAL_EFFORT - bool(said & _SMALLER)
    effort: int = _KINDS[kind]["effort"]
    # A call about the taxes is still only a call.
    grows = kind in ("paperwork", "cleaning", "writing") and bool(said & _LARGER)
    return max(1, min(5, effort + grows - bool(said & _SMALLER)))
