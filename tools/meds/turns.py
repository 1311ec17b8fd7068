"""Finds the turn of a reminder that a dose answers, and closes it."""

from datetime import datetime, timedelta

from sqlalchemy import select

from tools.context import Context
from tools.meds import record
from tools.meds.mention import Mention
from tools.meds.tables import Dose, Timing
from tools.reminders import schedule
from tools.reminders.medication import is_dose, names_in, part_of_day
from tools.reminders.tables import OPEN, Occurrence, Reminder, State
from tools.words import gist

# An early riser's dose is still that morning's. Any earlier, and the reminder rings anyway.
EARLY = timedelta(hours=4)
# A dose at 00:20 or at 4:30 still belongs to the reminder of 23:30.
LATE = timedelta(hours=6)
# Turns this close are one sitting: "my meds" covers them all.
SITTING = timedelta(hours=1)
# Two reminders for one medicine that are this close are for one dose.
TWINS = timedelta(minutes=30)


def reminders_for(ctx: Context, what: Mention) -> list[Reminder]:
    """The live reminders that may be for this medicine. One that names it hides plain "meds"."""
    live = dict.fromkeys(turn.reminder for turn in schedule.live_turns(ctx))
    doses = {r: names_in(r.text) or [""] for r in live if not r.is_timer and is_dose(r.text)}
    exact = [r for r, names in doses.items() if set(names) & set(what.names)]
    return exact or [
        r for r, names in doses.items() if any(record.covers(ctx, what, n) for n in names)
    ]


def place(ctx: Context, what: Mention, at: datetime) -> list[Occurrence]:
    """The open turns of the one sitting that a dose at that time belongs to."""
    reminders = reminders_for(ctx, what)
    turns = [turn for reminder in reminders if (turn := turn_for(ctx, reminder, what, at))]
    turns.sort(key=lambda turn: abs(turn.at - at))
    if turns and turns[0].at > at + SITTING:
        turns.sort(key=lambda turn: turn.at > at)
    return [turn for turn in turns if abs(turn.at - turns[0].at) <= SITTING]


def just_rung(ctx: Context, reminder: Reminder) -> Occurrence | None:
    turn = schedule.rung_turn(ctx, reminder)
    return turn if turn and turn.rang_at and ctx.now - turn.rang_at <= LATE else None


def ringing(ctx: Context, what: Mention, at: datetime) -> list[Occurrence]:
    """The open turns that had lately rung at that time, however long after their own hour."""
    rung = [schedule.rung_turn(ctx, reminder) for reminder in reminders_for(ctx, what)]
    return [
        turn
        for turn in rung
        if turn
        and turn.rang_at
        and timedelta() <= at - turn.rang_at <= schedule.RINGING_FOR
        and (not what.part or is_for(ctx, turn, what.part))
    ]


def turn_for(ctx: Context, reminder: Reminder, what: Mention, at: datetime) -> Occurrence | None:
    """The turn gone by, unless the next is close. A late dose never uses up the next one."""
    mine = select(Occurrence).filter_by(reminder_id=reminder.id)
    near = mine.where(Occurrence.slot.between(at - timedelta(days=8), at + timedelta(days=2)))
    turns = sorted(ctx.session.scalars(near), key=lambda turn: turn.at)
    if what.part:
        turns = [turn for turn in turns if is_for(ctx, turn, what.part)]
    before = next((turn for turn in reversed(turns) if turn.at <= at), None)
    after = next((turn for turn in turns if turn.at > at), None)
    if before and at - before.at > LATE and not _is_known_for(ctx, reminder, what):
        before = None
    is_owed = before and _is_open(ctx, before, what) and _is_late(ctx, before, after, at)
    if after and _is_open(ctx, after, what) and _is_early(ctx, after, before, at):
        nearer = before is None or after.at - at < min(SITTING, at - before.at)
        if nearer or not is_owed:
            return after
    return before if is_owed else None


def _is_known_for(ctx: Context, reminder: Reminder, what: Mention) -> bool:
    """Tonight's melatonin is not this morning's "meds", unless that name has answered it before."""
    if not what.names or names_in(reminder.text):
        return True
    query = select(Dose.id).filter_by(reminder_id=reminder.id).where(Dose.name.in_(what.names))
    return ctx.session.scalar(query.limit(1)) is not None


def is_for(ctx: Context, turn: Occurrence, part: str) -> bool:
    return part in turn.reminder.text.lower() or part_of_day(ctx.local(turn.at)) == part


def _is_open(ctx: Context, turn: Occurrence, what: Mention) -> bool:
    if turn.state in ("done", "cancelled"):
        return False
    return not what.names or not set(what.names) <= _answered(ctx, turn)


def _is_late(ctx: Context, turn: Occurrence, following: Occurrence | None, at: datetime) -> bool:
    same_day = ctx.frame.day_of(turn.at) == ctx.frame.day_of(at)
    # A weekly dose can be days late.
    nearer = following is None or at - turn.at < following.at - at
    return same_day or (nearer and (at - turn.at <= LATE or _is_rare(turn.reminder)))


