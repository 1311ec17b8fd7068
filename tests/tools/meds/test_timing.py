"""Reminders that follow waking or a real dose."""

import pytest


async def test_the_fallback_rings_on_a_day_with_no_up(person):
    await person.says("remind me to take my meds when i wake up, or by 11 at the latest")
    await person.waits("12:00")
    assert person.received_at() == ["2027-03-02T11:00+00:00"]


async def test_the_fallback_can_be_corrected_straight_after(person):
    await person.says("i take my elvanse when i get up")
    await person.says("make it 11:30")
    assert await person.reminders() == [("take my elvanse", "2027-03-02T11:30")]


async def test_up_moves_only_that_day_and_a_second_up_moves_nothing(new_person):
    person = await new_person("2027-03-02T06:00")
    await person.says("remind me 30 minutes after i wake up to take my meds")
    await person.says("i'm up")
    await person.waits(minutes=10)
    await person.says("up")
    await person.waits("2027-03-03T12:00")
    assert person.received_at() == ["2027-03-02T06:30+00:00", "2027-03-03T10:00+00:00"]


async def test_a_dose_taken_on_waking_silences_the_fallback(new_person):
    person = await new_person("2027-03-02T05:00")
    await person.says("i take my vyvanse when i wake up")
    await person.says("up")
    await person.says("taken")
    await person.waits("23:00")
    assert person.received() == []


async def test_the_next_dose_is_timed_from_the_real_one(person):
    await person.says("remind me to take my ritalin 4 hours after my last dose")
    await person.says("took my ritalin")
    await person.says("it was at 8:20")
    await person.waits("12:50")
    [ring] = person.received()
    assert "ritalin" not in ring.glance
    await person.says("done")
    assert await person.reminders() == [("your next dose of ritalin", "2027-03-02T16:50")]
    await person.says("stop timing my ritalin")
    assert await person.reminders() == []


async def test_a_booster_follows_only_the_first_dose_of_each_day(person):
    await person.says("remind me to take my adderall 5 hours after my first dose")
    for _day in range(2):
        await person.says("took my adderall")
        await person.waits("14:05")
        assert "pharmacist" not in (await person.says("took my adderall")).text
        await person.waits("09:00")
    assert person.received_at() == ["2027-03-02T14:00+00:00", "2027-03-03T14:00+00:00"]


async def test_cancelling_the_reminder_ends_the_timing(person):
    await person.says("remind me 4 hours after i take my ritalin")
    await person.says("took my ritalin")
    await person.says("cancel the ritalin reminder")
    await person.waits(days=1)
    await person.says("took my ritalin")
    assert await person.reminders() == []


async def test_a_medicine_that_no_list_holds_can_be_taught(person):
    await person.says("add quviviq to my meds")
    assert "quviviq" in (await person.says("took my quviviq")).text


async def test_saying_when_they_take_it_sets_the_reminder(person):
    await person.says("i take my concerta every weekday at 7:30am")
    assert await person.reminders() == [("take my concerta", "2027-03-03T07:30")]


@pytest.mark.parametrize(
    "said",
    [
        ["remind me to take my ritalin 5 hrs after my concerta"],
        ["remind me to take ritalin 5 hours after my first dose", "concerta"],
    ],
)
async def test_one_medicine_can_be_timed_from_another(person, said):
    await person.says("i take my concerta when i wake up")
    for words in said:
        await person.says(words)
    assert "2:00 pm" in (await person.says("took my concerta")).text
    await person.waits("14:00")
    assert "Logged: ritalin" in (await person.says("done")).text
    assert await person.reminders() == [("take my concerta", "2027-03-03T10:00")]
    assert "stopped" in (await person.says("stop timing my ritalin")).text


async def test_a_second_medicine_can_follow_the_first_in_a_few_words(person):
    await person.says("i take my elvanse every day at 8am")
    await person.says("and sertraline every night at 10")
    await person.says("doc changed my elvanse to 9am")
    await person.says("doc changed my elvanse to 20")
    assert await person.reminders() == [
        ("take sertraline", "2027-03-02T22:00"),
        ("take my elvanse", "2027-03-03T09:00"),
    ]


async def test_getting_out_of_bed_starts_the_wait(person):
    await person.says("i want to take my concerta half an hour after i get up")
    assert "Nothing else is fixed" in (await person.says("just got out of bed")).text
    assert await person.reminders() == [("take my concerta", "2027-03-02T09:30")]
