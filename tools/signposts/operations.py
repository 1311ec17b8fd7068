"""Says which command does what was asked for in chat."""

from dataclasses import dataclass
from typing import Literal

from tools.context import Context
from tools.operation import operation

Errand = Literal[
    "backup", "restore", "export", "import", "doctor", "discord", "service", "privacy", "patterns"
]

_WAYS: dict[Errand, str] = {
    "backup": "I back up once a day while I'm running. For a copy now, run `pattern backup` in a "
    "terminal.",
    "restore": "That takes a terminal: `pattern restore` shows the newest backup, and asks before "
    "going back to it.",
    "export": "That takes a terminal: `pattern export` writes all that I hold to one file.",
    "import": "That takes a terminal: `pattern import FILE` reads a checklist, todo.txt or CSV, "
    "and shows what it would add. A short list you can paste here.",
    "doctor": "I can hear you. To check every part, run `pattern doctor` in a terminal.",
    "discord": "I reach your phone through Discord. `pattern setup discord`, in a terminal, walks "
    "you through it.",
    "service": "On Linux, `pattern service install`, in a terminal, starts me by itself after a "
    "reboot. Elsewhere, run `pattern` once after each.",
    "privacy": "What you tell me is kept on the machine that I run on. It leaves only through what "
    "you have set up, such as Discord or a language model, and `pattern doctor` shows which are "
    "on. “Show everything you hold about me” lists it all.",
    "patterns": "“Stop the pattern nudges” keeps me from bringing them up. To stop me looking at "
    "all, put `enabled = false` under `[patterns]` in config.toml. Nothing has changed yet.",
}


@dataclass(frozen=True)
class Pointed:
    errand: Errand


@operation("signpost", intent="")
def signpost(ctx: Context, errand: Errand) -> Pointed:
    """Name the command for something that the chat can't do."""
    ctx.say(_WAYS[errand])
    return Pointed(errand)
