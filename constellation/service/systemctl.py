"""Asks the person's own systemd to install, start and describe the service."""

import getpass
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from constellation.home import Home
from constellation.service import unit
from memory.errors import PatternError

# A little over the unit's own time limit for starting.
PATIENCE_SECONDS = 330
LINGERING = Path("/var/lib/systemd/linger")


class NoSystemd(PatternError):
    """There is no user manager to talk to."""


@dataclass(frozen=True)
class State:
    unit: str
    installed: bool
    # It starts by itself at login.
    enabled: bool
    # systemd's own word, such as "active", "activating", "inactive" or "failed".
    state: str
    pid: int | None
    restarts: int
    # It runs from boot, and goes on after logging out.
    lingering: bool


def install(home: Home) -> None:
    # First, so that a machine without systemd is left as it was.
    _systemctl("show", "--property=Version")
    path = unit.path(home)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(unit.text_for(home), encoding="utf-8")
    _systemctl("daemon-reload")
    try:
        _systemctl("enable", path.name)
    except PatternError:
        # systemd doesn't see a shell's XDG_CONFIG_HOME. Given the path, it links the unit in.
        _systemctl("enable", str(path))
    _systemctl("restart", path.name)


def uninstall(home: Home) -> bool:
    """False if it wasn't installed."""
    path = unit.path(home)
    if not path.exists():
        return False
    try:
        _systemctl("disable", "--now", path.name)
    except NoSystemd:
        (path.parent / "default.target.wants" / path.name).unlink(missing_ok=True)
        path.unlink()
    else:
        path.unlink()
        _systemctl("daemon-reload")
    return True


def start(home: Home) -> bool:
    """Start the service and wait until it is ready. False if that can't be done."""
    if not unit.runs_this_copy(home):
        return False
    try:
        _systemctl("start", unit.name(home))
    except PatternError:
        return False
    return True


def state(home: Home) -> State:
    wanted = "--property=LoadState,UnitFileState,ActiveState,MainPID,NRestarts"
    lines = _systemctl("show", wanted, unit.name(home)).splitlines()
    shown = dict(line.partition("=")[::2] for line in lines)
    return State(
        unit=unit.name(home),
        installed=shown.get("LoadState", "not-found") != "not-found",
        enabled=shown.get("UnitFileState") == "enabled",
        state=shown.get("ActiveState", "inactive"),
        pid=int(shown.get("MainPID") or 0) or None,
        restarts=int(shown.get("NRestarts") or 0),
        lingering=is_lingering(),
    )


def is_lingering() -> bool:
    try:
        return (LINGERING / getpass.getuser()).exists()
    except (KeyError, OSError):
        return False


def _systemctl(*args: str) -> str:
    if not (program := shutil.which("systemctl")):
        raise NoSystemd(
            "This machine has no systemd, so there is no service; `pattern` starts the daemon."
        )
    try:
        done = subprocess.run(
            [program, "--user", *args],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
            env=os.environ | {"LC_ALL": "C"},
        )
    except subprocess.TimeoutExpired:
        raise PatternError(f"`systemctl --user {args[0]}` didn't finish.") from None
    if done.returncode == 0:
        return done.stdout
    said = next(iter(done.stderr.strip().splitlines()), "no reason given").rstrip(".")
    if "Failed to connect to" in done.stderr:
        raise NoSystemd(
            f"systemd isn't running for your user ({said}); log in directly instead of with su "
            "or sudo, or under WSL set systemd=true in /etc/wsl.conf."
        )
    raise PatternError(
        f"`systemctl --user {args[0]}` failed ({said}); `pattern service logs` may say why."
    )
