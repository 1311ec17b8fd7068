"""Takes a question apart: the words that must be found, what it asks for, and about when."""

import re
import string
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from memory.archive.spacing import EMOJI, HYPHENATED, UNSPACED
from tools.builtin.periods import Period, find_period
from tools.when import Frame
from tools.words import EMPTY_WORDS, forms_of, stem, words

# Each one costs a look-up in the index, and a real question has half a dozen.
MAX_TERMS = 24

WORD_LISTS = {
    name: frozenset(listed.split())
    for name, listed in tomllib.loads(Path(__file__).with_name("words.toml").read_text()).items()
}
_ASKING = WORD_LISTS["asking"]
_ALIKE = {word: group.split("/") for group in WORD_LISTS["alike"] for word in group.split("/")}

_WORD = re.compile(rf"[{UNSPACED}]+|[{EMOJI}]|(?:(?![{UNSPACED}])[^\W_])+")
# Most text needs only splitting, which is five times as fast.
_MARKS = "‘’“”–—…"
_UNPLAIN = re.compile(rf"[^\x00-\x7f{_MARKS}]")
_SPACES = str.maketrans(dict.fromkeys(string.punctuation + _MARKS, " "))
_JOINED = re.compile("-[a-z]")
_IS_UNSPACED = re.compile(f"[{UNSPACED}]")

Asks = Literal["where", "when", "what", "about"]


# Compared by identity, since ranking puts each in hundreds of sets.
@dataclass(frozen=True, eq=False)
class Term:
    """One word of a query. An entry holds it if it holds any of its spellings."""

    spellings: tuple[str, ...]
    stems: frozenset[str]

    @classmethod
    def of(cls, *spellings: str) -> "Term":
        forms = sorted({form for word in spellings for form in forms_of(word)})
        return cls(tuple(forms), frozenset(map(_stem, spellings)))


@dataclass(frozen=True)
class Query:
    terms: list[Term]
    period: Period | None
    asks: Asks | None
    # It names nothing to look for, apart perhaps from a period.
    is_vague: bool


def read_query(text: str, frame: Frame) -> Query:
    period = find_period(text, frame)
    rest = (period.rest if period else text).lower()
    said = list(_words(rest, singles=False))
    telling = [word for word in said if word not in EMPTY_WORDS and word not in _ASKING]
    # "To be or not to be" is a query too.
    wanted = telling or list(_words((period.words if period else rest).lower(), singles=False))
    joined = {
        part: word.replace("-", "") for word in HYPHENATED.findall(rest) for part in word.split("-")
    }
    terms = (Term.of(word, joined.get(word, word), *_ALIKE.get(word, ())) for word in wanted)
    return Query(list({term.stems: term for term in terms}.values())[:MAX_TERMS], period, _asks(said), not telling)


def stems_in(text: str) -> list[str]:
    return list(map(_stem, words_in(text)))


def words_in(text: str) -> list[str]:
    """Every word that a term could match, in lower case."""
    text = text.lower()
    is_plain = text.isascii() or not _UNPLAIN.search(text)
    found = text.translate(_SPACES).split() if is_plain else list(_words(text, singles=True))
    if _JOINED.search(text):
        found += [word.replace("-", "") for word in HYPHENATED.findall(text)]
    return found


def _words(text: str, *, singles: bool) -> Iterator[str]:
    """Unspaced text comes as overlapping pairs of characters, the length of most of its words."""
    for word in _WORD.findall(text):
        if len(word) > 1 and _IS_UNSPACED.match(word):
            yield from (word[at : at + 2] for at in range(len(word) - 1))
            yield from word if singles else ()
        else:
            yield word


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return stem("".join(words(word)) or word)


def _asks(said: list[str]) -> Asks | None:
    opening = said[:4]
    if {"where", "wheres", "whered"}.intersection(opening):
        return "where"
    return "when" if {"when", "whens"}.intersection(opening) else None
