"""Giving a task its steps, and showing them."""

import re
from dataclasses import dataclass

from tools import executor, signals
from tools.breadcrumbs import related
from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.reply import brief, count, quote
from tools.steps import choosing, outlines, state, walk, writing
from tools.steps.library import Atom
from tools.tasks.deadlines import deadline_in, due_words
from tools.tasks.lists import LIST, SHELF
from tools.tasks.tables import Task
from tools.words import gist, words

# More than this is a project plan, or a paste.
MAX_STEPS = 40

_BETWEEN_STEPS = re.compile(
    r"\n|;|,(?!\d)|->|→|\b(?:and\s+)?then\b|(?<!\S)(?:\d{1,2}[.)]|[-*•])\s", re.IGNORECASE
)


@dataclass(frozen=True)
class Steps:
    title: str
    steps: list[str]


@operation("task.breakdown", writes=True, tool="tasks", withheld=("again",))
def breakdown(ctx: Context, which: str = "", again: bool = False) -> walk.Position:
    """Break a task into steps, and give only the first. It joins the list if it isn't on it."""
    listed = {thing.ref for thing in LIST.all(ctx)}
    task = _task(ctx, which, Call("task.breakdown"))
    name = quote(task.title)
    told = name if task.ref in listed else f"{name} (now on your list)"
    if again:
        for step in state.steps_of(ctx, task.id):
            step.state, step.touched_at = "waiting", ctx.now
        ctx.did(f"starting {name} again")
    if not state.steps_of(ctx, task.id):
        outline = outlines.outline_for(ctx, task)
        if outline.source == "method":
            outline = writing.by_model(ctx, task.title) or outline
        walk.lay_out(ctx, task, outline.atoms)
        ctx.did(f"breaking down {name}")
        ctx.say(_opening(ctx, outline.source, told))
    elif state.waiting(ctx, task.id):
        task.touched_at = ctx.now
        ctx.did(f"picking up {name}")
        ctx.say(f"Your place in {told} is kept. Only this:")
    else:
        ctx.say(f"You've been through every step I had for {name}.")
        afresh = Call("task.breakdown", {"which": str(task.ref), "again": True})
        return walk.show_end(ctx, task, Choice("From the top", afresh))
    first = state.waiting(ctx, task.id)[0]
    ctx.say(first.text)
    related.volunteer(ctx, task.title)
    signals.taken_up.send(ctx, signals.TakenUp(task.title, "broken down"))
    return walk.show(ctx, task, first.text, timer=True)


def _opening(ctx: Context, source: outlines.Source, name: str) -> str:
    if source == "earlier":
        return f"The same way into {name} as last time:"
    if source == "method":
        return f"I have no recipe for {name}, so here's a general way in:"
    return ctx.vary(
        f"There's a lot hiding in {name}, so stalling makes sense. Only this for now:",
        f"No wonder: {name} is several jobs in one coat. Here's the first:",
        f"Leave the rest of {name} with me. Two minutes' worth:",
    )


@operation("step.list", intent="task.breakdown")
def list_steps(ctx: Context, which: str = "") -> Steps:
    """Name the steps that are hidden in a task, or what is left of them."""
    match = LIST.match(ctx, which)
    if gist(which) and not match.sure:
        # Asking what a thing involves is not taking it on.
        texts = [atom.text for atom in outlines.outline_for(ctx, Task(id=0, title=which)).atoms]
        ctx.say(f"Hiding in {quote(which)}:\n{_bulleted(texts)}")
        ctx.offer(Choice("Start on it", Call("task.breakdown", {"which": which}), affirms=True))
        return Steps(which, texts)
    task = walk.meant(ctx, which, Call("step.list"))
    if state.steps_of(ctx, task.id):
        texts = [step.text for step in state.waiting(ctx, task.id)]
    else:
        texts = [atom.text for atom in outlines.outline_for(ctx, task).atoms]
    if texts:
        ctx.say(f"Hiding in {quote(task.title)}:\n{_bulleted(texts)}")
        ctx.say("Only the top one matters for now.")
        walk.show(ctx, task, texts[0])
    else:
        ctx.say("No steps are left.")
        walk.show_end(ctx, task)
    return Steps(task.title, texts)


