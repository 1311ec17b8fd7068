"""Ordinary inputs of each kind, for the fuzzer to start from."""

import json
import re
import tomllib
from pathlib import Path

from tools.code import library
from tools.code.categories import CATEGORIES
from tools.code.habits import Habit

ROOT = Path(__file__).parents[2]

TIMES = (
    "tomorrow at 3pm|in 1 hour and 20 minutes|every other tuesday at 9:30 until 5 may|31/12/2027"
    "|the last friday of every month|quarter past 7 tonight|2 days before easter|5pm est|1h30"
    "|every 2 hours between 9 and 5 except weekends|3 times a day for 10 days|half an hour later"
    "|2027-04-01T09:00+02:00|the 3rd of march 2028|in 3 business days|at 8, no, 9|1.5 hours"
    "|15 minutes before noon|every 3 weeks starting next mon|twenty five past six|week 12"
).split("|")
PERIODS = (
    "last week|March|8 May 2023|Q1 2027|1 to 15 March|3/2|the last 3 days|2 years ago|since tue"
    "|last tax year|in 2026|yesterday morning|between january and march|the past 2 months"
).split("|")
AMOUNTS = (
    "£1,200.50|1.200,50 €|2 grand|USD 40|four hundred and fifty quid|Rs. 1,00,000|1 200 kr|1.5k"
    "|12.345 KWD|¥5000|invoice 12 for $80 an hour"
).split("|")
# What an operation's arguments usually hold.
ARGUMENTS = (
    "milk|dentist|ritalin|Acme|Ana|report|spare key|task:1|reminder:1|reminder:2|1|it|all"
    "|20 minutes|2 hours|tomorrow|yesterday|5pm|every day at 9|last week|£80|30 pills|14 March"
    "|current_state|morning|Europe/Paris|a, b and c"
).split("|")
# These also fill a home, so that later messages have something to be about.
FIRST_MESSAGES = [
    "add buy milk to my list",
    "remind me to call the dentist at 3pm",
    "remind me to take my ritalin every day at 8am",
    "took my ritalin",
    "remember that the spare key is in drawer 2",
    "new client Acme at £80 an hour",
    "log 2 hours for Acme yesterday",
    "invoiced Acme £1,200",
    "my sister Ana's birthday is 14 March 1990",
    "focus on the report for 25 minutes",
]
MODEL_SAYS = [
    "I've set a reminder for 3:00 pm, anything else?",
    "Done. It's on your list, and I'll nudge you at 5. Dr. Lee said so!",
    "If you'd like, tell me when and I will add it - shall I?",
    "Yes, you took 20 mg at 8. You could take another one now.",
    "**Reminder:** call mum\n1. Step one\n2. You really should have done it",
]
REPLIES = [
    "On your list:\n1. buy *milk*\n2. see https://example.org/a_b at 15:00\n> # - `x` <@1> ||y||",
    "      Mon  Tue  Wed\nAcme  1:00  2:00  3:00\nBolt  0:30  1:00  0:15\nIt rings at 15:00. 🙂",
]
CONFIGS = [
    re.sub(r"(?m)^# ?(?=\[|\w+ = )|^#.*\n", "", (ROOT / "config/config.example.toml").read_text()),
    'zone = "Europe/London"\nlocale: en_GB\nday starts = 4am # late\nnudges_per_day = 3\n',
    "```toml\nquiet_from = “22:00”\nworking_block_limit = 2k\ndesktop_notifications = no\n```",
    'zone = UTC+2\ncountry = uk\n[model]\nname = "x"\ntokens_per_day = 50000\nfallbacks = [a, b]\n',
]
SCRIPT_LINES = [
    '{"at": "2027-03-02T09:00", "new": {"zone": "UTC", "locale": "en_GB", "day_starts": "04:00"}}',
    '{"at": "2027-03-02T09:00+01:00", "say": "hello"}',
    '{"at": "2027-03-02T09:05", "call": "task.add", "args": {"title": "milk"}}',
    '{"at": "2027-03-02T09:10", "power": "off"}',
]
_MESSAGE = {"channel": "terminal", "id": "1", "text": "milk at 5", "sent_at": "2027-03-26T09:00Z"}
_CALL = {"name": "task.add", "args": {"title": "milk"}, "seen": True, "request_id": "a"}
FRAMES = [
    json.dumps({"v": 1, "id": 7, "op": op, "args": args})
    for op, args in [
        ("hear", {"message": _MESSAGE, "parts": True}),
        ("hear", {"message": _MESSAGE | {"text": "remind me to stretch tomorrow"}}),
        ("call", _CALL),
        ("use_tool", {"name": "search", "args": {"query": "milk", "limit": 3}}),
        ("status", {}),
    ]
]
CHECKLISTS = [
    "---\ntitle: x\n---\n# Home\n- [ ] pay rent 📅 2027-04-01 🔁 every month\n  a note\n"
    "  - [x] **find** [it](https://example.org) @due(5 April)\n<!-- no -->\n```\n- [ ] no\n```\n",
    "* TODO file taxes\n  DEADLINE: <2027-04-05 Mon 10:00>\n1. milk (due 5/4)\n☐ x [due:: 3/4]\n",
    "- milk\n- send the form by friday\n  * ~~eggs~~\n",
]
TODO_TXT = [
    "(A) 2027-03-01 call mum +home @phone due:2027-04-01 rec:+2w\nx 2027-03-02 bins\nmilk\n"
]
SPREADSHEETS = [
    'Task,Due date (UTC),Done,Notes\n"pay, rent",01/04/2027 09:30,no,"a\nb"\nmilk,46478,,\nTotal',
    "TYPE,CONTENT,INDENT,DATE,TIMEZONE\nsection,Home,,,\ntask,bins,1,every! 2 weeks,Europe/Paris\n"
    "note,green,,,\ntask,bags,2,Apr 5 2027 3pm +02:00,\n",
    "Title;Due;Repeat\nrent;2027-04-01T09:00:00+0000;RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO\n",
    "Name\tDate\tRepeat\nrent\tApril 1, 2027 → April 3, 2027\tevery month\nbins\t3 days ago\t\n",
]
CALENDARS = [
    "BEGIN:VCALENDAR\nX-WR-TIMEZONE:Europe/London\nBEGIN:VTIMEZONE\nTZID:Own\nBEGIN:STANDARD\n"
    "DTSTART:19700101T000000\nTZOFFSETFROM:+0100\nTZOFFSETTO:+0100\nEND:STANDARD\nEND:VTIMEZONE\n"
    "BEGIN:VEVENT\nUID:1\nDTSTAMP:20270101T000000Z\nDTSTART;TZID=Own:20270401T090000\n"
    "DURATION:PT1H\nRRULE:FREQ=WEEKLY;COUNT=3\nSUMMARY:Stand\n -up\nLOCATION:Room 1\n"
    "ATTENDEE;CN=Ana:mailto:ana@example.org\nBEGIN:VALARM\nTRIGGER:-PT5M\nEND:VALARM\nEND:VEVENT\n"
    "BEGIN:VEVENT\nUID:2\nDTSTART;VALUE=DATE:20270402\nDTEND;VALUE=DATE:20270403\nSUMMARY:Off\n"
    "END:VEVENT\nEND:VCALENDAR\n"
]
VCARDS = [
    "BEGIN:VCARD\nVERSION:3.0\nN:Lee;Sam;;;\nFN:Lee\\, Sam\nNICKNAME:Sammy,S\nUID:1\n"
    "EMAIL;TYPE=home:sam@example.org\nBDAY:1990-03-14\nitem1.X-ABDATE:--0601\n"
    "item1.X-ABLABEL:_$!<Anniversary>!$_\nEND:VCARD\n",
    "BEGIN:VCARD\nVERSION:2.1\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=\n=AB\nORG:Acme;\n"
    "X-ANDROID-CUSTOM:vnd.android.cursor.item/contact_event;2001-06-01;1;\nEND:VCARD\n",
]
NOTES = [
    "---\ntitle: 'Trip'\ndate: 2026-05-08\ntags:\n  - travel\n  - 26\nphone: 12\n---\n# Packing\n"
    "To pack:\n\n- socks. A hat!\n\nBags\n====\n```\n# code\n```\n## Empty ##\n",
    "---\ntags: [a, b]\n...\nThe spare key is under the third pot from the left, by the shed.\n",
]
SOURCES = [
    'import os\n\n@cache\ndef f(a: int) -> str:\n    if not a:\n        raise ValueError("no")\n'
    '    try:\n        token = os.environ["X"]  # why\n    except KeyError:\n        return ""\n'
    "    with open(a) as file:\n        return [line for line in file]\n"
]
LIBRARIES = [
    library.render(
        "python", [Habit("python", "try_it", min(CATEGORIES), 0.9, "try:\n    f()\n", "a.py:1", 3)]
    )
]


def crises():
    lines = (ROOT / "agents/safety/examples/crisis.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def messages():
    """Each feature's own examples, so a new feature is fuzzed with no change here."""
    found = []
    for path in sorted(ROOT.glob("tools/*/examples.toml")):
        for meaning in tomllib.loads(path.read_text()).get("meaning", []):
            found += re.sub("[{}]", "", meaning.get("examples", "")).strip().splitlines()[:12]
    return [*found, *FIRST_MESSAGES * 10, *(f"remind me to stretch {t}" for t in TIMES)]
