"""Asking for peace, going silent, and the briefings."""

import pytest


@pytest.fixture
async def busy(person):
    await person.says("remind me every day at 10am to take my meds")
    await person.says("remind me every day at 11am to check the post")
    await person.says("remind me every 2 hours between 10 and 4 to stretch")
    await person.says("keep on at me about the bins")
    return person


def about(person):
    names = ("meds", "post", "stretch", "bins", "dentist", "paused")
    return {name for message in person.received() for name in names if name in message.text}


async def test_quiet_until_3_holds_the_chatter_and_not_what_is_set(busy):
    await busy.says("quiet until 3")
    await busy.waits(until="14:59")
    assert about(busy) == {"meds", "post"}
    await busy.waits(until="16:00")
    assert about(busy) == {"bins", "stretch"}


async def test_presenting_holds_all_but_meds_and_delivers_the_rest_after(busy):
    await busy.says("remind me at 9:30 about the dentist")
    await busy.says("presenting for 90 minutes")
    await busy.waits(until="10:29")
    assert about(busy) == {"meds"}
    await busy.waits(until="10:30")
    [digest] = busy.received()
    assert "late" in digest.text and "dentist" in digest.text


async def test_a_bad_week_leaves_meds_and_fixed_things_and_ends_by_itself(busy):
    await busy.says("remind me on thursday at 3pm about the dentist")
    await busy.says("bad week")
    for _ in range(6):
        await busy.waits(days=1)
        await busy.says("hello")
    assert about(busy) == {"meds", "dentist"}
    await busy.waits(days=2)
    assert about(busy) == {"meds", "post", "stretch", "bins"}


async def test_after_three_silent_days_one_notice_then_only_meds_and_daily_things(busy):
    await busy.waits(days=3)
    busy.received()
    await busy.waits(days=18)
    messages = busy.received()
    nudges = [message.text for message in messages if message.kind == "nudge"]
    assert len(nudges) == 2 and "paused" in nudges[0] and "paused" not in nudges[1]
    assert not any("bins" in m.text or "stretch" in m.text for m in messages)
    assert sum("meds" in m.text for m in messages if m.kind == "reminder") == 18

    await busy.says("hey")
    assert busy.received() == []
    await busy.waits(hours=8)
    assert {"bins", "stretch"} <= about(busy)


async def test_the_briefings_come_only_once_turned_on(person):
    await person.says("remind me tomorrow at 2pm about the dentist")
    await person.says("add buy soap")
    await person.says("done")
    await person.waits(until="12:00")
    assert person.received() == []
    await person.says("turn on the morning start")
    await person.says("turn on the evening wind down")
    await person.waits(until="09:00")
    evening, morning = person.received()
    assert "“buy soap”" in evening.text and "the dentist" in evening.text
    assert "the dentist” at 2:00 pm" in morning.text


async def test_a_late_risers_quiet_hours_move_with_their_day(person):
    await person.says("my day starts at 11")
    await person.waits(until="23:00")
    await person.says("nag me about the dishes")
    await person.waits(until="11:30")
    times = [at[11:16] for at in person.received_at()]
    assert times == ["23:10", "23:25", "23:50", "00:30", "11:00"]


async def test_any_hello_after_weeks_away_is_a_welcome_back(person):
    await person.says("add buy soap")
    await person.laptop_sleeps(days=21)
    assert "kept" not in (await person.says("hey sorry i disappeared")).text
