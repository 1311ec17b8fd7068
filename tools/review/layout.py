"""Lays a review out as sections, so that the terminal, the picture and the page say the same."""

from dataclasses import dataclass, field
from statistics import median

from tools.reply import brief, count, in_hours, series
from tools.review.results import Energy, Guess, Nudged, Review, Worked

WINS, PATTERN = "What got done", "One pattern to look at"
# Within a quarter either way, a guess is as good as plans need.
CLOSE = 1.25
# The middle of fewer jobs than this is one odd job.
ENOUGH_GUESSES = 3


@dataclass(frozen=True)
class Room:
    """How much a medium shows. None is everything."""

    items: int | None = None
    rows: int | None = None
    letters: int = 500


@dataclass(frozen=True)
class Bar:
    # Of the section's longest, from 0 to 1.
    share: float
    text: str
    is_guess: bool = False


@dataclass(frozen=True)
class Row:
    label: str
    bars: list[Bar]


@dataclass(frozen=True)
class Section:
    """Its parts are shown in this order."""

    heading: str
    lead: str = ""
    items: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    energy: Energy | None = None
    notes: list[str] = field(default_factory=list)


def sections(review: Review, room: Room) -> list[Section]:
    """Wins first, and none that would be empty."""
    energy, pattern = review.energy, review.pattern
    found = [
        wins_section(review, review.done, room) if review.done or review.also else None,
        _hours(review.hours, room) if review.hours else None,
        Section("Your energy", energy=energy, notes=[energy.caption]) if energy else None,
        _guesses(review.guesses, room) if review.guesses else None,
        _helps(review.nudges, review.plans, room) if review.nudges or review.plans else None,
        Section(PATTERN, pattern.text, pattern.evidence) if pattern else None,
    ]
    return [section for section in found if section]


def wins_section(review: Review, titles: list[str], room: Room) -> Section:
    """Names the first of `titles`, and counts the rest of what was done."""
    shown = [brief(title, room.letters) for title in titles[: room.items]]
    rest = len(review.done) - len(shown)
    more = [f"And {rest} more."] if rest and shown else []
    return Section(WINS, items=shown, notes=more + review.also)


def _hours(hours: list[Worked], room: Room) -> Section:
    total = sum(each.minutes for each in hours)
    shown = hours[: room.rows]
    if rest := hours[len(shown) :]:
        others = Worked(count(len(rest), "other"), sum(each.minutes for each in rest))
        shown.append(others if len(rest) > 1 else rest[0])
    most = max(each.minutes for each in shown)
    rows = [
        Row(brief(each.client, room.letters), [Bar(each.minutes / most, in_hours(each.minutes))])
        for each in shown
    ]
    return Section(
        "Hours by client", rows=rows, notes=[f"{in_hours(total)} in all."] * (len(rows) > 1)
    )


def _guesses(guesses: list[Guess], room: Room) -> Section:
    shown = guesses[: room.rows]
    most = max(max(each.guess_minutes, each.actual_minutes) for each in shown)
    rows = [
        Row(
            brief(each.title, room.letters),
            [
                Bar(each.guess_minutes / most, f"guessed {in_hours(each.guess_minutes)}", True),
                Bar(each.actual_minutes / most, f"took {in_hours(each.actual_minutes)}"),
            ],
        )
        for each in shown
    ]
    notes = [_drift(guesses)] if len(guesses) >= ENOUGH_GUESSES else []
    return Section("Guesses and real times", rows=rows, notes=notes)


def _drift(guesses: list[Guess]) -> str:
    factor = median(each.actual_minutes / each.guess_minutes for each in guesses)
    of = f"Of {len(guesses)} timed jobs, the middle one"
    if factor > CLOSE:
        return f"{of} took {round(factor, 1):g}x its guess. Real times tune my estimates."
    return f"{of} was {'quicker than' if factor < 1 / CLOSE else 'close to'} its guess."


def _helps(nudges: list[Nudged], plans: list[str], room: Room) -> Section:
    helping = [each for each in nudges if each.helps][: room.rows]
    rows = [
        Row(each.about, [Bar(each.acted_on / helping[0].acted_on, count(each.acted_on, "time"))])
        for each in helping
    ]
    notes = ["How often you acted soon after a nudge, over four weeks."] * bool(rows)
    if idle := [each.about for each in nudges if not each.helps]:
        notes.append(
            f"My nudges about {series(idle)} may not suit you. “Stop {idle[0]}” ends those."
        )
    return Section("What helps", items=plans[: room.rows], rows=rows, notes=notes)
