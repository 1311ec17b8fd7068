"""A reply as it is put together, one operation after another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tools.calls import Choice, Question, Ref
from tools.pictures import Picture

# Long enough to recognise, short enough to keep a read-back on a phone's screen.
QUOTE_CHARS = 160


def brief(text: str, limit: int = QUOTE_CHARS) -> str:
    """The person's words on one line, with an ellipsis where they were too long to show."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def quote(text: str) -> str:
    return f"“{brief(text)}”"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names further on as they are."""
    return text[:1].upper() + text[1:]


def series(words: Sequence[str]) -> str:
    """ "a", "a and b", "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def numbered(entries: Sequence[str]) -> str:
    return "\n".join(f"{number}. {entry}" for number, entry in enumerate(entries, 1))


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def in_hours(minutes: int) -> str:
    """ "37h 30m". A week's work is never given in days."""
    hours, rest = divmod(abs(minutes), 60)
    parts = [f"{hours}h"] * bool(hours) + [f"{rest}m"] * bool(rest or not hours)
    return "-" * (minutes < 0) + " ".join(parts)


@dataclass(frozen=True)
class Entry:
    """How a line reads when several of its kind come together, and become a numbered list."""

    heading: str
    text: str
    ref: Ref


@dataclass(frozen=True)
class Line:
    text: str
    entry: Entry | None = None


@dataclass
class Reply:
    lines: list[Line] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    # The question that the choices answer, if they answer one.
    prompt: str | None = None
    questions: list[Question] = field(default_factory=list)
    shown: list[Ref] = field(default_factory=list)
    intents: list[str] = field(default_factory=list)
    # The operations that were tried, the main one first. It decides who speaks.
    tried: list[str] = field(default_factory=list)
    # Who speaks instead, when a group has decided that.
    speaker: str | None = None
    # Neither the message nor this reply goes into the history.
    private: bool = False

    def render(self) -> tuple[str, list[Ref] | None]:
        """The text, with at most one question, and the things that it numbers."""
        parts: list[str] = []
        listed = None
        for heading, group in groupby(self.lines, lambda line: line.entry and line.entry.heading):
            lines = list(group)
            entries = [line.entry for line in lines if line.entry]
            if heading and len(entries) > 1 and listed is None:
                parts += [heading, numbered([entry.text for entry in entries])]
                listed = [entry.ref for entry in entries]
            else:
                parts += [line.text for line in lines]
        parts += self.footnotes
        if question := self.prompt or (self.questions and self.questions[0].prompt):
            parts.append(question)
        return "\n".join(parts), listed
