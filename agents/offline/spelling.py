"""Reads slips, shorthand and autocorrect as the words that the phrases use.

Only matching sees these. What goes into a slot stays as it was typed.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from agents.offline.phrasebook import phrasebook
from tools.words import HEDGES, is_typo_of

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_KEYWORDS = _LISTS["keywords"].split()
_REAL_WORDS = frozenset(_LISTS["real_words"].split()) | HEDGES
_SHORTHAND: dict[str, str] = {
    typed: word for word, forms in _LISTS["shorthand"].items() for typed in forms.split()
}
_IN_CONTEXT = [(re.compile(pattern), word) for pattern, word in _LISTS["in_context"].items()]
_CONTEXTUAL = frozenset(_LISTS["contextual"].split())
# In a shorter word, a dropped letter too often leaves another word.
_SHORTEST_WITH_A_DROP = 8


def respelled(typed: list[str]) -> list[str]:
    said = [_respelled(word) for word in typed]
    for at, word in enumerate(said):
        if word in _CONTEXTUAL:
            near = " ".join([*said[max(at - 2, 0) : at], f"<{word}>", *said[at + 1 : at + 4]])
            said[at] = next((meant for rule, meant in _IN_CONTEXT if rule.search(near)), word)
    return said


@lru_cache(maxsize=5_000)
def _respelled(word: str) -> str:
    if word in _SHORTHAND:
        return _SHORTHAND[word]
    known = phrasebook().words
    if word in known or word in _REAL_WORDS or len(word) < 3 or not word.isalpha():
        return word
    # "Pleeease", "doneee".
    shorter = (re.sub(r"(.)\1{2,}", letters, word) for letters in (r"\1", r"\1\1"))
    return (
        next((form for form in shorter if form in known), None)
        or _slips().get(word)
        or next((keyword for keyword in _KEYWORDS if is_typo_of(word, keyword)), word)
    )


@cache
def _slips() -> dict[str, str]:
    """Two letters swapped, or one dropped, after the first."""
    slips = {}
    for word in sorted(word for word in phrasebook().words if len(word) > 3):
        for at in range(1, len(word) - 1):
            slips[word[:at] + word[at + 1] + word[at] + word[at + 2 :]] = word
            if len(word) >= _SHORTEST_WITH_A_DROP and at < len(word) - 2:
                slips[word[:at] + word[at + 1 :]] = word
    return slips
