"""The morning start and the evening wind-down, for those who turn them on."""

from datetime import datetime, timedelta

from sqlalchemy import select

from tools.attention.nudge import Nudge, Topic, rule, topic
from tools.briefings.day import first_fixed
from tools.context import Context
from tools.reply import quote, series
from tools.steps.choosing import next_action
from tools.tasks.tables import Task
from tools.when import clock, distance, on_day

# A start that comes later than this after the quiet hours is no longer a morning's.
MORNING_LASTS = timedelta(hours=4)
# Early enough to act on, late enough that the day is over.
WIND_DOWN_LEAD = timedelta(minutes=90)

MORNING = topic(
    Topic(
        "morning briefing",
        "the morning start",
        "pattern",
        (),
        priority=1,
        opt_in=True,
        is_sensitive=True,
    )
)
EVENING = topic(
    Topic(
        "evening winddown",
        "the evening wind down",
        "pattern",
        (),
        priority=1,
        opt_in=True,
        is_sensitive=True,
    )
)


@rule
def morning_start(ctx: Context) -> list[Nudge]:
    frame = ctx.frame
    begins = on_day(frame.now.date(), ctx.quiet_hours.end, frame)
    if not begins <= ctx.now < begins + MORNING_LASTS:
        return []
    fixed = first_fixed(ctx, frame.today)
    ahead = (
        f"First up: {quote(fixed.text)} at {clock(fixed.due, frame)}, {distance(fixed.due, frame)}."
        if fixed
        else "Nothing is fixed today."
    )
    openings = ("Morning.", "Good morning.", "A new day, no carry-over.")
    action = next_action(ctx)
    one_thing = f"\nOne thing, if you want one: {quote(action.task.title)}." if action else ""
    wordings = tuple(f"{opening} {ahead}{one_thing}" for opening in openings)
    return [Nudge(MORNING, frame.today.isoformat(), wordings)]


@rule
def evening_wind_down(ctx: Context) -> list[Nudge]:
    frame = ctx.frame
    if not ctx.quiet_hours.hold((frame.now + WIND_DOWN_LEAD).time()):
        return []
    done = _done_since(ctx, ctx.start_of(frame.today))
    credit = f" Today you did {series([quote(title) for title in done])}." if done else ""
    fixed = first_fixed(ctx, frame.today + timedelta(days=1))
    ahead = (
        f"Tomorrow starts with {quote(fixed.text)} at {clock(fixed.due, frame)}." if fixed else ""
    )
    openings = ("Time to start landing.", "The day can stop here.", "That's enough for one day.")
    closing = f"{ahead} Tell me anything still circling, and I'll hold it.".strip()
    wordings = tuple(f"{opening}{credit}\n{closing}" for opening in openings)
    return [Nudge(EVENING, frame.today.isoformat(), wordings)]


def _done_since(ctx: Context, since: datetime) -> list[str]:
    query = select(Task.title).filter_by(state="done").where(Task.closed_at >= since)
    return list(ctx.session.scalars(query.order_by(Task.closed_at.desc()).limit(3)))
