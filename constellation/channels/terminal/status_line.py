"""What's next, in one line: under the chat, in a shell prompt, or in tmux."""

import math
from datetime import datetime

from constellation.channels.terminal.text import printable, shorten, width_of
from constellation.values import Status, Upcoming

SEPARATOR = " · "
# Fewer cells than this no longer tell one reminder from another.
MIN_LABEL_CELLS = 8
# tmux, zsh and bash each act on some of these, and no one escape suits all three. Their
# full-width twins read the same and mean nothing.
_INERT = str.maketrans("#%$`\\", "＃％＄｀＼")


def status_line(status: Status, now: datetime, width: int) -> str:
    """Labels are cut before times are, and the last parts are dropped before the first."""
    parts = [(_label(timer), f" {countdown(timer.due, now)} left") for timer in status.timers]
    if status.waiting:
        parts.insert(0, ("", f"{status.waiting} waiting"))
    if status.next:
        parts.append((f"Next: {_label(status.next)}", f" {distance(status.next.due, now)}"))
    while parts:
        room = width - width_of(SEPARATOR.join(time for _, time in parts))
        cells = _cells_per_label([width_of(label) for label, _ in parts], room)
        if cells >= MIN_LABEL_CELLS or len(parts) == 1:
            line = SEPARATOR.join(shorten(label, cells) + time for label, time in parts)
            return shorten(line.strip(), width)
        parts.pop()
    return shorten("Nothing coming up", width)


def count_due(status: Status, now: datetime) -> int:
    """How many have come due without ringing, because no daemon has got to them yet."""
    return sum(each.due <= now for each in (status.next, *status.timers) if each)


def inert(line: str) -> str:
    """The line, safe to put in a shell prompt or a tmux format."""
    return line.translate(_INERT)


def countdown(due: datetime, now: datetime) -> str:
    minutes, seconds = divmod(max(0, math.ceil((due - now).total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def distance(due: datetime, now: datetime) -> str:
    seconds = math.ceil((due - now).total_seconds())
    if seconds <= 0:
        return "now"
    if seconds < 60:
        return f"in {seconds} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours >= 48:
        return f"in {round(hours / 24)} days"
    if hours:
        return f"in {hours} h {minutes} min" if minutes else f"in {hours} h"
    return f"in {minutes} min"


def _label(upcoming: Upcoming) -> str:
    return " ".join(printable(upcoming.text).split())


def _cells_per_label(widths: list[int], room: int) -> int:
    """The widest that any label may be, for all of them together to fit."""
    for cells in range(max(room, MIN_LABEL_CELLS), 0, -1):
        if sum(min(width, cells) for width in widths) <= room:
            return cells
    return 0
