"""Moments with other people in them, with no model."""

ALL_DAY = """BEGIN:VCALENDAR
BEGIN:VEVENT
UID:1
DTSTART;VALUE=DATE:20270210
DTEND;VALUE=DATE:20270211
SUMMARY:Open studio
END:VEVENT
END:VCALENDAR
"""


async def test_an_all_day_event_is_not_a_day_early_west_of_utc(new_person, tmp_path):
    (tmp_path / "a.ics").write_text(ALL_DAY)
    person = await new_person(
        "2027-02-09T20:00", "America/Los_Angeles", calendars={"home": str(tmp_path / "a.ics")}
    )
    assert "studio" not in (await person.says("what's on today")).text
    tomorrow = await person.says("what's on tomorrow")
    assert "All day: Open studio" in tomorrow.text
    [event] = tomorrow.actions[0].result["events"]
    assert (event["start"], event["end"], event["all_day"]) == ("2027-02-10", "2027-02-10", True)


async def test_18_before_a_client_call_come_the_last_words_the_promise_and_what_is_open(new_person):
    person = await new_person("2027-03-01T10:00")
    await person.calls("invoice.add", client="Acme", amount="£900", sent="today")
    await person.says("acme want the logo in dark green")
    await person.says("i promised acme three sketches")
    await person.says("i need to fix the acme footer")
    await person.waits("2027-03-02T09:00")
    await person.says("remind me at 3pm call with acme")
    await person.waits("14:44")
    person.received()
    await person.waits("14:46")
    [prep] = person.received()
    assert (prep.kind, prep.agent) == ("nudge", "archive") and "in 15 minutes" in prep.text
    assert "Last time, on Mon 1 Mar: “acme want the logo in dark green”" in prep.text
    assert "You promised, on Mon 1 Mar: “i promised acme three sketches”" in prep.text
    assert "Still open: “fix the acme footer”" in prep.text and "£900" in prep.text


async def test_20_a_sisters_interview_is_brought_up_that_evening_even_after_silence(new_person):
    person = await new_person("2027-03-01T10:20")
    await person.says("my sister has a job interview on thursday, she's so nervous")
    await person.waits("2027-03-04T17:00")
    assert not [m for m in person.received() if "interview" in m.text]
    await person.waits("19:00")
    [nudge] = person.received()
    assert "Your sister's job interview was today" in nudge.text and "ask how it went" in nudge.text
    await person.waits("2027-03-07T12:00")
    assert not [m for m in person.received() if "interview" in m.text]


async def test_21_a_birthday_comes_up_in_time_for_a_gift_on_a_day_with_energy(new_person):
    person = await new_person("2027-02-15T11:00", nudges_per_day=1)
    for day in range(15):
        await person.calls("energy.log", energy="9/10" if day % 7 == 4 else "5/10")
        await person.laptop_sleeps(days=1)
    await person.says("my mother's birthday is next tuesday")
    await person.waits("2027-03-05T07:00")
    assert not [m for m in person.received() if "birthday" in m.text]
    await person.waits("12:00")
    [early] = [m for m in person.received() if "birthday" in m.text]
    assert "Tue 9 Mar, in 4 days" in early.text and "tend to have energy" in early.text
    await person.says("yes")
    assert await person.tasks() == ["get a gift for my mother's birthday"]
    await person.waits("2027-03-09T12:00")
    assert any("oday is your mother's birthday" in m.text for m in person.received())


async def test_22_a_third_social_plan_brings_what_such_weeks_did_and_time_to_recover(new_person):
    person = await new_person("2027-02-15T09:00")
    await person.says("energy 8/10")
    for plan in (
        "drinks with jo tuesday at 7pm",
        "quiz night wednesday at 8pm",
        "party friday 8pm",
    ):
        await person.says(plan)
    for morning in ("2027-02-18T10:00", "2027-02-20T10:00"):
        await person.laptop_sleeps(morning)
        await person.says("energy 3/10")
    await person.laptop_sleeps("2027-03-01T10:00")
    await person.says("energy 8/10")
    await person.says("coffee with bea on wednesday at 11")
    assert "recovery" not in (await person.says("dinner with raj on thursday at 7")).text
    third = await person.says("remind me about pub with the band on saturday at 8pm")
    assert "your energy was low (2.0 of 5), against good (4.0 of 5)" in third.text
    assert "Sun 7 Mar would make good recovery time" in third.text
    assert third.text.endswith("Could one of them move?")
    await person.says("keep sun 7 mar free")
    assert ("recovery time", "2027-03-07T09:00") in await person.reminders()
    person.received()
    await person.waits("2027-03-02T12:00")
    assert not [m for m in person.received() if "social plans" in m.text]
