"""Felt time against clock time."""


async def test_an_hour_for_the_report_is_buffered_until_their_own_pace_is_known(person):
    reply = await person.says("how long will the report take, i think an hour")
    assert (reply.agent, reply.intents[0]) == ("flux", "estimate")
    assert reply.text.startswith("Plan for 2 hours")


async def test_an_hour_for_the_report_becomes_1h50_from_their_own_guesses(person):
    for job, took in (("the essay", 55), ("the proposal", 45), ("the blog post", 80)):
        await person.says(f"how long will {job} take, i think 30 min")
        await person.waits(hours=2)
        await person.says(f"that took {took} minutes")
    reply = await person.says("how long will the report take, i think an hour")
    assert reply.text.startswith("Plan for 1 hour 50 minutes")
    why = await person.says("why so long?")
    assert "1.8x" in why.text and "“the blog post” felt like 30 minutes" in why.text


async def test_the_dentist_at_2_is_counted_back_from_and_each_warning_rings(person):
    reply = await person.says("i need to be at the dentist at 2, it's 20 minutes away")
    assert "getting ready at 1:10 pm" in reply.text and "leave at 1:35 pm" in reply.text
    await person.waits(until="14:00")
    assert [at[11:16] for at in person.received_at()] == ["13:10", "13:35", "14:00"]
