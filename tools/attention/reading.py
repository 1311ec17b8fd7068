"""Slot types for talk about nudges."""

from datetime import timedelta

from tools.attention import ledger, state
from tools.attention.operations import topics_named
from tools.calls import Call
from tools.context import Context
from tools.refs import NAMED
from tools.reminders.schedule import REMINDERS
from tools.slots import Heard, reader, slot_type
from tools.words import gist

# "The water thing" more likely means a nudge than a reminder if one came this lately.
LATELY = timedelta(days=3)


@slot_type
def nudge_topic(ctx: Context, text: str) -> float:
    topics = topics_named(ctx, text)
    if not topics:
        return 0.0
    if not gist(text):
        return 1.0
    sent = [decision.sent_at for each in topics for decision in ledger.sent(ctx, each)[:1]]
    return 1.0 if any(at and ctx.now - at < LATELY for at in sent) else 0.76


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
    return [heard.call, *([Call("reminder.cancel", {"which": which})] if named else [])]
