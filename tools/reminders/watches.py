"""Rings what is due."""

from datetime import datetime, timedelta
from itertools import takewhile

from sqlalchemy import delete, func, select

from tools import signals
from tools.attention import state
from tools.calls import Ref
from tools.context import Context
from tools.planning.fixed import is_appointment
from tools.reminders import nagging, pauses, schedule, wording
from tools.reminders.medication import is_dose
from tools.reminders.tables import OPEN, Occurrence
from tools.watch import WATCHES, Notice, Watch, isolated
from tools.when import stamp

# Looking back in widening steps finds a repeat's last turn without walking through a month
# of "every five minutes".
_LOOK_BACK = (timedelta(hours=1), timedelta(days=1), timedelta(days=32), timedelta(days=36_600))
# A clock that is put back by less than this is being corrected for drift.
CLOCK_SLACK = timedelta(minutes=10)
# Three heartbeats. Nothing that is running rings later than this.
DOWN_AFTER = timedelta(minutes=1)


def due(ctx: Context) -> list[Notice]:
    _forget_the_future(ctx)
    notices = []
    query = select(Occurrence).where(Occurrence.ring_at <= ctx.now).order_by(Occurrence.ring_at)
    for turn in ctx.session.scalars(query).all():
        # Ringing an earlier turn in this loop may have closed or postponed it.
        if turn.ring_at is None or turn.ring_at > ctx.now:
            continue
        if pauses.is_held(ctx, turn):
            turn.held_because = "presenting"
            continue
        with isolated(ctx, "ringing"):
            if not (_rests(ctx, turn) or _sits_out(ctx, turn)):
                notices.append(_ring(ctx, _latest(ctx, turn)))
            continue
        notices.append(_ring_plainly(ctx, turn))
    return notices


def _ring_plainly(ctx: Context, turn: Occurrence) -> Notice:
    """Its schedule can't be worked out. It still rings, and says that it won't again."""
    turn.state, turn.rang_at, turn.ring_at = "rung", ctx.now, None
    name = f"“{turn.reminder.text}” (something went wrong with it, so please set it again)"
    return Notice(turn.reminder.ref, ctx.now, f"It's time: {name}.", name, "A reminder", [])


def _forget_the_future(ctx: Context) -> None:
    """What rang while the clock was wrongly ahead must ring again at its real time."""
    early = Occurrence.state.in_(("rung", "done")) & (Occurrence.rang_at > ctx.now + CLOCK_SLACK)
    turns = ctx.session.scalars(select(Occurrence).where(early)).all()
    for turn in turns:
        turn.rang_at = ctx.now
    for reminder, turn in {turn.reminder: turn for turn in turns}.items():
        if reminder.rule and schedule.open_turns(ctx, reminder):
            future = (Occurrence.slot > ctx.now) & (Occurrence.state != "skipped")
            ctx.session.execute(delete(Occurrence).filter_by(reminder_id=reminder.id).where(future))
            schedule.plan_next(ctx, reminder, ctx.now)
        elif turn.state == "rung" and turn.at > ctx.now:
            schedule.aim(ctx, turn, turn.at)


def _sits_out(ctx: Context, turn: Occurrence) -> bool:
    """Let a turn of a repeat go by, if repeats like it are paused."""
    if turn.has_rung or not pauses.stops_repeat(ctx, turn.reminder):
        return False
    turn.close("passed")
    turn.held_because = (
        "bad week" if state.is_bad_week(ctx) else "quiet" if state.wants_quiet(ctx) else "silence"
    )
    schedule.plan_next(ctx, turn.reminder, turn.slot)
    return True


def _is_nag(turn: Occurrence) -> bool:
    return turn.state == "rung" and turn.ring_at is not None and turn.ring_at > turn.at


def _rests(ctx: Context, turn: Occurrence) -> bool:
    """Put a nag off if this is no time for one. The first is what they asked for, even at night."""
    if not _is_nag(turn):
        return False
    pause = pauses.nagging_resumes(ctx, turn.reminder)
    resumes = nagging.after_rest(ctx, pause or ctx.now, nights=turn.rings > 0)
    if resumes > ctx.now:
        turn.ring_at = resumes
    return resumes > ctx.now


def _latest(ctx: Context, turn: Occurrence) -> Occurrence:
    """Of the turns of a repeat that went by while nothing ran, only the last one rings."""
    reminder = turn.reminder
    if turn.has_rung or not reminder.rule:
        return turn
    horizon = ctx.now + timedelta(seconds=max(reminder.leads))
    for span in _LOOK_BACK:
        since = max(turn.slot, turn.at, horizon - span)
        missed = list(takewhile(lambda slot: slot <= horizon, schedule.slots(reminder, since)))
        for slot in reversed(missed):
            if schedule.turn_at(ctx, reminder, slot) is None and turn.at <= ctx.now:
                turn.close("passed")
                latest = schedule.plan(ctx, reminder, slot)
                latest.held_because = turn.held_because
                turn.held_because = turn.held_because or "down"
                latest.ring_at = reminder.ring_times(slot)[0]
                return latest
    return turn


