"""What a trial is, and the ways in which one reaches Pattern."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from click.testing import CliRunner

from constellation import cli, one_shot
from constellation.daemon import run_daemon
from constellation.home import Home
from memory.errors import PatternError

# It runs under the caps, and gives what the person would read.
Act = Callable[[], str]
# It is given a size, and makes the input in the current folder. No cap holds for it.
Stage = Callable[[int], Act]


@dataclass(frozen=True)
class Trial:
    name: str
    stage: Stage
    limit: int
    sizes: list[int]
    # What must be said at the limit, and past it, as regular expressions.
    works: str
    refusal: str
    # For a limit that can't be known to be passed until most of the work is done.
    refusal_seconds: int | None = None


TRIALS: list[Trial] = []


def limit(
    name: str, most: int, works: str, refusal: str, far: int | None = None, **more: int
) -> Callable[[Stage], Stage]:
    """Try the stage at `most`, one past it, and at `far`."""

    def add(stage: Stage) -> Stage:
        sizes = [most, most + 1, *filter(None, [far])]
        TRIALS.append(Trial(name, stage, most, sizes, works, refusal, **more))
        return stage

    return add


def refused(name: str, size: int, refusal: str, **more: int) -> Callable[[Stage], Stage]:
    """An input of an awkward shape, far past anything real."""

    def add(stage: Stage) -> Stage:
        TRIALS.append(Trial(name, stage, 0, [size], "", refusal, **more))
        return stage

    return add


def borne(name: str, size: int, works: str) -> Callable[[Stage], Stage]:
    """A large or awkward input that no limit may refuse."""

    def add(stage: Stage) -> Stage:
        TRIALS.append(Trial(name, stage, size, [size], works, ""))
        return stage

    return add


def home() -> Home:
    return Home.find()


def pattern(*args: str, stdin: str | None = None) -> str:
    return CliRunner().invoke(cli.pattern, args, input=stdin, catch_exceptions=False).output


def command(*args: str, stdin: str | None = None) -> Act:
    return lambda: pattern(*args, stdin=stdin)


def say(text: str) -> Act:
    return command("say", "-", stdin=text)


def call(op: str, /, **args: object) -> Act:
    def act() -> str:
        try:
            return one_shot.call(home(), op, args).reply.text
        except PatternError as refusal:
            return str(refusal)

    return act


def configure(text: str) -> None:
    with home().config_file.open("a") as file:
        file.write(text)


def write(name: str | Path, pieces: Iterable[bytes]) -> None:
    with Path(name).open("wb") as file:
        file.writelines(pieces)


def filled(size: int, head: bytes, units: Iterable[bytes], tail: bytes = b"") -> Iterator[bytes]:
    """Exactly `size` bytes: as many units as fit, and spaces for what is left over."""
    yield head
    room = size - len(head) - len(tail)
    for unit in units:
        if len(unit) > room:
            break
        room -= len(unit)
        yield unit
    yield b" " * room + tail


def hollow(name: str | Path, size: int, head: bytes) -> None:
    """A file of any size that takes no room on the disk."""
    write(name, [head])
    os.truncate(name, size)


@contextmanager
def daemon() -> Iterator[None]:
    """The real one, under the same caps. It must last until the end."""
    ready, tell = os.pipe()
    if not (pid := os.fork()):
        try:
            run_daemon(home(), on_ready=lambda: os.close(tell))
        finally:
            os._exit(0)
    os.close(tell)
    os.read(ready, 1)
    try:
        yield
        assert "is running" in pattern("status"), "the daemon has gone"
    finally:
        os.kill(pid, signal.SIGTERM)
        os.waitpid(pid, 0)


def with_daemon(act: Act) -> Act:
    return daemon()(act)


def serve(answer: Callable[[str], tuple[int, dict[str, str], Iterable[bytes]]]) -> str:
    """The address of a server on loopback. `answer` gives a path's status, headers and body."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["Content-Length"]))
            self.do_GET()

        def do_GET(self) -> None:
            status, headers, body = answer(self.path)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.writelines(body)

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
