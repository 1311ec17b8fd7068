"""Being left alone when they ask."""


async def test_16_stop_the_water_thing_really_stops_it_and_says_how_to_get_it_back(person):
    await person.says("focus on the report")
    reply = await person.says("stop the water thing")
    assert "stopped" in reply.text and "back on" in reply.text
    await person.laptop_sleeps(minutes=1)
    await person.waits(hours=5)
    nudges = person.received()
    assert nudges and not any("water" in nudge.text.lower() for nudge in nudges)
