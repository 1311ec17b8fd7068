"""Pattern and nanobot, driven in the same ways. Each has its defaults, and the loopback model."""

import json
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import unix_connect

from benchmarks.beside.loopback import Loopback
from constellation.home import Home
from constellation.ipc import wire
from constellation.ipc.client import Client
from memory.embedders.minilm import cache_folder

PATIENCE_SECONDS = 120
POLL_SECONDS = 0.005


class Assistant(ABC):
    def __init__(self, program: Path, home: Path, loopback: Loopback) -> None:
        self._program, self._home = program, home
        self._variables = loopback.variables(home)

    def _run(self, *args: str) -> str:
        done = subprocess.run(
            [self._program, *args],
            env=self._variables,
            cwd=self._home,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        if done.returncode:
            sys.exit(f"{self._program.name} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    @contextmanager
    def _serving(self, command: str, connect: Callable[[], Any]) -> Iterator[tuple[int, Any]]:
        """The daemon's id, and the first connection that it accepts."""
        log, deadline = self._home / "daemon.out", time.monotonic() + PATIENCE_SECONDS
        with (
            log.open("w") as out,
            subprocess.Popen(
                [self._program, command],
                env=self._variables,
                cwd=self._home,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=out,
            ) as daemon,
        ):
            try:
                while not (connection := connect()):
                    if daemon.poll() is not None or time.monotonic() > deadline:
                        sys.exit(f"{self._program.name} didn't start:\n{log.read_text()}")
                    time.sleep(POLL_SECONDS)
                with connection:
                    yield daemon.pid, connection
            finally:
                daemon.terminate()

    @abstractmethod
    def say(self, text: str) -> str:
        """What its command for one message prints."""

    @abstractmethod
    def reminders(self) -> str:
        """Those that it has stored, as text to look in."""

    @abstractmethod
    @contextmanager
    def daemon(self) -> Iterator[tuple[int, Callable[[str], str]]]:
        """Once it has answered on its socket: its id, and a way to get a reply through that."""


class Pattern(Assistant):
    def __init__(self, home: Path, loopback: Loopback, *, embedder: str = "default") -> None:
        super().__init__(Path(sys.executable).with_name("pattern"), home, loopback)
        self._variables |= {
            "PATTERN_HOME": str(home / "pattern"),
            "PATTERN_MODEL": loopback.model.openai["name"],
            "PATTERN_MODEL_URL": loopback.model.openai["url"],
            "PATTERN_EMBEDDER": embedder,
            "PATTERN_DESKTOP_NOTIFICATIONS": "false",
            "XDG_CACHE_HOME": str(cache_folder().parents[1]),
        }

    def say(self, text: str) -> str:
        return self._run("say", text)

    def reminders(self) -> str:
        return self._run("reminders", "--json")

    @contextmanager
    def daemon(self) -> Iterator[tuple[int, Callable[[str], str]]]:
        home = Home.at(self._variables["PATTERN_HOME"])
        with self._serving("daemon", lambda: Client.connect(home)) as (pid, client):
            client.status()
            yield pid, lambda text: client.hear(wire.new_inbound(text), lambda _: None).text


class Nanobot(Assistant):
    def __init__(self, programs: Path, home: Path, loopback: Loopback) -> None:
        super().__init__(programs / "nanobot", home, loopback)
        self._socket = home / "chat.sock"
        model = loopback.model.openai
        chat = {"unixSocketPath": str(self._socket), "token": "local", "port": _free_port()}
        config = {
            "agents": {"defaults": {"provider": "custom", "model": model["name"]}},
            "providers": {"custom": {"apiKey": "unused", "apiBase": model["url"]}},
            "gateway": {"port": _free_port()},
            "channels": {"websocket": {"enabled": True, **chat}},
        }
        (home / ".nanobot").mkdir()
        (home / ".nanobot" / "config.json").write_text(json.dumps(config))

    def say(self, text: str) -> str:
        return self._run("agent", "--message", text)

    def reminders(self) -> str:
        return "".join(path.read_text() for path in self._home.glob(".nanobot/**/cron/*.json*"))

    @contextmanager
    def daemon(self) -> Iterator[tuple[int, Callable[[str], str]]]:
        with self._serving("gateway", self._connect) as (pid, chat):

            def events_until(last: str) -> Iterator[dict[str, Any]]:
                while (event := json.loads(chat.recv(PATIENCE_SECONDS)))["event"] != last:
                    yield event

            def ask(text: str) -> str:
                chat.send(text)
                return "".join(event.get("text", "") for event in events_until("turn_end"))

            list(events_until("ready"))
            yield pid, ask

    def _connect(self) -> Any:
        try:
            return unix_connect(str(self._socket), "ws://127.0.0.1/?token=local")
        except (FileNotFoundError, ConnectionRefusedError):
            return None


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]
