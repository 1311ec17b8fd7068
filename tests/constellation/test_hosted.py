"""The public interface: Pattern in another program, on a store of dictionaries."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import constellation
from constellation import Entry, Filter, PatternError, hosted
from docs.dict_store import DictStore
from tools import executor
from tools.calls import Call
from tools.operation import OPERATIONS, Operation, Refusal

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def no_embedder(monkeypatch):
    monkeypatch.setenv("PATTERN_EMBEDDER", "off")


@pytest.fixture
def store():
    return DictStore()


@pytest.fixture
async def pattern(tmp_path, store):
    async with constellation.open_pattern(tmp_path, store=store) as pattern:
        yield pattern


def notes(store):
    return [(note.id, note.text) for note in store.archive.listed(Filter())]


def python(code, folder):
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "docs")])}
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, env=env, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return done.stdout.decode().splitlines()


def test_the_manuals_example_runs(tmp_path):
    page = (ROOT / "docs/memory-store.md").read_text()
    said, found = python(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], tmp_path)
    assert said.startswith("archive: ") and found == "the spare key is under the blue pot"
    assert all(name in page and getattr(constellation, name) for name in constellation.__all__)


def test_importing_the_package_loads_nothing_else(tmp_path):
    code = "import sys, constellation; print([m for m in sys.modules if m.startswith('memory')])"
    assert python(code, tmp_path) == ["[]"]


def test_a_faulty_store_is_told_the_rule():
    def hoarder():
        store = DictStore()
        store.blocks.delete = lambda label: None
        return store

    with pytest.raises(AssertionError, match="deleting a block"):
        constellation.check_store(hoarder)


async def test_notes_blocks_search_undo_and_erasing(pattern, store, tmp_path):
    await pattern.say("remember that Zanzibar has the key")
    await pattern.say("delete that note")
    await pattern.say("undo")
    await pattern.say("start a block called trip: passport")
    await pattern.say("add socks to my trip block")
    await pattern.say("undo")
    await pattern.say("add visit Zanzibar to my trip block")
    assert store.blocks.get("trip").text == "passport\nvisit Zanzibar"
    hits = (await pattern.call("search", query="zanzibar"))["hits"]
    assert {hit["kind"] for hit in hits} == {"note", "block"}

    assert (await pattern.say("erase everything about Zanzibar")).choices[0] == "Erase it"
    await pattern.say("yes")
    await pattern.say("undo")
    assert notes(store) == [] and store.blocks.get("trip").text == "passport"
    held = b"".join(edit.update for edit in store.blocks.edits("trip", 1, 99))
    held += b"".join(path.read_bytes() for path in tmp_path.glob("pattern.*"))
    assert b"zanzibar" not in held.lower()


def define(monkeypatch, name, function):
    monkeypatch.setitem(OPERATIONS, name, Operation(name, function, True, name))


async def test_a_turn_that_writes_and_then_searches_writes_once(pattern, store, monkeypatch):
    def both(ctx):
        executor.run(ctx, Call("recall.insert", {"text": "figs"}))
        return executor.run(ctx, Call("search", {"query": "figs"}))

    define(monkeypatch, "recall.both", both)
    assert len((await pattern.call("recall.both"))["hits"]) == 1
    assert notes(store) == [(1, "figs")]


async def test_a_rehearsal_writes_nothing(pattern, store):
    await pattern._runtime.transactions.run(
        lambda ctx: ctx.archive.put(Entry("note", "figs", ctx.now)), commit=False
    )
    await pattern.call("recall.insert", text="pears")
    assert notes(store) == [(1, "pears")]


@pytest.mark.parametrize("run", [executor.run, executor.attempt])
async def test_a_refusal_takes_its_writes_back(pattern, store, monkeypatch, run):
    def halfway(ctx):
        executor.run(ctx, Call("recall.correct", {"id": 1, "text": "pears"}))
        executor.run(ctx, Call("recall.insert", {"text": "plums"}))
        executor.run(ctx, Call("block.append", {"label": "trip", "text": "socks"}))
        raise Refusal("No.")

    def outer(ctx):
        run(ctx, Call("recall.halfway"))
        return Filter()

    define(monkeypatch, "recall.halfway", halfway)
    define(monkeypatch, "recall.outer", outer)
    await pattern.call("recall.insert", text="figs")
    await pattern.call("block.create", label="trip", text="passport")
    before = store.blocks.all(), store.blocks.edits("trip", 1, 9), notes(store)
    await asyncio.gather(pattern.call("recall.outer"), return_exceptions=True)
    assert (store.blocks.all(), store.blocks.edits("trip", 1, 9), notes(store)) == before


async def test_a_reminder_reaches_the_callback(tmp_path):
    received = asyncio.Queue()
    async with constellation.open_pattern(tmp_path, on_message=received.put) as pattern:
        await pattern.say("remind me in 1 second to stretch")
        assert "stretch" in (await asyncio.wait_for(received.get(), 10)).text
    with pytest.raises(PatternError, match="closed"):
        await pattern.say("hi")


async def test_a_home_has_one_owner(pattern, tmp_path, monkeypatch):
    monkeypatch.setattr(hosted, "WAIT_SECONDS", 0.1)
    with pytest.raises(PatternError, match="already running"):
        async with constellation.open_pattern(tmp_path):
            pass