def _ring(ctx: Context, turn: Occurrence) -> Notice:
    reminder, is_nag = turn.reminder, _is_nag(turn)
    assert turn.ring_at is not None
    notice = Notice(
        subject=reminder.ref,
        # A warning that comes after the event is late for the event.
        due_at=turn.at if turn.ring_at < turn.at <= ctx.now else turn.ring_at,
        text=wording.ring(ctx, turn),
        summary=wording.summary(ctx, turn),
        glance=wording.glance(ctx, reminder, turn.at),
        choices=wording.answers(ctx, turn),
        is_echo=is_nag,
        occasion=turn.id,
    )
    if ctx.now - turn.ring_at > DOWN_AFTER:
        turn.held_because = turn.held_because or "down"
    if not turn.has_rung:
        for earlier in schedule.open_turns(ctx, reminder):
            if earlier.state == "rung" and earlier.at <= ctx.now:
                earlier.close("passed")
        schedule.plan_next(ctx, reminder, turn.slot)
    turn.state, turn.rang_at = "rung", ctx.now
    turn.rings += turn.at <= ctx.now
    turn.ring_at = _next_ring(ctx, turn)
    return notice


def _next_ring(ctx: Context, turn: Occurrence) -> datetime | None:
    ahead = [ring for ring in turn.reminder.ring_times(turn.at) if ring > ctx.now]
    if ahead or not turn.reminder.nags:
        return min(ahead, default=None)
    return turn.at if turn.at > ctx.now else nagging.next_nag(ctx, turn)


@signals.restored.listen
def _let_go_by(ctx: Context, until: datetime) -> None:
    """Rather than ring what fell due after the copy was made, name the one-offs among it."""
    query = select(Occurrence).where(Occurrence.ring_at <= until).order_by(Occurrence.at.desc())
    for turn in ctx.session.scalars(query).all():
        reminder = turn.reminder
        if turn.at > until:
            # Only an early warning has gone by.
            schedule.aim(ctx, turn, turn.at)
        elif reminder.rule:
            turn.close("passed")
            turn.held_because = "down"
            # A turn since `until` may have reached nobody, so that one does ring.
            slot = next(schedule.slots(reminder, max(until, turn.slot)), None)
            if slot and schedule.turn_at(ctx, reminder, slot) is None:
                schedule.plan(ctx, reminder, slot)
            schedule.plan_next(ctx, reminder, turn.slot)
        else:
            turn.state, turn.rang_at = "rung", turn.rang_at or turn.at
            turn.rings = max(turn.rings, 1)
            goes_on = reminder.nags and ctx.now - turn.at < schedule.ANSWERABLE_FOR
            turn.ring_at = nagging.next_nag(ctx, turn) if goes_on else None
            if not goes_on:
                turn.held_because = "down"
                ctx.say(f"{wording.name(ctx, turn)}, from {stamp(turn.at, ctx.frame)}")


def next_due(ctx: Context) -> datetime | None:
    soonest = select(func.min(Occurrence.ring_at))
    if held_until := state.presenting_until(ctx):
        return min(
            held_until,
            ctx.session.scalar(soonest.where(Occurrence.ring_at > ctx.now)) or held_until,
        )
    return ctx.session.scalar(soonest)


def still_wanted(ctx: Context, subject: Ref) -> bool:
    query = select(Occurrence.id).filter_by(reminder_id=subject.id, state="rung")
    return ctx.session.scalar(query) is not None


def is_pressing(ctx: Context, _subject: Ref, occasion: int | None) -> bool:
    turn = ctx.session.get(Occurrence, occasion) if occasion else None
    if turn is None or turn.state != "rung" or pauses.is_held(ctx, turn):
        return False
    return is_dose(turn.reminder.text) or is_appointment(turn.reminder)


def why_over(ctx: Context, subject: Ref, occasion: int | None) -> str | None:
    """Yesterday's "Done" must never tick off today's turn, least of all a dose."""
    turn = ctx.session.get(Occurrence, occasion) if occasion else None
    if turn is None:
        return None if still_wanted(ctx, subject) else "That reminder is no longer ringing"
    if turn.state in OPEN and schedule.current_turn(ctx, turn.reminder) is turn:
        return None
    name = wording.name(ctx, turn)
    if turn.state in ("done", "skipped", "cancelled"):
        return f"I already have {name} as {turn.state}"
    return f"That was {name} for {stamp(turn.at, ctx.frame)}, and a newer one has come since"


WATCHES["reminder"] = Watch(due, next_due, still_wanted, is_pressing=is_pressing, why_over=why_over)
