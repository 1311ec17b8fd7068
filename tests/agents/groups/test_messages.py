"""Agents with a model, writing to each other."""

import asyncio
from itertools import count


def is_after_a_call(body):
    return body["messages"][-1]["role"] == "tool"


async def test_an_agent_asks_another_and_its_change_is_read_back(modelled, provider):
    provider.will(
        provider.call("send_message", to="flux", text="Remind them at 4pm to rest."),
        "Flux has it.",
        provider.call("reminder_add", text="rest", when="4pm"),
        "Enjoy it.",
    )
    reply = await modelled.says("@momentum the afternoon looks brutal honestly")
    [follow_up] = modelled.received()
    assert "sending that to Flux" in reply.text
    assert follow_up.agent == "flux" and "4:00 pm" in follow_up.text
    assert await modelled.reminders() == [("rest", "2027-03-02T16:00")]


async def test_an_answer_goes_back_to_the_sender_who_tells_the_person(modelled, provider):
    provider.will(
        provider.call("send_message", to="flux", text="How long is the oven?"),
        "One moment.",
        "About 50 minutes.",
        "Flux reckons 50 minutes.",
    )
    await modelled.says("@momentum the afternoon looks brutal honestly")
    assert [(m.agent, m.text) for m in modelled.received()] == [
        ("momentum", "Flux reckons 50 minutes.")
    ]


async def test_agents_that_never_stop_writing_are_stopped(modelled, provider):
    numbers = count()

    def chatter(body):
        names = ("flux", "anchor", "entropy", "archive", "person")
        calls = [provider.call("send_message", to=n, text=f"Idea {next(numbers)}.") for n in names]
        return "Right." if is_after_a_call(body) else calls

    provider.script = chatter
    await modelled.says("@momentum the afternoon looks brutal honestly")
    assert "9 turns in all" in provider.sent() and len(provider.requests) <= 2 * (1 + 9)
    assert len([m for m in modelled.received() if m.choices != ["Less of this"]]) == 1


async def test_a_message_is_passed_on_three_times_at_most(modelled, provider):
    names = iter(["flux", "anchor", "entropy", "archive"])
    provider.script = lambda body: (
        "Right."
        if is_after_a_call(body) or "has answered" in str(body) or not (name := next(names, None))
        else provider.call("send_message", to=name, text="Over to you.")
    )
    await modelled.says("@momentum the afternoon looks brutal honestly")
    assert any("passed on 3 times" in str(body) for body in provider.requests)
    assert not any("You are Archive" in str(body) for body in provider.requests)


async def test_a_message_that_was_cut_off_is_never_acted_on_again(modelled, provider):
    provider.will(provider.call("reminder_add", text="rest", when="4pm"), provider.HANG)
    await modelled.calls("send_message", to="flux", text="Remind me at 4pm to rest.")
    work = asyncio.create_task(modelled.simulation.catch_up())
    await asyncio.to_thread(provider.is_hanging.wait, 30)
    work.cancel()
    await asyncio.gather(work, return_exceptions=True)
    await modelled.laptop_sleeps(minutes=1)
    [told] = modelled.received()
    assert "cut off" in told.text and len(provider.requests) == 2
    assert len(await modelled.reminders()) == 1
