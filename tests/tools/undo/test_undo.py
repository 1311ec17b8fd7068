"""Taking things back."""

import pytest


async def test_each_undo_takes_back_one_more_turn_and_looking_is_not_a_turn(person):
    await person.says("add buy stamps")
    await person.says("done")
    await person.says("tasks")
    assert "ticking off “buy stamps”" in (await person.says("undo")).text
    assert await person.tasks() == ["buy stamps"]
    await person.says("undo")
    assert await person.tasks() == []
    reply = await person.says("undo")
    assert "nothing to undo" in reply.text and reply.actions == []


async def test_what_has_rung_since_is_refused_and_the_whole_turn_stays(person):
    await person.says("i need to buy soap and ring the bank at 10")
    await person.waits(until="10:01")
    reply = await person.says("undo")
    assert "can't take back" in reply.text and reply.actions == []
    assert await person.tasks() == ["buy soap", "ring the bank"]
    await person.says("add buy stamps")
    await person.says("undo")
    assert await person.tasks() == ["buy soap", "ring the bank"]


async def test_undoing_a_cancel_brings_the_repeat_back(person):
    await person.says("remind me every day at 10am to stretch")
    await person.says("cancel it")
    await person.says("undo")
    await person.waits(days=2)
    assert len(person.received()) == 2


@pytest.mark.parametrize("words", ["never mind", "forget that", "scratch that"])
async def test_never_mind_reaches_only_the_turn_before(person, words):
    await person.says("add buy stamps")
    await person.says("add buy soap")
    await person.says(words)
    await person.says("thanks")
    await person.says(words)
    assert await person.tasks() == ["buy stamps"]


async def test_never_mind_after_a_question_drops_only_the_question(person):
    await person.says("add buy stamps")
    await person.says("remind me to call mum")
    await person.says("never mind")
    await person.says("5pm")
    assert await person.tasks() == ["buy stamps"] and await person.reminders() == []
