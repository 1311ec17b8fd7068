"""Input that is very large, very deep or endless. `benchmarks/limits.py` has it at full size."""

import json
import struct
import sys
import tracemalloc
import zipfile
from contextlib import contextmanager
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from agents import oversize
from agents.model import client, trouble
from constellation import config_text, keys, note_files
from constellation.config import ConfigError, load_settings
from constellation.data import exports
from constellation.failures import sentence_for
from constellation.home import Home
from constellation.values import Inbound
from memory import backup
from memory.embedders import endpoints
from memory.embedders.embedder import EmbedderUnavailable
from memory.errors import PatternError
from tools.calendar import ics, parsing
from tools.calendar.fetching import Unreadable
from tools.decoding import with_newlines
from tools.people import vcards
from tools.task_lists import files

MEGABYTE = 2**20
TODAY = date(2027, 3, 2)


@contextmanager
def within(most_bytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most_bytes
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * (config_text.MAX_BYTES + 1), "is over 200 KB"),
        (f"zone = {'[' * 2000}{']' * 2000}", "nested too deeply"),
        ("zone = [\n" * 20_000, "isn't valid TOML"),
        (f"zone = {{a = {'9' * 5000}}}", "too many digits"),
    ],
    ids=["large", "deep", "never closed", "long number"],
)
def test_a_config_that_is_no_config_is_named_and_stops_no_export(person, text, cause):
    person.home.config_file.write_text(text)
    with pytest.raises(ConfigError, match=cause):
        load_settings(person.home)
    assert "all of config.toml" in next(exports.text_of(person.home, datetime.now(UTC)))


def test_a_keys_file_that_is_nested_too_deeply_is_damaged(tmp_path):
    (home := Home.at(tmp_path)).keys_file.write_text("[" * 100_000)
    with pytest.raises(ConfigError, match="damaged"):
        keys.stored(home)


def test_running_out_of_memory_is_named():
    assert "memory" in sentence_for(MemoryError())


def test_folders_deeper_than_the_stack_are_listed_in_order_and_links_are_not_followed(tmp_path):
    deep = tmp_path.joinpath(*"b" * 200)
    deep.mkdir(parents=True)
    (tmp_path / "a").mkdir()
    (tmp_path / "loop").symlink_to(tmp_path)
    notes = [tmp_path / "top.md", tmp_path / "a/first.md", deep / "last.md"]
    for note in notes:
        note.touch()
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(150)
    try:
        assert note_files.list_files(tmp_path).files == notes
    finally:
        sys.setrecursionlimit(usual)


def test_a_task_file_of_too_many_lines_is_refused_before_they_are_read(tmp_path):
    (path := tmp_path / "done.txt").write_text("x a\n" * (files.MAX_LINES + 1))
    with within(5 * MEGABYTE), pytest.raises(PatternError, match="over 250,000 lines"):
        files.read(path)


def test_a_zip_that_understates_its_size_is_never_unpacked(tmp_path):
    path, size = tmp_path / "backup.zip", 30 * MEGABYTE
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inbox.csv", b"\n" * size)
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", size), struct.pack("<I", 9)))
    with within(5 * MEGABYTE), pytest.raises(PatternError, match="damaged"):
        files.read(path)


def test_an_enormous_cell_is_named_as_one(tmp_path):
    (path := tmp_path / "list.csv").write_text(f"Task,Notes\nfile it,{'word ' * 30_000}\n")
    assert "cell of over" in files.read(path)[0].fault


def test_photos_are_never_decoded_and_later_cards_keep_their_line_numbers():
    photo = "PHOTO;ENCODING=b:" + ("A" * 7000 + "\r\n ") * 500 + "=\r\n"
    raw = f'BEGIN:VCARD\r\n{photo}FN:Zoë 🙂\r\nEND:VCARD\r\nBEGIN:VCARD\r\nFN;"\r\n'.encode()
    with within(2 * len(raw)):
        book = vcards.read(raw)
    assert [card.name for card in book.cards] == ["Zoë 🙂"] and "line 505" in book.faults[0]


def test_line_ends_of_every_kind_and_a_run_of_returns():
    assert with_newlines("a\r\nb\r\r\nc\rd\r\re\n") == "a\nb\nc\nd\n\ne\n"
    # Tried from each place in the run, this would outlast the whole suite.
    run = b"\r" * MEGABYTE
    assert parsing.text_of(b"BEGIN:VCALENDAR" + run + b"END:VCALENDAR").count("\n") == MEGABYTE


def calendar(*events):
    begun = "BEGIN:VEVENT\nUID:{}\nSUMMARY:Sync\nDTSTART:20270302T090000Z\n{}\nEND:VEVENT\n"
    inside = "".join(begun.format(*each) for each in enumerate(events))
    return f"BEGIN:VCALENDAR\n{inside}END:VCALENDAR\n"


def expand(text, **more):
    return ics.expand(text, TODAY, date(2027, 4, 1), ZoneInfo("UTC"), **more)


