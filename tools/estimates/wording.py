"""How an estimate is given, and how it is explained."""

from datetime import timedelta

from tools.context import Context
from tools.estimates import buffer, record
from tools.estimates.lengths import Estimate
from tools.estimates.tables import Timing
from tools.reply import count, quote
from tools.when import clock, length

# A longer job isn't done in one sitting, so a finishing time would mislead.
ONE_SITTING = timedelta(hours=4)


def span(value: timedelta) -> str:
    """Work is counted in hours: "1 day 6 hours" would read as a calendar day."""
    hours, rest = divmod(value, timedelta(hours=1))
    return length(value) if hours < 24 else f"{hours + round(rest / timedelta(hours=1))} hours"


def times(factor: float) -> str:
    return f"{round(factor, 1):g}x"


def answer(ctx: Context, found: Estimate) -> str:
    opening = f"Plan for {span(found.planned)} for {quote(found.title)}"
    if found.planned > ONE_SITTING:
        return f"{opening}, over more than one sitting."
    return f"{opening}: from now, that's until {clock(ctx.now + found.planned, ctx.frame)}."


def basis(ctx: Context, found: Estimate) -> str:
    """One line on where the figure came from."""
    start = span(found.start)
    if found.source == "before":
        before = "Last time it took" if len(found.evidence) == 1 else "It usually takes you"
        return f"{before} {start}, and I've left some room."
    if found.source == "stand-in":
        return "That's my rough figure, since we haven't timed it. Send your own guess to tune it."
    last = next((t.actual for t in record.of_job(ctx, found.title) if t.actual), None)
    if last and last > found.planned:
        return f"That's your {start} with a buffer, though last time it took {span(last)}."
    if found.learned_from == "nothing":
        room = ctx.vary("starting up and surprises", "the parts that don't show from here")
        return f"That's your {start}, plus room for {room}."
    jobs = "jobs like it" if found.learned_from == "kind" else "your other jobs"
    return f"That's your {start} at {times(found.factor)}, going by how {jobs} went."


def explanation(found: Estimate) -> str:
    start, planned, factor = span(found.start), span(found.planned), times(found.factor)
    if found.source == "before":
        timed = "Last time" if len(found.evidence) == 1 else "On a middling day"
        return (
            f"{timed}, {quote(found.title)} took you {start}. "
            f"No two goes are alike, so I allow {factor}: {planned}."
        )
    if found.source == "stand-in":
        return (
            f"We haven't timed {quote(found.title)}, so I took {start} for a job of that sort "
            f"and allowed {factor}: {planned}. Your own guess would be a better start."
        )
    if found.overrun is None:
        return (
            f"A guess tends to cover the work, and leave out starting, finding things and "
            f"interruptions. So {start} gets {factor}: {planned}.\n"
            f"That's my default. Once {buffer.ENOUGH} of your guesses have a real time "
            "(“that took 2 hours”), I'll go by those."
        )
    jobs = count(len(found.evidence), "timed job")
    alike = " like this one" if found.learned_from == "kind" else ", of all kinds,"
    return (
        f"Your last {jobs}{alike} took about {times(found.overrun)} the guess. "
        f"{_bound(found.overrun)} {start} becomes {planned}.\n{_example(found.evidence[0])}"
    )


def _bound(overrun: float) -> str:
    if overrun < buffer.LEAST:
        return f"I still keep {times(buffer.LEAST)} for surprises, so"
    return f"I stop at {times(buffer.MOST)}, so" if overrun > buffer.MOST else "So"


def _example(timing: Timing) -> str:
    assert timing.guess and timing.actual
    guess, actual = span(timing.guess), span(timing.actual)
    return f"The latest: {quote(timing.title)} felt like {guess} and took {actual}."
