"""Real `pattern` processes, on a home of their own. Tests wait on conditions, never for a time."""

import contextlib
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import termios
import threading
import time
from pathlib import Path

import pytest

from constellation import lock
from constellation.build import PACKAGES
from constellation.home import Home

ROOT = Path(__file__).parents[2]
# Only a failing test waits this long.
PATIENCE_SECONDS = 60
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")


def wait_until(condition, describe=lambda: "the condition never held"):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.02)
    return result


class Running:
    """A process whose output is gathered as it comes."""

    def __init__(self, process, keyboard, screen):
        self.process = process
        self._keyboard = keyboard
        self._output = b""
        self._seen = 0
        self._reader = threading.Thread(target=self._gather, args=(screen,), daemon=True)
        self._reader.start()

    def _gather(self, screen):
        with contextlib.suppress(OSError), screen:
            while chunk := screen.read(4096):
                self._output += chunk

    @property
    def raw(self):
        return self._output.decode(errors="replace")

    @property
    def text(self):
        return ESCAPE.sub("", self.raw)

    def type(self, keys):
        self._keyboard.write(keys if isinstance(keys, bytes) else keys.encode())

    def expect(self, pattern):
        """Wait for the pattern, in output after the last match."""
        match = wait_until(
            lambda: re.compile(pattern).search(self.text, self._seen),
            lambda: f"no {pattern!r} after {self._seen} characters of:\n{self.text}",
        )
        self._seen = match.end()

    def ended(self):
        """End its input, and return its exit status."""
        self._keyboard.close()
        status = self.process.wait(PATIENCE_SECONDS)
        self._reader.join(PATIENCE_SECONDS)
        assert "Traceback" not in self.text
        return status


class Pattern:
    """The `pattern` command, as a person with one home would run it."""

    wait_until = staticmethod(wait_until)

    def __init__(self, folder, install):
        self.home = Home.at(folder / "home")
        self.cwd = folder
        self.command = [sys.executable, "-P", "-c", "from constellation.cli import main; main()"]
        # Built up from nothing, so that no test can reach the developer's desktop or settings.
        self.env = {
            "PATH": str(folder / "bin"),
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "TERM": "xterm",
            "PYTHONPATH": str(install),
            "PATTERN_HOME": str(self.home.data_folder),
            "PATTERN_EMBEDDER": "off",
            "PATTERN_ZONE": "Europe/London",
        }
        self.started = []

    def run(self, *args, env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": ""} | options
        done = subprocess.run(
            [*self.command, *args],
            env=self.env | (env or {}),
            cwd=self.cwd,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=PATIENCE_SECONDS,
            **options,
        )
        assert "Traceback" not in done.stderr
        return done

    def say(self, text):
        done = self.run("say", text)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, command):
        return json.loads(self.run(command, "--json").stdout)

    def refusal(self, *args, **options):
        """The one sentence with which the command fails."""
        done = self.run(*args, **options)
        assert (done.returncode, done.stdout or "") == (1, "")
        [sentence] = done.stderr.splitlines()
        return sentence

    def start(self, *args):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = self._spawn(args, {}, bufsize=0, **pipes)
        return Running(process, process.stdin, process.stdout)

    def start_on_terminal(self, columns=80, **env):
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, columns))
        process = self._spawn([], env, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        return Running(process, os.fdopen(os.dup(ours), "wb", 0), os.fdopen(ours, "rb", 0))

    def start_daemon(self):
        daemon = self.start("daemon")
        daemon.expect("Pattern is running")
        return daemon

    @property
    def daemon_pid(self):
        return lock.daemon_pid(self.home)

    def kill_daemon(self):
        if pid := self.daemon_pid:
            os.kill(pid, signal.SIGKILL)
            wait_until(lambda: self.daemon_pid != pid)

    def _spawn(self, args, env, **options):
        process = subprocess.Popen(
            [*self.command, *args],
            env=self.env | env,
            cwd=self.cwd,
            start_new_session=True,
            **options,
        )
        self.started.append(process)
        return process


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """A copy of the code, since saving a file mid-test would count as an upgrade."""
    folder = tmp_path_factory.mktemp("install")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def pattern(tmp_path, install):
    pattern = Pattern(tmp_path, install)
    yield pattern
    for process in pattern.started:
        process.kill()
        process.wait()
    pattern.kill_daemon()
