"""Who becomes a client, and at what rate."""

NOT_ABOUT_CLIENTS = """
switching to laundry
switching to the essay
switching to oat milk
switching to vyvanse
2h on laundry yesterday
spent 3 hours on tiktok
2 hours on the train
30 mins on hold with the bank
2h on physics homework
20 min for lunch
2 hours to london
my heart rate is 80
the exchange rate is $1.27
parking is £3 an hour
babysitter is £12 an hour
mum paid for dinner
got 20 from mum
got an invoice from the plumber for £200
sam owes me a pint
sent 3 invoices today
i should have invoiced acme £500
did i send invoice 4 to acme for £500?
""".strip().splitlines()


async def test_everyday_talk_makes_no_client(person):
    for message in NOT_ABOUT_CLIENTS:
        await person.says(message)
        assert (await person.calls("client.list"))["clients"] == [], message


async def test_a_name_is_one_client_however_it_is_written(person):
    for name in ("Harlow Studio", "harlow", "HARLOW studio ltd", "harlwo", "harlow's"):
        await person.says(f"1h on {name}")
    [client] = (await person.calls("client.list"))["clients"]
    assert (client["name"], client["unbilled_minutes"]) == ("Harlow Studio", 300)


async def test_a_new_rate_leaves_earlier_hours_alone_unless_asked(person):
    await person.says("2h on acme yesterday")
    await person.says("acme is £80/h")
    await person.waits(days=1)
    assert "keeps its rate: 2h, £160.00" in (await person.says("acme is now 100 an hour")).text
    await person.says("use the new rate for that too")
    assert "£200.00" in (await person.says("whats unbilled")).text
    assert "from Thu 1 Apr" in (await person.says("raise my acme rate to 120 from april")).text
    assert "£100.00 an hour" in (await person.says("what do i charge acme")).text
    assert "by the hour" in (await person.says("acme is £500 a day")).text


async def test_a_project_has_its_own_rate_and_the_usual_rate_covers_the_rest(person):
    for message in (
        "my rate is 60",
        "add project website for acme",
        "acme website is £100 an hour",
        "1h on the website",
        "1h on acme",
    ):
        await person.says(message)
    text = (await person.says("invoice acme")).text
    assert "website, 2 March 2027: 1h at £100.00" in text and "Total: £160.00" in text


async def test_erasing_a_client_takes_their_hours_rates_and_invoices(person):
    for message in ("acme is £80/h", "2h on acme", "invoice acme", "acme paid 50", "1h on globex"):
        await person.says(message)
    await person.says("forget everything about acme")
    await person.says("1")
    assert [c["name"] for c in (await person.calls("client.list"))["clients"]] == ["Globex"]
    assert (await person.calls("invoice.list", everything=True))["invoices"] == []
    assert (await person.calls("hours.sheet"))["minutes"] == 60
