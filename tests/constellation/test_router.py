"""Who answers."""

import re

import pytest

from agents.personas import personas

NAMES = ["pattern", "entropy", "flux", "archive", "momentum", "anchor"]


@pytest.mark.parametrize(
    ("message", "agent"),
    [
        ("hello", "pattern"),
        ("whats on today", "pattern"),
        ("i need to buy soap", "entropy"),
        ("timer 5 min", "flux"),
        ("remember that the gate code is 12", "archive"),
        ("i am completely exhausted", "momentum"),
        ("had some water", "anchor"),
        ("@Momentum hello", "momentum"),
        ("@flx hello", "flux"),
        ("anchor, hello", "anchor"),
        ("tell anchor to remind me at 3 to stretch", "anchor"),
    ],
)
async def test_each_message_goes_to_one_agent(person, message, agent):
    assert (await person.says(message)).agent == agent


@pytest.mark.parametrize("message", ["hello", "who are you", "thanks", "the sky was odd"])
async def test_each_agent_answers_in_its_own_words(person, message):
    replies = [await person.says(f"@{name} {message}") for name in NAMES]
    assert [reply.agent for reply in replies] == NAMES
    assert len({reply.text for reply in replies}) == len(NAMES)


async def test_an_agent_that_is_addressed_still_gets_the_job_done(person):
    reply = await person.says("@anchor remind me at 11 to drink water")
    assert reply.agent == "anchor" and len(await person.reminders()) == 1


async def test_a_name_that_no_agent_has_is_answered_with_the_six(person):
    reply = await person.says("@bob remind me at 11 to drink water")
    assert all(f"@{name}" in reply.text for name in NAMES) and reply.actions == []


async def test_what_is_not_understood_is_kept_and_the_reply_says_so(person):
    assert "kept" in (await person.says("the boiler makes a whistling noise")).text
    [hit] = (await person.calls("search", query="boiler"))["hits"]
    assert hit["text"] == "the boiler makes a whistling noise"


def test_no_agent_has_a_shaming_word():
    shaming = re.compile(r"\b(just|overdue|try harder|should have|streak|lazy|failed)\b", re.I)
    for agent in personas().values():
        assert not shaming.search(" ".join(w for lines in agent.lines.values() for w in lines))
