"""Checks that something is running to ring the reminders, and will be again after a reboot."""

from collections.abc import Iterator

from constellation import lock
from constellation.doctor.finding import Finding
from constellation.home import Home
from constellation.ipc.client import Client
from constellation.service import systemctl, unit
from memory.errors import PatternError

INSTALL = "pattern service install"


def daemon(home: Home) -> Iterator[Finding]:
    try:
        if client := Client.connect(home):
            with client:
                client.status()
            yield Finding("daemon", "ok", f"Running, as process {client.daemon.pid}.")
        elif lock.daemon_exists(home):
            yield Finding("daemon", "warning", "It is starting or stopping.", "pattern status")
        else:
            yield Finding("daemon", "warning", "Not running, so nothing rings.", "pattern")
    except PatternError as error:
        yield Finding("daemon", "broken", str(error), "pattern stop && pattern")


def service(home: Home) -> Iterator[Finding]:
    try:
        found = systemctl.state(home)
    except PatternError:
        words = "There is no systemd here, so run `pattern` after each reboot."
        yield Finding("service", "ok", words)
        return
    if not found.installed:
        words = "Not installed, so nothing starts Pattern after a reboot or a crash."
        yield Finding("service", "warning", words, INSTALL)
    elif not unit.runs_this_copy(home):
        yield Finding("service", "warning", "It runs another copy of Pattern.", INSTALL)
    elif found.state != "active":
        words = f"It is {found.state}; `pattern service logs` may say why."
        yield Finding("service", "broken", words, f"systemctl --user restart {found.unit}")
    elif not found.enabled:
        yield Finding("service", "warning", "It won't start by itself.", INSTALL)
    elif not found.lingering:
        words = "It runs only while you are logged in."
        yield Finding("service", "warning", words, "loginctl enable-linger")
    else:
        yield Finding("service", "ok", f"{found.unit} runs from boot.")
