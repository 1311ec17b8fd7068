"""Lays the energy map out in rows, and says what stands out in it."""

from datetime import time

from tools.context import Context
from tools.energy import rhythm
from tools.when.wording import WEEKDAY_NAMES, time_of_day

DAYS = [name[:3] for name in WEEKDAY_NAMES]
SCALE = "where 1 is empty and 5 is full"


def claims(found: rhythm.Rhythm) -> str:
    """Empty if nothing stands out."""
    said = []
    if hours := rhythm.extremes(found.hours):
        high, low = map(band, hours)
        said.append(f"Your energy tends to be highest {high}, and lowest {low}.")
    if days := rhythm.extremes(found.weekdays):
        best, worst = (WEEKDAY_NAMES[cell.weekday or 0] for cell in days)
        said.append(f"{best}s run highest, and {worst}s lowest.")
    return " ".join(said)


def band(cell: rhythm.Cell | rhythm.Mood) -> str:
    start = cell.from_hour or 0
    return f"from {_hour(start)} to {_hour(start + rhythm.BAND_HOURS)}"


def rows(ctx: Context, cells: list[rhythm.Cell]) -> list[tuple[str, list[float | None]]]:
    """Each time of day that has a report, with its level on each of `DAYS`."""
    # The small hours come last, as they do in the person's day.
    first = ctx.person.day_starts.hour // rhythm.BAND_HOURS * rhythm.BAND_HOURS
    hours = sorted({cell.from_hour or 0 for cell in cells}, key=lambda h: (h - first) % 24)
    levels = {(cell.weekday, cell.from_hour): cell.level for cell in cells}
    return [(_hour(h), [levels.get((day, h)) for day in range(7)]) for h in hours]


def _hour(hour: int) -> str:
    return time_of_day(time(hour % 24)).replace(":00", "")
