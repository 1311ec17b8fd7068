"""Makes or updates .venv for `scripts/pattern` and `scripts/test`. Standard library only."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
# Exists while files are being written, so finding it means that a set-up was cut off.
UNFINISHED = VENV / "set-up-unfinished"
# A virtual environment names its own folder in many places, so it can't be moved.
MADE_AT = VENV / "set-up-folder"


def set_up(kind: str, stamp: str) -> None:
    """`kind` is "run", or "dev" for the development tools as well."""
    with Path(__file__).open() as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        is_sound = _is_sound()
        has_command = (VENV / "bin" / "pattern").exists()
        if is_sound and has_command and _read(VENV / f"set-up-{kind}") == stamp:
            return  # Another run did it while this one waited.
        print("Setting up Pattern in .venv, which takes a minute or so.", flush=True)
        if not is_sound:
            _create(turn.fileno())
        _install(kind, turn.fileno())
        for done in {"run", kind}:
            (VENV / f"set-up-{done}").write_text(stamp)


def _is_sound() -> bool:
    if UNFINISHED.exists() or not PYTHON.exists() or _read(MADE_AT) not in (None, str(VENV)):
        return False
    check = "import sys, pip; sys.exit(sys.version_info < (3, 11))"
    return subprocess.run([PYTHON, "-I", "-c", check], capture_output=True).returncode == 0


def _create(lock: int) -> None:
    shutil.rmtree(VENV, ignore_errors=True)
    VENV.mkdir(exist_ok=True)
    UNFINISHED.touch()
    if _run([sys.executable, "-I", "-m", "venv", str(VENV)], lock) != 0:
        sys.exit("Python couldn't make .venv; on Debian or Ubuntu, install python3-venv first.")


def _install(kind: str, lock: int) -> None:
    UNFINISHED.touch()
    MADE_AT.write_text(str(VENV))
    pip = [str(PYTHON), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = ".[dev]" if kind == "dev" else "."
    status = _run([*pip, "--constraint", "constraints.txt", "--editable", project], lock)
    # A pip that gave up by itself leaves no package half written. One that was killed may.
    if status >= 0:
        UNFINISHED.unlink()
    if status != 0:
        sys.exit("Pattern's packages couldn't be installed; check the network, and run it again.")


def _run(command: list[str], lock: int) -> int:
    # The child holds the lock too, in case it outlives this process.
    environment = os.environ | {"PIP_USER": "0"}
    return subprocess.run(command, cwd=ROOT, env=environment, pass_fds=[lock]).returncode


def _read(path: Path) -> str | None:
    return path.read_text() if path.exists() else None


if __name__ == "__main__":
    try:
        set_up(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted, and starts again at the next run.")
    except OSError as error:
        sys.exit(f"Pattern couldn't set up {VENV} ({error.strerror}).")
