"""Phrase templates: parsing one, and matching it against a run of words.

`(a|b)` is a choice, `[a]` is optional, `<rule>` is a named part, and `:` is a colon, a dash or
a line break. `{name}` takes any words. `{name:type}` takes words that fit a slot type, and
`{name:type?}` may also take none, if the type is content with that.

hassil has much the same syntax, but strips the punctuation from what a slot takes, and can't
ask a slot's type while it matches.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from tools.words import words

# No name of a thing and no time phrase is longer, and the cap keeps matching linear.
MAX_INNER_SLOT_WORDS = 40


@dataclass(frozen=True)
class Word:
    word: str


@dataclass(frozen=True)
class Colon:
    pass


@dataclass(frozen=True)
class Slot:
    name: str
    type: str | None
    optional: bool


@dataclass(frozen=True)
class Either:
    options: tuple["Parts", ...]

    def last_first(self, word: str) -> list["Parts"]:
        """Its options in reverse, without those that must begin with another word."""
        return [option for option, firsts in self._firsts if firsts is None or word in firsts]

    @property
    def is_optional(self) -> bool:
        return not all(self.options)

    @cached_property
    def edges(self) -> list[frozenset[str] | None]:
        """The words that its options begin with, and end with, leaving an empty one aside."""
        sides = ([_edge(option, side) for option in self.options if option] for side in (0, -1))
        return [None if None in each else frozenset().union(*filter(None, each)) for each in sides]

    @cached_property
    def _firsts(self) -> list[tuple["Parts", frozenset[str] | None]]:
        return [(option, _edge(option, 0)) for option in reversed(self.options)]


Parts = tuple[Word | Colon | Slot | Either, ...]
Rules = tuple[tuple[str, str], ...]


class Filled(NamedTuple):
    """The words, by position, that a slot took."""

    slot: Slot
    start: int
    end: int


@dataclass(frozen=True)
class Template:
    parts: Parts

    @cached_property
    def needs(self) -> list[frozenset[str]]:
        """Sets of words, each of which a match must touch. Most templates fail on this alone."""
        return _needs(self.parts)

    @cached_property
    def openings(self) -> frozenset[str]:
        """The words that a match can begin with, leaving slots aside."""
        return _openings(self.parts)

    def could_match(self, present: set[str]) -> bool:
        return not any(map(present.isdisjoint, self.needs))

    def matches(
        self, said: list[str], colon_before: Callable[[int], bool], start: int, end: int
    ) -> Iterator[tuple[Filled, ...]]:
        """Every way to cover exactly the words from `start` to `end`, before types are asked."""
        firsts, lasts = self._edges
        if start < end and not (
            (firsts is None or said[start] in firsts) and (lasts is None or said[end - 1] in lasts)
        ):
            return iter(())
        return _walk(self.parts, said, colon_before, start, end)

    @cached_property
    def _edges(self) -> tuple[frozenset[str] | None, frozenset[str] | None]:
        return _edge(self.parts, 0), _edge(self.parts, -1)


def _walk(
    whole: Parts, said: list[str], colon_before: Callable[[int], bool], start: int, end: int
) -> Iterator[tuple[Filled, ...]]:
    """Depth first, with a stack: nested generators would hand each match up through every part."""
    ways: list[tuple[Parts, int, tuple[Filled, ...]]] = [(whole, start, ())]
    while ways:
        parts, at, filled = ways.pop()
        for place, part in enumerate(parts, 1):
            if isinstance(part, Word):
                if at == end or said[at] != part.word:
                    break
                at += 1
            elif isinstance(part, Either):
                rest = parts[place:]
                for option in part.last_first(said[at] if at < end else ""):
                    ways.append((option + rest, at, filled))
                break
            elif isinstance(part, Slot):
                rest = parts[place:]
                for stop in _stops(part, rest, said, at, end):
                    ways.append((rest, stop, (*filled, Filled(part, at, stop))))
                break
            elif not colon_before(at):
                break
        else:
            if at == end:
                yield filled


def _stops(slot: Slot, rest: Parts, said: list[str], at: int, end: int) -> list[int]:
    """Where a slot that begins here may end, the furthest first."""
    first = at if slot.optional else at + 1
    if first > end or not rest:
        return [end] * (first <= end)
    inner = range(min(end - 1, at + MAX_INNER_SLOT_WORDS), first - 1, -1)
    following, may_be_empty = _next_words(rest)
    if following is None:
        return [end, *inner]
    return [end] * may_be_empty + [stop for stop in inner if said[stop] in following]


def _next_words(parts: Parts) -> tuple[frozenset[str] | None, bool]:
    """Those that a match of these may begin with, as `_edge`, and whether it may take none."""
    found: frozenset[str] = frozenset()
    for part in parts:
        if isinstance(part, Word):
            return found | {part.word}, False
        if not isinstance(part, Either) or (inner := part.edges[0]) is None:
            return None, True
        found = found | inner if found else inner
        if not part.is_optional:
            return found, False
    return found, True


def _edge(parts: Parts, side: int) -> frozenset[str] | None:
    """The words that a match must begin (0) or end (-1) with. None if it may be any, or none."""
    found: frozenset[str] = frozenset()
    for part in reversed(parts) if side else parts:
        if isinstance(part, Word):
            return found | {part.word}
        if not isinstance(part, Either) or (inner := part.edges[side]) is None:
            return None
        found |= inner
        if () not in part.options:
            return found
    return None


def words_in(parts: Parts) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Word):
            yield part.word
        elif isinstance(part, Either):
            for option in part.options:
                yield from words_in(option)


def _openings(parts: Parts) -> frozenset[str]:
    if parts and isinstance(parts[0], Either):
        return frozenset().union(*(_openings(option + parts[1:]) for option in parts[0].options))
    return frozenset(part.word for part in parts[:1] if isinstance(part, Word))


def _needs(parts: Parts) -> list[frozenset[str]]:
    needs = []
    for part in parts:
        if isinstance(part, Word):
            needs.append(frozenset({part.word}))
        elif isinstance(part, Either) and all(each := [_needs(o) for o in part.options]):
            needs.append(frozenset().union(*(option[-1] for option in each)))
    return needs


_PIECE = re.compile(r"\{[^}]*\}|<\w+>|[()\[\]|:]|[^\s()\[\]|:{}<>]+")


def parse(source: str, rules: Mapping[str, str]) -> Template:
    return Template(_sequence(source, tuple(rules.items())))


@cache
def _rule(name: str, rules: Rules) -> Parts:
    """Parsed once, so that all the templates that use it share its parts."""
    return _sequence(dict(rules)[name], rules)


@cache
def _words(piece: str) -> Parts:
    return (Colon(),) if piece == ":" else tuple(map(Word, words(piece)))


def _sequence(source: str, rules: Rules) -> Parts:
    # One list of options for each bracket that is open.
    open_: list[list[list[Word | Colon | Slot | Either]]] = [[[]]]
    for piece in _PIECE.findall(source):
        if piece in "([":
            open_.append([[]])
        elif piece == "|":
            open_[-1].append([])
        elif piece in ")]":
            options = [tuple(option) for option in open_.pop()] + [()] * (piece == "]")
            open_[-1][-1].append(Either(tuple(options)))
        elif piece.startswith("<"):
            open_[-1][-1] += _rule(piece[1:-1], rules)
        elif piece.startswith("{"):
            name, _, type_ = piece[1:-1].rstrip("?").partition(":")
            open_[-1][-1].append(Slot(name, type_ or None, piece.endswith("?}")))
        else:
            open_[-1][-1] += _words(piece)
    if len(open_) != 1 or len(open_[0]) != 1:
        raise ValueError(f"The brackets don't balance in {source!r}.")
    return tuple(open_[0][0])
