"""Tells words that point at something on the screen from words to look for."""

from tools.calls import Ref
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.refs import place_named
from tools.slots import slot_type
from tools.words import words

_POINTING = frozenset(["it", "that", "this", "them", "those", "these", "one", "the"])
# A search shows these, but a block is erased by its name, and a summary holds no words.
_NO_ROWS = ("block", "summary")


def pointed_at(ctx: Context, text: str) -> list[Ref]:
    """What "that", "that note" or "the second one" means, even if it has just been deleted."""
    said, floor = words(text), ctx.floor
    if (place := place_named(said, len(floor.listed))) is not None:
        return [floor.listed[place]] * (floor.listed[place].kind not in _NO_ROWS)
    if not said or floor.focused_at is None or ctx.now - floor.focused_at > FRESH_FOR:
        return []
    kinds = {word.removesuffix("s") for word in said if word not in _POINTING}
    shown = [r for r in floor.focus if kinds <= {r.kind} and r.kind not in _NO_ROWS]
    is_plural = not {"them", "those", "these"}.isdisjoint(said)
    return shown if len(shown) == 1 or is_plural else []


@slot_type
def shown_thing(ctx: Context, text: str) -> float:
    return float(bool(pointed_at(ctx, text)))


@slot_type
def only_points(_ctx: Context, text: str) -> float:
    return float(set(words(text)) <= _POINTING)
