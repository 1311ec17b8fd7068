"""Limits on the files that Pattern is given."""

import json
import os
import struct
import zipfile
from base64 import encodebytes
from collections.abc import Iterator
from itertools import chain, count, repeat
from pathlib import Path

from constellation import config_text, note_files
from constellation.data import exports
from constellation.simulate.script import MAX_SCRIPT_BYTES
from limit_trials.trial import (
    Act,
    borne,
    command,
    configure,
    filled,
    hollow,
    home,
    limit,
    pattern,
    refused,
    with_daemon,
    write,
)
from limit_trials.words import NAMES, prose
from tools.code import library, sources
from tools.code.habits import Habit
from tools.people import vcards
from tools.task_lists import files as task_files
from tools.task_lists.preparing import MAX_TITLE_CHARS

HUGE = 2**36
IMPORTED = r"Imported [1-9]"


def importing(name: str) -> Act:
    return command("import", name, "--yes")


@limit(
    "task file, open tasks",
    task_files.MAX_TASKS,
    IMPORTED,
    "over 20,000 open|250,000 lines",
    far=2_000_000,
)
def tasks(size: int) -> Act:
    if size > 2 * task_files.MAX_TASKS:
        write("list.csv", chain([b"Task\n"], repeat(b"job\n", size)))
    else:
        rows = (f"Job {n},{2040 + n % 9}-{n % 12 + 1:02}-{n % 28 + 1:02}\n" for n in range(size))
        write("list.csv", chain([b"Task,Due\n"], map(str.encode, rows)))
    return with_daemon(importing("list.csv"))


@limit("task file, bytes", task_files.MAX_BYTES, IMPORTED, "over 20 MB", far=HUGE)
def task_bytes(size: int) -> Act:
    if size == HUGE:
        hollow("list.csv", size, b"Task,Notes\n" * 1000)
    else:
        rows = (f"Job {n} ✓,{prose(4000)}\n".encode() for n in count())
        write("list.csv", filled(size, b"Task,Notes\n", rows))
    return importing("list.csv")


@limit(
    "task's title, characters",
    MAX_TITLE_CHARS,
    IMPORTED,
    "title of over 2,000|cell of over",
    far=10**7,
)
def title(size: int) -> Act:
    write("list.csv", [f"Task,Due\n{prose(size)},\n".encode()])
    return importing("list.csv")


def short_lines(name: str, line: bytes) -> None:
    @refused(f"task file of short lines, {name}", task_files.MAX_BYTES, "lines|open tasks")
    def stage(size: int) -> Act:
        write(name, filled(size, b"", repeat(line * 1000)))
        return importing(name)


short_lines("todo.txt", b"x a\n")
short_lines("list.md", b"- [ ] a\n")


@limit("task file, lines", task_files.MAX_LINES, "Imported 1 task", "over 250,000 lines")
def task_lines(size: int) -> Act:
    write("list.md", chain([b"- [ ] the last job\n"], repeat(b"- [x] an old job\n", size - 1)))
    return importing("list.md")


@borne("task file, levels of nesting", 3000, IMPORTED)
def nested_tasks(size: int) -> Act:
    write("list.md", (f"{' ' * n}- [ ] job {n}\n".encode() for n in range(size)))
    return importing("list.md")


def zipped(size: int, method: int) -> None:
    with zipfile.ZipFile("backup.zip", "w", method) as archive, archive.open("a.csv", "w") as file:
        file.writelines(repeat(b"\n" * 2**20, size >> 20))


@refused("zip that unpacks to more", 2**27, "over 20 MB")
def large_zip(size: int) -> Act:
    zipped(size, zipfile.ZIP_DEFLATED)
    return importing("backup.zip")


@refused("zip that understates its size", 2**30, "damaged")
def lying_zip(size: int) -> Act:
    zipped(size, zipfile.ZIP_DEFLATED)
    true, claimed = struct.pack("<I", size), struct.pack("<I", 100)
    write("backup.zip", [Path("backup.zip").read_bytes().replace(true, claimed)])
    return importing("backup.zip")


@limit("note file, bytes", note_files.MAX_FILE_BYTES, IMPORTED, r"larger than \d+ MB", far=HUGE)
def note_bytes(size: int) -> Act:
    if size == HUGE:
        hollow("journal.md", size, b"# Journal\n")
    else:
        days = (f"## Day {n}\n\n{prose(600, f'on day {n} ')}\n\n".encode() for n in count())
        write("journal.md", filled(size, b"", days))
    return with_daemon(command("memory", "import", "journal.md"))


@limit("note folder, files", note_files.MAX_FILES, IMPORTED, "over 50,000 files")
def note_folder(size: int) -> Act:
    Path("vault").mkdir()
    for n in range(size):
        write(f"vault/{n}.md", [f"Parcel {n} is with the neighbour".encode()])
    return command("memory", "import", "vault")


@borne("note folder, levels of nesting", 1500, IMPORTED)
def nested_notes(size: int) -> Act:
    for depth in range(1, size + 1):
        os.mkdir("v/" * depth)  # noqa: PTH102
    write("v/" * size + "note.md", [b"The spare key is with the neighbour"])
    return command("memory", "import", "v")


def card(number: int, photo: bytes = b"") -> bytes:
    name = f"{NAMES[number % len(NAMES)]} Dvořák-{NAMES[number // len(NAMES)]}".title()
    lines = f"BEGIN:VCARD\r\nVERSION:3.0\r\nFN:{name}\r\nBDAY:1990-03-{number % 28 + 1:02}\r\n"
    return lines.encode() + photo + b"END:VCARD\r\n"


