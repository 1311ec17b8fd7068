"""Which reminders give way when the person wants quiet or has gone silent. Meds never do."""

from datetime import datetime, timedelta
from itertools import islice, pairwise

from tools.attention import state
from tools.context import Context
from tools.reminders import schedule
from tools.reminders.medication import is_about_medication
from tools.reminders.tables import Occurrence, Reminder

# How often a nag that is paused with no end in sight looks again.
LOOK_AGAIN = timedelta(hours=4)
# A day can be 25 hours long when the clocks go back.
_DAILY = timedelta(hours=25)
_WITHIN_A_DAY = timedelta(hours=20)


def is_held(ctx: Context, turn: Occurrence) -> bool:
    """It stays due, and arrives late once the person has finished presenting."""
    return state.presenting_until(ctx) is not None and not is_about_medication(turn.reminder.text)


def nagging_resumes(ctx: Context, reminder: Reminder) -> datetime | None:
    """When to try a nag again, if nagging is paused now."""
    if is_about_medication(reminder.text):
        return None
    if state.has_gone_silent(ctx):
        state.note_pause(ctx)
        return ctx.now + LOOK_AGAIN
    if state.is_bad_week(ctx):
        return ctx.now + LOOK_AGAIN
    until = state.wishes(ctx).quiet_until
    return min(until, ctx.now + LOOK_AGAIN) if until and until > ctx.now else None


def stops_repeat(ctx: Context, reminder: Reminder) -> bool:
    if not reminder.rule or is_about_medication(reminder.text):
        return False
    silent, bad_week = state.has_gone_silent(ctx), state.is_bad_week(ctx)
    if not (silent or bad_week or state.wants_quiet(ctx)):
        return False
    turns = islice(schedule.slots(reminder, ctx.now), 4)
    gap = min((later - earlier for earlier, later in pairwise(turns)), default=timedelta.max)
    if silent and gap < _WITHIN_A_DAY:
        state.note_pause(ctx)
    return gap <= (_DAILY if bad_week else _WITHIN_A_DAY)
