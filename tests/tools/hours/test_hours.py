"""Time is counted from focus, added and corrected afterwards, and never billed in doubt."""


async def minutes(person, client="acme", period="this year"):
    return (await person.calls("hours.sheet", client=client, period=period))["minutes"]


async def test_each_way_of_telling_time_worked(person):
    await person.laptop_sleeps("16:00")
    for message, (day, length) in {
        "2h on acme yesterday": ("03-01", 120),
        "worked 3 hours for acme on friday": ("02-26", 180),
        "log 1.5h acme": ("03-02", 90),
        "1,5 hours on acme 25/2": ("02-25", 90),
        "1h30 for acme last thursday, fixing the login": ("02-25", 90),
        "yesterday i did 2 hours on acme": ("03-01", 120),
        "log 2 hours for acme on monday: api work": ("03-01", 120),
        "3h on acme and 2h on globex on sunday": ("02-28", 180),
        "acme 45m": ("03-02", 45),
        "1:20 on acme on Wed 24 Feb": ("02-24", 80),
        "did an hour and a half on the acme logo": ("03-02", 90),
        "spent 20 mins on the logo for acme": ("03-02", 20),
        "worked on acme for 2 hours on sat": ("02-27", 120),
        "worked on acme from 11 to 1:15": ("03-02", 135),
        "9-5 on acme on 22 feb": ("02-22", 480),
    }.items():
        action = (await person.says(message)).actions[0]
        got = action.result["client"], action.result["day"], action.result["minutes"]
        assert got == ("Acme", f"2027-{day}", length), message
    before = await minutes(person)
    for message in (
        "2h on acme tomorrow",
        "need to do 2h on acme",
        "call with acme in 2 hours",
        "didn't do 2h on acme",
        "10 min to call acme",
        "25h on acme",
        "worked on acme from 12 to 1",
        "worked on acme from 3pm to 6pm",
        "focus for half an hour on acme",
    ):
        await person.says(message)
        assert await minutes(person) == before, message


async def test_time_is_corrected_moved_and_taken_back(person):
    await person.says("add client globex")
    for message, expected in (
        ("2h on acme yesterday", 120),
        ("actually make it 3h", 180),
        ("that was for globex", 0),
        ("undo", 180),
        ("acme was 90 min yesterday", 90),
        ("take 30m off acme yesterday", 60),
        ("take 2h off acme yesterday", 60),
        ("remove acme hours yesterday", 0),
    ):
        await person.says(message)
        assert await minutes(person) == expected, message


async def test_focus_on_a_clients_task_is_counted_and_follows_the_period(person):
    await person.says("add client acme")
    await person.says("i need to fix the acme login")
    assert "Billable to Acme" in (await person.says("focus on the login for 25 min")).text
    await person.waits("09:30")
    assert await minutes(person) == 25
    await person.says("keep going")
    assert await minutes(person) == 0
    await person.waits("10:00")
    await person.says("stop focus")
    assert await minutes(person) == 60
    await person.says("stopped at 9:45")
    assert await minutes(person) == 45
    await person.says("don't bill that")
    assert await minutes(person) == 0


async def test_earlier_focus_becomes_a_new_clients_and_billing_them_is_not_billable(person):
    await person.says("switching to acme")
    await person.waits("09:20")
    await person.says("switching to laundry")
    await person.says("i need to invoice acme")
    assert "20m" in (await person.says("acme is a client")).text
    assert "Billable" not in (await person.says("focus on invoice acme")).text
    assert "Billable" in (await person.says("switching to acme")).text


async def test_a_long_unbroken_run_is_questioned_before_it_is_billed(person):
    await person.says("acme is £60/h")
    await person.says("switching to acme")
    await person.waits("13:30")
    await person.says("stop focus")
    reply = await person.says("invoice acme")
    assert reply.actions == [] and "4h 30m" in reply.text and reply.text.endswith("?")
    await person.says("Acme was 3h on 2 March 2027")
    assert (await person.says("invoice acme")).actions[0].result["amount"] == "180.00"


async def test_a_correction_to_billed_time_goes_on_the_next_invoice(person):
    for message in ("acme is £60/h", "3h on acme yesterday", "invoice acme"):
        await person.says(message)
    assert "-1h goes on the next" in (await person.says("acme was 2h yesterday")).text
    assert (await person.calls("invoice.show", which="1"))["amount"] == "180.00"
    assert (await person.says("invoice acme")).actions == []
    await person.says("4h on acme")
    assert (await person.says("invoice acme")).actions[0].result["amount"] == "180.00"


async def test_a_gap_is_offered_back_from_what_was_said_in_it(new_person):
    person = await new_person(at="2027-03-02T14:00")
    await person.says("add client acme")
    for at, message in (
        ("14:00", "switching to acme"),
        ("14:30", "stop focus"),
        ("14:50", "long call with acme about the rebrand"),
        ("16:00", "focus on the tax return"),
        ("16:10", "stop focus"),
    ):
        await person.waits(at)
        await person.says(message)
    [gap] = (await person.says("any gaps today?")).actions[0].result["gaps"]
    assert (gap["minutes"], gap["client"]) == (90, "Acme")
    person.received()
    await person.waits("18:45")
    [nudge] = [message for message in person.received() if "no timer" in message.text]
    assert "“long call with acme about the rebrand”" in nudge.text
    assert await minutes(person) == 30
    await person.says("gaps")
    await person.says("1")
    assert await minutes(person) == 120
    assert (await person.calls("hours.gaps"))["gaps"] == []
