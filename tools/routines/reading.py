"""Slot types for routines."""

from tools.context import Context
from tools.routines import lookup
from tools.slots import open_slot_type, slot_type
from tools.words import HEDGES, words

MAX_NAME_WORDS = 3
_NOT_A_NAME = HEDGES | {"i", "me", "to", "is", "do", "my", "low", "energy", "short", "whats"}


@slot_type
def known_routine(ctx: Context, text: str) -> float:
    return float(lookup.name_in(text) in lookup.everything(ctx))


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
    run = None if text else lookup.under_way(ctx)
    if run is None:
        return 0.0
    # "Took my meds" in the middle of a routine doesn't leave it.
    return float(ctx.floor.focus == [run.ref] or ctx.floor.fresh("dose", ctx.now) is not None)


@open_slot_type
def routine_steps(_ctx: Context, text: str) -> float:
    """At least three things in a row: "my morning routine is a mess, honestly" is no list."""
    said = words(text)
    joins = text.count(",") + text.count("\n") + said.count("then") + said.count("and")
    return float(
        joins >= 2 and not {"a", "so", "not", "too"}.intersection(said[:1]) and "i" not in said
    )
