"""Stepping away and coming back, and what is kept in between."""

import pytest
from sqlalchemy import event

from tools.slots import SLOT_TYPES


def ops(reply):
    return [action.op for action in reply.actions]


@pytest.mark.parametrize("leaving", ["brb loo", "fine taking 15", "leaving now", "gotta go"])
async def test_leaving_pauses_and_the_marker_is_there_on_return(person, leaving):
    await person.says("focus on the essay")
    await person.says("im on paragraph 3 of the intro")
    assert ops(await person.says(leaving)) == ["focus.pause"]
    await person.waits(minutes=10)
    back = await person.says("ok im back")
    assert "paragraph 3 of the intro" in back.text and leaving not in back.text


@pytest.mark.parametrize("message", ["back", "ok im back"])
async def test_back_with_no_break_is_still_momentums(person, message):
    await person.says("focus on the essay")
    assert (await person.says(message)).agent == "momentum"


async def test_leaving_a_walk_drops_a_breadcrumb(person):
    await person.says("break down the essay")
    assert ops(await person.says("brb coffee")) == ["context.leave"]
    await person.waits(minutes=20)
    back = await person.says("im back")
    assert back.agent == "archive" and "until 9:00 am" in back.text and "brb" not in back.text


async def test_work_that_was_only_mentioned_is_found_again(person):
    await person.says("im working on the tax return")
    assert "the tax return" in (await person.says("what was i doing")).text


async def test_park_that_takes_the_thought_just_said_or_asks(person):
    await person.says("focus on the essay")
    await person.says("maybe penguins have knees")
    assert "Parked “maybe penguins have knees”" in (await person.says("park that")).text
    assert "What shall I park?" in (await person.says("park that")).text


async def test_the_real_end_moves_the_breadcrumb(person):
    await person.waits("14:00")
    await person.says("focus on the essay")
    await person.waits("16:30")
    await person.says("the conclusion is a mess")
    await person.laptop_sleeps("19:00")
    unsure = await person.says("done")
    assert not unsure.actions and "when did it end?" in unsure.text
    await person.says("think i stopped around half 3")
    text = (await person.says("where was i with the essay")).text
    assert "until 3:30 pm" in text and "4:30" not in text


@pytest.mark.parametrize(
    "message",
    ["the sky is very blue", "remind me at 5 to call mum", "i need to buy milk", "thanks", "tasks"],
)
async def test_other_talk_costs_these_features_no_query(person, monkeypatch, message):
    features = ("steps", "routines", "estimates", "planning", "focus", "energy", "breadcrumbs")
    queried = []

    def watched(fits):
        def watch(ctx, text):
            def note(_state):
                queried.append((fits.__name__, text))

            assert ctx.floor and ctx.person
            event.listen(ctx.session, "do_orm_execute", note)
            score = fits(ctx, text)
            event.remove(ctx.session, "do_orm_execute", note)
            return score

        return watch

    for name, fits in list(SLOT_TYPES.items()):
        if fits.__module__.split(".")[1] in features:
            monkeypatch.setitem(SLOT_TYPES, name, watched(fits))
    await person.says(message)
    assert queried == []


async def test_being_stuck_in_focus_is_about_the_work_in_hand(person):
    await person.says("add book the optician")
    await person.says("focus on the slides")
    assert "the slides" in (await person.says("im stuck")).text
