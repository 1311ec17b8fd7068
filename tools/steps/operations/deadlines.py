"""Giving a task a deadline, moving it and dropping it."""

from dataclasses import dataclass
from datetime import date

from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reminders import schedule
from tools.reply import quote
from tools.tasks.deadlines import day_of, due_words
from tools.tasks.lists import LIST
from tools.tasks.tables import Task
from tools.when import stamp


@dataclass(frozen=True)
class Due:
    title: str
    due_on: date | None


@operation("task.due", writes=True, tool="tasks")
def set_due(ctx: Context, which: str = "", when: str = "") -> Due:
    """Give a task a deadline. With no `when`, it no longer has one."""
    day = day_of(when, ctx.frame) if when else None
    if when and day is None:
        raise Refusal(f"I can't read {quote(when)} as a day to come, so nothing has changed.")
    task = _task(ctx, which, Call("task.due", {"when": when}))
    task.due_on, task.touched_at = day, ctx.now
    ctx.did(f"the change to the deadline of {quote(task.title)}")
    return _read_back(ctx, task)


@operation("task.when_due", intent="task.list")
def when_due(ctx: Context, which: str = "") -> Due:
    """Say a task's deadline."""
    return _read_back(ctx, _task(ctx, which, Call("task.when_due")))


def _task(ctx: Context, which: str, call: Call) -> Task:
    return ctx.session.get_one(Task, LIST.pick(ctx, which, call)[0])


def _read_back(ctx: Context, task: Task) -> Due:
    due = due_words(task.due_on, ctx.frame) if task.due_on else "has no deadline"
    ctx.say(f"{quote(task.title)} {due}.")
    for reminder, rings in schedule.upcoming(ctx):
        if reminder.about == str(task.ref):
            ctx.say(f"Its reminder is still set for {stamp(rings, ctx.frame)}.")
            if task.due_on and ctx.local(rings).date() != task.due_on and ctx.summary:
                move = Call("reminder.move", {"which": str(reminder.ref), "when": str(task.due_on)})
                ctx.offer(Choice("Move the reminder too", move, affirms=True))
    ctx.show(task.ref)
    return Due(task.title, task.due_on)
