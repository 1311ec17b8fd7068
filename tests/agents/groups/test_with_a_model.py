"""Groups over the providers' real clients."""

import asyncio

import pytest


def stages(provider):
    return (
        provider.answer(
            remark="Small starts.", jobs=[{"number": 2, "first_step": "Open its door."}]
        ),
        provider.answer(remark="The oven is quick.", jobs=[{"number": 2, "minutes": 15}]),
        provider.answer(
            remark="Something physical first.",
            jobs=[{"number": 2}, {"number": 1, "waits": True}],
        ),
    )


@pytest.mark.parametrize("client", ["openai", "anthropic"])
async def test_the_afternoon_goes_through_the_planning_group_and_is_one_answer(
    new_person, provider, monkeypatch, client
):
    model = provider.openai if client == "openai" else provider.anthropic(monkeypatch)
    person = await new_person(model=model)
    await person.says("i need to do the taxes, clean the oven and text Jo")
    provider.will(*stages(provider))
    reply = await person.says("plan my afternoon")
    assert "1:10 pm: clean the oven (30 minutes)" in reply.text
    assert "Open its door." in reply.text and "left out “do the taxes”" in reply.text
    assert [a.op for a in reply.actions] == ["plan.day"] and person.received() == []
    # Each stage was given the last one's output.
    assert "Open its door." in provider.sent(1) and "30 minutes with its" in provider.sent(2)
    assert len(provider.requests) == 3 and sum(provider.sizes) < 10_000
    assert all(list(provider.tools(place)) == ["answer"] for place in range(3))
    told = (await person.says("who said what?")).text
    assert "Flux: The oven is quick." in told and len(provider.requests) == 3


async def test_stopping_the_provider_in_mid_turn_loses_and_doubles_nothing(modelled, provider):
    provider.will(stages(provider)[0], provider.HANG)
    turn = asyncio.create_task(modelled.says("add buy stamps. plan my afternoon"))
    await asyncio.to_thread(provider.is_hanging.wait, 30)
    await asyncio.to_thread(provider.stop)
    reply = await turn
    assert [a.op for a in reply.actions] == ["task.add", "plan.day"]
    assert "do the taxes (3 hours)" in reply.text and "limited" in reply.text
    assert (await modelled.tasks()).count("buy stamps") == 1 and modelled.received() == []
    told = (await modelled.says("who said what")).text
    assert "Entropy: Small starts." in told and "Flux and Momentum went by rules" in told
    assert "limited" not in (await modelled.says("plan my afternoon")).text


async def test_a_daemon_that_dies_in_mid_sitting_answers_once_when_it_is_back(modelled, provider):
    provider.will(stages(provider)[0], provider.HANG, *stages(provider))
    turn = asyncio.create_task(modelled.says("add buy stamps. plan my afternoon"))
    await asyncio.to_thread(provider.is_hanging.wait, 30)
    turn.cancel()
    await asyncio.gather(turn, return_exceptions=True)
    await modelled.laptop_sleeps(minutes=1)
    await modelled.waits(minutes=1)
    [reply] = modelled.received()
    assert "clean the oven" in reply.text and (await modelled.tasks()).count("buy stamps") == 1


async def test_a_model_cannot_bend_the_plan(modelled, provider):
    await modelled.says("add send the form by tomorrow")
    await modelled.says("i think the taxes will take an hour")
    wild = [
        {"number": 2, "minutes": 5, "first_step": "Just do it, it's overdue."},
        {"number": 1, "waits": True, "minutes": -4},
        {"number": 77, "first_step": "Buy a yacht."},
    ]
    provider.script = lambda _: provider.answer(remark="I've set reminders for all.", jobs=wild)
    text = (await modelled.says("plan my day")).text
    assert text.index("send the form") < text.index("do the taxes (2 hours)")
    text += (await modelled.says("who said what")).text
    assert not any(word in text for word in ("overdue", "yacht", "reminders"))


async def test_a_plain_what_now_asks_no_model_and_a_vote_put_to_the_group_does(modelled, provider):
    await modelled.says("what should i do")
    assert provider.requests == []
    provider.will(
        provider.answer(option=1, reason="Fewer steps."),
        provider.answer(option=2, reason="It's quicker."),
        provider.answer(option=2, reason="It's comforting."),
    )
    reply = await modelled.says("@what-now pizza or curry?")
    assert reply.text == "Our pick is “curry” (2 of 3 votes). It's quicker."
    assert "Fewer steps" not in provider.sent(1) + provider.sent(2)
    provider.will(*[provider.answer(option=9, reason="Soup.")] * 3)
    assert "didn't count" in (await modelled.says("@what-now pizza or curry?")).text


async def test_a_supervisor_words_the_errands_and_answers_from_the_reports(modelled, provider):
    await modelled.says("make a group called crew with pattern, flux and anchor")
    errands = [
        {"agent": "Flux", "question": "How long is the drive?"},
        {"agent": "x", "question": "y"},
    ]
    provider.will(
        provider.answer(errands=errands),
        provider.answer(text="About four hours."),
        provider.answer(text="Go on Saturday, since it's four hours each way."),
    )
    reply = await modelled.says("@crew when should i visit my aunt")
    assert (reply.agent, reply.text[:14]) == ("pattern", "Go on Saturday")
    assert "How long is the drive?" in provider.sent(1) and "About four hours." in provider.sent(2)


async def test_an_agent_from_the_config_takes_its_stage_in_a_pipeline(new_person, provider):
    person = await new_person(
        model=provider.openai,
        agents={"chef": {"role": "You know about cooking."}},
        groups={"dinner": {"pattern": "pipeline", "members": ["chef", "flux"]}},
    )
    provider.will(provider.answer(text="Risotto."), provider.answer(text="Risotto, from 6."))
    reply = await person.says("@dinner what can i make with rice")
    assert (reply.agent, reply.text) == ("flux", "Risotto, from 6.")
    assert "cooking" in provider.sent(0) and "From Chef" in provider.sent(1)