def test_descriptions_are_dropped_before_a_calendar_is_decoded():
    raw = calendar("DESCRIPTION:🙂\n more\nLOCATION:Hall").replace("\n", "\r\n").encode()
    assert parsing.text_of(raw) == calendar("LOCATION:Hall")


def test_an_alarm_that_never_ends_costs_its_event_nothing():
    found, unread = expand(calendar("BEGIN:VALARM\n" * 50_000 + "TRIGGER:-PT5M"))
    assert (len(found), unread) == (1, 0)


async def test_working_out_repeats_stops_once_there_are_too_many_events(monkeypatch):
    text = calendar(*["RRULE:FREQ=DAILY;COUNT=10"] * 50)
    assert len(expand(text, most=25)[0]) == 30
    monkeypatch.setattr(parsing, "MOST_EVENTS", 25)
    with pytest.raises(Unreadable, match="more than 25 events"):
        await parsing.contents_of(text, TODAY, "UTC")


def test_a_few_repeats_that_never_come_are_borne_and_many_are_not(monkeypatch):
    monkeypatch.setattr(ics, "SERIES_SECONDS", 0.02)
    never = "RRULE:FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30;BYSETPOS=2"
    assert expand(calendar(*[never] * ics.MOST_SLOW_SERIES)) == ([], ics.MOST_SLOW_SERIES)
    with pytest.raises(TimeoutError):
        expand(calendar(*[never] * 1000))


async def test_an_export_is_read_a_row_at_a_time_and_means_the_same_in_any_layout(person, tmp_path):
    await person.says("i need to oil the gate")
    text = "".join(exports.text_of(person.home, datetime.now(UTC)))
    head, opening, rest = text.partition('    "messages": [\n')
    first = json.loads(rest.partition(",\n")[0])
    rows = [json.dumps(first | {"id": 100 + n, "text": "🙂 word" * 500}) for n in range(500)]
    text = head + opening + "".join(f"      {row},\n" for row in rows) + rest
    (path := tmp_path / "all.json").write_text(text, encoding="utf-8")
    with within(len(text) // 3 + 3 * MEGABYTE):
        exports.read(path)

    def messages(name, raw):
        path.write_bytes(raw)
        exports.build(exports.read(path), path, tmp_path / name)
        with backup.reading(tmp_path / name) as connection:
            return connection.execute("SELECT * FROM messages").fetchall()

    kept = messages("own.db", text.encode())
    wrapped = text.replace(rows[250], rows[250].replace(", ", ",\n"))
    assert len(kept) == 502 and kept == messages("wrapped.db", wrapped.encode())
    path.write_text(text.replace(rows[250], "{oops}"), encoding="utf-8")
    with pytest.raises(PatternError, match=f"at line {head.count(chr(10)) + 252}\\b"):
        exports.read(path)


def test_another_programs_json_is_refused_without_being_held(tmp_path):
    (path := tmp_path / "places.json").write_text('{"at": [' + "{}," * 3 * MEGABYTE + "{}]}")
    with within(6 * MEGABYTE), pytest.raises(PatternError, match="isn't an export"):
        exports.read(path)


@pytest.mark.parametrize("is_streamed", [False, True])
@pytest.mark.parametrize(
    ("module", "limit"), [(client, "MAX_REPLY_CHARS"), (oversize, "MAX_ANSWER_BYTES")]
)
async def test_a_model_that_runs_on_is_dropped_and_the_request_still_counts(
    new_person, provider, monkeypatch, module, limit, is_streamed
):
    monkeypatch.setattr(module, limit, 200)
    person, replies = await new_person(model=provider.openai), []
    provider.will("And so on " * 30 + "for ever.")
    text = "the neighbours are drilling again. remind me at 3 to call mum"

    async def answer(reply):
        replies.append(reply.text)

    message = Inbound("terminal", "1", text, person.simulation.clock.now())
    await person.runtime.hear(message, answer, (lambda *_: None) if is_streamed else None)
    assert trouble.RUNS_ON in replies[0] and "so on" not in replies[0]
    assert await person.reminders() == [("call mum", "2027-03-02T15:00")]


@pytest.mark.parametrize(
    "answer",
    ["[" * 100_000, '{"embeddings": [[1]]' + " " * endpoints.MAX_BYTES_A_TEXT + "}"],
    ids=["deep", "long"],
)
async def test_an_embedders_answer_is_bounded(provider, monkeypatch, answer):
    monkeypatch.setattr("tests.providers.formats.refusals", lambda _: ())
    provider.will(provider.fault(200, answer))
    with pytest.raises(EmbedderUnavailable, match="wasn't a list of vectors"):
        await endpoints.Ollama(None, provider.url, None).embed(["the gate"])


async def test_the_last_31_days_are_within_a_review_and_32_are_not(person):
    assert (await person.says("what did i get done in the last 31 days")).actions
    assert "31 days at a" in (await person.says("what did i get done in the last 32 days")).text
