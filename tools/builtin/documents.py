"""Turns the text of a Markdown or plain file into passages that are each worth finding."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time

# The default embedder reads about this much of a text, and no more.
PASSAGE_CHARS = 800
# A paragraph shorter than this, such as "To pack:", needs the next one to make sense.
FRAGMENT_CHARS = 40
TITLE_CHARS = 200

_FRONT_MATTER = re.compile(
    r"\A\s*---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FIELD = re.compile(r"^([\w-]+):[ \t]*(.*(?:\n[ \t]*- .*)*)", re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(\S.*)")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,}|\*{3,})")
_FENCE = re.compile(r" {0,3}(?:```|~~~)")
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_./](\d\d?)[-_./](\d\d?)(?!\d)")
_BREAKS = ("\n", ". ", "。", "? ", "! ", " ")


@dataclass(frozen=True)
class Passage:
    # The document's name, and the headings above it.
    title: str
    text: str


@dataclass(frozen=True)
class Document:
    """A file, or some of the passages of a long one."""

    origin: str
    at: datetime
    tags: list[str]
    passages: list[Passage]
    # Those of all the file's passages. Only the first part of a long file has them.
    checksums: list[int] | None


def read_document(origin: str, name: str, text: str, modified: datetime) -> Document:
    """It dates from the day in its front matter or its name, or else from its last change."""
    fields: dict[str, str] = {}
    if matter := _FRONT_MATTER.match(text):
        fields = {key.lower(): value.strip() for key, value in _FIELD.findall(matter[1])}
        text = text[matter.end() :]
    written = fields.pop("date", "") or fields.pop("created", "")
    title = fields.pop("title", "").strip("\"'") or name.replace("_", " ")
    tags = re.split(r",|\n[ \t]*- ", fields.pop("tags", "").strip("[]").removeprefix("- "))
    # Any other field, such as "phone: …", is part of the note.
    extras = "\n".join(f"{key}: {value}" for key, value in fields.items() if value)
    passages = list(_passages(title, f"{extras}\n\n{text}"))
    return Document(
        origin=origin,
        at=_noon_of(written) or _noon_of(name) or modified,
        tags=[tag.strip("\"'") for tag in map(str.strip, tags) if tag],
        passages=passages,
        checksums=[zlib.crc32(passage.text.encode()) for passage in passages],
    )


def _noon_of(text: str) -> datetime | None:
    with suppress(ValueError):
        if found := _DATE.search(text):
            return datetime.combine(date(*map(int, found.groups())), time(12)).astimezone()
    return None


def _passages(name: str, text: str) -> Iterator[Passage]:
    for headings, paragraphs in _sections(text):
        names = {each.casefold(): each for each in (name, *headings)}
        title = " › ".join(names.values())[:TITLE_CHARS]
        gathered = ""
        for paragraph in paragraphs:
            gathered = f"{gathered}\n\n{paragraph}" if gathered else paragraph
            if len(gathered) >= FRAGMENT_CHARS and not gathered.endswith(":"):
                yield from (Passage(title, piece) for piece in _pieces(gathered))
                gathered = ""
        yield from (Passage(title, piece) for piece in _pieces(gathered))


def _sections(text: str) -> Iterator[tuple[list[str], list[str]]]:
    """The paragraphs under each run of headings. A heading over nothing is itself the note."""
    above: dict[int, str] = {}
    paragraphs: list[str] = []
    for level, block in [*_blocks(text), (-1, "")]:
        if not level:
            paragraphs.append(block)
            continue
        headings = list(above.values())
        if paragraphs:
            yield headings, paragraphs
        elif above and level <= max(above):
            yield headings[:-1], headings[-1:]
        above = {depth: each for depth, each in above.items() if depth < level} | {level: block}
        paragraphs = []


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each heading with its level, and each paragraph with 0."""
    lines: list[str] = []
    is_code = False
    for line in [*map(str.rstrip, text.split("\n")), None]:
        is_code = line is not None and is_code != bool(_FENCE.match(line))
        heading = _HEADING.fullmatch(line or "")
        is_rule = bool(_UNDERLINE.fullmatch(line or ""))
        if line is not None and (is_code or (line and not heading and not is_rule)):
            lines.append(line)
            continue
        if line and is_rule and len(lines) == 1 and len(lines[0]) <= FRAGMENT_CHARS:
            yield 1 if "=" in line else 2, lines[0].strip()
        elif lines:
            yield 0, "\n".join(lines).strip()
        lines = []
        if heading:
            yield len(heading[1]), heading[2].rstrip("# ") or heading[2]


def _pieces(text: str) -> Iterator[str]:
    """Cut at the last line, sentence or word that fits."""
    start = 0
    while len(text) - start > PASSAGE_CHARS:
        earliest, latest = start + PASSAGE_CHARS // 3, start + PASSAGE_CHARS
        cuts = (text.rfind(mark, earliest, latest) + 1 for mark in _BREAKS)
        cut = next(filter(None, cuts), latest)
        yield from filter(None, [text[start:cut].strip()])
        start = cut
    yield from filter(None, [text[start:].strip()])
