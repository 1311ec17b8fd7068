"""Everything that has a time in a period, whether a calendar holds it or a reminder does."""

from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import takewhile

from sqlalchemy import select

from tools import events
from tools.context import Context
from tools.events import Event
from tools.planning import fixed, trips
from tools.reminders import schedule
from tools.reminders.tables import ALL_DAY, Occurrence, Reminder
from tools.words import gist

# Plans with a friend are seldom made further ahead.
NAMED_WITHIN = timedelta(days=60)


def between(
    ctx: Context,
    start: datetime,
    end: datetime,
    counts: Callable[[Reminder], bool] = fixed.is_appointment,
) -> list[Event]:
    """Those that begin in it, past ones too. `counts` says which reminders are wanted."""
    found = [event for event in events.between(ctx, start, end) if event.start >= start]
    within = (Occurrence.at >= start) & (Occurrence.at < end)
    query = select(Occurrence).where(Occurrence.state.not_in(("cancelled", "skipped")))
    query = query.where(within | (Occurrence.ring_at > ctx.now))
    # Tested here, since SQLite would take `at < end` as the range to read, which is all the past.
    turns = [turn for turn in ctx.session.scalars(query) if turn.at < end]
    wanted = set(filter(counts, {turn.reminder for turn in turns}))
    warnings = trips.every_warning(ctx) if wanted else set()
    times = {(turn.reminder, turn.at) for turn in turns if turn.reminder in wanted}
    for reminder in wanted:
        if reminder.rule and schedule.open_turns(ctx, reminder):
            later = takewhile(lambda at: at < end, schedule.slots(reminder, ctx.now))
            times |= {(reminder, at) for at in later if not schedule.turn_at(ctx, reminder, at)}
    # Told in chat and on the calendar too, it is one thing.
    taken = {(event.title.casefold(), event.start) for event in found}
    found += [
        as_event(ctx, reminder, at)
        for reminder, at in times
        if at >= start
        and reminder.id not in warnings
        and (reminder.text.casefold(), at) not in taken
    ]
    return sorted(found, key=lambda event: (event.start, event.ref.id))


def named(ctx: Context, text: str) -> list[Event]:
    """The coming ones whose title has all of these words."""
    said = gist(text)
    coming = between(ctx, ctx.now, ctx.now + NAMED_WITHIN, fixed.is_a_plan) if said else []
    # A birthday is no plan to see anyone.
    return [event for event in coming if event.ref.kind != "date" and said <= gist(event.title)]


def as_event(ctx: Context, reminder: Reminder, at: datetime) -> Event:
    if reminder.event_minutes == ALL_DAY:
        day = ctx.frame.day_of(at)
        start, end = ctx.start_of(day), ctx.start_of(day + timedelta(days=1))
        return Event(reminder.ref, reminder.text, start, end, all_day=True)
    return Event(reminder.ref, reminder.text, at, at + fixed.assumed_length(reminder))
