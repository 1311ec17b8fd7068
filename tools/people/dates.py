"""When a yearly date next falls, and on which day to bring it up."""

from calendar import monthrange
from datetime import date, datetime, timedelta
from statistics import mean

from sqlalchemy import select

from tools.context import Context
from tools.energy import rhythm
from tools.events import DIARIES, Diary, Event
from tools.people import circle, losses
from tools.people.tables import YearlyDate
from tools.reply import capital, count
from tools.when import day_name
from tools.when.wording import day_and_month

# Sooner is forgotten again, and later is too late for the post.
EARLIEST, USUAL, LATEST = timedelta(days=10), timedelta(days=7), timedelta(days=3)
# Half a step on the scale of energy, over two of that weekday at least, is worth moving for.
BETTER_BY, SEEN_ON = 0.5, 2

DAY = timedelta(days=1)


def of(ctx: Context, person_id: int | None) -> list[YearlyDate]:
    return list(ctx.session.scalars(select(YearlyDate).filter_by(person_id=person_id)))


def meant(ctx: Context, who: str, what: str) -> list[YearlyDate]:
    """Those of this kind, of everyone whom the words could mean. No words mean the person."""
    owners = [one.id for one in circle.matching(ctx, who)] if who else [None]
    return [row for owner in owners for row in of(ctx, owner) if row.what == what]


def next_on(yearly: YearlyDate, floor: date) -> date:
    """29 February is kept on the 28th in other years, so that it is never late."""
    days = (
        date(year, yearly.month, min(yearly.day, monthrange(year, yearly.month)[1]))
        for year in (floor.year, floor.year + 1)
    )
    return next(day for day in days if day >= floor)


def within(ctx: Context, first: date, last: date) -> list[tuple[date, YearlyDate]]:
    months = {(first + n * DAY).month for n in range(min((last - first).days, 366) + 1)}
    rows = ctx.session.scalars(select(YearlyDate).where(YearlyDate.month.in_(months)))
    found = ((next_on(row, first), row) for row in rows)
    return sorted((pair for pair in found if pair[0] <= last), key=lambda p: (p[0], p[1].id))


def title(ctx: Context, yearly: YearlyDate) -> str:
    return f"{circle.whose(ctx, yearly.person_id)} {yearly.what}"


def as_written(yearly: YearlyDate) -> str:
    return day_and_month(date(2000, yearly.month, yearly.day))


def years(ctx: Context, yearly: YearlyDate, on: date) -> str:
    """As in " (turning 30)", where the first year is known."""
    if not yearly.year or on.year <= yearly.year:
        return ""
    passed = on.year - yearly.year
    is_an_age = yearly.what == "birthday" and not losses.is_in_memory(ctx, yearly)
    return f" (turning {passed})" if is_an_age else f" ({count(passed, 'year')})"


def when(ctx: Context, yearly: YearlyDate, on: date) -> str:
    """As in "Tue 9 Mar, in 7 days (turning 30)"."""
    away = (on - ctx.frame.today).days
    rough = count(round(away / 30.44), "month") if away > 62 else count(away, "day")
    far = {0: "today", 1: "tomorrow"}.get(away, f"in {rough}")
    leap = ", as there's no 29th that year" if on.day != yearly.day else ""
    return f"{day_name(on, ctx.frame)}{leap}, {far}{years(ctx, yearly, on)}"


def calls_for_a_gift(ctx: Context, yearly: YearlyDate) -> bool:
    is_own_birthday = yearly.person_id is None and yearly.what == "birthday"
    return not is_own_birthday and not losses.is_in_memory(ctx, yearly)


def warning_day(ctx: Context, yearly: YearlyDate, on: date) -> tuple[date, bool]:
    """The day for the early word, and whether it was chosen for its energy."""
    first = max(on - EARLIEST, ctx.frame.day_of(yearly.added_at) + DAY)
    usual = max(first, on - USUAL)
    weekdays = rhythm.measure(ctx).weekdays
    levels = {cell.weekday: cell.level for cell in weekdays if cell.days >= SEEN_ON}
    days = [first + n * DAY for n in range((on - LATEST - first).days + 1)]
    if not days or not levels:
        return usual, False
    ordinary = mean(cell.level for cell in weekdays)

    def lift(day: date) -> float:
        return levels.get(day.weekday(), ordinary) - ordinary

    best = max(days, key=lambda day: (lift(day), -abs(day - usual)))
    if lift(best) - lift(usual) < BETTER_BY:
        best = usual
    return best, lift(best) >= BETTER_BY


def _as_events(ctx: Context, start: datetime, end: datetime) -> list[Event]:
    first, last = (ctx.frame.day_of(at) for at in (start, end - timedelta(seconds=1)))
    return [
        Event(
            yearly.ref,
            capital(title(ctx, yearly)) + years(ctx, yearly, on),
            ctx.start_of(on),
            ctx.start_of(on + DAY),
            all_day=True,
            is_busy=False,
        )
        for on, yearly in within(ctx, first, last)
    ]


DIARIES.append(Diary(_as_events, has_hours=False))
