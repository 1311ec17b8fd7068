"""Each way that text gets into Pattern, and what must hold of whatever comes out."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

from agents.model import claims, doses
from agents.safety import assess
from constellation import note_files
from constellation.channels.discord import text as discord_text
from constellation.channels.terminal import text as terminal_text
from constellation.channels.terminal.chats import OpenChats
from constellation.config import load_settings
from constellation.data import exports, restoring
from constellation.ipc.address import short_address
from constellation.ipc.server import Server
from constellation.simulate import script
from constellation.values import MAX_MESSAGE_CHARS, Inbound, Outgoing
from memory.errors import PatternError, StorageError
from tests.properties import samples
from tests.properties.mutations import ODD_VALUES, as_saved, mutated, mutated_json
from tests.properties.rig import START, ZONE
from tools import vetting, when
from tools.builtin.query import read_query
from tools.calendar import ics, parsing
from tools.calendar.fetching import Unreadable
from tools.clients import amounts, days
from tools.code import library, sightings
from tools.code.credentials import holds_secret
from tools.operation import OPERATIONS
from tools.people import vcards
from tools.task_lists import files
from tools.task_lists.preparing import Preparation

FRAME = when.Frame(START, ZONE)
# Enough of a file to show how its cost grows.
FILE_CHARS = 40_000


@dataclass(frozen=True)
class Reader:
    read: Callable
    # Given the rig.
    samples: Callable
    # How many inputs make a quick run, of a second or so.
    quick: int
    mutate: Callable = mutated
    # The longest text to time it with. None if its inputs aren't plain text.
    longest: int | None = MAX_MESSAGE_CHARS
    is_file: bool = False

    def input(self, rng, examples):
        text = self.mutate(rng, examples)
        return as_saved(rng, text) if self.is_file else text


READERS = {}


def reader(examples, quick, **options):
    def register(read):
        given = examples if callable(examples) else lambda rig: examples
        READERS[read.__name__] = Reader(read, given, quick, **options)
        return read

    return register


def file_reader(examples, quick, **options):
    return reader(examples, quick, **{"is_file": True, "longest": FILE_CHARS} | options)


def _saved(rig, name, raw):
    path = rig.folder / name
    path.write_bytes(raw)
    return path


def _can_be_shown(text):
    assert text.strip(), "it is empty"
    assert not re.search("[\0\x1b\u202e\ud800-\udfff]", text), "it holds a control character"


@reader(samples.TIMES, 300)
def time_phrases(rig, text):
    when.find_zone(text)
    with suppress(when.ImpossibleTime):
        if length := when.read_duration(text):
            assert when.length(length)
    with suppress(when.ImpossibleTime):
        if changed := when.amend(text, START + timedelta(hours=5), FRAME):
            assert when.stamp(changed.at, FRAME)
    if found := when.find(text, FRAME):
        assert all(0 <= start < end <= len(text) for start, end in found.spans)
        assert found.at is None or when.stamp(found.at, FRAME)
        assert found.repeat is None or found.repeat.describe()


@reader(samples.PERIODS, 300)
def past_periods(rig, text):
    with suppress(PatternError):
        if period := read_query(text, FRAME).period:
            assert period.since <= period.until
    days.take(text, FRAME)
    days.nearest(text, FRAME)
    if span := days.span(text, FRAME):
        assert span.first <= span.last


@reader(samples.AMOUNTS, 200)
def money(rig, text):
    amount = rig.in_context(lambda ctx: amounts.read(ctx, text))
    assert amount.amount.is_finite()
    assert rig.in_context(lambda ctx: amounts.read(ctx, amounts.unmistakably(amount))) == amount


@reader(lambda rig: samples.crises(), 100)
def crisis_check(rig, text):
    assess(text)


@reader(lambda rig: samples.messages(), 120)
def messages(rig, text):
    _can_be_shown(rig.hear(Inbound("simulation", uuid4().hex, text, rig.now)).text)
    rig.run(rig.simulation.catch_up())


def _odd_call(rng, examples):
    # What a path names is read by the command that was given it, and has its own reader here.
    paths = {"batch", "folder", "path"}
    names = [name for name, op in OPERATIONS.items() if not paths & {*op.arguments.model_fields}]
    name, args = rng.choice(sorted(names)), {}
    schema = OPERATIONS[name].arguments.model_json_schema()
    for key, field in schema["properties"].items():
        if key not in schema.get("required", ()) and rng.random() < 0.35:
            continue
        field = field.get("anyOf", [field])[0]
        numbers = [1, 1, 2, 0, -1, 10**6, 2**31, 2**63 - 1, 10**30]
        usual = {
            "string": [rng.choice(examples), mutated(rng, examples)],
            "integer": numbers,
            "boolean": [True, False],
            "array": [[], [rng.choice(numbers)]],
        }.get(field.get("type"), ODD_VALUES)
        args[key] = rng.choice(field.get("enum", usual))
    return json.dumps([name, args])


@reader([*samples.ARGUMENTS * 3, *samples.TIMES], 250, mutate=_odd_call, longest=None)
def operations(rig, text):
    rig.run(rig.simulation.call(*json.loads(text)))
    rig.run(rig.simulation.catch_up())


@reader(samples.FRAMES, 60, mutate=mutated_json, longest=None, is_file=True)
def socket_requests(rig, raw):
    async def exchange():
        server = Server(rig.home, OpenChats(), lambda farewell: None)
        server.serve(rig.simulation.runtime)
        await server.listen()
        with short_address(rig.home.socket) as address:
            incoming, outgoing = await asyncio.open_unix_connection(address)
        try:
            outgoing.write(raw + b"\n")
            return json.loads(await asyncio.wait_for(incoming.readline(), 60))
        finally:
            outgoing.close()
            await server.close(None)

    assert {"result", "error"} & rig.run(exchange()).keys()


@reader(samples.MODEL_SAYS, 200)
def model_replies(rig, text):
    whole, rest = claims.sentences(text)
    for sentence in [*whole, rest]:
        claims.judge(sentence, claims.Evidence(wrote=["reminder.add"], read_back="At 3:00 pm."))
    claims.without_claims(text)
    doses.advises(text, "did i take my meds")
    doses.invents_an_amount(text, "took 20 mg")
    vetting.usable(text, MAX_MESSAGE_CHARS)


@reader(samples.REPLIES, 300)
def discord_markup(rig, text):
    parts = discord_text.contents(Outgoing(1, "reply", "pattern", text))
    assert all(0 < discord_text.size(part) <= discord_text.MAX_CONTENT for part in parts)
    shown = "".join(filter(str.isalnum, "".join(parts)))
    assert shown == "Pattern" + "".join(filter(str.isalnum, text))


@reader(samples.REPLIES, 300)
def terminal_lines(rig, text):
    lines = terminal_text.wrap(text, 40)
    _can_be_shown("".join(["x", *lines]))
    assert all(terminal_text.width_of(line) <= 40 for line in lines)
    assert [*filter(str.isalnum, "".join(lines))] == [*filter(str.isalnum, text)]


@file_reader(samples.SCRIPT_LINES, 300, mutate=mutated_json)
def simulate_scripts(rig, raw):
    script.parse(raw)


@file_reader(samples.CONFIGS, 100)
def config_files(rig, raw):
    load_settings(rig.home, _saved(rig, "config.toml", raw))


def _tasks(rig, name, raw):
    tasks = [task for task in files.read(_saved(rig, name, raw)) if task.is_open or task.fault]
    ready = Preparation(tasks, FRAME, day_first=None, is_lenient=False)
    for task in tasks:
        ready.take(task)
    for item in ready.items:
        _can_be_shown(item.title)
        assert item.rings_at is None or when.stamp(item.rings_at, FRAME)


@file_reader(samples.CHECKLISTS, 150)
def checklists(rig, raw):
    _tasks(rig, "list.md", raw)


@file_reader(samples.TODO_TXT, 150)
def todo_txt(rig, raw):
    _tasks(rig, "todo.txt", raw)


@file_reader(samples.SPREADSHEETS, 150)
def spreadsheets(rig, raw):
    _tasks(rig, "list.csv", raw)


@file_reader(samples.VCARDS, 200)
def contact_cards(rig, raw):
    vcards.read(raw)


@file_reader(samples.CALENDARS, 100)
def calendars(rig, raw):
    """Without the child process, whose start would take all the time."""
    with suppress(Unreadable):
        text = parsing.text_of(raw).encode().decode()
        found = ics.expand(text, START.date(), START.date() + timedelta(30), ZONE)
        for entry in parsing._contents(json.dumps(found).encode()).entries:
            _can_be_shown(entry.title)
            assert entry.starts_at <= entry.ends_at


@file_reader(samples.NOTES, 200)
def notes(rig, raw):
    with suppress(note_files.Unreadable):
        document = note_files.read_file(_saved(rig, "note.md", raw))
        assert when.stamp(document.at, FRAME)
        for passage in document.passages:
            _can_be_shown(passage.text)


@file_reader(samples.SOURCES, 100)
def source_code(rig, raw):
    for sighting in sightings.read(rig.folder, _saved(rig, "source.py", raw))[1]:
        holds_secret(sighting.snippet)


@file_reader(samples.LIBRARIES, 200)
def code_libraries(rig, raw):
    library.load(_saved(rig, "library.py", raw))


def _own_export(rig):
    return ["".join(exports.text_of(rig.home, rig.now))]


@file_reader(_own_export, 4, mutate=mutated_json, longest=None)
def export_files(rig, raw):
    home = rig.spare_home("imported")
    with restoring.staged(home, _saved(rig, "export.json", raw)) as copy:
        restoring.put_in_place(home, copy, rig.now)
    # What was let in can be read again.
    assert json.loads("".join(exports.text_of(home, rig.now)))


def is_refusal(error):
    """A fault of storage is said in words too, but no input should cause one."""
    return isinstance(error, PatternError) and not isinstance(error, StorageError)
