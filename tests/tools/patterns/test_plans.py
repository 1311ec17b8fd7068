"""If-then plans, and the command."""

import json
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner

from constellation.cli import pattern as command
from tools.patterns import store


def rung(person):
    return [each for each in person.received() if each.kind == "reminder"]


async def test_the_ways_of_saying_a_plan(person):
    for text, promise in [
        (
            "on client days, ask me about lunch at 12:30",
            "On client days, I'll ask you about lunch at 12:30 pm.",
        ),
        (
            "on client days at 4pm remind me to log my hours",
            "I'll remind you to log my hours at 4:00 pm.",
        ),
        (
            "after a bad night remind me to go easy at 10am",
            "After a short night, I'll remind you to go easy",
        ),
        (
            "remind me to walk at 3 on low energy days",
            "low-energy days, I'll remind you to walk at 3:00 pm.",
        ),
        ("on low-energy days remind me to rest at 3", "On low-energy days, I'll remind you"),
        (
            "after a busy social week ask me about rest at 6pm",
            "After a full social week, I'll ask you about rest",
        ),
        ("when i add a phone call, remind me to script it", "When you take up a call task"),
        ("if i sleep badly, ask me about a nap", "At what time of day?"),
        ("2pm", "I'll ask you about a nap at 2:00 pm."),
        ("on client days ask me about my meds at 1pm", "No plan was made."),
        ("on client days ask me about tea at 25:70", "No plan was made."),
    ]:
        assert promise in (await person.says(text)).text, text
    assert await person.reminders() == []
    assert "script it" in (await person.says("add ring the vet")).text
    assert (await person.says("on mondays remind me to stretch at 9")).intents == ["reminder.add"]


async def test_it_rings_only_on_its_kind_of_day_even_one_that_starts_late(person):
    await person.says("on client days, ask me about lunch at 12:30")
    await person.waits(until="13:00")
    assert rung(person) == []
    await person.says("new client Acme")
    await person.says("log 2 hours for Acme")
    [message] = rung(person)
    assert "lunch" in message.text and message.choices == ["Done", "Not today", "Stop this plan"]
    assert "Logged" in (await person.says("done")).text
    await person.laptop_sleeps(until="12:40")
    assert rung(person) == []


async def test_it_is_not_rung_long_after_and_stops_when_asked(person):
    await person.calls("pattern.plan", plan="every day, remind me to look outside at 11")
    await person.laptop_sleeps(until="18:00")
    assert rung(person) == []
    await person.laptop_sleeps(until="10:55")
    await person.waits(minutes=10)
    assert len(rung(person)) == 1
    assert "Stopped the plan" in (await person.says("stop that")).text
    await person.laptop_sleeps(until="11:01")
    assert rung(person) == []
    await person.says("undo")
    assert len(rung(person)) == 1
    assert "stays for next time" in (await person.says("not today")).text


async def test_the_command_lists_and_judges_and_code_stays_apart(person, monkeypatch):
    def find(ctx):
        for source, text in (("record", "Mondays are \x1b[31mslow."), ("code", "Retry loop")):
            signs = [store.Sign("a sign", ctx.now)]
            found = store.suggest(ctx, store.Finding(source, "key", "energy", text, 0.9, signs))
            store.judge(ctx, found, "confirmed")

    await person.runtime.transactions.run(find)
    await person.simulation.power_off()
    monkeypatch.setenv("PATTERN_HOME", str(person.home.data_folder))
    monkeypatch.setenv("PATTERN_EMBEDDER", "off")

    def run(*args):
        with ThreadPoolExecutor() as thread:
            return thread.submit(CliRunner().invoke, command, ["patterns", *args]).result()

    listed = run().stdout
    assert "energy, confirmed" in listed and "\x1b" not in listed and "Retry" not in listed
    assert run("reword", "1", "Mondays", "drag").exit_code == 0
    assert "Earlier: Mondays are" in run("show", "1").stdout
    assert "Retry loop" in run("reject", "2").stdout
    assert [each["text"] for each in json.loads(run("--json").stdout)["patterns"]] == [
        "Mondays drag"
    ]
    assert run("confirm", "9").exit_code == 1 and run("--category", "x").exit_code == 1
