"""The day plan."""

from itertools import pairwise


async def test_tasks_go_at_buffered_lengths_around_the_fixed_things(person):
    await person.says("i need to write the report, email the landlord and clean the kitchen")
    await person.says("i think the report will take 2 hours")
    await person.says("remind me about the team meeting at 11")
    await person.says("dentist at 5, 20 min away")
    plan = await person.calls("plan.day", until="11pm")
    assert plan["left_out"] == []
    assert all(one["end"] <= next_["start"] for one, next_ in pairwise(plan["blocks"]))
    assert "write the report (4 hours)" in [block["text"] for block in plan["blocks"]]


async def test_it_says_what_does_not_fit_and_changes_nothing(person):
    await person.says("i need to write the report and email the landlord")
    await person.says("i think the report will take 3 hours")
    reply = await person.says("plan my morning")
    assert "doesn't all fit" in reply.text
    assert "Left out: “write the report” (4 hours 30 minutes)" in reply.text
    assert "9:00 am: email the landlord" in reply.text
    assert not any(action.writes for action in reply.actions)


async def test_before_10_said_at_9_is_this_morning(person):
    await person.says("add email the landlord")
    assert "to 10:00 am" in (await person.says("what can i get done before 10")).text


async def test_tomorrow_holds_its_repeats_and_not_a_task_timed_for_another_day(person):
    await person.says("remind me about standup every day at 10am")
    await person.says("i need to call the bank on friday at 3 and email the landlord")
    reply = await person.says("plan tomorrow")
    assert "10:00 am: standup" in reply.text and "bank" not in reply.text


async def test_an_empty_day_and_a_morning_that_is_over_are_said_plainly(person):
    assert "Nothing is fixed" in (await person.says("plan my day")).text
    await person.waits(until="15:00")
    assert "isn't ahead" in (await person.says("plan my morning")).text


async def test_a_task_due_tomorrow_comes_first_today(person):
    await person.says("add email the landlord")
    await person.says("add write the chapter by tomorrow")
    assert "9:00 am: write the chapter" in (await person.says("plan my day")).text


async def test_on_low_energy_the_heavy_jobs_wait(person):
    await person.says("i need to fix the shelf and pay the gas bill")
    await person.says("running on fumes")
    assert (await person.calls("plan.day"))["left_out"] == ["fix the shelf"]


async def test_at_bedtime_my_day_is_tomorrow_and_tonight_is_still_tonight(person):
    await person.says("add email the landlord")
    await person.waits(until="23:30")
    assert "on Wed 3 Mar, from 9:00 am" in (await person.says("plan my day")).text
    assert "from 11:30 pm" in (await person.says("help me plan tonight")).text
