"""Lines that a feature adds to what an agent's model is told along with a message."""

from collections.abc import Callable, Iterable

from tools.context import Context

# Of the context, the agent's name and the message. It only reads.
Cue = Callable[[Context, str, str], Iterable[str]]

CUES: list[Cue] = []


def cue(lines: Cue) -> Cue:
    """Features do this in their `facts.py`."""
    CUES.append(lines)
    return lines
