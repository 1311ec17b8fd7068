"""Events told in chat."""


async def test_an_event_warns_rings_moves_and_is_undone_as_a_reminder_is(person):
    await person.says("i have a client call today at 3")
    await person.says("actually make it 4")
    await person.waits("16:01")
    warning, ring = (m for m in person.received() if m.kind == "reminder")
    assert "in 15 minutes" in warning.text and "Still" not in ring.text
    await person.says("put the boiler man in my calendar for friday at 10")
    assert ("the boiler man", "2027-03-05T09:45") in await person.reminders()
    await person.says("undo")
    assert await person.reminders() == []


async def test_the_ways_of_telling_one(person):
    for said, read_back in {
        "design workshop friday 2-4pm": "“design workshop”, Fri 5 Mar, 2:00 pm to 4:00 pm",
        "add yoga tomorrow from 11 to 1 to my diary": "Wed 3 Mar, 11:00 am to 1:00 pm",
        "new event: shift on monday 22:00-06:00": "Mon 8 Mar, 10:00 pm to 6:00 am",
        "schedule a call with bo thursday at 10 for 45 mins": "10:00 am to 10:45 am",
        "we've got jo's wedding on 5 june": "“jo's wedding”, Sat 5 Jun, in 3 months",
        "therapy every tuesday at 5pm": "every Tuesday at 5:00 pm",
        "dentist thursday at 10:30": "It overlaps “call with bo”",
        "client call with ahmed tomorrow at 4 about the logo": "Wed 3 Mar, 4:00 pm",
        "al's birthday party is on 20 march at 8": "Sat 20 Mar, 8:00 pm",
        "when is the party": "8:00 pm",
        "1:1 with dana on 2027-03-10 at 9am": "“1:1 with dana”, Wed 10 Mar, 9:00 am,",
    }.items():
        assert read_back in (await person.says(said)).text, said
    await person.says("add the recital to my calendar")
    assert "“the recital”, Sat 6 Mar, 6:00 pm" in (await person.says("saturday 6pm")).text


async def test_talk_that_only_mentions_one_sets_nothing(person):
    for said in [
        "the vet opens at eight",
        "maybe dinner with jo on friday",
        "i can't make the party on saturday",
        "had a meeting yesterday at 3",
        "dreading the meeting tomorrow at 9",
        "no class tomorrow at 10",
        "sam has a meeting tomorrow at 3",
        "is the party on saturday?",
    ]:
        assert "event.add" not in [a.op for a in (await person.says(said)).actions], said


async def test_one_with_only_a_day_takes_no_slot_until_it_has_an_hour(person):
    await person.says("party tomorrow")
    assert "No time set: party" in (await person.says("what's on tomorrow")).text
    await person.says("move the party to 8pm")
    assert await person.reminders() == [("party", "2027-03-03T19:45")]
    assert "8:00 pm: party" in (await person.says("what's on tomorrow")).text


async def test_a_length_changes_its_end_and_a_move_names_its_start(person):
    await person.says("priya's birthday is tomorrow")
    await person.says("coffee with priya thursday at 2pm")
    for said, read_back in {
        "make it half an hour": "Thu 4 Mar, 2:00 pm to 2:30 pm",
        "make it 4": "to Thu 4 Mar, 4:00 pm",
        "when am i seeing priya": "Thu 4 Mar, 4:00 pm",
        "priya cancelled": "take it off",
    }.items():
        assert read_back in (await person.says(said)).text, said
    await person.says("yes")
    assert await person.reminders() == []
