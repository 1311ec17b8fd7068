"""How long to plan for a job, and on what evidence."""

from dataclasses import dataclass
from datetime import timedelta
from statistics import median
from typing import Literal

from tools.context import Context
from tools.estimates import buffer, record
from tools.estimates.tables import Timing
from tools.tasks.kinds import effort_of, kind_of
from tools.words import gist

# People change, so only the latest few count.
LATEST = 10

# The minutes that stand in for a guess, by kind of job. A judgement, not a measurement.
_STAND_INS = {
    **dict.fromkeys(("call", "email", "booking", "money"), 10),
    **dict.fromkeys(("paperwork", "writing", "study", "repair"), 45),
}
_USUAL_STAND_IN = 25
# A job that wants a good day, such as the taxes, is longer than others of its kind.
_HEAVY, _HEAVY_STAND_IN = 5, 90


@dataclass(frozen=True)
class Estimate:
    title: str
    planned: timedelta
    # The length that the buffer was put on, and where that came from.
    start: timedelta
    source: Literal["guess", "before", "stand-in"]
    factor: float
    # Whose timings gave the factor: this very job's, its kind's, all of them, or none yet.
    learned_from: Literal["job", "kind", "all", "nothing"]
    evidence: tuple[Timing, ...] = ()
    # What the evidence says, before the bounds.
    overrun: float | None = None


def planned_length(ctx: Context, title: str) -> timedelta:
    return estimate(ctx, title).planned


def known(ctx: Context, titles: list[str]) -> dict[str, timedelta]:
    """The planned lengths of those jobs that the person has guessed at or timed."""
    timed = {gist(timing.title) for timing in record.recent(ctx)}
    likely = (t for t in titles if any(gist(t) <= each or each <= gist(t) for each in timed))
    found = (estimate(ctx, title) for title in likely)
    return {each.title: each.planned for each in found if each.source != "stand-in"}


def estimate(ctx: Context, title: str, guess: timedelta | None = None) -> Estimate:
    if guess is None and (waiting := record.open_guess(ctx, title)):
        guess = waiting.guess
    if guess:
        return _from_guess(ctx, title, guess)
    if before := [timing for timing in record.of_job(ctx, title) if timing.actual][:LATEST]:
        # A length that was measured has its overrun in it already, so it gets the least buffer.
        usual = timedelta(minutes=round(median(t.actual_minutes or 0 for t in before)))
        planned = buffer.buffered(usual, buffer.LEAST)
        return Estimate(title, planned, usual, "before", buffer.LEAST, "job", tuple(before))
    usual_for_kind = _STAND_INS.get(kind_of(title), _USUAL_STAND_IN)
    start = timedelta(minutes=_HEAVY_STAND_IN if effort_of(title) >= _HEAVY else usual_for_kind)
    planned = buffer.buffered(start, buffer.USUAL)
    return Estimate(title, planned, start, "stand-in", buffer.USUAL, "nothing")


def _from_guess(ctx: Context, title: str, guess: timedelta) -> Estimate:
    paired = [timing for timing in record.recent(ctx) if timing.guess and timing.actual]
    kind = kind_of(title)
    alike = [timing for timing in paired if kind_of(timing.title) == kind]
    by_kind = len(alike) >= buffer.ENOUGH
    evidence = tuple((alike if by_kind else paired)[:LATEST])
    if len(evidence) < buffer.ENOUGH:
        factor = buffer.default_factor(guess)
        return Estimate(title, buffer.buffered(guess, factor), guess, "guess", factor, "nothing")
    overrun = buffer.overrun([(t.guess, t.actual) for t in evidence if t.guess and t.actual])
    factor = buffer.within_bounds(overrun)
    planned = buffer.buffered(guess, factor)
    return Estimate(
        title, planned, guess, "guess", factor, "kind" if by_kind else "all", evidence, overrun
    )
