"""What a model adds in the background: a nudge's wording, steps and summaries."""

import pytest

PLAIN = "I have no record of food yet. A bite first would count."


@pytest.fixture
async def watched(modelled):
    """The next sleeptime brings a nudge."""
    await modelled.says("make a sleeptime group called body with anchor")
    return modelled


async def test_a_nudge_is_judged_and_worded_outside_the_tick(watched, provider):
    provider.will(provider.answer(send=True, reason="Fine."), provider.answer(text="Toast time."))
    watched.simulation.clock.instant += (await watched.runtime.tick()) - watched.simulation.now
    await watched.runtime.tick()
    await watched.runtime.deliver()
    assert provider.requests == [] and watched.received() == []
    await watched.laptop_sleeps(minutes=1)
    [nudge] = watched.received()
    assert (nudge.text, nudge.choices) == ("Toast time.", ["Less of this"])
    assert "Anchor: Toast time." in (await watched.says("who said what")).text


async def test_one_that_is_held_back_is_not_judged_again(watched, provider):
    provider.will(provider.answer(send=False, reason="They are at breakfast."))
    await watched.waits(until="11:55")
    assert watched.received() == [] and len(provider.requests) == 1


@pytest.mark.parametrize("wording", [None, "Eat within 10 minutes.", "I've set a lunch reminder."])
async def test_the_plain_wording_is_the_fallback(watched, provider, wording):
    if wording:
        provider.will(provider.answer(send=True, reason="Fine."), provider.answer(text=wording))
    await watched.waits(hours=1)
    assert [nudge.text for nudge in watched.received()] == [PLAIN]


async def test_no_model_is_asked_for_what_the_policy_holds_or_after_a_silent_day(watched, provider):
    await watched.says("quiet until tomorrow at 10am")
    await watched.waits(hours=27)
    assert [nudge.text for nudge in watched.received()][:1] == [PLAIN] and provider.requests == []


async def test_hours_of_focus_may_be_reworded_but_never_held_back(modelled, provider):
    provider.script = lambda _: provider.answer(send=False, reason="No.")
    await modelled.says("focus on the taxes")
    await modelled.waits(hours=3, minutes=30)
    [nudge] = modelled.received()
    assert nudge.agent == "momentum" and "Word this nudge" in provider.sent(0)


async def test_a_task_with_no_playbook_is_broken_down_by_the_model(modelled, provider):
    steps = [{"step": "Lay the banjo on the table.", "smaller": "Touch its case."}, {"step": "Go."}]
    provider.will(provider.answer(steps=steps))
    assert (
        "Lay the banjo on the table." in (await modelled.says("break down restring the banjo")).text
    )
    assert "Touch its case." in (await modelled.says("smaller")).text
    await modelled.says("break down the taxes")
    assert len(provider.requests) == 1
    provider.will(provider.answer(steps=[{"step": "I'll remind you at 3."}, {"step": "Go."}]))
    assert "general way in" in (await modelled.says("break down retune the zither")).text
    assert (await modelled.tasks()).count("retune the zither") == 1


async def test_a_day_is_summed_up_only_during_talk_and_goes_with_its_sources(modelled, provider):
    async def summary():
        return (await modelled.calls("search", kind="summary"))["hits"][0]["text"]

    provider.script = lambda body: (
        provider.answer(summary="You fretted over the vessel.")
        if "Sum the day up" in str(body)
        else "I hear you."
    )
    for thing in ("the narrowboat leaks", "the canal froze", "the stove smokes", "the rope frayed"):
        await modelled.says(f"honestly {thing} again")
    await modelled.waits(days=1)
    asked = len(provider.requests)
    await modelled.says("remind me at 3 to stretch")
    assert "honestly" in await summary() and len(provider.requests) == asked
    await modelled.says("the sky was odd")
    assert await summary() == "In short: You fretted over the vessel."
    provider.script = lambda _: provider.fault(500)
    await modelled.says("erase everything about the narrowboat")
    await modelled.says("yes, erase it")
    assert "vessel" not in await summary()
    assert not any(
        b"vessel" in file.read_bytes() for file in modelled.home.data_folder.glob("*.db*")
    )
