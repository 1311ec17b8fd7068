"""Putting the record right, answering a dose's reminder, and what is said instead of advice."""

from dataclasses import dataclass, replace
from datetime import datetime

from tools import executor
from tools.calls import Call, Choice
from tools.care.past import Past, happened, told
from tools.context import Context
from tools.meds import asking, record, skipping, taking, timing, turns
from tools.meds.mention import Mention
from tools.meds.report import Report, save
from tools.meds.tables import Dose
from tools.operation import Refusal, operation
from tools.reminders import answered, schedule
from tools.reminders.medication import is_dose, names_in
from tools.reminders.tables import Occurrence, Reminder
from tools.reply import series
from tools.when import clock, stamp


@dataclass(frozen=True)
class Entry:
    name: str
    at: datetime | None


def _dose(ctx: Context, id_: int) -> Dose:
    if dose := ctx.session.get(Dose, id_):
        return dose
    raise Refusal("That dose is no longer on the record, so nothing has changed.")


@operation("meds.same", writes=True, intent="")
def same(ctx: Context, dose: int, when: str = "", answers: tuple[int, ...] = ()) -> Entry:
    """A dose that is already logged is the one meant. It may get a truer time, or its turn."""
    row = _dose(ctx, dose)
    if when:
        _move(ctx, row, happened(when, ctx.frame))
    ctx.say(f"One dose, then: {record.described(ctx, row)}. I've added nothing.")
    for turn in filter(None, (ctx.session.get(Occurrence, id_) for id_ in answers)):
        # A dose answers one turn. Another medicine's, or a later one, is still to be taken.
        if row.reminder_id is None:
            row.reminder_id, row.slot = turn.reminder_id, turn.slot
            if not turns.still_owed(ctx, turn):
                for each in turns.with_twins(ctx, [turn]):
                    if not turns.still_owed(ctx, each):
                        turns.close(ctx, each, "done")
                ctx.say(f"It stands for the {clock(turn.at, ctx.frame)} reminder.")
        elif turns.doubles(ctx, turn, row):
            turns.close(ctx, turn, "done")
    ctx.show(row.ref)
    ctx.did("the change to that dose")
    return Entry(row.name, ctx.local(row.at))


@operation("meds.retime", writes=True, intent="care.log")
def retime(ctx: Context, dose: int, when: str) -> Entry:
    """Correct the time of a logged dose."""
    row = _dose(ctx, dose)
    _move(ctx, row, happened(when, ctx.frame))
    ctx.say(f"Changed: {record.described(ctx, row)}.")
    if (turn := turns.coming(ctx, _mention(row))) and turn.ring_at:
        ctx.say(f"Next reminder: {stamp(turn.ring_at, ctx.frame)}.")
    ctx.show(row.ref)
    ctx.did("the new time of that dose")
    return Entry(row.name, ctx.local(row.at))


def _mention(dose: Dose) -> Mention:
    return Mention((dose.name,) if dose.name else ())


def _move(ctx: Context, dose: Dose, past: Past) -> None:
    timing.forget(ctx, dose)
    other_day = ctx.frame.day_of(past.at) != ctx.frame.day_of(dose.at)
    if other_day and dose.slot and abs(past.at - dose.slot) > turns.LATE:
        turns.reopen(ctx, dose)
        dose.reminder_id, dose.slot = None, None
    dose.at, dose.roughly = past.at, past.roughly
    timing.follow(ctx, [dose])


@operation("meds.unlog", writes=True, intent="")
def unlog(ctx: Context, dose: int, others: tuple[int, ...] = ()) -> Entry:
    """Take a dose that was logged by mistake off the record, and any `others` with it."""
    rows = [_dose(ctx, id_) for id_ in dict.fromkeys((dose, *others))]
    for row in rows:
        turns.reopen(ctx, row)
        timing.forget(ctx, row)
        ctx.say(f"Off the record: {record.described(ctx, row)}.")
        ctx.session.delete(row)
    ctx.did(f"taking {'those doses' if others else 'that dose'} off the record")
    return Entry(rows[0].name, None)


@operation("meds.retract", intent="")
def retract(ctx: Context) -> Entry:
    """They take back the dose that they have just logged, and are offered its removal."""
    if doses := record.just_logged(ctx):
        raise skipping.is_it_wrong(ctx, doses)
    raise Refusal("I have no fresh dose on record to change, so nothing has changed.")


