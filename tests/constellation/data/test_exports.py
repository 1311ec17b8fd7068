import json
import re
import shutil
import tomllib
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import JSON, Boolean, Date, Float, Integer, LargeBinary, Time

from constellation import migrations
from constellation.data import exports, rows
from constellation.home import Home
from memory import backup
from memory.columns import Instant, Row
from memory.driver import add_search, sqlite
from tools.registry import load_features

NOW = datetime(2027, 3, 2, 9, tzinfo=UTC)
MANUAL = (Path(__file__).parents[3] / "docs/things-to-say.md").read_text()
LIFE = [
    *re.findall(r"`(.*?)`", "".join(re.findall(r"\| To \| Say \|\n((?:\|.*\n)+)", MANUAL))),
    "remember that the spare key is with Zoë 🔑",
    "add to my active context: moving house",
    "add to my active context: and the lease",
    "i can't start on the taxes",
    "focus on the taxes for 25 minutes",
    "energy is 3",
    "took my meds",
    "had lunch",
    "my evening routine is: feed the cat, lock up",
    "painting the shed took 40 minutes",
    "new client Acme at £50 an hour",
    "worked 2 hours for Acme yesterday",
    "sent invoice 12 to Acme for £400",
    "mum's birthday is 9 March",
    "dinner with Priya on friday at 7pm",
    "make a voting group called crew with Flux, Anchor and Entropy",
    "@crew dishes or laundry?",
    "my safety plan: ring Jo",
    "remind me every day at 8am to stretch",
    "i need to oil the gate",
]


def exported(home, path):
    path.write_text("".join(exports.text_of(home, NOW)), encoding="utf-8")
    return path


def columns(table):
    spaced_alike = {True: 'json("{}")', False: '"{}"'}
    return ", ".join(spaced_alike[isinstance(c.type, JSON)].format(c.name) for c in table.columns)


def dump(database):
    """Every table's raw values, by the models and not by the code under test."""
    load_features()
    with backup.reading(database) as connection:
        return {
            name: connection.execute(f'SELECT {columns(table)} FROM "{name}"').fetchall()
            for name, table in Row.metadata.tables.items()
            if name not in rows.LEFT_OUT
        }


def rebuilt(path):
    exports.build(exports.read(path), path, database := path.with_suffix(".db"))
    return database


def test_no_table_or_column_is_missed(tmp_path, empty_database):
    """One row in each table, whichever feature brought it."""
    load_features()
    samples = {
        Integer: 1,
        Boolean: 1,
        Float: 0.1,
        LargeBinary: b"",
        JSON: '{"é": [1, null]}',
        Instant: "2027-03-02 09:00:00.000001",
        Date: "2027-03-02",
        Time: "04:30:00.000000",
    }
    home = Home.at(tmp_path)
    shutil.copy(empty_database, home.database)
    with closing(sqlite.connect(str(home.database))) as connection:
        add_search(connection)
        for name, table in Row.metadata.tables.items():
            values = [
                next((v for kind, v in samples.items() if isinstance(column.type, kind)), "é\n“")
                for column in table.columns
            ]
            names, marks = '", "'.join(table.columns.keys()), ", ".join("?" * len(values))
            connection.execute(f'REPLACE INTO "{name}" ("{names}") VALUES ({marks})', values)
        connection.commit()
    before = dump(home.database)
    assert all(before.values())
    assert dump(rebuilt(exported(home, tmp_path / "out.json"))) == before


async def test_a_home_that_has_used_everything_moves_whole(new_person, bring_back, tmp_path):
    old = await new_person()
    for message in LIFE:
        assert (await old.says(message)).actions, message
        await old.waits(minutes=3)
    old.home.drafts.mkdir()
    (old.home.drafts / "trip.txt").write_text("unsaved é")
    path = exported(old.home, tmp_path / "out.json")
    history = json.loads(path.read_text())["block_history"]
    assert "moving house" in [edit["text"] for edit in history]
    assert dump(rebuilt(path)) == dump(old.home.database)

    bring_back(home := Home.at(tmp_path / "new"), path, old.simulation.clock.now())
    new = await new_person(at=f"{old.simulation.now:%Y-%m-%dT%H:%M}", home=home)
    assert (home.drafts / "trip.txt").read_text() == "unsaved é"
    assert await new.reminders() == await old.reminders() != []
    for message in ("undo", "tasks", "where is the spare key", "history of my active context"):
        assert (await new.says(message)).text == (await old.says(message)).text


