"""Holidays by name, and the date on which each falls in a year."""

from collections.abc import Callable
from datetime import date, timedelta

from tools.when.cursor import Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.meaning import Day, Meaning
from tools.when.wallclock import DAY, add_months, weekday_from
from tools.when.words import ARRIVALS, DETERMINERS, WEEKDAYS, words
from tools.when.years import YEARS, trailing_year
from tools.when.zones import country_of

Holiday = Callable[[int], date]
MONDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = 0, 3, 4, 5, 6


def _fixed(month: int, day: int) -> Holiday:
    return lambda year: date(year, month, day)


def _first(weekday: int, month: int, day: int) -> Holiday:
    """The first such weekday on or after a date."""
    return lambda year: weekday_from(date(year, month, day), weekday)


def _easter(days: int) -> Holiday:
    def on(year: int) -> date:
        from dateutil.easter import easter

        return easter(year) + timedelta(days=days)

    return on


def _islamic(month: int, day: int) -> Holiday:
    """By the tabular calendar. The day that is observed depends on sighting the moon."""

    def on(year: int) -> date:
        epoch = date(622, 7, 18).toordinal()
        near = (year - 622) * 33 // 32
        into_year = (59 * (month - 1) + 1) // 2 + day - 1
        starts = (epoch + 354 * (n - 1) + (3 + 11 * n) // 30 for n in range(near - 1, near + 4))
        days = (date.fromordinal(start + into_year) for start in starts)
        return next(day for day in days if day.year == year)

    return on


_ANYWHERE: dict[str, Holiday] = {
    "new year|new year's": _fixed(1, 1),
    "new year's eve|new year eve|nye|hogmanay": _fixed(12, 31),
    "valentine's|st valentine's|valentine day": _fixed(2, 14),
    "international women's day|women's day": _fixed(3, 8),
    "st patrick's|st patrick|st paddy's": _fixed(3, 17),
    "april fool's|april fool": _fixed(4, 1),
    "earth day": _fixed(4, 22),
    "st george's|st george": _fixed(4, 23),
    "anzac day": _fixed(4, 25),
    "may day|international worker's day": _fixed(5, 1),
    "cinco de mayo": _fixed(5, 5),
    "juneteenth": _fixed(6, 19),
    "canada day": _fixed(7, 1),
    "australia day": _fixed(1, 26),
    "groundhog day": _fixed(2, 2),
    "bastille day": _fixed(7, 14),
    "halloween|hallowe'en|all hallows eve": _fixed(10, 31),
    "all saints day": _fixed(11, 1),
    "all souls day": _fixed(11, 2),
    "bonfire night|guy fawkes|guy fawkes night": _fixed(11, 5),
    "veteran's day|remembrance day|armistice day": _fixed(11, 11),
    "christmas eve": _fixed(12, 24),
    "christmas": _fixed(12, 25),
    "boxing day": _fixed(12, 26),
    "shrove tuesday|pancake day|mardi gras": _easter(-47),
    "ash wednesday": _easter(-46),
    "mothering sunday": _easter(-21),
    "palm sunday": _easter(-7),
    "maundy thursday": _easter(-3),
    "good friday": _easter(-2),
    "easter saturday|holy saturday": _easter(-1),
    "easter|easter sunday": _easter(0),
    "easter monday": _easter(1),
    "ascension day": _easter(39),
    "pentecost|whit sunday": _easter(49),
    "eid al fitr|eid ul fitr": _islamic(10, 1),
    "eid al adha|eid ul adha": _islamic(12, 10),
    "martin luther king day|martin luther king jr day|mlk day": _first(MONDAY, 1, 15),
    "president's day|washington's birthday": _first(MONDAY, 2, 15),
    "arbor day": _first(FRIDAY, 4, 24),
    "memorial day": _first(MONDAY, 5, 25),
    "columbus day|indigenous people's day": _first(MONDAY, 10, 8),
    "black friday": _first(FRIDAY, 11, 23),
    "cyber monday": _first(MONDAY, 11, 26),
}

# These fall on different days in different countries.
_LOCAL: dict[str, dict[str, Holiday]] = {
    "mother's day": {"US CA AU NZ DE IT IN JP": _first(SUNDAY, 5, 8), "GB IE": _easter(-21)},
    "father's day": {"US CA GB IE IN JP": _first(SUNDAY, 6, 15), "AU NZ": _first(SUNDAY, 9, 1)},
    "thanksgiving": {"US GB IE AU NZ": _first(THURSDAY, 11, 22), "CA": _first(MONDAY, 10, 8)},
    "labor day|labour day": {"US CA": _first(MONDAY, 9, 1), "DE FR IT ES IN": _fixed(5, 1)},
    "independence day": {"US": _fixed(7, 4), "IN": _fixed(8, 15)},
}


# Their New Year or Easter is not the one above.
_OTHER_CALENDARS = words("chinese lunar jewish islamic persian orthodox")


def _spellings(names: str) -> str:
    forms = [form for name in names.split("|") for form in (name, name.replace("'", ""))]
    return "|".join([*forms, *(f"{form} day" for form in forms)])


NAMES = Lexicon({_spellings(names): names for names in [*_ANYWHERE, *_LOCAL]})


def _date_in(names: str, country: str | None) -> Holiday | None:
    """None where the country's date isn't known. With no country, the US date."""
    if names in _ANYWHERE:
        return _ANYWHERE[names]
    dates = _LOCAL[names].items()
    return next((on for countries, on in dates if (country or "US") in countries.split()), None)


def holiday(cursor: Cursor, frame: Frame) -> Meaning | None:
    before = cursor.peek(-1).word
    which = cursor.take("next", "this", "last")
    year_first = cursor.number(YEARS[0], YEARS[-1])
    names = cursor.longest(NAMES)
    if names is None or before in _OTHER_CALENDARS:
        return None
    last_word = cursor.peek(-1).word
    in_year = year_first or cursor.attempt(trailing_year)
    offered = cursor.intro or cursor.expected or which or in_year or before in ARRIVALS
    placed = (
        offered
        or before in ("after", "before", "from", "every", "year's")
        or last_word in ("day", "eve")
    )
    placed = placed or (last_word in WEEKDAYS and before not in DETERMINERS)
    clear = cursor.at_pause_or_number or (cursor.expected and cursor.intro)
    if not (placed and clear):
        return None
    falls = _date_in(names, country_of(frame.zone))
    if falls is None:
        return Meaning(refusal="That holiday's date differs by country, so tell me the date.")
    if in_year is not None:
        return Meaning(day=Day.fixed(falls(in_year))) if in_year in YEARS else None
    day = Day(_next_of(falls))
    floors = {"next": frame.today + DAY, "last": add_months(frame.today, -12)}
    return Meaning(day=day.counted_from(floors[which]) if which in floors else day)


def _next_of(falls: Holiday) -> Callable[[date], date]:
    def on(floor: date) -> date:
        if floor.year not in YEARS:
            raise OverflowError("year out of range")
        return day if (day := falls(floor.year)) >= floor else falls(floor.year + 1)

    return on
