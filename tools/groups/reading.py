"""Slot types for talk about groups."""

from tools.context import Context
from tools.groups import minutes, roster, settings
from tools.groups.operations.making import agents_in
from tools.operation import Refusal
from tools.slots import slot_type
from tools.words import words

# "The" and "group" around a name of three words.
_LONGEST_MENTION = 5


@slot_type
def group_name(ctx: Context, text: str) -> float:
    return float(0 < len(words(text)) <= _LONGEST_MENTION and roster.find(ctx, text) is not None)


@slot_type
def agent_names(ctx: Context, text: str) -> float:
    try:
        return float(bool(agents_in(ctx, text)))
    except Refusal:
        return 0.0


@slot_type
def group_pattern(_ctx: Context, text: str) -> float:
    return float(settings.pattern_in(text) is not None)


@slot_type
def group_just_sat(ctx: Context, text: str) -> float:
    return float(not text and minutes.gave_the_last_reply(ctx))
