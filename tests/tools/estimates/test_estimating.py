"""Guesses, actuals, and what is learned from them."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.estimates import buffer


async def planned(person, job, guess="an hour"):
    return (await person.calls("estimate.guess", job=job, guess=guess))["minutes"]


async def timed(person, jobs, guess, took):
    for job in jobs:
        await person.calls("estimate.actual", job=job, guess=guess, took=took)


@given(st.integers(1, 1440), st.floats(0.01, 100))
def test_rounding_never_takes_a_buffer_outside_its_bounds(minutes, factor):
    guess = timedelta(minutes=minutes)
    assert 1.5 <= buffer.buffered(guess, buffer.within_bounds(factor)) / guess <= 3


async def test_a_kind_has_its_own_pace_and_other_kinds_borrow_from_all(person):
    await timed(person, ["call the bank", "call mum", "call the vet"], "10 min", "50 min")
    await timed(person, [f"clean the {x}" for x in ("oven", "car", "bath", "loo")], "1h", "1h")
    assert await planned(person, "call the council") == 180
    assert await planned(person, "clean the fridge") == 90
    assert await planned(person, "write the speech") == 90
    assert "of all kinds" in (await person.says("how come?")).text


async def test_with_no_guess_it_goes_by_last_time_and_writes_nothing(person):
    reply = await person.says("how long will the ironing take me")
    assert "rough figure" in reply.text and not any(a.writes for a in reply.actions)
    await person.says("the ironing took me 40 min")
    reply = await person.says("how long does the ironing usually take")
    assert reply.text.startswith("Plan for 1 hour ") and "took 40 minutes" in reply.text


async def test_a_guess_after_an_estimate_never_moves_the_reminder_before_it(person):
    await person.says("remind me to stretch in 2 hours")
    await person.says("how long will the slides take")
    assert (await person.says("20 min")).text.startswith("Plan for 40 minutes")
    assert await person.reminders() == [("stretch", "2027-03-02T11:00")]


async def test_a_corrected_or_undone_time_is_not_counted(person):
    await person.says("the ironing took me 4 hours")
    await person.says("actually it was 40 min")
    await person.waits(days=1)
    await person.says("the ironing took me 5 hours")
    await person.says("undo")
    assert (await person.calls("estimate.ask", job="the ironing"))["minutes"] == 60


async def test_saying_how_long_it_took_only_offers_to_tick_it_off(person):
    await person.says("add write the report")
    await person.says("the report took 90 min")
    assert await person.tasks() == ["write the report"]
    await person.says("yes")
    assert await person.tasks() == []


@pytest.mark.parametrize(("minutes", "learned"), [(80, True), (10, False)])
async def test_focus_time_counts_once_the_task_is_done_if_it_covers_the_job(
    person, minutes, learned
):
    await person.says("add write the report")
    await person.says("how long will it take, i reckon an hour")
    await person.calls("focus.start", what="write the report")
    await person.waits(minutes=minutes)
    await person.says("finished the report")
    reply = await person.says("how long will the report take")
    assert ("Last time it took 1 hour 20 minutes" in reply.text) == learned


@pytest.mark.parametrize(
    "message",
    [
        "the bus took 2 hours",
        "her essay took 2 hours",
        "my son took 2 hours to eat",
        "the train broke down, it took an hour",
        "what if the report took me 3 hours",
        "the report took me 2 hours?",
        "i took 2 hours off",
        "my ritalin took me 40 min to feel",
        "the report will take me 3 days",
    ],
)
async def test_other_talk_of_time_is_no_timing(person, message):
    await person.says("how long will the report take, i think an hour")
    reply = await person.says(message)
    assert not [a for a in reply.actions if a.op.startswith("estimate.") and a.writes]


@pytest.mark.parametrize("thing", ["will my vyvanse take", "will it take to get to work"])
async def test_it_never_makes_up_a_length_for_a_drug_or_a_journey(person, thing):
    assert "Plan for" not in (await person.says(f"how long {thing}")).text


async def test_a_guess_needs_no_i(person):
    await person.says("i need to write the essay")
    [action] = (await person.says("reckon the essay is like 2 hrs, realistic?")).actions
    assert action.result["title"] == "write the essay" and action.result["guess_minutes"] == 120
