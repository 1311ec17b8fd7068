"""One nudge before a deadline, and the quiet fading of stale tasks."""

from datetime import datetime, timedelta

from sqlalchemy import select

from tools import signals
from tools.attention.nudge import Nudge, Topic, chore, rule, topic
from tools.attention.state import has_gone_silent
from tools.calls import Call, Choice
from tools.context import Context
from tools.focus.state import worked
from tools.focus.tables import Period
from tools.reply import quote
from tools.steps import fading
from tools.steps.choosing import TOO_BIG
from tools.tasks.deadlines import due_words
from tools.tasks.kinds import effort_of
from tools.tasks.tables import Task

# A big job needs more than one sitting. For a small one, more notice is only more time to forget.
BIG_NOTICE, SMALL_NOTICE = timedelta(days=3), timedelta(days=1)
# Late enough to be up and about, and early enough to do something.
NUDGE_HOURS = range(10, 20)

DEADLINE = topic(
    Topic(
        "deadline",
        "deadlines",
        "entropy",
        acted_on_by=("task.breakdown", "step.done", "task.done", "task.due", "focus.start"),
        priority=3,
    )
)


@rule
def deadline_ahead(ctx: Context) -> list[Nudge]:
    if ctx.local(ctx.now).hour not in NUDGE_HOURS:
        return []
    today = ctx.frame.today
    query = select(Task).filter_by(state="open").order_by(Task.due_on, Task.id)
    near = ctx.session.scalars(query.where(Task.due_on.between(today, today + BIG_NOTICE)))
    return [nudge for task in near if (nudge := _nudge(ctx, task))]


def _nudge(ctx: Context, task: Task) -> Nudge | None:
    assert task.due_on is not None
    notice = BIG_NOTICE if effort_of(task.title) >= TOO_BIG else SMALL_NOTICE
    # On a day when they have spoken of it, it is on their mind already.
    on_their_mind = ctx.frame.day_of(task.touched_at or task.created_at) == ctx.frame.today
    if on_their_mind or task.due_on - notice > ctx.frame.today:
        return None
    name, due = quote(task.title), due_words(task.due_on, ctx.frame)
    return Nudge(
        DEADLINE,
        occasion=f"{task.ref} {task.due_on}",
        wordings=(
            f"{name} {due}.",
            f"So that it doesn't sneak up: {name} {due}.",
            f"{name} {due}. Two minutes on it now would count.",
        ),
        question="Want one small step?",
        choices=[
            Choice("First step", Call("task.breakdown", {"which": str(task.ref)}), affirms=True),
            Choice("Already finished", Call("task.done", {"which": str(task.ref)})),
            Choice("Not now"),
        ],
        about=task.ref,
    )


@chore
def fade(ctx: Context) -> None:
    # Time away is not a loss of interest. What to keep is asked when they come back.
    if has_gone_silent(ctx):
        return
    for task in fading.stale(ctx):
        task.state, task.closed_at, task.faded_at = "shelved", ctx.now, ctx.now


@worked.listen
def _keep_fresh(ctx: Context, period: Period) -> None:
    if period.task_id and (task := ctx.session.get(Task, period.task_id)):
        task.touched_at = ctx.now


@signals.restored.listen
def _start_afresh(ctx: Context, _until: datetime) -> None:
    """The time that a copy lay unused must not send the whole list to the shelf."""
    for task in fading.stale(ctx):
        task.touched_at = ctx.now
