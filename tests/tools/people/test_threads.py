"""What was said about someone, under any of their names."""


async def said_of(person, who):
    return [each["text"] for each in (await person.calls("person.show", who=who))["said"]]


async def test_a_thread_joins_relation_name_and_nickname_and_nobody_elses(person):
    for said in [
        "remember that my sister hates surprises",
        "remember that Joanna is allergic to nuts",
        "remember that Tom's sister is a vet",
        "remember that my sister in law keeps bees",
        "my sister is called Joanna",
        "Joanna goes by Jojo",
        "jojo likes tulips",
    ]:
        await person.says(said)
    reply = await person.says("what do i know about my sis?")
    assert all(word in reply.text for word in ("surprises", "nuts", "tulips"))
    assert "vet" not in reply.text and "bees" not in reply.text
    assert "nuts" in (await person.says("what is my sister allergic to?")).text
    await person.says("delete the note about nuts")
    assert "nuts" not in (await person.says("tell me about jo")).text


async def test_two_who_could_be_meant_get_a_question(person):
    await person.says("Sam Lee is my boss")
    await person.says("Sam Patel is my neighbour")
    await person.says("remember that Sam Patel has my drill")
    asked = await person.says("sam's birthday is 2 may")
    assert asked.choices[:2] == ["Sam Lee (your boss)", "Sam Patel (your neighbour)"]
    assert "Sam Lee's birthday" in (await person.says("1")).text
    await person.says("what do i know about sam")
    assert "drill" in (await person.says("patel")).text
    assert await said_of(person, "my boss") == ["Sam Lee is my boss"]


async def test_a_name_that_is_a_word_and_a_crisis_stay_out_and_erasing_reaches_all(person):
    await person.says("Will is my brother")
    await person.says("remember that the shop will close early")
    await person.says("Will has an exam on friday")
    await person.says("Will's birthday is 9 may")
    await person.says("i told Will that i want to kill myself")
    assert await said_of(person, "Will") == ["Will has an exam on friday", "Will is my brother"]
    await person.laptop_sleeps(days=2)
    await person.says("erase everything about my brother")
    await person.says("1")
    assert (await person.calls("person.list"))["people"] == []
    assert (await person.calls("person.dates"))["dates"] == []


async def test_a_follow_up_moves_is_called_off_and_is_only_for_others(person):
    for said in ["dad's operation is tomorrow", "dad's operation has been moved to friday"]:
        await person.says(said)
    await person.says("priya starts her new job on thursday")
    await person.says("ben has his driving test on wednesday at 2")
    await person.says("ben's driving test got cancelled")
    for said in ["the car has its test on friday", "ana doesn't have an exam on friday"]:
        assert "suggest" not in (await person.says(said)).text
    await person.waits("2027-03-06T09:00")
    asked = [m.text for m in person.received() if "how" in m.text]
    assert len(asked) == 2 and "Priya's new job" in asked[0] and "thinking of you" in asked[1]


async def test_prep_rides_on_an_events_own_warning_and_drops_a_kept_promise(person):
    await person.says("told maya i'd send the budget")
    await person.says("i promised maya the venue list")
    await person.says("i need to send the budget")
    await person.says("done with the budget")
    await person.says("catch up with maya at 11")
    await person.says("meeting with zed at 11:30")
    await person.waits("11:20")
    maya, _, zed = (m.text for m in person.received() if "with" in m.text)
    assert "venue list" in maya and "budget" not in maya and "\n" not in zed
