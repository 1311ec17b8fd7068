"""Repeats: how they are read, read back, stored and stepped through."""

from datetime import UTC, date, datetime, time

import pytest

from tools.when import ImpossibleTime, Recurrence, find


@pytest.mark.parametrize(
    ("text", "described", "first"),
    [
        ("every morning", "every day at 9:00 am", "03-03 09:00"),
        ("every night at 11", "every day at 11:00 pm", "03-02 23:00"),
        ("weekdays at 8:30", "every weekday at 8:30 am", "03-03 08:30"),
        ("on weekends", "every Saturday and Sunday", "03-06"),
        ("mon wed fri at 7", "every Monday, Wednesday and Friday at 7:00 am", "03-03 07:00"),
        ("mondays", "every Monday", "03-08"),
        (
            "every other thursday at 7pm till 3 Apr",
            "every other Thursday at 7:00 pm, until 3 Apr",
            "03-04 19:00",
        ),
        ("every 3 days at 9", "every 3 days at 9:00 am", "03-03 09:00"),
        ("fortnightly", "every other Tuesday", "03-02"),
        ("on the last day of the month", "on the last day of every month", "03-31"),
        ("on the first monday of the month", "on the first Monday of every month", "04-05"),
        ("every month on the last friday", "on the last Friday of every month", "03-26"),
        ("at the start of each month", "on the 1st of every month", "04-01"),
        ("on the 1st and 15th", "on the 1st and 15th of every month", "03-15"),
        ("every year on 9 june", "every year on the 9th of June", "06-09"),
        ("every 2 hours between 9 and 5", "every 2 hours from 9:00 am to 5:00 pm", "03-02 11:00"),
        ("hourly 9-5 mon-fri", "every hour on weekdays from 9:00 am to 5:00 pm", "03-02 11:00"),
        ("every 30 minutes", "every 30 minutes", "03-02 10:30"),
        ("every 10 min for an hour", "every 10 minutes, until 2 Mar at 11:00 am", "03-02 10:10"),
        ("at 8am and 8pm every day", "every day at 8:00 am and 8:00 pm", "03-02 20:00"),
        ("twice a day at 9 and 9", "every day at 9:00 am and 9:00 pm", "03-02 21:00"),
        ("every day except sunday", "every day except Sunday", "03-02"),
        ("at 9 for 10 days", "every day at 9:00 am, until 12 Mar", "03-03 09:00"),
        ("every day at 9am 5 times", "every day at 9:00 am, until 7 Mar", "03-03 09:00"),
        ("every hour from 2pm", "every hour", "03-02 14:00"),
        ("every 8 hours for 5 days", "every 8 hours, until 7 Mar at 10:00 am", "03-02 18:00"),
        ("every day from monday to friday", "every weekday", "03-02"),
        ("every day from 5 march to 10 march", "every day, until 10 Mar", "03-05"),
        ("daily starting monday", "every day", "03-08"),
        ("every friday night at 1", "every Saturday at 1:00 am", "03-06 01:00"),
    ],
)
def test_a_repeat_is_read_back_as_it_was_meant(text, described, first, said_at, shown):
    when = find(f"remind me {text} to stretch", said_at())
    assert when.repeat.describe() == described
    assert shown(when) == f"2027-{first}"
    assert when.rest == "remind me to stretch"
    assert Recurrence.model_validate_json(when.repeat.model_dump_json()) == when.repeat


@pytest.mark.parametrize(
    "text",
    [
        "every 30 seconds",
        "every full moon",
        "every few days",
        "twice a day",
        "3 times a week",
        "every day except holidays",
        "every day until the rash clears",
        "every monday at 9 and friday at 5",
        "every day at 8 to take it and again at 8pm",
        "every day to walk except on holidays",
        "every easter",
        "every day at 9am EST",
        "every day until yesterday",
    ],
)
def test_a_repeat_that_cannot_be_kept_is_refused_and_not_bent(text, said_at):
    with pytest.raises(ImpossibleTime):
        find(f"remind me {text}", said_at())


def test_the_parts_of_a_repeat_may_stand_apart(said_at):
    when = find("every weekday take meds at 8:30 until 1 April", said_at())
    assert when.repeat.describe() == "every weekday at 8:30 am, until 1 Apr"
    assert when.rest == "take meds"


def test_nagging_is_left_for_the_caller(said_at):
    assert find("nag me every 10 min until i do it", said_at()).rest == "nag me until i do it"


def test_a_repeat_with_no_time_waits_to_be_given_one(said_at):
    frame = said_at()
    repeat = find("mondays", frame).repeat
    assert repeat.times == () and repeat.after(frame.now, frame.zone) is None
    assert repeat.at_times(time(9)).after(frame.now, frame.zone) == said_at("2027-03-08 09:00").now


def test_a_window_rests_overnight_and_at_the_weekend(said_at, turns):
    friday = said_at("2027-03-05 16:00")
    when = find("every 2 hours between 9 and 5 on weekdays", friday)
    assert turns(when, friday, 2) == ["2027-03-05 17:00+0000", "2027-03-08 09:00+0000"]


def test_two_times_on_one_day_fire_once_each(said_at, turns):
    when = find("remind me at 3 and 5 to stir it", said_at())
    assert turns(when, said_at(), 9) == ["2027-03-02 15:00+0000", "2027-03-02 17:00+0000"]


def test_a_time_that_the_clocks_skip_fires_once_at_the_shifted_time(said_at, turns):
    eve = said_at("2027-03-27 12:00")
    when = find("every day at 1:30am", eve)
    assert turns(when, eve, 2) == ["2027-03-28 02:30+0100", "2027-03-29 01:30+0100"]


def test_a_time_that_the_clocks_repeat_fires_once(said_at, turns):
    eve = said_at("2027-10-30 12:00")
    when = find("every day at 1:30am", eve)
    assert turns(when, eve, 2) == ["2027-10-31 01:30+0100", "2027-11-01 01:30+0000"]


def test_hours_between_doses_stay_even_across_a_clock_change(said_at, turns):
    eve = said_at("2027-03-27 16:00")
    when = find("every 6 hours", eve)
    assert turns(when, eve, 2) == ["2027-03-27 22:00+0000", "2027-03-28 05:00+0100"]


def test_a_repeat_follows_a_traveller(said_at):
    repeat = find("every day at 8am", said_at()).repeat
    tokyo = said_at("2027-03-10 07:00", "Asia/Tokyo")
    assert repeat.after(tokyo.now, tokyo.zone).isoformat() == "2027-03-10T08:00:00+09:00"


def test_a_turn_thousands_of_years_on_is_found_without_walking_there(said_at):
    zone = said_at().zone
    repeat = find("every minute", said_at()).repeat
    assert repeat.after(datetime(9000, 1, 1, tzinfo=UTC), zone).minute == 1
    assert repeat.after(datetime.max.replace(tzinfo=UTC), zone) is None


def test_a_stored_repeat_keeps_its_meaning(said_at):
    stored = """{"unit": "month", "anchor": "2027-01-01", "times": ["09:00:00"],
                 "weekdays": [4], "positions": [-1], "until": "2027-03-26"}"""
    repeat, frame = Recurrence.model_validate_json(stored), said_at()
    last = repeat.after(frame.now, frame.zone)
    assert last.date() == date(2027, 3, 26)
    assert repeat.after(last, frame.zone) is None
