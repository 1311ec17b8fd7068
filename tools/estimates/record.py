"""Keeps guesses and actuals, and finds those that belong to a job."""

from datetime import timedelta

from sqlalchemy import select

from tools.caching import cached
from tools.context import Context
from tools.estimates.tables import Timing
from tools.words import VERB_STEMS, gist, stem, words

# Months of use for most people, and it bounds the work in a turn.
LOOKED_AT = 200
# A job can wait weeks between the guess and the doing. After that, the guess was of another job.
GUESS_HOLDS_FOR = timedelta(days=30)
# A second length for the same job this soon is a correction, and not another go at it.
CORRECTED_WITHIN = timedelta(hours=3)


@cached
def recent(ctx: Context) -> list[Timing]:
    """Newest first."""
    query = select(Timing).order_by(Timing.noted_at.desc(), Timing.id.desc()).limit(LOOKED_AT)
    return list(ctx.session.scalars(query))


def is_same_job(one: str, other: str) -> bool:
    """ "The report" is "write the report", but "print the report" is another job."""
    less, more = sorted((gist(one), gist(other)), key=len)
    if not less or not less <= more:
        return False
    # "Email" alone is not "email the landlord": what is left over must be how the title opens.
    openings = {stem(word) for title in (one, other) for word in words(title)[:1]}
    return more - less <= openings & VERB_STEMS


def of_job(ctx: Context, title: str) -> list[Timing]:
    return [timing for timing in recent(ctx) if is_same_job(timing.title, title)]


def open_guess(ctx: Context, title: str) -> Timing | None:
    """The guess for this job that no actual has answered yet."""
    latest = next(iter(of_job(ctx, title)), None)
    is_open = latest and not latest.actual and ctx.now - latest.noted_at <= GUESS_HOLDS_FOR
    return latest if is_open else None


def just_timed(ctx: Context, title: str) -> Timing | None:
    latest = next(iter(of_job(ctx, title)), None)
    is_fresh = latest and latest.actual and ctx.now - latest.noted_at <= CORRECTED_WITHIN
    return latest if is_fresh else None


def note_guess(ctx: Context, title: str, guess: timedelta) -> Timing:
    timing = open_guess(ctx, title) or Timing(title=title)
    timing.guess_minutes = minutes(guess)
    return _save(ctx, timing)


def note_actual(
    ctx: Context, title: str, actual: timedelta, guess: timedelta | None = None
) -> Timing:
    timing = open_guess(ctx, title) or just_timed(ctx, title) or Timing(title=title)
    timing.actual_minutes = minutes(actual)
    if guess:
        timing.guess_minutes = minutes(guess)
    return _save(ctx, timing)


def minutes(span: timedelta) -> int:
    return max(1, round(span / timedelta(minutes=1)))


def _save(ctx: Context, timing: Timing) -> Timing:
    timing.noted_at = ctx.now
    recent.forget(ctx)
    return ctx.save(timing)
