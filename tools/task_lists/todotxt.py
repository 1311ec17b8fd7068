"""todo.txt, which any file with one task to a line also is."""

import re
from collections.abc import Iterator

from tools.task_lists.checklists import BARE_TICKS
from tools.task_lists.values import Written

_DAY = r"\d{4}-\d\d-\d\d\s+"
_OPENING = re.compile(
    rf"(x\s+|X\s+(?=\d{{4}}-)|[{BARE_TICKS}])?(?:\([A-Za-z]\)\s+)?(?:{_DAY}){{0,2}}"
)
_TAG = re.compile(r"(?<!\S)(due|t|rec|pri|h):(\S+)", re.IGNORECASE)
_REPEAT = re.compile(r"\+?(\d*)([dwmy])", re.IGNORECASE)
_UNITS = {"d": "days", "w": "weeks", "m": "months", "y": "years"}


def read(text: str) -> Iterator[Written]:
    """A +project and an @context stay in the title, where a search finds them."""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        tags = {name.lower(): value for name, value in _TAG.findall(line)}
        if not line.strip("-=*_ ") or line.startswith("# ") or tags.get("h") == "1":
            continue
        opening = _OPENING.match(line)
        assert opening is not None
        title = _TAG.sub("", line[opening.end() :])
        yield Written(
            number,
            title,
            bool(opening[1]),
            tags.get("due", ""),
            repeat=_repeat(tags.get("rec", "")),
        )


def _repeat(rec: str) -> str:
    if found := _REPEAT.fullmatch(rec):
        return f"every {found[1] or 1} {_UNITS[found[2].lower()]}"
    return "every weekday" if rec.lstrip("+") in ("b", "1b") else rec