@limit(
    "vCard file, cards", vcards.MOST_CARDS, "25,?000 new", "more than 25,000 cards", far=2_000_000
)
def cards(size: int) -> Act:
    write("all.vcf", (card(n % 100_000) for n in range(size)))
    return command("people", "import", "all.vcf")


@limit("vCard file, bytes", vcards.MAX_BYTES, r"\d{3} new", "larger than 200 MB", far=HUGE)
def card_bytes(size: int) -> Act:
    picture = encodebytes(os.urandom(60_000)).strip().replace(b"\n", b"\r\n ")
    photo = b"PHOTO;ENCODING=b;TYPE=JPEG:" + picture + b"\r\n"
    if size == HUGE:
        hollow("all.vcf", size, card(0))
    else:
        write("all.vcf", filled(size, b"", (card(n, photo) for n in count())))
    return command("people", "import", "all.vcf")


@limit("export, bytes", exports.MAX_BYTES, "is an export of", "over 1 GB", far=HUGE)
def export(size: int) -> Act:
    """A real export, with long messages added until it is full."""
    pattern("export", "small.json")
    head, opening, rest = Path("small.json").read_bytes().partition(b'    "messages": [\n')
    first = json.loads(rest.partition(b"\n")[0].rstrip(b","))

    def rows() -> Iterator[bytes]:
        for n in count(1000):
            row = first | {"id": n, "text": prose(5000, f"🙂 {n} ")}
            yield f"      {json.dumps(row, ensure_ascii=False)},\n".encode()

    if size > exports.MAX_BYTES:
        hollow("all.json", size, head + b" " * 4096)
    else:
        write("all.json", filled(size, head + opening, rows(), rest))

    def act() -> str:
        os.environ["PATTERN_HOME"] = "new" if size == exports.MAX_BYTES else "home"
        return pattern("import", "all.json")

    return act


@refused("export, levels of nesting", 10**6, "isn't an export")
def nested_export(size: int) -> Act:
    write("all.json", [b'{"pattern_export": ', b"[" * size])
    return command("restore", "all.json", "--yes")


@refused("another program's JSON, bytes", 900 * 2**20, "isn't an export")
def other_json(size: int) -> Act:
    rows = repeat(b'{"lat": 51.5, "lon": -0.1},' * 10_000)
    write("places.json", filled(size, b'{"locations": [', rows, b"{}]}"))
    return importing("places.json")


@limit(
    "script, bytes", MAX_SCRIPT_BYTES, r"Line \d{6} .*isn't JSON", "larger than 100 MB", far=HUGE
)
def script(size: int) -> Act:
    """All of it is read and checked. Its last line is bad, since playing it would take hours."""
    line = json.dumps({"at": "2027-03-02T09:00", "say": prose(90)}).encode() + b"\n"
    if size == HUGE:
        hollow("script.jsonl", size, line)
    else:
        write("script.jsonl", filled(size, b"", repeat(line), b"oops"))
    return command("simulate", "script.jsonl")


@refused("script, levels of nesting", 10**6, "nested too deeply")
def nested_script(size: int) -> Act:
    return command("simulate", "-", stdin="[" * size)


def shelf(patterns: int, size: int = 0) -> Act:
    habits = [
        Habit("python", f"shape {n}", "testing", 0.9, f"# {n} пример\n{prose(1700)}")
        for n in range(patterns)
    ]
    text = library.render("python", habits).encode()
    write("library.py", filled(max(size, len(text)), text, [], b"\n"))
    return with_daemon(command("code", "load", "library.py"))


@limit("code library, patterns", library.MOST_PATTERNS, "Remembered 1,?000", "over 1,000 patterns")
def library_patterns(size: int) -> Act:
    return shelf(size)


@limit("code library, bytes", library.MAX_BYTES, "Remembered 900", "over 2,000,000", far=10**8)
def library_bytes(size: int) -> Act:
    return shelf(900, size)


@refused("code library, levels of nesting", 10**5, "valid Python|nested")
def nested_library(size: int) -> Act:
    write("library.py", [b"PYTHON_PATTERNS = ", b"[" * size, b"]" * size])
    return command("code", "load", "library.py")


@limit("source file, bytes", sources.MAX_BYTES, "^(?!(?s:.*)too large).", "too large", far=10**8)
def source(size: int) -> Act:
    Path("project").mkdir()
    shape = "def load_{0}(path):\n    try:\n        return open(path).read()\n"
    shape += "    except OSError:\n        return None\n\n\n"
    write("project/big.py", filled(size, b"", (shape.format(n).encode() for n in count())))
    return command("generate", "--language", "python", "--source", "project", "--output", "out.py")


@limit("config, bytes", config_text.MAX_BYTES, "stamps", "config.toml.* over", far=HUGE)
def config(size: int) -> Act:
    if size == HUGE:
        hollow(home().config_file, size, b"#")
    else:
        write(home().config_file, filled(size, b"", repeat(b"# a remark\n")))
    return command("tasks")


@refused("config, levels of nesting", 10_000, "config.toml.*nested")
def nested_config(size: int) -> Act:
    configure(f"zone = {'[' * size}{']' * size}\n")
    return command("tasks")


@refused("config of lists that never close", 5000, "config.toml.*valid")
def open_lists(size: int) -> Act:
    configure("zone = [\n" * size)
    return command("tasks")


@refused("keys file, levels of nesting", 10**6, "keys.* is damaged")
def nested_keys(size: int) -> Act:
    write(home().keys_file, [b"[" * size])
    return command("doctor")
