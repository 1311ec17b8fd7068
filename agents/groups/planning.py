"""The planning pipeline: a draft goes from member to member. Steps, then times, then energy.

A model may only revise the draft. Code gives each job its time and words the plan, so the plan
can't name a task that isn't there, or run over an appointment.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from pydantic import BaseModel

from agents.groups import views
from agents.groups.sitting import LONGEST_QUESTION, Sitting
from agents.groups.views import View
from tools import vetting
from tools.attention.state import is_bad_week
from tools.context import Context
from tools.energy import level, rhythm
from tools.estimates import lengths
from tools.estimates.buffer import rounded_up
from tools.estimates.wording import span
from tools.planning.draft import Draft, Job
from tools.reminders.medication import is_about_medication
from tools.reply import brief, numbered, quote, series
from tools.steps import choosing, state
from tools.steps.outlines import LONGEST_STEP
from tools.tasks.kinds import USUAL_EFFORT, effort_of
from tools.when import clock, day_name

# More jobs than fit in a plan. The rest of a long list is weighed only if these leave room.
MOST_SHOWN = 8
# A plan shows one step, of the first job that has one.
MOST_STEPS = 3
LONGEST_GUESS = 8 * 60


class Change(BaseModel):
    number: int
    first_step: str | None = None
    minutes: int | None = None
    waits: bool = False


class Revision(BaseModel):
    remark: str
    jobs: list[Change]


def plan(sitting: Sitting, draft: Draft) -> Draft:
    sitting.sources += [job.task.title for job in draft.jobs[:MOST_SHOWN]]
    for agent in sitting.group.members:
        if not draft.jobs:
            sitting.note(agent, "No task is waiting for a slot.", by_model=False)
            continue
        rule, duty = _STAGES.get(agent, (None, "Revise the plan as your own field suggests."))
        draft, remark = rule(sitting.ctx, draft) if rule else (draft, _aside(sitting, agent, draft))
        task = f"{duty} List by number the jobs that you change, and add a one-sentence remark."
        material = _shown(sitting.ctx, draft, remark) if sitting.may_ask_model else ""
        revision = sitting.ask_model(agent, task, material, Revision)
        if revision:
            before, draft = draft, _revised(sitting, draft, revision)
            remark = sitting.vetted(revision.remark) or _difference(before, draft) or remark
        sitting.note(agent, remark, by_model=revision is not None)
    sitting.close(sitting.group.lead)
    return draft


def _steps(ctx: Context, draft: Draft) -> tuple[Draft, str]:
    """Entropy finds the way into the first job, and into the big ones."""
    first, *rest = draft.jobs[:MOST_SHOWN]
    big = [job for job in rest if effort_of(job.task.title) >= choosing.TOO_BIG]
    steps = {job.task: choosing.first_move(ctx, job.task) for job in [first, *big][:MOST_STEPS]}
    jobs = [replace(j, step=j.step or steps[j.task]) if j.task in steps else j for j in draft.jobs]
    ways = [f"For {quote(task.title)}: {step}" for task, step in steps.items() if step]
    return replace(draft, jobs=jobs), " ".join(ways[:2]) or "The steps are all done."


def _times(ctx: Context, draft: Draft) -> tuple[Draft, str]:
    """Flux gives each job a length, with the buffer that the person's own timings call for."""
    timed = [
        replace(job, length=job.length or rounded_up(lengths.planned_length(ctx, job.task.title)))
        for job in draft.jobs[:MOST_SHOWN]
    ]
    named = [f"{span(j.length)} for {quote(j.task.title)}" for j in timed[:3] if j.length]
    return replace(draft, jobs=timed + draft.jobs[MOST_SHOWN:]), f"With buffers, {series(named)}."


def _energy(ctx: Context, draft: Draft) -> tuple[Draft, str]:
    """Momentum sizes the plan to the energy reported, or else to what is usual at that hour."""
    if not ctx.may_see("health"):
        return draft, "The order stands."
    window = draft.window
    reported = level.current(ctx) if window.day == ctx.frame.today else None
    is_light = is_bad_week(ctx) or (reported or level.HIGH) <= level.LOW
    energy = level.LOW if is_light else reported or _usual_energy(ctx, draft)
    if energy is None:
        return draft, "I have no word on your energy then, so the order stands."
    if level.LOW < energy < level.HIGH:
        return draft, "Your energy is middling, so the order stands."
    lean = 1 if energy <= level.LOW else -1

    def place(job: Job) -> tuple[date, int]:
        return window.deadline_of(job.task) or date.max, lean * effort_of(job.task.title)

    jobs = sorted(draft.jobs, key=place)
    if is_light:
        jobs = [replace(job, waits=job.waits or _is_too_heavy(draft, job)) for job in jobs]
        return replace(draft, jobs=jobs, is_light=True), "Energy is low: light jobs, and few."
    how = "is" if reported else "tends to be"
    order = "low, so light jobs go first" if lean > 0 else "good, so big jobs go first"
    return replace(draft, jobs=jobs), f"Your energy {how} {order}."


