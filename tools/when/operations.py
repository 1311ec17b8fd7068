"""The time grammar as operations, and as slot types for every feature's phrases."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime

from tools.context import Context
from tools.operation import operation
from tools.refs import place_named
from tools.slots import slot_type
from tools.when import ImpossibleTime, amend, day_name, find, read, read_duration, stamp
from tools.when.wording import own_clock
from tools.words import words

# Twice the longest repeat that anyone would say in one breath.
MAX_PHRASE_CHARS = 160
# In "move the oven one an hour earlier", the "one" belongs to the oven.
_THE_X_ONE = re.compile(r"one\s+(?:an?|half|\d+|to\w+|\w+day|next)\b", re.IGNORECASE)
# Most sentences hold one of these, which saves reading them as times.
_NEVER_IN_A_TIME = frozenset("i im ive me my you remind need add cancel".split())


@dataclass(frozen=True)
class Resolved:
    at: datetime | date | None


@operation("time.resolve")
def resolve(ctx: Context, text: str) -> Resolved:
    """The time that a sentence names, if it names one that exists."""
    try:
        found = find(text, ctx.frame)
    except ImpossibleTime as error:
        ctx.say(str(error))
        return Resolved(None)
    if found and found.at:
        ctx.say(f"That's {stamp(found.at, ctx.frame)}.")
    elif found and found.day:
        ctx.say(f"That's {day_name(found.day, ctx.frame)}.")
    else:
        ctx.say("I can't find a time in that.")
    return Resolved((found.at or found.day) if found else None)


@operation("time.now", intent="")
def now(ctx: Context) -> Resolved:
    """The date and time on the person's clock."""
    frame = ctx.frame
    today = day_name(frame.now.date(), frame)
    ctx.say(f"It's {own_clock(frame)} on {today}, {frame.zone.key} time.")
    return Resolved(frame.now)


def _fits(text: str, reading: Callable[[], object]) -> float:
    if len(text) > MAX_PHRASE_CHARS or not _NEVER_IN_A_TIME.isdisjoint(words(text)):
        return 0.0
    if _THE_X_ONE.match(text):
        return 0.0
    try:
        return float(reading() is not None)
    except ImpossibleTime:
        # It is meant as a time. The operation will say what is wrong with it.
        return 1.0


@slot_type
def when(ctx: Context, text: str) -> float:
    return _fits(text, lambda: read(text, ctx.frame))


@slot_type
def spelled_when(ctx: Context, text: str) -> float:
    """A time that is more than a bare number, which could be a place in a list."""
    return 0.0 if text.isdigit() else amendment(ctx, text) or when(ctx, text)


@slot_type
def day(ctx: Context, text: str) -> float:
    """A day in words. "The second" could as well be a place in a list."""
    is_a_number = place_named(words(text), 99) is not None or duration(ctx, text)
    return 0.0 if is_a_number else when(ctx, text)


@slot_type
def from_now(ctx: Context, text: str) -> float:
    """As in "in 10"."""
    return when(ctx, text) if text.lower().startswith("in ") else 0.0


@slot_type
def ending(ctx: Context, text: str) -> float:
    """As in "until 3"."""
    return when(ctx, text) if text.lower().startswith(("until", "til")) else 0.0


@slot_type
def length(ctx: Context, text: str) -> float:
    """A duration with its unit."""
    return 0.0 if text.isdigit() else duration(ctx, text)


@slot_type
def moment(ctx: Context, text: str) -> float:
    """A change of time that is more than a bare length, which leaves open "from when?"."""
    return 0.0 if length(ctx, text) else amendment(ctx, text)


@slot_type
def amendment(ctx: Context, text: str) -> float:
    return _fits(text, lambda: amend(text, ctx.frame.now, ctx.frame))


@slot_type
def duration(_ctx: Context, text: str) -> float:
    return _fits(text, lambda: read_duration(text))
