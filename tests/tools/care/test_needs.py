"""Water, food, movement and sleep: logged in passing, and never nagged about."""

import pytest


@pytest.mark.parametrize(
    ("words", "need"),
    [
        ("finally ate some toast and eggs", "food"),
        ("had a burrito for lunch", "food"),
        ("chugged 2 glasses of water", "water"),
        ("did 20 mins of yoga", "movement"),
        ("only got 5 hours of sleep", "sleep"),
        ("brushed my teeth", "washing"),
    ],
)
async def test_care_is_logged_in_passing(person, words, need):
    [action] = (await person.says(words)).actions
    assert (action.op, action.result["need"]) == ("care.log", need)


@pytest.mark.parametrize(
    "words", ["ate nothing today", "the dog ate my toast", "had a meeting", "haven't had any water"]
)
async def test_these_log_nothing(person, words):
    assert not any(action.writes for action in (await person.says(words)).actions)


async def test_a_question_is_answered_from_the_record_and_a_skip_is_no_meal(person):
    await person.says("had breakfast at 8")
    await person.waits("14:00")
    assert (await person.says("skipped lunch")).intents == ["care.skip"]
    assert "breakfast, at 8:00 am, 6 hours ago" in (await person.says("did i have lunch")).text


async def test_logging_and_their_own_reminder_answer_each_other(person):
    await person.says("remind me at 10am to drink water")
    await person.says("remind me at 1pm to eat lunch")
    await person.waits("10:00")
    await person.says("done")
    assert "Logged at 10:00" in (await person.says("have i had any water")).text
    await person.waits("12:30")
    await person.says("had lunch")
    assert await person.reminders() == []


async def test_a_task_that_only_shares_a_word_stays_on_the_list(person):
    await person.says("i need to book lunch with sam, walk the dog and go for a run")
    await person.says("had lunch and went for a run")
    assert await person.tasks() == ["book lunch with sam", "walk the dog"]


async def test_only_someone_who_tracks_water_hears_of_it_and_only_once_that_day(person):
    for _day in range(4):
        await person.says("drank some water")
        await person.waits("08:59")
        await person.waits(minutes=1)
    assert person.received() == []
    await person.says("hello")
    await person.waits("23:00")
    [message] = person.received()
    assert "water" in message.text
