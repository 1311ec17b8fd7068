"""Slot types for talk about where the person was, and what is in their way."""

import re

from tools.breadcrumbs import operations, trail
from tools.context import Context
from tools.slots import open_slot_type, slot_type
from tools.tasks.lists import LIST
from tools.words import gist

# What people wait for that has nothing to do with the work.
_EVERYDAY = gist("bus train taxi uber kettle coffee tea food pizza dinner lunch meds kick weekend")
_SPOT = re.compile(r"(?:page|slide|section|chapter|row|line|question|part|paragraph) \w", re.I)


@slot_type
def trodden(ctx: Context, text: str) -> float:
    """Work that has a trail, or could have one."""
    return 0.95 * bool(gist(text) and trail.is_known(ctx, text))


@open_slot_type
def obstacle(_ctx: Context, text: str) -> float:
    """One clause that names something."""
    is_one_clause = not re.search(r"[,;!?\n]|\.\s", text)
    return float(is_one_clause and bool(gist(text)) and gist(text).isdisjoint(_EVERYDAY))


@open_slot_type
def snag(ctx: Context, text: str) -> float:
    """A part of the work in hand. To be stuck on a whole task is to want it broken down."""
    work = operations.in_hand(ctx) if obstacle(ctx, text) else None
    return float(
        bool(work and gist(text) - gist(work.title) and LIST.match(ctx, text).score < 0.85)
    )


@slot_type
def spot_in_the_work(ctx: Context, text: str) -> float:
    """As in "got to page 12", and not "got to buy milk"."""
    return float(bool(_SPOT.match(text)) and obstacle(ctx, text))


@slot_type
def work_in_hand(ctx: Context, text: str) -> float:
    return float(not text and operations.in_hand(ctx) is not None)


@slot_type
def is_blocked(ctx: Context, text: str) -> float:
    work = None if text else operations.in_hand(ctx)
    return float(bool(work and trail.follow(ctx, work).blocker))
