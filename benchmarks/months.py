"""A month in the life of three invented people, to read for what Pattern sends unasked.

Usage: python benchmarks/months.py steady|owl|vanisher | pattern simulate -
"""

import json
import random
import sys
from datetime import datetime, timedelta

START = datetime.fromisoformat("2027-03-01T00:00")
CHORES = [
    "book the dentist",
    "renew my passport",
    "email the landlord",
    "do the laundry",
    "return the parcel",
    "clean the fridge",
    "pay the gas bill",
    "ring the bank",
]


def steady(chance):
    yield 0, 7.5, "remind me every day at 8am to take my elvanse"
    yield 0, 7.6, "i have 28 elvanse left"
    yield 0, 7.7, "turn on the morning start"
    yield 0, 9, "i need to finish the grant report by the 18th"
    for day in range(30):
        if chance.random() < 0.9:
            yield day, 8.1, "took my meds"
        if day % 4 == 1:
            yield day, 9, f"i need to {CHORES[day // 4]}"
        if day % 7 < 5 and chance.random() < 0.5:
            yield day, 9.5, "focus on the grant report"
            yield day, 9.5 + chance.choice([1, 1.5, 3.5]), "stopping for now"
        if chance.random() < 0.6:
            yield day, 13.2, "had lunch"
        if chance.random() < 0.3:
            yield day, 16, chance.choice(["running on fumes", "energy 7/10"])


def owl(chance):
    yield 0, 13, "my day starts at 11"
    yield 0, 13.1, "remind me every day at 1pm to take my meds"
    yield 0, 13.2, "turn on the evening wind down"
    for day in range(30):
        if chance.random() < 0.8:
            yield day, 13.3, "meds done"
        if day % 6 == 2:
            yield day, 15, f"gotta {CHORES[day // 6]} by friday"
        if chance.random() < 0.4:
            yield day, 22, "focus on the album mix"
            yield day, 22 + chance.choice([2, 4]), "ok im done focusing"
        if day % 9 == 4:
            yield day, 26.5, "remind me tomorrow to ring the studio"


def vanisher(_chance):
    yield 0, 10, f"i need to {', '.join(CHORES[:5])}"
    yield 0, 10.1, "remind me every 2 hours between 9 and 5 to stretch"
    yield 0, 10.2, "keep on at me about the bins until i do it"
    yield 0, 10.3, "remind me on the 15th at 2pm about the optician"
    yield 1, 11, "i cant start on the passport"
    yield 23, 19, "hey"
    yield 23, 19.1, "1"
    yield 25, 10, "what now"


def main():
    life = {"steady": steady, "owl": owl, "vanisher": vanisher}[sys.argv[1]]
    print(json.dumps({"at": START.isoformat(), "new": {"zone": "Europe/London"}}))
    for day, hour, text in sorted(life(random.Random(1)), key=lambda x: x[0] * 24 + x[1]):
        at = START + timedelta(days=day, minutes=round(hour * 60))
        print(json.dumps({"at": at.isoformat(), "say": text}))
    print(json.dumps({"at": (START + timedelta(days=31)).isoformat()}))


if __name__ == "__main__":
    main()
