"""Maps reported energy by weekday and hour, and says only what there are enough reports for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import mean

from tools.context import Context
from tools.energy import level

# Eight of each weekday, and recent enough to follow a new job or a new prescription.
LOOK_BACK = timedelta(weeks=8)
# Less than a week of reports is a mood, not a map.
ENOUGH_REPORTS, ENOUGH_DAYS = 10, 7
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
class Rhythm:
    reports: int
    days: int
    enough: bool
    # All three are empty until there is enough.
    hours: list[Cell]
    weekdays: list[Cell]
    cells: list[Cell]


@dataclass(frozen=True)
class _Point:
    day: date
    from_hour: int
    level: int


def measure(ctx: Context) -> Rhythm:
    frame = ctx.frame
    points = [
        _Point(
            frame.day_of(each.at), ctx.local(each.at).hour // BAND_HOURS * BAND_HOURS, each.level
        )
        for each in level.since(ctx, ctx.now - LOOK_BACK)
        if each.level
    ]
    days = len({point.day for point in points})
    if len(points) < ENOUGH_REPORTS or days < ENOUGH_DAYS:
        return Rhythm(len(points), days, False, [], [], [])
    return Rhythm(
        len(points),
        days,
        True,
        hours=_cells(((None, p.from_hour), p) for p in points),
        weekdays=_cells(((p.day.weekday(), None), p) for p in points),
        cells=_cells(((p.day.weekday(), p.from_hour), p) for p in points),
    )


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
