"""Calendars as Google, Outlook and Apple write them."""

from datetime import date
from zoneinfo import ZoneInfo

import pytest

from tools.calendar import ics as reader
from tools.calendar.fetching import Unreadable
from tools.calendar.parsing import text_of

OUTLOOK_ZONE = """BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETFROM:+0200
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:+0100
TZOFFSETTO:+0200
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE
"""


def expand(text):
    raw = text if isinstance(text, bytes) else text.encode()
    return reader.expand(text_of(raw), date(2027, 3, 1), date(2027, 4, 10), ZoneInfo("Asia/Tokyo"))


def starts(text):
    found, unread = expand(text)
    assert unread == 0
    return sorted((each["starts_at"][5:16], each["title"]) for each in found)


def test_a_repeat_keeps_its_exceptions_its_moved_turns_and_its_hour_over_a_clock_change(ics):
    at = "TZID=Europe/London:202703"
    text = ics(
        f"UID:a\nSUMMARY:Sync\nDTSTART;{at}01T100000\nDTEND;{at}01T103000\n"
        f"RRULE:FREQ=WEEKLY;UNTIL=20270330T000000Z\nEXDATE;{at}08T100000\n"
        "BEGIN:VALARM\nUID:b\nSUMMARY:Alarm\nTRIGGER:-PT5M\nEND:VALARM",
        f"UID:a\nSUMMARY:Moved\nRECURRENCE-ID;{at}15T100000\nDTSTART;{at}16T140000",
        f"UID:a\nSUMMARY:Sync\nRECURRENCE-ID;{at}22T100000\nDTSTART;{at}22T100000\nSTATUS:CANCELLED",
    )
    expected = [("03-01T10:00", "Sync"), ("03-16T14:00", "Moved"), ("03-29T09:00", "Sync")]
    assert starts(text) == expected


def test_zones_by_windows_name_by_own_definition_and_floating(ics):
    text = ics(
        'SUMMARY:a\nDTSTART;TZID="Pacific Standard Time":20270302T090000',
        "SUMMARY:b\nDTSTART;TZID=Customized Time Zone:20270402T090000",
        "SUMMARY:c\nDTSTART:20270403T090000",
        head=OUTLOOK_ZONE,
    )
    assert starts(text) == [("03-02T17:00", "a"), ("04-02T07:00", "b"), ("04-03T00:00", "c")]


def test_what_is_called_off_or_declined_is_left_out(ics):
    when = "\nDTSTART:20270302T090000Z"
    text = ics(
        f"SUMMARY:Canceled: Budget{when}",
        f"SUMMARY:No{when}\nATTENDEE;PARTSTAT=DECLINED:mailto:me@example.org",
        f"SUMMARY:Yes{when}\nATTENDEE;CN=Bo;PARTSTAT=DECLINED:mailto:bo@example.org",
        head="X-WR-CALNAME:me@example.org\nX-WR-TIMEZONE:Not/A_Zone\n",
    )
    assert starts(text) == [("03-02T09:00", "Yes")]
    assert starts(ics(f"SUMMARY:x{when}", head="METHOD:CANCEL\n")) == []


def test_all_day_events_are_dates_however_they_are_written(ics):
    found, _ = expand(
        ics(
            "DTSTART;VALUE=DATE:20270305",
            "DTSTART;VALUE=DATE:19900305\nDTEND;VALUE=DATE:19900306\nRRULE:FREQ=YEARLY",
            "DTSTART;TZID=Tokyo Standard Time:20270305T000000\n"
            "DTEND;TZID=Tokyo Standard Time:20270306T000000\nX-MICROSOFT-CDO-ALLDAYEVENT:TRUE",
        )
    )
    days = [(each["all_day"], each["starts_at"][:13], each["ends_at"][:13]) for each in found]
    assert days == [(True, "2027-03-05T00", "2027-03-06T00")] * 3


def test_a_bad_or_endless_entry_is_counted_and_costs_no_other(ics, monkeypatch):
    monkeypatch.setattr(reader, "SERIES_SECONDS", 0.2)
    found, unread = expand(
        ics(
            "SUMMARY:good\nDTSTART:20270302T090000Z",
            "SUMMARY:no start",
            "DTSTART:next tuesday",
            "DTSTART;TZID=Nowhere Time:20270302T090000",
            "DTSTART:19700101T000000Z\nRRULE:FREQ=SECONDLY",
        )
    )
    assert ([each["title"] for each in found], unread) == (["good"], 4)


def test_it_reads_the_same_however_it_was_saved(ics):
    text = ics("SUMMARY:Café\\, then\n  home\nDTSTART:20270302T090000Z")
    windows = text.replace("\n", "\r\n")
    saved = [windows.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")]
    saved += [text.encode().replace(b"\xc3", b"\xc3\r\n "), text.replace("\n", "\r").encode()]
    saved += [text.rstrip().encode(), f"My calendar\n\n{text}".replace("SUMMARY", "summary")]
    for raw in saved:
        assert starts(raw) == [("03-02T09:00", "Café, then home")]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"PK\x03\x04", "zip"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (b"", "isn't an iCalendar"),
        (b"BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMM", "cut off"),
    ],
)
def test_what_is_no_calendar_is_refused_by_its_cause(raw, cause):
    with pytest.raises(Unreadable, match=cause):
        text_of(raw)


@pytest.mark.parametrize(
    ("start", "last"),
    [
        (";TZID=Europe/Berlin:20270301T100000", "03-03T09:00"),
        (";TZID=America/Los_Angeles:20270301T200000", "03-04T04:00"),
        (";TZID=Asia/Tokyo:20270301T080000", "03-02T23:00"),
        (":20270301T100000", "03-03T01:00"),
        (";VALUE=DATE:20270301", "03-03T00:00"),
    ],
)
def test_a_repeat_that_ends_on_a_date_includes_that_day(ics, start, last):
    found = starts(ics(f"SUMMARY:Physio\nDTSTART{start}\nRRULE:FREQ=DAILY;UNTIL=20270303"))
    assert len(found) == 3 and found[-1][0] == last


def test_exchanges_utc_its_spaced_rule_and_a_bare_cancellation(ics):
    at = 'TZID="tzone://Microsoft/Utc":202703'
    text = ics(
        f"UID:a\nSUMMARY:Stand-up\nDTSTART;{at}01T100000\nEXDATE;{at}02T100000\n"
        "RRULE:FREQ=WEEKLY;COUNT=4;BYDAY=MO, TU",
        f"UID:a\nRECURRENCE-ID;{at}08T100000\nSTATUS:CANCELLED",
    )
    assert starts(text) == [("03-01T10:00", "Stand-up"), ("03-09T10:00", "Stand-up")]


def test_an_answer_in_lower_case_still_declines(ics):
    text = ics("DTSTART:20270301T100000Z\nATTENDEE;PARTSTAT=declined:mailto:me@example.org")
    assert len(starts(text)) == 1
    assert starts(text.replace("BEGIN:VEVENT", "X-WR-CALNAME:me@example.org\nBEGIN:VEVENT")) == []
