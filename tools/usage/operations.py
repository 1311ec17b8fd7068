"""What was spent on what."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from pydantic import Field
from sqlalchemy import func, select

from tools.context import Context
from tools.operation import operation
from tools.reply import count
from tools.usage import ledger
from tools.usage.tables import Request


@dataclass(frozen=True)
class Item:
    purpose: str
    agent: str
    model: str
    requests: int
    failed: int
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    dollars: float | None


@dataclass(frozen=True)
class Usage:
    tokens_today: int
    dollars_today: float
    tokens_per_day: int | None
    dollars_per_day: float | None
    days: int
    items: list[Item]


@operation("usage")
def usage(ctx: Context, days: Annotated[int, Field(ge=1, le=3660)] = 7) -> Usage:
    """The tokens and the cost of the last few days, by purpose, agent and model."""
    by = (Request.purpose, Request.agent, Request.model)
    tokens = (Request.input_tokens, Request.cached_tokens, Request.output_tokens)
    query = (
        select(*by, func.count(), func.count().filter(Request.failed))
        .add_columns(*map(func.sum, (*tokens, Request.dollars)))
        .where(Request.at >= ctx.start_of(ctx.frame.today - timedelta(days=days - 1)))
        .group_by(*by)
        .order_by(func.sum(Request.input_tokens).desc())
    )
    items = [Item(*row) for row in ctx.session.execute(query)]
    tokens_today, dollars_today = ledger.today(ctx)
    most_tokens, most_dollars = ctx.preferences.model_caps or (None, None)
    if most_dollars is None:
        ctx.say("No language model is set, so nothing is being spent. `pattern setup` adds one.")
    else:
        ctx.say(
            f"Today: {tokens_today:,} of {most_tokens:,} tokens, "
            f"and {_money(dollars_today)} of {_money(most_dollars)}."
        )
    if items:
        ctx.say(f"In the last {count(days, 'day')}:" if days > 1 else "It went on:")
        ctx.say("\n".join(map(_line, items)))
    if any(item.dollars for item in items):
        ctx.footnote("Costs are estimates; the provider's bill is what counts.")
    return Usage(tokens_today, dollars_today, most_tokens, most_dollars, days, items)


def _line(item: Item) -> str:
    failed = f" ({item.failed} failed)" if item.failed else ""
    cost = "no known price" if item.dollars is None else _money(item.dollars)
    return (
        f"- {item.purpose}, {item.agent.capitalize()}, {item.model}: "
        f"{count(item.requests, 'request')}{failed}, "
        f"{item.input_tokens + item.output_tokens:,} tokens, {cost}"
    )


def _money(dollars: float) -> str:
    return "under $0.01" if 0 < dollars < 0.005 else f"${dollars:,.2f}"
