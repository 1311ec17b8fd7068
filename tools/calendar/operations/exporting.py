"""The reminders as calendar entries with alarms. The command turns these into a file."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile
from zoneinfo import ZoneInfo

from sqlalchemy import select

from tools.calendar.repeats import in_parts, rule_of
from tools.context import Context
from tools.operation import operation
from tools.reminders import schedule, wording
from tools.reminders.tables import ALL_DAY, Occurrence, Reminder
from tools.reply import count

# A repeat that no phone's rules can express is written out this far, in this many turns at most.
WRITTEN_OUT_FOR, MOST_WRITTEN_OUT = timedelta(days=14), 400
# A calendar draws nothing for an entry with no length.
SHORTEST_MINUTES = 5


@dataclass(frozen=True)
class Alarm:
    # The same in each export, so that a second import replaces the first.
    uid: str
    title: str
    start: datetime
    minutes: int
    # Seconds before the start.
    leads: list[int]
    # For a repeat: its RRULE, the zone whose clock it follows, and the turns that are left out.
    rule: str = ""
    zone: str = "UTC"
    without: list[datetime] = field(default_factory=list)


@dataclass(frozen=True)
class Export:
    alarms: list[Alarm]
    reminders: int
    # How many of them are written out for a while only.
    written_out: int


@operation("calendar.export", intent="")
def export(ctx: Context) -> Export:
    """Every reminder that will ring, except timers, as entries for a calendar."""
    reminders = [reminder for reminder, _ in schedule.upcoming(ctx) if not reminder.is_timer]
    alarms = [alarm for reminder in reminders for alarm in _alarms(ctx, reminder)]
    partial = sum(bool(r.repeat and in_parts(r.repeat) is None) for r in reminders)
    ctx.say(
        f"`pattern calendar export reminders.ics`, in a terminal, writes your "
        f"{count(len(reminders), 'reminder')} with alarms. Import that file in a phone's calendar."
    )
    return Export(alarms, len(reminders), partial)


def _alarms(ctx: Context, reminder: Reminder) -> Iterator[Alarm]:
    def entry(name: str, at: datetime) -> Alarm:
        told = reminder.event_minutes
        return Alarm(
            uid=f"{reminder.created_at:%Y%m%dT%H%M%S}-{reminder.id}-{name}@pattern",
            title=wording.glance(ctx, reminder, at),
            start=at.astimezone(UTC),
            minutes=told if told and told != ALL_DAY else SHORTEST_MINUTES,
            leads=reminder.leads,
        )

    query = select(Occurrence).filter_by(reminder_id=reminder.id)
    turns = ctx.session.scalars(
        query.where((Occurrence.slot > ctx.now) | (Occurrence.ring_at > ctx.now))
    ).all()
    repeat, zone = reminder.repeat, ZoneInfo(reminder.zone)
    # Moved, skipped, done early, snoozed: whatever the rule doesn't say rightly.
    odd = [t for t in turns if not repeat or not t.ring_at or not ctx.now < t.at == t.slot]
    for turn in odd:
        if turn.ring_at and turn.ring_at > turn.at:
            yield replace(entry(f"turn-{turn.id}", turn.ring_at), leads=[0])
        elif turn.ring_at:
            yield entry(f"turn-{turn.id}", turn.at)
    if repeat is None or not schedule.coming_turn(ctx, reminder):
        return
    left_out = [turn.slot for turn in odd]
    parts = in_parts(repeat)
    if parts is None:
        soon = takewhile(
            lambda at: at < ctx.now + WRITTEN_OUT_FOR, schedule.slots(reminder, ctx.now)
        )
        slots = (at for at in islice(soon, MOST_WRITTEN_OUT) if at not in left_out)
        yield from (entry(f"{at:%Y%m%dT%H%M}", at) for at in slots)
    for number, part in enumerate(parts or []):
        if first := part.after(ctx.now, zone):
            just_before = timedelta(seconds=1)
            own = [
                at
                for at in left_out
                if (on := part.after(at - just_before, zone)) and on.astimezone(UTC) == at
            ]
            rule = rule_of(part, zone)
            yield replace(entry(f"part-{number}", first), rule=rule, zone=zone.key, without=own)
