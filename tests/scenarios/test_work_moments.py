"""Moments about contract work: switching clients, an unpaid invoice, and a quiet client."""


async def comes_back(person, day, about):
    """Open the laptop on a morning, and give what is raised about something."""
    await person.laptop_sleeps(until=f"2027-{day}T09:00")
    await person.says("thanks")
    await person.laptop_sleeps(until="12:00")
    await person.waits("12:30")
    return [message for message in person.received() if about in message.text]


async def test_switching_closes_the_timer_saves_the_place_and_shows_the_other(person):
    await person.says("acme is £80 an hour")
    await person.says("globex is £60 an hour")
    await person.says("focus on the acme logo")
    await person.waits("09:10")
    await person.says("working on the acme pricing page")
    await person.says("left off at the annual plans table")
    await person.waits("09:40")
    await person.says("switching to globex")
    await person.says("blocked by the missing api key")
    await person.waits("10:30")
    closed, opened, place = (await person.says("switching to acme")).text.splitlines()
    assert "50 minutes on “Globex”" in closed and "saved" in closed
    assert "acme pricing page" in opened and "£80.00" in opened
    assert "annual plans table" in place and "9:40 am" in place
    rows = (await person.calls("hours.sheet"))["rows"]
    assert [(r["client"], r["minutes"]) for r in rows] == [
        ("Acme", 10),
        ("Acme", 30),
        ("Globex", 50),
    ]
    assert "api key" in (await person.says("back to globex")).text


async def test_an_unpaid_invoice_is_raised_once_at_each_stage_and_the_draft_gets_firmer(person):
    await person.says("sent invoice 42 to acme for £1,200")
    assert await comes_back(person, "03-31", "Acme") == []
    [nudge] = await comes_back(person, "04-01", "Acme")
    assert (nudge.kind, nudge.agent) == ("nudge", "pattern") and "overdue" not in nudge.text
    assert "£1,200.00" in nudge.text and nudge.text.endswith("Has it been paid?")
    assert "follow-up" in (await person.says("no")).text
    reply = await person.says("yes")
    assert "I hope all is well" in reply.text and "I haven't sent anything" in reply.text
    assert not any(action.writes for action in reply.actions)
    await person.says("sent it")
    await person.says("acme paid 200")
    assert await comes_back(person, "04-20", "invoice") == []
    [late] = await comes_back(person, "05-09", "invoice")
    assert "68 days" in late.text and "£1,000.00" in late.text
    assert "within 7 days" in (await person.says("not yet")).text
    [last] = await comes_back(person, "05-31", "invoice")
    assert "final" in last.text and "final reminder" in (await person.says("chase acme")).text
    assert await comes_back(person, "07-10", "invoice") == []


async def test_two_missed_stages_are_one_message_and_yes_records_the_payment(person):
    await person.says("sent invoice 42 to acme for £1,200")
    assert len(await comes_back(person, "05-09", "Acme")) == 1
    assert "paid in full" in (await person.says("yes")).text
    assert await comes_back(person, "06-05", "invoice") == []


async def test_an_invoice_that_was_made_and_never_sent_is_asked_about(person):
    for message in ("acme is £80/h", "2h on acme", "invoice acme"):
        await person.says(message)
    [nudge] = await comes_back(person, "03-05", "Acme")
    assert nudge.text.endswith("Has it gone out?")
    assert (await person.says("yes")).actions[0].result["sent_on"] == "2027-03-05"


async def test_a_client_who_has_gone_quiet_for_three_weeks_is_noticed_once(person):
    for client in ("acme", "globex", "initech"):
        await person.says(f"2h on {client}")
    await person.says("initech is no longer a client")
    assert await comes_back(person, "03-22", "quiet") == []
    await person.says("globex want another round of edits")
    [nudge] = await comes_back(person, "03-23", "quiet")
    assert "Acme" in nudge.text and "Hi Acme" in (await person.says("yes")).text
    assert await comes_back(person, "03-30", "quiet") == []


async def test_a_nod_at_the_question_never_marks_an_invoice_paid(person):
    await person.says("sent invoice 42 to acme for £1,200")
    [nudge] = await comes_back(person, "04-01", "Acme")
    assert nudge.text.endswith("Has it been paid?")
    for nod in ("ok", "👍", "right, thanks"):
        assert not any(action.writes for action in (await person.says(nod)).actions)
    assert "paid in full" in (await person.says("ok yes")).text
