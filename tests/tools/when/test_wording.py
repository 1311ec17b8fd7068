"""Times as they are read back."""

from datetime import date, time, timedelta

import pytest

from tools.when import clock, day_name, distance, length, on_day, stamp


def test_a_read_back_names_the_day_the_time_and_the_distance(said_at):
    frame = said_at("2027-03-02 09:00")
    assert stamp(said_at("2027-03-02 15:00").now, frame) == "Tue 2 Mar, 3:00 pm, in 6 hours"
    assert stamp(said_at("2027-03-02 07:00").now, frame) == "Tue 2 Mar, 7:00 am, 2 hours ago"


def test_the_year_is_named_only_when_it_is_another(said_at):
    assert day_name(date(2028, 1, 3), said_at()) == "Mon 3 Jan 2028"


def test_a_time_is_shown_on_the_persons_own_clock(said_at):
    assert clock(said_at("2027-03-02 09:05", "Asia/Tokyo").now, said_at()) == "12:05 am"


@pytest.mark.parametrize(
    ("then", "expected"),
    [
        ("03-02 10:00", "now"),
        ("03-02 10:00:30", "in 30 seconds"),
        ("03-02 10:59:50", "in 1 hour"),
        ("03-02 11:20", "in 1 hour 20 minutes"),
        ("03-03 09:10", "in 23 hours"),
        ("02-28 10:00", "2 days ago"),
        ("04-13 10:00", "in 6 weeks"),
    ],
)
def test_distances_get_rounder_as_they_grow(then, expected, said_at):
    assert distance(said_at(f"2027-{then}").now, said_at()) == expected


def test_a_distance_is_elapsed_time_across_a_clock_change(said_at):
    assert distance(said_at("2027-03-28 03:00").now, said_at("2027-03-28 00:00")) == "in 2 hours"


def test_a_length_names_only_the_units_it_has():
    assert length(timedelta(minutes=25)) == "25 minutes"
    assert length(timedelta(minutes=90)) == "1 hour 30 minutes"


def test_a_time_that_the_clocks_skip_is_moved_past_the_gap(said_at):
    assert on_day(date(2027, 3, 28), time(1, 30), said_at()).time() == time(2, 30)
