"""The weekly review, on request."""

import re

from tools.clients.days import Days, span
from tools.context import Context
from tools.operation import Refusal, operation
from tools.patterns import passes, showing
from tools.reply import quote
from tools.review import phone, terminal
from tools.review.gathering import WEEK, gather
from tools.review.results import Review

# Past a month, a list of what got done is an export and not a review.
MOST_DAYS = 31

_LAST_SEVEN = re.compile(
    r"(?:(?:for|in|over|of) )?(?:(?:my|the) week|(?:the|this) (?:past|last) week|past week"
    r"|(?:the |these )?(?:past|last) (?:7|seven) days|all week|lately|recently)|"
)


@operation("review", tool="tasks", slash="review")
def review(ctx: Context, when: str = "") -> Review:
    """The weekly review: what got done, hours, energy, and one pattern to look at.

    `when` is such as "last week" or "yesterday". Without it, the last seven days.
    """
    days = days_named(ctx, when)
    if days is None:
        raise Refusal(f"I can't read {quote(when)} as days gone by. Try “last week” or “March”.")
    # "The last 31 days" are today and the 31 before it.
    if (days.last - days.first).days >= MOST_DAYS + (days.last == ctx.frame.today):
        raise Refusal(f"I can look back over {MOST_DAYS} days at a time. Try “last month”.")
    # "What did I get done today?" asks for no more than that.
    is_weekly = days.last - days.first >= WEEK
    if is_weekly:
        passes.catch_up(ctx)
    found = gather(ctx, Days(days.first, min(days.last, ctx.frame.today)), is_weekly=is_weekly)
    text = terminal.draw(found.review)
    ctx.say(text)
    if picture := phone.picture(found.review, replaces=text):
        ctx.reply.pictures.append(picture)
    if pattern := found.pattern:
        showing.put_to_them(ctx, pattern)
    # So that erasing one of them takes this reply, which may hold only a part of its words.
    ctx.reply.shown += found.sources
    return found.review


def days_named(ctx: Context, when: str) -> Days | None:
    """None unless they have begun."""
    today, when = ctx.frame.today, " ".join(when.lower().split())
    if _LAST_SEVEN.fullmatch(when):
        return Days(today - WEEK, today)
    if when.removeprefix("the ") == "week before last":
        when = "2 weeks ago"
    days = span(when, ctx.frame)
    return days if days and days.first <= today else None
