"""The arithmetic of a buffer: from guesses and actuals to a length worth planning for."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil, floor
from statistics import median

# The product's promise. Under it there is no room for a surprise; over it nobody believes the plan.
LEAST, MOST = 1.5, 3.0
# The fewest for which a median can outvote one odd day.
ENOUGH = 3

# Until there are enough: getting started costs about the same for any job, so it weighs most
# on a small one. These are a judgement, not a measurement.
SMALL_JOB, BIG_JOB = timedelta(minutes=10), timedelta(hours=3)
USUAL = 2.0

# Anything finer would claim a precision that no estimate has.
STEP = timedelta(minutes=5)


def default_factor(guess: timedelta) -> float:
    return MOST if guess <= SMALL_JOB else LEAST if guess >= BIG_JOB else USUAL


def overrun(pairs: Sequence[tuple[timedelta, timedelta]]) -> float:
    """How many times the guess a job tends to take, from pairs of guess and actual."""
    return median(actual / guess for guess, actual in pairs)


def within_bounds(factor: float) -> float:
    return min(MOST, max(LEAST, factor))


def buffered(guess: timedelta, factor: float) -> timedelta:
    """A round length, which rounding never takes outside the bounds."""
    step = STEP if guess >= STEP else timedelta(minutes=1)
    fewest, most = ceil(guess * LEAST / step), floor(guess * MOST / step)
    return step * min(most, max(fewest, round(guess * factor / step)))


def rounded_up(span: timedelta) -> timedelta:
    return STEP * ceil(span / STEP)
