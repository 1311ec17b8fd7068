"""What a day holds."""


async def test_today_shows_what_is_still_to_come_and_a_glance_at_the_list(person):
    await person.says("remind me at 3pm to leave and at 1am to go to bed")
    await person.says("remind me tomorrow at 9am to pay rent")
    await person.says("todo: a1, b2, c3, d4")
    text = (await person.says("what's on today")).text
    assert "3:00 pm: leave (in 6 hours)" in text and "go to bed" in text
    assert "pay rent" not in text and "c3" in text and "d4" not in text


async def test_a_repeat_shows_on_its_later_days_unless_skipped(person):
    await person.says("remind me every weekday at 10am to check in")
    await person.says("skip friday")
    assert "check in" in (await person.says("whats on thursday")).text
    assert "Nothing is set" in (await person.says("anything on friday?")).text
    assert "Nothing is set" in (await person.says("what does saturday look like")).text
