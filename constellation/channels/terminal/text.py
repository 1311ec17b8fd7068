"""Text made fit for a terminal: no control characters, and wrapped on words."""

import os
import re
import sys
import unicodedata
from typing import TextIO

from constellation.values import Outgoing

# Control characters but for the newline, marks that reorder text, and what can't be encoded.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# What a wrapped line hangs under: its indent, and its bullet or number.
_LEAD = re.compile(r" *(?:[-•*·] +|\d{1,3}[.)] +)?")
# A quick answer stays on one line where it can, by holding together with this.
_GLUE = "\x00"


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text).replace("\t", " "))


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cells, text))


def shorten(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    return _head(text, width - 1).rstrip() + "…" if width > 1 else ""


def wrap(text: str, width: int | None) -> list[str]:
    """The lines of `text`, printable, and no wider than `width` if there is one."""
    lines = printable(text).split("\n")
    return [part for line in lines for part in _wrap_line(line, width)] if width else lines


def choice_lines(message: Outgoing, width: int | None) -> list[str]:
    """The quick answers, numbered as the person would pick them."""
    labels = (" ".join(printable(choice).split()) for choice in message.choices)
    numbered = [f"[{number}] {label}" for number, label in enumerate(labels, 1)]
    if not numbered or not width:
        return ["  ".join(numbered)] if numbered else []
    glued = (each.replace(" ", _GLUE) if width_of(each) <= width else each for each in numbered)
    return [line.replace(_GLUE, " ") for line in _wrap_line("  ".join(glued), width)]


def columns(stream: TextIO | None) -> int | None:
    """How wide the stream's window is. None for a pipe or a file, which are never wrapped."""
    try:
        return (os.get_terminal_size(stream.fileno()).columns or None) if stream else None
    except (OSError, ValueError):
        return None


def print_message(message: Outgoing, *, speaker: str = "") -> None:
    """Write a message to standard output. Raises `OSError` unless it got there."""
    width = columns(sys.stdout)
    lines = wrap(speaker + message.text, width) + choice_lines(message, width)
    print("\n".join(lines), flush=True)


def print_note(note: str) -> None:
    """Write to standard error, which is no reason to fail if it has gone."""
    try:
        if sys.stderr:
            print("\n".join(wrap(note, columns(sys.stderr))), file=sys.stderr, flush=True)
    except OSError:
        pass


def _wrap_line(line: str, width: int) -> list[str]:
    if width_of(line) <= width:
        return [line]
    lead = match[0] if (match := _LEAD.match(line)) and len(match[0]) <= width // 2 else ""
    indent = " " * len(lead)
    lines, current = [], lead
    for gap, word in re.findall(r"( *)([^ ]+)", line[len(lead) :].rstrip(" ")):
        if width_of(current + gap + word) <= width:
            current += gap + word
            continue
        if len(current) > len(lead):
            lines.append(current)
            current = indent
        while (piece := _head(word, width - len(lead))) != word:
            piece = piece or word[0]
            lines.append(current + piece)
            current, word = indent, word[len(piece) :]
        current += word
    return [*lines, current] if current.strip() else lines


def _head(text: str, width: int) -> str:
    used = 0
    for index, character in enumerate(text):
        used += _cells(character)
        if used > width:
            return text[:index]
    return text


def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
