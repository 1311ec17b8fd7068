"""How each agent votes by its own rules. An option is a task, listed or not."""

from collections.abc import Callable

from tools.care.needs import need_in
from tools.context import Context
from tools.energy import level
from tools.steps import walk
from tools.steps.choosing import NEAR_DAYS, Moment
from tools.tasks.deadlines import due_words
from tools.tasks.kinds import effort_of
from tools.tasks.tables import Task

Vote = tuple[Task | None, str]

_NO_BASIS: Vote = None, "My records have nothing on these."


def cast(ctx: Context, agent: str, moment: Moment, options: list[Task]) -> Vote:
    """The choice, or None to abstain, and the reason."""
    # Rules know about jobs and needs. On "laundry now or later" they would only be guessing.
    known = (
        each.id or need_in(each.title) or walk.is_a_known_job(ctx, each.title) for each in options
    )
    return _RULES[agent](ctx, moment, options) if agent in _RULES and all(known) else _NO_BASIS


def _entropy(ctx: Context, moment: Moment, options: list[Task]) -> Vote:
    task = min(options, key=moment.rank)
    if task.id in moment.under_way:
        return task, "It's already under way."
    if (moment.energy or 0) >= level.HIGH:
        return task, _deadline(ctx, moment, task) or "It takes the most off the pile."
    return task, _deadline(ctx, moment, task) or "It has an easy way in."


def _flux(ctx: Context, moment: Moment, options: list[Task]) -> Vote:
    def urgency(task: Task) -> tuple[int, float]:
        days = moment.days_left(task)
        return NEAR_DAYS + 1 if days is None else days, moment.length(task).total_seconds()

    task = min(options, key=urgency)
    fits = moment.free and moment.has_time_for(task)
    quick = "It fits the time that's free." if fits else "Nothing else in the running is quicker."
    return task, _deadline(ctx, moment, task) or quick


def _momentum(_ctx: Context, moment: Moment, options: list[Task]) -> Vote:
    if (moment.energy or 0) >= level.HIGH:
        return max(options, key=lambda t: effort_of(t.title)), "There's the energy for it."
    warm = [task for task in options if task.id in moment.under_way]
    if warm and (moment.energy is None or moment.energy > level.LOW):
        return warm[0], "It's still warm."
    return min(options, key=lambda t: effort_of(t.title)), "It asks the least of your energy."


def _anchor(_ctx: Context, _moment: Moment, options: list[Task]) -> Vote:
    task = next((each for each in options if need_in(each.title)), None)
    return task, "The basics come first." if task else "None of these is one of the basics."


def _archive(_ctx: Context, _moment: Moment, options: list[Task]) -> Vote:
    task = min((each for each in options if each.id), key=lambda t: t.id, default=None)
    return (task, "You mentioned it first.") if task else _NO_BASIS


def _pattern(ctx: Context, moment: Moment, options: list[Task]) -> Vote:
    task = min(options, key=moment.rank)
    return task, _deadline(ctx, moment, task) or "It suits this part of the day."


def _deadline(ctx: Context, moment: Moment, task: Task) -> str | None:
    is_near = task.due_on and moment.days_left(task) is not None
    return f"It {due_words(task.due_on, ctx.frame)}." if task.due_on and is_near else None


_RULES: dict[str, Callable[[Context, Moment, list[Task]], Vote]] = {
    "entropy": _entropy,
    "flux": _flux,
    "momentum": _momentum,
    "anchor": _anchor,
    "archive": _archive,
    "pattern": _pattern,
}
