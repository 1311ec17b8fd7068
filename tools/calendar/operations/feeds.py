"""Listing and refreshing the calendars. No operation takes an address: only the config does."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from tools.calendar import diary, jobs
from tools.calendar.settings import Calendars
from tools.calendar.tables import FeedEvent
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reply import count
from tools.when import distance

_HOW = "`pattern calendar add work ADDRESS`, in a terminal, adds one by its ICS address or file."


@dataclass(frozen=True)
class Standing:
    name: str
    # Those still to come.
    events: int
    read_at: datetime | None
    fault: str | None
    unread: int


@dataclass(frozen=True)
class Listed:
    calendars: list[Standing]


@operation("calendar.list", intent="agenda")
def list_all(ctx: Context) -> Listed:
    """The calendars that are read, and how fresh each copy is."""
    diary.catch_up(ctx)
    names = ctx.settings(Calendars).root
    if not names:
        ctx.say(f"No calendar is connected. {_HOW}")
    found = []
    for feed in (feed for name, feed in jobs.feeds(ctx).items() if name in names):
        ahead = select(func.count()).where(FeedEvent.calendar_id == feed.id)
        total = ctx.session.scalar(ahead.where(FeedEvent.ends_at > ctx.now)) or 0
        if feed.read_at and not feed.fault:
            is_fresh = ctx.now - feed.read_at < diary.LEFT_BEHIND
            age = "a moment ago" if is_fresh else distance(feed.read_at, ctx.frame)
            ctx.say(f"{feed.name}: {count(total, 'event')} ahead, read {age}.")
        if caveat := diary.caveat(ctx, feed):
            ctx.say(caveat)
        read_at = feed.read_at and ctx.local(feed.read_at)
        found.append(Standing(feed.name, total, read_at, feed.fault, feed.unread))
    return Listed(found)


@operation("calendar.refresh", intent="agenda")
def refresh(ctx: Context) -> Listed:
    """Read every calendar again now."""
    ctx.slowly("calendars", partial(jobs.refresh, everything=True))
    return list_all(ctx)


@operation("calendar.connect", intent="")
def connect(_ctx: Context) -> Listed:
    """Say how a calendar is added."""
    raise Refusal(f"I take no calendar address from a chat, so nothing is connected. {_HOW}")


@operation("calendar.change", intent="")
def change(_ctx: Context, which: str = "") -> Listed:
    """Say why a calendar's event can't be changed here."""
    raise Refusal(
        "That one is from your calendar, which I only read, so nothing has changed. "
        "Change it there, and I'll follow."
    )
