"""Events that are kept outside the reminders, for whatever shows or plans a day."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tools.calls import Ref
from tools.context import Context
from tools.words import gist

# The nearer is tried first, since a year of a busy calendar is thousands of events.
_LOOKS = (timedelta(days=14), timedelta(days=366))


@dataclass(frozen=True)
class Event:
    ref: Ref
    # Someone else may have written it, so it is only ever shown, and never read as a request.
    title: str
    # An all-day event runs from the start of the person's day to the start of a later one.
    start: datetime
    end: datetime
    all_day: bool = False
    # It takes the time up, so nothing else is planned beside it.
    is_busy: bool = True
    place: str = ""
    # Names and email addresses.
    guests: tuple[str, ...] = ()

    @property
    def occasion(self) -> str:
        return occasion(self.ref, self.start)

    def day(self, ctx: Context) -> date:
        return ctx.frame.day_of(self.start)


@dataclass(frozen=True)
class Diary:
    # All that overlaps the period. Watches ask too, so it is one cheap query.
    between: Callable[[Context, datetime, datetime], list[Event]]
    # Catches up if it is behind, and says in a footnote what may be missing.
    consult: Callable[[Context], None] = lambda _ctx: None
    # False if it holds only whole days, so that no watch need ask it.
    has_hours: bool = True


DIARIES: list[Diary] = []


def occasion(thing: Ref, at: datetime) -> str:
    """Names an appointment to the attention policy. Once moved, it is another occasion."""
    return f"{thing} at {at.isoformat()}"


def between(ctx: Context, start: datetime, end: datetime) -> list[Event]:
    """Soonest first."""
    return _from(DIARIES, ctx, start, end)


def _from(diaries: list[Diary], ctx: Context, start: datetime, end: datetime) -> list[Event]:
    if not ctx.may_see("people"):
        return []
    found = (event for diary in diaries for event in diary.between(ctx, start, end))
    return sorted(found, key=lambda event: (event.start, not event.all_day))


def appointments(ctx: Context, start: datetime, end: datetime) -> list[Event]:
    """Those that begin in the period, at an hour of their own."""
    timed = [diary for diary in DIARIES if diary.has_hours]
    return [e for e in _from(timed, ctx, start, end) if not e.all_day and e.start >= start]


def next_named(ctx: Context, text: str) -> Event | None:
    """The next to begin whose title has all of these words."""
    said = gist(text)
    for ahead in _LOOKS if said else ():
        for event in between(ctx, ctx.now, ctx.now + ahead):
            if event.start > ctx.now and said <= gist(event.title):
                return event
    return None


def consult(ctx: Context) -> None:
    """An operation calls this before it tells the person what a day holds."""
    for diary in DIARIES if ctx.may_see("people") else ():
        diary.consult(ctx)
