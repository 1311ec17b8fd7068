"""Finds what got done in some days. Nothing here is counted against what might have been."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import case, func, select

from tools.calls import Ref
from tools.care.tables import CareEntry, Need
from tools.clients.days import Days
from tools.context import Context
from tools.focus.tables import Period
from tools.invoices.tables import Invoice, Payment
from tools.meds.tables import Dose
from tools.reminders.medication import is_dose
from tools.reminders.tables import Occurrence, Reminder
from tools.reply import count, in_hours, series
from tools.steps.tables import Step
from tools.tasks.tables import Task

# Three meals in a week would read as eighteen missed, so care is named and never counted.
_CARE: dict[Need, str] = {
    "food": "food",
    "water": "water",
    "movement": "movement",
    "washing": "a wash",
}


@dataclass(frozen=True)
class Win:
    text: str
    ref: Ref


def done(ctx: Context, days: Days) -> list[Win]:
    """Tasks, then steps on the tasks still open, then reminders. The same words come once."""
    found = [
        *(_tasks(ctx, *bounds(ctx, days)) if ctx.may_see("tasks") else []),
        *(_reminders(ctx, *bounds(ctx, days)) if ctx.may_see("reminders") else []),
    ]
    return list({win.text.casefold(): win for win in found}.values())


def besides(ctx: Context, days: Days) -> list[str]:
    start, end = bounds(ctx, days)
    said = [
        ctx.may_see("tasks") and _focus(ctx, start, end),
        ctx.may_see("money") and _money(ctx, days),
        ctx.may_see("health") and _care(ctx, start, end),
    ]
    return [sentence for sentence in said if sentence]


def bounds(ctx: Context, days: Days) -> tuple[datetime, datetime]:
    """Their first instant and their last."""
    return ctx.start_of(days.first), ctx.start_of(days.last + timedelta(1)) - timedelta.resolution


def _tasks(ctx: Context, start: datetime, end: datetime) -> list[Win]:
    closed = select(Task).filter_by(state="done").where(Task.closed_at.between(start, end))
    # What waited longest was hardest to do, so it leads.
    finished = ctx.session.scalars(closed.order_by(Task.created_at, Task.id)).all()
    stepped = (
        select(Step.task_id).filter_by(state="done").where(Step.touched_at.between(start, end))
    )
    steps = Counter(ctx.session.scalars(stepped))
    begun = [(ctx.session.get_one(Task, id_), number) for id_, number in steps.most_common()]
    return [Win(task.title, task.ref) for task in finished] + [
        Win(f"{count(number, 'step')} of “{task.title}”", task.ref)
        for task, number in begun
        if task not in finished
    ]


def _reminders(ctx: Context, start: datetime, end: datetime) -> list[Win]:
    """When one was answered isn't kept, so it goes by when it last rang, or else was due."""
    at = func.coalesce(Occurrence.rang_at, Occurrence.at)
    # No index holds `at` itself, but one holds each of its parts.
    rang = (
        select(Occurrence.id).filter_by(state="done").where(Occurrence.rang_at.between(start, end))
    )
    due = select(Occurrence.id).where(Occurrence.at.between(start, end))
    answered = case((Occurrence.state == "done", at))
    query = (
        select(Reminder)
        .join(Occurrence)
        .where(Occurrence.id.in_(rang.union_all(due)), answered.between(start, end))
        .where(~Reminder.is_timer, Reminder.about.is_(None))
    )
    found = ctx.session.scalars(query.order_by(at)).unique()
    once_first = sorted(found, key=lambda reminder: reminder.rule is not None)
    return [Win(each.text, each.ref) for each in once_first if not is_dose(each.text)]


def _focus(ctx: Context, start: datetime, end: datetime) -> str:
    periods = ctx.session.scalars(select(Period).where(Period.started_at.between(start, end)))
    minutes = sum((period.length for period in periods), timedelta()) // timedelta(minutes=1)
    return f"You focused for {in_hours(minutes)}." if minutes else ""


def _money(ctx: Context, days: Days) -> str:
    out = Invoice.sent_on.between(days.first, days.last) & Invoice.voided_on.is_(None)
    sent = ctx.session.scalar(select(func.count()).where(out))
    paid = ctx.session.scalar(
        select(func.count()).where(Payment.day.between(days.first, days.last))
    )
    news = [f"sent {count(sent, 'invoice')}"] if sent else []
    news += [f"had {count(paid, 'payment')} come in"] if paid else []
    return f"You {series(news)}." if news else ""


def _care(ctx: Context, start: datetime, end: datetime) -> str:
    logged = select(CareEntry.need).where(CareEntry.at.between(start, end), ~CareEntry.skipped)
    needs = set(ctx.session.scalars(logged.distinct()))
    dose = select(Dose.id).filter_by(state="taken").where(Dose.at.between(start, end)).limit(1)
    kinds = [name for need, name in _CARE.items() if need in needs]
    kinds += ["meds"] if ctx.session.scalar(dose) else []
    return f"You looked after yourself, with {series(kinds)}." if kinds else ""
