"""The social plans in a period, from the calendars and the reminders."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tools.calendar import commitments
from tools.context import Context
from tools.events import Event
from tools.reminders.tables import Reminder
from tools.social.kinds import Kind, kind_of

# A plan with a day and no hour is taken to be over this long into the day: by the evening.
OVER_AFTER = timedelta(hours=16)


@dataclass(frozen=True)
class Plan:
    event: Event
    kind: Kind

    @property
    def over_at(self) -> datetime:
        event = self.event
        return event.end - timedelta(days=1) + OVER_AFTER if event.all_day else event.end


def is_social(reminder: Reminder) -> bool:
    is_a_job = reminder.is_timer or reminder.nags or reminder.about
    return not is_a_job and kind_of(reminder.text) is not None


def between(ctx: Context, start: datetime, end: datetime) -> list[Plan]:
    """Soonest first. What comes several times in a week is a routine, and counts once in it."""
    found: dict[object, Plan] = {}
    for event in commitments.between(ctx, start, end, is_social):
        if event.ref.kind != "date" and (kind := kind_of(event.title)):
            once = event.ref if event.ref.kind == "reminder" else event.title
            found.setdefault((once, event.day(ctx).isocalendar()[:2]), Plan(event, kind))
    return list(found.values())
