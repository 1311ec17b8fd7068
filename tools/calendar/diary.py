"""Gives the calendars' events to the views of a day, and owns up to a copy that is old."""

from datetime import datetime, timedelta

from sqlalchemy import select

from tools.calendar import jobs
from tools.calendar.settings import Calendars
from tools.calendar.tables import Feed, FeedEvent
from tools.context import Context
from tools.events import DIARIES, Diary, Event
from tools.reply import count
from tools.when import distance

# With a daemon running, no calendar is this far past its turn. A command on its own must fetch.
LEFT_BEHIND = timedelta(minutes=1)
# A date's midnight in UTC is no further than this from the start of anyone's day.
_MARGIN = timedelta(days=2)


def between(ctx: Context, start: datetime, end: datetime) -> list[Event]:
    names = ctx.settings(Calendars).root
    if not names:
        return []
    query = select(FeedEvent).join(Feed).where(Feed.name.in_(names))
    query = query.where(FeedEvent.starts_at < end + _MARGIN, FeedEvent.ends_at > start - _MARGIN)
    # An invitation may be in two calendars.
    found: dict[object, Event] = {}
    for row in ctx.session.scalars(query):
        event = _event(ctx, row)
        if event.start < end and (event.end > start or event.start >= start):
            found.setdefault((event.title, event.start, event.end), event)
    return list(found.values())


def _event(ctx: Context, row: FeedEvent) -> Event:
    start, end = (
        ctx.start_of(at.date()) if row.all_day else at for at in (row.starts_at, row.ends_at)
    )
    return Event(
        row.ref, row.title, start, end, row.all_day, row.is_busy, row.place, tuple(row.guests)
    )


def catch_up(ctx: Context) -> None:
    names, due = ctx.settings(Calendars).root, jobs.next_due(ctx)
    if names and due and (due == ctx.now or due < ctx.now - LEFT_BEHIND):
        ctx.slowly("calendars", jobs.refresh)


def caveat(ctx: Context, feed: Feed) -> str:
    """What may be missing from a calendar, or nothing."""
    if feed.fault:
        copy = (
            f"I'm using its copy from {distance(min(feed.read_at, ctx.now), ctx.frame)}."
            if feed.read_at
            else "Its events aren't included."
        )
        copy = copy.replace("from now", "from a moment ago")
        return f"I can't read the {feed.name} calendar: {feed.fault}. {copy}"
    if feed.unread:
        left_out = count(feed.unread, "event")
        return f"The {feed.name} calendar has {left_out} whose time, zone or repeat I can't read."
    return ""


def consult(ctx: Context) -> None:
    if names := ctx.settings(Calendars).root:
        catch_up(ctx)
        for name, feed in jobs.feeds(ctx).items():
            if name in names and (said := caveat(ctx, feed)):
                ctx.footnote(said)


DIARIES.append(Diary(between, consult))
