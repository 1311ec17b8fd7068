"""An event told in chat. It is a reminder with a length, so it rings, moves and repeats as one."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from tools import events, signals
from tools.calendar import commitments, spans
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.reminders import schedule
from tools.reminders.operations import setting
from tools.reminders.operations.answering import picked
from tools.reminders.results import Scheduled
from tools.reminders.tables import ALL_DAY, Occurrence, Reminder
from tools.reply import quote
from tools.when import ImpossibleTime, clock, day_name, distance, length, read_duration, stamp

# Time to stop what one is doing, and to look over what was said last time.
WARNING = timedelta(minutes=15)

_WHOLE_DAY = re.compile(r",?\s*\(?\ball[- ]day\b\)?", re.IGNORECASE)


@operation(
    "event.add", writes=True, intent="reminder.add", tool="people", withheld=("nag", "when_so_far")
)
def add(
    ctx: Context, text: str = "", when: str = "", nag: bool = False, when_so_far: str = ""
) -> Scheduled:
    """Add a meeting or a social plan, such as "dinner with Jo on Friday 7-9pm". It rings before.

    Without `when`, the time is looked for in `text`.
    """
    try:
        text, lasts = spans.without_length(_WHOLE_DAY.sub("", text))
        when, lasts_too = spans.without_length(when)
    except ImpossibleTime as error:
        raise Refusal(f"{str(error).rstrip('.')}, so nothing is set.") from error
    if not text.strip():
        ask("What's the event?", slot="text", unanswered="No event was added.")
    asked = setting.understand(ctx, text, when, when_so_far, nag)
    lasts, found = lasts or lasts_too, asked.when
    if found is None:
        raise Refusal(f"{quote(asked.subject)} has no time, so it isn't set.")
    has_no_hour = found.at is None and not lasts
    minutes = ALL_DAY if has_no_hour else min(lasts // timedelta(minutes=1), ALL_DAY - 1)
    reminder = Reminder(
        text=spans.as_title(asked.subject),
        created_at=ctx.now,
        zone=ctx.person.zone,
        nags=asked.nags,
        event_minutes=minutes,
    )
    turn = setting.plan(ctx, reminder, asked, [0] if has_no_hour else _leads())
    _read_back(ctx, turn)
    signals.planned.send(ctx, reminder.ref)
    return Scheduled.of(ctx, reminder, turn.ring_at)


@operation("event.resize", writes=True, intent="reminder.move")
def resize(ctx: Context, lasts: str, which: str = "") -> Scheduled:
    """Change how long an event lasts. Its start stays."""
    reminder = picked(ctx, which, Call("event.resize", {"lasts": lasts}))[0]
    minutes = (read_duration(lasts) or timedelta()) // timedelta(minutes=1)
    if not 0 < minutes < ALL_DAY:
        raise Refusal("An event lasts from a minute to under a day, so nothing has changed.")
    reminder.event_minutes, turn = minutes, schedule.current_turn(ctx, reminder)
    event = commitments.as_event(ctx, reminder, turn.at)
    span = f"{clock(event.start, ctx.frame)} to {clock(event.end, ctx.frame)}"
    ctx.say(f"{quote(reminder.text)} is now {day_name(event.day(ctx), ctx.frame)}, {span}.")
    _mention_clash(ctx, event)
    ctx.did(f"the new length of {quote(reminder.text)}")
    ctx.show(reminder.ref)
    return Scheduled.of(ctx, reminder, turn.ring_at)


@dataclass(frozen=True)
class Next:
    title: str
    start: datetime


@operation("event.when", intent="agenda")
def when_next(ctx: Context, which: str) -> Next:
    """When the next plan or calendar event with these words in its title is."""
    event = next(iter(commitments.named(ctx, which)), None)
    if event is None:
        raise Refusal(f"I have nothing coming up like {quote(which)}.")
    day = day_name(event.day(ctx), ctx.frame)
    ctx.say(f"{quote(event.title)} is {day if event.all_day else stamp(event.start, ctx.frame)}.")
    ctx.show(event.ref)
    return Next(event.title, ctx.local(event.start))


@operation("event.called_off", intent="")
def called_off(ctx: Context, which: str) -> Next:
    """Someone has cancelled, so offer to take the next plan with them off the agenda."""
    found = when_next(ctx, which)
    ref = commitments.named(ctx, which)[0].ref
    reminder = ctx.session.get(Reminder, ref.id) if ref.kind == "reminder" else None
    if reminder is None:
        ctx.say("It's from your calendar, which I only read. Change it there, and I'll follow.")
    else:
        drop = Call("reminder.skip" if reminder.rule else "reminder.cancel", {"which": str(ref)})
        yes = Choice("Yes, take it off", drop, affirms=True)
        ctx.offer(yes, Choice("No"), prompt="Shall I take it off your agenda?")
    return found


def _leads() -> list[int]:
    return [0, int(WARNING.total_seconds())]


def _read_back(ctx: Context, turn: Occurrence) -> None:
    reminder, frame, repeat = turn.reminder, ctx.frame, turn.reminder.repeat
    event = commitments.as_event(ctx, reminder, turn.at)
    when = day_name(ctx.local(turn.at).date(), frame)
    if event.all_day:
        ring = "I'll remind you that morning."
    else:
        until = f" to {clock(event.end, frame)}" if reminder.event_minutes else ""
        when += f", {clock(turn.at, frame)}{until}"
        early = turn.at - (turn.ring_at or turn.at)
        ring = f"I'll warn you {length(early)} before." if early else "I'll ring when it starts."
    when = f"{repeat.describe()}. Next: {when}" if repeat else when
    ctx.say(f"On your agenda: {quote(reminder.text)}, {when}, {distance(turn.at, frame)}. {ring}")
    _mention_clash(ctx, event)
    setting.mention_staying_awake(ctx)
    ctx.did(f"the event {quote(reminder.text)}")
    ctx.show(reminder.ref)


def _mention_clash(ctx: Context, new: events.Event) -> None:
    if new.all_day:
        return
    near = commitments.between(ctx, new.start - timedelta(hours=12), new.end)
    others = (each for each in near if each.ref != new.ref and each.is_busy and not each.all_day)
    if clash := next((each for each in others if each.end > new.start), None):
        ctx.say(f"It overlaps {quote(clash.title)}, at {clock(clash.start, ctx.frame)}.")


@signals.rescheduled.listen
def _give_it_an_hour(ctx: Context, changed: Ref) -> None:
    """ "Make it 8pm", of an event that had only a day."""
    reminder = ctx.session.get_one(Reminder, changed.id)
    turn = schedule.coming_turn(ctx, reminder) if reminder.event_minutes == ALL_DAY else None
    if turn and ctx.local(turn.at).time() != schedule.default_hour(ctx):
        reminder.event_minutes = 0
        if reminder.leads == [0]:
            reminder.leads = _leads()
            schedule.aim(ctx, turn, turn.at)
