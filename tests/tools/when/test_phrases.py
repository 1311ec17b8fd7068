"""Each kind of time phrase, said at 10:00 on Tuesday 2 March 2027."""

from datetime import timedelta

import pytest

from tools.when import ImpossibleTime, find


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("at 4", "2027-03-02 16:00"),
        ("@5", "2027-03-02 17:00"),
        ("3ish", "2027-03-02 15:00"),
        ("half 7", "2027-03-02 19:30"),
        ("at quarter to five", "2027-03-02 16:45"),
        ("at twenty past 11", "2027-03-02 11:20"),
        ("at six oh five", "2027-03-02 18:05"),
        ("at nine fifteen pm", "2027-03-02 21:15"),
        ("at 4.45 p.m.", "2027-03-02 16:45"),
        ("at 07:30", "2027-03-03 07:30"),
        ("at 1400hrs", "2027-03-02 14:00"),
        ("at 615pm", "2027-03-02 18:15"),
        ("noon", "2027-03-02 12:00"),
        ("at midnight", "2027-03-03 00:00"),
        ("after lunch", "2027-03-02 13:30"),
        ("first thing", "2027-03-03 08:00"),
        ("by end of day", "2027-03-02 23:59"),
        ("8 in the evening", "2027-03-02 20:00"),
        ("at 3pm EST", "2027-03-02 20:00"),
        ("tomorrow at 8pm Tokyo time", "2027-03-03 11:00"),
        ("at 18:00 UTC+2", "2027-03-02 16:00"),
        ("in 20", "2027-03-02 10:20"),
        ("in a couple of hours", "2027-03-02 12:00"),
        ("in 10-15 mins", "2027-03-02 10:10"),
        ("in three quarters of an hour", "2027-03-02 10:45"),
        ("in a week's time", "2027-03-09 10:00"),
        ("in 2 days at 5", "2027-03-04 17:00"),
        ("this time tomorrow", "2027-03-03 10:00"),
        ("tmrw", "2027-03-03"),
        ("2moro at 9", "2027-03-03 09:00"),
        ("tomoz 5", "2027-03-03 17:00"),
        ("tommorow morning", "2027-03-03 09:00"),
        ("tonite", "2027-03-02 20:00"),
        ("wensday", "2027-03-03"),
        ("thurs. at 6", "2027-03-04 18:00"),
        ("on tuesday", "2027-03-09"),
        ("tuesday at 5pm", "2027-03-02 17:00"),
        ("tuesday at 9", "2027-03-09 09:00"),
        ("this friday", "2027-03-05"),
        ("next friday", "2027-03-12"),
        ("a week on friday at 3", "2027-03-12 15:00"),
        ("before friday", "2027-03-04"),
        ("friday night at 1", "2027-03-06 01:00"),
        ("thursday next week", "2027-03-11"),
        ("in 3 weeks on monday", "2027-03-22"),
        ("in 5 working days", "2027-03-09"),
        ("on the 1st", "2027-04-01"),
        ("on the 12th day of next month", "2027-04-12"),
        ("on friday the 13th", "2027-08-13"),
        ("on the second tuesday of may", "2027-05-11"),
        ("the first week of june on thursday", "2027-06-03"),
        ("at the end of the month", "2027-03-31"),
        ("on the twenty-first of April", "2027-04-21"),
        ("on Sep 5, 2028 at 2pm", "2028-09-05 14:00"),
        ("on 9 June next year", "2028-06-09"),
        ("on 23SEP28", "2028-09-23"),
        ("on 2027-11-05T09:15:00", "2027-11-05 09:15"),
        ("on 20271105T091500", "2027-11-05 09:15"),
        ("on good friday", "2027-03-26"),
        ("2 days before christmas", "2027-12-23"),
        ("on mother's day", "2027-03-07"),
    ],
)
def test_the_phrase_is_read_and_lifted_out_whole(text, expected, said_at, shown):
    when = find(f"remind me {text} to ring Sam", said_at())
    assert shown(when) == expected
    assert when.rest == "remind me to ring Sam"


@pytest.mark.parametrize(
    ("now", "text", "expected"),
    [
        ("01:30", "tomorrow at 2", "2027-03-02 14:00"),
        ("01:30", "tomorrow at 2am", "2027-03-03 02:00"),
        ("01:30", "today at 3pm", "2027-03-02 15:00"),
        ("01:30", "this afternoon", "2027-03-02 15:00"),
        ("01:30", "tonight at 2", "2027-03-02 02:00"),
        ("01:30", "tonight at 9", "2027-03-02 21:00"),
        ("01:30", "at 2", "2027-03-02 02:00"),
        ("10:00", "today at 8", "2027-03-02 20:00"),
        ("16:00", "at 3", "2027-03-03 15:00"),
        ("21:10", "tonight", "2027-03-02 22:00"),
        ("23:00", "tonight at 1", "2027-03-03 01:00"),
        ("23:00", "at 3", "2027-03-03 15:00"),
        ("23:00", "at 7", "2027-03-03 07:00"),
        ("23:00", "wake me at 5", "2027-03-03 05:00"),
        ("23:00", "dinner at 7", "2027-03-03 19:00"),
    ],
)
def test_an_hour_is_read_from_where_the_person_is_in_their_day(now, text, expected, said_at, shown):
    assert shown(find(text, said_at(f"2027-03-02 {now}"))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("yesterday", "2027-03-01"),
        ("3 Jan 2020", "2020-01-03"),
        ("today at 8am", "2027-03-02 08:00"),
        ("2 hours ago", "2027-03-02 08:00"),
    ],
)
def test_a_past_time_is_not_moved_into_the_future(text, expected, said_at, shown):
    assert shown(find(text, said_at())) == expected


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("on 30 Feb 2027", "February 2027 has no 30th."),
        ("on the 31st of next month", "April 2027 has no 31st."),
        ("at 25:70", "25:70 isn't a time of day."),
        ("on the 32nd", "No month has a 32nd."),
        ("on Monday 9 March", "9 March 2027 is a Tuesday, not a Monday."),
        ("in 99999999 years", "That is too far away for me to keep."),
        ("tomorrow and friday", "That is two different times; tell me them one at a time."),
    ],
)
def test_an_impossible_time_is_refused_with_its_cause(text, sentence, said_at):
    with pytest.raises(ImpossibleTime) as refusal:
        find(f"remind me {text}", said_at())
    assert str(refusal.value) == sentence


def test_day_and_month_follow_the_locale_unless_only_one_order_exists(said_at, shown):
    assert shown(find("on 5/4", said_at(day_first=True))) == "2027-04-05"
    assert shown(find("on 5/4", said_at(day_first=False))) == "2027-05-04"
    assert shown(find("on 22/04", said_at(day_first=False))) == "2027-04-22"
    assert shown(find("on 04/22", said_at(day_first=True))) == "2027-04-22"


def test_hours_elapse_across_a_clock_change_and_days_keep_the_clock(said_at, shown):
    eve = said_at("2027-03-27 12:00")
    assert shown(find("in 24 hours", eve)) == "2027-03-28 13:00"
    assert shown(find("in 1 day", eve)) == "2027-03-28 12:00"
    assert find("in 5 secs", eve).offset == timedelta(seconds=5)


def test_a_time_in_the_repeated_hour_is_the_one_still_to_come(said_at):
    when = find("at 1:15am", said_at("2027-10-31 01:40"))
    assert when.at.isoformat() == "2027-10-31T01:15:00+00:00"
