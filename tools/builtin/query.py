"""Takes a question apart: the words that must be found, what it asks for, and about when."""

import re
import string
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from memory.archive.spacing import EMOJI, HYPHENATED, UNSPACED
from tools.builtin.periods import Period, find_period
from tools.when import Frame
from tools.words import EMPTY_WORDS, forms_of, stem, words

# Each one costs a look-up in the index, and a real question has half a dozen.
MAX_TERMS = 24

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
WORD_LISTS = {name: frozenset(listed.split()) for name, listed in _LISTS.items()}
_ASKING = WORD_LISTS["asking"]
_ALIKE = {word: group.split("/") for group in WORD_LISTS["alike"] for word in group.split("/")}

_WORD = re.compile(rf"[{UNSPACED}]+|[{EMOJI}]|(?:(?![{UNSPACED}])[^\W_])+")
# Most text needs only splitting, which is five times as fast.
_UNPLAIN = re.compile(r"[^\x00-\x7f‘’“”–—…]")
_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_NUMERIC_TIME = re.compile(r"[0-9](?:st|nd|rd|th| ?[ap]m|[:/][0-9]+|(?<=2)0[0-9][0-9])\b")
_HOUR = re.compile("[0-9]{1,2}[ap]m")
_JOINED = re.compile("-[a-z]")
_IS_UNSPACED = re.compile(f"[{UNSPACED}]")
# Where no space sets them apart, the asking words would pair up with those beside them.
_UNSPACED_ASKING = re.compile(
    "我的|[放在是]*(?:哪[里裡儿兒]?|什[么麼](?:时候)?|多少)|[吗嗎呢]|は?どこ(?:ですか)?"
)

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
    # As it was asked.
    text: str

    def held_by(self, said: Iterable[str]) -> frozenset[Term]:
        """The terms among some of `words_in`."""
        # Stemming is slow, and leaves a word's first letters alone.
        stems = {_stem(w) for w in said if w[:2] in self._openings or not w.isascii()}
        return frozenset([term for term in self.terms if not term.stems.isdisjoint(stems)])

    @property
    def spellings(self) -> list[str]:
        return [word for term in self.terms for word in term.spellings]

    @cached_property
    def _openings(self) -> set[str]:
        return {word[:2] for term in self.terms for word in (*term.spellings, *term.stems)}


def read_query(text: str, frame: Frame) -> Query:
    period = find_period(text, frame)
    rest = (period.rest if period else text).lower()
    said = list(_words(_UNSPACED_ASKING.sub(" ", rest), singles=False))
    telling = [word for word in said if word not in EMPTY_WORDS and word not in _ASKING]
    # In "where did I park at 5pm", the hour is when it was said, and won't be among the words.
    telling = [word for word in telling if not _HOUR.fullmatch(word)] or telling
    # "To be or not to be" is a query too.
    wanted = telling or list(_words((period.words if period else rest).lower(), singles=False))
    joined = {
        part: word.replace("-", "") for word in HYPHENATED.findall(rest) for part in word.split("-")
    }
    terms = (Term.of(word, joined.get(word, word), *_ALIKE.get(word, ())) for word in wanted)
    distinct = {term.stems: term for term in terms}
    return Query(list(distinct.values())[:MAX_TERMS], period, _asks(said), not telling, text)


def tells_a_time(text: str) -> bool:
    return not WORD_LISTS["times"].isdisjoint(words_in(text)) or bool(_NUMERIC_TIME.search(text))


def words_in(text: str) -> list[str]:
    """Every word that a term could match, in lower case."""
    text = text.lower()
    if text.isascii() or not _UNPLAIN.search(text):
        found = text.encode("ascii", "replace").translate(_SPACES).decode().split()
    else:
        found = list(_words(text, singles=True))
    if "-" in text and _JOINED.search(text):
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
