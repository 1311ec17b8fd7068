"""Answers "did I take it?" from the record. No record never means that they didn't."""

from datetime import datetime, timedelta

from tools.attention.state import was_down_since
from tools.care.past import happened, told
from tools.context import Context
from tools.meds import record, turns
from tools.meds.mention import Mention
from tools.meds.tables import Dose
from tools.reminders.tables import Occurrence
from tools.reply import series
from tools.when import clock, day_name

# More than this in one answer is a log, and "my med log" shows that.
MOST_LISTED = 4


def answer(ctx: Context, which: str, when: str) -> Dose | None:
    """Say what is logged for a day, and give the last dose on record."""
    frame, what = ctx.frame, record.meant(ctx, which)
    past = happened(when, frame)
    day, part = frame.day_of(past.at), what.part or past.part
    start, end = (ctx.start_of(day + timedelta(n)) for n in (0, 1))
    entries = [d for d in record.between(ctx, start, end) if record.covers(ctx, what, d.name)]
    doses = [d for d in entries if d.state != "skipped" and record.is_in(ctx, d, part)]
    last = record.last_taken(ctx, what)
    if doses:
        ctx.say(_logged(ctx, what, doses))
    elif day != frame.today or (part and last and last.at >= start):
        stretch = f"the {part} of " if part else ""
        latest = f" The last is {record.described(ctx, last)}." if last else ""
        ctx.say(f"I have no record for {stretch}{day_name(day, frame)}.{latest}")
    else:
        ctx.say(_no_record(ctx, what, last))
    if skipped := [record.named(d) for d in entries if d.state == "skipped"]:
        ctx.say(f"You noted {series(list(dict.fromkeys(skipped)))} as skipped that day.")
    owed = turns.unanswered(ctx, what) if day == frame.today else []
    if doses and owed:
        ctx.say(f"Nothing is logged against {series([_turn(ctx, turn) for turn in owed])}.")
    if not mention_downtime(ctx, last.logged_at if last else start) and not (doses or skipped):
        ctx.say("I only know what's been logged; the packet or pill box may tell you more.")
    return last


def mention_downtime(ctx: Context, since: datetime) -> bool:
    if was_down := was_down_since(ctx, since):
        ctx.say("I was off for some of that time, so I may have missed a tap.")
    return was_down


def _logged(ctx: Context, what: Mention, doses: list[Dose]) -> str:
    *before, last = doses[-MOST_LISTED:]
    says_no_more = last.name == "".join(what.names) and not last.amount
    line = f"Logged {told(last, ctx.frame)}" + ("" if says_no_more else f": {record.named(last)}")
    earlier = "; ".join(record.described(ctx, dose) for dose in reversed(before))
    return f"{line}.\nAlso: {earlier}." if earlier else f"{line}."


def _no_record(ctx: Context, what: Mention, last: Dose | None) -> str:
    if last is None:
        return f"I have no record of your {what.label} so far."
    since = told(last, ctx.frame).removeprefix("at ").replace(" at ", " ")
    return f"I have no record since {since}{f' ({last.name})' if last.name else ''}."


def _turn(ctx: Context, turn: Occurrence) -> str:
    names = series(turns.still_owed(ctx, turn))
    return f"the {clock(turn.at, ctx.frame)} reminder{f' for {names}' if names else ''}"
