"""Times that depend on the words beside them. All are said on Tuesday 2 March 2027 at 10:00."""

from datetime import timedelta

import pytest

from tools.when import ImpossibleTime, amend, find


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the monday after easter", "2027-03-29"),
        ("the friday before christmas", "2027-12-24"),
        ("the weekend before easter", "2027-03-20"),
        ("the night before christmas", "2027-12-24 20:00"),
        ("10 working days after 1 april", "2027-04-15"),
        ("2 business days before monday", "2027-03-04"),
        ("3 days later than tomorrow", "2027-03-06"),
        ("the second to last day of may", "2027-05-30"),
        ("the second last friday of may", "2027-05-21"),
        ("the second last friday of the month", "2027-03-19"),
        ("tomorrow pm call jo", "2027-03-03 15:00"),
        ("the first monday of 2028", "2028-01-03"),
        ("the last friday of the year", "2027-12-31"),
        ("tomorrow week", "2027-03-10"),
        ("next next monday", "2027-03-15"),
        ("this time next week", "2027-03-09 10:00"),
        ("same day next month", "2027-04-02"),
        ("next month's second tuesday", "2027-04-13"),
        ("next year's easter", "2028-04-16"),
        ("on 2028 boxing day", "2028-12-26"),
        ("we shut easter monday", "2027-03-29"),
        ("we fly may 9 of next year", "2028-05-09"),
        ("Tue May 2 16:20:00 2028", "2028-05-02 16:20"),
        ("ring at 18h", "2027-03-02 18:00"),
        ("ring at eighteen hundred hours", "2027-03-02 18:00"),
        ("ring at four and a half pm", "2027-03-02 16:30"),
        ("ring at 7-30pm", "2027-03-02 19:30"),
        ("ring at 6 in the am", "2027-03-03 06:00"),
        ("ring tomorrow a.m. at 6", "2027-03-03 06:00"),
        ("ring tomorrow@6", "2027-03-03 18:00"),
        ("ring in an hour and a quarter", "2027-03-02 11:15"),
        ("sun eve pack", "2027-03-07 18:00"),
        ("gimme 5 mins then nag me", "2027-03-02 10:05"),
    ],
)
def test_a_phrase_is_read_to_its_end(text, expected, said_at, shown):
    assert shown(find(text, said_at())) == expected


def test_a_day_after_a_holiday_that_has_just_gone_is_still_this_years(said_at, shown):
    assert shown(find("the monday after christmas", said_at("2027-12-26 10:00"))) == "2027-12-27"


@pytest.mark.parametrize(
    ("text", "expected", "rest"),
    [
        ("bank tmrw at 10 they close early", "2027-03-03 10:00", "bank they close early"),
        ("go tomorrow at 10 shops close early", "2027-03-03 10:00", "go shops close early"),
        ("meet at 10 Elm Close tomorrow", "2027-03-03", "meet at 10 Elm Close"),
        ("vet thurs 2.15 bring the cat", "2027-03-04 14:15", "vet bring the cat"),
        ("first thing tmrw 2 ring school", "2027-03-03 08:00", "2 ring school"),
        ("rent on the 1st its 850", "2027-04-01", "rent its 850"),
        ("wish tom happy 30th on saturday", "2027-03-06", "wish tom happy 30th"),
        ("tomorrow am driving", "2027-03-03", "am driving"),
        ("tomorrow's meeting at 10", "2027-03-03 10:00", "meeting"),
        ("next week's exam on thursday", "2027-03-11", "exam"),
        ("april's party on friday", "2027-03-05", "april's party"),
        ("pack tomorrow's lunch at 9pm", "2027-03-02 21:00", "pack tomorrow's lunch"),
        ("at 9 about tomorrow's meeting", "2027-03-02 21:00", "about tomorrow's meeting"),
        ("tonight that tomorrow is trash day", "2027-03-02 20:00", "that tomorrow is trash day"),
        ("at 8pm tomorrow is trash day", "2027-03-02 20:00", "tomorrow is trash day"),
        ("call Ken at 3pm in Tokyo", "2027-03-03 06:00", "call Ken"),
        ("3pm friday in new york call Ken", "2027-03-05 20:00", "call Ken"),
        ("meet at 3pm in London", "2027-03-02 15:00", "meet in London"),
        ("meet at 3pm in Phoenix Park", "2027-03-02 15:00", "meet in Phoenix Park"),
    ],
)
def test_the_words_around_a_time_settle_it(text, expected, rest, said_at, shown):
    when = find(text, said_at())
    assert (shown(when), when.rest) == (expected, rest)


@pytest.mark.parametrize(
    "text", ["set the thermostat at 19", "watch 28 days later", "chinese new year day"]
)
def test_the_word_before_can_rule_a_time_out(text, said_at):
    assert find(text, said_at()) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("30 february", "February has no 30th."),
        ("3pm in Australia", "more than one time zone"),
        ("every second last friday of the month", "can't keep"),
        ("second to last day of every month", "can't keep"),
    ],
)
def test_a_refusal_names_its_cause(text, cause, said_at):
    with pytest.raises(ImpossibleTime, match=cause):
        find(text, said_at())


@pytest.mark.parametrize(
    ("lead", "hours"),
    [
        ("one day in advance", 24),
        ("in one day advance", 24),
        ("the night before", 19),
        ("the night before at 9", 18),
        ("the morning before", 30),
        ("2 days before at 6pm", 45),
    ],
)
def test_a_warning_is_measured_back_from_its_event(lead, hours, said_at, shown):
    when = find(f"dentist friday at 3, remind me {lead}", said_at())
    assert (shown(when), when.leads) == ("2027-03-05 15:00", (timedelta(hours=hours),))
    assert amend(lead, when.at, said_at()).leads == when.leads


def test_a_part_of_a_named_day_is_no_warning(said_at, shown):
    when = find("remind me tomorrow morning before my meeting", said_at())
    assert (shown(when), when.leads) == ("2027-03-03 09:00", ())


@pytest.mark.parametrize(
    ("text", "at", "rest"),
    [
        ("bins tonight, like 10", "2027-03-02 22:00", "bins"),
        ("ring Jo friday evening, say 7", "2027-03-05 19:00", "ring Jo"),
        ("nap tomorrow maybe 3ish", "2027-03-03 15:00", "nap"),
        ("send tomorrow like 10 emails", "2027-03-03", "send like 10 emails"),
    ],
)
def test_a_hedged_hour_belongs_to_the_day_before_it(said_at, shown, text, at, rest):
    when = find(text, said_at())
    assert (shown(when), when.rest) == (at, rest)
