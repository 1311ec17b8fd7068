"""Faults that people met in other reminder tools."""

from tools.when import find


def test_a_bare_hour_minutes_away_is_not_put_off_until_morning(said_at):
    when = find("feed the cat at 9:50", said_at("2027-01-19 21:42", "America/New_York"))
    assert when.at.isoformat() == "2027-01-19T21:50:00-05:00"


def test_a_length_with_no_spaces_is_not_a_clock_time(said_at, shown):
    assert shown(find("check the stew in 3h20m", said_at())) == "2027-03-02 13:20"


def test_12am_is_midnight_and_12pm_is_noon(said_at, shown):
    assert shown(find("lights out at 12am", said_at())) == "2027-03-03 00:00"
    assert shown(find("eat at 12pm", said_at())) == "2027-03-02 12:00"


def test_an_ordinal_in_a_title_is_not_a_day_of_the_month(said_at):
    assert find("get a cake for the 40th anniversary", said_at()) is None
    assert find("get a cake for the 21st party", said_at()) is None


def test_a_monthly_repeat_fits_into_february_and_then_returns_to_its_day(said_at, turns):
    frame = said_at("2027-01-10 12:00")
    when = find("pay the garage on the 30th of each month at 10am", frame)
    assert turns(when, frame, 3) == [
        "2027-01-30 10:00+0000",
        "2027-02-28 10:00+0000",
        "2027-03-30 10:00+0100",
    ]


def test_a_daily_repeat_keeps_its_hour_when_the_clocks_go_forward(said_at, turns):
    frame = said_at("2027-03-26 21:00", "Europe/Berlin")
    when = find("inhaler daily at 7am", frame)
    assert turns(when, frame, 2) == ["2027-03-27 07:00+0100", "2027-03-28 07:00+0200"]


def test_a_fortnightly_repeat_with_a_weekday_skips_the_week_between(said_at, turns):
    frame = said_at("2027-02-01 09:00", "Australia/Sydney")
    when = find("change the sheets every two weeks on wednesday at 6pm", frame)
    assert turns(when, frame, 2) == ["2027-02-03 18:00+1100", "2027-02-17 18:00+1100"]
