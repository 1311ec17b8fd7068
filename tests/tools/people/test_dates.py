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


async def test_a_reminder_ahead_of_a_birthday_keeps_the_date_and_is_the_only_early_word(person):
    await person.says("Mum's birthday is 14 March, remind me a week before")
    assert "Sun 7 Mar, 10:00 am" in (await person.says("make it 10am")).text
    await person.says("remind me on friday about tom's birthday")
    assert [(d["who"], d["day"]) for d in (await person.calls("person.dates"))["dates"]] == [
        ("your mum", 14)
    ]
    await person.waits("2027-03-14T12:00")
    early, on_the_day = (m for m in person.received() if "um's birthday" in m.text)
    assert early.kind == "reminder" and "oday is" in on_the_day.text
    await person.says("dad's birthday is 2 june")
    assert "Mon 31 May" in (await person.says("remind me 2 days before dad's birthday")).text


async def test_dates_are_told_together_and_put_right(person):
    for said, read_back in {
        "nina's birthday is 4/5 and omar's is 9 july": "Omar's birthday: 9 Jul",
        "nina's birthday is actually the 6th": "Nina's birthday: 6 May",
        "no sorry its the day after": "Nina's birthday: 7 May",
        "no its the 5th": "Nina's birthday: 5 May",
        "Bo's birthday 1 Jan\nAl's birthday 2 Feb\nCy's is in may": "no date to keep in “Cy's",
    }.items():
        assert read_back in (await person.says(said)).text, said
    assert len((await person.calls("person.dates"))["dates"]) == 4
    assert "no date" not in (await person.says("ed's birthday is 2 june, he's turning 70")).text


async def test_no_gift_or_message_is_suggested_for_someone_who_has_died(person):
    for said in ["my dad was born on 9 march 1950", "my friend Ana's birthday is 11 march"]:
        await person.says(said)
    for said in ["my phone died", "ana died laughing", "my friend died", "ana's dad died"]:
        assert "quietly" not in (await person.says(said)).text, said
    assert "quietly" in (await person.says("my dad passed away last week")).text
    await person.waits("2027-03-10T09:00")
    heard = [m.text for m in person.received()]
    [his] = [text for text in heard if "dad" in text]
    assert "Go gently" in his and "turning" not in his
    assert any("Ana" in text and "gift" in text for text in heard)


async def test_a_role_passes_on_and_a_break_up_offers_to_drop_the_dates(person):
    for said in ["my boss is Dana", "my new boss is Chris", "my partner is Alex"]:
        await person.says(said)
    await person.says("our anniversary is 8 march")
    assert "your anniversary?" in (await person.says("me and alex broke up")).text
    await person.says("yes")
    assert (await person.calls("person.dates"))["dates"] == []
    known = (await person.calls("person.list"))["people"]
    assert [(p["name"], p["relation"]) for p in known if p["relation"]] == [("Chris", "boss")]
    assert "no longer" in (await person.says("chris isn't my boss anymore")).text


async def test_any_pronoun_that_keeps_an_own_date_also_finds_and_removes_it(person):
    for who in ("me", "us", "we"):
        await person.calls("person.date", who=who, when="3 May")
        [found] = (await person.calls("person.dates", who=who))["dates"]
        assert (found["who"], found["month"], found["day"]) == ("you", 5, 3)
        await person.calls("person.date_remove", who=who)
        assert (await person.calls("person.dates"))["dates"] == []