def _bulleted(texts: list[str]) -> str:
    """Not numbered, since a number picks a quick answer."""
    return "\n".join(f"• {brief(text)}" for text in texts)


@operation("step.set", writes=True, intent="task.breakdown")
def set_steps(ctx: Context, steps: str, which: str = "") -> Steps:
    """Use the person's own steps, separated by commas or lines, in place of those that are left."""
    pieces = (piece.strip(" .").removeprefix("and ") for piece in _BETWEEN_STEPS.split(steps))
    texts = [piece.strip() for piece in pieces if words(piece)]
    if not 0 < len(texts) <= MAX_STEPS:
        raise Refusal(f"I can take from 1 to {MAX_STEPS} steps, so nothing has changed.")
    call = Call("step.set", {"steps": steps})
    task = _task(ctx, which, call) if gist(which) else walk.meant(ctx, "", call)
    for step in state.waiting(ctx, task.id):
        ctx.session.delete(step)
    walk.lay_out(ctx, task, tuple(map(Atom, texts)))
    ctx.say(f"I'm holding your {count(len(texts), 'step')} for {quote(task.title)}. First:")
    ctx.say(brief(texts[0]))
    ctx.did(f"your steps for {quote(task.title)}")
    walk.show(ctx, task, texts[0], timer=True)
    return Steps(task.title, texts)


@operation("step.add", writes=True, intent="task.breakdown")
def add_step(ctx: Context, text: str, which: str = "", first: bool = False) -> walk.Position:
    """Add a step of the person's own: at the end, or `first`, ahead of the current one."""
    if not words(text):
        raise Refusal("A step needs some words, so nothing has changed.")
    task = walk.meant(ctx, which, Call("step.add", {"text": text, "first": first}))
    left = walk.ahead(ctx, task) if walk.on_screen(ctx) is task else state.waiting(ctx, task.id)
    ctx.did(f"the step {quote(text)}")
    if left and not first:
        walk.lay_out(ctx, task, (Atom(text),))
        ctx.say(f"Added {quote(text)} to the end of {quote(task.title)}. For now, still:")
        ctx.say(left[0].text)
        return walk.show(ctx, task, left[0].text)
    if left:
        walk.put_before(ctx, left[0], text)
    else:
        walk.lay_out(ctx, task, (Atom(text),))
    ctx.say(f"That's now the next step of {quote(task.title)}:\n{brief(text)}")
    return walk.show(ctx, task, text)


def _task(ctx: Context, which: str, call: Call) -> Task:
    """The task that is meant, from the list or the shelf, or else a new one."""
    if not gist(which):
        return _unnamed(ctx)
    deadline = deadline_in(which, ctx.frame)
    title = deadline.title if deadline else which.strip()
    if LIST.match(ctx, title).sure or re.fullmatch(r"task:\d+", title):
        task = ctx.session.get_one(Task, LIST.pick(ctx, title, call)[0])
    else:
        shelved = SHELF.match(ctx, title)
        if shelved.sure:
            back = Call("task.unshelve", {"which": str(shelved.things[0].ref)})
            id_ = executor.run(ctx, back, aloud=False).tasks[0].id
            task = ctx.session.get_one(Task, id_)
        else:
            task = ctx.save(Task(title=title, created_at=ctx.now))
    if deadline:
        task.due_on = deadline.day
        ctx.footnote(f"It {due_words(deadline.day, ctx.frame)}.")
    return task


def _unnamed(ctx: Context) -> Task:
    shown = ctx.floor.fresh("task", ctx.now) or ctx.floor.unprompted
    if task := (walk.in_focus(ctx) if shown else None) or walk.under_way(ctx):
        return task
    if action := choosing.next_action(ctx):
        return action.task
    return ask(
        "Starting is the hard part. What's the thing?",
        slot="which",
        unanswered="Nothing was broken down.",
    )
