"""What the core blocks say about timers and reminders."""

from collections.abc import Iterator

from tools.context import Context
from tools.facts import facts_in
from tools.reminders import schedule, wording
from tools.when import distance, stamp


@facts_in("current_state")
def running_timers(ctx: Context) -> Iterator[str]:
    for timer, due in schedule.upcoming(ctx):
        if timer.is_timer:
            yield f"Running: {wording.glance(ctx, timer, due)}, ends {distance(due, ctx.frame)}"


@facts_in("active_context")
def next_reminder(ctx: Context) -> Iterator[str]:
    for reminder, due in schedule.upcoming(ctx):
        if not reminder.is_timer:
            yield f"Next: {wording.glance(ctx, reminder, due)} ({stamp(due, ctx.frame)})"
            return
