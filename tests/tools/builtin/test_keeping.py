"""Keeping, correcting and deleting notes."""

import pytest

from tools.operation import Refusal


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("remember that the key is under the pot", "the key is under the pot"),
        ("note: i need to be nicer to Sam", "i need to be nicer to Sam"),
        ("jot this down, dr okafor said take it with food", "dr okafor said take it with food"),
        ("thought: open with the story, save that", "open with the story"),
        ("the vet opens at eight, write that down", "the vet opens at eight"),
        ("add oat milk curdles in tea to my notes", "oat milk curdles in tea"),
        ("ok i put my passport in the top drawer", "i put my passport in the top drawer"),
        ("take a note of this: Sam lands at six", "Sam lands at six"),
        ("keep in mind the shop shuts early", "the shop shuts early"),
        ("parked on level 3", "parked on level 3"),
        ("the gate code is 4411", "the gate code is 4411"),
        ("lent Sam my drill", "lent Sam my drill"),
    ],
)
async def test_a_note_in_ordinary_words(person, notes, said, kept):
    assert (await person.says(said)).intents == ["note.add"]
    assert await notes() == [kept]


@pytest.mark.parametrize(
    "said",
    [
        "remember to buy milk",
        "i left my laptop at work, remind me at 5pm",
        "put the bins on my list",
        "my head is in the clouds",
        "did i put my passport in the drawer",
        "i never put my keys in the bowl",
        "my password is not working",
    ],
)
async def test_other_words_make_no_note(person, notes, said):
    await person.says(said)
    assert await notes() == []


async def test_remember_that_keeps_the_message_before(person, found):
    await person.says("Sam's allergic to walnuts")
    await person.says("remember that")
    assert await found("walnuts") == ["Sam's allergic to walnuts"]
    await person.says("delete that note")
    assert await found("walnuts") == []


@pytest.mark.parametrize(
    "said",
    [
        "undo",
        "delete that",
        "delete that note",
        "remove my last note",
        "forget the note about my passport",
        "delete the passport note",
        "get rid of the note about my passport",
        "change that note to the drawer is empty",
    ],
)
async def test_what_was_taken_back_does_not_return_through_any_message(person, found, said):
    await person.says("i need to book flights")
    await person.says("remember that my passport is in the zebra box")
    await person.says("where's my passport")
    await person.says(said)
    for filters in ({}, {"kind": "message"}, {"author": "archive"}):
        assert await found("passport zebra box", **filters) == []
    assert await person.tasks() == ["book flights"]


async def test_a_note_is_deleted_by_its_place_and_brought_back_whole(person, notes):
    kept = await person.calls("recall.insert", text="bins go out on #Monday", tags=["Home"])
    before = await person.calls("recall.read", id=kept["id"])
    assert (before["tags"], before["author"]) == (["home", "monday"], "person")
    await person.says("note: the boiler is noisy")
    await person.says("my notes")
    await person.says("delete note 2")
    assert await notes() == ["the boiler is noisy"]
    await person.says("undo")
    assert await person.calls("recall.read", id=kept["id"]) == before


async def test_in_doubt_it_asks_which_note(person, notes):
    await person.says("note: passport is in the drawer")
    await person.says("note: passport expires in June")
    await person.says("i need to renew my passport")
    reply = await person.says("delete the note about the passport")
    assert len(reply.choices) == 3 and len(await notes()) == 2
    await person.says("passport expires in June")
    assert await notes() == ["passport is in the drawer"]
    await person.says("delete all my notes")
    assert len(await notes()) == 1 and await person.tasks()


async def test_a_slip_is_corrected_in_passing_and_that_can_be_undone(person, notes):
    await person.says("my locker is 214")
    await person.says("actually it's fine")
    await person.says("that's wrong, it's 241")
    assert await notes() == ["my locker is 241"]
    await person.says("undo")
    assert await notes() == ["my locker is 214"]


async def test_an_agent_keeps_insights_and_leaves_the_persons_notes_alone(person):
    kept = await person.calls("recall.insert", text="mornings are hard")
    await person.runtime.call("recall.insert", {"text": "mornings go better fed"}, actor="anchor")
    [hit] = (await person.calls("search", query="mornings", author="Anchor"))["hits"]
    assert (hit["kind"], hit["author"]) == ("insight", "anchor")
    with pytest.raises(Refusal, match="Only the person"):
        await person.runtime.call("recall.delete", {"id": kept["id"]}, actor="anchor")


@pytest.mark.parametrize("note_id", [0, -1, 99, 10**30])
async def test_an_unknown_id_is_refused(person, note_id):
    with pytest.raises(Refusal, match="no note"):
        await person.calls("recall.delete", id=note_id)


@pytest.mark.parametrize(
    "said",
    [
        "my safety plan: call Zelda",
        "remember that my safety plan is: call Zelda",
        "note: i want to kill myself, don't tell Zelda",
    ],
)
async def test_a_crisis_or_a_safety_plan_is_never_found(person, found, said):
    await person.says(said)
    assert await found("Zelda") == await found("Zelda", kind="message") == []
