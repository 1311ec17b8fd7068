"""How reminders are read back, listed and rung."""

from datetime import datetime, timedelta

from tools.calls import Call, Choice
from tools.context import Context
from tools.reminders import schedule
from tools.reminders.answered import RING_NOTES
from tools.reminders.medication import discreetly, is_about_medication, is_dose
from tools.reminders.tables import Occurrence, Reminder
from tools.reply import brief, quote
from tools.when import clock, length, stamp

_FIRST_RING = ("It's time: {}.", "You asked me to say: {}.", "Here's your reminder: {}.")
_AFTER_SNOOZE = ("Back again, as you asked: {}.", "Here it is again: {}.")
# As many as there are gaps in a day of nagging, so that no two in a day read the same.
_NAGS = (
    "Still here about {}.",
    "A friendly poke: {}. The first small step is enough.",
    "{} is ready when you are.",
    "Coming back round to {}.",
    "Is now a good moment for {}?",
    "Holding this for you, so you don't have to: {}.",
    "One more tap on the shoulder: {}.",
    "Whenever there's a gap: {}.",
    "Keeping this in view: {}.",
    "Two minutes on {} would count.",
)
# Whether a late dose should still be taken is not Pattern's to say, so these only state facts.
_DOSE_NAGS = (
    "Nothing is logged yet against {}, from {}.",
    "I have no answer yet about {}, from {}.",
    "Still open: {}, from {}.",
    "Keeping this in view: {}, from {}.",
)


def schedule_of(ctx: Context, turn: Occurrence) -> str:
    """When it rings, in full, so that a misreading shows at once."""
    reminder, frame = turn.reminder, ctx.frame
    assert turn.ring_at is not None
    is_event = reminder.event_minutes is not None and 0 in reminder.leads
    when = stamp(max(turn.at, turn.ring_at) if is_event else turn.ring_at, frame)
    if repeat := reminder.repeat:
        elsewhere = "" if reminder.zone == ctx.person.zone else f", {place(reminder.zone)} time"
        when = f"{repeat.describe()}{elsewhere}. Next: {when}"
    if any(reminder.leads) and turn.ring_at < turn.at:
        early = [length(timedelta(seconds=lead)) for lead in sorted(reminder.leads)[::-1] if lead]
        again = ", and again on time" if 0 in reminder.leads else ""
        ahead = " before and ".join(early)
        if is_event:
            return f"{when}, with a warning {ahead} before"
        when += f" ({ahead} before {_clock_or_day(ctx, turn.at, turn.ring_at)}{again})"
    return when


def listing(ctx: Context, reminder: Reminder, due: datetime) -> str:
    repeat = reminder.repeat
    notes = [repeat.describe()] if repeat else []
    if any(reminder.leads) and due < (at := schedule.current_turn(ctx, reminder).at):
        notes.append(f"a warning for {_clock_or_day(ctx, at, due)}")
    if reminder.nags:
        notes.append("until done")
    aside = f" ({'; '.join(notes)})" if notes else ""
    return f"{brief(reminder.text)}: {stamp(due, ctx.frame)}{aside}"


def place(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def glance(ctx: Context, reminder: Reminder, at: datetime) -> str:
    if ctx.preferences.show_medication_names:
        return brief(reminder.text)
    return brief(discreetly(reminder.text, ctx.local(at)))


def name(ctx: Context, turn: Occurrence) -> str:
    """What a ring calls it. In the day after a crisis, a dose goes unnamed."""
    text = turn.reminder.text
    if _is_sensitive(ctx, turn):
        return discreetly(text, ctx.local(turn.at))
    return f"your {text}" if turn.reminder.is_timer else f"“{text}”"


def summary(ctx: Context, turn: Occurrence) -> str:
    """What a late message calls it. A late warning still has to say when the thing is."""
    ahead = f" (for {_clock_or_day(ctx, turn.at, ctx.now)})" if turn.at > ctx.now else ""
    return name(ctx, turn) + ahead


def ring(ctx: Context, turn: Occurrence) -> str:
    """The words for a turn that is about to ring."""
    notes = (note(ctx, turn) for note in RING_NOTES)
    return "\n".join([_ring(ctx, turn), *filter(None, notes)])


def _ring(ctx: Context, turn: Occurrence) -> str:
    thing = name(ctx, turn)
    if turn.at > ctx.now:
        return f"Coming up: {thing}, {stamp(turn.at, ctx.frame)}."
    if _is_sensitive(ctx, turn):
        return f"This is the reminder you set for {thing}."
    if turn.reminder.is_timer:
        return f"Time's up: {thing} has finished."
    if turn.state == "rung" and is_dose(turn.reminder.text):
        return _DOSE_NAGS[turn.rings % len(_DOSE_NAGS)].format(thing, clock(turn.at, ctx.frame))
    # An event's warning was no first ring, so this is no nag.
    if turn.state == "rung" and (turn.rings or turn.reminder.event_minutes is None):
        return _NAGS[turn.rings % len(_NAGS)].format(thing)
    wordings = _AFTER_SNOOZE if turn.rings else _FIRST_RING
    return wordings[(turn.id + turn.rings) % len(wordings)].format(thing)


def answers(ctx: Context, turn: Occurrence) -> list[Choice]:
    reminder = turn.reminder

    def choice(label: str, op: str, **args: str) -> Choice:
        return Choice(label, Call(op, {"which": str(reminder.ref), **args}))

    done = choice("Done", "reminder.done")
    if reminder.is_timer:
        return [done, choice("5 more minutes", "reminder.snooze", when="in 5 minutes")]
    snooze = choice("Snooze 10 min", "reminder.snooze", when="in 10 minutes")
    if turn.at > ctx.now:
        return [Choice("Got it"), snooze]
    if reminder.rule:
        return [done, snooze, choice("Skip this one", "reminder.skip")]
    if reminder.nags:
        return [done, snooze, choice("Stop", "reminder.cancel")]
    return [done, snooze, choice("Tomorrow", "reminder.snooze", when="tomorrow")]


def called(reminder: Reminder) -> str:
    """What a reply calls it."""
    return f"the {brief(reminder.text)}" if reminder.is_timer else quote(reminder.text)


def _is_sensitive(ctx: Context, turn: Occurrence) -> bool:
    return ctx.person.is_resting(ctx.now) and is_about_medication(turn.reminder.text)


def _clock_or_day(ctx: Context, at: datetime, beside: datetime) -> str:
    same_day = ctx.local(at).date() == ctx.local(beside).date()
    return clock(at, ctx.frame) if same_day else stamp(at, ctx.frame).rpartition(", ")[0]
