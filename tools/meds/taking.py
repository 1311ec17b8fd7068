"""Logs a dose, and asks first if it may be one that is already logged."""

from datetime import timedelta

from tools.calls import Call, Choice
from tools.care.past import logged, told
from tools.context import Context
from tools.helplines import helplines_for
from tools.meds import record, refills, timing, turns
from tools.meds.mention import Mention
from tools.meds.report import Report, save, understand
from tools.meds.tables import Dose
from tools.operation import Refusal
from tools.reminders.medication import names_in
from tools.reply import quote, series
from tools.when import clock, stamp

# Within this of a logged dose, another is asked about whatever the schedule says.
ALWAYS_ASK = timedelta(minutes=90)
# With no schedule to go by, a morning and an evening dose pass without a question.
ASK_WITHOUT_SCHEDULE = timedelta(hours=8)
# With a schedule and no open turn: the same day, or this close across the turn of the day.
ASK_OFF_SCHEDULE = timedelta(hours=12)
# Further from its reminder than this, the reply says which one the dose was put against.
ON_TIME = timedelta(minutes=30)
# A dose this recent is mentioned beside the next, since it was probably the same day's.
WORTH_MENTIONING = timedelta(hours=16)


def take(ctx: Context, call: Call, *, second: bool, different: bool) -> list[Dose]:
    report = understand(ctx, call)
    earlier = None if different else _rival(ctx, report)
    if earlier and not (second or report.what.is_further):
        raise _same_or_second(ctx, call, report, earlier)
    is_extra = not different and _is_beyond_schedule(ctx, report, earlier)
    previous = None if different else record.last_taken(ctx, report.what)
    doses = save(ctx, report, "extra" if is_extra and report.is_scheduled else "taken")
    for turn in turns.with_twins(ctx, report.turns):
        if not turns.still_owed(ctx, turn):
            turns.close(ctx, turn, "done")
    timing.follow(ctx, doses)
    names = record.all_named(doses)
    if is_extra:
        _point_to_help(ctx, report, names, earlier)
    else:
        _read_back(ctx, report, names, previous)
        _say_what_is_next(ctx, report, doses[0])
    refills.count_down(ctx, doses)
    ctx.show(*(dose.ref for dose in doses))
    ctx.did(f"logging {names}")
    return doses


def _rival(ctx: Context, report: Report) -> Dose | None:
    """The logged dose that this one may merely repeat."""
    at, day = report.past.at, timedelta(days=1)
    near = record.taken(ctx, report.what, at - day, at + day)
    names = {name for turn in report.turns for name in turns.still_owed(ctx, turn)}
    for dose in sorted(near, key=lambda dose: abs(dose.at - at)):
        # "Meds" that answer the sertraline reminder are not the vyvanse of half an hour ago.
        is_other = names and dose.name and dose.name not in names.union(report.what.names)
        if not is_other and _may_repeat(ctx, report, dose):
            return dose
    return None


def _may_repeat(ctx: Context, report: Report, dose: Dose) -> bool:
    gap = abs(dose.at - report.past.at)
    same_day = ctx.frame.day_of(dose.at) == ctx.frame.day_of(report.past.at)
    if gap <= ALWAYS_ASK:
        return True
    if report.turns:
        # It answered no turn, and may have been meant for this one.
        is_loose = dose.reminder_id is None and not timing.is_followed(ctx, dose)
        return (is_loose and same_day and gap <= ASK_WITHOUT_SCHEDULE) or any(
            turns.doubles(ctx, turn, dose) for turn in report.turns
        )
    if report.is_scheduled and (dose.name or not report.what.names):
        return same_day or gap <= ASK_OFF_SCHEDULE
    if record.is_as_needed(ctx, dose.name):
        return False
    is_vague = dose.roughly or report.past.roughly
    return gap <= ASK_WITHOUT_SCHEDULE or bool(same_day and is_vague and not report.what.part)


