"""Reads the record of everyday needs. Other features may import this."""

from datetime import datetime

from sqlalchemy import Select, select

from tools.care.tables import CareEntry
from tools.context import Context


def last(ctx: Context, need: str) -> datetime | None:
    """When "water", "food", "movement" or "sleep" was last logged."""
    entry = latest(ctx, need)
    return entry.at if entry else None


def latest(ctx: Context, need: str) -> CareEntry | None:
    return ctx.session.scalar(_met(need).order_by(CareEntry.at.desc()).limit(1))


def since(ctx: Context, need: str, start: datetime) -> list[CareEntry]:
    query = _met(need).where(CareEntry.at >= start).order_by(CareEntry.at)
    return list(ctx.session.scalars(query))


def _met(need: str) -> Select[CareEntry]:
    return select(CareEntry).filter_by(need=need, skipped=False)
