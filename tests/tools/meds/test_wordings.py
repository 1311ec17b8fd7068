"""Everyday ways of speaking of medicine and care, and what each gets."""

import pytest


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (["20 elvanse left", "how many elvanse do i have"], "20"),
        (["got my prescription, 28 pills", "how many pills do i have"], "28"),
        (["no adderall left"], "refill"),
        (["called the pharmacy about my refill", "yes"], "is ordered"),
        (["still up cant sleep"], "counts as rest"),
        (["i have diazepam but only when i need it"], "diazepam is as needed"),
        (["wait did i actually take it or just think about it"], "no record"),
        (["took my ritalin", "did i take my afternoon one"], "no record for the afternoon"),
        (["done with breakfast"], "Logged: breakfast"),
    ],
)
async def test_it_is_understood(person, said, expected):
    for words in said:
        reply = await person.says(words)
    assert reply.agent == "anchor" and expected in reply.text


async def test_calling_the_pharmacy_finishes_that_task(person):
    await person.says("add call the pharmacy about my refill")
    await person.says("called the pharmacy about my refill")
    assert await person.tasks() == []


async def test_some_is_water_after_a_reminder_to_drink(person):
    assert "Logged" not in (await person.says("drank some")).text
    await person.says("remind me at 10am to drink water")
    await person.waits("10:00")
    assert "Logged: water" in (await person.says("drank some")).text
