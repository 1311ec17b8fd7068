"""The six patterns, by each agent's rules."""

import pytest

from agents.groups.voting import tally


@pytest.fixture
async def busy(person):
    await person.says("i need to do the taxes, clean the oven and text Jo")
    return person


async def minutes(person):
    return await person.calls("group.minutes")


async def speakers(person):
    return [remark["agent"] for remark in (await minutes(person))["remarks"]]


async def test_planning_the_afternoon_goes_through_three_stages_and_is_one_answer(busy):
    for text in (
        "plan my afternoon",
        "@planing my afternoon",
        "ask planning to plan this afternoon",
    ):
        reply = await busy.says(text)
        assert reply.intents == ["agenda"] and "plan.day" in [a.op for a in reply.actions]
        assert "from 12:00 pm to 6:00 pm" in reply.text and "The way into" in reply.text
        assert len(reply.text.splitlines()) <= 8 and busy.received() == []
    entropy, flux, momentum = (await minutes(busy))["remarks"]
    assert "folder" in entropy["text"] and "3 hours for “do the taxes”" in flux["text"]
    assert momentum["agent"] == "momentum"


async def test_the_plan_is_fitted_to_energy_only_while_momentum_is_in_the_group(busy):
    await busy.says("running on fumes")
    assert "do the taxes" in (await busy.calls("plan.day"))["left_out"]
    await busy.says("take momentum out of planning")
    assert (await busy.calls("plan.day"))["left_out"] == []


async def test_on_good_energy_the_big_job_goes_first(person):
    for text in ("i need to text Jo and do the taxes", "energy 9/10"):
        await person.says(text)
    assert (await person.calls("plan.day"))["blocks"][0]["text"].startswith("do the taxes")


async def test_each_stage_of_a_pipeline_builds_on_the_last(busy):
    step, time, energy = (await busy.says("@planning how do i tackle the oven")).text.splitlines()
    assert "way into “clean the oven”" in step and "50 minutes" in time
    # Only the length from Flux tells Momentum that this is more than one run.
    assert "runs of 25 minutes" in energy
    await busy.says("take flux out of planning")
    assert "one go" in (await busy.says("@planning how do i tackle the oven")).text


async def test_a_supervisor_delegates_by_subject_and_then_answers(busy):
    await busy.says("make a group called crew with pattern, entropy, flux and momentum")
    reply = await busy.says("@crew how long do the taxes need, and how is my energy for it")
    assert reply.agent == "pattern" and "3 hours" in reply.text
    assert await speakers(busy) == ["pattern", "flux", "momentum", "pattern"]


async def test_a_round_robin_keeps_its_place_over_a_restart(busy):
    await busy.says("make a round robin group called crew with entropy, archive, flux and anchor")
    answered = []
    for _ in range(4):
        answered.append((await busy.says("@crew any thoughts?")).agent)
        await busy.laptop_sleeps(minutes=1)
    # Archive has no note to offer, so it passes.
    assert answered == ["entropy", "flux", "anchor", "entropy"]


async def test_in_a_dynamic_group_the_message_chooses_who_answers(busy):
    await busy.says("create a dynamic group called crew with everyone")
    for text, agent in [
        ("how long will the oven take", "flux"),
        ("where do i begin with the oven", "entropy"),
        ("does momentum think the oven is wise", "momentum"),
        ("any advice on the basics", "anchor"),
    ]:
        assert (await busy.says(f"@crew {text}")).agent == agent, text


@pytest.mark.parametrize(
    ("cast", "quorum", "winner", "was_tied"),
    [
        ([0, 1, 1], 2, 1, False),
        ([2, 1, 0], 2, 2, True),
        ([None, 1, 0], 2, 1, True),
        ([2, 0, 1, 1, 0], 3, 0, True),
        ([None, None, 1], 2, None, False),
        ([None], 0, None, False),
    ],
)
def test_ballots_are_counted(cast, quorum, winner, was_tied):
    count = tally(cast, quorum)
    assert (count.winner, count.was_tied) == (winner, was_tied)


async def test_what_now_is_a_vote_that_the_lead_can_lose(busy):
    await busy.says("add clean the garage by sunday")
    reply = await busy.says("what now?")
    assert [a.op for a in reply.actions] == ["task.next"] and "garage" in reply.text
    told = await busy.says("how did you vote?")
    assert "Momentum voted for “text Jo”" in told.text and told.choices == reply.choices
    assert "“clean the garage” won, with 2 of 3 votes" in told.text
    await busy.says("put archive in charge of what now")
    await busy.says("kick momentum out of what now")
    assert "garage" in (await busy.says("what should i do")).text
    assert "Archive voted for “do the taxes”" in (await busy.says("why did you pick that")).text


async def test_a_vote_has_a_tie_break_and_a_quorum(busy):
    await busy.says("make a voting group called crew with anchor and archive")
    reply = await busy.says("@crew should I do the taxes or go for a walk?")
    assert "“go for a walk” (on a tie-break)" in reply.text
    assert "Anchor's ballot settled it" in (await minutes(busy))["outcome"]
    await busy.says("put archive in charge of crew")
    assert "“do the taxes”" in (await busy.says("@crew taxes or a walk")).text
    assert "didn't count" in (await busy.says("@crew taxes or oven?")).text
    assert (await minutes(busy))["outcome"] == "1 ballot fell short of the quorum of 2."
    await busy.says("set the quorum of crew to 1")
    assert "“do the taxes”" in (await busy.says("@crew taxes or oven?")).text
    for text in ("pizza or curry?", "should i do the taxes now or later"):
        assert "didn't count" in (await busy.says(f"@crew {text}")).text
    assert (await busy.says("@crew thanks")).intents != ["group.ask"]


async def test_a_sleeptime_group_checks_in_by_turns_within_the_policy(busy):
    await busy.says("make a sleeptime group called body with entropy and anchor")
    await busy.says("have body check in every 2 hours")
    await busy.waits(until="23:59")
    texts = [message.text for message in busy.received()]
    assert len(texts) == 3 and texts[0] != texts[1]
    assert (await minutes(busy))["group"] == "body"


async def test_a_plain_request_to_a_group_is_done_once_by_its_lead(busy):
    await busy.says("make a voting group called crew with anchor, flux and entropy")
    reply = await busy.says("@crew remind me at 3 to buy milk or cream")
    assert reply.agent == "anchor" and len(await busy.reminders()) == 1
    told = await busy.calls("group.ask", group="crew", question="remind me at 4 to stretch")
    assert "Nothing is set" in told["text"] and len(await busy.reminders()) == 1


async def test_no_group_has_a_view_on_a_dose_or_hears_a_crisis(busy):
    assert "pharmacist" in (await busy.says("@what-now one ritalin or two?")).text
    assert (await busy.says("@planning i don't want to be alive")).intents == ["crisis"]
    assert "no group's talk" in (await busy.says("who said what")).text


async def test_erasing_clears_the_minutes(busy):
    await busy.says("plan my day")
    await busy.says("erase everything about the taxes")
    await busy.says("yes, erase it")
    assert await busy.tasks() == ["clean the oven", "text Jo"]
    assert "no group's talk" in (await busy.says("who said what")).text
