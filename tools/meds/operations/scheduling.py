"""Reminders that follow waking or a real dose, and medicines that follow no schedule."""

from dataclasses import dataclass
from datetime import timedelta

from tools import executor
from tools.calls import Call
from tools.context import Context
from tools.meds import record, timing
from tools.meds.tables import Timing
from tools.operation import Refusal, operation
from tools.reminders import schedule
from tools.reminders.medication import is_dose
from tools.reminders.results import Scheduled
from tools.reminders.tables import Reminder
from tools.reply import quote
from tools.when import clock, length, read_duration, stamp

# Most people are up by then, and it is still morning.
USUAL_FALLBACK = "10am"
# Outside these, a gap is more likely a misreading than a schedule.
SHORTEST_GAP, LONGEST_GAP = timedelta(minutes=30), timedelta(days=31)
LONGEST_AFTER_WAKING = timedelta(hours=12)


@dataclass(frozen=True)
class Arranged:
    name: str


@operation("meds.from_waking", writes=True, intent="reminder.add")
def from_waking(ctx: Context, which: str = "", after: str = "", fallback: str = "") -> Scheduled:
    """Bring up a medicine when the person says "up", and at `fallback` if they never do."""
    what = record.meant(ctx, which)
    delay = read_duration(after) if after else timedelta()
    if delay is None or delay > LONGEST_AFTER_WAKING:
        raise Refusal(f"I can't count {quote(after)} from waking, so nothing is set.")
    for old in timing.live(ctx):
        if old.follows == "waking" and old.name == " ".join(what.names):
            schedule.close_all(ctx, old.reminder, "cancelled")
            ctx.footnote("That replaces the one you had.")
    text = f"take my {what.label}"
    # A name that no list holds is known as medicine by the word "dose".
    args = {
        "text": text if is_dose(text) else f"{text} dose",
        "when": f"every day at {fallback or USUAL_FALLBACK}",
    }
    added: Scheduled = executor.run(ctx, Call("reminder.add", args), aloud=False)
    seconds, name = int(delay.total_seconds()), " ".join(what.names)
    ctx.save(Timing(reminder_id=added.id, follows="waking", seconds=seconds, name=name))
    assert added.due is not None
    moment = f"{length(delay)} after you say “up”" if delay else "when you say “up”"
    ctx.say(f"Each day I'll bring up your {what.label} {moment}.")
    ctx.say(
        f"If you forget to, I'll ring at {clock(added.due, ctx.frame)} anyway "
        f"(next: {stamp(added.due, ctx.frame)}). Send another time to change that."
    )
    ctx.did(f"tying your {what.label} to waking")
    return added


@operation("meds.from_dose", writes=True, intent="reminder.add")
def from_dose(ctx: Context, gap: str, which: str = "", first_only: bool = False) -> Scheduled:
    """Ring a set time after each logged dose, or after each day's first."""
    what, span = record.meant(ctx, which), read_duration(gap)
    if span is None or not SHORTEST_GAP <= span <= LONGEST_GAP or len(what.names) > 1:
        raise Refusal("I need one medicine and a gap such as “4 hours”, so nothing is set.")
    name = "".join(what.names)
    for old in timing.after_doses(ctx, name):
        if old.name == name:
            _end(ctx, old)
            ctx.footnote("That replaces the gap you had.")
    text = f"your next dose of {name}" if name else "your next dose"
    reminder = ctx.save(Reminder(text=text, created_at=ctx.now, zone=ctx.person.zone))
    follows = "first dose" if first_only else "each dose"
    ctx.save(
        Timing(reminder=reminder, follows=follows, seconds=int(span.total_seconds()), name=name)
    )
    source = "the day's first dose" if first_only else "each dose"
    ctx.say(f"I'll ring {length(span)} after {source} of {what.label} that you log.")
    recent = record.taken(ctx, what, ctx.now - span, ctx.now)
    timing.follow(ctx, recent)
    turn = schedule.coming_turn(ctx, reminder)
    if turn:
        ctx.say(f"Next: {stamp(turn.at, ctx.frame)}.")
    else:
        ctx.say(f"Nothing rings until then: say “took my {what.label}” when you do.")
    ctx.did(f"timing your {what.label} from each dose")
    return Scheduled.of(ctx, reminder, turn.at if turn else None)


@operation("meds.stop_timing", writes=True)
def stop_timing(ctx: Context, which: str = "") -> Arranged:
    """Stop counting reminders from doses of a medicine."""
    what = record.meant(ctx, which)
    timings = timing.after_doses(ctx, next(iter(what.names), ""))
    if not timings:
        raise Refusal(f"I'm not timing anything from your {what.label}, so nothing has changed.")
    for each in timings:
        _end(ctx, each)
    ctx.say(f"I've stopped timing reminders from your {what.label}. “Undo” brings that back.")
    ctx.did("stopping that timing")
    return Arranged(what.label)


def _end(ctx: Context, old: Timing) -> None:
    schedule.close_all(ctx, old.reminder, "cancelled")
    ctx.session.delete(old)


@operation("meds.as_needed", writes=True)
def as_needed(ctx: Context, name: str) -> Arranged:
    """Know a medicine as one taken when needed: it is logged, and never counts as "my meds"."""
    medicine = record.introduced(ctx, name)
    medicine.as_needed = True
    ctx.say(
        f"Noted: {medicine.name} is as needed. Say “took {medicine.name}” and I'll keep the time, "
        "apart from your regular meds."
    )
    ctx.did(f"marking {medicine.name} as needed")
    return Arranged(medicine.name)


@operation("meds.add", writes=True)
def add(ctx: Context, name: str) -> Arranged:
    """Learn the name of a medicine, so that its doses can be logged."""
    medicine = record.introduced(ctx, name)
    medicine.as_needed = False
    ctx.say(f"I know {medicine.name} as one of your meds now: say “took my {medicine.name}”.")
    ctx.say(f"For a reminder, try “remind me every day at 8am to take my {medicine.name} dose”.")
    ctx.did(f"adding {medicine.name}")
    return Arranged(medicine.name)
