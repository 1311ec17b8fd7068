"""Reads words such as "running on fumes" or "3/10" as a level of energy and a mood."""

import math
import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tools.words import is_typo_of, words

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_PADDING = frozenset(_LISTS["padding"].split())
# No report of a feeling is longer, and the cap keeps a look at every clause cheap.
MAX_CHARS = 90
# Shorter words have real neighbours: "tried" is not a slip for "tired".
_SHORTEST_TYPO = 7

_RATING = re.compile(
    r"(?:(?:like|about|around|maybe) )*(\d{1,3}(?:\.\d)?)(?:(?:/| out | )(5|10|100))?(?: ish)?"
)
# "Tired of this" is about the thing, and says nothing of energy.
FED_UP = re.compile(r"\b(?:(?:tired|sick|weary) of|fed up)\b", re.IGNORECASE)
_SAID_OF_ONESELF = frozenset(words("i im utterly totally completely absolutely"))
_NUMBERS = words("zero one two three four five six seven eight nine ten")

Key = tuple[str, ...]


def _key(text: str) -> Key:
    # "Sooo tireddd".
    plain = (re.sub(r"([a-z])\1{2,}$", r"\1", word) for word in words(text))
    return tuple(word for word in plain if word not in _PADDING)


def _keys(listed: str) -> set[Key]:
    return {_key(entry) for entry in listed.split(",")} - {()}


def _table(name: str) -> dict[Key, str]:
    return {key: value for value, listed in _LISTS[name].items() for key in _keys(listed)}


_LEVELS, _GAUGE, _MOODS = _table("levels"), _table("gauge"), _table("moods")
_GAUGED_MOODS = {"1": "low", "2": "low", "3": "okay", "4": "good", "5": "good"}
_NEEDS_A_SUBJECT, _NEEDS_FEELING = _keys(_LISTS["needs_a_subject"]), _keys(_LISTS["needs_feeling"])
_LONG_WORDS = {word for key in (*_LEVELS, *_MOODS) for word in key if len(word) >= _SHORTEST_TYPO}
_KNOWN = {word for key in (*_LEVELS, *_MOODS) for word in key}


@dataclass(frozen=True)
class Feeling:
    level: int | None = None
    mood: str | None = None
    # "3 out of 10", to read back the scale that was assumed.
    rating: str = ""


def read(text: str) -> Feeling | None:
    """A text that is nothing but how the speaker feels now."""
    if len(text) > MAX_CHARS or FED_UP.search(text):
        return None
    said = set(words(text))
    feels = not said.isdisjoint(("feel", "feeling", "feelin"))
    has_subject = feels or not said.isdisjoint(_SAID_OF_ONESELF)
    rest, levels, mood = tuple(map(_respelled, _key(text))), [], None
    while rest:
        starts = (rest[:size] for size in range(len(rest), 0, -1))
        key = next((start for start in starts if start in _LEVELS or start in _MOODS), None)
        if key is None or (key in _NEEDS_FEELING and not feels):
            return None
        if key in _NEEDS_A_SUBJECT and not has_subject:
            return None
        levels += [int(_LEVELS[key])] if key in _LEVELS else []
        mood, rest = _MOODS.get(key, mood), rest[len(key) :]
    # "Tired but wired" has no more in the tank than "tired".
    return Feeling(min(levels, default=None), mood) if levels or mood else None


def gauge(text: str) -> Feeling | None:
    """What follows "energy is": a word, or a rating. A bare number is out of ten."""
    if len(text) > MAX_CHARS:
        return None
    key = _key(text)
    if key in _GAUGE:
        return Feeling(int(_GAUGE[key]))
    found = _RATING.fullmatch(" ".join(str(_NUMBERS.index(w)) if w in _NUMBERS else w for w in key))
    if found is None:
        return None
    scale = int(found[2] or (100 if "%" in text else 10))
    if float(found[1]) > scale:
        return None
    level = max(1, math.ceil(float(found[1]) * 5 / scale))
    return Feeling(level, rating=f"{found[1]} out of {scale}")


def mood(text: str) -> Feeling | None:
    """What follows "mood is", where "good" and "okay" are not about energy."""
    key = _key(text[:MAX_CHARS])
    named = _MOODS.get(key) or _GAUGED_MOODS.get(_GAUGE.get(key, ""))
    return Feeling(mood=named) if named else None


@lru_cache(maxsize=5_000)
def _respelled(word: str) -> str:
    if word in _KNOWN or len(word) < _SHORTEST_TYPO - 1:
        return word
    return next((known for known in _LONG_WORDS if is_typo_of(word, known)), word)
