"""Someone who can't focus is offered a way in, and nothing starts or stops unasked."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "i cannot concentrate at all today",
        "ugh brain wont focus",
        "so distracted today lol",
        "struggling to focus this morning",
        "my attention span is shot",
    ],
)
async def test_a_short_run_is_one_yes_away(person, text):
    reply = await person.says(text)
    assert reply.choices == ["Try 10 minutes", "Keep me company", "Something easy"]
    assert not any(action.writes for action in reply.actions)
    assert "until 9:10 am" in (await person.says("yes")).text


async def test_during_a_period_a_break_is_offered_and_not_taken(person):
    await person.says("focus on the essay")
    reply = await person.says("i keep zoning out")
    assert reply.choices[0] == "Take a 5 minute break"
    assert not any(action.writes for action in reply.actions)
    assert "9:05 am" in (await person.says("1")).text
