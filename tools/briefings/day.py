"""What is fixed in a day."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import islice, takewhile

from tools import events
from tools.context import Context
from tools.reminders import schedule
from tools.reminders.medication import is_about_medication
from tools.reminders.tables import ALL_DAY, Occurrence, Reminder


@dataclass(frozen=True)
class Planned:
    text: str
    due: datetime


def planned_between(
    ctx: Context, start: datetime, end: datetime, live: list[Occurrence] | None = None
) -> list[tuple[Reminder, datetime]]:
    """Each reminder's first turn in the period. Several looks can share the `live` turns."""
    first: dict[Reminder, datetime] = {}
    for turn in schedule.live_turns(ctx) if live is None else live:
        reminder = turn.reminder
        times = [turn.at if turn.at > ctx.now else turn.ring_at]
        # The slots after its own come later than one that is in its place.
        is_the_first = start <= turn.at == turn.slot and turn.at > ctx.now
        if not turn.has_rung and turn.slot < end and not is_the_first:
            since = max(turn.slot, start - timedelta(seconds=1))
            later = takewhile(lambda slot: slot < end, schedule.slots(reminder, since))
            times += islice((s for s in later if not schedule.turn_at(ctx, reminder, s)), 1)
        for at in times:
            if at and start <= at < end:
                first[reminder] = min(at, first.get(reminder, at))
    return sorted(first.items(), key=lambda pair: pair[1])


def first_fixed(ctx: Context, day: date) -> Planned | None:
    """The day's next thing with a time of its own, leaving out doses, nags and habits."""
    start, end = (ctx.start_of(day + timedelta(n)) for n in (0, 1))
    fixed = [(e.start, e.title) for e in events.appointments(ctx, max(start, ctx.now), end)]
    for reminder, at in planned_between(ctx, start, end):
        if reminder.event_minutes == ALL_DAY:
            continue
        is_habit = reminder.repeat is not None and len(reminder.repeat.times) > 1
        if not (
            is_habit or reminder.nags or reminder.is_timer or is_about_medication(reminder.text)
        ):
            fixed.append((at, reminder.text))
    return next((Planned(text, ctx.local(at)) for at, text in sorted(fixed)), None)
