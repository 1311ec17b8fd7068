"""What each release offered still works, and what it stored still opens: see docs/releases.md."""

import gzip
import json
import shutil
from datetime import UTC, datetime

import pytest

from constellation import migrations
from constellation.config import load_settings
from constellation.data import restoring, rows
from constellation.home import Home
from memory import backup
from tests.releases.keep import END, HERE
from tests.releases.surface import breaks, offered

RELEASES = sorted(path.parent.name for path in HERE.glob("*/surface.jsonl"))
STORED = sorted(f"{path.parent.name}/{path.stem}" for path in HERE.glob("*/*.gz"))
NOW = datetime.fromisoformat(END).replace(tzinfo=UTC)


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def unpacked(stored, folder):
    path = folder / stored.partition("/")[2]
    path.write_bytes(gzip.decompress((HERE / f"{stored}.gz").read_bytes()))
    return path


def cut_to(now, was):
    """`now`, without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(was, dict):
        return {key: cut_to(value, was[key]) for key, value in now.items() if key in was}
    if isinstance(now, list) and isinstance(was, list) and len(now) == len(was):
        return list(map(cut_to, now, was))
    return now


def tables_of(database):
    with backup.reading(database) as connection:
        return {table: list(rows.read(connection, table)) for table in rows.tables(connection)}


@pytest.fixture(scope="module")
def surface():
    return offered()


@pytest.mark.parametrize("release", RELEASES)
def test_all_that_was_offered_still_is(release, surface):
    assert breaks(dict(lines_of(HERE / release / "surface.jsonl")), surface) == []


def test_each_kind_of_break_is_seen(surface):
    def was(name, part, *more):
        return {name: surface[name] | {part: [*surface[name][part], *more]}}

    released = (
        {"pattern juggle": surface["pattern say"]}
        | was("config", "takes", "colour")
        | was("mcp search", "gives", "mood")
        | {"pattern generate": surface["pattern generate"] | {"needs": []}}
    )
    assert breaks(released, surface)[:3] == [
        "pattern juggle is gone",
        "config no longer takes colour",
        "mcp search no longer gives mood",
    ]
    assert breaks(released, surface)[3].startswith("pattern generate now needs --")


@pytest.mark.parametrize("release", RELEASES)
def test_a_config_with_every_setting_still_loads(release, tmp_path):
    (home := Home.at(tmp_path)).create()
    shutil.copy(HERE / release / "config.toml", home.config_file)
    settings = load_settings(home)
    assert (settings.zone, settings.nudges_per_day) == ("Europe/London", 4)


@pytest.mark.parametrize("release", RELEASES)
def test_an_upgrade_keeps_every_value_of_every_row(release, tmp_path):
    database = unpacked(f"{release}/pattern.db", tmp_path)
    before = tables_of(database)
    migrations.upgrade(database, tmp_path, NOW)
    assert len(before["messages"]) > 100
    assert cut_to(tables_of(database), before) == before


@pytest.mark.parametrize("stored", STORED)
async def test_life_goes_on_where_it_stopped(stored, new_person, tmp_path):
    (home := Home.at(tmp_path / "home")).create()
    if stored.endswith(".db"):
        unpacked(stored, home.data_folder)
    else:
        with restoring.staged(home, unpacked(stored, tmp_path)) as copy:
            restoring.put_in_place(home, copy, NOW)
    person = await new_person(at=END, home=home, embedder="default")

    for asked in lines_of((HERE / stored).with_name("answers.jsonl")):
        result = await person.calls(asked["call"], **asked["args"])
        assert cut_to(result, asked["result"]) == asked["result"]
    # It shares no word with the note, so only a vector can find it.
    found = await person.calls("search", query="who can unlock my door")
    assert "the spare key is with Zoë 🔑" in [hit["text"] for hit in found["hits"][:3]]
    await person.waits("2027-03-04T20:00")
    assert person.received_at("reminder") == [
        f"2027-03-04T{time}+00:00" for time in ("08:00", "14:00", "19:00")
    ]


@pytest.mark.parametrize("release", RELEASES)
async def test_undo_reaches_back_past_an_upgrade(release, new_person, tmp_path):
    unpacked(f"{release}/pattern.db", tmp_path)
    person = await new_person(at=END, home=Home.at(tmp_path))
    assert "water the ferns" in await person.tasks()
    await person.says("undo")
    assert "water the ferns" not in await person.tasks()
    await person.says("undo")
    assert "post the parcel" not in dict(await person.reminders())
