"""An invented freelancer who tells Pattern everything: about 25 messages and 5 new tasks a day."""

import random
from datetime import datetime, time, timedelta

THINGS = """boiler passport printer bicycle mattress laptop carpet freezer kettle ladder curtain
wardrobe licence pension mortgage parcel voucher receipt contract portfolio website newsletter
invitation suitcase tent guitar camera router doorbell gutter fence shed greenhouse compost
aquarium piano sofa lamp mirror bookshelf dishwasher toaster radiator thermostat scanner monitor
keyboard backpack raincoat helmet scooter trailer canoe telescope projector speaker""".split()
OWNERS = """spare kitchen upstairs office garden old new hallway studio attic basement rented blue
green small big borrowed second folding broken""".split()
NAMES = """Amara Bea Callum Dev Elif Farid Greta Hugo Imogen Jonas Kavya Luis Mei Nadia Oskar Priya
Rafael Sunita Tariq Ursula Viktor Wendy Yusuf Zainab""".split()
CLIENTS = ["acme", "globex", "initech"]
VERBS = ["fix", "clean", "sell", "return", "order", "check", "replace", "sort out", "measure"]
PLACES = ["top drawer", "blue folder", "hall cupboard", "glovebox", "loft", "desk tray"]
MUSINGS = [
    "spent the whole morning reading reviews of the {thing} instead of working",
    "{name} thinks the {thing} was a waste of money and honestly they have a point",
    "stayed up far too late again looking at the {thing}",
    "the {thing} has been making an odd noise since the weekend",
    "lovely walk with {name}, we mostly talked about the {thing}",
    "i keep avoiding the {thing} because the forms scare me",
]
SETTING_UP = [
    "remind me every day at 8am to take my elvanse",
    "remind me every day at 10pm to take my melatonin",
    "remind me every weekday at 3pm to stretch",
    "remind me every thursday at 7pm to put the recycling out",
    "turn on the morning start",
    *(f"{client} is £{60 + 10 * n} an hour" for n, client in enumerate(CLIENTS)),
]
# Of the tasks, this share is never finished, and is left to fade to the shelf.
ABANDONED = 0.25


class HeavyUser:
    def __init__(self, simulation, seed=1):
        self._simulation, self._chance = simulation, random.Random(seed)
        self._meant = []

    async def sets_up(self):
        for text in SETTING_UP:
            await self._simulation.say(text)

    async def lives(self, days):
        """From the next midnight on."""
        today = self._simulation.now.date()
        for number in range(days):
            for at, text in self.day(today + timedelta(number + 1), week=number // 7):
                await self._simulation.advance(at)
                await self._simulation.say(text)

    def day(self, date, week=0):
        """What they say, and when."""
        midnight = datetime.combine(date, time(), self._simulation.zone)
        lines = [*self._any_day(), *self._by_the_week(date.weekday(), week)]
        lines.sort(key=lambda line: line[0])
        return [(midnight + timedelta(hours=hour), text) for hour, text in lines]

    def _any_day(self):
        pick, thing = self._chance.choice, self._thing
        yield 7.8, f"slept {pick([5, 6, 7, 7, 8])} hours"
        yield 8.1, "took my elvanse"
        for place, title in enumerate(self._meant):
            yield 11 + 1.5 * place, f"done with {title}"
        titles = [f"{pick(VERBS)} the {thing()}" for _ in range(pick([5, 6]))]
        self._meant = [title for title in titles if self._chance.random() > ABANDONED]
        yield 9, f"brain dump: {', '.join(titles[2:])}"
        yield 9.1, pick(["what now", "whats on today", "plan my day", "tasks"])
        yield 9.2, f"remind me at {pick([2, 4, 5])}pm to ring {pick(NAMES)} about the {thing()}"
        yield 12.7, f"i need to {titles[0]}"
        yield 13.2, pick(["had lunch", "had lunch", "had some water"])
        yield 14.4, f"remember that the {thing()} manual is in the {pick(PLACES)}"
        yield 16.2, f"energy {self._chance.randint(2, 9)}/10"
        yield 17.7, f"i need to {titles[1]}{pick(['', '', ' by friday'])}"
        yield 18.5, pick([f"where is the {thing()} manual?", "timer 10 min", "did i take my meds"])
        for hour in (10.6, 20.5):
            yield hour, pick(MUSINGS).format(thing=thing(), name=pick(NAMES))
        yield 22.1, "took my melatonin"

    def _by_the_week(self, weekday, week):
        pick, thing, client = self._chance.choice, self._thing, CLIENTS[week % len(CLIENTS)]
        if weekday < 5:
            yield 9.5, f"switching to {pick(CLIENTS)}"
            yield 10.9, f"left off at the {thing()} page"
            yield 10.95, "stop focus"
            yield 17.9, f"{pick([2, 3, 4])}h on {client} today"
        name = pick(NAMES)
        weekly = [
            [f"coffee with {name} on wednesday at 11", f"{name} is allergic to {pick(THINGS)}s"],
            [f"break down the {thing()} insurance claim", "next"],
            [f"{name} has a job interview on friday, they're so nervous"],
            [f"{name}'s birthday is {self._chance.randint(1, 28)} {pick(['may', 'july'])}"],
            [f"invoice {client}", "sent it"],
            [f"{CLIENTS[(week - 1) % len(CLIENTS)]} paid"] if week else [],
            ["weekly review"],
        ]
        for place, text in enumerate(weekly[weekday]):
            yield 19.2 + place / 50, text

    def _thing(self):
        return f"{self._chance.choice(OWNERS)} {self._chance.choice(THINGS)}"
