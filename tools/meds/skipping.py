"""Notes a dose as skipped, which only the person can say."""

from dataclasses import replace
from datetime import timedelta

from tools.calls import Call, Choice
from tools.care.past import told
from tools.context import Context
from tools.meds import record, turns
from tools.meds.report import Report, save, understand
from tools.meds.tables import Dose
from tools.operation import Refusal
from tools.when import clock, day_name, stamp


def skip(ctx: Context, call: Call, *, different: bool) -> list[Dose]:
    report = _with_a_turn_ahead(ctx, understand(ctx, call))
    frame, day = ctx.frame, ctx.frame.day_of(report.past.at)
    if not different and (dose := contradicted(ctx, report)):
        raise is_it_wrong(ctx, [dose], Choice("I skipped another", call.having(different=True)))
    doses = save(ctx, report, "skipped")
    for turn in turns.with_twins(ctx, report.turns):
        if set(turns.still_owed(ctx, turn)) <= {dose.name for dose in doses}:
            turns.close(ctx, turn, "skipped")
    names = record.all_named(doses)
    due = f", the {clock(report.turns[0].at, frame)} one" if report.turns else ""
    ctx.say(f"Noted as skipped: {names}, {day_name(day, frame)}{due}.")
    if (coming := turns.coming(ctx, report.what)) and coming.ring_at:
        ctx.say(f"Next reminder: {stamp(coming.ring_at, frame)}.")
    ctx.show(*(dose.ref for dose in doses))
    ctx.did(f"noting {names} as skipped")
    return doses


def _with_a_turn_ahead(ctx: Context, report: Report) -> Report:
    """ "Skipping my meds tonight" is said well before that turn comes."""
    part, ahead = report.what.part, turns.coming(ctx, report.what)
    if report.turns or not part or not ahead or not turns.is_for(ctx, ahead, part):
        return report
    same_day = ctx.frame.day_of(ahead.at) == ctx.frame.day_of(report.past.at)
    return replace(report, turns=[ahead]) if same_day else report


def contradicted(ctx: Context, report: Report) -> Dose | None:
    """A logged dose that may be the very one which they now say was not taken."""
    if report.turns:
        return None
    at, span = report.past.at, timedelta(days=1)
    near = record.taken(ctx, report.what, at - span, at + span)
    same_day = [dose for dose in near if ctx.frame.day_of(dose.at) == ctx.frame.day_of(at)]
    return next((d for d in reversed(same_day) if record.is_in(ctx, d, report.what.part)), None)


def is_it_wrong(ctx: Context, doses: list[Dose], *others: Choice) -> Refusal:
    first, *rest = doses
    logged = f"I have {record.all_named(doses)} logged"
    remove = Call("meds.unlog", {"dose": first.id, "others": [dose.id for dose in rest]})
    if not rest:
        question = f"{logged} {told(first, ctx.frame)}. Is that entry wrong?"
        return Refusal(
            question, Choice("Remove the entry", remove, affirms=True), Choice("Keep it"), *others
        )
    each = [Choice(f"Only {record.named(d)}", Call("meds.unlog", {"dose": d.id})) for d in doses]
    return Refusal(
        f"{logged}. Are those entries wrong?",
        Choice("Remove them", remove, affirms=True),
        *each,
        Choice("Keep them"),
    )
