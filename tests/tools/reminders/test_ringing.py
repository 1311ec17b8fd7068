"""What rings when, through sleeps, repeats, nights and changes of the clock."""

import pytest


async def test_a_reminder_missed_in_sleep_arrives_once_and_says_it_is_late(person):
    await person.says("remind me to call the dentist at 3pm")
    await person.laptop_sleeps(until="17:10")
    await person.waits(days=1)
    [message] = person.received()
    assert "dentist" in message.text and "3:00 pm" in message.text and "late" in message.text


async def test_one_that_is_on_time_is_not_called_late(person):
    await person.says("remind me to call the dentist at 3pm")
    await person.waits(until="17:10")
    [message] = person.received()
    assert "late" not in message.text and message.choices[:2] == ["Done", "Snooze 10 min"]


async def test_several_become_one_digest_and_a_repeat_shows_only_its_last_turn(person):
    await person.says("remind me every day at 11am to stretch")
    await person.says("remind me every 5 minutes to blink")
    await person.says("remind me at noon to eat")
    await person.laptop_sleeps(until="2027-03-04T11:22")
    [digest] = person.received()
    assert digest.text.splitlines()[1:4] == [
        "1. “eat”, from Tue 2 Mar, 12:00 pm, 2 days ago",
        "2. “stretch”, from 11:00 am, 22 minutes ago",
        "3. “blink”, from 11:20 am, 2 minutes ago",
    ]
    assert "“eat”" in (await person.says("done 1")).text
    await person.says("cancel 3")
    await person.says("snooze")
    await person.waits(days=1)
    assert person.received_at() == ["2027-03-04T11:32+00:00", "2027-03-05T11:00+00:00"]


@pytest.mark.parametrize(
    ("start", "zone", "repeat", "rings"),
    [
        ("2027-03-05T08:00", "Europe/London", "every weekday at 7:30am",
         ["03-08T07:30+00:00", "03-09T07:30+00:00"]),
        ("2027-02-01T10:00", "Australia/Sydney", "every 2 weeks on thursday at 7pm",
         ["02-04T19:00+11:00", "02-18T19:00+11:00", "03-04T19:00+11:00"]),
        ("2027-01-20T12:00", "Europe/London", "on the 30th of every month at 9am",
         ["01-30T09:00+00:00", "02-28T09:00+00:00", "03-30T09:00+01:00"]),
        ("2027-01-20T12:00", "Europe/London", "on the last day of the month at 5pm every month",
         ["01-31T17:00+00:00", "02-28T17:00+00:00"]),
        ("2027-03-26T20:00", "Europe/Berlin", "every day at 8am",
         ["03-27T08:00+01:00", "03-28T08:00+02:00"]),
        ("2027-03-27T20:00", "Europe/Berlin", "every day at 2:30am",
         ["03-28T03:30+02:00", "03-29T02:30+02:00"]),
        ("2027-10-30T20:00", "Europe/London", "every day at 1:30am",
         ["10-31T01:30+01:00", "11-01T01:30+00:00"]),
        ("2027-03-02T14:00", "Europe/London", "every 2 hours between 9 and 5",
         ["03-02T15:00+00:00", "03-02T17:00+00:00", "03-03T09:00+00:00"]),
    ],
)  # fmt: skip
async def test_a_repeat_rings_on_its_own_days_and_hours(new_person, start, zone, repeat, rings):
    person = await new_person(at=start, zone=zone)
    await person.says(f"remind me {repeat} to check")
    await person.waits(until=f"2027-{rings[-1][:11]}")
    assert person.received_at("reminder") == [f"2027-{ring}" for ring in rings]


async def test_a_repeat_ends_on_its_last_date(person):
    await person.says("remind me every day at 6pm until thursday to use the drops")
    await person.waits(days=7)
    assert len(person.received()) == 3 and await person.reminders() == []


async def test_a_warning_added_later_rings_as_well_and_moves_with_the_reminder(person):
    await person.says("remind me about the dentist on friday at 3pm")
    await person.says("remind me an hour before too")
    await person.says("no, thursday")
    await person.waits(days=5)
    assert person.received_at() == ["2027-03-04T14:00+00:00", "2027-03-04T15:00+00:00"]


async def test_a_late_warning_says_when_the_thing_itself_is(person):
    await person.says("dentist at 3pm, remind me an hour before")
    await person.laptop_sleeps(until="14:30")
    [late] = person.received()
    assert "2:00 pm" in late.text and "3:00 pm" in late.text


async def test_nagging_rests_at_night_and_is_back_in_the_morning(new_person):
    person = await new_person(at="2027-03-02T21:30")
    await person.says("nag me about the dishwasher")
    await person.waits(until="08:30")
    assert [at[11:16] for at in person.received_at()] == ["21:40", "21:55", "08:00"]


async def test_a_nag_does_not_come_on_waking_the_laptop_at_night(person):
    await person.says("nag me about the dishwasher")
    await person.waits(minutes=10)
    person.received()
    await person.laptop_sleeps(until="02:00")
    assert person.received() == []


async def test_a_chosen_gap_is_kept_and_done_ends_it_all(person):
    await person.says("remind me every 10 minutes to leave until i do it")
    await person.waits(minutes=30)
    assert [at[11:16] for at in person.received_at()] == ["09:10", "09:20", "09:30"]
    await person.says("did it")
    await person.waits(days=1)
    assert person.received() == []


async def test_a_daily_nag_starts_again_each_day(person):
    await person.says("remind me every day at 8pm to floss and nag me until i do it")
    await person.waits(until="20:20")
    assert len(person.received()) == 2
    await person.says("done")
    await person.waits(until="20:01")
    assert person.received_at() == ["2027-03-03T20:00+00:00"]


async def test_a_drug_is_named_in_chat_but_not_where_others_may_look(person, new_person):
    await person.says("remind me at 10am to take my Elvanse")
    assert (await person.runtime.status()).next.text == "your morning dose"
    await person.waits(hours=1)
    [message] = person.received()
    assert "Elvanse" in message.text and message.glance == "your morning dose"

    frank = await new_person(show_medication_names=True)
    await frank.says("remind me at 10am to take my Elvanse")
    assert (await frank.runtime.status()).next.text == "take my Elvanse"
