"""Slot types for talk about nudges."""

from tools.attention import state
from tools.attention.operations import topics_named
from tools.calls import Call
from tools.context import Context
from tools.refs import NAMED
from tools.reminders.schedule import REMINDERS
from tools.slots import Heard, reader, slot_type
from tools.words import gist


@slot_type
def nudge_topic(ctx: Context, text: str) -> float:
    return float(bool(topics_named(ctx, text)))


@slot_type
def while_quiet(ctx: Context, text: str) -> float:
    return float(not text and (state.wants_quiet(ctx) or state.is_bad_week(ctx)))


@slot_type
def small_number(_ctx: Context, text: str) -> float:
    return float(text.isascii() and text.isdigit() and len(text) <= 2)


@reader
def with_its_reminder(ctx: Context, heard: Heard) -> list[Call]:
    """ "Stop the water thing" has to stop all of it: the nudges, and any reminder by that name."""
    which = heard.call.args.get("which", "")
    named = gist(which) and REMINDERS.match(ctx, which).score >= NAMED
    return [Call("reminder.cancel", {"which": which}), heard.call] if named else [heard.call]
