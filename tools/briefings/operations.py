"""The agenda: what a day or a week holds."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tools.briefings.day import Planned, planned_between
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reminders.tables import Reminder
from tools.reply import brief, numbered, quote
from tools.tasks.lists import tasks_in
from tools.when import clock, day_name, distance, on_day, read
from tools.words import words

# The agenda is a glance, not the backlog.
TASKS_SHOWN = 3


@dataclass(frozen=True)
class Open:
    title: str


@dataclass(frozen=True)
class Agenda:
    day: date
    reminders: list[Planned]
    tasks: list[Open]


@operation("agenda", tool="reminders")
def agenda(ctx: Context, when: str = "today") -> Agenda:
    """What is still to come on a day, or in the seven days from it."""
    first, days = _period(ctx, when)
    frame = ctx.frame
    start, end = (on_day(first + timedelta(n), frame.day_starts, frame) for n in (0, days))
    planned = planned_between(ctx, start, end)
    name = day_name(first, frame)
    label = (
        f"the {days} days from {name}"
        if days > 1
        else f"today, {name}"
        if first == frame.today
        else name
    )
    if planned:
        lines = [_line(ctx, reminder, at, with_day=days > 1) for reminder, at in planned]
        ctx.say(f"{label[0].upper()}{label[1:]}:\n{numbered(lines)}")
        ctx.show_list([reminder.ref for reminder, _ in planned])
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
    return f"{day}{clock(at, frame)}: {brief(reminder.text)} ({distance(at, frame)}{goes_on})"
