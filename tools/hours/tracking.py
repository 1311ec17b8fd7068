"""Counts focus on a client's work as their time. The focus period is the only timer."""

from datetime import timedelta

from sqlalchemy import select

from tools.clients import rates, roster
from tools.clients.roster import Account
from tools.clients.tables import Client
from tools.context import Context
from tools.focus import state as focus
from tools.focus.operations.stopping import SURPRISINGLY_LONG
from tools.focus.tables import Period
from tools.hours import record
from tools.hours.tables import Stint
from tools.reply import in_hours
from tools.when import day_name
from tools.words import gist

# A new client is given the focus that bore their name in the last month: one round of billing.
ADOPTED_WITHIN = timedelta(days=31)

_PAPERWORK = gist("invoice chase timesheet")


def is_paperwork(title: str) -> bool:
    """Nobody bills for the time that it takes to bill."""
    return not _PAPERWORK.isdisjoint(gist(title))


def account_of(ctx: Context, period: Period) -> Account | None:
    account = None if is_paperwork(period.title) else roster.account_in(ctx, period.title)
    return None if account is None or account.client.ended else account


def latest_period(ctx: Context, account: Account) -> Period | None:
    """Their last focus on this client's work, or on this project."""
    query = select(Period).join(Stint).where(Stint.client_id == account.client.id)
    if account.project:
        query = query.where(Stint.project_id == account.project.id)
    return ctx.session.scalar(query.order_by(Stint.period_id.desc()).limit(1))


def uncounted(ctx: Context, client: Client | None) -> list[str]:
    """A line for the timer that runs, and for one that waits to be told when it stopped."""
    lines = []
    for period in (focus.current(ctx), focus.unsure(ctx)):
        account = period and account_of(ctx, period)
        if not period or not account or client not in (None, account.client):
            continue
        if period is focus.current(ctx):
            so_far = in_hours(round(focus.so_far(ctx, period) / timedelta(minutes=1)))
            lines.append(f"The timer running for {account} ({so_far}) isn't in that yet.")
        else:
            day = day_name(ctx.frame.day_of(period.started_at), ctx.frame)
            # With another one running, "stopped at 5" would be about that.
            how = f"3h on {account.client.name} on {day}" if focus.current(ctx) else "stopped at 5"
            lines.append(
                f"A timer for {account} was left running on {day}, and isn't counted. "
                f"To count it, say something like “{how}”."
            )
    return lines


@focus.remark
def _on_the_clock(ctx: Context, period: Period) -> str:
    if account := account_of(ctx, period):
        rate = rates.on(ctx, account, ctx.frame.today)
        return f"Billable to {account}{f', at {rate} an hour' if rate else ''}."
    return ""


def _count(ctx: Context, period: Period, *, adopting: bool = False) -> None:
    """Bring the period's stint into line with it."""
    stints = ctx.session.scalars(select(Stint).filter_by(period_id=period.id)).all()
    account = record.account_of(ctx, stints[-1]) if stints else account_of(ctx, period)
    if account is None:
        return
    billed = record.minutes_in(stint for stint in stints if stint.invoice_id)
    minutes = round(period.length / timedelta(minutes=1)) - billed
    stint, *others = [each for each in stints if not each.invoice_id] or [
        Stint(
            client_id=account.client.id,
            project_id=account.project_id,
            day=ctx.frame.day_of(period.started_at),
            note="" if roster.account_named(ctx, period.title) else period.title,
            started_at=period.started_at,
            period_id=period.id,
        )
    ]
    for other in others:
        other.minutes = 0
    stint.minutes = minutes
    # Its end is known if they gave it, before or after.
    is_given = period.ends_at or (period.ended_at != ctx.now and not adopting)
    stint.doubtful = not is_given and period.length > SURPRISINGLY_LONG
    ctx.save(stint)
    if billed and minutes:
        ctx.footnote(f"Its invoice stays as it is, and {in_hours(minutes)} goes on the next.")


focus.worked.listen(_count)


@focus.reopened.listen
def _uncount(ctx: Context, period: Period) -> None:
    for stint in ctx.session.scalars(select(Stint).filter_by(period_id=period.id, invoice_id=None)):
        stint.minutes = 0


@roster.grew.listen
def _adopt(ctx: Context, client: Client) -> None:
    before = record.minutes_in(record.unbilled(ctx, client))
    since = ctx.now - ADOPTED_WITHIN
    periods = focus.since(ctx, since)
    theirs = select(Stint.period_id).where(Stint.period_id.in_([period.id for period in periods]))
    counted = set(ctx.session.scalars(theirs.where(Stint.started_at >= since)))
    for period in periods:
        account = account_of(ctx, period) if period.ended_at and period.id not in counted else None
        if account and account.client is client:
            _count(ctx, period, adopting=True)
    if gained := record.minutes_in(record.unbilled(ctx, client)) - before:
        ctx.footnote(f"Your earlier focus on it, {in_hours(gained)}, now counts as theirs.")