def _is_rare(reminder: Reminder) -> bool:
    repeat = reminder.repeat
    return repeat is not None and repeat.unit in ("week", "month") and len(repeat.weekdays) <= 1


def _is_early(ctx: Context, turn: Occurrence, previous: Occurrence | None, at: datetime) -> bool:
    if previous and at - previous.at <= turn.at - at:
        return False
    timing = ctx.session.scalar(select(Timing).filter_by(reminder_id=turn.reminder_id))
    if timing and timing.follows != "waking":
        return turn.at - at <= min(SITTING, timedelta(seconds=timing.seconds) / 2)
    same_day = ctx.frame.day_of(turn.at) == ctx.frame.day_of(at)
    return turn.at - at <= SITTING or (same_day and (bool(timing) or turn.at - at <= EARLY))


def doubles(ctx: Context, turn: Occurrence, dose: Dose) -> bool:
    """A move or a change of zone can give a once-a-day reminder a second turn that day."""
    repeat, day_of = turn.reminder.repeat, ctx.frame.day_of
    is_once = repeat is not None and repeat.unit != "minute" and len(repeat.times) == 1
    if not is_once or dose.reminder_id != turn.reminder_id or dose.slot is None:
        return False
    return day_of(dose.slot) == day_of(turn.at) or abs(turn.at - dose.slot) <= 2 * LATE


def doses_of(ctx: Context, turn: Occurrence) -> list[Dose]:
    query = select(Dose).filter_by(reminder_id=turn.reminder_id, slot=turn.slot)
    return list(ctx.session.scalars(query))


def is_same_medicine(one: str, other: str) -> bool:
    """Of two reminders' words. "Blue pill" and "white pill" name none, and still differ."""
    if names := names_in(one):
        return not set(names).isdisjoint(names_in(other))
    return gist(one) - gist("take") == gist(other) - gist("take")


def twins(ctx: Context, turn: Occurrence) -> list[Occurrence]:
    """The turns of other reminders that are for the same dose."""
    query = select(Occurrence).where(
        Occurrence.at.between(turn.at - TWINS, turn.at + TWINS),
        Occurrence.reminder_id != turn.reminder_id,
    )
    return [
        other
        for other in ctx.session.scalars(query)
        if is_dose(other.reminder.text)
        and is_same_medicine(turn.reminder.text, other.reminder.text)
    ]


def with_twins(ctx: Context, found: list[Occurrence]) -> list[Occurrence]:
    others = [twin for turn in found for twin in twins(ctx, turn) if twin.state in OPEN]
    return list(dict.fromkeys([*found, *others]))


def _answered(ctx: Context, turn: Occurrence) -> set[str]:
    doses = [dose for each in (turn, *twins(ctx, turn)) for dose in doses_of(ctx, each)]
    return {dose.name for dose in doses if dose.state != "skipped"}


def still_owed(ctx: Context, turn: Occurrence) -> list[str]:
    """The medicines that it names, and that have no dose logged against it."""
    answered = _answered(ctx, turn)
    return [] if "" in answered else [n for n in names_in(turn.reminder.text) if n not in answered]


def close(ctx: Context, turn: Occurrence, state: State) -> None:
    turn.close(state)
    if not turn.has_rung:
        # Only a turn that has rung survives a change of zone, and this one mustn't come back.
        turn.rang_at = ctx.now
        for earlier in schedule.open_turns(ctx, turn.reminder):
            if earlier.state == "rung" and earlier.at < turn.at:
                earlier.close("passed")
        schedule.plan_next(ctx, turn.reminder, turn.slot)


def reopen(ctx: Context, dose: Dose) -> None:
    """The dose wasn't taken after all, so each turn that it closed is open again."""
    query = select(Occurrence).filter_by(reminder_id=dose.reminder_id, slot=dose.slot)
    if (own := ctx.session.scalar(query)) is None:
        return
    shared = [t for t in twins(ctx, own) if dose.name in (names_in(t.reminder.text) or [dose.name])]
    for turn in (turn for turn in (own, *shared) if turn.state == "done"):
        if turn.at > ctx.now:
            schedule.aim(ctx, turn, turn.at)
        else:
            turn.state = "rung"


def coming(ctx: Context, what: Mention) -> Occurrence | None:
    turns = [schedule.coming_turn(ctx, reminder) for reminder in reminders_for(ctx, what)]
    return min(filter(None, turns), key=lambda turn: turn.at, default=None)


def unanswered(ctx: Context, what: Mention) -> list[Occurrence]:
    """Today's turns that have come and had no answer."""
    turns = [turn for r in reminders_for(ctx, what) for turn in schedule.open_turns(ctx, r)]
    gone = [turn for turn in turns if turn.at <= ctx.now]
    today = [turn for turn in gone if ctx.frame.day_of(turn.at) == ctx.frame.today]
    return [turn for turn in today if _is_open(ctx, turn, what)]
