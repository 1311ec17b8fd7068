"""A repeat keeps what the person did to it when its rule, its zone or the clock changes."""

import pytest

from memory.errors import PatternError
from tools.reminders import watches

DAILY = "remind me to check the post every day at 10am"


async def rings(person, until="2027-03-04T23:00"):
    person.received()
    await person.waits(until=until)
    return [at[8:16] for at in person.received_at()]


async def test_it_goes_on_after_a_snoozed_warning_and_a_change(person):
    await person.says(f"{DAILY}, 30 minutes before")
    await person.waits(until="09:31")
    await person.says("snooze")
    await person.says("not on fridays")
    assert await rings(person) == ["02T09:41", "03T09:30", "04T09:30"]


async def test_a_moved_turn_survives_a_change_of_zone(person):
    await person.says(DAILY)
    await person.says("move it to 6pm just this once")
    await person.says("I'm in Paris")
    assert await rings(person) == ["02T19:00", "03T10:00", "04T10:00"]


async def test_flying_east_past_its_hour_keeps_todays_turn(person):
    await person.says(DAILY)
    await person.waits(minutes=30)
    await person.says("I'm in Berlin")
    assert await rings(person) == ["02T11:00", "03T10:00", "04T10:00"]


async def test_one_that_rings_only_early_does_not_ring_twice_after_flying_west(person):
    await person.says(f"{DAILY}, 15 minutes before")
    await person.waits(until="10:30")
    await person.says("I'm in New York")
    assert await rings(person) == ["03T09:45", "04T09:45"]


async def test_skipped_days_stay_skipped_in_another_zone(person):
    await person.says("remind me to check the post every day at 10am and 8pm")
    await person.says("skip the post on wednesday")
    await person.says("I'm in Paris")
    assert [at[:2] for at in await rings(person)].count("03") == 0


async def test_undoing_a_skip_after_the_turn_before_it_has_rung(person):
    await person.says(DAILY)
    await person.says("skip the post tomorrow")
    await person.waits(until="10:05")
    await person.says("undo")
    assert await rings(person) == ["03T10:00", "04T10:00"]


async def test_a_turn_moved_far_ahead_is_not_swapped_for_a_missed_one(person):
    await person.says(DAILY)
    await person.says("move the post reminder to saturday 3pm")
    await person.laptop_sleeps(until="2027-03-05T12:00")
    assert await rings(person, until="2027-03-06T23:00") == ["06T10:00", "06T15:00"]


async def test_a_clock_that_jumps_ahead_and_is_put_right_loses_nothing(person):
    await person.says(DAILY)
    await person.says("remind me tomorrow at 3pm to call the bank")
    clock, right = person.simulation.clock, person.simulation.now
    for instant in (right.replace(year=2028), right):
        clock.instant = instant
        await person.simulation.catch_up()
    assert await rings(person) == ["02T10:00", "03T10:00", "03T15:00", "04T10:00"]


async def test_snoozing_before_the_warning_keeps_the_ring_on_time(person):
    await person.says("remind me about the dentist at 3pm and an hour before")
    await person.says("snooze the dentist 10 minutes")
    assert await rings(person) == ["02T14:10", "02T15:00"]


@pytest.mark.parametrize("zone", ["Etc/GMT+5", "GB", "EST5EDT"])
async def test_any_zone_that_the_machine_reports_is_followed(person, new_person, zone):
    await person.simulation.power_off()
    moved = await new_person(zone=zone, home=person.home)
    assert (await moved.runtime.status()).zone == zone


async def test_a_fault_in_one_reminder_stops_neither_it_nor_the_others(person, monkeypatch):
    await person.says(DAILY)
    await person.says("remind me at 10 to eat")
    latest = watches._latest
    monkeypatch.setattr(watches, "_latest", lambda c, t: 1 / 0 if t.reminder.rule else latest(c, t))
    await person.waits(until="10:00")
    faulty, sound = person.received()
    assert "set it again" in faulty.text and "“eat”" in sound.text


@pytest.mark.parametrize(
    ("op", "args"),
    [
        ("reminder.snooze", {"when": "99999999 days"}),
        ("reminder.warn", {"which": "post", "lead": "2000 years before"}),
        ("reminder.add", {"text": "x", "when": "at 5pm", "about": "junk"}),
    ],
)
async def test_absurd_arguments_are_refused_in_a_sentence(person, op, args):
    await person.says(DAILY)
    with pytest.raises(PatternError):
        await person.calls(op, **args)
