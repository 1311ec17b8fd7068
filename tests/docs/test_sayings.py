"""What the manual tells a person to say does what it promises.

`walks/PAGE.txt` says each example of a page in a setting where it makes sense:

    words → operation operation “words of the reply”     either part may be left out
    @ 17:00                                              time passes
    --- {"embedder": "default"}                          a new person, with any settings

A walk needs only the phrases unless it turns the embedder on.
"""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from PIL import Image

from scripts import screenshot
from tests.docs.manual import PAGES, ROOT, blocks, column, spans
from tools.when import Frame, amend, find

WALKS = Path(__file__).parent / "walks"
STEP = re.compile(r"(?P<said>.+?) →(?P<operations>[\w. ]*)(?:“(?P<reply>.*)”)?")


async def walk(new_person, lines):
    person = None
    for line in lines:
        if line.startswith("---"):
            person = await new_person(**json.loads(line[3:] or "{}"))
            continue
        person = person or await new_person()
        if line.startswith("@ "):
            await person.waits(line[2:])
            continue
        step = STEP.fullmatch(line)
        assert step and line.split("→")[1].strip(), f"{line!r} expects nothing"
        reply = await person.says(step["said"])
        ran = {action.op for action in reply.actions}
        assert ran == set(step["operations"].split()), (line, reply.text)
        assert (step["reply"] or "") in reply.text, line
    return person


@pytest.mark.parametrize("path", sorted(WALKS.glob("*.txt")), ids=lambda path: path.stem)
async def test_the_walk_goes_as_written(new_person, path):
    await walk(new_person, path.read_text().splitlines())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_in_a_table_is_walked(page):
    path = WALKS / f"{page.stem}.txt"
    said = [step["said"] for step in STEP.finditer(path.read_text())] if path.exists() else []
    for example in column(page, "Say", "In chat", "Ask"):
        shape = re.escape(example).replace("…", ".+")
        assert any(re.fullmatch(shape, each) for each in said), f"add {example!r} to {path.name}"


def numbered(message):
    return "  ".join(f"[{place}] {each}" for place, each in enumerate(message.choices, 1))


async def check_exchange(person, page):
    """A reply may be cut short, and "…" stands for lines that are left out."""
    [exchange] = blocks(ROOT / page, "text")
    turns = re.findall(r"^you +(.*)\n((?:(?!you ).*\n)+)", exchange, re.MULTILINE)
    assert turns
    for said, answer in turns:
        reply = await person.says(said)
        assert answer.split()[0].lower() == reply.agent
        shown = "\n".join(line[9:] for line in answer.splitlines())
        whole = f"{reply.text}\n{numbered(reply)}"
        assert re.match(re.escape(shown).replace("…", ".*"), whole, re.DOTALL), whole


async def test_the_exchange_in_the_readme_is_what_pattern_says(person):
    await check_exchange(person, "README.md")


async def test_the_exchange_about_a_pattern_is_what_pattern_says(new_person):
    lines = (WALKS / "patterns.txt").read_text().splitlines()
    person = await walk(new_person, [line for line in lines[:9] if "sleep" not in line])
    await check_exchange(person, "docs/patterns.md")


async def test_the_readmes_picture_shows_what_pattern_says(person):
    def timeless(text):
        return re.sub(r"\w{3} \d+ \w{3}, |\d+:\d\d [ap]m", "", " ".join(text.split()))

    with Image.open(screenshot.PICTURE) as picture:
        shown = timeless(picture.info["Description"])
    for text in screenshot.BEFORE:
        await person.says(text)
    for text, _ in screenshot.SHOWN:
        reply = await person.says(text)
        await person.waits(seconds=60)
        for message in (reply, *person.received()):
            line = f"{message.agent.capitalize()}: {message.text} {numbered(message)}"
            assert timeless(line) in shown, "run .venv/bin/python scripts/screenshot.py"


def test_every_time_phrase_is_read_whole():
    page = (ROOT / "docs/time-phrases.md").read_text()
    table = page.partition("## What is understood")[2].partition("##")[0]
    kinds = {kind: spans(cell) for kind, cell in re.findall(r"\| (.+?) \| (`.*) \|", table)}
    frame = Frame(datetime(2027, 3, 1, 9, tzinfo=UTC), ZoneInfo("Europe/London"), day_first=True)
    for example in kinds.pop("Changes to a time"):
        was = frame.now + timedelta(hours=25)
        assert amend(example, was, frame).at != was, example
    leads = {"Warnings": "friday at 3,", "Limits on a repeat": "every day at 8"}
    for kind, examples in kinds.items():
        for example in examples:
            found = find(f"stretch {leads.get(kind, '')} {example}", frame)
            assert found and found.rest.strip(" ,") == "stretch", example
