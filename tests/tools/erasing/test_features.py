"""Each feature's own rows go, and the feature works on without them."""

import pytest

STORIES = {
    "steps": ["i need to visit Zanzibar", "break it down", "next step"],
    "doses": ["remind me every day at 9:05am to take my zanzibar pill", "took my zanzibar pill"],
    "focus": ["i need to paint Zanzibar", "focus on painting Zanzibar for 25 minutes"],
    "trips": ["dentist with Zanzibar tomorrow at 3pm, it takes 30 minutes to get there"],
    "routines": ["my evening routine is: feed Zanzibar, lock up", "start my evening routine"],
    "timings": ["painting Zanzibar took 40 minutes"],
}


@pytest.mark.parametrize("story", STORIES)
async def test_a_features_rows_go_and_nothing_rings_for_them(person, erase, left_of, story):
    for message in STORIES[story]:
        assert (await person.says(message)).actions, message
        await person.waits(minutes=6)
    preview, _ = await erase(person, "erase everything about Zanzibar")
    assert story in preview.lower()
    assert await person.reminders() == []
    await person.waits(days=2)
    for message in ("today", "what now", "where was i", "done", "undo", "did i take my meds"):
        assert "went wrong" not in (await person.says(message)).text
    assert left_of(person, "zanzibar", "blank note") == []


async def test_a_routine_keeps_its_other_steps_or_goes_with_its_last(person, erase):
    await person.says("my evening routine is: feed Zanzibar, lock up")
    await person.says("my lunch routine is: feed Zanzibar, walk Zanzibar")
    await erase(person, "erase everything about Zanzibar")
    assert (await person.calls("held", kind="routines"))["texts"] == ["evening · lock up"]


async def test_a_record_with_no_words_is_still_shown_as_held(person):
    await person.says("took my meds")
    [dose] = (await person.calls("held", kind="doses"))["texts"]
    assert "2027-03-02 09:00" in dose and "taken" in dose


async def test_an_appointment_takes_its_warnings(person, erase, left_of):
    await person.says(STORIES["trips"][0])
    await person.says("reminders")
    await erase(person, "permanently delete the last one")
    assert await person.reminders() == [] and left_of(person, "zanzibar") == []
