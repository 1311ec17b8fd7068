"""What can be done with clients, their projects and their rates."""

from dataclasses import dataclass
from datetime import date

from tools.calls import Call, Choice
from tools.clients import amounts, days, rates, roster
from tools.clients.money import Money
from tools.clients.roster import Account
from tools.clients.tables import Client
from tools.context import Context
from tools.hours import record
from tools.operation import Refusal, ask, operation
from tools.reply import quote, series
from tools.when import day_name


@dataclass(frozen=True)
class Card:
    name: str
    projects: list[str]
    # Today's, for an hour.
    rate: str | None
    currency: str | None
    unbilled_minutes: int
    ended: bool

    @classmethod
    def of(cls, ctx: Context, client: Client) -> "Card":
        rate = rates.on(ctx, Account(client), ctx.frame.today)
        return cls(
            client.name,
            [project.name for project in roster.projects(ctx, client)],
            rate.figure if rate else None,
            rate.currency if rate else client.currency,
            record.minutes_in(record.unbilled(ctx, client)),
            client.ended,
        )


@dataclass(frozen=True)
class Cards:
    clients: list[Card]


@dataclass(frozen=True)
class NewRate:
    client: str | None
    project: str | None
    rate: str
    currency: str
    since: date


@operation("client.add", writes=True)
def add(ctx: Context, name: str = "", rate: str = "") -> Card:
    """Take on a client. Focus on anything with their name in it is billable from then on."""
    name = name.strip() or ask("What's their name?", slot="name", unanswered="No client was added.")
    same = roster.named(ctx, name, exactly=True)
    client = same or roster.add(ctx, name)
    client.ended = False
    ctx.say(
        f"{client.name} is {'already' if same else 'now'} a client. Focus on anything with their "
        "name in it is billable."
    )
    if rate:
        set_rate(ctx, rate, str(client.ref))
    return _changed(ctx, client, f"adding the client {client.name}")


@operation("client.project", writes=True)
def add_project(ctx: Context, project: str, client: str) -> Card:
    """Say whose a project or a task is, so that focus on it is billable to them."""
    whose = roster.take_on(ctx, client)
    name = roster.project_of(ctx, whose, project).name
    ctx.say(f"{quote(name)} is a project for {whose.name}, so focus on it is billable to them.")
    return _changed(ctx, whose, f"the project {quote(name)}")


@operation("client.rate", writes=True, tool="money")
def set_rate(
    ctx: Context, rate: str, client: str = "", project: str = "", since: str = ""
) -> NewRate:
    """Set an hourly rate: a client's, a project's, or with no client the usual one."""
    account = roster.account_named(ctx, client) if client else None
    if client and account is None:
        account = Account(roster.take_on(ctx, client))
    if project:
        whose = account.client if account else roster.known(ctx, "")
        account = Account(whose, roster.project_of(ctx, whose, project))
    hourly = rates.read(ctx, rate, account.client.currency if account else None)
    first = days.nearest(since, ctx.frame) if since else ctx.frame.today
    if first is None:
        raise Refusal(f"I can't read {quote(since)} as a day, so the rate hasn't changed.")
    rates.change(ctx, account, hourly, first)
    whose_rate = f"{account}:" if account else "Your usual rate:"
    ctx.say(f"{whose_rate} {hourly} an hour, from {day_name(first, ctx.frame)}.")
    ctx.did(f"the rate of {hourly}")
    if account is None:
        return NewRate(None, None, hourly.figure, hourly.currency, first)
    _offer_to_backdate(ctx, account, hourly, first)
    ctx.show(account.client.ref)
    name = account.project_name or None
    return NewRate(account.client.name, name, hourly.figure, hourly.currency, first)


@operation("client.list")
def list_clients(ctx: Context, client: str = "") -> Cards:
    """The clients, with their rates, projects and unbilled time."""
    clients = [roster.known(ctx, client)] if client else roster.everyone(ctx)
    for each in sorted(clients, key=lambda each: each.ended):
        ctx.say(_line(ctx, each))
    if not clients:
        ctx.say("No clients yet. “2h on Acme” or “Acme is £80 an hour” adds one.")
    return Cards([Card.of(ctx, each) for each in clients])


@operation("client.rename", writes=True)
def rename(ctx: Context, client: str, name: str) -> Card:
    """Change a client's name. Invoices that are issued keep the old one."""
    whom = roster.known(ctx, client)
    if roster.named(ctx, name, exactly=True) not in (None, whom):
        raise Refusal(f"Another client is named {quote(name)}, so nothing has changed.")
    was, whom.name = whom.name, roster.as_a_name(name)
    ctx.say(f"{was} is now {whom.name}.")
    return _changed(ctx, whom, f"renaming {was}")


@operation("client.end", writes=True)
def end(ctx: Context, client: str) -> Card:
    """The work for a client is over. Their hours and invoices stay."""
    whom = roster.known(ctx, client)
    whom.ended = True
    ctx.say(f"{whom.name} is a past client now, and off the clock. Their hours and invoices stay.")
    if left := record.unbilled(ctx, whom):
        ctx.say(f"Still unbilled: {record.worth(ctx, left)}.")
        ctx.offer(Choice("Make the invoice", Call("invoice.make", {"client": str(whom.ref)})))
    return _changed(ctx, whom, f"ending the work for {whom.name}")


@operation("client.heard", writes=True)
def heard(ctx: Context, client: str) -> Card:
    """They and a client have been in touch."""
    whom = roster.known(ctx, client)
    whom.in_touch_at = ctx.now
    ctx.say(f"Noted: you and {whom.name} have been in touch.")
    return _changed(ctx, whom, f"being in touch with {whom.name}")


def _changed(ctx: Context, client: Client, deed: str) -> Card:
    ctx.did(deed)
    ctx.show(client.ref)
    return Card.of(ctx, client)


def _offer_to_backdate(ctx: Context, account: Account, hourly: Money, first: date) -> None:
    earlier = [
        entry
        for entry in record.unbilled(ctx, account.client)
        if entry.day < first
        and entry.project_id == account.project_id
        and rates.on(ctx, account, entry.day) != hourly
    ]
    if earlier:
        ctx.say(f"Unbilled time from before then keeps its rate: {record.worth(ctx, earlier)}.")
        args = {
            "rate": amounts.unmistakably(hourly),
            "client": str(account.client.ref),
            "project": account.project_name,
            "since": earlier[0].day.isoformat(),
        }
        ctx.offer(Choice("Use the new rate for that too", Call("client.rate", args)))


def _line(ctx: Context, client: Client) -> str:
    today = ctx.frame.today
    rate = rates.on(ctx, Account(client), today)
    parts = [f"{rate} an hour" if rate else "no rate yet"]
    if left := record.unbilled(ctx, client):
        parts.append(f"unbilled: {record.worth(ctx, left)}")
    names = []
    for project in roster.projects(ctx, client):
        own = rates.on(ctx, Account(client, project), today)
        names.append(project.name + (f" at {own}" if own != rate else ""))
    if names:
        parts.append(f"projects: {series(names)}")
    return f"{client.name}{' (past)' * client.ended}: {'; '.join(parts)}."