def _is_beyond_schedule(ctx: Context, report: Report, earlier: Dose | None) -> bool:
    if not report.turns:
        return earlier is not None or report.what.is_further
    if earlier is None or timing.is_followed(ctx, earlier):
        return False
    # With a turn open, it is in the schedule only if the earlier dose had a turn of its own.
    return earlier.slot is None or any(turns.doubles(ctx, turn, earlier) for turn in report.turns)


def _same_or_second(ctx: Context, call: Call, report: Report, earlier: Dose) -> Refusal:
    # Pinned, so that an answer an hour later still logs the time that they meant.
    when = call.args["when"] if report.past.roughly else report.past.at.isoformat()
    again = call.having(when=when, second=True)
    corrected = when if call.args.get("when") and not report.past.roughly else ""
    same = {"dose": earlier.id, "when": corrected, "answers": [turn.id for turn in report.turns]}
    choices = [Choice("Same dose", Call("meds.same", same)), Choice("A second dose", again)]
    if not (earlier.name and report.what.names):
        choices.append(Choice("A different medicine", again.having(different=True)))
    return Refusal(
        f"I already have {record.named(earlier)} logged {told(earlier, ctx.frame)}. "
        "Is this the same dose, or a second one?",
        *choices,
    )


def _read_back(ctx: Context, report: Report, names: str, previous: Dose | None) -> None:
    frame, turn = ctx.frame, next(iter(report.turns), None)
    line = f"Logged: {names}, {logged(report.past, frame)}"
    since = report.past.at - previous.at if previous else timedelta()
    if turn and turn.at > ctx.now and turn.state == "done":
        line += f", so the {clock(turn.at, frame)} reminder won't ring"
    elif turn and abs(turn.at - report.past.at) > ON_TIME:
        line += f", against the {clock(turn.at, frame)} reminder"
    elif previous and not turn and timedelta() < since < WORTH_MENTIONING:
        line += f". Before that: {record.described(ctx, previous)}"
    cheer = ctx.vary("", " That counts.", " One less thing to hold.")
    # A painkiller, or a dose beside another, is nothing to cheer.
    is_plain = ctx.person.is_resting(ctx.now) or (previous and not turn)
    is_plain = is_plain or any(record.is_as_needed(ctx, name) for name in report.what.names)
    ctx.say(f"{line}.{'' if is_plain else cheer}")
    for each in report.turns:
        if owed := turns.still_owed(ctx, each):
            ctx.say(f"{quote(each.reminder.text)} stays open for {series(owed)}.")


def _point_to_help(ctx: Context, report: Report, names: str, earlier: Dose | None) -> None:
    before = f" The one before was {told(earlier, ctx.frame)}." if earlier else ""
    ctx.say(f"Logged as a further dose: {names}, {logged(report.past, ctx.frame)}.{before}")
    if report.is_scheduled:
        ctx.say(f"That isn't in the schedule I have, so please {_pointer(ctx)}")
    else:
        ctx.say(f"If that isn't how it's meant to be taken, please {_pointer(ctx)}")


def _say_what_is_next(ctx: Context, report: Report, dose: Dose) -> None:
    what = Mention((dose.name,)) if dose.name else report.what
    turn, frame = turns.coming(ctx, what), ctx.frame
    if turn is None or turn.ring_at is None:
        return
    names = names_in(turn.reminder.text)
    subject = f" ({series(names)})" if names and dose.name not in names else ""
    ctx.say(f"Next reminder{subject}: {stamp(turn.ring_at, frame)}.")
    is_loose = not report.turns and not timing.is_followed(ctx, dose)
    if is_loose and turn.at - dose.at <= ASK_WITHOUT_SCHEDULE:
        same = Call("meds.same", {"dose": dose.id, "answers": [turn.id]})
        ctx.offer(Choice(f"That was the {clock(turn.at, frame)} one", same))


def _pointer(ctx: Context) -> str:
    numbers = helplines_for(ctx.country)
    line = f"the poison line ({numbers.poison})" if numbers.poison else "your poison line"
    return (
        f"check with a pharmacist or {line} now, and call "
        f"{numbers.emergency or 'emergency services'} if you feel unwell. "
        "I can't judge what's safe."
    )
