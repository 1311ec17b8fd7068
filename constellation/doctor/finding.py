"""What one check found."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from constellation.home import Home


@dataclass(frozen=True)
class Finding:
    part: str
    # A "warning" works, but not as well as it could.
    state: Literal["ok", "warning", "broken"]
    words: str
    command: str | None = None


def on_file(command: str, *paths: Path) -> str:
    return f"{command} {shlex.join(map(str, paths))}"


def edit_config(home: Home) -> str:
    return on_file("${EDITOR:-nano}", home.config_file)
