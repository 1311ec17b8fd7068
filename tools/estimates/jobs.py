"""Works out which job is meant by "the report", "it" or "that"."""

import re
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from memory.journal import Receipt, Turn
from tools.context import Context
from tools.estimates import record
from tools.floor import FRESH_FOR
from tools.focus import state as focus
from tools.refs import NAMED, place_named
from tools.tasks.lists import LIST
from tools.tasks.tables import Task
from tools.words import gist, words

# "That took ages" comes on the day of the guess, or not about it at all.
SAME_DAY = timedelta(hours=16)
# An estimate can be asked about for this many messages after it.
TURNS_BACK = 3

_LEAD_IN = re.compile(r"^(?:(?:me|for|to|on|doing|do(?= (?:the|my)\b))\s+)+", re.IGNORECASE)


@dataclass(frozen=True)
class Discussed:
    op: str
    title: str
    # Nothing else has been said since.
    is_last: bool


def discussed(ctx: Context) -> Discussed | None:
    """The job that was estimated or timed a moment ago."""
    if ctx.turn is None:
        return None
    # Receipts are stored when their turn ends.
    receipt = next((r for r in reversed(ctx.receipts) if _is_ours(r) and r.result), None)
    receipt = receipt or ctx.session.scalar(
        select(Receipt)
        .join(Turn)
        .where(Receipt.turn_id >= ctx.turn.id - TURNS_BACK, Turn.at >= ctx.now - FRESH_FOR)
        .where(Receipt.op.startswith("estimate."))
        .order_by(Receipt.id.desc())
        .limit(1)
    )
    if receipt is None:
        return None
    is_last = receipt.turn_id >= ctx.turn.id - 1 and not ctx.floor.unprompted
    return Discussed(receipt.op, receipt.result["title"], is_last)


def _is_ours(receipt: Receipt) -> bool:
    return receipt.op.startswith("estimate.")


def task_for(ctx: Context, text: str) -> Task | None:
    """The one open task that these words name."""
    match = LIST.match(ctx, text)
    if not gist(text) or match.score < NAMED or len(match.things) != 1:
        return None
    return ctx.session.get_one(Task, match.things[0].ref.id)


def is_known(ctx: Context, text: str) -> bool:
    return bool(task_for(ctx, text) or record.of_job(ctx, text) or _finished_as(ctx, text))


def named(ctx: Context, text: str, *, is_over: bool = False) -> str | None:
    """The job's title, or None where the words point at nothing."""
    is_a_place = place_named(words(text), len(ctx.floor.listed)) is not None
    if is_a_place and (things := LIST.match(ctx, text).things):
        return things[0].label
    if not gist(text):
        return _in_mind(ctx, is_over=is_over)
    text = _LEAD_IN.sub("", text.strip())
    task = task_for(ctx, text) or _finished_as(ctx, text)
    return task.title if task else text


def _finished_today(ctx: Context) -> list[Task]:
    query = select(Task).filter_by(state="done").where(Task.closed_at >= ctx.now - SAME_DAY)
    return list(ctx.session.scalars(query.order_by(Task.closed_at.desc())))


def _finished_as(ctx: Context, text: str) -> Task | None:
    return next((task for task in _finished_today(ctx) if gist(text) <= gist(task.title)), None)


def _in_mind(ctx: Context, *, is_over: bool) -> str | None:
    if (shown := ctx.floor.fresh("task", ctx.now)) and (task := ctx.session.get(Task, shown.id)):
        return task.title
    if talk := discussed(ctx):
        return talk.title
    if period := focus.current(ctx):
        return period.title or None
    lately = [(task.closed_at or ctx.now, task.title) for task in _finished_today(ctx) if is_over]
    lately += [
        (timing.noted_at, timing.title)
        for timing in record.recent(ctx)
        if not timing.actual and ctx.now - timing.noted_at <= SAME_DAY
    ]
    return max(lately)[1] if lately else None
