"""CSV, from a spreadsheet or from Todoist. Columns are known by their headings."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from memory.errors import PatternError
from tools.task_lists.checklists import plain
from tools.task_lists.values import Written

# A title, a date and a few blank rows may stand above the headings.
HEADINGS_WITHIN_ROWS = 30

# For each part of a task, its headings, the likeliest first. "Content" is Todoist's title, and
# the notes of programs that have a "Title".
_HEADINGS = {
    "title": "title task taskname tasktitle tasks todo todos subject summary name item action what"
    " content text taskdescription description",
    "due": "deadline duedate due dueon dueby dueat datedue",
    "planned": "date when scheduled",
    "repeat": "repeats repeat recurrence",
    "done": "done completed complete iscompleted isdone checked finished status state",
    "closed": "completedat completedon completeddate completedtime datecompleted completiondate",
    "note": "description notes note details content comments",
    "under": "section project list listname category",
    "zone": "timezone",
    "type": "type",
    "indent": "indent",
}
_DONE = frozenset(
    "x y yes true 1 done complete completed finished closed resolved cancelled canceled archived"
    " checked ✓ ✔ ✔️ ✅ ☑ [x] 100% ja oui sí si wahr vrai verdadero".split()
)
_NOTHING = frozenset(
    "|-|–|—|n/a|na|#n/a|none|null|nan|tbd|no date|no|false|never|does not repeat".split("|")
)


class NoTasks(PatternError):
    """Its text completes the file's name."""


@dataclass(frozen=True)
class _Layout:
    separator: str
    line: int
    headings: list[str]
    columns: dict[str, int]


def has_headings(text: str) -> bool:
    layout = _layout(text)
    return layout is not None and len(layout.columns) > 1


def read(text: str) -> Iterator[Written]:
    layout = _layout(text) or _single_column(text)
    is_todoist = {"type", "content"} <= {_key(heading) for heading in layout.headings}
    tasks: list[Written] = []
    section, parents = "", dict[int, str]()
    for line, cells in _rows(text, layout.separator):
        if line <= layout.line or cells == layout.headings or _is_total(cells):
            continue
        if cells is None:
            most = csv.field_size_limit()
            or_long = f", or a cell of over {most:,} characters" * (len(text) > most)
            yield Written(line, "", fault=f"has a quotation mark that isn't closed{or_long}")
            continue
        if len(layout.headings) == 1:
            cells = [", ".join(cells)]
        row = {part: cells[at] for part, at in layout.columns.items() if at < len(cells)}
        kind = _key(row.get("type", "")) if is_todoist else "task"
        # A sheet's spare rows may each have an unticked box, and Todoist's have no type.
        if not row.get("title") and (not kind or [*filter(None, cells)] == [row.get("done")]):
            continue
        if kind == "section":
            section = row.get("title", "")
        elif kind == "note" and tasks:
            tasks[-1].notes.append(row.get("title", ""))
        elif kind not in ("meta", "reminder"):
            tasks.append(task := _task(line, row))
            if kind not in ("task", "note", ""):
                task.fault = "has a TYPE that is none of task, section and note"
            if len(cells) > len(layout.headings):
                task.fault = "has more cells than there are headings; put quotes around its title"
            if is_todoist:
                depth = int(row["indent"][:2]) if row.get("indent", "").isdecimal() else 1
                task.title = parents[depth] = plain(task.title.removeprefix("* "))
                task.under = parents.get(depth - 1, section)
            yield task


def _is_total(cells: list[str] | None) -> bool:
    words = [cell for cell in cells or () if re.search(r"[^\W\d]", cell)]
    return [*map(_key, words)] in (["total"], ["totals"], ["grandtotal"])


def _task(line: int, row: dict[str, str]) -> Written:
    given = {part: cell for part, cell in row.items() if cell.lower() not in _NOTHING}
    done = given.get("done", "").lower()
    return Written(
        line,
        row.get("title", ""),
        # Some programs put the day that it was finished under "Completed".
        is_done=done in _DONE or "closed" in given or bool(re.match(r"\d+[-/.]\d+[-/.]", done)),
        due=given.get("due", ""),
        planned=given.get("planned", ""),
        repeat=given.get("repeat", ""),
        zone=given.get("zone", ""),
        under=given.get("under", ""),
        notes=[given["note"]] if "note" in given else [],
    )


def _layout(text: str) -> _Layout | None:
    """The separator and the row that give the most known headings."""
    layouts = [
        _Layout(separator, line, cells, columns)
        for separator in ",;\t|"
        for line, cells in islice(_rows(text, separator), HEADINGS_WITHIN_ROWS)
        if cells and "title" in (columns := _columns(cells))
    ]
    return max(layouts, key=lambda each: (len(each.columns), -each.line), default=None)


def _single_column(text: str) -> _Layout:
    first = next((cells for _, cells in _rows(text, ",")), None) or [""]
    if len(first) > 1 or re.search(r"[;\t|]", first[0]):
        raise NoTasks("has no column headed Task, Title, Name or Content. Give the tasks' one")
    return _Layout(",", 0, [""], {"title": 0})


def _columns(headings: list[str]) -> dict[str, int]:
    free = {_key(heading): at for at, heading in reversed(list(enumerate(headings)))}
    columns = {}
    for part, names in _HEADINGS.items():
        if name := next((name for name in names.split() if name in free), None):
            columns[part] = free.pop(name)
    return columns


def _key(heading: str) -> str:
    """ "Due date (UTC)" is duedate."""
    return re.sub(r"\([^()]*\)|[\W_]", "", unicodedata.normalize("NFKD", heading).lower())


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row that isn't blank, by the line that it starts on. None is one that can't be read."""
    padded = re.compile(rf'" +(?=[{separator}\n]|\Z)')
    if re.search(rf'(?:^|[{separator}]) *"[^"\n]*{padded.pattern}', text, re.MULTILINE):
        text = padded.sub('"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            yield line, None
            continue
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield line, cells
