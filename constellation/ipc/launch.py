"""A client's power over the daemon: starting it, stopping it, and replacing an older one."""

import contextlib
import os
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from constellation import lock
from constellation.build import this_build
from constellation.home import Home
from constellation.ipc import wire
from constellation.ipc.client import Client, NotAnswering
from memory.errors import PatternError

# What a detached daemon prints once a daemon has the home. Anything else is why it failed.
STARTED = "started"
# A clean stop waits only for the turns and deliveries in flight, which give up well before this.
STOP_SECONDS = 20.0


def connect(home: Home) -> Client | None:
    """A connection to the running daemon, after replacing it if this install is newer."""
    client = Client.connect(home)
    if client and this_build().is_newer_than(client.daemon.build):
        with client:
            _replace(home, client)
        client = _connect_once_ready(home)
    if client and client.daemon.protocol != wire.PROTOCOL:
        client.close()
        raise PatternError(
            f"A newer Pattern ({client.daemon.build.version}) is running; "
            "use that one, or run `pattern stop` first."
        )
    return client


def connect_or_start(home: Home) -> Client:
    for _ in waiting_for_turn(home):
        if client := connect(home):
            return client
        if not lock.daemon_exists(home):
            start(home)
    raise lock.HomeBusy(home)


def waiting_for_turn(home: Home) -> Iterator[None]:
    """Yields at short intervals, for as long as another process may fairly keep the home."""
    deadline = time.monotonic() + lock.TURN_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(lock.POLL_SECONDS)


def start(home: Home) -> None:
    """Start a daemon that outlives this process and its terminal, and wait until it's ready."""
    import subprocess

    from constellation.service import systemctl

    if systemctl.start(home):
        return
    try:
        # -P and the root folder keep a `tools` or `memory` of the person's own off sys.path.
        report = subprocess.run(
            [sys.executable, "-P", "-m", "constellation.detached"],
            cwd="/",
            env=_daemon_environment(home),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            timeout=lock.TURN_SECONDS + STOP_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise lock.HomeBusy(home) from None
    said = report.stdout.decode(errors="replace").strip()
    if said != STARTED:
        raise PatternError(said or "Pattern couldn't start; run `pattern daemon` to see why.")


def stop(home: Home, farewell: wire.Farewell = "stopped") -> bool:
    """Stop the daemon and wait until it has gone. False if there was none."""
    pid = lock.daemon_pid(home)
    with contextlib.suppress(NotAnswering):
        if client := Client.connect(home):
            with client:
                client.stop(farewell)
            _wait_until_gone(home, pid)
            return True
    if not lock.daemon_exists(home):
        return False
    # It is still starting, or has been suspended.
    if pid := lock.daemon_pid(home):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
            os.kill(pid, signal.SIGCONT)
    _wait_until_gone(home, pid)
    return True


def _replace(home: Home, old: Client) -> None:
    from constellation.config import load_settings

    # A daemon that works is not given up for one that would refuse its settings.
    load_settings(home)
    pid = lock.daemon_pid(home)
    old.stop("upgrading")
    if pid in (old.daemon.pid, None):
        _wait_until_gone(home, pid)
    start(home)


def _connect_once_ready(home: Home) -> Client | None:
    for _ in waiting_for_turn(home):
        if (client := Client.connect(home)) or not lock.daemon_exists(home):
            return client
    raise lock.HomeBusy(home)


def _wait_until_gone(home: Home, pid: int | None) -> None:
    deadline = time.monotonic() + STOP_SECONDS
    while lock.daemon_exists(home) and lock.daemon_pid(home) == pid:
        if time.monotonic() > deadline:
            raise PatternError(
                f"Pattern hasn't stopped; `kill -9 {pid or 'PID'}` ends it, and loses nothing."
            )
        time.sleep(lock.POLL_SECONDS)


def _daemon_environment(home: Home) -> dict[str, str]:
    """This environment, without anything that depends on the current folder."""
    environment = dict(os.environ)
    if home.is_one_folder:
        environment["PATTERN_HOME"] = str(home.data_folder)
    folders = environment.pop("PYTHONPATH", "").split(os.pathsep)
    if fixed := [folder for folder in folders if Path(folder).is_absolute()]:
        environment["PYTHONPATH"] = os.pathsep.join(fixed)
    return environment
