"""Timers: reminders that count down."""

import re
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.reminders import request, schedule
from tools.reminders.operations.answering import outcome
from tools.reminders.operations.setting import mention_staying_awake
from tools.reminders.results import Reminders, Scheduled
from tools.reminders.tables import PausedTimer, Reminder
from tools.reminders.wording import called
from tools.when import clock, distance, length, read_duration

# Past this, it is a date to name and not a countdown to watch.
LONGEST_TIMER = timedelta(days=7)


@operation("timer.start", writes=True, tool="reminders")
def start(ctx: Context, duration: str = "", label: str = "") -> Scheduled:
    """Count down, and say when the time is up."""
    span = read_duration(duration) or ask(
        "How long should the timer run?",
        slot="duration",
        expects="duration",
        unanswered="That timer had no length yet, so it isn't running.",
    )
    if span > LONGEST_TIMER:
        raise Refusal(
            f"A timer runs for {length(LONGEST_TIMER)} at most; a reminder can wait longer."
        )
    label = request.tidy(label)
    timer = Reminder(
        text=f"timer for {label}" if label else f"{_as_adjective(span)} timer",
        created_at=ctx.now,
        zone=ctx.person.zone,
        is_timer=True,
        counts_down=True,
    )
    turn = schedule.plan(ctx, ctx.save(timer), ctx.now + span)
    purpose = f" for {label}" if label else ""
    ctx.say(f"Timer running{purpose}: {length(span)}, so it ends at {clock(turn.at, ctx.frame)}.")
    mention_staying_awake(ctx)
    ctx.did(called(timer))
    ctx.show(timer.ref)
    return Scheduled.of(ctx, timer, turn.ring_at)


def _as_adjective(span: timedelta) -> str:
    """ "10 minutes" becomes "10-minute"."""
    return re.sub(r"(\d+) ([a-z]+?)s?\b", r"\1-\2", length(span))


@dataclass(frozen=True)
class Timers:
    timers: list[Scheduled]


@operation("timer.list")
def list_running(ctx: Context) -> Timers:
    """How long each running timer has left."""
    running = [(timer, due) for timer, due in schedule.upcoming(ctx) if timer.is_timer]
    for timer, due in running:
        ctx.say(f"Your {timer.text} ends {distance(due, ctx.frame)}, at {clock(due, ctx.frame)}.")
        ctx.show(timer.ref)
    for each in (paused := _paused(ctx)):
        ctx.say(f"Your {each.reminder.text} is paused, with {length(_left(each))} left.")
    if not running and not paused:
        ctx.say("No timer is running.")
    return Timers([Scheduled.of(ctx, timer, due) for timer, due in running])


@operation("timer.stop", writes=True)
def stop(ctx: Context, which: str = "timer") -> Reminders:
    """End a timer before it rings."""
    if not schedule.TIMERS.all(ctx) and (paused := _paused(ctx)):
        ctx.session.delete(paused[0])
        timers = [paused[0].reminder]
    else:
        timers = _picked(ctx, which, Call("timer.stop"))
    for timer in timers:
        schedule.close_all(ctx, timer, "cancelled")
        ctx.say(f"Stopped {called(timer)}.")
    return outcome(ctx, timers, "stopping")


@operation("timer.extend", writes=True)
def extend(ctx: Context, duration: str, which: str = "timer") -> Reminders:
    """Give a timer more time."""
    span = read_duration(duration)
    if not span or span > LONGEST_TIMER:
        raise Refusal("I can't read that as a length for a timer, so nothing has changed.")
    timers = _picked(ctx, which, Call("timer.extend", {"duration": duration}))
    for timer in timers:
        turn = schedule.current_turn(ctx, timer)
        schedule.aim(ctx, turn, max(turn.at, ctx.now) + span)
        ends = f"{clock(turn.at, ctx.frame)}, {distance(turn.at, ctx.frame)}"
        ctx.say(f"Added {length(span)}. It now ends at {ends}.")
    return outcome(ctx, timers, "the extra time on")


@operation("timer.pause", writes=True)
def pause(ctx: Context, which: str = "timer") -> Reminders:
    """Stop a timer's count, keeping the time that it has left."""
    timers = _picked(ctx, which, Call("timer.pause"))
    for timer in timers:
        left = schedule.current_turn(ctx, timer).at - ctx.now
        if left < timedelta(seconds=1):
            raise Refusal("That timer has already ended, so nothing has changed.")
        schedule.close_all(ctx, timer, "cancelled")
        ctx.save(paused := PausedTimer(reminder=timer, seconds_left=int(left.total_seconds())))
        ctx.say(f"Paused {called(timer)}, with {length(_left(paused))} left.")
    ctx.offer(Choice("Resume", Call("timer.resume")))
    return outcome(ctx, timers, "pausing")


@operation("timer.resume", writes=True)
def resume(ctx: Context) -> Reminders:
    """Carry on with the timer that was paused last."""
    if not (paused := next(iter(_paused(ctx)), None)):
        raise Refusal("No timer is paused.")
    timer, ends = paused.reminder, ctx.now + _left(paused)
    if turn := schedule.turn_at(ctx, timer, ends):
        schedule.aim(ctx, turn, ends)
    else:
        schedule.plan(ctx, timer, ends)
    ctx.session.delete(paused)
    ctx.say(f"Running again: {length(_left(paused))}, so it ends at {clock(ends, ctx.frame)}.")
    return outcome(ctx, [timer], "resuming")


def _paused(ctx: Context) -> list[PausedTimer]:
    return list(ctx.session.scalars(select(PausedTimer).order_by(PausedTimer.id.desc())))


def _left(paused: PausedTimer) -> timedelta:
    return timedelta(seconds=paused.seconds_left)


def _picked(ctx: Context, which: str, call: Call) -> list[Reminder]:
    if not schedule.TIMERS.all(ctx):
        raise Refusal("No timer is running.")
    return [ctx.session.get_one(Reminder, id_) for id_ in schedule.TIMERS.pick(ctx, which, call)]
