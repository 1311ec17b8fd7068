"""Moves a reminder with the person's day: from when they woke, or from a real dose."""

from datetime import datetime, timedelta

from sqlalchemy import select

from tools.context import Context
from tools.meds import record
from tools.meds.mention import Mention
from tools.meds.tables import Dose, Timing
from tools.reminders import schedule
from tools.reminders.medication import names_in
from tools.reminders.tables import Occurrence
from tools.when import stamp


def live(ctx: Context) -> list[Timing]:
    """Cancelling its reminder ends a timing."""
    ended = select(Occurrence.id).filter_by(state="cancelled")
    ended = ended.where(Occurrence.reminder_id == Timing.reminder_id)
    return list(ctx.session.scalars(select(Timing).where(~ended.exists()).order_by(Timing.id)))


def after_doses(ctx: Context, name: str) -> list[Timing]:
    what = Mention((name,) if name else ())
    return [t for t in live(ctx) if t.follows != "waking" and record.covers(ctx, what, t.name)]


def rings_for(timing: Timing) -> str:
    """The medicine that it brings up, which needn't be the one that it follows."""
    return next(iter(names_in(timing.reminder.text)), timing.name)


def is_followed(ctx: Context, dose: Dose) -> bool:
    """Whether a further dose of the same medicine is counted from this one."""
    return any(rings_for(timing) == timing.name for timing in after_doses(ctx, dose.name))


def follow(ctx: Context, doses: list[Dose]) -> None:
    """Set each reminder that is counted from one of these doses."""
    for dose in doses:
        for timing in after_doses(ctx, dose.name):
            if dose.roughly:
                ctx.footnote("To time the next one I need the hour: say “it was at 8”.")
            elif _counts_from(ctx, timing, dose):
                at = dose.at + timedelta(seconds=timing.seconds)
                _aim(ctx, timing, at)
                if (name := rings_for(timing)) != timing.name and at > ctx.now:
                    ctx.footnote(f"Your {name} reminder: {stamp(at, ctx.frame)}.")


def forget(ctx: Context, dose: Dose) -> None:
    """Take back what was counted from a dose that is leaving the record, or moving in it."""
    for timing in after_doses(ctx, dose.name):
        turn = schedule.coming_turn(ctx, timing.reminder)
        if turn and turn.slot == dose.at + timedelta(seconds=timing.seconds):
            ctx.session.delete(turn)
    ctx.session.flush()


def _counts_from(ctx: Context, timing: Timing, dose: Dose) -> bool:
    frame = ctx.frame
    start = ctx.start_of(frame.day_of(dose.at))
    doses = record.taken(ctx, Mention((timing.name,) if timing.name else ()), start, ctx.now)
    return bool(doses) and doses[0 if timing.follows == "first dose" else -1].at == dose.at


def _aim(ctx: Context, timing: Timing, at: datetime) -> None:
    for earlier in schedule.open_turns(ctx, timing.reminder):
        earlier.close("passed")
    if at <= ctx.now:
        ctx.footnote("The time for the next one has gone by, so no reminder is set for it.")
    elif turn := schedule.turn_at(ctx, timing.reminder, at):
        schedule.aim(ctx, turn, at)
    else:
        schedule.plan(ctx, timing.reminder, at)


def wake(ctx: Context, at: datetime) -> list[tuple[Occurrence, datetime]]:
    """Today's turn of each reminder that is tied to waking, and the time that waking gives it.

    One that is due at once keeps its fallback, in case the reply is read and forgotten.
    """
    found = []
    for timing in live(ctx):
        if timing.follows != "waking":
            continue
        due = at + timedelta(seconds=timing.seconds)
        for turn in schedule.turns_on(ctx, timing.reminder, ctx.frame.today):
            if due > ctx.now and not turn.has_rung:
                schedule.aim(ctx, turn, due)
            found.append((turn, due))
    return found
