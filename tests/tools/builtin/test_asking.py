"""Questions as people ask them, with the real embedder."""

import pytest

NOTES = [
    "wifi password is hunter2",
    "my passport is in the top drawer",
    "parked on level 3 row f",
    "the lease runs out in June",
    "Maya likes dark chocolate",
    "Tom's birthday is 3 May",
    "trip to Peru in May",
    "my locker is 214",
    "I owe Priya £40",
    "Sam's flight lands at 6:40am",
    "I bought the paint at Wickes",
    "padlock for the bicycle is 4411",
]


@pytest.fixture
async def keeper(person):
    for text in NOTES:
        await person.calls("recall.insert", text=text)
    await person.waits(days=3)
    return person


async def test_a_question_is_answered_with_the_words_and_the_date(keeper):
    for question, words in [
        ("where did I put the passport", "top drawer"),
        ("where is my pasport", "top drawer"),
        ("where are my travel documents", "top drawer"),
        ("what's the wi-fi password?", "hunter2"),
        ("remind me what the wifi password was", "hunter2"),
        ("can you remind me where i parked at 5pm", "level 3"),
        ("where's the car", "level 3"),
        ("remind me when the lease ends", "June"),
        ("what did i say about the tenancy", "June"),
        ("what sweets does maya like", "chocolate"),
        ("when is tom's bday", "3 May"),
        ("what's my locker number", "214"),
        ("who do i owe money to", "Priya"),
        ("remind me when sam's flight lands", "6:40"),
        ("i've lost my passport", "top drawer"),
        ("where did i buy paint", "Wickes"),
        ("what's my bike lock combination", "4411"),
    ]:
        reply = await keeper.says(question)
        assert reply.intents == ["recall"], question
        assert words in reply.text and "Tue 2 Mar" in reply.text, question
        assert reply.text.count("“") == 1 and not any(a.writes for a in reply.actions), question


async def test_nothing_is_quoted_where_nothing_fits(keeper):
    for question in [
        "where's my wallet",
        "what's the netflix password",
        "what did maya say about skiing",
        "remind me what the plumber charged",
    ]:
        reply = await keeper.says(question)
        assert (reply.intents, reply.text) == (["recall"], "I have nothing on that."), question


async def test_a_question_about_the_world_is_no_recall(keeper):
    for question in ["what's the capital of peru", "how big is peru?", "who invented chocolate"]:
        reply = await keeper.says(question)
        assert (reply.intents, reply.actions) == ([], []) and "you said" not in reply.text


async def test_other_features_keep_their_messages(keeper):
    for said, intents in [
        ("remind me what's on my list", ["task.list"]),
        ("remind me what i have to do today", ["task.list"]),
        ("remind me what's on today", ["agenda"]),
        ("i lost my job", []),
        ("remind me when sam's flight lands to ring him", ["reminder.add"]),
    ]:
        assert (await keeper.says(said)).intents == intents, said
    assert "recall" not in (await keeper.says("what's my next reminder")).intents


async def test_a_remark_is_no_record_of_a_dose(person):
    await person.says("nearly took my meds twice lol")
    assert "recall" not in (await person.says("did i take my meds")).intents


async def test_the_newer_of_two_notes_comes_first_and_says_so(keeper, found):
    await keeper.says("passport is now in the safe")
    await keeper.waits(days=1)
    await keeper.says("note: my passport expires in 2031")
    await keeper.says("i need to renew my passport")
    first, second = (await keeper.says("where did i put my passport")).text.splitlines()
    assert "safe" in first and "newer" in second and "top drawer" in second
    assert (await found("where is the passport"))[0] == "passport is now in the safe"


async def test_a_grumble_does_not_displace_the_note(keeper):
    await keeper.says("i can never remember the wifi password, i hate it")
    assert "hunter2" in (await keeper.says("what's the wifi password")).text.splitlines()[0]


async def test_a_month_picks_what_was_said_in_it(keeper):
    await keeper.waits("2027-05-10T09:00")
    await keeper.says("the lease got extended apparently")
    march = (await keeper.says("what did I say about the lease in March")).text
    assert "June" in march and "extended" not in march
    april = (await keeper.says("what did I say about the lease in April")).text
    assert april.startswith("I have nothing on that in April")


async def test_of_a_long_note_the_passage_that_fits_is_quoted(person):
    filler = "We walked along the river for a while. " * 30
    await person.calls("recall.insert", text=f"{filler}The gate code is 7788. {filler}")
    assert "“…The gate code is 7788." in (await person.says("what's the gate code")).text


async def test_with_no_embedder_it_says_that_it_went_by_words(new_person):
    person = await new_person(embedder="off")
    await person.says("note: the key is under the pot")
    reply = await person.says("where's my key")
    assert "under the pot" in reply.text and "words only" in reply.text
    assert reply.actions[0].result["by_meaning"] is False
