"""Reads the record of requests to models."""

from datetime import datetime

from sqlalchemy import func, select

from tools.context import Context
from tools.usage.tables import Request

# The purpose of a request that answers the person.
CONVERSATION = "conversation"


def today(ctx: Context) -> tuple[int, float]:
    """The tokens and the dollars spent since the person's day began."""
    sums = select(
        func.total(Request.input_tokens + Request.output_tokens), func.total(Request.dollars)
    )
    since = Request.at >= ctx.start_of(ctx.frame.today)
    tokens, dollars = ctx.session.execute(sums.where(since)).one()
    return int(tokens), dollars


def last_conversation(ctx: Context) -> datetime | None:
    """When a model last answered the person."""
    answered = select(Request.at).filter_by(purpose=CONVERSATION, failed=False)
    return ctx.session.scalar(answered.order_by(Request.at.desc()).limit(1))
