"""`send_message`, with no model."""

import pytest

from tools.operation import Refusal


async def sends(person, actor, to, text):
    sent = await person.runtime.call("send_message", {"to": to, "text": text}, actor=actor)
    return sent.actions[0].result["state"]


async def test_a_message_to_an_agent_or_a_group_outlasts_a_restart_and_is_answered_once(person):
    await person.says("i need to clean the oven")
    await sends(person, "person", "Flux", "how long is the oven")
    await sends(person, "person", "group:planning", "the oven")
    await person.laptop_sleeps(minutes=5)
    await person.laptop_sleeps(minutes=5)
    flux, planning = person.received()
    assert (flux.agent, flux.text) == ("flux", "Allow 50 minutes for “clean the oven”.")
    assert planning.agent == "momentum" and len(planning.text.splitlines()) == 3


async def test_an_unprompted_message_waits_for_the_attention_policy(person):
    await person.says("quiet until 11")
    assert await sends(person, "archive", "person", "That note may help today.") == "proposed"
    await sends(person, "mcp", "channel:terminal", "The build is green.")
    await person.simulation.catch_up()
    await person.waits(until="10:59")
    assert person.received() == []
    await person.waits(until="12:00")
    [first] = person.received()
    assert (first.kind, first.agent, first.text) == (
        "nudge",
        "archive",
        "That note may help today.",
    )
    await person.waits(until="21:00")
    [second] = person.received()
    assert (second.agent, second.target) == ("pattern", "terminal")


async def test_they_can_be_stopped_and_what_is_held_for_a_day_is_dropped(person):
    await person.says("stop agents' messages")
    await sends(person, "archive", "person", "A thought.")
    await person.simulation.catch_up()
    await person.waits(hours=25)
    await person.says("turn agents' messages back on")
    await person.waits(hours=3)
    assert person.received() == []


async def test_what_may_not_be_sent_is_refused_by_its_cause(new_person):
    person = await new_person(
        discord={"user": 1234567890123456789, "targets": {"family": 12345678901234567}}
    )
    for actor, to, text, cause in [
        ("person", "bob", "hello", "can't send to “bob”"),
        ("person", "channel:work", "hello", "no channel named"),
        ("person", "flux", " ", "from 1 to 2,000"),
        ("person", "flux", "x" * 2001, "from 1 to 2,000"),
        ("flux", "flux", "hello", "its own sender"),
        ("flux", "#family", "hello", "Others can read #family"),
        ("mcp", "anchor", "hello", "only to the person"),
        ("anchor", "person", "Take a second ritalin.", "only from the record"),
        ("entropy", "person", "That is overdue.", "shame"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await sends(person, actor, to, text)
    for number in range(10):
        await sends(person, "mcp", "person", f"Build {number} is green.")
    with pytest.raises(Refusal, match="10 messages are waiting"):
        await sends(person, "mcp", "person", "One more.")
