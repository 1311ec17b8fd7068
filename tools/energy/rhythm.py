"""Maps reported energy by weekday and hour, and says only what there are enough reports for."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import mean

from tools.context import Context
from tools.energy import level
from tools.energy.tables import Report

# Eight of each weekday, and recent enough to follow a new job or a new prescription.
LOOK_BACK = timedelta(weeks=8)
# Less than a week of reports is a mood, not a map.
ENOUGH_REPORTS, ENOUGH_DAYS = 10, 7
# Moods are named less often than energy, and are only counted.
ENOUGH_MOOD_DAYS = 5
# A time of day or a weekday is spoken of once it has been reported on this many days.
ENOUGH_TO_COMPARE = 3
# Most of one step on the scale. A smaller gap between means of a few reports is chance.
CLEAR_GAP = 0.75
# Reports made in passing are too few to fill single hours.
BAND_HOURS = 3


@dataclass(frozen=True)
class Cell:
    # Monday is 0. None stands for every weekday, or for every hour.
    weekday: int | None
    from_hour: int | None
    level: float
    days: int


@dataclass(frozen=True)
class Mood:
    name: str
    days: int
    # The band that it came in on most of those days, if there is one.
    from_hour: int | None


@dataclass(frozen=True)
class Rhythm:
    reports: int
    days: int
    enough: bool
    # All three are empty until there is enough.
    hours: list[Cell]
    weekdays: list[Cell]
    cells: list[Cell]
    # The commonest first. Empty until there are enough of their own.
    moods: list[Mood]


@dataclass(frozen=True)
class _Point:
    day: date
    from_hour: int
    level: int


def measure(ctx: Context) -> Rhythm:
    reports = level.since(ctx, ctx.now - LOOK_BACK)
    moods, points = _moods(ctx, reports), _points(ctx, reports)
    days = len({point.day for point in points})
    if len(points) < ENOUGH_REPORTS or days < ENOUGH_DAYS:
        return Rhythm(len(points), days, False, [], [], [], moods)
    return Rhythm(
        len(points),
        days,
        True,
        hours=_cells(((None, p.from_hour), p) for p in points),
        weekdays=_cells(((p.day.weekday(), None), p) for p in points),
        cells=cells_of(ctx, reports),
        moods=moods,
    )


def cells_of(ctx: Context, reports: list[Report]) -> list[Cell]:
    """By weekday and time of day, however few they are."""
    return _cells(((p.day.weekday(), p.from_hour), p) for p in _points(ctx, reports))


def _points(ctx: Context, reports: list[Report]) -> list[_Point]:
    day_of = ctx.frame.day_of
    return [
        _Point(day_of(each.at), ctx.local(each.at).hour // BAND_HOURS * BAND_HOURS, each.level)
        for each in reports
        if each.level
    ]


def _moods(ctx: Context, reports: list[Report]) -> list[Mood]:
    frame = ctx.frame
    seen = {
        (each.mood, frame.day_of(each.at), ctx.local(each.at).hour // BAND_HOURS * BAND_HOURS)
        for each in reports
        if each.mood
    }
    if len({day for _, day, _ in seen}) < ENOUGH_MOOD_DAYS:
        return []
    moods = []
    for name in {mood for mood, _, _ in seen}:
        days = len({day for mood, day, _ in seen if mood == name})
        bands = Counter(band for mood, _, band in sorted(seen) if mood == name)
        [(band, times)] = bands.most_common(1)
        is_usual = times >= ENOUGH_TO_COMPARE and times * 2 > bands.total()
        moods.append(Mood(name, days, band if is_usual else None))
    return sorted(moods, key=lambda mood: (-mood.days, mood.name))


def extremes(cells: list[Cell]) -> tuple[Cell, Cell] | None:
    """The highest and the lowest, if both are well attested and clearly apart."""
    ranked = sorted((c for c in cells if c.days >= ENOUGH_TO_COMPARE), key=lambda c: c.level)
    if ranked and ranked[-1].level - ranked[0].level >= CLEAR_GAP:
        return ranked[-1], ranked[0]
    return None


def _cells(keyed: Iterable[tuple[tuple[int | None, int | None], _Point]]) -> list[Cell]:
    """Each day counts once, so that one afternoon of complaints doesn't make a pattern."""
    groups: dict[tuple[int | None, int | None], dict[date, list[int]]] = defaultdict(dict)
    for key, point in keyed:
        groups[key].setdefault(point.day, []).append(point.level)
    return [
        Cell(*key, round(mean(map(mean, groups[key].values())), 1), len(groups[key]))
        for key in sorted(groups)
    ]
