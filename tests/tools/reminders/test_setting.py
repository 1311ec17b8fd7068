"""Asking for a reminder."""

import pytest


@pytest.mark.parametrize(
    ("message", "text", "due"),
    [
        ("ugh. anyway can you remind me to ring the vet at 4?", "ring the vet", "03-02T16:00"),
        ("i keep losing track remind me at 10pm to lock up", "lock up", "03-02T22:00"),
        ("Long day. Could you ping me around half 2 about lunch? Thanks!", "lunch", "03-02T14:30"),
        ("tomorrow at 5 remind me to ring Dr. Patel", "ring Dr. Patel", "03-03T17:00"),
        ("remind me tomorrow at 5, i need to call the garage", "call the garage", "03-03T17:00"),
        ("remnid me in 20 to flip it over", "flip it over", "03-02T09:20"),
        ("remind me 2 wash up at 7pm pls", "wash up", "03-02T19:00"),
        ("remind me to say thanks to Jo at 5 thanks", "say thanks to Jo", "03-02T17:00"),
        ("Remind me at 3.30 to ask O'Neil re: C++ (!)", "ask O'Neil re: C++ (!)", "03-02T15:30"),
        ("don’t let me forget the oven in 40 mins", "the oven", "03-02T09:40"),
        ("i need to set a reminder for 6pm to feed the fish", "feed the fish", "03-02T18:00"),
        ("the pizza is in, remind me in 12 min", "the pizza is in", "03-02T09:12"),
        ("optician friday 2pm, nudge me an hour before", "optician", "03-05T13:00"),
        ("my train is at 5pm, remind me 45 min before to leave", "leave", "03-02T16:15"),
        ("remind me to eat at 1. god i slept badly", "eat", "03-02T13:00"),
        ("remind me to move the car before 11 or ill get a fine", "move the car", "03-02T10:45"),
        ("haircut thurs 2pm give me a shout 45 mins before", "haircut", "03-04T13:15"),
        ("wake me up at 7", "wake up", "03-03T07:00"),
        ("remind me friday to pay Sam", "pay Sam", "03-05T09:00"),
    ],
)  # fmt: skip
async def test_a_request_is_found_among_other_words(person, message, text, due):
    reply = await person.says(message)
    assert await person.reminders() == [(text, f"2027-{due}")]
    assert (reply.agent, reply.intents, reply.choices) == ("flux", ["reminder.add"], [])
    assert await person.tasks() == []


@pytest.mark.parametrize(
    "message",
    [
        "those photos remind me of lisbon at 6am",
        "you never remind me at 5",
        "please dont remind me at 5",
        "did you remind me at 5",
        "mum will remind me tomorrow",
    ],
)
async def test_talk_about_reminding_sets_nothing_and_asks_nothing(person, message):
    reply = await person.says(message)
    assert "reminder.add" not in reply.intents and await person.reminders() == []


async def test_the_result_holds_the_text_and_the_first_ring_with_its_offset(person):
    [action] = (await person.says("remind me every friday at 4pm to invoice")).actions
    assert (action.op, action.writes) == ("reminder.add", True)
    assert (action.result["text"], action.result["due"]) == ("invoice", "2027-03-05T16:00:00+00:00")


async def test_two_times_in_one_message_are_two_reminders_on_the_day_named(person):
    await person.says("remind me tomorrow at 9 to pay rent and at 2 to post the form")
    assert await person.reminders() == [
        ("pay rent", "2027-03-03T09:00"),
        ("post the form", "2027-03-03T14:00"),
    ]


@pytest.mark.parametrize("answer", ["5", "5pm", "at 5 please", "ugh idk, like 5pm?", "in 8 hours"])
async def test_with_no_time_it_asks_and_the_answer_completes_it(person, answer):
    asked = await person.says("remind me later to call mum")
    assert (asked.intents, asked.actions) == (["reminder.add"], []) and "When" in asked.text
    await person.says(answer)
    assert await person.reminders() == [("call mum", "2027-03-02T17:00")]


async def test_moving_on_is_told_once_that_it_is_not_set_and_a_late_answer_still_counts(person):
    await person.says("remind me to call mum")
    assert "“call mum” has no time yet, so it isn't set" in (await person.says("tasks")).text
    assert "call mum" not in (await person.says("tasks")).text
    await person.laptop_sleeps(hours=2)
    await person.says("6pm")
    assert await person.reminders() == [("call mum", "2027-03-02T18:00")]


async def test_two_requests_without_times_are_asked_about_one_after_the_other(person):
    first = await person.says("remind me to buy stamps. also remind me to water the plants")
    assert first.text.count("?") == 1
    assert "water the plants" in (await person.says("noon")).text
    await person.says("in 20")
    assert await person.reminders() == [
        ("water the plants", "2027-03-02T09:20"),
        ("buy stamps", "2027-03-02T12:00"),
    ]


async def test_with_no_subject_it_asks_and_counts_from_when_they_first_said(person):
    await person.says("remind me in 30 minutes")
    await person.waits(minutes=5)
    await person.says("to feed the cat")
    assert await person.reminders() == [("feed the cat", "2027-03-02T09:30")]


async def test_a_lead_without_the_time_of_the_thing_asks_for_that(person):
    await person.says("remind me an hour before the concert")
    await person.says("8pm")
    assert await person.reminders() == [("the concert", "2027-03-02T19:00")]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("remind me on 31 april to pay", "no 31st"),
        ("remind me today at 8am to eat", "1 hour ago"),
        ("remind me on 3 jan 2020 at 9am to eat", "ago"),
    ],
)
async def test_a_time_that_cannot_be_is_named_and_nothing_is_set(person, message, cause):
    reply = await person.says(message)
    assert cause in reply.text and reply.actions == [] and await person.reminders() == []


async def test_saying_it_twice_sets_it_once(person):
    await person.says("remind me at 3pm to stretch")
    assert "already set" in (await person.says("remind me at 3pm to Stretch")).text
    assert len(await person.reminders()) == 1


@pytest.mark.parametrize(("locale", "due"), [("en_GB", "2027-05-04"), ("en_US", "2027-04-05")])
async def test_day_and_month_follow_the_locale(new_person, locale, due):
    person = await new_person(locale=locale)
    await person.says("remind me on 4/5 at 9am to renew the permit")
    assert await person.reminders() == [("renew the permit", f"{due}T09:00")]


async def test_a_job_beside_a_request_is_offered_and_not_dropped(person):
    await person.says("buy stamps, and remind me at 5 to call mum")
    await person.says("yes")
    assert await person.tasks() == ["buy stamps"]


async def test_timers_count_down_and_can_be_changed_and_stopped(person):
    await person.says("12 min timer for the rice")
    await person.says("make it 20")
    await person.says("add 5 minutes")
    assert "in 25 minutes" in (await person.says("how long left")).text
    assert [timer.text for timer in (await person.runtime.status()).timers] == [
        "timer for the rice"
    ]
    await person.says("set a timer")
    await person.says("3")
    await person.says("stop the rice timer")
    await person.waits(hours=1)
    assert person.received_at() == ["2027-03-02T09:03+00:00"]


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("when i get home to feed the cat", "feed the cat when i get home"),
        ("once i get to work to ask Jo to pay", "ask Jo to pay once i get to work"),
        ("when i talk to Jo", "when i talk to Jo"),
    ],
)
async def test_an_occasion_goes_after_the_deed(person, words, text):
    assert f"“{text}”" in (await person.says(f"remind me at 6pm {words}")).text
