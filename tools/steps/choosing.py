"""Chooses the one thing to do now, by deadline, energy and the time free."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import select

from tools.context import Context
from tools.estimates import lengths
from tools.reminders.tables import Occurrence, Reminder
from tools.steps import outlines, state
from tools.steps.tables import Step
from tools.tasks.deadlines import due_words
from tools.tasks.kinds import effort_of, kind_of
from tools.tasks.lists import tasks_in
from tools.tasks.tables import Task
from tools.when import distance, length

# What a job of each effort takes, on the generous side. It only sorts "fits" from "doesn't".
USUAL_MINUTES = {1: 5, 2: 15, 3: 30, 4: 60, 5: 120}
# From this effort up, a title is too big to be an action, so its first step is given.
TOO_BIG = 4
LOW_ENERGY, HIGH_ENERGY = 2, 4
# A deadline this near outweighs all else; one within a week only outweighs having none.
PRESSING_DAYS, NEAR_DAYS = 2, 7
# A date that went by longer ago than this has stopped being a reason.
LAPSED_DAYS = 7
# Steps taken this lately are still warm.
UNDER_WAY_FOR = timedelta(days=3)
# A reminder further off than this doesn't limit what can be begun.
HORIZON = timedelta(hours=2)
# When someone is likely to pick up the phone, or a shop to be open.
OPEN_HOURS = range(8, 20)
# The first parts of a rank, up to having the energy. No vote overrules them.
FIRM_CRITERIA = 5
# Enough for tastes to differ, and a vote stays quick on a long list.
LONGEST_SHORTLIST = 5


@dataclass(frozen=True)
class Action:
    task: Task
    # The task's title, or one step of it.
    text: str
    # Completes "because …".
    reason: str

    @property
    def is_step(self) -> bool:
        return self.text != self.task.title


@dataclass(frozen=True)
class Moment:
    today: date
    hour: int
    energy: int | None
    free: timedelta | None
    under_way: Collection[int]
    # Tasks with a reminder on a later day, which the person has already given a time.
    planned: Collection[str | None]
    # By title, for the tasks that the person has guessed at or timed.
    lengths: Mapping[str, timedelta]
    # The next reminder, if that is what ends the free time.
    rings: datetime | None

    def days_left(self, task: Task) -> int | None:
        days = task.due_on and (task.due_on - self.today).days
        return days if isinstance(days, int) and -LAPSED_DAYS <= days <= NEAR_DAYS else None

    def length(self, task: Task) -> timedelta:
        return self.lengths.get(task.title, timedelta(minutes=USUAL_MINUTES[effort_of(task.title)]))

    def has_time_for(self, task: Task) -> bool:
        return self.free is None or self.length(task) <= self.free

    def has_energy_for(self, task: Task) -> bool:
        return self.energy is None or effort_of(task.title) <= max(self.energy, LOW_ENERGY)

    def rank(self, task: Task) -> tuple[int, ...]:
        """Lower is better."""
        days, effort = self.days_left(task), effort_of(task.title)
        pressing = days is not None and days <= PRESSING_DAYS
        return (
            kind_of(task.title) in ("call", "errand") and self.hour not in OPEN_HOURS,
            # What can still be in time comes before what has slipped.
            (days if days >= 0 else PRESSING_DAYS + 1) if pressing and days is not None else 99,
            days is None and str(task.ref) in self.planned,
            not self.has_time_for(task),
            not self.has_energy_for(task),
            NEAR_DAYS + 1 if days is None else days,
            task.id not in self.under_way,
            -effort if (self.energy or 0) >= HIGH_ENERGY else effort,
            task.id,
        )

    def shortlist(self, tasks: list[Task]) -> list[Task]:
        """The best first, and with it those that are as good in all but matters of taste."""
        ranks = {task: self.rank(task) for task in tasks}
        best = min(ranks.values())[:FIRM_CRITERIA]
        level = (task for task in tasks if ranks[task][:FIRM_CRITERIA] == best)
        return sorted(level, key=ranks.__getitem__)[:LONGEST_SHORTLIST]


def moment_for(
    ctx: Context, tasks: list[Task], *, energy: int | None, free: timedelta | None = None
) -> Moment:
    rings = None if free else _next_ring(ctx)
    return Moment(
        today=ctx.frame.today,
        hour=ctx.local(ctx.now).hour,
        energy=energy,
        free=rings - ctx.now if rings else free,
        under_way=_under_way(ctx),
        planned=_planned(ctx),
        lengths=lengths.known(ctx, [task.title for task in tasks]) if rings or free else {},
        rings=rings,
    )


def next_action(
    ctx: Context,
    *,
    energy: int | None = None,
    free: timedelta | None = None,
    passed: Collection[int] = (),
    small: bool = False,
    choose: Callable[[Moment, list[Task]], Task] | None = None,
) -> Action | None:
    """The best open task that hasn't been `passed` over. With `small`, always a single step.

    `energy` runs from 1 to 5. With no `free` time stated, it is the time until the next reminder.
    `choose` picks from the shortlist.
    """
    tasks = [task for task in tasks_in(ctx, "open") if task.id not in passed]
    if not tasks:
        return None
    moment = moment_for(ctx, tasks, energy=energy, free=free)
    task = choose(moment, moment.shortlist(tasks)) if choose else min(tasks, key=moment.rank)
    fits = moment.has_time_for(task) and moment.has_energy_for(task)
    wants_a_step = small or not fits or effort_of(task.title) >= TOO_BIG
    text = first_move(ctx, task) if wants_a_step else state.current_step(ctx, task.id)
    reason = _reason(ctx, task, moment, is_step=text is not None, alone=len(tasks) == 1)
    return Action(task, text or task.title, reason)


def first_move(ctx: Context, task: Task) -> str | None:
    """The current step, or the one that a breakdown would begin with. None if all are done."""
    if state.steps_of(ctx, task.id):
        return state.current_step(ctx, task.id)
    return outlines.outline_for(ctx, task).atoms[0].text


def _reason(ctx: Context, task: Task, moment: Moment, *, is_step: bool, alone: bool) -> str:
    rings = moment.rings
    if task.due_on and moment.days_left(task) is not None:
        return f"it {due_words(task.due_on, ctx.frame)}"
    if moment.free and not rings:
        return f"it should fit in {length(moment.free)}"
    if moment.energy and moment.energy <= LOW_ENERGY:
        return "it asks little of a low battery"
    if rings and (is_step or moment.has_time_for(task)):
        return f"it should fit before your next reminder, {distance(rings, ctx.frame)}"
    if task.id in moment.under_way:
        return "you've already made a start on it"
    if (moment.energy or 0) >= HIGH_ENERGY and effort_of(task.title) >= TOO_BIG:
        return "you have the energy for a big one"
    return "it's the one that's waiting" if alone else "it looks the easiest way in for now"


def _next_ring(ctx: Context) -> datetime | None:
    query = select(Occurrence.ring_at).join(Occurrence.reminder).where(~Reminder.is_timer)
    soon = query.where(Occurrence.ring_at > ctx.now, Occurrence.ring_at <= ctx.now + HORIZON)
    return ctx.session.scalar(soon.order_by(Occurrence.ring_at).limit(1))


def _planned(ctx: Context) -> set[str | None]:
    query = select(Reminder.about).join(Occurrence, Occurrence.reminder_id == Reminder.id)
    return set(ctx.session.scalars(query.where(Occurrence.ring_at > ctx.now + HORIZON)))


def _under_way(ctx: Context) -> set[int]:
    query = select(Step.task_id).where(Step.touched_at > ctx.now - UNDER_WAY_FOR)
    return set(ctx.session.scalars(query.filter_by(state="done")))


def begun(ctx: Context) -> set[int]:
    """The open tasks that are past their first step."""
    query = select(Step.task_id).join(Task).where(Task.state == "open", Step.state != "waiting")
    return set(ctx.session.scalars(query))
