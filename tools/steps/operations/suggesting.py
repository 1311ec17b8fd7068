"""One thing, when there are too many: "what now?", overwhelm, and coming back after a while."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from tools import executor, signals
from tools.attention.state import is_bad_week
from tools.calls import Call, Choice
from tools.context import Context
from tools.energy import level
from tools.groups import roster
from tools.groups.settings import WHAT_NOW
from tools.operation import Refusal, operation
from tools.reply import quote
from tools.steps import choosing, fading, walk
from tools.steps.choosing import Action
from tools.tasks.deadlines import due_words
from tools.tasks.lists import LIST, SHELF, tasks_in
from tools.when import read_duration
from tools.words import gist


@dataclass(frozen=True)
class Suggestion:
    # All None if there is nothing to suggest.
    title: str | None = None
    action: str | None = None
    reason: str | None = None

    @classmethod
    def of(cls, action: Action) -> "Suggestion":
        return cls(action.task.title, action.text, action.reason)


@operation("task.next", tool="tasks", withheld=("passed",), slash="next")
def next_thing(
    ctx: Context, free: str = "", energy: int | None = None, passed: list[int] | None = None
) -> Suggestion:
    """One action, with its reason. `free` is a length of time, and `energy` runs from 1 to 5."""
    passed = passed or []
    span = read_duration(free) if free else None
    if free and not span:
        raise Refusal(f"I can't read {quote(free)} as a length of time.")
    vote = partial(ctx.council.choose, ctx, roster.named(ctx, WHAT_NOW))
    action = choosing.next_action(
        ctx, energy=energy or _energy(ctx), free=span, passed=passed, choose=vote
    )
    if action is None:
        ctx.say(
            "That's everything I have. None of them is a fair answer too: rest counts."
            if passed
            else "Your list is empty, so the time is yours. If something's nagging at you, tell me."
        )
        return Suggestion()
    task = action.task
    again = Call("task.next", {"free": free, "energy": energy, "passed": [*passed, task.id]})
    other = Choice("Something else", again)
    if action.is_step:
        ctx.say(
            f"{action.text}\nThat's a step of {quote(task.title)}, picked because {action.reason}."
        )
        walk.show(ctx, task, action.text, other)
    else:
        lead = ctx.vary("This one:", "My pick:", "One thing:")
        ctx.say(f"{lead} {quote(task.title)}, because {action.reason}.")
        ctx.show(task.ref)
        ctx.offer(Choice("First step", Call("task.breakdown", {"which": str(task.ref)})), other)
    return Suggestion.of(action)


def _energy(ctx: Context) -> int | None:
    if not ctx.may_see("health"):
        return None
    return level.current(ctx) or (level.LOW if is_bad_week(ctx) else None)


@operation("step.show", intent="task.next")
def show_step(ctx: Context, which: str = "") -> walk.Position:
    """Say the current step again, without moving on."""
    task = walk.meant(ctx, which, Call("step.show"))
    text = choosing.first_move(ctx, task)
    if text is None:
        return walk.show_end(ctx, task)
    ctx.say(f"For {quote(task.title)}, this, and “done” brings the next:\n{text}")
    other = Choice("Something else", Call("task.next", {"passed": [task.id]}))
    return walk.show(ctx, task, text, other)


@operation("overwhelm")
def overwhelm(ctx: Context, about: str = "") -> Suggestion:
    """Meet overwhelm with validation and one small thing. The list stays out of sight."""
    ctx.say(
        ctx.vary(
            "That's a lot to hold at once, and freezing up is a normal answer to it.",
            "It makes sense: when everything shouts at once, nothing can go first.",
            "That's a horrible feeling, and it comes from the load, not from a fault in you.",
        )
    )
    named = LIST.match(ctx, about) if gist(about) else None
    # A step from the middle of a task may be any size, and one from another task is more noise.
    unfit = choosing.begun(ctx)
    if named:
        unfit |= {t.ref.id for t in LIST.all(ctx) if not named.sure or t not in named.things}
    action = choosing.next_action(ctx, energy=1, passed=unfit, small=True)
    if action is None:
        calm = ctx.vary(
            "Put both feet on the floor and breathe out slowly, once.",
            "Get a glass of water and drink some of it.",
        )
        ctx.say(f"One small thing: {calm[0].lower()}{calm[1:]}")
        ctx.say("After that, if it helps, say “brain dump:” and tip it all out. I'll hold it.")
        if about and walk.is_a_known_job(ctx, about):
            ctx.offer(Choice("First step", Call("task.breakdown", {"which": about})))
        return Suggestion(action=calm)
    ctx.say(f"One small thing, for {quote(action.task.title)}, and I'll hold the rest:")
    ctx.say(action.text)
    other = Call("task.next", {"energy": 1, "passed": [action.task.id]})
    walk.show(ctx, action.task, action.text, Choice("Something else", other))
    return Suggestion.of(action)


@dataclass(frozen=True)
class Shelved:
    titles: list[str]


@operation("task.shelve_rest", writes=True, intent="task.shelve")
def shelve_rest(ctx: Context, keep: str = "") -> Shelved:
    """Shelve every task but one. Those with a reminder or a deadline to come stay too."""
    kept = walk.in_focus(ctx) if not keep else walk.meant(ctx, keep, Call("task.shelve_rest"))
    rest = [task for task in fading.unpinned(ctx) if task is not kept]
    if not rest:
        raise Refusal("Nothing else needs shelving.")
    refs = " ".join(str(task.ref) for task in rest)
    executor.run(ctx, Call("task.shelve", {"which": refs}), aloud=False)
    ctx.reply.shown.clear()
    ctx.show(*([kept.ref] if kept else []))
    ctx.say("The rest is on the shelf. Nothing is lost: “show the shelf” finds it.")
    if len(tasks_in(ctx, "open")) > bool(kept):
        ctx.say("Anything with a date still to come has stayed on your list.")
    ctx.did("shelving the rest")
    return Shelved([task.title for task in rest])


@operation("task.done_shelved", writes=True, intent="task.done")
def done_shelved(ctx: Context, which: str, sure: bool = True) -> Shelved:
    """Tick off a task that is on the shelf. One that faded there is still theirs to finish."""
    ids = SHELF.pick(ctx, which, Call("task.done_shelved"), sure=sure)
    refs = {"which": " ".join(f"task:{id_}" for id_ in ids)}
    executor.run(ctx, Call("task.unshelve", refs), aloud=False)
    return Shelved([task.title for task in executor.run(ctx, Call("task.done", refs)).tasks])


@signals.returned.listen
def _welcome_back(ctx: Context, away: timedelta) -> None:
    task = fading.still_matters(ctx)
    if task is None:
        return
    # Unless they say so, the list stays as they left it, and its month begins again.
    for each in (task, *fading.stale(ctx)):
        each.touched_at = ctx.now
    if task.due_on and task.due_on >= ctx.frame.today:
        ctx.say(
            f"One thing still matters: {quote(task.title)} {due_words(task.due_on, ctx.frame)}."
        )
    else:
        ctx.say(f"One thing that may still matter: {quote(task.title)}.")
    ctx.show(task.ref)
    start = Choice("First step", Call("task.breakdown", {"which": str(task.ref)}))
    if away >= fading.FRESH_START_AFTER and any(t is not task for t in fading.unpinned(ctx)):
        shelve = Call("task.shelve_rest", {"keep": str(task.ref)})
        choices = Choice("Shelve the rest", shelve, affirms=True), Choice("Leave them"), start
        ctx.offer(*choices, prompt="Shall I shelve the rest, for a clean start?")
    else:
        ctx.offer(start)
