"""Slot types for routines."""

from tools.caching import cached
from tools.calls import Call
from tools.context import Context
from tools.routines import lookup
from tools.slots import Heard, open_slot_type, reader, slot_type
from tools.steps import walk
from tools.words import HEDGES, words

MAX_NAME_WORDS = 3
# Above a thing that was merely shown, and below a reminder that has just rung.
NEARBY = 0.85
_NOT_A_NAME = HEDGES | {"i", "me", "to", "is", "do", "my", "low", "energy", "short", "whats"}


_routines = cached(lookup.everything)


@slot_type
def known_routine(ctx: Context, text: str) -> float:
    return float(lookup.name_in(text) in _routines(ctx))


@slot_type
def routine_name(_ctx: Context, text: str) -> float:
    said = words(text)
    return float(len(said) <= MAX_NAME_WORDS and _NOT_A_NAME.isdisjoint(said))


@slot_type
def routine_open(ctx: Context, text: str) -> float:
    return float(not text and lookup.under_way(ctx) is not None)


@slot_type
def routine_step_shown(ctx: Context, text: str) -> float:
    """A step was the last thing shown, so a bare "done" or "next" is about it."""
    # "Took my meds" in the middle of a routine doesn't leave it.
    kinds = [ref.kind for ref in ctx.floor.focus]
    in_view = kinds == [walk.ROUTINE] or ctx.floor.fresh("dose", ctx.now) is not None
    return float(not text and in_view and _is_the_last_walk(ctx))


@slot_type
def in_routine(ctx: Context, text: str) -> float:
    """A step is on the screen, or was until other talk came between."""
    if text or routine_step_shown(ctx, ""):
        return float(not text)
    moved_on = any(ref.kind in (walk.KIND, "focus") for ref in ctx.floor.focus) or any(
        choice.call and choice.call.op == "task.next" for choice in ctx.floor.choices
    )
    return NEARBY * (not moved_on and _is_the_last_walk(ctx))


def _is_the_last_walk(ctx: Context) -> bool:
    return lookup.under_way(ctx) is not None and walk.last_walked(ctx) != walk.KIND


@reader
def routine_step_finished(ctx: Context, heard: Heard) -> list[Call]:
    """A bare "done" is surely about a step only while that step is the last thing shown."""
    return [heard.call if routine_step_shown(ctx, "") else heard.call.having(in_view=False)]


@open_slot_type
def routine_steps(_ctx: Context, text: str) -> float:
    """At least three things in a row: "my morning routine is a mess, honestly" is no list."""
    said = words(text)
    joins = text.count(",") + text.count("\n") + said.count("then") + said.count("and")
    return float(
        joins >= 2 and not {"a", "so", "not", "too"}.intersection(said[:1]) and "i" not in said
    )
