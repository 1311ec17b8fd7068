"""Texts that are all time: answers to "When?", changes of mind, and lengths."""

from datetime import timedelta

import pytest

from tools.when import amend, read, read_duration


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4", "2027-03-02 16:00"),
        ("430", "2027-03-02 16:30"),
        ("in 20", "2027-03-02 10:20"),
        ("20 mins", "2027-03-02 10:20"),
        ("half 3", "2027-03-02 15:30"),
        ("tmrw morning", "2027-03-03 09:00"),
        ("9 tomorrow please", "2027-03-03 09:00"),
        ("after lunch", "2027-03-02 13:30"),
        ("till 5", "2027-03-02 17:00"),
        ("for an hour", "2027-03-02 11:00"),
        ("10 more minutes", "2027-03-02 10:10"),
        ("next week", "2027-03-08"),
        ("this weekend", "2027-03-06"),
        ("now", "2027-03-02 10:00"),
    ],
)
def test_a_short_answer_to_when_is_enough(text, expected, said_at, shown):
    assert shown(read(text, said_at())) == expected


@pytest.mark.parametrize("text", ["", "...", "banana", "call mum at 5", "4 apples", "20"])
def test_anything_but_one_clear_time_is_not_an_answer(text, said_at):
    assert read(text, said_at()) is None
    assert amend(text, said_at("2027-03-03 14:00").now, said_at()) is None


@pytest.mark.parametrize(
    ("was", "text", "expected"),
    [
        ("03-03 14:00", "4", "2027-03-03 16:00"),
        ("03-03 14:00", "11", "2027-03-03 11:00"),
        ("03-03 09:00", "4", "2027-03-03 16:00"),
        ("03-03 06:00", "5", "2027-03-03 05:00"),
        ("03-02 11:00", "9", "2027-03-02 21:00"),
        ("03-02 11:00", "9am", "2027-03-03 09:00"),
        ("03-03 23:00", "1am", "2027-03-04 01:00"),
        ("03-03 14:00", "thursday", "2027-03-04 14:00"),
        ("03-03 14:00", "same time next week", "2027-03-10 14:00"),
        ("03-03 14:00", "an hour later", "2027-03-03 15:00"),
        ("03-03 14:00", "30 min earlier", "2027-03-03 13:30"),
        ("03-03 14:00", "by an hour", "2027-03-03 15:00"),
        ("03-03 07:00", "pm", "2027-03-03 19:00"),
        ("03-02 19:00", "am", "2027-03-03 07:00"),
        ("03-03 14:00", "in 10 min", "2027-03-02 10:10"),
        ("03-03 14:00", "every monday", "2027-03-08 14:00"),
        ("03-03 14:00", "weekly", "2027-03-03 14:00"),
    ],
)
def test_a_change_of_mind_keeps_what_it_leaves_unsaid(was, text, expected, said_at, shown):
    assert shown(amend(text, said_at(f"2027-{was}").now, said_at())) == expected


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("2h15m", 135),
        ("1h30", 90),
        ("half an hour", 30),
        ("90 secs", 1.5),
        ("an hour and a half", 90),
        ("1.5 hrs", 90),
        ("twenty five minutes", 25),
        ("thirty second", 0.5),
        ("10-minute", 10),
        ("25", 25),
    ],
)
def test_a_length_is_read_however_it_is_put(text, minutes):
    assert read_duration(text) == timedelta(minutes=minutes)


@pytest.mark.parametrize("text", ["", "tea", "5pm", "10 minutes of tea", "-5", "till 11"])
def test_other_words_are_not_a_length(text):
    assert read_duration(text) is None
