"""How much company each day held, for whatever looks for patterns."""

from collections import Counter
from datetime import date, timedelta

from sqlalchemy import select

from tools.context import Context
from tools.social import plans
from tools.social.tables import Drain


def by_day(ctx: Context, first: date, last: date) -> dict[date, int]:
    """Social plans, or 1 for a day of masking. Costs are left out, as they come from energy."""
    start, end = ctx.start_of(first), ctx.start_of(last + timedelta(days=1))
    drains = ctx.session.scalars(select(Drain.at).where(Drain.at >= start, Drain.at < end))
    masked = Counter({ctx.frame.day_of(at): 1 for at in drains})
    return dict(Counter(plan.event.day(ctx) for plan in plans.between(ctx, start, end)) | masked)
