"""An exported file rings when Pattern would, as another reader works it out."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events
from dateutil.rrule import rrulestr

from tools.calendar.repeats import in_parts, rule_of
from tools.calendar.writing import as_ics
from tools.when import Recurrence

LONDON = ZoneInfo("Europe/London")


async def test_alarms_follow_repeats_skips_leads_and_zones_and_name_no_drug(person):
    await person.says("remind me every monday at 8am to take my elvanse")
    await person.says("skip the next one")
    await person.says("add the tax talk friday at 4pm to my calendar")
    await person.says("timer 10 minutes")
    text = as_ics((await person.calls("calendar.export"))["alarms"])
    assert b"elvanse" not in text.lower() and b"BEGIN:VTIMEZONE" in text
    query = recurring_ical_events.of(icalendar.Calendar.from_ical(text))
    rings = sorted(
        (f"{(event.start + alarm['TRIGGER'].dt).astimezone(UTC):%m-%d %H:%M}", event["SUMMARY"])
        for event in query.between((2027, 3, 2), (2027, 4, 1))
        for alarm in event.walk("VALARM")
    )
    assert rings == [
        ("03-05 15:45", "the tax talk"),
        ("03-05 16:00", "the tax talk"),
        ("03-15 08:00", "your morning dose"),
        ("03-22 08:00", "your morning dose"),
        ("03-29 07:00", "your morning dose"),
    ]


async def test_a_repeat_with_no_fixed_hours_is_written_out(person):
    await person.says("remind me every 5 hours to stretch")
    result = await person.calls("calendar.export")
    assert (result["written_out"], len(result["alarms"])) == (1, 14 * 24 // 5)


def test_each_rule_gives_the_very_turns_of_its_repeat():
    start = datetime(2027, 1, 6, 12, tzinfo=LONDON)
    end = start + timedelta(days=800)
    for fields in [
        {"unit": "day", "times": (time(8), time(20, 30)), "until": date(2027, 4, 2)},
        {"unit": "day", "every": 3, "weekdays": (0, 4)},
        {"unit": "week", "every": 2, "weekdays": (0, 6)},
        {"unit": "month", "positions": (1, 15, -1)},
        {"unit": "month", "positions": (30,)},
        {"unit": "month", "every": 3, "positions": (31,)},
        {"unit": "month", "positions": (2,), "weekdays": (1,)},
        {"unit": "month", "positions": (-1,), "weekdays": (0, 1, 2, 3, 4)},
        {"unit": "year", "anchor": date(2027, 2, 1), "positions": (29,)},
        {"unit": "minute", "every": 90, "closes": time(17), "weekdays": (2,)},
    ]:
        repeat = Recurrence(**{"anchor": date(2027, 1, 1), "times": (time(9),), **fields})
        own, at = [], start
        while (at := repeat.after(at, LONDON)) and at < end:
            own.append(at)
        rules = [
            rrulestr(rule_of(part, LONDON), dtstart=part.after(start, LONDON))
            for part in in_parts(repeat)
        ]
        assert sorted(t for rule in rules for t in takewhile(end.__gt__, rule)) == own, fields
