"""What the core blocks say about the work in hand."""

from collections.abc import Iterator

from tools.context import Context
from tools.facts import facts_in
from tools.focus import state
from tools.reply import brief
from tools.steps.state import current_step
from tools.when import distance


@facts_in("current_state")
def in_focus(ctx: Context) -> Iterator[str]:
    if period := state.current(ctx):
        yield f"In focus; the last break was {distance(period.unbroken_since, ctx.frame)}"


@facts_in("active_context")
def work_in_hand(ctx: Context) -> Iterator[str]:
    period = state.current(ctx)
    if period and period.title:
        yield f"Working on: {brief(period.title)}"
    if period and period.task_id and (step := current_step(ctx, period.task_id)):
        yield f"Step: {brief(step)}"