def _usual_energy(ctx: Context, draft: Draft) -> float | None:
    band = ctx.local(draft.window.start).hour // rhythm.BAND_HOURS * rhythm.BAND_HOURS
    cells = (c for c in rhythm.measure(ctx).hours if c.days >= rhythm.ENOUGH_TO_COMPARE)
    return next((cell.level for cell in cells if cell.from_hour == band), None)


def _is_too_heavy(draft: Draft, job: Job) -> bool:
    return effort_of(job.task.title) > USUAL_EFFORT and not draft.window.deadline_of(job.task)


def _aside(sitting: Sitting, agent: str, draft: Draft) -> str:
    view = views.of(sitting.ctx, agent, "", View(agent, "", draft.jobs[0].task))
    return view.text if view else "Nothing to add."


_STAGES: dict[str, tuple[Callable[[Context, Draft], tuple[Draft, str]], str]] = {
    "entropy": (_steps, "Give each job a first_step: one physical action of two minutes."),
    "flux": (_times, "Give each job the minutes of work that it needs, with no buffer."),
    "momentum": (
        _energy,
        "Fit the plan to their energy: list the jobs in the best order, and mark any that waits.",
    ),
}


def _shown(ctx: Context, draft: Draft, remark: str) -> str:
    frame, window = ctx.frame, draft.window

    def described(job: Job) -> str:
        facts = [
            job.task.due_on and f"due {day_name(job.task.due_on, frame)}",
            job.step and f"first step: {brief(job.step)}",
            job.length and f"{span(job.length)} with its buffer",
            job.waits and "waits",
        ]
        return "; ".join([brief(job.task.title, 70), *(fact for fact in facts if fact)])

    # Only their times: a title may be a calendar's, and so anyone's words.
    busy = [f"{clock(b.start, frame)} to {clock(b.end, frame)}" for b in draft.fixed[:MOST_SHOWN]]
    lines = [
        f"To plan: {day_name(window.day, frame)}, "
        f"{clock(window.start, frame)} to {clock(window.end, frame)}",
        f"Busy: {series(busy)}" if busy else "",
        f"They said: {brief(draft.wish, LONGEST_QUESTION)}" if draft.wish else "",
        numbered([described(job) for job in draft.jobs[:MOST_SHOWN]]),
        f"What your records show: {remark}",
    ]
    return "\n".join(filter(None, lines))


def _revised(sitting: Sitting, draft: Draft, revision: Revision) -> Draft:
    """The jobs that were named trade places among themselves. A close deadline stays first."""
    shown = range(1, len(draft.jobs[:MOST_SHOWN]) + 1)
    changes = {each.number - 1: each for each in revision.jobs if each.number in shown}
    jobs = list(draft.jobs)
    for place, (at, change) in zip(sorted(changes), changes.items(), strict=True):
        jobs[place] = _changed(sitting, draft, draft.jobs[at], change)
    jobs.sort(key=lambda job: draft.window.deadline_of(job.task) or date.max)
    return replace(draft, jobs=jobs)


def _difference(before: Draft, after: Draft) -> str | None:
    moved = [new.task for old, new in zip(before.jobs, after.jobs, strict=True) if old != new]
    return f"Revised {series([quote(task.title) for task in moved[:3]])}." if moved else None


def _changed(sitting: Sitting, draft: Draft, job: Job, change: Change) -> Job:
    """What the person has guessed, timed or begun outweighs the model."""
    ctx, title = sitting.ctx, job.task.title
    if is_about_medication(title):
        return job
    step, length = job.step, job.length
    if change.first_step and not state.steps_of(ctx, job.task.id):
        step = vetting.impersonal(change.first_step, LONGEST_STEP, [title]) or step
    is_guessed = change.minutes and 0 < change.minutes <= LONGEST_GUESS
    if is_guessed and lengths.estimate(ctx, title).source == "stand-in":
        guess = timedelta(minutes=change.minutes or 0)
        length = rounded_up(lengths.estimate(ctx, title, guess).planned)
    waits = job.waits or (change.waits and not draft.window.deadline_of(job.task))
    return Job(job.task, step, length, waits)
