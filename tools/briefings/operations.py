"""The agenda: what a day or a week holds."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tools import events
from tools.briefings.day import Planned, planned_between
from tools.context import Context
from tools.events import Event
from tools.operation import Refusal, operation
from tools.reminders.tables import ALL_DAY, Reminder
from tools.reply import brief, capital, numbered, quote
from tools.tasks.lists import tasks_in
from tools.when import clock, day_name, distance, read
from tools.words import words

# The agenda is a glance, not the backlog.
TASKS_SHOWN = 3


@dataclass(frozen=True)
class Open:
    title: str


@dataclass(frozen=True)
class OnCalendar:
    title: str
    # Dates for an all-day event, of which the end is its last day.
    start: datetime | date
    end: datetime | date
    all_day: bool
    place: str

    @classmethod
    def of(cls, ctx: Context, event: Event) -> "OnCalendar":
        if event.all_day:
            return cls(event.title, event.day(ctx), _last_day(ctx, event), True, event.place)
        return cls(event.title, ctx.local(event.start), ctx.local(event.end), False, event.place)


@dataclass(frozen=True)
class Agenda:
    day: date
    reminders: list[Planned]
    tasks: list[Open]
    events: list[OnCalendar]


@operation("agenda", tool="reminders", slash="today")
def agenda(ctx: Context, when: str = "today") -> Agenda:
    """What is still to come on a day, or in the seven days from it."""
    first, days = _period(ctx, when)
    frame = ctx.frame
    start, end = (ctx.start_of(first + timedelta(n)) for n in (0, days))
    events.consult(ctx)
    planned = planned_between(ctx, start, end)
    # Asked of a day that is over, it is a look back.
    booked = events.between(ctx, max(start, ctx.now) if end > ctx.now else start, end)
    name = day_name(first, frame)
    label = (
        f"the {days} days from {name}"
        if days > 1
        else f"today, {name}"
        if first == frame.today
        else name
    )
    rows = [(e.start, _event_line(ctx, e, first, with_day=days > 1), e.ref) for e in booked]
    rows += [(at, _line(ctx, each, at, with_day=days > 1), each.ref) for each, at in planned]
    if rows:
        rows.sort(key=lambda row: row[0])
        ctx.say(f"{capital(label)}:\n{numbered([line for _, line, _ in rows])}")
        ctx.show_list([ref for *_, ref in rows])
    else:
        ctx.say(f"Nothing is set for {'the rest of ' if start <= ctx.now else ''}{label}.")
    tasks = tasks_in(ctx, "open") if first == frame.today else []
    if tasks:
        more = " (“tasks” shows the rest)" if len(tasks) > TASKS_SHOWN else ""
        titles = ", ".join(quote(task.title) for task in tasks[:TASKS_SHOWN])
        ctx.say(f"From your list: {titles}{more}.")
    return Agenda(
        first,
        [Planned(reminder.text, ctx.local(at)) for reminder, at in planned],
        [Open(task.title) for task in tasks],
        [OnCalendar.of(ctx, event) for event in booked],
    )


def _period(ctx: Context, when: str) -> tuple[date, int]:
    frame, said = ctx.frame, words(when)
    if said[-1:] == ["week"] and len(said) <= 2:
        monday = frame.today + timedelta(7 - frame.today.weekday())
        return monday if said[0] == "next" else frame.today, 7
    if when == "today":
        return frame.today, 1
    found = read(when, frame)
    day = found and (found.day or (found.at and frame.day_of(found.at)))
    if not day:
        raise Refusal(f"I can't read {quote(when)} as a day.")
    return day, 2 if "weekend" in said and day.weekday() == 5 else 1


def _line(ctx: Context, reminder: Reminder, at: datetime, *, with_day: bool) -> str:
    frame, repeat = ctx.frame, reminder.repeat
    day = f"{day_name(ctx.local(at).date(), frame)}, " if with_day else ""
    goes_on = f"; {repeat.describe()}" if repeat and (with_day or len(repeat.times) > 1) else ""
    if reminder.event_minutes == ALL_DAY:
        return f"{day}{'no' if day else 'No'} time set: {brief(reminder.text)}"
    return f"{day}{clock(at, frame)}: {brief(reminder.text)} ({distance(at, frame)}{goes_on})"


def _event_line(ctx: Context, event: Event, first: date, *, with_day: bool) -> str:
    frame, last = ctx.frame, _last_day(ctx, event)
    what = brief(event.title) + (f", at {brief(event.place, 60)}" if event.place else "")
    if event.all_day:
        shown = max(first, event.day(ctx))
        day = f"{day_name(shown, frame)}, all day" if with_day else "All day"
        return f"{day}: {what}" + (f" (until {day_name(last, frame)})" if last > shown else "")
    began, ends = (ctx.local(at).date() for at in (event.start, event.end))
    day = f"{day_name(began, frame)}, " if with_day or event.day(ctx) < first else ""
    end_day = f"{day_name(ends, frame)}, " if last > event.day(ctx) else ""
    until = f" to {end_day}{clock(event.end, frame)}" if event.end > event.start else ""
    soon = "on now" if event.start <= ctx.now < event.end else distance(event.start, frame)
    return f"{day}{clock(event.start, frame)}{until}: {what} ({soon})"


def _last_day(ctx: Context, event: Event) -> date:
    return ctx.frame.day_of(max(event.start, event.end - timedelta(seconds=1)))
