"""Opens a file of tasks, and picks the reader for it."""

import re
import zipfile
import zlib
from pathlib import Path

from memory.errors import PatternError
from tools.decoding import UnknownEncoding, decode, unfenced
from tools.task_lists import checklists, spreadsheets, todotxt
from tools.task_lists.spreadsheets import NoTasks
from tools.task_lists.values import Written
from tools.text import printable

# Years of a busy list, with its notes. Adding this many holds up a reminder for some seconds.
MAX_TASKS = 20_000
MAX_BYTES = 20 * 2**20
# Finished tasks and notes count too, since each line is held in memory as it is read.
MAX_LINES = 250_000

_TOO_BIG = f"is over {MAX_BYTES >> 20} MB. Import it in parts"
_NOT_TEXT = "isn't a text file of tasks. Save it as CSV, Markdown or plain text"
_OTHER_FORMATS = ("%pdf", "<?xml", "<!doctype", "<html", "begin:v", "{\\rtf")


def read(path: Path) -> list[Written]:
    """Finished tasks and remarks too. Raises `PatternError` if the file as a whole is no use."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise NoTasks(_TOO_BIG)
        if zipfile.is_zipfile(path):
            found = _in_zip(path)
        else:
            _count_lines(raw := path.read_bytes())
            found = _tasks(path.name, raw)
        if all(task.is_remark for task in found):
            raise NoTasks("has no tasks in it. Pattern reads checklists, todo.txt and CSV")
        if sum(task.is_open for task in found) > MAX_TASKS:
            raise NoTasks(f"has over {MAX_TASKS:,} open tasks. Import it in parts")
    except NoTasks as fault:
        raise PatternError(f"{path} {fault}. Nothing is imported.") from None
    except UnknownEncoding as fault:
        raise PatternError(f"{path} can't be read: {fault}. Nothing is imported.") from None
    return found


def _in_zip(path: Path) -> list[Written]:
    """Todoist's backup has one CSV file for each project."""
    found = []
    try:
        with zipfile.ZipFile(path) as archive:
            files = [f for f in archive.infolist() if f.filename.lower().endswith(".csv")]
            if not files:
                raise NoTasks(_NOT_TEXT)
            if sum(file.file_size for file in files) > MAX_BYTES:
                raise NoTasks(_TOO_BIG)
            unpacked = [_unpacked(archive, file) for file in files]
            _count_lines(*unpacked)
            for file, raw in zip(files, unpacked, strict=True):
                name = Path(file.filename).name
                for task in [] if name.startswith(".") else _tasks(name, raw):
                    task.file = name
                    task.under = task.under or re.sub(r"( \[\w+\])?\.\w+$", "", name)
                    found.append(task)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise NoTasks("is a zip that is damaged or locked. Unpack it first") from None
    return found


def _unpacked(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> bytes:
    """`ZipFile.read` would unpack all that is there, whatever size it claims."""
    with archive.open(file) as packed:
        return packed.read(file.file_size + 1)


def _count_lines(*files: bytes) -> None:
    if sum(max(raw.count(b"\n"), raw.count(b"\r")) for raw in files) > MAX_LINES:
        raise NoTasks(f"has over {MAX_LINES:,} lines. Import it in parts")


def _tasks(name: str, raw: bytes) -> list[Written]:
    text = decode(raw)
    # A stray one is dropped, like any control character.
    if text.rstrip("\0").count("\0") > 2 or text.lstrip().lower().startswith(_OTHER_FORMATS):
        raise NoTasks(_NOT_TEXT)
    text = re.sub("[\u00a0\u202f]", " ", unfenced(printable(text)))
    suffix = Path(name).suffix.lower()
    if suffix == ".json":
        raise NoTasks("isn't an export of Pattern's. Pattern reads checklists, todo.txt and CSV")
    if suffix in (".md", ".markdown"):
        return list(checklists.read(text))
    if suffix in (".csv", ".tsv") or spreadsheets.has_headings(text):
        return list(spreadsheets.read(text))
    return list((checklists if checklists.is_list(text) else todotxt).read(text))
