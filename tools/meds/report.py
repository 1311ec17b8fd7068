"""Ties what the person said about a dose to their own schedule, and stores it."""

from dataclasses import dataclass, replace

from tools.calls import Call, Choice
from tools.care.past import Past, happened
from tools.context import Context
from tools.meds import record, turns
from tools.meds.mention import Mention
from tools.meds.tables import Dose, DoseState
from tools.operation import Refusal
from tools.reminders import schedule
from tools.reminders.medication import is_dose, names_in
from tools.reminders.tables import Occurrence, Reminder
from tools.reply import brief


@dataclass(frozen=True)
class Report:
    what: Mention
    past: Past
    turns: list[Occurrence]
    # Some reminder is for this medicine, whether or not a turn of it is open.
    is_scheduled: bool


def understand(ctx: Context, call: Call) -> Report:
    """`which` is words for a dose, or the reminders that were answered, as "reminder:3"."""
    which = str(call.args.get("which", ""))
    past = happened(str(call.args.get("when", "")), ctx.frame)
    if which.startswith("reminder:"):
        return _of_reminders(ctx, which, past, call)
    what = record.meant(ctx, which)
    what = replace(what, part=what.part or past.part)
    found = turns.place(ctx, what, past.at)
    if found and not what.names:
        # Last night's reminder, come late, is on the screen as much as this morning's.
        sitting = {turn.reminder for turn in found}
        others = [t for t in turns.ringing(ctx, what, past.at) if t.reminder not in sitting]
        rivals = _distinct([*found, *others])
        if len(rivals) > (len(_distinct(found)) if what.is_plural else 1):
            raise _which_one(call, rivals)
    return Report(what, past, found, bool(turns.reminders_for(ctx, what)))


def _distinct(found: list[Occurrence]) -> list[Occurrence]:
    """Without any that is for the very same medicines as one before it."""
    kept: list[Occurrence] = []
    for turn in found:
        text = turn.reminder.text
        alike = [t.reminder.text for t in kept if turns.is_same_medicine(text, t.reminder.text)]
        if not any(set(names_in(text)) <= set(names_in(other)) for other in alike):
            kept.append(turn)
    return kept


def _which_one(call: Call, rivals: list[Occurrence]) -> Refusal:
    each = {str(turn.reminder.ref): brief(turn.reminder.text, 70) for turn in rivals}
    choices = [Choice(text, call.having(which=ref)) for ref, text in each.items()]
    everything = Choice("All of them", call.having(which=" ".join(each)))
    return Refusal("Which one was that?", *choices, everything)


def _of_reminders(ctx: Context, which: str, past: Past, call: Call) -> Report:
    found, names = [], []
    for id_ in schedule.REMINDERS.pick(ctx, which, call):
        reminder = ctx.session.get_one(Reminder, id_)
        if not is_dose(reminder.text):
            raise record.unreadable(reminder.text)
        turn = turns.just_rung(ctx, reminder) or turns.turn_for(ctx, reminder, Mention(), past.at)
        if turn is None and not reminder.rule:
            turn = schedule.current_turn(ctx, reminder)
        found += [turn] if turn else []
        names += turns.still_owed(ctx, turn) if turn else names_in(reminder.text)
    plain = any(not names_in(turn.reminder.text) for turn in found)
    what = Mention(() if plain else tuple(dict.fromkeys(names)))
    return Report(what, past, found, is_scheduled=True)


def save(ctx: Context, report: Report, state: DoseState) -> list[Dose]:
    """One row for each medicine. A dose takes the place of a skip of the same turn."""
    pairs = _names_and_turns(ctx, report)
    doses = []
    for name, turn in pairs:
        if name:
            record.medicine(ctx, name)
        for old in turns.doses_of(ctx, turn) if turn else []:
            if old.state == "skipped" and old.name in (name, ""):
                ctx.session.delete(old)
        dose = Dose(
            name=name,
            amount=report.what.amount if len(pairs) == 1 else "",
            at=report.past.at,
            roughly=report.past.roughly,
            logged_at=ctx.now,
            state=state,
            reminder_id=turn.reminder_id if turn else None,
            slot=turn.slot if turn else None,
        )
        doses.append(ctx.save(dose))
    return doses


def _names_and_turns(ctx: Context, report: Report) -> list[tuple[str, Occurrence | None]]:
    pairs: list[tuple[str, Occurrence | None]] = []
    plain = [turn for turn in report.turns if not names_in(turn.reminder.text)]
    for name in report.what.names:
        naming = [turn for turn in report.turns if name in names_in(turn.reminder.text)]
        fitting = naming or ([] if record.is_as_needed(ctx, name) else plain)
        pairs.append((name, fitting[0] if fitting else None))
    if not pairs:
        for turn in _distinct(report.turns):
            listed = {name for name, _ in pairs if name}
            pairs += [(n, turn) for n in turns.still_owed(ctx, turn) or [""] if n not in listed]
    return pairs or [("", None)]
