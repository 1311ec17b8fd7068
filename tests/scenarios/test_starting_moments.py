"""The moments about starting, and about coming back."""


async def test_being_unable_to_start_gets_one_physical_step_and_an_offer_of_a_timer(person):
    await person.says("i need to buy cat food and ugh taxes")
    reply = await person.says("i can't start on the taxes")
    _opening, step, question = reply.text.splitlines()
    assert (reply.agent, reply.intents) == ("entropy", ["task.breakdown"])
    assert step.startswith("Put a folder") and "two-minute timer" in question
    assert await person.tasks() == ["buy cat food", "taxes"]

    await person.says("yes")
    await person.waits(minutes=2)
    [ring] = person.received()
    assert "taxes" in ring.text
    assert "P60" in (await person.says("done")).text
    assert await person.tasks() == ["buy cat food", "taxes"]


async def test_coming_back_after_three_weeks_gets_one_thing_and_an_offer_to_shelve_the_rest(person):
    await person.says("i need to buy stamps, clean the oven and renew my passport by 30 march")
    await person.waits(days=21)
    assert not any("stamps" in message.text for message in person.received())

    reply = await person.says("hey")
    assert "passport" in reply.text and "in 7 days" in reply.text
    assert "stamps" not in reply.text and "oven" not in reply.text
    assert reply.text.count("?") == 1 and "shelve" in reply.text

    await person.says("yes")
    assert await person.tasks() == ["renew my passport"]
    await person.says("undo")
    assert len(await person.tasks()) == 3
