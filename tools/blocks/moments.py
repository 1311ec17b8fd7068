"""Which version of a block is meant by "3", "yesterday" or "Monday at 9"."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from memory.blocks.catalogue import CORE
from memory.blocks.store import Block
from tools.blocks.names import called
from tools.context import Context
from tools.operation import Refusal
from tools.reply import quote
from tools.when import Frame, ImpossibleTime, clock, day_name, on_day, read

_NUMBER = re.compile(r"(?:(?:at )?version|v)?\s*#?([0-9]{1,12})", re.IGNORECASE)
# The grammar reads "8am", "Monday" and "1 Feb" as the next one. Read from this many days
# back, they are the last one.
_STANDPOINTS = (0.25, 0.5, 1, 7, 31, 365)
_STILL_TO_COME = re.compile(r"\b(?:today|tonight|tomorrow|this|next|in)\b", re.IGNORECASE)


def version_meant(ctx: Context, block: Block, text: str) -> int:
    if number := _NUMBER.fullmatch(text.strip()):
        return existing(block, int(number[1]))
    instant = _past_instant(text, ctx.frame)
    if instant is None:
        raise Refusal(f"I can't read {quote(text)} as a version's number or a time in the past.")
    return ctx.blocks.version_at(block.label, instant)


def version_then(ctx: Context, block: Block, text: str) -> int:
    """As `version_meant`, but a time before the block was started has no version."""
    instant = None if _NUMBER.fullmatch(text.strip()) else _past_instant(text, ctx.frame)
    if instant and block.created_at and instant < block.created_at and block.label not in CORE:
        day = day_name(ctx.local(block.created_at).date(), ctx.frame)
        raise Refusal(
            f"{called(block.label)} didn't exist then: it was started on {day} at "
            f"{clock(block.created_at, ctx.frame)}. Nothing has changed."
        )
    return version_meant(ctx, block, text)


def names_a_version(text: str, frame: Frame) -> bool:
    return bool(_NUMBER.fullmatch(text.strip()) or _past_instant(text, frame))


def existing(block: Block, version: int) -> int:
    if not 0 <= version <= block.version:
        raise Refusal(
            f"{called(block.label)} has no version {version}: its newest is {block.version}."
        )
    return version


def _past_instant(text: str, frame: Frame) -> datetime | None:
    if instant := _read_from(frame.now, text, frame):
        return instant
    if _STILL_TO_COME.search(text):
        return None
    found = (_read_from(frame.now - timedelta(days), text, frame) for days in _STANDPOINTS)
    return max(filter(None, found), default=None)


def _read_from(standpoint: datetime, text: str, frame: Frame) -> datetime | None:
    """The time, if it has come. A day without a time means the end of that day."""
    try:
        when = read(text, replace(frame, instant=standpoint))
    except ImpossibleTime:
        return None
    if when is None or when.repeat or (when.offset and standpoint != frame.now):
        return None
    if when.day and when.day <= frame.today:
        return on_day(when.day + timedelta(1), frame.day_starts, frame) - timedelta.resolution
    return when.at if when.at and when.at <= frame.instant else None
