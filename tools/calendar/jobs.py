"""Keeps the copy of each configured calendar fresh. A failure leaves the last good one."""

import asyncio
from dataclasses import dataclass, field, fields
from datetime import date, datetime, timedelta
from functools import partial
from hashlib import sha256

from sqlalchemy import delete, insert, select

from tools.calendar import parsing
from tools.calendar.fetching import Unreadable, fetch
from tools.calendar.parsing import Contents, Entry
from tools.calendar.settings import Calendars
from tools.calendar.tables import Feed, FeedEvent
from tools.context import Context
from tools.jobs import JOBS, Job
from tools.workshop import Workshop

# A meeting that is moved is seen in time, and no provider takes it for a flood.
REFRESH_EVERY = timedelta(minutes=30)
# A laptop that has woken often has no network yet.
RETRY_AFTER = timedelta(minutes=10)
# Each parse is a process of its own.
AT_ONCE = 3

_COLUMNS = [each.name for each in fields(Entry)]


@dataclass(frozen=True)
class _Errand:
    name: str
    source: str = field(repr=False)
    zone: str
    today: date
    content: str | None


def feeds(ctx: Context) -> dict[str, Feed]:
    return {feed.name: feed for feed in ctx.session.scalars(select(Feed))}


def _digest(*parts: object) -> str:
    return sha256("\n".join(map(str, parts)).encode()).hexdigest()


def _due_at(ctx: Context, name: str, feed: Feed | None) -> datetime:
    source = ctx.settings(Calendars).root.get(name)
    if feed is None or source is None or feed.tried_at > ctx.now:
        return ctx.now
    if feed.tried != _digest(source.get_secret_value(), ctx.person.zone):
        return ctx.now
    return feed.tried_at + (RETRY_AFTER if feed.fault else REFRESH_EVERY)


def next_due(ctx: Context) -> datetime | None:
    known = feeds(ctx)
    names = {*known, *ctx.settings(Calendars).root}
    return min((_due_at(ctx, name, known.get(name)) for name in names), default=None)


async def refresh(workshop: Workshop, *, everything: bool = False) -> None:
    turns = asyncio.Semaphore(AT_ONCE)

    async def one(errand: _Errand) -> None:
        content, outcome = errand.content, None
        try:
            async with turns:
                text = await asyncio.to_thread(parsing.text_of, await fetch(errand.source))
                # The week is in it, so that the period that is worked out moves along.
                content = _digest(text, errand.zone, errand.today.toordinal() // 7)
                if content != errand.content:
                    outcome = await parsing.contents_of(text, errand.today, errand.zone)
        except Unreadable as fault:
            await workshop.run(partial(_tried, errand=errand, fault=str(fault)))
        else:
            await workshop.run(partial(_keep, errand=errand, content=content, new=outcome))

    await asyncio.gather(*map(one, await workshop.run(partial(_errands, everything=everything))))


def _errands(ctx: Context, *, everything: bool) -> list[_Errand]:
    known, sources = feeds(ctx), ctx.settings(Calendars).root
    for name in known.keys() - sources.keys():
        ctx.session.execute(delete(FeedEvent).filter_by(calendar_id=known[name].id))
        ctx.session.delete(known[name])
    return [
        _Errand(
            name,
            source.get_secret_value(),
            ctx.person.zone,
            ctx.frame.today,
            known[name].content if name in known else None,
        )
        for name, source in sources.items()
        if everything or _due_at(ctx, name, known.get(name)) <= ctx.now
    ]


def _tried(ctx: Context, errand: _Errand, fault: str | None) -> Feed:
    feed = feeds(ctx).get(errand.name) or Feed(name=errand.name)
    feed.tried, feed.tried_at, feed.fault = _digest(errand.source, errand.zone), ctx.now, fault
    return ctx.save(feed)


def _keep(ctx: Context, errand: _Errand, content: str | None, new: Contents | None) -> None:
    """An event that is as it was keeps its row, so that it isn't warned of twice."""
    feed = _tried(ctx, errand, None)
    feed.read_at, feed.content = ctx.now, content
    if new is None:
        return
    feed.unread = new.unread
    stored = select(FeedEvent.id, *(getattr(FeedEvent, name) for name in _COLUMNS))
    old = {
        Entry(*values, tuple(guests)): id_  # type: ignore[call-arg]
        for id_, *values, guests in ctx.session.execute(stored.filter_by(calendar_id=feed.id))
    }
    added = [vars(e) | {"calendar_id": feed.id} for e in new.entries if not old.pop(e, None)]
    gone = list(old.values())
    # SQLite takes only so many values in one statement.
    for start in range(0, len(gone), 10_000):
        ctx.session.execute(delete(FeedEvent).where(FeedEvent.id.in_(gone[start : start + 10_000])))
    if added:
        ctx.session.execute(insert(FeedEvent), added)


JOBS["calendars"] = Job(next_due, refresh)
