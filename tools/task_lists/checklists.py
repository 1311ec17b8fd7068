"""Markdown checklists, with the marks of Obsidian Tasks, Dataview, TaskPaper, Logseq and Org."""

import re
from collections.abc import Iterator

from tools.task_lists.values import Written

_BULLET = r"(?:[-*+•◦▪–—]|\d{1,9}[.)])"
_BOX = re.compile(
    rf"(?:{_BULLET}\s*)?(?:\\?\[(\s*+\S?\s*+)\\?\](?![(:])|([☐□⬜☑☒✅✓✔]))\ufe0f?\s*(.*)"
)
_KEYWORD = re.compile(r"(?:-|\*+) +(?:TODO|DOING|NEXT|WAITING|LATER|(DONE|CANCELL?ED)) +(.+)")
_PLANNING = re.compile(r"(DEADLINE|SCHEDULED): <(\d{4}-\d\d-\d\d)(?: [^\W\d]+)?( \d+:\d\d)?>")
_PLAIN = re.compile(rf"{_BULLET}\s++(?![-*\s]+$)(.+)")
_HEADING = re.compile(r"#{1,6}\s+(.*)")
_TICKS = frozenset("xX-✓✔☑☒✅")
# People put these before what is done in a list that has no boxes, and Apple's Notes does too.
BARE_TICKS = "✓✔✅"
_HIDDEN = re.compile(
    r"\A---\n.*?\n---$|^[ \t]*(```|~~~).*?^[ \t]*\1|<!--[^<]*?-->", re.DOTALL | re.MULTILINE
)
_SIGNS = "📅📆🗓⏳🛫➕✅❌🔁🔺⏫🔼🔽⏬🆔⛔"
_SIGNED = re.compile(rf"([📅📆🗓⏳🛫➕✅❌])\ufe0f?\s*(\d[\d./-]+)|🔁\s*(every[^{_SIGNS}#]*)")
_DUE = re.compile(r"@due\(([^)]{0,200})\)|[\[(]due::([^\])]{0,200})[\])]|(?<!\S)due:(\S+)", re.I)


def has_boxes(text: str) -> bool:
    return any(
        _KEYWORD.fullmatch(line) or ((box := _box(line)) and box[2] not in {*BARE_TICKS})
        for _, _, line in _lines(text)
    )


def is_list(text: str) -> bool:
    """Whether a text with no telling name is Markdown, and not todo.txt."""
    lines = [line for _, _, line in _lines(text) if not _box(line)]
    return has_boxes(text) or 2 * sum(bool(_PLAIN.fullmatch(x)) for x in lines) >= len(lines)


def read(text: str) -> Iterator[Written]:
    """Where a file has boxes, its other bullets are remarks. Where it has none, they are tasks."""
    is_checklist, heading = has_boxes(text), ""
    above: list[tuple[int, Written]] = []
    task: Written | None = None
    for number, indent, line in _lines(text):
        while above and above[-1][0] >= indent:
            above.pop()
        if box := _box(line):
            words, is_done = box[3], (box[1] or box[2] or "").strip() in _TICKS
        elif keyword := _KEYWORD.fullmatch(line):
            words, is_done = keyword[2], bool(keyword[1])
        elif (plain := _PLAIN.fullmatch(line)) and not is_checklist:
            words, is_done = plain[1], False
        else:
            if found := _HEADING.fullmatch(line):
                heading = found[1].strip("# ")
            elif task and (plans := _PLANNING.findall(line)):
                when = {kind: day + time for kind, day, time in plans}
                task.due, task.planned = when.get("DEADLINE", ""), when.get("SCHEDULED", "")
            elif above:
                above[-1][1].notes.append(line)
            elif any(map(str.isalnum, line)) and not line.endswith(":"):
                yield Written(number, line, is_remark=True)
            continue
        # An empty box is what an editor leaves after the last item.
        if words:
            task = _task(number, words, is_done)
            task.under = above[-1][1].title if above else heading
            above.append((indent, task))
            yield task


def _box(line: str) -> re.Match[str] | None:
    box = _BOX.fullmatch(line)
    # "[1] A source" is a footnote.
    return None if box and (box[1] or "").isdigit() else box


def _lines(text: str) -> Iterator[tuple[int, int, str]]:
    """Each line that has words, with its number and how far it is indented."""
    shown = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    for number, line in enumerate(shown.expandtabs(4).split("\n"), 1):
        if words := line.lstrip("> ").strip():
            yield number, line.index(words[0]), words


def _task(number: int, words: str, is_done: bool) -> Written:
    task = Written(number, "", is_done or (words.startswith("~~") and words.endswith("~~")))
    for sign, day, repeat in _SIGNED.findall(words):
        if repeat:
            task.repeat = repeat.replace("when done", "").strip()
        elif sign in "📅📆🗓":
            task.due = day
        elif sign == "⏳":
            task.planned = day
    if due := _DUE.search(words):
        task.due = "".join(filter(None, due.groups())).strip()
    task.title = plain(_DUE.sub("", _SIGNED.sub("", words)))
    return task


def plain(words: str) -> str:
    """Without Markdown's marks for links and bold."""
    words = re.sub(r"\[([^\[\]]+)\]\((\w+:[^()\s]+)\)", r"\1 (\2)", words)
    return re.sub(r"\*\*(\S[^*]*)\*\*", r"\1", words)
