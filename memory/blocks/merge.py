"""Joins two edits of the same text.

Left alone, a CRDT turns two rewrites of "Monday" into "TuesdayFriday". So only changes that
stand apart go to it as they are. Where two touch, each side's lines are kept whole.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from memory.blocks.document import concurrently
from memory.blocks.splices import Splice, by_lines, by_words, spliced


@dataclass(frozen=True)
class Merged:
    text: str
    # Both sides changed the same words, so the text holds both wordings.
    clashed: bool = False


@dataclass
class _Passage:
    """Some lines of the base, and each side's changes to them, counted from `start`."""

    start: int
    end: int
    sides: tuple[list[Splice], list[Splice]] = field(default_factory=lambda: ([], []))


def merge(base: str, ours: str, theirs: str) -> Merged:
    """Where both add lines at one place, or both wordings are kept, theirs come first."""
    if theirs in (base, ours):
        return Merged(ours)
    if ours == base:
        return Merged(theirs)
    base, ours, theirs = (f"{text}\n" if text else "" for text in (base, ours, theirs))
    splices, clashed = [], False
    for passage in _passages(_line_by_line(base, ours), _line_by_line(base, theirs)):
        was = base[passage.start : passage.end]
        joined = _join(was, *(spliced(was, side) for side in passage.sides))
        splices.append(Splice(passage.start, passage.end, joined.text))
        clashed |= joined.clashed
    return Merged(spliced(base, splices).removesuffix("\n"), clashed)


def _line_by_line(base: str, text: str) -> Iterator[Splice]:
    """The changed lines, with those added before or after a reworded one set apart from it."""
    for splice in by_lines(base, text):
        old, new = _lines(base[splice.start : splice.end]), _lines(splice.text)
        extra = len(new) - len(old)
        if not old or extra <= 0:
            yield splice
            continue
        known = set("".join(old).split())
        at = max(
            range(extra + 1),
            key=lambda at: len(known.intersection("".join(new[at : at + len(old)]).split())),
        )
        if before := "".join(new[:at]):
            yield Splice(splice.start, splice.start, before)
        yield Splice(splice.start, splice.end, "".join(new[at : at + len(old)]))
        if after := "".join(new[at + len(old) :]):
            yield Splice(splice.end, splice.end, after)


def _passages(ours: Iterator[Splice], theirs: Iterator[Splice]) -> list[_Passage]:
    passages: list[_Passage] = []
    for splice, side in sorted([*((s, 0) for s in ours), *((s, 1) for s in theirs)]):
        last = passages[-1] if passages else None
        if last is None or not (splice.start < last.end or splice.end == last.start):
            passages.append(last := _Passage(splice.start, splice.end))
        last.end = max(last.end, splice.end)
        shifted = Splice(splice.start - last.start, splice.end - last.start, splice.text)
        last.sides[side].append(shifted)
    return passages


def _join(base: str, ours: str, theirs: str) -> Merged:
    if theirs in (base, ours):
        return Merged(ours)
    if ours == base:
        return Merged(theirs)
    their_words = by_words(base, theirs)
    our_words = [splice for splice in by_words(base, ours) if splice not in their_words]
    if not any(_touch(base, a, b) for a in our_words for b in their_words):
        return Merged(concurrently(base, our_words, their_words))
    # A line that one side left as it was gives way to the other's change.
    was, our_lines, their_lines = _lines(base), _lines(ours), _lines(theirs)
    kept = [line for line in their_lines if line not in was or line in our_lines]
    kept += [line for line in our_lines if line not in was and line not in their_lines]
    return Merged("".join(kept), clashed=bool(base))


def _touch(base: str, one: Splice, other: Splice) -> bool:
    """Whether no unchanged word stands between two changes."""
    first, second = sorted([one, other])
    return not base[first.end : second.start].strip()


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.split("\n")[:-1]]
