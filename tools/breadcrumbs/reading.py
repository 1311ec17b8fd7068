"""Slot types for talk about where the person was, and what is in their way."""

import re

from tools.breadcrumbs import operations, trail
from tools.caching import cached
from tools.context import Context
from tools.focus import periods
from tools.focus import state as focus
from tools.reminders.medication import is_about_medication
from tools.slots import open_slot_type, slot_type
from tools.steps import walk
from tools.tasks.lists import LIST
from tools.words import gist, is_past_tense, words

# What people wait for that has nothing to do with the work.
_EVERYDAY = gist("bus train taxi uber kettle coffee tea food pizza dinner lunch meds kick weekend")
_UNIT = r"(?:page|slide|section|chapter|row|line|question|part|paragraph|para|exercise|problem)"
_NTH = r"(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|last|final)"
_SPOT = re.compile(rf"{_UNIT} (?!of\b|time\b)\w|(?:the )?{_NTH} {_UNIT}\b", re.I)
# "Brb getting a coffee". More than this may hold a request.
MAX_ERRAND_WORDS = 4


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
    work = _in_hand(ctx) if obstacle(ctx, text) else None
    return float(
        bool(work and gist(text) - gist(work.title) and LIST.match(ctx, text).score < 0.85)
    )


@slot_type
def spot_in_the_work(ctx: Context, text: str) -> float:
    """As in "got to page 12", and not "got to buy milk"."""
    return float(bool(_SPOT.match(text)) and obstacle(ctx, text))


@slot_type
def work_in_hand(ctx: Context, text: str) -> float:
    return float(not text and _in_hand(ctx) is not None)


@slot_type
def unfocused_work(ctx: Context, text: str) -> float:
    """Work is in hand, with no period that a break would pause."""
    work = None if text else _in_hand(ctx)
    if work is None or not work.title or focus.running(ctx) or periods.resting(ctx):
        return 0.0
    # A period that they stopped has left its breadcrumb, and that work is over.
    last = trail.latest(ctx)
    is_over = last and last.kind == "left" and not walk.under_way(ctx)
    return 0.8 * (not is_over)


@slot_type
def left_lately(ctx: Context, text: str) -> float:
    """They broke off from something, or left it running, and no period is there to resume."""
    if text or focus.current(ctx) or periods.resting(ctx):
        return 0.0
    last = trail.latest(ctx)
    return 0.8 * bool(last and last.kind == "left" and ctx.now - last.at <= operations.IN_HAND_FOR)


@slot_type
def errand(_ctx: Context, text: str) -> float:
    """What they are stepping away for: no time, no dose and nothing to keep."""
    said = words(text)
    is_more = (
        re.search(r"[\d,;]", text) or is_about_medication(text) or any(map(is_past_tense, said))
    )
    asks = not {"remind", "timer", "add", "note", "to"}.isdisjoint(said)
    return 0.8 * (len(said) <= MAX_ERRAND_WORDS and not is_more and not asks)


_in_hand = cached(operations.in_hand)


@slot_type
def is_blocked(ctx: Context, text: str) -> float:
    work = None if text else _in_hand(ctx)
    return float(bool(work and trail.follow(ctx, work).blocker))
