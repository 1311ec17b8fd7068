"""Turns a message into Discord's markup: words stay words, times are live, long ones are split."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from constellation.values import Outgoing
from tools.told import Form, Told

MAX_CONTENT = 2000

# F names the weekday, so that a misread day shows at once. R counts down by itself.
_TIMESTAMPS: dict[Form, str] = {
    "stamp": "<t:{0}:F> (<t:{0}:R>)",
    "clock": "<t:{0}:t>",
    "distance": "<t:{0}:R>",
}
# A backslash inside a link would break it.
_MARKUP = re.compile(r"(https?://[^\s<>“”`|\[\]]+)|[\\*_~|`\[<]")
_OPENS_A_BLOCK = re.compile(r"^( *)([#>-])")
_NUMBER = re.compile(r"^( *\d{1,9})\.(?= )")
_GAP = re.compile(r"[^\s.!?] {2}")
_UNBREAKABLE = re.compile(r"<t:-?\d+:\w>|\\.|.", re.DOTALL)


def contents(message: Outgoing) -> list[str]:
    """The text of each Discord message that it takes, in order."""
    pieces = list(_pieces(message.text.strip() or "…", message.times))
    name = f"**{escape(message.agent.capitalize())}**"
    is_one_line = len(pieces) == 1 and "\n" not in pieces[0]
    parts: list[str] = []
    for piece in [f"{name}: {pieces[0]}"] if is_one_line else [name, *pieces]:
        if parts and size(parts[-1]) + 1 + size(piece) <= MAX_CONTENT:
            parts[-1] += f"\n{piece}"
        elif parts and (size(piece) > MAX_CONTENT or parts == [name]):
            parts[-1:] = _split(f"{parts[-1]}\n{piece}")
        else:
            parts += _split(piece)
    return [part.strip() for part in parts if part.strip()]


def escape(text: str) -> str:
    return _MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", text)


def size(text: str) -> int:
    """In UTF-16 units, the stricter way to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _pieces(text: str, times: list[Told]) -> Iterator[str]:
    """Each line; but lines that are set in columns stay together, in a fixed-width block."""
    live = _unmistakable(text, times)
    rows = pairwise([*text.split("\n"), ""])
    for is_table, group in groupby(rows, lambda pair: _is_in_columns(*pair)):
        lines = [line for line, _ in group]
        table = "\n".join(lines)
        if is_table and len(lines) > 1 and "`" not in table and size(table) < MAX_CONTENT // 2:
            yield f"```\n{table}\n```"
        else:
            marked = [_OPENS_A_BLOCK.sub(r"\1\\\2", _with_times(line, live)) for line in lines]
            yield from _with_their_own_numbers(marked)


def _with_their_own_numbers(lines: list[str]) -> list[str]:
    """Discord counts up from the first number of a list, whatever the others are."""
    numbers = [int(found[1]) for found in map(_NUMBER.match, lines) if found]
    if all(second == first + 1 for first, second in pairwise(numbers)):
        return lines
    return [_NUMBER.sub(r"\1\\.", line) for line in lines]


def _is_in_columns(line: str, below: str) -> bool:
    """A row of headings may have no gaps, only the space above the rows' labels."""
    rows = (line, below) if line.startswith("    ") else (line,)
    return any(len(_GAP.findall(row)) > 1 for row in rows)


def _unmistakable(text: str, times: list[Told]) -> dict[str, Told | None]:
    """The instant for each wording. None where it may be another, or the person's own words."""
    said = [found[0] for found in _find(text, {told.words for told in times})]
    live = {}
    for words in set(said):
        meant = [told for told in times if told.words == words]
        is_sure = len({told.at // 60 for told in meant}) == 1 and said.count(words) <= len(meant)
        live[words] = meant[0] if is_sure else None
    return live


def _find(text: str, wordings: set[str]) -> list[re.Match[str]]:
    """Where they stand outside quotation marks, which hold the person's words."""
    wanted = sorted(wordings - {"now"}, key=len, reverse=True)
    if not wanted:
        return []
    pattern = rf"“[^“”\n]*”|(?<![\w:])({'|'.join(map(re.escape, wanted))})(?!\w)"
    return [found for found in re.finditer(pattern, text) if found[1]]


def _with_times(line: str, live: dict[str, Told | None]) -> str:
    marked, done = "", 0
    for found in _find(line, set(live)):
        if told := live[found[0]]:
            marked += escape(line[done : found.start()]) + _TIMESTAMPS[told.form].format(told.at)
            done = found.end()
    return marked + escape(line[done:])


def _split(text: str) -> Iterator[str]:
    """At the end of a sentence if one is near, else at a space, else between two characters."""
    while size(text) > MAX_CONTENT:
        room, end = MAX_CONTENT, 0
        for atom in _UNBREAKABLE.finditer(text):
            if (room := room - size(atom[0])) < 0:
                break
            end = atom.end()
        near = [gap.end() for gap in re.finditer(r"\s", text[:end]) if gap.end() > end // 2]
        end = max([gap for gap in near if text[gap - 2] in ".!?"] or near or [end])
        yield text[:end]
        text = _OPENS_A_BLOCK.sub(r"\1\\\2", text[end:])
    yield text
