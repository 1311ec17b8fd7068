"""Finds a person's words in any stored value: whole, in any case, with or without accents."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from unicodedata import normalize

from memory.archive.spacing import UNSPACED

Finder = re.Pattern[str]

NOTHING: Finder = re.compile("(?!)")
# Such as "task:12". It points at a thing, and is nobody's words.
REF = re.compile(r"[a-z_]+:\d+")

_FLAGS = re.IGNORECASE | re.MULTILINE
# An underscore parts the words of a label or a file's name.
_LETTER = f"[^\\W_{UNSPACED}]"
_ACCENT = "[\u0300-\u036f]"
_LATIN = (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))


def whole(words: str) -> Finder:
    """The words side by side. "Sam" is in "Sam's", but not in "same", nor "Don" in "don't"."""
    text = normalize("NFC", " ".join(words.split()))
    if not text:
        return NOTHING
    start = f"(?<!{_LETTER})" if re.match(_LETTER, text[0]) else ""
    # People type "sams" for "Sam's".
    end = f"s?(?!{_LETTER}|{_ACCENT}|['’]t\\b)" if re.match(_LETTER, text[-1]) else ""
    return re.compile(start + "".join(map(_any_spelling, text)) + end, _FLAGS)


def any_of(finders: Iterable[Finder]) -> Finder:
    return re.compile("|".join(f"(?:{f.pattern})" for f in finders) or NOTHING.pattern, _FLAGS)


def lines_with(finder: Finder) -> Finder:
    """Whole lines, since "Sam is ill" without "Sam" still tells."""
    return re.compile(f"^.*(?:{finder.pattern}).*$", _FLAGS)


def strings(value: object) -> Iterator[str]:
    """The texts in a column's value. The keys of a JSON object are the program's own."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings(list(value.values()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from strings(each)


def prose(value: object) -> list[str]:
    return [text for text in strings(value) if text and not REF.fullmatch(text)]


def holds(finder: Finder, *values: object) -> bool:
    return any(map(finder.search, prose(values)))


def _any_spelling(character: str) -> str:
    if character in " _":
        return r"[\s_-]+"
    if character == "-":
        return r"[\s_-]*"
    if character in "'’":
        return "['’]?"
    plain = normalize("NFD", character)[0].lower()
    if plain in _accented():
        return f"[{plain}{_accented()[plain]}]{_ACCENT}*"
    return re.escape(character)


@cache
def _accented() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for character in map(chr, _LATIN):
        if (plain := normalize("NFD", character)[0]).isascii():
            forms[plain.lower()] += character
    return dict(forms)
