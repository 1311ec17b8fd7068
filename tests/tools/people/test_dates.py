"""Birthdays and other yearly dates."""


async def test_the_ways_of_telling_a_date(person):
    await person.says("remind me on friday about the birthday cake")
    for said, read_back in {
        "mums bday is the 3rd of april": "Your mum's birthday: 3 Apr",
        "Chris birthday 12/08": "Chris's birthday: 12 Aug",
        "lucas birthday is 1 may": "Lucas's birthday: 1 May",
        "my friend Ana Ruiz was born on 9 July 1990": "9 Jul, in 4 months (turning 37)",
        "my nephew turns 5 on 20 march": "in 18 days (turning 5)",
        "we got married on 6 june 2015": "Your anniversary: 6 Jun",
        "june 30 is Mary-Jane's birthday": "Mary-Jane's birthday: 30 Jun",
        "the dog's birthday is 2 oct": "Your dog's birthday",
        "the anniversary of dad's death is 8 november": "I'll bring it up on the day",
        "my mother's birthday is actually 4 april": "I had 3 Apr before",
        "kim's birthday is 31 april": "April has no 31st",
    }.items():
        reply = await person.says(said)
        assert read_back in reply.text and reply.intents == ["person.date"], said
    for said in ["tia's birthday is in march", "buy ed a birthday card", "is bo's birthday 3 may?"]:
        assert "person.date" not in [a.op for a in (await person.says(said)).actions], said
    assert "Sun 4 Apr" in (await person.says("when's mom's birthday?")).text
    assert "All day: Your mum's birthday" in (await person.says("what's on 4 april")).text
    assert (await person.calls("search", query="lucas birthday"))["hits"][0]["kind"] == "date"
    await person.says("forget mum's birthday")
    assert "mum" not in (await person.says("birthdays")).text
    await person.says("undo")
    assert "mum" in (await person.says("birthdays")).text


async def test_a_leap_day_birthday_comes_up_on_the_28th_once(new_person):
    person = await new_person("2027-02-26T09:00")
    assert "Sun 28 Feb, as there's no 29th" in (await person.says("ola's birthday is 29 feb")).text
    await person.waits("2027-02-28T07:00")
    person.received()
    await person.waits("2027-03-02T09:00")
    [nudge] = [m for m in person.received() if "Ola" in m.text]
    assert "oday is Ola's birthday" in nudge.text


async def test_a_date_in_a_note_follows_the_note(person):
    async def days():
        return [(d["who"], d["day"]) for d in (await person.calls("person.dates"))["dates"]]

    assert (await person.says("remember that Tom's birthday is 3 May")).intents == ["note.add"]
    await person.says("change that note to say Tom's birthday is 5 May")
    assert await days() == [("Tom", 5)]
    await person.says("delete that note")
    assert await days() == []
    await person.says("undo")
    assert await days() == [("Tom", 5)]


async def test_birthday_nudges_can_be_stopped(person):
    await person.says("bo's birthday is on thursday")
    await person.says("stop the birthday nudges")
    await person.waits(days=3)
    assert not [m for m in person.received() if "Bo" in m.text]
