"""Keeps reminders in step with what they hang on: a task, or the person's zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import select

from tools import signals
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reminders import schedule, wording
from tools.reminders.medication import is_about_medication
from tools.reminders.operations.answering import outcome, picked
from tools.reminders.results import Reminders
from tools.reminders.tables import Reminder
from tools.reply import quote
from tools.when import find_zone, on_day, stamp

# After a change of zone, this many are read back; "reminders" shows the rest.
READ_BACK = 3


def _about(ctx: Context, thing: Ref) -> list[Reminder]:
    return list(ctx.session.scalars(select(Reminder).filter_by(about=str(thing))))


@signals.closed.listen
def _fall_silent(ctx: Context, thing: Ref) -> None:
    for reminder in _about(ctx, thing):
        if any(turn.ring_at for turn in schedule.open_turns(ctx, reminder)):
            ctx.footnote(f"The reminder for {quote(reminder.text)} is off too.")
        schedule.close_all(ctx, reminder, "cancelled")
        signals.rescheduled.send(ctx, reminder.ref)


@signals.reworded.listen
def _reword(ctx: Context, change: signals.Reworded) -> None:
    for reminder in _about(ctx, change.thing):
        reminder.text = change.text


@signals.undone.listen
def _plan_again(ctx: Context, thing: Ref) -> None:
    """A tick may have planned past a turn whose skip has now been taken back."""
    reminder = ctx.session.get(Reminder, thing.id) if thing.kind == "reminder" else None
    if reminder and (coming := schedule.coming_turn(ctx, reminder)) and coming.at == coming.slot:
        schedule.plan_next(ctx, reminder, schedule.soonest_again(ctx, reminder))


@signals.left_zone.listen
def _travel(ctx: Context, left: ZoneInfo) -> None:
    """Routines follow the person's clock. A one-off keeps its moment, since others may share it."""
    ahead = [reminder for reminder, _ in schedule.upcoming(ctx) if not reminder.is_timer]
    repeats = [r for r in ahead if r.rule and r.zone == left.key]
    one_offs = [r for r in ahead if not (r.rule or r.counts_down) and schedule.coming_turn(ctx, r)]
    for reminder in repeats:
        schedule.replan(ctx, reminder, ctx.person.zone)
    there, choices = wording.place(left.key), []
    if repeats:
        ctx.say("Repeats now follow the clock here:")
        _read_back(ctx, repeats)
        doses = [r for r in repeats if is_about_medication(r.text)]
        label = f"Keep {'meds' if doses else 'repeats'} on {there} time"
        choices.append(Choice(label, _call("reminder.keep_zone", doses or repeats, left)))
    if one_offs:
        ctx.say("One-offs keep their moment, which here is:")
        _read_back(ctx, one_offs)
        label = "Ring one-offs at their old clock time, here"
        choices.append(Choice(label, _call("reminder.keep_clock", one_offs, left)))
    if any(is_about_medication(r.text) for r in repeats):
        prompt = f"Should meds follow local time, or stay on {there} time?"
        ctx.offer(Choice("Local time"), *choices, prompt=prompt)
    else:
        ctx.offer(*choices)


def _call(op: str, reminders: list[Reminder], zone: ZoneInfo) -> Call:
    return Call(op, {"which": " ".join(str(r.ref) for r in reminders), "zone": zone.key})


def _read_back(ctx: Context, reminders: list[Reminder]) -> None:
    ahead = [(r, due) for r, due in schedule.upcoming(ctx) if r in reminders]
    for reminder, due in ahead[:READ_BACK]:
        ctx.say(f"• {wording.listing(ctx, reminder, due)}")
    if len(ahead) > READ_BACK:
        ctx.say(f"• and {len(ahead) - READ_BACK} more, under “reminders”")


def _zone(name: str) -> ZoneInfo:
    if zone := find_zone(name):
        return zone
    raise Refusal(f"I don't know the time zone of {quote(name)}, so nothing has changed.")


@operation("reminder.keep_zone", writes=True)
def keep_zone(ctx: Context, which: str, zone: str) -> Reminders:
    """Make a repeat follow another zone's clock, wherever the person is."""
    reminders = picked(ctx, which, Call("reminder.keep_zone", {"zone": zone}))
    for reminder in reminders:
        if reminder.rule and (turn := schedule.replan(ctx, reminder, _zone(zone).key)):
            ctx.say(f"{quote(reminder.text)}: {wording.schedule_of(ctx, turn)}.")
        else:
            ctx.say(f"{quote(reminder.text)} doesn't repeat, so it keeps its moment.")
    return outcome(ctx, reminders, "the zone of")


@operation("reminder.keep_clock", writes=True)
def keep_clock(ctx: Context, which: str, zone: str) -> Reminders:
    """Ring a one-off here at the hour that it had in the zone the person left."""
    reminders = picked(ctx, which, Call("reminder.keep_clock", {"zone": zone}))
    for reminder in reminders:
        turn = schedule.current_turn(ctx, reminder)
        there: datetime = turn.at.astimezone(_zone(zone))
        here = on_day(there.date(), there.time(), ctx.frame)
        if here > ctx.now:
            schedule.aim(ctx, turn, here)
        verb = "Moved to" if here > ctx.now else "That hour has gone by here, so it stays at"
        ctx.say(f"{quote(reminder.text)}: {verb.lower()} {stamp(turn.at, ctx.frame)}.")
    return outcome(ctx, reminders, "moving")
