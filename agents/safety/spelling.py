"""Rewrites a message in one plain spelling, so that each rule is written once."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from string import ascii_lowercase

BREAK = "."
"""The word that stands for any punctuation between clauses, and for either end of the text."""

_ESCAPES = re.compile(r"\x1b\[[0-9;]{0,20}[a-zA-Z~]")
_APOSTROPHES = re.compile("['`´‘’ʼ′]")
_TOKEN = re.compile(r"\d+[.:]\d+|[a-z0-9]+(?:[*!@$|]{1,6}[a-z0-9]+){0,3}|[.,;:!?\n()—–…😀-🙏]")
_SYMBOLS = re.compile(r"[*!@$|]+")
_REPEATS = re.compile(r"([a-z])\1+")
_STRETCHED = re.compile(r"([a-z])\1(?:\1|$)")
_LOOK_ALIKE_LETTERS = str.maketrans("013457!@$|", "oieastiasi")
_LONGEST_PHRASE = 3


class Speller:
    """Normalises text towards the words that the rules use."""

    def __init__(
        self,
        vocabulary: Iterable[str],
        variants: Mapping[str, list[str]],
        often_mistyped: Iterable[str],
        fillers: Iterable[str],
    ) -> None:
        self._rewrites = {form: plain for plain, forms in variants.items() for form in forms}
        self._rewrites |= dict.fromkeys(fillers, "")
        self._known = {*vocabulary, *(word for form in self._rewrites for word in form.split())}
        self._typos = {typo: word for word in often_mistyped for typo in _one_slip_from(word)}
        # Shortest last, so that "tooo" can be "to" and "ooof" can be "of".
        longest_first = sorted(self._known, key=lambda word: (-len(word), word))
        self._unstretched = {_squeeze(word): word for word in longest_first}
        self._starred = {starred: word for word in variants for starred in _censored(word)}

    def normalise(self, text: str) -> str:
        """Lower-case words with one space around each, and `BREAK` between clauses."""
        words = [BREAK]
        for word in self._rewrite(list(self._words(text))):
            # A pause in "i want to... " is hesitation, not the end of a clause.
            if word != BREAK or words[-1] not in (BREAK, "to"):
                words.append(word)
        if words[-1] != BREAK:
            words.append(BREAK)
        return f" {' '.join(words)} "

    def _words(self, text: str) -> Iterator[str]:
        text = _APOSTROPHES.sub("", _ESCAPES.sub("", text))
        if not text.isascii():
            text = "".join(
                char
                for char in unicodedata.normalize("NFKD", text)
                if unicodedata.category(char) not in ("Mn", "Cf")
            )
        for token in _TOKEN.findall(text.lower()):
            if not token[0].isalnum():
                yield BREAK
            elif word := self._recognise(token):
                yield word
            else:
                yield from _SYMBOLS.sub(f" {BREAK} ", token).split()

    def _recognise(self, token: str) -> str | None:
        if token in self._known:
            return token
        if token[0].isdigit() and len(token) < 6:
            return None
        word = token.translate(_LOOK_ALIKE_LETTERS)
        if word in self._known:
            return word
        if _STRETCHED.search(word) and _squeeze(word) in self._unstretched:
            return self._unstretched[_squeeze(word)]
        return self._typos.get(word) or self._starred.get(word)

    def _rewrite(self, words: list[str]) -> Iterator[str]:
        at = 0
        while at < len(words):
            for length in range(_LONGEST_PHRASE, 0, -1):
                plain = self._rewrites.get(" ".join(words[at : at + length]))
                if plain is not None:
                    yield from plain.split()
                    at += length
                    break
            else:
                yield words[at]
                at += 1


def _squeeze(word: str) -> str:
    return _REPEATS.sub(r"\1", word)


def _one_slip_from(word: str) -> Iterator[str]:
    """Every spelling with one letter dropped, swapped, changed or added."""
    for at in range(1, len(word)):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[0] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail[1:]
            yield head + letter + tail


def _censored(word: str) -> Iterator[str]:
    """The word with stars for some of its letters: "k*ll", "s*****e", "su*c*de"."""
    yield word.replace("i", "*")
    yield re.sub("[aeiou]", "*", word[:-1]) + word[-1]
    for start in range(1, len(word) - 1):
        for end in range(start + 1, len(word)):
            yield word[:start] + "*" * (end - start) + word[end:]
