"""What has been worked for whom, and what it comes to. Other features read hours through this."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import ColumnElement, select

from tools.clients import rates
from tools.clients.money import Money, summed
from tools.clients.roster import Account
from tools.clients.tables import Client, Project
from tools.context import Context
from tools.hours.tables import Stint
from tools.reply import in_hours


@dataclass(frozen=True)
class Charge:
    """All the time on one project at one rate. Money is rounded once, here."""

    account: Account
    rate: Money
    stints: list[Stint]

    @property
    def minutes(self) -> int:
        return minutes_in(self.stints)

    @property
    def amount(self) -> Money:
        return self.rate.times(self.minutes, 60)


def between(ctx: Context, first: date, last: date, client: Client | None = None) -> list[Stint]:
    whose = [Stint.client_id == client.id] if client else []
    return _stints(ctx, Stint.day.between(first, last), *whose)


def unbilled(ctx: Context, client: Client) -> list[Stint]:
    return _stints(ctx, Stint.client_id == client.id, Stint.invoice_id.is_(None))


def by_client(ctx: Context, first: date, last: date) -> dict[str, timedelta]:
    """Each client's time in these days, the most first."""
    minutes: Counter[str] = Counter()
    for stint in between(ctx, first, last):
        minutes[account_of(ctx, stint).client.name] += stint.minutes
    return {name: timedelta(minutes=total) for name, total in minutes.most_common() if total > 0}


def client_days(ctx: Context, first: date, last: date) -> set[date]:
    query = select(Stint.day).where(Stint.day.between(first, last), Stint.minutes > 0)
    return set(ctx.session.scalars(query.distinct()))


def account_of(ctx: Context, stint: Stint) -> Account:
    project = ctx.session.get(Project, stint.project_id) if stint.project_id else None
    return Account(ctx.session.get_one(Client, stint.client_id), project)


def charges(ctx: Context, stints: Iterable[Stint]) -> list[Charge]:
    """Time that has no rate is left out."""
    found: dict[tuple[Account, Money], Charge] = {}
    for stint in stints:
        account = account_of(ctx, stint)
        if rate := rates.on(ctx, account, stint.day):
            found.setdefault((account, rate), Charge(account, rate, [])).stints.append(stint)
    return list(found.values())


def minutes_in(stints: Iterable[Stint]) -> int:
    return sum(stint.minutes for stint in stints)


def worth(ctx: Context, stints: list[Stint]) -> str:
    """ "2h 30m, £200.00", of time that is unbilled."""
    value = summed(charge.amount for charge in charges(ctx, stints))
    return ", ".join(filter(None, [in_hours(minutes_in(stints)), value]))


def _stints(ctx: Context, *conditions: ColumnElement[bool]) -> list[Stint]:
    query = select(Stint).where(Stint.minutes != 0, *conditions).order_by(Stint.day, Stint.id)
    return list(ctx.session.scalars(query))
