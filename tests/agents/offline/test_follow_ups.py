"""Short messages that lean on what came before. They need no embedder."""


async def test_one_more_item_joins_the_list_like_the_last(person):
    await person.says("i need to buy eggs")
    await person.says("oh and milk")
    await person.says("and ring the vet")
    await person.says("and thats it")
    assert await person.tasks() == ["buy eggs", "buy milk", "ring the vet"]


async def test_a_report_in_the_passive_ticks_off_its_task(person):
    await person.says("i need to water the plants")
    await person.says("plants r not watered")
    await person.says("plants r wilted")
    assert await person.tasks() == ["water the plants"]
    await person.says("plants r watered")
    assert await person.tasks() == []


async def test_go_ahead_and_is_no_item_of_a_list(person):
    await person.says("go ahead and take the ironing off my list")
    assert await person.tasks() == []


async def test_eating_now_answers_the_ring(person):
    await person.says("remind me at 12:30 to eat lunch")
    await person.waits("12:31")
    assert "That answers" in (await person.says("eating now")).text


async def test_the_second_one_is_a_dose_only_after_a_first(person):
    assert (await person.says("took the second one")).actions == []
    await person.says("took my ritalin")
    await person.waits("13:30")
    assert (await person.says("took the second one")).intents == ["care.log"]


async def test_a_paused_timer_keeps_its_time_and_stays_silent(person):
    await person.says("timer 10 min")
    await person.waits(minutes=4)
    assert "6 minutes left" in (await person.says("pause the timer")).text
    await person.waits("09:30")
    assert "paused" in (await person.says("time left")).text
    await person.says("resume")
    await person.waits("09:40")
    assert person.received_at("reminder") == ["2027-03-02T09:36+00:00"]


async def test_help_fits_the_moment(person):
    assert "For example" in (await person.says("help")).text
    assert "pause the timer" in (await person.says("help with timers")).text
    await person.says("remind me to stretch")
    assert "When should I" in (await person.says("help")).text
    await person.says("in 5 minutes")
    await person.waits(minutes=6)
    assert "snooze 20" in (await person.says("help")).text
    assert "For example" in (await person.says("help with everything")).text
