"""Logging care, asking about it, and the start of the day."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from tools import signals
from tools.calls import Call, Choice
from tools.care import record, waking
from tools.care.needs import NEEDS, is_met_by, need_in
from tools.care.past import happened, logged, told
from tools.care.tables import CareEntry, Need
from tools.context import Context
from tools.meds import asking, skipping, taking
from tools.meds.record import meant
from tools.meds.tables import Dose
from tools.operation import Refusal, operation
from tools.refs import DOABLE
from tools.reminders import answered, schedule
from tools.reminders.medication import is_dose, names_in
from tools.reminders.tables import Occurrence
from tools.reply import brief, quote
from tools.when import clock
from tools.words import gist, words

Care = Literal["dose", "water", "food", "movement", "sleep", "washing"]

_MEALS = frozenset({"breakfast", "brunch", "lunch", "dinner", "supper"})
# A meal told of this long before its reminder is the one that the reminder was for.
AHEAD_OF_REMINDER = timedelta(hours=1)


@dataclass(frozen=True)
class Noted:
    need: str
    what: str
    at: datetime | None


@operation("care.log", writes=True, tool="health", withheld=("sure", "second", "different"))
def log(
    ctx: Context,
    need: Care,
    which: str = "",
    when: str = "",
    sure: bool = True,
    second: bool = False,
    different: bool = False,
) -> Noted:
    """Log what the person says they have had. `which` is in their words, `when` a time gone by."""
    # Only the person can say that a dose is a `second` one, or of a `different` medicine from the
    # one already logged.
    call = Call("care.log", {"need": need, "which": which, "when": when})
    _confirm(sure, f"Shall I log {quote(which or need)} for you?", call)
    if need == "dose":
        dose, *_ = doses = taking.take(ctx, call, second=second, different=different)
        _tick_off_dose(ctx, doses)
        return Noted(need, ", ".join(d.name or "meds" for d in doses), ctx.local(dose.at))
    past, wording = happened(when, ctx.frame), NEEDS[need]
    entry = ctx.save(CareEntry(need=need, at=past.at, roughly=past.roughly, detail=brief(which)))
    # "It was at 8" would now be about this, and must not move a dose logged before it.
    ctx.floor.focus = [r for r in ctx.floor.focus if r.kind != "dose" or r in ctx.reply.shown]
    at = "" if need == "sleep" else f", {logged(past, ctx.frame)}"
    credit = "" if ctx.person.is_resting(ctx.now) else f" {ctx.vary(*wording.credit)}"
    ctx.say(f"Logged: {_named(entry)}{at}.{credit}")
    if ctx.frame.day_of(past.at) == ctx.frame.today:
        _tick_off(ctx, need, which)
    ctx.did(f"logging {_named(entry)}")
    return Noted(need, _named(entry), ctx.local(past.at))


@operation("care.check", intent="")
def check(
    _ctx: Context, need: Care, which: str = "", when: str = "", skipped: bool = False
) -> Noted:
    """Ask before logging something that may have been said of someone else, or only imagined."""
    call = Call(
        "care.skip" if skipped else "care.log", {"need": need, "which": which, "when": when}
    )
    question = f"I'm not sure that was about you. Shall I log {quote(which or need)}?"
    raise Refusal(question, Choice("Yes", call, affirms=True), Choice("No"))


def _confirm(sure: bool, question: str, call: Call) -> None:
    if not sure:
        raise Refusal(question, Choice("Yes", call, affirms=True), Choice("No"))


def _named(entry: CareEntry) -> str:
    if entry.need == "sleep" and not {"sleep", "nap"}.intersection(words(entry.detail)):
        return f"sleep ({entry.detail})" if entry.detail else "sleep"
    return entry.detail or NEEDS[entry.need].noun


def _tick_off(ctx: Context, need: Need, detail: str) -> None:
    """Their own reminder or task for this very thing has been answered too."""
    for turn in schedule.live_turns(ctx):
        is_near = turn.has_rung or (need != "water" and turn.at - ctx.now <= AHEAD_OF_REMINDER)
        if is_near and is_met_by(turn.reminder.text, need, detail):
            turn.close("done")
            schedule.plan_next(ctx, turn.reminder, turn.slot)
            ctx.footnote(f"That answers {quote(turn.reminder.text)}.")
    for thing in [thing for kind in DOABLE for thing in kind.all(ctx)]:
        if is_met_by(thing.label, need, detail):
            signals.reported_done.send(ctx, thing.ref)


def _tick_off_dose(ctx: Context, doses: list[Dose]) -> None:
    """ "Take my meds" on the list is finished by a dose that covers all that it names."""
    today = [dose.name for dose in doses if ctx.frame.day_of(dose.at) == ctx.frame.today]
    for thing in [thing for kind in DOABLE for thing in kind.all(ctx) if today]:
        if is_dose(thing.label) and set(names_in(thing.label) or [""]) <= set(today):
            signals.reported_done.send(ctx, thing.ref)


@answered.turn_closed.listen
def _log_from_reminder(ctx: Context, turn: Occurrence) -> None:
    if turn.state == "done" and (need := need_in(turn.reminder.text)):
        ctx.save(CareEntry(need=need, at=ctx.now, detail=""))


@operation("care.skip", writes=True, tool="health", withheld=("sure", "different"))
def skip(
    ctx: Context,
    need: Literal["dose", "food"],
    which: str = "",
    when: str = "",
    sure: bool = True,
    different: bool = False,
) -> Noted:
    """Note a dose or a meal that the person says they skipped."""
    call = Call("care.skip", {"need": need, "which": which, "when": when})
    _confirm(sure, f"Shall I note {quote(which or need)} as skipped?", call)
    if need == "dose":
        dose, *_ = skipping.skip(ctx, call, different=different)
        return Noted(need, dose.name or "meds", ctx.local(dose.at))
    past, meal = happened(when, ctx.frame), brief(which) or "a meal"
    ctx.save(CareEntry(need=need, at=past.at, roughly=past.roughly, detail=meal, skipped=True))
    ctx.say(f"Noted as skipped: {meal}. It happens, and anything small counts when you want it.")
    ctx.did(f"noting {meal} as skipped")
    return Noted(need, meal, ctx.local(past.at))


@operation("care.ask", tool="health")
def ask(ctx: Context, need: Care, which: str = "", when: str = "") -> Noted:
    """What the record says of a dose or an everyday need. No record doesn't mean "no"."""
    if need == "dose":
        dose = asking.answer(ctx, which, when)
        name = " and ".join(meant(ctx, which).names) or (dose and dose.name) or "meds"
        return Noted(need, name, ctx.local(dose.at) if dose else None)
    frame, last = ctx.frame, record.latest(ctx, need)
    day = frame.day_of(happened(when, frame).at)
    since = record.since(ctx, need, ctx.start_of(day))
    entries = [entry for entry in since if need == "sleep" or frame.day_of(entry.at) == day]
    meal = next((word for word in words(which) if word in _MEALS), None)
    named = [entry for entry in entries if not meal or gist(meal) <= gist(entry.detail)]
    if named:
        others = ", ".join(clock(entry.at, frame) for entry in named[-6:-1] if not entry.roughly)
        also = f" Before that: {others}." if others and need != "sleep" else ""
        ctx.say(f"Logged {told(named[-1], frame)}: {_named(named[-1])}.{also}")
    elif last:
        ctx.say(
            f"The last I have is {_named(last)}, {told(last, frame)}. I only know what's logged."
        )
    else:
        ctx.say(f"I have no record of {NEEDS[need].noun} so far. I only know what's logged.")
    return Noted(need, _named(last) if last else "", ctx.local(last.at) if last else None)


@operation("care.unmet", intent="")
def unmet(ctx: Context, need: Literal["water", "food", "sleep"], tonight: bool = False) -> Noted:
    """They say that they have gone without. They get one small step, and nothing is logged."""
    if need == "sleep" and tonight:
        ctx.say("That's rough. Lying somewhere dim still counts as rest.")
        ctx.say("If something is going round in your head, tell me and I'll hold it for you.")
    elif need == "sleep":
        ctx.say("That's a hard way to start. Today can be a smaller day.")
    else:
        small = {
            "water": "A few sips of whatever is nearest would count.",
            "food": "The easiest thing in reach counts: toast, a banana, a handful of anything.",
        }
        ctx.say(f"{ctx.vary('That slips past easily.', 'Good that you noticed.')} {small[need]}")
        ctx.offer(Choice("Had some", Call("care.log", {"need": need})))
    return Noted(need, "", None)


@operation("care.up", writes=True)
def up(ctx: Context, when: str = "") -> Noted:
    """The person is up: the meds tied to waking, the first fixed thing today, and one task."""
    past = happened(when, ctx.frame)
    waking.start_day(ctx, past)
    ctx.did("the start of your day")
    return Noted("waking", "up", ctx.local(past.at))
