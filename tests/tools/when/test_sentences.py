"""Telling the time to act from the other words of a sentence."""

from datetime import timedelta

import pytest

from tools.when import find


@pytest.mark.parametrize(
    "text",
    [
        "the 50th reunion",
        "call the 24 hour vet",
        "remind me 2 call",
        "1:1",
        "$12",
        "take 20mg",
        "room 4",
        "may I",
        "sat down",
        "sun cream",
        "march in",
        "second opinion",
        "my morning meds",
        "the Sunday Times",
        "1/2 cup",
        "look at 3 flats",
        "version 2.30",
        "black friday deals",
        "check in 2 bags",
        "meet at one of the cafes",
        "log in to monday.com",
        "buy christmas presents",
        "do the weekly review",
        "good morning",
        "ring 555-1234",
        "it is open 24/7",
        "the lift on the 3rd floor",
        "remind me to book the table for friday",
        "remind me to move the meeting to friday",
    ],
)
def test_words_that_only_look_like_times_stay_text(text, said_at):
    assert find(text, said_at()) is None


@pytest.mark.parametrize(
    ("text", "expected", "rest"),
    [
        ("buy 2 lightbulbs at 6", "2027-03-02 18:00", "buy 2 lightbulbs"),
        ("pay invoice 1030 on friday", "2027-03-05", "pay invoice 1030"),
        ("chase order 215 tomorrow", "2027-03-03", "chase order 215"),
        ("send the invoice 1030 tomorrow", "2027-03-03 10:30", "send the invoice"),
        ("send invoice 1030am tomorrow", "2027-03-03 10:30", "send invoice"),
        ("send invoice 10:30 tomorrow", "2027-03-03 10:30", "send invoice"),
        ("buy 2 tomorrow", "2027-03-03", "buy 2"),
        ("take 2 in the morning", "2027-03-03 09:00", "take 2"),
        ("tomorrow remind me to call mum at 5", "2027-03-03 17:00", "remind me to call mum"),
        (
            "remind me at 4 about the 6pm dinner",
            "2027-03-02 16:00",
            "remind me about the 6pm dinner",
        ),
        (
            "remind me tomorrow to book a table for friday",
            "2027-03-03",
            "remind me to book a table for friday",
        ),
        (
            "remind me at 3 to move it to friday",
            "2027-03-02 15:00",
            "remind me to move it to friday",
        ),
        (
            "remind me at 8 about the vet tomorrow",
            "2027-03-02 20:00",
            "remind me about the vet tomorrow",
        ),
        (
            "remind me at 6 to tape Saturday Night Live",
            "2027-03-02 18:00",
            "remind me to tape Saturday Night Live",
        ),
        (
            "remind me to walk for 10 minutes at 5",
            "2027-03-02 17:00",
            "remind me to walk for 10 minutes",
        ),
        ("at 3 take it 30 min before food", "2027-03-02 15:00", "take it 30 min before food"),
        ("at 9pm take meds before bed", "2027-03-02 21:00", "take meds before bed"),
        (
            "ugh yesterday. remind me at 2 to nap",
            "2027-03-02 14:00",
            "ugh yesterday. remind me to nap",
        ),
        ("check every door at 10pm", "2027-03-02 22:00", "check every door"),
        ("Call Mum (tomorrow at 5), OK?", "2027-03-03 17:00", "Call Mum, OK?"),
        ("Tomorrow, post the form!", "2027-03-03", "post the form!"),
    ],
)
def test_the_time_to_act_is_taken_and_the_rest_kept(text, expected, rest, said_at, shown):
    when = find(text, said_at())
    assert (shown(when), when.rest) == (expected, rest)


def test_spans_cover_the_time_words_with_their_prepositions(said_at):
    text = "On Friday 🎂 ring Zoë at about 5"
    assert [text[a:b] for a, b in find(text, said_at()).spans] == ["On Friday", "at about 5"]


def test_warnings_leave_the_event_at_its_own_time(said_at, shown):
    when = find("dentist friday at 3, remind me the day before and 10 min before", said_at())
    assert shown(when) == "2027-03-05 15:00"
    assert when.leads == (timedelta(days=1), timedelta(minutes=10))


def test_a_warning_takes_its_time_from_the_name_of_the_event(said_at, shown):
    when = find("remind me an hour before my 3pm meeting", said_at())
    assert (shown(when), when.leads) == ("2027-03-02 15:00", (timedelta(hours=1),))
    assert "my 3pm meeting" in when.rest


def test_a_warning_may_stand_alone(said_at):
    when = find("remind me an hour before", said_at())
    assert (when.at, when.day, when.leads) == (None, None, (timedelta(hours=1),))
