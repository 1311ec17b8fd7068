"""Moments about focus: a long run, a timer left running, and "what was I doing?"."""

import re


async def test_three_hours_of_focus_bring_one_message_and_nothing_before(person):
    await person.says("had some water")
    await person.says("had breakfast")
    await person.waits("10:30")
    await person.says("focus on the grant application")
    await person.waits("13:29")
    assert person.received() == []
    await person.waits("13:35")
    [message] = person.received()
    assert message.kind == "nudge" and "3 hours" in message.text
    assert re.search("water|drink", message.text, re.I)
    assert re.search("lunch|food|eat", message.text, re.I)
    await person.waits("15:00")
    assert person.received() == []


async def test_a_period_left_running_over_a_sleep_joins_the_digest_and_takes_the_answer(person):
    await person.says("remind me at 9pm to put the bins out")
    await person.waits("16:00")
    await person.says("working on the slides")
    await person.waits("16:30")
    person.received()
    await person.laptop_sleeps(until="08:30")
    [digest] = person.received()
    assert all(part in digest.text for part in ("late", "bins", "slides", "really stop?"))
    assert (await person.calls("focus.status"))["running"] is None
    reply = await person.says("about 6")
    assert "2 hours" in reply.text and "6:00 pm" in reply.text
    assert reply.actions[0].result["minutes"] == 120


async def test_what_was_i_doing_gives_the_task_step_blocker_and_last_words_with_times(person):
    await person.says("i need to do the tax return")
    await person.says("break down the tax return")
    await person.waits("09:05")
    await person.says("next")
    await person.says("focus on the tax return")
    await person.waits("09:20")
    await person.says("waiting for the payslip from HR")
    await person.waits("09:30")
    await person.says("the march figure looks odd")
    await person.waits("10:00")
    reply = await person.says("what was i doing")
    found = reply.actions[0].result
    assert reply.agent == "archive" and reply.intents == ["context.recover"]
    assert "tax return" in found["task"] and found["last_step"].rstrip(".") in reply.text
    assert "payslip from HR" in reply.text and "“the march figure looks odd”" in reply.text
    assert all(time in reply.text for time in ("9:05 am", "9:20 am", "9:30 am", "30 minutes ago"))
