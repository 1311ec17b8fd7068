"""Writes exported reminders as an iCalendar file."""

from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import icalendar

# How far ahead the file spells out each zone's clock changes.
ZONES_COVER = timedelta(days=3660)


def as_ics(alarms: list[dict[str, Any]]) -> bytes:
    """`alarms` is from the result of `calendar.export`."""
    calendar = icalendar.Calendar()
    calendar.add("VERSION", "2.0")
    calendar.add("PRODID", "-//Pattern//Reminders//EN")
    calendar.add("X-WR-CALNAME", "Pattern")
    repeats = [alarm for alarm in alarms if alarm["zone"] != "UTC"]
    for zone in sorted({alarm["zone"] for alarm in repeats}):
        first = min(date.fromisoformat(alarm["start"][:10]) for alarm in repeats) - timedelta(7)
        rules = icalendar.Timezone.from_tzinfo(ZoneInfo(zone), zone, first, first + ZONES_COVER)
        calendar.add_component(rules)
    for alarm in alarms:
        calendar.add_component(_event(alarm))
    return bytes(calendar.to_ical())


def _event(alarm: dict[str, Any]) -> icalendar.Event:
    def local(instant: str) -> datetime:
        return datetime.fromisoformat(instant).astimezone(ZoneInfo(alarm["zone"]))

    event = icalendar.Event()
    event.add("UID", alarm["uid"])
    event.add("DTSTAMP", datetime.now(UTC))
    event.add("SUMMARY", alarm["title"])
    event.add("DTSTART", local(alarm["start"]))
    event.add("DURATION", timedelta(minutes=alarm["minutes"]))
    event.add("TRANSP", "TRANSPARENT")
    if alarm["rule"]:
        event.add("RRULE", icalendar.vRecur.from_ical(alarm["rule"]))
    for instant in alarm["without"]:
        event.add("EXDATE", local(instant))
    for lead in alarm["leads"]:
        ring = icalendar.Alarm()
        ring.add("ACTION", "DISPLAY")
        ring.add("DESCRIPTION", alarm["title"])
        ring.add("TRIGGER", timedelta(seconds=-lead))
        event.add_component(ring)
    return event
