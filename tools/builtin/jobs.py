"""Has a model word the summaries of recent days. Until it has, a day is told by its quotations."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from pydantic import BaseModel
from sqlalchemy import select

from memory.messages import Summary
from tools import vetting
from tools.builtin import summaries
from tools.context import Context
from tools.jobs import JOBS, Job
from tools.reply import brief
from tools.usage.ledger import last_conversation
from tools.workshop import Brief, Workshop

# Only while the person is talking with the model, so that plain commands and idling cost nothing.
TALKING_WITHIN = timedelta(minutes=5)
# Older days keep their quotations, so that setting a model up never starts a large bill.
LOOK_BACK = timedelta(days=7)
# These keep a request near 6 KB.
MOST_MESSAGES, LONGEST_MESSAGE = 30, 200
LONGEST_SUMMARY = 400

_INSTRUCTIONS = (
    "These are one day's messages from a person with ADHD. Sum the day up for them, as "
    '"you", in at most three short sentences. Keep names, decisions and worries. Add nothing, '
    "judge nothing and give no advice."
)


class Summed(BaseModel):
    summary: str


@dataclass(frozen=True)
class Day:
    summary_id: int
    source_ids: list[int]
    messages: list[str]


def _unworded(ctx: Context) -> Summary | None:
    if not ctx.preferences.has_model:
        return None
    recent = select(Summary).where(Summary.day >= ctx.frame.today - LOOK_BACK)
    summary = ctx.session.scalar(recent.where(Summary.source_ids.is_(None)).limit(1))
    talked_at = last_conversation(ctx) if summary else None
    return summary if talked_at and abs(ctx.now - talked_at) < TALKING_WITHIN else None


def next_due(ctx: Context) -> datetime | None:
    return ctx.now if _unworded(ctx) else None


async def work(workshop: Workshop) -> None:
    while day := await workshop.run(_take):
        # A day this short is all there in its quotations.
        if len(day.messages) > summaries.MESSAGES_A_DAY:
            material = "\n".join(f"- {text}" for text in day.messages)
            found = await workshop.write(
                Brief("summaries", _INSTRUCTIONS, material, Summed, agent="archive")
            )
            if found and (text := vetting.impersonal(found.summary, LONGEST_SUMMARY)):
                await workshop.run(partial(_keep, day, text))


JOBS["summaries"] = Job(next_due, work)


def _take(ctx: Context) -> Day | None:
    """Each day is tried once, so it is marked before the model is asked."""
    summary = _unworded(ctx)
    if summary is None:
        return None
    told = [x for x in summaries.told_on(ctx, summary.day) if not ctx.council.is_private(x.text)]
    picked = summaries.telling(told, MOST_MESSAGES)
    summary.source_ids = [entry.id for entry in picked]
    return Day(summary.id, summary.source_ids, [brief(x.text, LONGEST_MESSAGE) for x in picked])


def _keep(day: Day, text: str, ctx: Context) -> None:
    summary = ctx.session.get(Summary, day.summary_id)
    # An erasing since then has cleared the sources.
    if summary and summary.source_ids == day.source_ids:
        summary.text = text
