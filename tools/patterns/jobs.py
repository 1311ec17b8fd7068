"""When a pass is due: only after the person has done something, and at most three times a day."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from memory.journal import Turn
from tools.attention import state
from tools.context import Context
from tools.jobs import JOBS, Job
from tools.patterns import passes
from tools.patterns.settings import PatternSettings
from tools.patterns.tables import Progress
from tools.workshop import Workshop

# Patterns take days to form, and asking to see them makes a pass of its own.
PASSES_APART = timedelta(hours=8)
# A pass that may ask a model starts only this soon after a message, so idle time costs nothing.
WHILE_PRESENT = timedelta(minutes=5)

_TIMES = select(
    Progress.passed_at,
    select(func.min(Turn.at)).scalar_subquery(),
    select(func.max(Turn.at)).scalar_subquery(),
)


def next_due(ctx: Context) -> datetime | None:
    if not ctx.settings(PatternSettings).enabled:
        return None
    passed, first, last = ctx.session.execute(_TIMES).one()
    if passed and passed > ctx.now:
        # The clock was put back.
        passed = None
    if last is None or (passed and last <= passed):
        return None
    due: datetime = (passed or first) + PASSES_APART
    if not ctx.preferences.has_model:
        return due
    heard_at = state.presence(ctx).heard_at
    return due if heard_at and due <= heard_at and ctx.now - heard_at <= WHILE_PRESENT else None


async def work(workshop: Workshop) -> None:
    await passes.run(workshop)


JOBS["patterns"] = Job(next_due, work)
