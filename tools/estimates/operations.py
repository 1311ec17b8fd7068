"""Asking how long something will take, and saying how long it took."""

from dataclasses import dataclass
from datetime import timedelta

from tools import signals
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.estimates import jobs, record, wording
from tools.estimates.lengths import Estimate, estimate
from tools.focus import state as focus
from tools.focus.tables import Period
from tools.operation import Refusal, ask, operation
from tools.reply import quote
from tools.tasks.tables import Task
from tools.when import read_duration

# "Two days" might be 48 hours or two afternoons, and a buffer on either would be a guess.
LONGEST = timedelta(hours=24)
# Less focus than this, or than this share of the guess, was only a part of the job.
LEAST_FOCUS = timedelta(minutes=5)
LEAST_SHARE_OF_GUESS = 0.5


@dataclass(frozen=True)
class Estimated:
    title: str
    minutes: int
    guess_minutes: int | None
    factor: float

    @classmethod
    def of(cls, found: Estimate) -> "Estimated":
        guess = record.minutes(found.start) if found.source == "guess" else None
        return cls(found.title, record.minutes(found.planned), guess, round(found.factor, 2))


@dataclass(frozen=True)
class Timed:
    title: str
    minutes: int
    guess_minutes: int | None


@operation("estimate.ask", intent="estimate")
def how_long(ctx: Context, job: str = "", within: str = "") -> Estimated:
    """How long to plan for a job that the person has no guess for, or whether it fits a gap."""
    found = estimate(ctx, _title(ctx, job))
    if within:
        ctx.say(_verdict(found, read_duration(within)))
    else:
        ctx.say(wording.answer(ctx, found))
    ctx.say(wording.basis(ctx, found))
    _show(ctx, found.title)
    return Estimated.of(found)


def _verdict(found: Estimate, gap: timedelta | None) -> str:
    plan = f"I'd plan for {wording.span(found.planned)} for {quote(found.title)}."
    if gap is None or gap >= found.planned:
        return f"That should fit. {plan}" if gap else plan
    return f"{'Only if nothing goes sideways' if gap >= found.start else 'Probably not'}. {plan}"


@operation("estimate.guess", writes=True, intent="estimate", tool="tasks", mcp=False)
def guess(ctx: Context, guess: str, job: str = "") -> Estimated:
    """Keep the person's guess at a job, and give the length to plan for."""
    felt, title = _length(guess), _title(ctx, job)
    record.note_guess(ctx, title, felt)
    found = estimate(ctx, title, felt)
    ctx.say(wording.answer(ctx, found))
    ctx.say(wording.basis(ctx, found))
    if ctx.floor.first_time("estimates learn"):
        ctx.footnote("Afterwards, tell me “that took 2 hours” and I'll learn your pace.")
    ctx.did(f"your guess for {quote(title)}")
    _show(ctx, title)
    return Estimated.of(found)


@operation("estimate.explain", intent="estimate")
def explain(ctx: Context, job: str = "") -> Estimated:
    """Say where an estimate came from."""
    talk = None if job else jobs.discussed(ctx)
    found = estimate(ctx, talk.title if talk else _title(ctx, job))
    ctx.say(wording.explanation(found))
    _show(ctx, found.title)
    return Estimated.of(found)


@operation("estimate.actual", writes=True, intent="estimate")
def actual(ctx: Context, took: str, job: str = "", guess: str = "") -> Timed:
    """Keep how long a job really took, for later estimates to learn from."""
    spent = _length(took)
    title = jobs.named(ctx, job, is_over=True) or ask(
        f"What was it that took {wording.span(spent)}?",
        slot="job",
        unanswered="I didn't know which job that time was for, so it isn't noted.",
    )
    timing = record.note_actual(ctx, title, spent, _length(guess) if guess else None)
    against = f", on a guess of {wording.span(timing.guess)}" if timing.guess else ""
    use = ctx.vary("That makes the next plan truer.", "I'll plan with that next time.")
    ctx.say(f"Noted: {quote(title)} took {wording.span(spent)}{against}. {use}")
    ctx.did(f"the time for {quote(title)}")
    if task := _show(ctx, title):
        done = Choice("Tick it off", Call("task.done", {"which": str(task.ref)}), affirms=True)
        ctx.offer(done, Choice("Not yet"), prompt="Is it finished?")
    return Timed(title, record.minutes(spent), timing.guess_minutes)


def _title(ctx: Context, job: str) -> str:
    return jobs.named(ctx, job) or ask(
        "Which job is that for?", slot="job", unanswered="I had no job to put an estimate on."
    )


def _length(text: str) -> timedelta:
    span = read_duration(text)
    if not span:
        raise Refusal(f"I can't read {quote(text)} as a length of time, so nothing is noted.")
    if span >= LONGEST:
        raise Refusal(
            "I count in hours of actual work, so that isn't noted. "
            "Tell me in hours, or for one piece of the job."
        )
    return timedelta(minutes=record.minutes(span))


def _show(ctx: Context, title: str) -> Task | None:
    """Turn the talk to the job, so that a bare "20 min" next can't move an earlier reminder."""
    task = jobs.task_for(ctx, title)
    ctx.show(*([task.ref] if task else []))
    return task


@signals.closed.listen
def _learn_on_finishing(ctx: Context, thing: Ref) -> None:
    if thing.kind == "task":
        _learn_from_focus(ctx, thing.id)


@focus.worked.listen
def _learn_on_stopping(ctx: Context, period: Period) -> None:
    if period.task_id:
        _learn_from_focus(ctx, period.task_id)


def _learn_from_focus(ctx: Context, task_id: int) -> None:
    """Finishing a task may end its focus before or after, so either one leads here."""
    task = ctx.session.get(Task, task_id)
    if task is None or task.state != "done":
        return
    waiting = record.open_guess(ctx, task.title)
    # What the person said themselves covers the time outside focus too.
    told = [t for t in record.of_job(ctx, task.title) if t.actual and t.noted_at >= task.created_at]
    if told and not waiting:
        return
    spent = focus.time_spent(ctx, task_id)
    share = waiting.guess * LEAST_SHARE_OF_GUESS if waiting and waiting.guess else LEAST_FOCUS
    if max(LEAST_FOCUS, share) <= spent < LONGEST:
        timing = record.note_actual(ctx, task.title, spent)
        if timing.guess and timing.actual:
            ctx.footnote(f"I've noted {wording.span(timing.actual)} of focus, for later estimates.")
