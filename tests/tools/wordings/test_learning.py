"""A corrected wording is understood from then on."""


async def test_a_correction_is_learned_and_can_be_undone_or_unlearned(person):
    await person.says("gimme the goods")
    assert "next time" in (await person.says("no, i meant show my list")).text
    assert (await person.says("ugh gimme the goods")).intents == ["task.list"]
    await person.says("unlearn gimme the goods")
    assert (await person.says("gimme the goods")).intents == []
    await person.says("undo")
    assert (await person.says("gimme the goods")).intents == ["task.list"]
    await person.says("undo")
    assert (await person.says("gimme the goods")).intents == []


async def test_a_wording_is_learned_for_other_things_too(person):
    await person.says("yeet the bins onto the heap")
    await person.says("i meant add the bins to my list")
    await person.says("yeet Cat Food onto the heap")
    assert await person.tasks() == ["the bins", "Cat Food"]


async def test_naming_the_kind_takes_back_the_wrong_reading(person):
    await person.says("i need to use the side door")
    reply = await person.says("no, that was a note")
    assert reply.intents == ["note.add"] and await person.tasks() == []
    assert "side door" in (await person.says("my notes")).text


async def test_nothing_is_learned_past_the_guards(person):
    for wording in ("didnt do the beans", "my sister did the beans", "should i do the beans"):
        reply = await person.says(f"when i say {wording} i mean took my meds")
        assert "haven't learned" in reply.text
        assert "care.log" not in (await person.says(wording)).intents
    await person.says("when i say beans away i mean took my meds")
    assert "care.log" not in (await person.says("beans away?")).intents
    assert (await person.says("beans away")).intents == ["care.log"]


async def test_erasing_its_words_erases_a_wording(person):
    await person.says("when i say kumquat time i mean show my list")
    await person.says("forget everything about kumquat")
    await person.says("1")
    assert await person.calls("wording.list") == {"wordings": []}
