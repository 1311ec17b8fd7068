"""Pattern beside nanobot: a message's time and bytes, and the daemon's start and memory.

The two take turns, so that a change in the machine's load falls on both. nanobot runs without the
tokenizer that it would download, which spares it time and memory.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.beside import installs
from benchmarks.beside.assistants import Assistant, Nanobot, Pattern
from benchmarks.beside.loopback import REPLY, Loopback
from benchmarks.beside.ratios import Target, heading, row
from benchmarks.daemon import resident_megabytes

A_TENTH = Target("a tenth", 1 / 10)
A_THIRD = Target("a third", 1 / 3)
NO_SLOWER = Target("no slower", 1)
LESS = Target("less", 1)
TWICE = Target("at most twice", 2)

# Long enough for either daemon to finish what it does in the background after a start or a turn.
SETTLING_SECONDS = 5
LONG_TALK = 40


@dataclass(frozen=True)
class Message:
    name: str
    text: str
    # What it asks to be reminded of.
    errand: str | None = None


TALK = Message("talk", "the week has been odd, and report {} for the committee is on my mind")
# Pattern's phrases settle this one, with no model.
PLAIN = Message("a plain reminder", "remind me to water fern {}b in 2 days", "water fern {}b")
VAGUE = Message(
    "a reminder that takes a model",
    "form {}b will have slid clean out of my head two days from now, won't it",
    "send form {}b",
)
MESSAGES = (TALK, PLAIN, VAGUE)


@dataclass(frozen=True)
class Turn:
    milliseconds: float
    kilobytes: float


class Side:
    """One assistant's turns. Each is checked, so that a failure can't pass for speed."""

    def __init__(self, assistant: Assistant, loopback: Loopback) -> None:
        self.assistant, self._loopback = assistant, loopback
        self._numbers = count(11)
        self._errands: list[str] = []

    def turn(self, message: Message, send: Callable[[str], str] | None = None) -> Turn:
        number, sizes = next(self._numbers), self._loopback.model.sizes
        errand = self._loopback.errand = message.errand and message.errand.format(number)
        first, began = len(sizes), time.perf_counter()
        reply = (send or self.assistant.say)(message.text.format(number))
        turn = Turn(_since(began), sum(sizes[first:]) / 1000)
        if errand:
            self._errands.append(errand)
        if message is not PLAIN and REPLY not in reply:
            sys.exit(f"The model's words are missing from the reply to {message.name}: {reply}")
        return turn

    def check_reminders(self) -> None:
        kept = self.assistant.reminders().lower()
        if lost := [errand for errand in self._errands if errand not in kept]:
            sys.exit(f"{type(self.assistant).__name__} didn't set: {', '.join(lost)}")


def compare(folder: Path, scratch: Path, loopback: Loopback, runs: int) -> None:
    programs = installs.environment(folder / "nanobot", installs.NANOBOT)
    print(f"{installs.NANOBOT}; {installs.embedder()}; medians of {runs}")
    homes = (scratch / str(number) for number in count())

    def pair() -> tuple[Side, Side]:
        ours, theirs = Pattern(next(homes), loopback), Nanobot(programs, next(homes), loopback)
        return Side(ours, loopback), Side(theirs, loopback)

    used = pair()
    _bytes(*used)
    _starts(*used, runs)
    _memory(*used, Side(Pattern(next(homes), loopback, embedder="off"), loopback))
    _one_shots(*used, runs)
    for side in used:
        side.check_reminders()


def _bytes(ours: Side, theirs: Side) -> None:
    def conversation(side: Side) -> list[float]:
        with side.assistant.daemon() as (_, ask):
            said = [*MESSAGES, *[TALK] * LONG_TALK, *MESSAGES]
            sizes = [side.turn(message, ask).kilobytes for message in said]
        return sizes[: len(MESSAGES)] + sizes[-len(MESSAGES) :]

    heading("Sent to the model in all of a turn's requests, KB", "nanobot")
    names = [m.name + later for later in ("", f", {LONG_TALK} turns later") for m in MESSAGES]
    for name, *sizes in zip(names, conversation(ours), conversation(theirs), strict=True):
        row(name, *sizes, A_THIRD, digits=1)


def _starts(ours: Side, theirs: Side, runs: int) -> None:
    times: dict[tuple[Side, str], list[float]] = defaultdict(list)
    for message in (PLAIN, TALK) * runs:
        for side in (ours, theirs):
            began = time.perf_counter()
            with side.assistant.daemon() as (_, ask):
                times[side, "it answers on its socket"].append(_since(began))
                side.turn(message, ask)
                times[side, f"it has replied to {message.name}"].append(_since(began))
    heading("From starting the daemon until, ms", "nanobot")
    for name in dict.fromkeys(name for _, name in times):
        row(name, median(times[ours, name]), median(times[theirs, name]), NO_SLOWER)


def _memory(ours: Side, theirs: Side, without_embedder: Side) -> None:
    def at_rest(pid: int, *, has_embedder: bool) -> float:
        time.sleep(SETTLING_SECONDS)
        if ("onnxruntime" in Path(f"/proc/{pid}/maps").read_text()) != has_embedder:
            sys.exit(f"The embedder should {'' if has_embedder else 'not '}be loaded by now.")
        return _megabytes(pid)

    def stages(side: Side) -> list[float]:
        with side.assistant.daemon() as (pid, ask):
            sizes = [at_rest(pid, has_embedder=False)]
            for message in (PLAIN, TALK):
                side.turn(message, ask)
                sizes.append(at_rest(pid, has_embedder=side is ours))
        return sizes

    # What the last start left unembedded would load the embedder at once.
    with ours.assistant.daemon():
        time.sleep(SETTLING_SECONDS)
    # This makes its home, as the others' were made.
    without_embedder.turn(PLAIN)
    full, peer, bare = map(stages, (ours, theirs, without_embedder))
    heading("Resident memory when idle, MB", "nanobot")
    row("before any message, so before the embedder loads", full[0], peer[0], LESS)
    for at, message in enumerate((PLAIN, TALK), 1):
        row(f"after {message.name}, with the embedder", full[at], peer[at], TWICE)
        row(f"after {message.name}, with the embedder off", bare[at], peer[at], LESS)


def _one_shots(ours: Side, theirs: Side, runs: int) -> None:
    heading("One message from the command line, whole process, ms", "nanobot")
    # nanobot's command always runs an agent of its own, so it has no use for a daemon.
    with ours.assistant.daemon():
        for side in (ours, theirs):
            side.turn(VAGUE)
        for message in MESSAGES:
            row(message.name, *_by_turns(ours, theirs, message, runs), A_TENTH)
    row("talk, with no daemon", *_by_turns(ours, theirs, TALK, min(runs, 3)), None)


def _by_turns(ours: Side, theirs: Side, message: Message, runs: int) -> list[float]:
    pairs = [[side.turn(message).milliseconds for side in (ours, theirs)] for _ in range(runs)]
    return [median(times) for times in zip(*pairs, strict=True)]


def _megabytes(pid: int) -> float:
    """With its children's."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    return resident_megabytes(pid) + sum(map(_megabytes, children))


def _since(began: float) -> float:
    return (time.perf_counter() - began) * 1000
