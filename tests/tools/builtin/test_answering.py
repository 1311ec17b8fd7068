"""What is given as the answer, what only as the closest, and what not at all."""

import pytest

HEDGE = "I have nothing on exactly that"
NOTES = [
    "sams blood type is o neg",
    "my shoe size is 9",
    "priya is allergic to cashews",
    "dr okafor said take the elvanse with protein",
    "my locker at the gym is 42",
    "bike lock is 7392",
    "rent is 950",
    "bins go out on thursdays",
    "birth certificates are in the blue folder",
    "mechanic reckons the brake pads need doing by spring",
    "spare car key is in the kitchen drawer",
    "Biscuit weighs 12kg",
    "护照在抽屉里",
]


@pytest.fixture
async def keeper(person):
    for text in NOTES:
        await person.calls("recall.insert", text=text)
    await person.waits(days=3)
    return person


async def test_a_note_is_quoted_and_hedged_where_it_may_not_be_the_answer(keeper):
    wrong = []
    for question, words, is_hedged in [
        ("whats my blood type", "o neg", True),
        ("whats sams blood type", "o neg", False),
        ("what is Sam's blood type", "o neg", False),
        ("whats sams shoe size", "is 9", True),
        ("whats her shoe size", "is 9", True),
        ("what am i allergic to", "cashews", True),
        ("who is allergic to cashews", "priya", False),
        ("what cant priya eat", "cashews", True),
        ("what can priya eat", "cashews", True),
        ("how should i take my elvanse", "protein", False),
        ("whats my locker number at work", "gym", True),
        ("how much is the rent going to be", "950", False),
        ("when is bin day", "thursdays", False),
        ("where r the birth certs", "blue folder", False),
        ("what did the garage say about the brakes", "pads", True),
        ("i cant remember where the spare car key is", "kitchen", False),
        ("how heavy is biscuit", "12kg", False),
        ("remember when we talked about the rent", "950", False),
        ("护照在哪里", "抽屉", False),
        ("护照在哪里", "抽屉", False),
    ]:
        text = (await keeper.says(question)).text
        if words not in text or (HEDGE in text) != is_hedged or "newer" in text:
            wrong.append((question, text))
    assert wrong == []


async def test_a_miss_says_so_and_advice_is_not_given(keeper):
    for question in ["when is dads birthday", "where are the stamps", "whats the alarm code"]:
        text = (await keeper.says(question)).text
        assert text.startswith("I have nothing on"), question
    assert "protein" not in (await keeper.says("should i take another elvanse")).text


async def test_anothers_fact_is_not_newer_than_mine(person):
    await person.says("note: my blood type is a pos")
    await person.says("note: my sister's blood type is o neg")
    for question in ("whats my blood type", "whats the blood type"):
        assert "newer" not in (await person.says(question)).text
    assert "a pos" in (await person.says("whats my blood type")).text
    assert "o neg" in (await person.says("whats my sisters blood type")).text


async def test_only_a_plain_restatement_displaces_a_note(keeper):
    await keeper.says("the rent is killing me")
    await keeper.says("argued with jo about rent for 2 hours")
    assert (await keeper.says("how much is my rent")).text.endswith("“rent is 950”")
    await keeper.says("rent went up to 975")
    assert "975" in (await keeper.says("how much is my rent")).text.splitlines()[0]


async def test_a_day_is_named_by_its_number_and_says_when_there_is_more(keeper):
    text = (await keeper.says("what did we talk about on the 2nd")).text
    assert "7. " in text and "6 more" in text


async def test_a_filter_alone_lists(person, found):
    await person.says("note: dentist is on Elm Street #health")
    await person.says("i need to buy milk")
    assert await found("", tag="health") == ["dentist is on Elm Street #health"]
    assert await found("", kind="task") == ["buy milk"]
