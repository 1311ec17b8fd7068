"""Recording, paying and voiding invoices, in people's own words."""

RECORDED = {
    "sent invoice 42 to acme for £1,200": "Acme|42|1200.00 GBP|03-02|",
    "billed northwind £800 for the logo, due the 15th": "Northwind||800.00 GBP|03-02|03-15",
    "I billed Müller GmbH 1.200,50 € yesterday": "Müller GmbH||1200.50 EUR|03-01|",
    "invoice INV-007 to Blue Fox, 2.5k, sent 3 weeks ago, net 30": (
        "Blue Fox|INV-007|2500.00 GBP|02-09|03-11"
    ),
    "sent inv #9 to sakura for ¥150,000 on 14 feb": "Sakura|9|150000 JPY|02-14|",
    "sent an invoice to gulf co for 1,250.500 KWD": "Gulf Co||1250.500 KWD|03-02|",
    "just sent the march invoice to initech, 950 dollars": "Initech||950.00 USD|03-02|",
    "sent invoice 80 for 300 to initech and took my meds": "Initech|80|300.00 USD|03-02|",
    "invoiced acme for 3 logos, 450": "Acme||450.00 GBP|03-02|",
    "invoiced acme for march 2027, 700": "Acme||700.00 GBP|03-02|",
    "the hooli invoice went out, $900": "Hooli||900.00 USD|03-02|",
    "invoice to vandelay went out yesterday, 640": "Vandelay||640.00 GBP|03-01|",
    "priya owes me 275 for the photos": "Priya||275.00 GBP|03-02|",
}


async def owed(person):
    return (await person.calls("invoice.list"))["owed"]


async def test_each_way_of_recording_one(person):
    for message, expected in RECORDED.items():
        reply = await person.says(message)
        it = reply.actions[0].result
        parts = [it["client"], it["number"] or "", f"{it['amount']} {it['currency']}"]
        parts += [it["sent_on"][5:], (it["due_on"] or "")[5:]]
        assert ("|".join(parts), reply.intents[0]) == (expected, "invoice.add"), message


async def test_a_figure_that_is_not_the_total_is_asked_for(person):
    for message in (
        "sent invoice 1 to acme",
        "invoiced acme £1200 plus vat",
        "sent acme invoice 3 for 10 hours at £80",
        "sent acme an invoice for phase 2",
    ):
        reply = await person.says(message)
        assert reply.actions == [] and reply.text.endswith("total?"), message
    assert (await person.says("£1,440")).actions[0].result["amount"] == "1440.00"


async def test_one_told_twice_is_not_counted_twice(person):
    for message in 2 * ["sent invoice 42 to acme for £100"] + ["invoiced acme £100"]:
        reply = await person.says(message)
    assert reply.actions == [] and reply.text.endswith("a second one?")
    await person.says("yes")
    assert await owed(person) == {"GBP": "200.00"}


async def test_payments_add_up_and_only_a_plain_report_records_one(person):
    await person.says("sent invoice 42 to acme for £1,000.01 for the logo")
    for message, left in (
        ("did acme pay?", "1000.01"),
        ("acme hasn't paid", "1000.01"),
        ("acme will pay on friday", "1000.01"),
        ("acme paid for lunch", "1000.01"),
        ("acme paid?", "1000.01"),
        ("wish acme paid", "1000.01"),
        ("acme paid £5000", "1000.01"),
        ("acme paid $100", "1000.01"),
        ("acme paid half", "500.00"),
        ("got 0.10 from acme", "499.90"),
        ("acme sent me 99.90 yesterday", "400.00"),
        ("acme paid the rest", None),
        ("acme paid", None),
        ("the acme payment bounced", "400.00"),
        ("invoice 42 is paid", None),
        ("undo", "400.00"),
        ("£100 came in from acme", "300.00"),
        ("payment came through from acme, £100", "200.00"),
        ("acme's payment landed", None),
        ("undo", "200.00"),
        ("got paid for the logo job", None),
    ):
        await person.says(message)
        assert (await owed(person)).get("GBP") == left, message


async def test_of_several_the_amount_says_which_or_else_the_person_does(person):
    for number, amount in enumerate((100, 200, 400), 1):
        await person.says(f"sent invoice {number} to acme for {amount}")
    await person.says("acme paid 200")
    assert "Which invoice" in (await person.says("acme paid")).text
    paid = (await person.says("got 500 from acme")).actions[0].result["invoices"]
    assert [(each["number"], each["state"]) for each in paid] == [("1", "paid"), ("3", "paid")]


async def test_an_issued_invoice_is_frozen_and_is_voided_not_deleted(person):
    await person.says("sent invoice INV-009 to globex for £50")
    await person.says("2h on acme yesterday")
    assert "rate" in (await person.says("invoice acme")).text
    await person.says("£80 an hour")
    issued = (await person.says("show invoice 10")).text
    assert "INV-010" in issued and "£160.00" in issued
    await person.says("acme is £100/h from 1 feb")
    await person.says("rename acme to Apex")
    assert (await person.says("show invoice 10")).text == issued
    assert "void" in (await person.says("delete invoice 10")).text
    await person.says("yes")
    await person.says("invoice apex")
    book = (await person.calls("invoice.list", client="apex", everything=True))["invoices"]
    assert [(each["number"], each["amount"], each["state"]) for each in book] == [
        ("INV-010", "160.00", "void"),
        ("INV-011", "200.00", "unsent"),
    ]


async def test_a_recorded_invoice_can_cover_the_unbilled_hours(person):
    await person.says("2h on acme yesterday")
    await person.says("invoiced acme £150")
    await person.says("1")
    assert (await person.calls("hours.unbilled"))["minutes"] == 0


async def test_an_order_to_invoice_makes_one_that_is_not_yet_sent(person):
    made = (await person.says("invoice acme £500 for the audit")).actions[0].result
    assert (made["number"], made["amount"], made["state"]) == ("1", "500.00", "unsent")
    await person.says("sent acme the invoice for £500")
    [invoice] = (await person.calls("invoice.list"))["invoices"]
    assert invoice["state"] == "unpaid"


async def test_slips_are_put_right_in_the_next_message(person):
    for said in ["harlow is £70 an hour", "acme is £60 an hour", "2h on harlow"]:
        await person.says(said)
    for said, read_back in {
        "oops that was acme not harlow": "2h for Acme",
        "how much have i earned this week": "not invoiced yet: 2h, £120.00",
        "invoice harlow 250 for the logo": "£250.00",
        "chase harlow": "Did it go out",
        "got £100 from harlow": "£150.00 is still",
        "no wait it was 150": "£100.00 is still",
        "make it 900": "nothing has changed",
        "invoice acme": "£120.00",
        "cancel the last invoice": "to Acme, for £120.00, is void",
    }.items():
        assert read_back in (await person.says(said)).text, said
    assert (await person.calls("invoice.list"))["owed"] == {"GBP": "100.00"}
