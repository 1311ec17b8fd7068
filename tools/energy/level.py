"""The person's energy now, as far as they have said."""

from datetime import datetime, timedelta

from sqlalchemy import select

from tools.context import Context
from tools.energy.tables import Report

# About one part of a day: a morning slump says little about the evening.
HOLDS_FOR = timedelta(hours=4)
# On the scale of 1 to 5.
LOW, HIGH = 2, 4

NAMES = {1: "very low", 2: "low", 3: "middling", 4: "good", 5: "high"}


def current(ctx: Context) -> int | None:
    """From 1 to 5, if they have reported it lately."""
    levels = [report.level for report in since(ctx, ctx.now - HOLDS_FOR) if report.level]
    return levels[-1] if levels else None


def since(ctx: Context, start: datetime) -> list[Report]:
    """Oldest first."""
    query = select(Report).where(Report.at.between(start, ctx.now)).order_by(Report.at, Report.id)
    return list(ctx.session.scalars(query))