@operation("meds.untaken", intent="")
def untaken(ctx: Context, which: str = "", when: str = "", yet: bool = False) -> Entry:
    """They say that a dose hasn't been taken, or not `yet`. It may be, so nothing is written."""
    what, past = record.meant(ctx, which), happened(when, ctx.frame)
    what = replace(what, part=what.part or past.part)
    report = Report(what, past, turns.place(ctx, what, past.at), is_scheduled=False)
    fresh = [
        dose
        for dose in record.just_logged(ctx)
        if record.covers(ctx, what, dose.name)
        and record.is_in(ctx, dose, what.part)
        and (not which or ctx.frame.day_of(dose.at) == ctx.frame.day_of(past.at))
    ]
    if fresh:
        raise skipping.is_it_wrong(ctx, fresh)
    if dose := skipping.contradicted(ctx, report):
        raise skipping.is_it_wrong(ctx, [dose])
    rung = turns.ringing(ctx, what, ctx.now)
    if yet and all(ctx.now - turn.at <= taking.ALWAYS_ASK for turn in report.turns):
        ctx.say("No rush. Tell me when you have.")
        if rung:
            snooze = Call("reminder.snooze", {"which": _refs(rung), "when": "in 10 minutes"})
            ctx.offer(Choice("Snooze 10 min", snooze, affirms=True), prompt="Shall I ring again?")
        return Entry(what.label, None)
    opening = ctx.vary("Thanks for telling me.", "Okay, that happens.", "Heard, and no judgement.")
    ctx.say(f"{opening} I haven't logged a dose.")
    ctx.say("If you're unsure about a late or missed one, the leaflet or a pharmacist can say.")
    # "It" is the one that rang.
    meant = which or (_refs(rung) if len(rung) == 1 and rung[0] in report.turns else "")
    skip = Call("care.skip", {"need": "dose", "which": meant, "when": when})
    # After "not yet", an "ok" must not write the dose off.
    prompt = None if yet else "Shall I note it as skipped?"
    ctx.offer(Choice("Note it as skipped", skip, affirms=not yet), prompt=prompt)
    return Entry(what.label, None)


def _refs(found: list[Occurrence]) -> str:
    return " ".join(str(turn.reminder.ref) for turn in found)


@operation("meds.advice", intent="", tool="health", mcp=False)
def advice(ctx: Context, which: str = "") -> Entry:
    """They ask whether or how to take something. They get the record, and whom to ask."""
    ctx.say("I can't advise on doses. A pharmacist can, by phone and with no appointment.")
    what = record.meant(ctx, which)
    last = record.last_taken(ctx, what)
    if last:
        ctx.say(f"To tell them: my last record is {record.named(last)}, {told(last, ctx.frame)}.")
        asking.mention_downtime(ctx, last.logged_at)
    return Entry(what.label, ctx.local(last.at) if last else None)


@answered.doses_done.listen
def _log_if_sure(ctx: Context, done: answered.Doses) -> None:
    """A "done" that could be about something else, or about another day, logs no dose."""
    which = " ".join(str(reminder.ref) for reminder in done.reminders)
    log = Call("care.log", {"need": "dose", "which": which})
    first = done.reminders[0]
    if done.singled_out and not _is_stale(ctx, first):
        turn = turns.just_rung(ctx, first)
        _lead_with(ctx, "care.log")
        executor.run(ctx, log)
        if turn and ctx.now - turn.at > taking.ALWAYS_ASK:
            ctx.footnote("If you took it earlier, tell me when: “it was at 8”.")
        return
    names = series(names_in(" ".join(each.text for each in done.reminders))) or "meds"
    prompt = f"I log a dose only when you say so of that dose. Have you now taken your {names}?"
    ctx.offer(Choice("Taken", log), Choice("Not yet"), prompt=prompt)


def _is_stale(ctx: Context, reminder: Reminder) -> bool:
    rung = schedule.rung_turn(ctx, reminder)
    if rung is None or turns.just_rung(ctx, reminder):
        return False
    return ctx.frame.day_of(rung.at) != ctx.frame.today


@answered.turn_closed.listen
def _note_skip(ctx: Context, turn: Occurrence) -> None:
    """Skipping a later day's reminder says nothing yet about that day's dose."""
    has_come = ctx.frame.day_of(turn.at) <= ctx.frame.today
    if turn.state == "skipped" and has_come and is_dose(turn.reminder.text):
        past = Past(min(turn.at, ctx.now))
        save(ctx, Report(Mention(), past, [turn], is_scheduled=True), "skipped")
        _lead_with(ctx, "care.skip")


def _lead_with(ctx: Context, op: str) -> None:
    """An answer to a dose's reminder is first of all about the dose, so Anchor speaks."""
    ctx.reply.tried.insert(0, op)
    if op not in ctx.reply.intents:
        ctx.reply.intents.insert(0, op)


@answered.ring_note
def _already_logged(ctx: Context, turn: Occurrence) -> str:
    """A reminder that was moved, or is new, may ring for a dose that has been taken."""
    if not is_dose(turn.reminder.text):
        return ""
    what = Mention(tuple(turns.still_owed(ctx, turn)))
    recent = record.taken(ctx, what, ctx.now - taking.ASK_WITHOUT_SCHEDULE, ctx.now)
    if not recent:
        return ""
    name = "a dose" if ctx.person.is_resting(ctx.now) else record.named(recent[-1])
    return f"So you know: I have {name} logged {told(recent[-1], ctx.frame)}."
