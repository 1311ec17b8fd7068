"""The stage grows with shared history, and is the person's to set."""


async def test_the_stage_takes_both_days_and_messages_and_never_falls(person):
    for _ in range(25):
        await person.says("thanks")
    assert "early" in (await person.says("how well do you know me")).text
    for _ in range(4):
        await person.laptop_sleeps(days=1)
        await person.says("thanks")
    await person.laptop_sleeps(days=60)
    assert "building" in (await person.says("what's our bond stage?")).text
    assert (await person.calls("block.show", label="bond_evolution"))["facts"] == [
        "Stage: building"
    ]


async def test_the_person_sets_it_and_the_tone_follows(new_person, provider):
    person = await new_person(model=provider.openai)
    assert "The stages are" in (await person.says("set our bond to besties")).text
    await person.says("set our bond to Trusted")
    provider.will("Mm.")
    await person.says("the rain is loud")
    assert "direct and familiar" in provider.sent()
    assert "early" in (await person.says("let the bond grow")).text
    await person.says("undo")
    assert (await person.calls("bond.show"))["stage"] == "trusted"
