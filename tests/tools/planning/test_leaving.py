"""Planning backwards, and keeping the warnings with their appointment."""

import pytest

DENTIST = "i need to be at the dentist at 2, it's 20 minutes away"


async def rings(person):
    return [due[11:] for _, due in await person.reminders()]


@pytest.mark.parametrize(
    "message",
    [
        "dentist at 2, 20 min drive",
        "i need to leave in time for physio at 2, 20 mins away",
        "ugh i've got the dentist at 2pm and it takes about 20 mins to get there",
        "when should i leave for the dentist at 2? it's a 15-20 minute walk",
        "remind me i have the dentist at 2, 20 minutes by bus",
        "my interview is at 2, 20 minutes away, so when do i need to leave?",
    ],
)
async def test_it_is_understood_in_many_wordings(person, message):
    await person.says(message)
    assert await rings(person) == ["13:10", "13:35", "14:00"]


async def test_one_undo_takes_back_all_three(person):
    await person.says(DENTIST)
    await person.says("undo")
    assert await rings(person) == []


async def test_the_warnings_move_with_it_and_come_back_on_undo(person):
    await person.says(DENTIST)
    assert "leave at 2:35 pm" in (await person.says("actually make it 3")).text
    assert await rings(person) == ["14:10", "14:35", "15:00"]
    await person.says("undo")
    assert await rings(person) == ["13:10", "13:35", "14:00"]


@pytest.mark.parametrize("message", ["cancel the dentist", "the dentist appointment got cancelled"])
async def test_the_warnings_end_with_it(person, message):
    await person.says(DENTIST)
    await person.waits(hours=1)
    await person.says(message)
    assert await rings(person) == []


async def test_done_on_getting_ready_keeps_the_warning_to_leave(person):
    await person.says(DENTIST)
    await person.waits(until="13:12")
    await person.says("done")
    assert await rings(person) == ["13:35", "14:00"]


async def test_a_warning_that_has_rung_rings_again_when_the_appointment_is_put_back(person):
    await person.says(DENTIST)
    await person.waits(until="13:12")
    await person.says("done")
    await person.says("move the dentist to 5")
    assert await rings(person) == ["16:10", "16:35", "17:00"]


async def test_the_travel_time_is_asked_for_and_remembered(person):
    reply = await person.says("i have to be at the office at 2")
    assert reply.text.endswith("How long does it take to get there?")
    await person.says("about 20 min on the bus")
    assert await rings(person) == ["13:10", "13:35", "14:00"]
    await person.waits(days=7)
    assert "as last time" in (await person.says("i need to be at the office at 3")).text


async def test_the_appointment_stands_if_the_question_is_never_answered(person):
    await person.says("i have to be at the office at 2")
    assert "no warning to leave" in (await person.says("add buy milk")).text
    assert await rings(person) == ["14:00"]


async def test_a_reminder_that_is_already_set_gets_the_warnings(person):
    await person.says("remind me about the dentist at 2")
    await person.says(DENTIST)
    await person.says("i need 40 min to get ready")
    assert await rings(person) == ["12:55", "13:35", "14:00"]


async def test_when_it_is_too_late_it_says_when_they_would_arrive(person):
    reply = await person.says("dentist at 9:10, 20 minutes away")
    assert "leaving now gets you there about 9:20 am" in reply.text
    assert await rings(person) == ["09:10"]


async def test_a_repeat_is_warned_of_every_time(person):
    await person.says("i need to be at work every weekday at 10, 20 min drive")
    await person.waits(until="2027-03-03T11:00")
    assert [at[11:16] for at in person.received_at()] == ["09:10", "09:35"] * 2


@pytest.mark.parametrize(
    "message",
    [
        "my sister has physio at 4, it's 30 minutes away",
        "i don't need to be at the office at 4, it's 30 minutes away",
        "if i had physio at 4 it's 30 minutes away",
        "i need to get to bed by 11pm",
    ],
)
async def test_what_is_not_their_journey_plans_nothing(person, message):
    await person.says(DENTIST)
    reply = await person.says(message)
    assert not [action for action in reply.actions if action.op.startswith("plan.")]


async def test_a_meeting_with_no_journey_gets_one_short_warning(person):
    await person.says("i need to be at the board meeting at 5")
    await person.says("it's online")
    assert await rings(person) == ["16:50"]


async def test_the_way_may_be_given_as_a_walk_and_the_hour_put_right(person):
    reply = await person.says("gotta be at the station for 4:30, takes 25 min to walk")
    assert "leave at 3:55 pm" in reply.text
    assert "leave at 4:25 pm" in (await person.says("actually its 5")).text


@pytest.mark.parametrize(
    "correction", ["actually its 5", "no its at 5", "5pm", "sorry, 5 actually"]
)
async def test_a_corrected_hour_is_not_the_length_of_the_journey(person, correction):
    await person.says("gotta be at the station for 4:30")
    assert "How long" in (await person.says(correction)).text
    assert await person.reminders() == [("be at the station", "2027-03-02T17:00")]
    assert "10 minutes to get there" in (await person.says("its 10")).text


async def test_a_number_that_could_be_either_is_asked_about(person):
    await person.says("gotta be at the station for 4:30")
    reply = await person.says("actually its 10")
    assert not reply.actions and "10 minutes away" in reply.choices


async def test_there_is_asked_about(person):
    assert "Where" in (await person.says("i need to be there at 4")).text
    await person.says("the vet")
    assert await person.reminders() == [("the vet", "2027-03-02T16:00")]
    await person.says("20")
    assert not (await person.says("i need to be there by 5")).actions
    await person.says("yes")
    assert ("the vet", "2027-03-02T17:00") in await person.reminders()
