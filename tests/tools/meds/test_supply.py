"""Supply, and a refill from requested to collected."""


async def refill_due(person):
    return [(text.split()[0], due) for text, due in await person.reminders() if "refill" in text]


async def test_supply_follows_their_reminders_and_their_own_lead_time(person):
    await person.says("remind me every day at 8am and 1pm to take my ritalin")
    assert "at 2 a day" in (await person.says("i have 60 ritalin left")).text
    await person.says("refills take 2 weeks")
    assert await refill_due(person) == [("order", "2027-03-18T10:00")]


async def test_a_refill_is_followed_from_ordering_to_the_next_count(person):
    await person.says("only a week of vyvanse left")
    await person.waits("10:00")
    assert "vyvanse" not in person.received()[0].glance
    await person.says("done")
    assert await refill_due(person) == [("collect", "2027-03-05T10:00")]
    await person.waits("2027-03-05T10:00")
    assert "How many" in (await person.says("done")).text
    await person.says("28")
    assert await refill_due(person) == [("order", "2027-03-26T10:00")]
    assert (await person.calls("meds.history"))["doses"] == []


async def test_the_steps_can_be_told_in_words_and_finish_a_task_for_them(person):
    await person.says("i need to pick up my prescription")
    await person.says("requested my refill")
    await person.says("my refill will be ready on thursday")
    assert await refill_due(person) == [("collect", "2027-03-04T10:00")]
    await person.says("picked up my prescription")
    assert await refill_due(person) == [] and await person.tasks() == []


async def test_what_is_taken_as_needed_is_counted_down_by_the_dose(person):
    await person.says("i take propranolol as needed")
    await person.says("6 propranolol left")
    assert await refill_due(person) == []
    await person.says("took a propranolol")
    assert await refill_due(person) == [("order", "2027-03-02T10:00")]