async def test_a_spoilt_thread_of_talk_costs_nothing_else(new_person, bring_back, tmp_path):
    old = await new_person()
    await old.says("i need to oil the gate")
    path = exported(old.home, tmp_path / "out.json")
    edited = json.loads(path.read_text())
    edited["tables"]["floor"][0]["state"]["choices"] = 0
    path.write_text(json.dumps(edited))
    bring_back(home := Home.at(tmp_path / "new"), path, old.simulation.clock.now())
    assert await (await new_person(home=home)).tasks() == ["oil the gate"]


@pytest.mark.parametrize("its_format", ["0001", "0008"])
async def test_an_old_export_comes_in_through_the_migrations(
    its_format, new_person, bring_back, tmp_path
):
    (old := Home.at(tmp_path / "old")).create()
    migrations.migrate(old.database, to=its_format)
    export = json.loads(exported(old, path := tmp_path / "out.json").read_text())
    task = {"id": 4, "title": "oil the gate", "state": "open", "created_at": "2027-03-01T09:00Z"}
    export["tables"]["tasks"] = [task]
    # As PowerShell would save it, after some tool has laid it out again.
    path.write_text(json.dumps(export, indent=1, sort_keys=True), encoding="utf-16")
    bring_back(home := Home.at(tmp_path / "new"), path, NOW)
    assert await (await new_person(home=home)).tasks() == ["oil the gate"]


async def test_a_bad_export_or_a_home_in_use_is_refused_by_name(person, command, tmp_path):
    await person.says("i need to oil the gate")
    assert command(person.home, "export", "out.json").exit_code == 0
    assert "there already" in command(person.home, "export", "out.json").stderr
    text, before = (tmp_path / "out.json").read_text(), dump(person.home.database)
    for changed, said in (
        (text, "`pattern restore bad.json` replaces it"),
        (re.sub(r'"format": "\d+"', '"format": "9999"', text), "format 9999, from Pattern"),
        (re.sub(r'"format": "\d+"', '"format": []', text), "has been changed"),
        (text[: len(text) // 2], "cut short"),
        (text.replace('"created_at": "2027-03-02T', '"created_at": "x'), "row 1 of tasks"),
        ('{"tasks": []}', "isn't an export"),
    ):
        (tmp_path / "bad.json").write_text(changed)
        done = command(person.home, "import", "bad.json", "--yes")
        assert done.exit_code == 1 and said in done.stderr
    assert dump(person.home.database) == before


async def test_settings_travel_and_secrets_do_not(person, command, tmp_path):
    person.home.keys_file.write_text('{"discord": "hush-1"}')
    person.home.config_file.write_text(
        'day_starts = 05:00:00\nzone = "UTC"\nembedder_key = "hush-2"\n'
        'embedder_url = "https://x.example/?k=hush-3"\n'
        '[calendars]\nwork = "https://x.example/hush-4.ics"\n'
        '[mcp_servers.a]\ncommand = "run hush-5"\n'
    )
    text = command(person.home, "export", "-").stdout
    assert "hush" not in text
    (tmp_path / "out.json").write_text(text)
    (home := Home.at(tmp_path / "new")).create()
    home.config_file.write_text('# Mine\nzone = "Asia/Tokyo"\n[mcp]\n')
    assert "embedder_key, embedder_url, calendars" in command(home, "import", "out.json").stderr
    kept = tomllib.loads(home.config_file.read_text())
    assert kept == {"zone": "Asia/Tokyo", "day_starts": "05:00:00", "mcp": {}}


async def test_a_confirmed_pattern_moves_with_its_evidence_and_plan(new_person, tmp_path):
    person = await new_person(embedder="default")
    for text in ("lost my keys again", "can't find my wallet anywhere", "my glasses have vanished"):
        person.simulation.clock.instant += timedelta(days=1)
        await person.says(text)
    for text in ("my patterns", "yes", "on client days, ask me about my keys at 8am"):
        await person.says(text)
    before = dump(person.home.database)
    after = dump(rebuilt(exported(person.home, tmp_path / "export.json")))
    for table in ("patterns", "pattern_evidence", "pattern_plans", "observations"):
        assert after[table] == before[table] != [], table
