"""Which hourly rate applies to a day's work."""

import re
from datetime import date

from sqlalchemy import select

from tools.caching import cached
from tools.clients import amounts
from tools.clients.money import Money
from tools.clients.roster import Account
from tools.clients.tables import Rate
from tools.context import Context
from tools.operation import Refusal

PER = re.compile(
    r"\s*(?:/ ?|\b(?:per|an|a|each) )(?:(?P<day>day)|hour|hr|h)\b|\s*(?:\bhourly|p/?h)\b", re.I
)


def read(ctx: Context, text: str, usual: str | None) -> Money:
    """ "80" or "£80 an hour"."""
    if (per := PER.search(text)) and per["day"]:
        raise Refusal(
            "I keep rates by the hour, so nothing has changed. Give me the hourly one, or record "
            "the invoice itself: “invoiced Acme 500”."
        )
    return amounts.read(ctx, PER.sub("", text), usual)


def on(ctx: Context, account: Account, day: date) -> Money | None:
    """The project's, the client's or the usual one. A first rate also covers what came before."""
    client_id = account.client.id
    scopes = [(client_id, account.project_id), (client_id, None), (None, None)]
    histories = [history for scope in scopes if (history := of(ctx, *scope))]
    for history in histories:
        if begun := [rate for rate in history if rate.since <= day]:
            return begun[-1].money
    return min((h[0] for h in histories), key=lambda rate: rate.since).money if histories else None


def of(ctx: Context, client_id: int | None, project_id: int | None) -> list[Rate]:
    """Earliest first."""
    return [r for r in _every_rate(ctx) if (r.client_id, r.project_id) == (client_id, project_id)]


@cached
def _every_rate(ctx: Context) -> list[Rate]:
    return list(ctx.session.scalars(select(Rate).order_by(Rate.since)))


def change(ctx: Context, account: Account | None, hourly: Money, since: date) -> None:
    """It replaces those that began since then. One that is still to begin stays."""
    client_id, project_id = (account.client.id, account.project_id) if account else (None, None)
    for rate in of(ctx, client_id, project_id):
        if since <= rate.since <= max(since, ctx.frame.today):
            ctx.session.delete(rate)
    ctx.save(Rate(client_id=client_id, project_id=project_id, since=since, **vars(hourly)))
    _every_rate.forget(ctx)
    if account:
        account.client.currency = hourly.currency
