"""An event told in chat. It is a reminder with a length, so it rings, moves and repeats as one."""

import re
from datetime import timedelta

from tools import events, signals
from tools.calendar import commitments, spans
from tools.calls import Ref
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.reminders import schedule
from tools.reminders.operations import setting
from tools.reminders.results import Scheduled
from tools.reminders.tables import ALL_DAY, Occurrence, Reminder
from tools.reply import quote
from tools.when import ImpossibleTime, clock, day_name, distance, length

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
    if clash := _clash(ctx, event):
        ctx.say(f"It overlaps {quote(clash.title)}, at {clock(clash.start, frame)}.")
    setting.mention_staying_awake(ctx)
    ctx.did(f"the event {quote(reminder.text)}")
    ctx.show(reminder.ref)


def _clash(ctx: Context, new: events.Event) -> events.Event | None:
    if new.all_day:
        return None
    near = commitments.between(ctx, new.start - timedelta(hours=12), new.end)
    others = (each for each in near if each.ref != new.ref and each.is_busy and not each.all_day)
    return next((each for each in others if each.end > new.start), None)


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
