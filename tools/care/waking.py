"""What the person hears when they say that they are up."""

from datetime import datetime, timedelta

from tools.attention.state import is_bad_week
from tools.briefings.day import first_fixed
from tools.calls import Call, Choice
from tools.care import record
from tools.care.past import Past, told
from tools.care.tables import CareEntry
from tools.context import Context
from tools.energy import level
from tools.meds import record as doses
from tools.meds import timing, turns
from tools.meds.mention import Mention
from tools.reminders import schedule, wording
from tools.reminders.medication import is_dose
from tools.reminders.tables import Occurrence
from tools.reply import brief, quote, series
from tools.steps.choosing import next_action
from tools.when import clock, distance

# A dose by the clock that is this close is part of getting up.
SOON = timedelta(hours=2)


def start_day(ctx: Context, woke: Past) -> None:
    frame = ctx.frame
    start = ctx.start_of(frame.today)
    # After a nap, "up" must not move a dose that the morning has already timed.
    first = next(iter(record.since(ctx, "waking", start)), None)
    ctx.save(CareEntry(need="waking", at=woke.at, roughly=woke.roughly, detail=""))
    hello = ctx.vary("Good, you're up.", "Up counts.", "Hello, you. No rush.")
    meds = _meds(ctx, first.at if first else woke.at, start)
    ctx.say(f"{hello} {meds}".strip())
    if fixed := first_fixed(ctx, frame.today):
        when = f"{clock(fixed.due, frame)}, {distance(fixed.due, frame)}"
        ctx.say(f"First fixed thing: {brief(fixed.text)}, at {when}.")
    else:
        ctx.say(f"Nothing {'else ' if meds else ''}is fixed for today.")
    is_excused = ctx.person.is_resting(ctx.now) or is_bad_week(ctx)
    if not is_excused and (action := next_action(ctx, energy=level.current(ctx))):
        part_of = f" (for {quote(action.task.title)})" if action.is_step else ""
        ctx.say(f"One thing, when you're ready: {brief(action.text).rstrip('.')}{part_of}.")


def _meds(ctx: Context, woke_at: datetime, day_start: datetime) -> str:
    frame = ctx.frame
    tied = dict(timing.wake(ctx, woke_at))
    due = [turn for turn, at in tied.items() if at <= ctx.now and not turn.has_rung]
    near = [
        turn
        for turn in schedule.live_turns(ctx)
        if turn not in due
        and is_dose(turn.reminder.text)
        and (turn in tied or day_start <= turn.at <= ctx.now + SOON)
    ]
    said = []
    if logged := doses.taken(ctx, Mention(), day_start, ctx.now):
        said.append(f"Already logged: {doses.named(logged[-1])}, {told(logged[-1], frame)}.")
    if due:
        said.append(f"Tied to waking: {series([_name(ctx, turn) for turn in due])}.")
    for turn in near:
        when = f"{clock(turn.at, frame)}, {distance(turn.at, frame)}"
        state = "is set for" if turn.at > ctx.now else "has nothing logged against it, from"
        said.append(f"The reminder for {_name(ctx, turn)} {state} {when}.")
    if open_ := due or [turn for turn in near if turn.at <= ctx.now][-1:]:
        which = " ".join(str(turn.reminder.ref) for turn in open_)
        ctx.offer(Choice("Taken", Call("care.log", {"need": "dose", "which": which})))
    return " ".join(said)


def _name(ctx: Context, turn: Occurrence) -> str:
    if ctx.person.is_resting(ctx.now):
        return wording.name(ctx, turn)
    return f"your {series(turns.still_owed(ctx, turn)) or 'meds'}"
