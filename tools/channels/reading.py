"""Slot types for asking what became of a message."""

import re

from tools import targets
from tools.channels.settings import target_name
from tools.channels.subjects import topic_named, turn_named
from tools.context import Context
from tools.slots import slot_type
from tools.words import words

_PAST = re.compile(
    r"(?:(?:just now|earlier|today|lately|anymore|on time|on discord|on my phone|here"
    r"|(?:this |last |in the )?(?:morning|afternoon|evening|night|week)|(?:on )?\w{3,6}day"
    r"|at \d[\d:.]{0,4}(?: \d\d)?(?: ?[ap]m)?) ){1,4}"
)


@slot_type
def time_gone_by(_ctx: Context, text: str) -> float:
    return float(bool(_PAST.fullmatch(" ".join(words(text)) + " ")))


@slot_type
def topic_of_nudges(_ctx: Context, text: str) -> float:
    """Something that is itself a message, such as "morning briefing", and not "water"."""
    topic = topic_named(text)
    return float(topic is not None and topic.opt_in)


@slot_type
def past_reminder(ctx: Context, text: str) -> float:
    return float(turn_named(ctx, text, None) is not None)


@slot_type
def just_sent(ctx: Context, text: str) -> float:
    """The last thing said was a reminder or a nudge."""
    return float(not text and ctx.floor.unprompted)


@slot_type
def server_channel(ctx: Context, text: str) -> float:
    return float(f"#{target_name(text)}" in targets.known(ctx))
