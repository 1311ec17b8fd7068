"""Routines go one step at a time, and scale down with the day."""


async def test_a_routine_shows_one_step_at_a_time(person):
    await person.says("my work routine is: open laptop, check calendar, pick one task")
    first = await person.says("start my work routine")
    assert "open laptop" in first.text and "calendar" not in first.text
    assert "check calendar" in (await person.says("ok did that")).text
    assert "pick one task" in (await person.says("skip")).text
    assert "end of your work routine" in (await person.says("done")).text


async def test_low_energy_chooses_the_short_version(person):
    await person.says("running on fumes")
    assert "low-energy version: 2 steps" in (await person.says("bedtime routine")).text
    assert "5 steps" in (await person.says("full evening routine")).text


async def test_the_short_version_never_leaves_out_a_dose_and_next_logs_none(person):
    await person.says("my morning routine is shower, get dressed, make tea, take meds")
    await person.says("low energy morning routine")
    await person.says("done")
    assert "take meds" in (await person.says("done")).text
    await person.says("next")
    assert (await person.calls("meds.history"))["doses"] == []


async def test_a_dose_told_of_in_a_routine_is_logged_once_and_the_routine_goes_on(person):
    await person.says("my morning routine: take meds, make tea")
    await person.says("morning routine")
    await person.says("took my meds")
    assert "make tea" in (await person.says("done")).text
    assert len((await person.calls("meds.history"))["doses"]) == 1


async def test_a_dose_step_says_what_is_already_logged(person):
    await person.says("my morning routine: take meds, make tea")
    await person.says("took my meds")
    assert "I already have" in (await person.says("morning routine")).text


async def test_done_after_a_reminder_is_not_for_the_routine(person):
    await person.says("remind me in 5 minutes to call mum")
    await person.says("morning routine")
    await person.waits(minutes=5)
    assert "call mum" in (await person.says("done")).text
    assert "open the curtains" in (await person.says("back to my morning routine")).text


async def test_a_starter_can_be_changed(person):
    await person.says("add feed the cat to my morning routine")
    await person.says("remove curtains from my morning routine")
    [routine] = (await person.calls("routine.list", name="morning"))["routines"]
    assert routine["steps"][0] == "drink some water" and routine["steps"][-1] == "feed the cat"


async def test_next_and_done_stay_with_the_routine_across_other_talk(person):
    await person.says("break down the essay")
    await person.says("morning routine")
    await person.says("remind me at 10 to pay rent")
    assert "drink some water" in (await person.says("next")).text
    assert "brush your teeth" in (await person.says("did that already")).text
    await person.says("i need to buy milk")
    unsure = await person.says("done")
    assert not unsure.actions and "brush your teeth" in unsure.text
    assert "get dressed" in (await person.says("yes")).text


async def test_next_goes_to_a_task_that_was_picked_up_since(person):
    await person.says("break down the essay")
    await person.says("morning routine")
    await person.says("carry on with the essay")
    await person.says("remind me at 10 to pay rent")
    assert [action.op for action in (await person.says("next")).actions] == ["step.done"]


async def test_next_after_a_routine_has_ended_ticks_off_no_step(person):
    await person.says("break down the essay")
    for message in ("low energy morning routine", "done", "done", "remind me at 10 to pay rent"):
        await person.says(message)
    assert not any(action.writes for action in (await person.says("next")).actions)


async def test_low_energy_is_offered_only_while_it_would_leave_something_out(person):
    assert "Low energy" in (await person.says("morning routine")).choices
    assert "Low energy" not in (await person.says("3")).choices
    assert "Low energy" not in (await person.says("low energy evening routine")).choices
