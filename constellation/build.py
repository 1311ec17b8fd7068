"""Which of two copies of Pattern is the newer, cheaply enough to ask on every command."""

import functools
import os
import re
from dataclasses import dataclass
from pathlib import Path

from constellation.version import __version__

PACKAGES = ("constellation", "agents", "tools", "memory")


@dataclass(frozen=True)
class Build:
    version: str
    # When its code last changed on disk, in nanoseconds. Installing from git, or pulling,
    # changes this while the version stays the same.
    stamp: int

    def is_newer_than(self, other: "Build") -> bool:
        """A strict order, so two installs can never take turns at replacing each other."""
        return self._rank() > other._rank()

    def _rank(self) -> tuple[list[int], int]:
        release = re.split(r"[^\d.]", self.version)[0]
        return [int(part) for part in release.split(".") if part], self.stamp


@functools.cache
def this_build() -> Build:
    """The build that this process runs. Ask early: an upgrade changes the files under it."""
    root = Path(__file__).parent.parent
    return Build(__version__, max(_last_change(root / package) for package in PACKAGES))


def _last_change(folder: Path) -> int:
    latest = 0
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.startswith((".", "__pycache__")):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    latest = max(latest, _last_change(Path(entry.path)))
                elif entry.name.endswith(".py"):
                    latest = max(latest, entry.stat().st_mtime_ns)
    except FileNotFoundError:
        pass  # An upgrade is under way, and the next command will see its result.
    return latest
