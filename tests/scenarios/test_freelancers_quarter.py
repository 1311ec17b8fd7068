"""A freelancer's quarter, told in chat, against books kept here in whole pence and cents."""

import random
from collections import Counter
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

LONDON = ZoneInfo("Europe/London")
RAISED_ON = date(2027, 2, 15)
CURRENCIES = {"acme": "GBP", "globex": "EUR"}


def hourly(client, day):
    return 9725 if client == "globex" else 8250 if day < RAISED_ON else 9199


def figure(cents):
    return f"{cents // 100}.{cents % 100:02}"


class Freelancer:
    """Says things to Pattern, and keeps its own books, sharing no code with it."""

    def __init__(self, person):
        self.person = person
        self.unbilled = {client: Counter() for client in CURRENCIES}
        self.minutes, self.invoiced, self.received = Counter(), Counter(), Counter()

    def worked(self, client, day, minutes):
        self.unbilled[client][hourly(client, day)] += minutes
        self.minutes[client] += minutes

    async def opens_laptop(self, day, clock="09:00"):
        await self.person.laptop_sleeps(until=f"{day}T{clock}")

    async def works(self, day, rng):
        await self.opens_laptop(day)
        for client in rng.sample(sorted(CURRENCIES), 2):
            await self.person.says(f"switching to {client}")
            await self.person.waits(minutes=(minutes := rng.randint(7, 49)))
            self.worked(client, day, minutes)
        await self.person.says("stop focus")
        client, minutes = rng.choice(sorted(CURRENCIES)), rng.randint(61, 400)
        await self.person.says(f"{minutes // 60}h {minutes % 60}m on {client} yesterday")
        self.worked(client, day - timedelta(days=1), minutes)

    async def invoices(self, client):
        cents = sum((rate * minutes + 30) // 60 for rate, minutes in self.unbilled[client].items())
        made = (await self.person.says(f"invoice {client}")).actions[0].result
        assert (made["amount"], made["currency"]) == (figure(cents), CURRENCIES[client])
        await self.person.says("sent it")
        self.unbilled[client] = Counter()
        self.invoiced[client] += cents
        return made["number"], cents

    async def is_paid(self, client, number, cents):
        await self.person.says(f"{client} paid {figure(cents)} on invoice {number}")
        self.received[client] += cents


async def test_the_quarter_adds_up_to_the_cent(new_person):
    person = await new_person(at="2027-01-01T09:00")
    me, rng = Freelancer(person), random.Random(7)
    await person.says("acme is £82.50 an hour")
    await person.says("new client globex at 97,25 €/h")

    for day in (5, 12, 20, 27):
        await me.works(date(2027, 1, day), rng)
    january = {client: await me.invoices(client) for client in CURRENCIES}
    await person.says("acme is £91.99 an hour from 15 feb")

    # The 15th has work at the new rate, and yesterday's at the old.
    for day in (3, 9, 15, 23):
        await me.works(date(2027, 2, day), rng)
    await me.is_paid("acme", january["acme"][0], 10001)
    await me.is_paid("globex", *january["globex"])
    assert len(me.unbilled["acme"]) == 2

    # An invoice goes out with an hour too many, and is voided and made again.
    await person.says("1h on acme on 22 feb")
    wrong = (await person.says("invoice acme")).actions[0].result
    await person.says(f"void invoice {wrong['number']}")
    await person.says("take 1h off acme on 22 feb")
    february = await me.invoices("acme")

    # A timer is left running overnight, and counts only once its end is told.
    await me.opens_laptop(date(2027, 3, 2), "15:00")
    await person.says("switching to globex")
    await me.opens_laptop(date(2027, 3, 3))
    assert any("really stop" in message.text for message in person.received())
    assert (await person.calls("hours.sheet", client="globex", period="march"))["minutes"] == 0
    await person.says("about 5:20")
    me.worked("globex", date(2027, 3, 2), 140)

    for day in (9, 16, 23):
        await me.works(date(2027, 3, day), rng)
    await me.is_paid("acme", january["acme"][0], january["acme"][1] - 10001)
    await me.is_paid("acme", february[0], 3333)

    # The clocks go forward in the middle of a night's work.
    await me.opens_laptop(date(2027, 3, 28), "00:30")
    await person.says("switching to acme")
    await person.waits("2027-03-28T02:45")
    await person.says("stop focus")
    start, end = (datetime(2027, 3, 28, *at, tzinfo=LONDON) for at in ((0, 30), (2, 45)))
    assert end.timestamp() - start.timestamp() == 75 * 60
    me.worked("acme", date(2027, 3, 27), 75)

    await me.opens_laptop(date(2027, 3, 31))
    for client in CURRENCIES:
        await me.invoices(client)

    def by_currency(cents):
        return {CURRENCIES[client]: figure(total) for client, total in cents.items()}

    totals = await person.calls("invoice.totals", period="Q1")
    assert totals == {"invoiced": by_currency(me.invoiced), "received": by_currency(me.received)}
    book = await person.calls("invoice.list", everything=True)
    assert book["owed"] == by_currency(me.invoiced - me.received)
    assert [each["number"] for each in book["invoices"]] == list("123456")
    assert book["invoices"][0]["amount"] == figure(january["acme"][1])
    for client, minutes in me.minutes.items():
        sheet = await person.calls("hours.sheet", client=client, period="this quarter")
        assert sheet["minutes"] == minutes and all(row["billed"] for row in sheet["rows"])
