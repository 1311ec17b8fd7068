"""Reminders that follow waking or a real dose, and medicines that follow no schedule."""

from dataclasses import dataclass
from datetime import timedelta

from tools import executor
from tools.calls import Call, Choice
from tools.context import Context
from tools.meds import record, timing, turns
from tools.meds.mention import Mention
from tools.meds.tables import Timing
from tools.operation import Refusal, operation
from tools.refs import MAX_CHOICES
from tools.reminders import schedule
from tools.reminders.medication import is_dose, names_in
from tools.reminders.results import Scheduled
from tools.reminders.tables import Reminder
from tools.reply import quote
from tools.when import clock, length, read_duration, stamp

# Most people are up by then, and it is still morning.
USUAL_FALLBACK = "10am"
# Outside these, a gap is more likely a misreading than a schedule.
SHORTEST_GAP, LONGEST_GAP = timedelta(minutes=30), timedelta(days=31)
LONGEST_AFTER_WAKING = timedelta(hours=12)
# A medicine logged this lately is one that they are on.
LATELY = timedelta(days=7)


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
def from_dose(
    ctx: Context, gap: str, which: str = "", first_only: bool = False, after: str = ""
) -> Scheduled:
    """Ring a set time after each logged dose, or after each day's first.

    `after` is the medicine to count from, where that is another one.
    """
    what, span = record.meant(ctx, which), read_duration(gap)
    anchor = record.meant(ctx, after) if after else what
    is_several = len(what.names) > 1 or len(anchor.names) > 1
    if span is None or not SHORTEST_GAP <= span <= LONGEST_GAP or is_several:
        raise Refusal("I need one medicine and a gap such as “4 hours”, so nothing is set.")
    name = "".join(what.names)
    if first_only and name and not after and (others := _may_come_first(ctx, name)):
        call = Call("meds.from_dose", {"gap": gap, "which": which, "first_only": True})
        choices = [Choice(each, call.having(after=each)) for each in (*others, name)]
        raise Refusal("Your first dose of which medicine?", *choices)
    followed = "".join(anchor.names)
    name = name or followed
    for old in timing.live(ctx):
        if old.follows != "waking" and timing.rings_for(old) == name:
            _end(ctx, old)
            ctx.footnote("That replaces the gap you had.")
    text = f"your next dose of {name}" if name else "your next dose"
    reminder = ctx.save(Reminder(text=text, created_at=ctx.now, zone=ctx.person.zone))
    follows = "first dose" if first_only else "each dose"
    ctx.save(
        Timing(reminder=reminder, follows=follows, seconds=int(span.total_seconds()), name=followed)
    )
    source = "the day's first dose" if first_only else "each dose"
    purpose = "" if name == followed else f" for your {name}"
    ctx.say(f"I'll ring{purpose} {length(span)} after {source} of {anchor.label} that you log.")
    recent = record.taken(ctx, anchor, ctx.now - span, ctx.now)
    timing.follow(ctx, recent)
    turn = schedule.coming_turn(ctx, reminder)
    if turn is None:
        ctx.say(f"Nothing rings until then: say “took my {anchor.label}” when you do.")
    elif name == followed:
        ctx.say(f"Next: {stamp(turn.at, ctx.frame)}.")
    ctx.did(f"timing your {what.label} from each dose")
    return Scheduled.of(ctx, reminder, turn.at if turn else None)


def _may_come_first(ctx: Context, name: str) -> list[str]:
    """Their other medicines, unless this one has a reminder of its own to start the day."""
    timed = {each.reminder for each in timing.live(ctx) if each.follows != "waking"}
    reminders = [r for r in turns.reminders_for(ctx, Mention()) if r not in timed]
    names = [each for reminder in reminders for each in names_in(reminder.text)]
    if name in names:
        return []
    names += [dose.name for dose in record.taken(ctx, Mention(), ctx.now - LATELY, ctx.now)]
    return [each for each in dict.fromkeys(names) if each not in ("", name)][: MAX_CHOICES - 1]


@operation("meds.stop_timing", writes=True)
def stop_timing(ctx: Context, which: str = "") -> Arranged:
    """Stop counting reminders from doses of a medicine."""
    what = record.meant(ctx, which)
    timed = [each for each in timing.live(ctx) if each.follows != "waking"]
    timings = [each for each in timed if timing.rings_for(each) in what.names]
    timings = timings or timing.after_doses(ctx, next(iter(what.names), ""))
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
