"""A period that was left running is never counted until the person says when it stopped."""

import pytest


@pytest.fixture
async def woken(new_person):
    person = await new_person(at="2027-03-02T16:00")
    await person.says("focus on the slides")
    await person.laptop_sleeps(until="08:30")
    [question] = person.received()
    assert "really stop?" in question.text
    return person


@pytest.mark.parametrize(
    ("answer", "minutes"),
    [
        ("6ish", 120),
        ("stopped at 6", 120),
        ("6pm yesterday", 120),
        ("i think i stopped around 5:30", 90),
        ("11 last night", 420),
        ("about 1am", 540),
        ("after an hour", 60),
        ("20 minutes", 20),
        ("no idea", 0),
    ],
)
async def test_the_answer_is_taken_however_it_is_put(woken, answer, minutes):
    assert (await woken.says(answer)).actions[0].result["minutes"] == minutes


async def test_a_time_that_cannot_be_right_is_asked_for_again(woken):
    reply = await woken.says("stopped at 3pm")
    assert reply.actions == [] and reply.text.endswith("When did it stop?")
    assert (await woken.says("5pm")).actions[0].result["minutes"] == 60


async def test_it_asks_once(woken):
    await woken.waits(days=2)
    assert [message for message in woken.received() if "slides" in message.text] == []


async def test_a_stop_sent_before_the_sleep_was_noticed_asks_instead_of_counting(person):
    await person.says("focus on the slides")
    await person.simulation.power_off()
    await person.waits(hours=5)
    await person.simulation.say("stop focus")
    await person.simulation.power_on()
    [reply] = person.received()
    assert reply.actions == [] and "really stop?" in reply.text


async def test_a_night_with_the_machine_on_is_asked_about_in_the_morning(new_person):
    person = await new_person(at="2027-03-02T22:30")
    await person.says("focus on the thesis")
    await person.waits("07:00")
    assert person.received() == []
    await person.waits("09:00")
    [question] = person.received()
    assert "really stop?" in question.text
    assert (await person.says("around 1")).actions[0].result["minutes"] == 150


async def test_a_timed_period_that_was_slept_through_is_asked_about_too(person):
    await person.says("focus on taxes for an hour")
    await person.laptop_sleeps(hours=5)
    [question] = person.received()
    assert (await person.calls("focus.status"))["minutes"] == 0
    assert question.choices[0] == "It ran to the end"
    assert (await person.says("it ran to the end")).actions[0].result["minutes"] == 60


async def test_a_lid_shut_for_half_an_hour_is_no_sleep(person):
    await person.says("focus on the dishes")
    await person.laptop_sleeps(minutes=30)
    assert person.received() == []
    assert (await person.says("stop focus")).actions[0].result["minutes"] == 30


async def test_a_bare_time_goes_to_a_reminder_that_rang_since(woken):
    await woken.says("remind me in 5 minutes to ring Jo")
    await woken.waits(minutes=6)
    assert (await woken.says("6pm")).actions[0].op == "reminder.snooze"
