"""What can be done with tasks."""

import re
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from tools import executor, signals
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.refs import Kind
from tools.reply import Entry, brief, count, numbered, quote, series
from tools.tasks.deadlines import deadline_in, due_words
from tools.tasks.dump import MAX_ITEMS, items
from tools.tasks.lists import (
    LIST,
    SHELF,
    behind_the_front,
    front_of_shelf,
    has_faded_lately,
    tasks_in,
)
from tools.tasks.tables import State, Task
from tools.when import ImpossibleTime, clock, find, stamp
from tools.words import gist

# "Remind me at 6 to ring gran" is the item "ring gran at 6".
_REMIND_ME = re.compile(r"\bremind me\b(.{0,60}?) (?:to|about) (.+)", re.IGNORECASE)

# A read-back counts the tasks instead of naming more than this.
MOST_NAMED = 5


@dataclass(frozen=True)
class Item:
    id: int
    title: str


@dataclass(frozen=True)
class Tasks:
    tasks: list[Item]

    @classmethod
    def of(cls, tasks: list[Task]) -> "Tasks":
        return cls([Item(task.id, task.title) for task in tasks])


@operation("task.add", writes=True, tool="tasks", slash="todo")
def add(ctx: Context, title: str = "") -> Item:
    """Put something on the list. A time in the title also sets a reminder for it."""
    title = title.strip() or ask(
        "What shall I put on the list?", slot="title", unanswered="Nothing was added to the list."
    )
    untimed = _without_time(ctx, title)
    deadline = deadline_in(title, ctx.frame)
    if deadline and not untimed:
        title = deadline.title
    same = func.rtrim(func.lower(Task.title), ".!") == func.lower((untimed or title).rstrip(".!"))
    twin = ctx.session.scalar(select(Task).filter_by(state="open").where(same))
    task = twin or ctx.save(Task(title=untimed or title, created_at=ctx.now))
    ctx.show(task.ref)
    aside = " (already there)" if twin else ""
    if twin:
        task.touched_at = ctx.now
    if deadline:
        task.due_on = deadline.day
        aside += f", which {due_words(deadline.day, ctx.frame)}"
    if untimed:
        call = Call("reminder.add", {"text": title, "about": str(task.ref)})
        scheduled = executor.run(ctx, call, aloud=False)
        due: datetime = scheduled.due
        that_day = deadline and ctx.local(due).date() == deadline.day
        rings = f"at {clock(due, ctx.frame)} that day" if that_day else stamp(due, ctx.frame)
        rings = f"{scheduled.repeat}, from {rings}" if scheduled.repeat else rings
        aside += f", with a reminder {rings}"
    opening = ctx.vary("On the list:", "Added:", "I've got it, so you can put it down:")
    entry = Entry("On your list:", brief(task.title) + aside, task.ref)
    ctx.say(f"{'On your list:' if twin else opening} {quote(task.title)}{aside}.", entry)
    ctx.did(f"adding {quote(task.title)}")
    signals.taken_up.send(ctx, signals.TakenUp(task.title, "added"))
    return Item(task.id, task.title)


@operation("task.dump", writes=True, intent="task.add")
def dump(ctx: Context, text: str) -> Tasks:
    """Put each thing in a file's text on the list. Nothing in it is taken as a request."""
    titles = [title for title in items(_REMIND_ME.sub(r"\2 \1", text)) if gist(title)]
    if not 0 < len(titles) <= MAX_ITEMS:
        found = count(len(titles), "item")
        raise Refusal(f"I found {found} in that and can take 1 to {MAX_ITEMS}, so none were added.")
    for title in titles:
        executor.attempt(ctx, Call("task.add", {"title": title}))
    shown = [ref.id for ref in ctx.reply.shown if ref.kind == "task"]
    return Tasks.of([ctx.session.get_one(Task, id_) for id_ in shown])


def _without_time(ctx: Context, title: str) -> str | None:
    """The title without its time, if it has one worth ringing at."""
    try:
        when = find(title, ctx.frame)
    except ImpossibleTime as error:
        ctx.footnote(f"{str(error).rstrip('.')}, so it has no reminder.")
        return None
    if when is None or not when.rest.strip(" .,!"):
        return None
    # In "buy tickets for Friday", Friday is when the tickets are for.
    is_for = title[when.spans[0][0] :].lower().startswith("for ")
    ahead = when.at > ctx.now if when.at else when.day is not None and when.day > ctx.frame.today
    return when.rest.strip(" .,!") if (ahead or when.repeat) and not is_for else None


@operation("task.list", tool="tasks", slash="tasks")
def list_open(ctx: Context) -> Tasks:
    """The open tasks, oldest first."""
    if has_faded_lately(ctx):
        ctx.footnote("Older things are resting on the shelf; “show the shelf” finds them.")
    return _show(ctx, tasks_in(ctx, "open"), "On your list:", "Your list is empty.")


@operation("task.shelf", intent="task.list")
def list_shelved(ctx: Context) -> Tasks:
    """The tasks that were put out of sight."""
    if behind_the_front(ctx):
        ctx.footnote("Older things are further back. “Bring back” finds one by its name.")
    return _show(ctx, front_of_shelf(ctx), "On the shelf:", "The shelf is empty.")


