"""Taking back or putting right what was said a moment ago, in passing words."""

import pytest


@pytest.mark.parametrize(
    "text", ["not done actually", "actually i havent", "it isnt finished", "jk"]
)
async def test_denying_a_tick_takes_it_back(person, text):
    await person.says("add pay the water bill")
    await person.says("paid the water bill")
    assert (await person.says(text)).text == "Took back ticking off “pay the water bill”."
    assert await person.tasks() == ["pay the water bill"]


async def test_denying_a_reminders_done_opens_it_again(person):
    await person.says("remind me at 10 to ring Bob")
    await person.waits(hours=1, minutes=1)
    await person.says("done")
    await person.says("no i didnt")
    assert "ring Bob" in (await person.says("reminders")).text


async def test_a_denial_takes_back_nothing_but_a_tick(person):
    await person.says("add pay the water bill")
    await person.says("not done yet")
    assert await person.tasks() == ["pay the water bill"]


@pytest.mark.parametrize(
    "text", ["ugh the water bill didnt go through", "water bill payment bounced"]
)
async def test_a_job_that_fell_through_days_later_is_one_tap_from_the_list(new_person, text):
    person = await new_person(embedder="default")
    await person.says("add pay the water bill")
    await person.says("paid the water bill")
    await person.waits(days=2)
    reply = await person.says(text)
    assert reply.choices[0] == "Put “pay the water bill” back on my list"
    await person.says("yes")
    assert await person.tasks() == ["pay the water bill"]


async def test_a_bare_verb_hours_after_a_ring_asks_first(person):
    await person.says("remind me at 8pm to put the bins out")
    await person.waits(hours=23)
    assert (await person.says("taken")).text.startswith("Do you mean “put the bins out”?")


@pytest.mark.parametrize(
    "asking", ["can you remind me", "can u remind me", "could u remind me pls"]
)
@pytest.mark.parametrize(
    ("text", "reminder"),
    [
        ("i need to ring the gp tomorrow at 9", ("ring the gp", "2027-03-03T09:00")),
        ("need to take my lithium every night at 10", ("take my lithium", "2027-03-02T22:00")),
    ],
)
async def test_asking_afterwards_to_be_reminded_sets_one_reminder(person, text, reminder, asking):
    assert "?" not in (await person.says(f"{text} {asking}")).text
    assert await person.reminders() == [reminder]


async def test_a_tasks_repeat_is_read_back(person):
    reply = await person.says("i need to water the ferns every monday at 6pm")
    assert "every Monday at 6:00 pm" in reply.text


@pytest.mark.parametrize("text", ["gonna take my lithium after lunch", "im about to take them"])
async def test_meaning_to_take_a_dose_is_neither_taking_nor_missing_it(person, text):
    await person.says("remind me at 10 to take my lithium")
    await person.waits(hours=1, minutes=2)
    reply = await person.says(text)
    assert reply.text.startswith("No rush") and reply.choices == ["Snooze 10 min"]


async def test_ran_out_is_about_the_dose_that_rang(person):
    await person.says("remind me at 10 to take my lithium")
    await person.waits(hours=1, minutes=2)
    assert "no lithium left" in (await person.says("ran out")).text


@pytest.mark.parametrize(
    ("text", "length"),
    [("actually 2 and a half", "2h 30m"), ("no wait 4", "4h"), ("sorry two", "2h")],
)
async def test_hours_are_corrected_without_their_unit(person, text, length):
    await person.says("did 3 hrs for acme yesterday")
    assert (await person.says(text)).text.startswith(f"Changed to {length} for Acme")


async def test_a_code_is_corrected_by_its_figure_alone(person):
    await person.says("my locker code is 4471")
    await person.says("no sorry 4417")
    assert "4417" in (await person.says("whats my locker code")).text


@pytest.mark.parametrize("text", ["not chicken, mince", "mince not chicken"])
async def test_one_word_is_swapped_after_a_yes(person, text):
    await person.says("remind me at 10 to defrost the chicken")
    await person.says(text)
    assert await person.reminders() == [("defrost the chicken", "2027-03-02T10:00")]
    await person.says("yes")
    assert await person.reminders() == [("defrost the mince", "2027-03-02T10:00")]


async def test_a_fact_that_was_only_offered_as_a_note_is_found(new_person):
    person = await new_person(embedder="default")
    assert (await person.says("spare key is with janet at no 12")).choices[0].startswith("Keep")
    assert "janet" in (await person.says("wheres the spare key")).text


async def test_once_kept_and_deleted_it_is_not(new_person):
    person = await new_person(embedder="default")
    for text in ("ok so spare key is with janet at no 12", "1", "delete that note"):
        await person.says(text)
    assert "janet" not in (await person.says("wheres the spare key")).text


async def test_dont_cancel_offers_no_cancelling(new_person):
    person = await new_person(embedder="default")
    await person.says("remind me at 3 to post the form")
    assert (await person.says("dont cancel the form reminder")).choices == []


async def test_whos_not_paid(person):
    assert (await person.says("whos not paid")).text.startswith("No invoice is waiting")


@pytest.mark.parametrize(
    "text", ["water bill payment bounced", "my rent payment got declined", "direct debit failed"]
)
async def test_a_bill_of_ones_own_is_not_taken_for_an_invoice(new_person, text):
    person = await new_person(embedder="default")
    assert "invoice" not in (await person.says(text)).text
