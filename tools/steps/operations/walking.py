"""Going through a task's steps, one at a time."""

from tools import executor, signals
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reminders.tables import Reminder
from tools.reply import brief, quote
from tools.steps import library, state, walk
from tools.steps.tables import State
from tools.tasks.tables import Task


@operation("step.done", writes=True, tool="tasks", withheld=("sure",))
def done(ctx: Context, which: str = "", sure: bool = True) -> walk.Position:
    """The current step is done; give the next. The task itself stays open."""
    task = walk.meant(ctx, which, Call("step.done"))
    if not sure:
        raise _doubt(ctx, task)
    cheer = ctx.vary("Step done.", "That step's behind you.", "Good, that's moving.", "One down.")
    return _move_on(ctx, task, "done", cheer)


def _doubt(ctx: Context, task: Task) -> Refusal:
    yes = Choice("Yes", Call("step.done", {"which": str(task.ref)}), affirms=True)
    whole = walk.in_focus(ctx) or task
    tick = Choice(f"All of {quote(whole.title)}", Call("task.done", {"which": str(whole.ref)}))
    step = state.current_step(ctx, task.id)
    prompt = f"Do you mean the step “{brief(step, 70)}”?" if step else "Is that step done?"
    return Refusal(prompt, yes, tick, Choice("No"))


@operation("step.skip", writes=True)
def skip(ctx: Context, which: str = "") -> walk.Position:
    """Leave out the current step, and give the next."""
    return _move_on(ctx, walk.meant(ctx, which, Call("step.skip")), "skipped", "Step skipped.")


def _move_on(ctx: Context, task: Task, outcome: State, said: str) -> walk.Position:
    left = walk.ahead(ctx, task)
    if not left:
        return walk.show_end(ctx, task)
    step, *rest = left
    step.state, step.touched_at = outcome, ctx.now
    ctx.did(f"{'finishing' if outcome == 'done' else 'skipping'} a step of {quote(task.title)}")
    signals.closed.send(ctx, walk.ref_of(task))
    if not rest:
        ctx.say(f"{said} That was the last one.")
        return walk.show_end(ctx, task)
    lead = "From there" if step.shrunk else "Next" if len(rest) > 1 else "Last one"
    elsewhere = "" if walk.on_screen(ctx) is task else f" for {quote(task.title)}"
    ctx.say(f"{said} {lead}{elsewhere}:\n{rest[0].text}")
    which = {"which": str(task.ref)}
    enough = Choice("Enough for now", Call("step.pause", which))
    return walk.show(ctx, task, rest[0].text, Choice("Skip", Call("step.skip", which)), enough)


@operation("step.smaller", writes=True, intent="task.breakdown")
def smaller(ctx: Context, which: str = "") -> walk.Position:
    """Give a smaller way into the current step."""
    task = walk.meant(ctx, which, Call("step.smaller"))
    if walk.on_screen(ctx) is not task and not state.waiting(ctx, task.id):
        first: walk.Position = executor.run(ctx, Call("task.breakdown", {"which": str(task.ref)}))
        return first
    left = walk.ahead(ctx, task)
    if not left:
        return walk.show_end(ctx, task)
    step = left[0]
    if step.text == library.smallest():
        ctx.say("If that's too much, the step isn't the trouble, and resting is a fair answer.")
        ctx.say(f"{quote(task.title)} will keep, and so will your place in it.")
        return walk.Position(task.id, task.title, step.text)
    text = library.smallest() if step.shrunk else step.smaller or library.shrink(step.text)
    walk.put_before(ctx, step, text, shrunk=step.shrunk + 1)
    ctx.say(ctx.vary("Smaller it is:", "Fair. Try this size:", "That was still several. Only:"))
    ctx.say(text)
    ctx.did("the smaller step")
    return walk.show(ctx, task, text)


@operation("step.timer", writes=True, intent="timer.start")
def timer(ctx: Context, which: str = "") -> walk.Position:
    """Run a short timer for the current step. "Done" when it rings is about the step."""
    task = walk.meant(ctx, which, Call("step.timer"))
    left = walk.ahead(ctx, task)
    if not left:
        return walk.show_end(ctx, task)
    start = Call("timer.start", {"duration": walk.TIMER, "label": brief(task.title, 60)})
    running = ctx.session.get_one(Reminder, executor.run(ctx, start).id)
    running.about = str(walk.ref_of(task))
    return walk.show(ctx, task, left[0].text)


@operation("step.pause", writes=True)
def pause(ctx: Context, which: str = "") -> walk.Position:
    """Stop for now, keeping the place."""
    task = walk.meant(ctx, which, Call("step.pause"))
    begun = "That was a real start. " if state.last_done_step(ctx, task.id) else "Okay. "
    ctx.say(f"{begun}Your place is kept; “carry on with {brief(task.title, 60)}” finds it.")
    ctx.did(f"pausing {quote(task.title)}")
    signals.closed.send(ctx, walk.ref_of(task))
    ctx.show(task.ref)
    return walk.Position(task.id, task.title, state.current_step(ctx, task.id))


@signals.reported_done.listen
def _timer_answered(ctx: Context, thing: Ref) -> None:
    if thing.kind == walk.KIND and (task := walk.open_task(ctx, thing.id)):
        executor.run(ctx, Call("step.done", {"which": str(task.ref)}))


@signals.closed.listen
def _end_with_the_task(ctx: Context, thing: Ref) -> None:
    if thing.kind == "task":
        signals.closed.send(ctx, Ref(walk.KIND, thing.id))