@operation("task.show", intent="task.list")
def show(ctx: Context, which: str) -> Tasks:
    """Whether something, named loosely, is on the list."""
    found = [ctx.session.get_one(Task, thing.ref.id) for thing in LIST.match(ctx, which).things]
    if len(found) == 1:
        ctx.say(f"{quote(found[0].title)} is on your list.")
        ctx.show(found[0].ref)
        return Tasks.of(found)
    if not found and (resting := SHELF.match(ctx, which)).sure:
        ctx.say(f"{quote(resting.things[0].label)} is on the shelf; “bring it back” does that.")
        ctx.show(resting.things[0].ref)
        return Tasks([])
    return _show(ctx, found, "On your list:", f"I can't see {quote(which)} on your list.")


def _show(ctx: Context, tasks: list[Task], heading: str, otherwise: str) -> Tasks:
    ctx.say(f"{heading}\n{numbered([brief(task.title) for task in tasks])}" if tasks else otherwise)
    if tasks:
        ctx.show_list([task.ref for task in tasks])
    return Tasks.of(tasks)


@operation("task.done", writes=True, tool="tasks", withheld=("sure",))
def done(ctx: Context, which: str = "", sure: bool = True) -> Tasks:
    """Tick a task off. `which` is some of its words."""
    if not gist(which) and any(ref.kind == "walk" for ref in ctx.floor.focus):
        # With a step on the screen, "it" may be only that step.
        for thing in LIST.match(ctx, "").things[:1]:
            whole = Choice("The whole task", Call("task.done", {"which": str(thing.ref)}))
            step = Choice("This step", Call("step.done", {"which": str(thing.ref)}))
            raise Refusal(f"This step, or all of {quote(thing.label)}?", step, whole)
    tasks = _picked(ctx, LIST, which, Call("task.done"), sure=sure)
    cheer = ctx.vary("That's one less thing to carry.", "That counts.", "Nice.")
    _put(ctx, tasks, "done", "Ticked off", "ticking off", f" {cheer}")
    return Tasks.of(tasks)


@operation("task.shelve", writes=True, tool="tasks")
def shelve(ctx: Context, which: str = "") -> Tasks:
    """Put a task out of sight without losing it."""
    tasks = _picked(ctx, LIST, which, Call("task.shelve"))
    _put(ctx, tasks, "shelved", "Shelved", "shelving", " It keeps; “show the shelf” finds it.")
    return Tasks.of(tasks)


@operation("task.unshelve", writes=True)
def unshelve(ctx: Context, which: str = "") -> Tasks:
    """Bring a task back from the shelf."""
    tasks = _picked(ctx, SHELF, which, Call("task.unshelve"))
    _put(ctx, tasks, "open", "Back on the list:", "bringing back")
    return Tasks.of(tasks)


@operation("task.remove", writes=True, tool="tasks", withheld=("confirmed",))
def remove(ctx: Context, which: str = "", confirmed: bool = False) -> Tasks:
    """Take a task off the list without calling it done."""
    kind = SHELF if SHELF.match(ctx, which).score > LIST.match(ctx, which).score else LIST
    tasks = _picked(ctx, kind, which, Call("task.remove"))
    if len(tasks) > 2 and not confirmed:
        refs = " ".join(str(task.ref) for task in tasks)
        raise Refusal(
            f"Remove {count(len(tasks), 'task')}?",
            Choice("Yes", Call("task.remove", {"which": refs, "confirmed": True}), affirms=True),
            Choice("No"),
        )
    _put(ctx, tasks, "removed", "Removed", "removing", " “Undo” brings it back.")
    return Tasks.of(tasks)


@operation("task.reword", writes=True)
def reword(ctx: Context, which: str, title: str) -> Tasks:
    """Give a task another title."""
    title = title.strip()
    if not title:
        raise Refusal("A task needs some words, so nothing has changed.")
    tasks = _picked(ctx, LIST, which, Call("task.reword", {"title": title}))
    for task in tasks:
        ctx.say(f"Reworded {quote(task.title)} to {quote(title)}.")
        signals.reworded.send(ctx, signals.Reworded(task.ref, title))
    ctx.did(f"the new wording {quote(title)}")
    return Tasks.of(tasks)


def _picked(ctx: Context, kind: Kind, which: str, call: Call, *, sure: bool = True) -> list[Task]:
    tasks = [ctx.session.get_one(Task, id_) for id_ in kind.pick(ctx, which, call, sure=sure)]
    ctx.show(*(task.ref for task in tasks))
    return tasks


def _put(
    ctx: Context, tasks: list[Task], state: State, said: str, deed: str, after: str = ""
) -> None:
    few = len(tasks) <= MOST_NAMED
    names = series([quote(task.title) for task in tasks]) if few else count(len(tasks), "task")
    ctx.say(f"{said} {names}.{after}")
    ctx.did(f"{deed} {names}")
    for task in tasks:
        task.state, task.closed_at = state, None if state == "open" else ctx.now
        task.touched_at, task.faded_at = ctx.now, None
        if state != "open":
            signals.closed.send(ctx, task.ref)


@signals.reported_done.listen
def _finish(ctx: Context, thing: Ref) -> None:
    if LIST.match(ctx, str(thing)).things:
        executor.run(ctx, Call("task.done", {"which": str(thing)}), aloud=False)
        ctx.footnote("It's off your list too.")


@signals.reworded.listen
def _retitle(ctx: Context, change: signals.Reworded) -> None:
    if change.thing.kind == "task" and (task := ctx.session.get(Task, change.thing.id)):
        task.title = change.text
