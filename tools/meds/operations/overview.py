"""The log to show a prescriber, and what Pattern knows of the person's meds."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby

from sqlalchemy import select

from tools.care.past import ALL_DAY, EARLIER, part_named
from tools.context import Context
from tools.meds import record, refills, timing
from tools.meds.quantities import read_days
from tools.meds.tables import Dose, Medicine
from tools.operation import operation
from tools.reminders import schedule, wording
from tools.reminders.medication import is_dose
from tools.reply import count
from tools.when import clock, day_name, length
from tools.words import words

# The usual gap between appointments while a dose is being settled.
USUAL_DAYS = 28
MOST_DAYS = 366


@dataclass(frozen=True)
class Logged:
    name: str
    amount: str
    at: datetime
    state: str


@dataclass(frozen=True)
class History:
    since: date
    doses: list[Logged]


@operation("meds.history", intent="care.ask")
def history(ctx: Context, which: str = "", period: str = "") -> History:
    """Every logged dose, day by day, in a form to show a prescriber."""
    frame, names = ctx.frame, record.meant(ctx, which).names
    first = _first_day(frame.today, period)
    doses = record.between(ctx, ctx.start_of(first), ctx.now)
    doses = [dose for dose in doses if not names or dose.name in (*names, "")]
    since = day_name(first, frame)
    if not doses:
        ctx.say(f"I have no doses on record since {since}. “Took my meds” logs one.")
        return History(first, [])
    days = {frame.day_of(dose.at) for dose in doses if dose.state != "skipped"}
    heading = f"Doses are logged on {count(len(days), 'day')}" if days else "Your record"
    ctx.say(f"{heading} since {since} ({frame.zone.key} time):")
    for day, entries in groupby(doses, lambda dose: frame.day_of(dose.at)):
        ctx.say(f"{day_name(day, frame)}: {'; '.join(_entry(ctx, dose) for dose in entries)}")
    ctx.say("Self-reported. A day that isn't listed has no record, either way.")
    return History(first, [Logged(d.name, d.amount, ctx.local(d.at), d.state) for d in doses])


def _first_day(today: date, period: str) -> date:
    said = words(period)
    if said == ["this", "week"]:
        return today - timedelta(days=today.weekday())
    if said == ["this", "month"]:
        return today.replace(day=1)
    days = read_days(" ".join(word for word in said if word not in ("the", "last", "past")))
    return today - timedelta(days=min(days or USUAL_DAYS, MOST_DAYS) - 1)


def _entry(ctx: Context, dose: Dose) -> str:
    if dose.state == "skipped":
        return f"{record.named(dose)} skipped"
    at = clock(dose.at, ctx.frame)
    vague = {None: at, EARLIER: f"before {at}", ALL_DAY: "time not given"}
    when = vague.get(dose.roughly) or part_named(str(dose.roughly))
    return f"{record.named(dose)}, {when}{' (outside the schedule)' * (dose.state == 'extra')}"


@dataclass(frozen=True)
class Arrangements:
    lines: list[str]


@operation("meds.list", intent="care.ask")
def list_all(ctx: Context) -> Arrangements:
    """The reminders, timings and supplies that are set up for medicines."""
    timings = {each.reminder: each for each in timing.live(ctx)}
    lines = []
    for reminder, due in schedule.upcoming(ctx):
        if is_dose(reminder.text):
            waking = reminder in timings and timings[reminder].follows == "waking"
            lines.append(wording.listing(ctx, reminder, due) + ", or from “up”" * waking)
    for each in timings.values():
        if each.follows != "waking":
            gap = length(timedelta(seconds=each.seconds))
            name = timing.rings_for(each)
            source = "" if name == each.name else f" of {each.name}"
            lines.append(f"{name or 'meds'}: {gap} after {each.follows}{source}")
    for medicine in ctx.session.scalars(select(Medicine).order_by(Medicine.id)):
        if medicine.as_needed:
            lines.append(f"{medicine.name}: as needed")
        if medicine.stock is not None:
            lines.append(refills.standing(ctx, medicine))
    ctx.say(
        "\n".join(f"• {line}" for line in lines)
        or "Nothing is set up, and nothing has to be: “took my meds” logs a dose as it is."
    )
    return Arrangements(lines)
