"""Studies of the person's days: energy by weekday and hour, and what goes with a kind of day."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from functools import partial
from statistics import fmean

from sqlalchemy import select

from memory.messages import PERSON, Message
from tools.care.tables import CareEntry
from tools.context import Context
from tools.energy import level
from tools.energy.rhythm import BAND_HOURS, CLEAR_GAP
from tools.energy.tables import Report
from tools.meds.tables import Dose
from tools.patterns.days import DAY_KINDS, DayKind
from tools.patterns.study import Case, Contrast, Study
from tools.when.wording import WEEKDAYS, time_of_day

# Averages of energy are kept in quarters of a step, as whole numbers.
QUARTERS = 4
# One day in four.
CLEAR_SHARE = 0.25
# The tag of a pattern about times of day, which bears on any plan for a day.
HOURS = "hours"


def studies(ctx: Context, since: datetime) -> Iterator[Study]:
    frame = ctx.frame
    days: dict[date, list[Report]] = defaultdict(list)
    bands: dict[tuple[date, int], list[Report]] = defaultdict(list)
    for report in level.since(ctx, since):
        if report.level:
            day, hour = frame.day_of(report.at), ctx.local(report.at).hour
            days[day].append(report)
            bands[day, hour // BAND_HOURS * BAND_HOURS].append(report)
    energy = partial(Study, least_gap=CLEAR_GAP * QUARTERS, signs=(-1, 1))
    by_weekday = [_energy(reports, WEEKDAYS[day.weekday()]) for day, reports in days.items()]
    yield energy("energy by weekday", "energy", by_weekday, word=_word_weekday)
    by_hour = [_energy(reports, str(hour)) for (_, hour), reports in bands.items()]
    yield energy("energy by hour", "energy", by_hour, word=_word_hour, tags=(HOURS,))

    meals, doses, logged = _skips(ctx, since)
    if not (days or meals or doses):
        return
    for kind in DAY_KINDS.values():
        if kind.category is None:
            continue
        group = dict.fromkeys(kind.days(ctx, frame.day_of(since), frame.today), kind.name)
        cases = [_energy(reports, group.get(day, "")) for day, reports in days.items()]
        yield energy(f"energy, {kind.name}", kind.category, cases, word=_word_kind(kind))
        for thing, category, skips in (("meal", "food", meals), ("dose", "meds", doses)):
            if skips and kind.category not in (category, "body"):
                cases = [
                    Case(ctx.start_of(day), group.get(day, ""), day in skips, skips.get(day, ""))
                    for day in sorted(logged.union(days))
                ]
                word = _word_skips(kind, thing)
                yield Study(f"{thing}s, {kind.name}", category, cases, CLEAR_SHARE, word, better=-1)


def _energy(reports: list[Report], group: str) -> Case:
    """Several reports count once, so that one afternoon of complaints doesn't make a pattern."""
    average = fmean(report.level or 0 for report in reports)
    return Case(reports[0].at, group, round(average * QUARTERS), f"energy {average:.2g} of 5")


def _skips(ctx: Context, since: datetime) -> tuple[dict[date, str], dict[date, str], set[date]]:
    """The days with a skipped meal, those with a skipped dose, and all with a sign of life."""
    run, day_of = ctx.session.execute, ctx.frame.day_of
    care = run(
        select(CareEntry.at, CareEntry.skipped, CareEntry.detail).where(CareEntry.at > since)
    )
    entries, taken = care.all(), run(select(Dose.at, Dose.state).where(Dose.at > since)).all()
    meals = {day_of(at): f"{detail} noted as skipped" for at, skipped, detail in entries if skipped}
    doses = {day_of(at): "a dose noted as skipped" for at, state in taken if state == "skipped"}
    told = select(Message.at).where(Message.at > since, Message.speaker == PERSON)
    spoke = run(told).all() if meals or doses else []
    return meals, doses, {day_of(row.at) for row in (*entries, *taken, *spoke)}


def _word_energy(when: str, found: Contrast, otherwise: str) -> str:
    way = "higher" if found.sign > 0 else "lower"
    inside, outside = found.inside / QUARTERS, found.outside / QUARTERS
    return (
        f"Your energy tends to be {way} {when}: "
        f"about {inside:.1f} of 5, against {outside:.1f} {otherwise}."
    )


def _word_weekday(found: Contrast) -> str:
    return _word_energy(DAY_KINDS[found.group].label, found, "on other days")


def _word_hour(found: Contrast) -> str:
    start, end = (time_of_day(time((int(found.group) + more) % 24)) for more in (0, BAND_HOURS))
    return _word_energy(f"from {start} to {end}", found, "at other times")


def _word_kind(kind: DayKind) -> Callable[[Contrast], str]:
    return lambda found: _word_energy(kind.label, found, "on other days")


def _word_skips(kind: DayKind, thing: str) -> Callable[[Contrast], str]:
    return lambda _found: f"A {thing} slips past more easily {kind.label} than on other days."
