"""English words as people type them: splitting, stems, and near misses."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from unicodedata import combining, normalize

from snowballstemmer.english_stemmer import EnglishStemmer

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _listed(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


EMPTY_WORDS = _listed("empty")
VERBS = _listed("verbs")
ALSO_VERBS = _listed("also_verbs")
FINISHING_VERBS = _listed("finishing")
HEDGES = _listed("hedges")
_PRESENT_OF = dict(pair.split(">") for pair in _LISTS["irregular"].split())

# "don't", "to-do", "8:30" and "1.5" are one word each; so is a tick or a thumbs-up.
_WORD = re.compile(r"\w+(?:(?:['’‘-]|(?<=\d)[.:/,](?=\d))\w+)*|[✅✔☑👍&]")
_SILENT = str.maketrans("", "", "'’‘-")
_stemmer = EnglishStemmer()


@dataclass(frozen=True)
class Token:
    """A word in lower case, without accents, apostrophes or hyphens, and where it stood."""

    word: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    return [Token(_fold(m.group()), m.start(), m.end()) for m in _WORD.finditer(text)]


def words(text: str) -> list[str]:
    return list(_short_words(text)) if len(text) < 300 else [token.word for token in tokens(text)]


# Many slot types ask about the same few words of one message.
@lru_cache(maxsize=2_000)
def _short_words(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens(text))


def _fold(word: str) -> str:
    word = word.translate(_SILENT).casefold()
    return (
        word if word.isascii() else "".join(c for c in normalize("NFKD", word) if not combining(c))
    )


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The form that "buy", "buying" and "bought" share."""
    return str(_stemmer.stemWord(_PRESENT_OF.get(word, word)))


_GAINSAYING = frozenset(
    "not never didnt havent hasnt isnt wasnt bounced declined failed rejected unpaid".split()
)
VERB_STEMS = frozenset(map(stem, VERBS))


@lru_cache(maxsize=5_000)
def gist(text: str) -> frozenset[str]:
    """The stems of the words that carry the meaning."""
    return frozenset(stem(word) for word in words(text) if word not in EMPTY_WORDS)


def gainsays(text: str) -> bool:
    """Whether it may say that something did not happen after all."""
    return not _GAINSAYING.isdisjoint(words(text))


def forms_of(word: str) -> list[str]:
    """The word, and those of its forms that no stemmer relates to it: "buy" and "bought"."""
    present = _PRESENT_OF.get(word, word)
    return [word, present, *(past for past, verb in _PRESENT_OF.items() if verb == present)]


def is_past_tense(word: str) -> bool:
    return word in _PRESENT_OF or (word.endswith("ed") and word not in VERBS and word != "need")


def is_typo_of(typed: str, word: str) -> bool:
    """One slip inside a word: a letter dropped, added or changed, or two letters swapped."""
    if len(word) < 5 or abs(len(typed) - len(word)) > 1 or typed == word:
        return False
    # With the ends fixed, "reminds" is not a slip for "remind", nor "time" for "timer".
    if typed[0] != word[0] or (typed[-1] != word[-1] and typed[-2:] != word[:-3:-1]):
        return False
    at = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), len(word))
    a, b = typed[at:], word[at:]
    return a[1:] == b or a == b[1:] or a[1:] == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
