"""Being somewhere else, and keeping other hours."""

import pytest


@pytest.fixture
async def traveller(person):
    await person.says("remind me every day at 8am to take my tablet")
    await person.says("remind me tomorrow at 3pm to call the client")
    return person


async def test_routines_follow_the_local_clock_and_a_one_off_keeps_its_moment(traveller):
    reply = await traveller.says("I'm in Tokyo now")
    assert "Asia/Tokyo" in reply.text and "stay on London time?" in reply.text
    await traveller.waits(hours=31)
    assert traveller.received_at() == ["2027-03-03T08:00+09:00", "2027-03-04T00:00+09:00"]


async def test_meds_can_stay_on_home_time(traveller):
    await traveller.says("just landed in tokyo")
    await traveller.says("Keep meds on London time")
    assert ("take my tablet", "2027-03-03T17:00") in await traveller.reminders()


async def test_one_offs_can_keep_their_clock_time_instead(traveller):
    await traveller.says("I'm in Tokyo now")
    await traveller.says("3")
    assert ("call the client", "2027-03-03T15:00") in await traveller.reminders()


async def test_undo_brings_back_the_zone_and_every_time(traveller):
    before = await traveller.reminders()
    await traveller.says("I'm in Tokyo now")
    await traveller.says("undo")
    assert await traveller.reminders() == before


async def test_a_zone_said_in_chat_outlasts_a_restart(person):
    await person.says("im in new york")
    await person.laptop_sleeps(minutes=1)
    assert (await person.runtime.status()).zone == "America/New_York"


async def test_a_new_zone_in_the_config_is_followed_and_announced(traveller, new_person):
    await traveller.simulation.power_off()
    moved = await new_person(at="2027-03-02T19:00", zone="Asia/Tokyo", home=traveller.home)
    await moved.waits(minutes=1)
    [notice] = moved.received()
    assert notice.kind == "nudge" and "Asia/Tokyo" in notice.text
    assert ("take my tablet", "2027-03-03T08:00") in await moved.reminders()


@pytest.mark.parametrize("message", ["im in trouble", "i'm in the kitchen", "am i in tokyo?"])
async def test_other_places_leave_the_zone_alone(person, message):
    await person.says(message)
    assert (await person.runtime.status()).zone == "Europe/London"


async def test_a_night_owl_can_say_when_their_day_starts(new_person):
    person = await new_person(at="2027-03-03T05:00")
    await person.says("my day starts at 7")
    await person.says("remind me tomorrow at 2pm to post the form")
    assert await person.reminders() == [("post the form", "2027-03-03T14:00")]


async def test_flying_west_does_not_ring_the_same_dose_twice(new_person):
    person = await new_person(at="2027-03-02T07:00", zone="America/New_York")
    await person.says("remind me every day at 8am to take my tablet")
    await person.waits(until="10:00")
    person.received()
    await person.says("im in los angeles now")
    assert await person.reminders() == [("take my tablet", "2027-03-03T08:00")]
    await person.says("im back home")
    assert (await person.runtime.status()).zone == "America/New_York"


async def test_the_default_hour_is_never_before_the_day_starts(person):
    await person.says("my day starts at noon")
    await person.says("remind me on friday to pay rent")
    assert await person.reminders() == [("pay rent", "2027-03-05T13:00")]
