"""Which tasks have gone stale, and which one still matters."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from memory.columns import is_set
from tools.context import Context
from tools.reminders.tables import Occurrence, Reminder
from tools.steps.tables import Step
from tools.tasks.kinds import effort_of, kind_of
from tools.tasks.lists import tasks_in
from tools.tasks.tables import Task

# A monthly job has come round again by now, so one that is untouched is only in the way.
STALE_AFTER = timedelta(days=30)
# After a long weekend the list is still theirs. After a week it has begun to be a backlog.
FRESH_START_AFTER = timedelta(days=7)
# Left undone, these kinds tend to cost something.
_CONSEQUENTIAL = ("money", "paperwork")


def unpinned(ctx: Context) -> list[Task]:
    """The open tasks with no deadline or reminder to come. Shelving would silence a reminder."""
    will_ring = select(Occurrence.reminder_id).where(is_set(Occurrence.ring_at))
    ringing = set(ctx.session.scalars(select(Reminder.about).where(Reminder.id.in_(will_ring))))
    today = ctx.frame.today
    return [
        task
        for task in tasks_in(ctx, "open")
        if str(task.ref) not in ringing and not (task.due_on and task.due_on >= today)
    ]


def stale(ctx: Context) -> list[Task]:
    since = ctx.now - STALE_AFTER
    return [
        task
        for task in unpinned(ctx)
        if task.created_at < since
        and not (task.due_on and task.due_on > since.date())
        and _last_touched(ctx, task) < since
    ]


def _last_touched(ctx: Context, task: Task) -> datetime:
    stepped = ctx.session.scalar(select(func.max(Step.touched_at)).filter_by(task_id=task.id))
    return max(filter(None, (task.created_at, task.touched_at, stepped)))


def still_matters(ctx: Context) -> Task | None:
    """The nearest deadline to come; failing that, what costs most to leave, and then the newest."""
    tasks, today = tasks_in(ctx, "open"), ctx.frame.today
    if dated := [(t.due_on, t.id, t) for t in tasks if t.due_on and t.due_on >= today]:
        return min(dated)[2]
    return max(
        tasks,
        key=lambda t: (kind_of(t.title) in _CONSEQUENTIAL, effort_of(t.title), t.id),
        default=None,
    )
