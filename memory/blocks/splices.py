"""The difference between two texts, in whole words or whole lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

# Where a script has no spaces, a clause counts as one word, so that no merge can cut into it.
_WORD = re.compile(r"\s+|[、。，：；！？]|[^\s、。，：；！？]+")
_LINE = re.compile(r".*\n|.+")


@dataclass(frozen=True, order=True)
class Splice:
    """Put `text` in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str


def by_words(old: str, new: str) -> list[Splice]:
    return _between(_WORD.findall(old), _WORD.findall(new))


def by_lines(old: str, new: str) -> list[Splice]:
    return _between(_LINE.findall(old), _LINE.findall(new))


def spliced(text: str, splices: Iterable[Splice]) -> str:
    for splice in sorted(splices, reverse=True):
        text = text[: splice.start] + splice.text + text[splice.end :]
    return text


def _between(old: list[str], new: list[str]) -> list[Splice]:
    # Most edits are in one place, and matching what lies around it would take most of the time.
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    offsets = [0, *accumulate(map(len, old))][head:]
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    # A space that two texts share is no sign that the words around it are related.
    steps = SequenceMatcher(str.isspace, old, new).get_opcodes()
    return [
        Splice(offsets[start], offsets[end], "".join(new[new_start:new_end]))
        for action, start, end, new_start, new_end in steps
        if action != "equal"
    ]


def _shared(one: list[str], other: list[str]) -> int:
    """How many pieces both begin with."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
