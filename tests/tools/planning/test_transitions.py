"""The one warning that breaks into focus."""

import pytest


def warnings(person):
    return [m for m in person.received() if m.kind == "nudge" and m.agent == "flux"]


async def test_an_appointment_breaks_into_focus_once_ten_minutes_ahead(person):
    await person.says("remind me about the team meeting at 10")
    await person.says("focus on the report")
    await person.waits(until="09:59")
    [warning] = warnings(person)
    assert "team meeting" in warning.text and "in 10 minutes" in warning.text


@pytest.mark.parametrize(
    "messages",
    [
        ["remind me about the team meeting at 10"],
        ["remind me to book the dentist at 10", "focus on the report"],
        ["team meeting at 10, remind me 15 min before", "focus on the report"],
        ["dentist at 10:30, 10 min away", "focus on the report"],
        ["remind me about the team meeting at 10", "focus on the report", "quiet until 11"],
    ],
)
async def test_nothing_else_does(person, messages):
    for message in messages:
        await person.says(message)
    await person.waits(until="10:40")
    assert warnings(person) == []


async def test_stop_that_ends_the_warnings_and_keeps_the_appointments(person):
    await person.says("remind me about the team meeting at 10")
    await person.says("remind me about the interview at 11")
    await person.says("focus on the report")
    await person.waits(until="09:51")
    person.received()
    await person.says("stop that")
    await person.waits(until="11:01")
    assert [message.kind for message in person.received()] == ["reminder", "reminder"]
