"""Works out when a supply ends, and keeps one reminder for the refill's next step."""

from datetime import date, datetime, time, timedelta
from itertools import takewhile

from sqlalchemy import func, select

from tools import executor
from tools.calls import Call
from tools.context import Context
from tools.meds import turns
from tools.meds.mention import Mention
from tools.meds.tables import Dose, Medicine
from tools.reminders import schedule
from tools.reminders.tables import Reminder
from tools.reply import count
from tools.when import day_name, on_day

# A week covers a prescriber's reply, a weekend and a pharmacy that has to order it in.
USUAL_LEAD_DAYS = 7
# Surgeries and pharmacies are open, and the first rush on their phones is over.
ERRAND_HOUR = time(10)
# Most repeat prescriptions are ready in two or three working days.
READY_AFTER = timedelta(days=3)
# With this few left of something taken as needed, it is time to ask for more.
FEW_LEFT = 5

FIRST_STEP_MARK = "First step:"
FIRST_STEP = "find the number or app on the label"


def label(medicine: Medicine) -> str:
    return medicine.name or "meds"


def lead_days(medicine: Medicine) -> int:
    return USUAL_LEAD_DAYS if medicine.lead_days is None else medicine.lead_days


def per_week(ctx: Context, medicine: Medicine) -> int:
    """Pills a week: as they said, else as their reminders ring, else one a day."""
    if medicine.per_day:
        return 7 * medicine.per_day
    end = ctx.now + timedelta(days=7)
    reminders = turns.reminders_for(ctx, Mention((medicine.name,) if medicine.name else ()))
    rings = [
        s for r in reminders for s in takewhile(lambda s: s <= end, schedule.slots(r, ctx.now))
    ]
    return len(rings) or 7


def runs_out(ctx: Context, medicine: Medicine) -> date | None:
    """By the calendar and not by the log, since a dose that wasn't logged is still gone."""
    if medicine.stock is None or medicine.counted_on is None:
        return None
    if medicine.stock_in_days:
        return medicine.counted_on + timedelta(days=medicine.stock)
    if medicine.as_needed:
        return None
    return medicine.counted_on + timedelta(days=medicine.stock * 7 // per_week(ctx, medicine))


def standing(ctx: Context, medicine: Medicine) -> str:
    end, frame = runs_out(ctx, medicine), ctx.frame
    ordered = medicine.requested_on
    refill = f" A refill was ordered on {day_name(ordered, frame)}." if ordered else ""
    if end is None:
        return f"About {medicine.stock} {label(medicine)} left.{refill}"
    if end <= frame.today:
        gap = "A pharmacist can tell you what to do about a gap."
        return f"By my count, you have no {label(medicine)} left.{refill} {gap}"
    weekly = per_week(ctx, medicine)
    rate = f"{weekly // 7} a day" if weekly % 7 == 0 else f"{weekly} a week"
    basis = "" if medicine.stock_in_days else f", at {rate}"
    until = f"{day_name(end, frame)}, in {count((end - frame.today).days, 'day')}"
    return f"Your {label(medicine)} should last until {until}{basis}.{refill}"


def count_down(ctx: Context, doses: list[Dose]) -> None:
    """What is taken as needed has no calendar, so each logged dose comes off its count."""
    for dose in doses:
        medicine = ctx.session.scalar(select(Medicine).filter_by(name=dose.name, as_needed=True))
        if medicine and medicine.stock and not medicine.stock_in_days:
            used = int(dose.amount) if dose.amount.isdigit() else 1
            had, medicine.stock = medicine.stock, max(medicine.stock - used, 0)
            if medicine.stock <= FEW_LEFT < had and not medicine.requested_on:
                remind_to_request(ctx, medicine)
                ctx.footnote(f"That leaves about {medicine.stock}, so I've set a refill reminder.")


def remind_to_request(ctx: Context, medicine: Medicine) -> datetime | None:
    """When it will ring. None while something taken as needed is still plentiful."""
    end = runs_out(ctx, medicine)
    if end is None and (medicine.stock is None or medicine.stock > FEW_LEFT):
        silence(ctx, medicine)
        return None
    day = end - timedelta(days=lead_days(medicine)) if end else ctx.frame.today
    lasts = f", which should last until {day_name(end, ctx.frame)}" if end else ""
    text = f"order a refill of your {label(medicine)}{lasts}. {FIRST_STEP_MARK} {FIRST_STEP}"
    return _remind(ctx, medicine, text, day)


def remind_to_collect(ctx: Context, medicine: Medicine, day: date | None) -> datetime:
    if day is None:
        usual = ctx.frame.today + READY_AFTER
        end = runs_out(ctx, medicine)
        day = min(usual, end - timedelta(days=1)) if end else usual
        day = max(day, ctx.frame.today + timedelta(days=1))
    text = f"collect the refill of your {label(medicine)}. {FIRST_STEP_MARK} check that it's ready"
    return _remind(ctx, medicine, text, day)


def _remind(ctx: Context, medicine: Medicine, text: str, day: date) -> datetime:
    silence(ctx, medicine)
    frame = ctx.frame
    at = on_day(max(day, frame.now.date()), ERRAND_HOUR, frame)
    if at <= ctx.now:
        at = on_day(frame.now.date() + timedelta(days=1), ERRAND_HOUR, frame)
    args = {"text": text, "when": at.isoformat(), "about": str(medicine.ref)}
    executor.run(ctx, Call("reminder.add", args), aloud=False)
    return at


def silence(ctx: Context, medicine: Medicine) -> None:
    latest = select(func.max(Reminder.id)).filter_by(about=str(medicine.ref))
    if id_ := ctx.session.scalar(latest):
        schedule.close_all(ctx, ctx.session.get_one(Reminder, id_), "cancelled")
