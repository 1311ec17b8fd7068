"""Energy and mood: logged in passing, mapped, and matched to something to do."""

import pytest


def logged(reply):
    return [(a.result["level"], a.result["mood"]) for a in reply.actions if a.op == "energy.log"]


@pytest.mark.parametrize(
    ("message", "level", "mood"),
    [
        ("absolutely knackred", 1, None),
        ("im sooo tireddd", 2, None),
        ("utterly spent", 1, None),
        ("energy 3/10", 2, None),
        ("energy: 4/5", 4, None),
        ("my energy is through the roof", 5, None),
        ("im wiped out after that meeting", 1, None),
        ("feeling anxious and tired", 2, "anxious"),
        ("mood: low", None, "low"),
        ("im a bit down", None, "low"),
    ],
)
async def test_a_report_is_logged(person, message, level, mood):
    assert logged(await person.says(message)) == [(level, mood)]


@pytest.mark.parametrize(
    "message",
    [
        "im not tired",
        "am i tired?",
        "i was exhausted yesterday",
        "she's running on fumes",
        "my son is cranky and tired",
        "if i nap now, im groggy",
        "im tired of this weather",
        "my phone has low battery",
        "energy 11/10",
        "im good",
    ],
)
async def test_what_is_denied_asked_or_someone_elses_is_not(person, message):
    reply = await person.says(message)
    assert logged(reply) == [] and "energy.log" not in reply.intents


async def test_beside_a_request_it_is_logged_with_no_advice(person):
    await person.says("i need to buy milk")
    reply = await person.says("remind me at 5 to call mum, running on fumes")
    assert logged(reply) == [(1, None)] and "milk" not in reply.text
    assert await person.reminders() == [("call mum", "2027-03-02T17:00")]


async def test_the_suggestion_fits_the_energy(person):
    await person.says("i need to write the thesis chapter and text Sam")
    assert "Sam" in (await person.says("bit sleepy")).text
    assert "thesis" in (await person.says("energy 9/10")).text
    assert "thesis" in (await person.says("1")).actions[0].result["title"]


async def test_the_map_is_honest_until_there_is_enough(person):
    for day in range(8):
        if day == 3:
            assert (await person.says("energy map")).text.startswith("Too early")
        await person.says("energy 8/10")
        await person.waits("15:30")
        await person.says("so sluggish")
        await person.waits("09:30")
    text = (await person.says("when is my energy best")).text
    assert "highest from 9 am to 12 pm, and lowest from 3 pm to 6 pm" in text
    assert "16 reports on 8 days" in text and "days run" not in text


@pytest.mark.parametrize(
    ("message", "level"),
    [("not tired at all actually feel great", 4), ("got like 2 spoons today", 2)],
)
async def test_a_roundabout_report_is_logged(person, message, level):
    assert logged(await person.says(message)) == [(level, None)]


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("my gf is exhausted", "about them"),
        ("tired of this shit", "fed up"),
        ("not tired at all", "logged nothing"),
    ],
)
async def test_a_remark_gets_its_own_answer_and_logs_nothing(person, message, answer):
    reply = await person.says(message)
    assert answer in reply.text and not any(action.writes for action in reply.actions)


async def test_the_map_shows_mood_once_there_is_enough(person):
    for _ in range(5):
        assert "Mood" not in (await person.says("energy map")).text
        await person.says("feeling anxious")
        await person.waits(days=1)
    text = (await person.says("energy map")).text
    assert "Mood: anxious on 5 days (mostly from 9 am to 12 pm)." in text
