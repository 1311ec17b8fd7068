"""The real daemon, with a socket and a `systemctl` that stand in for systemd."""

import os
import shutil
import signal
import socket
import sys
import uuid
from pathlib import Path

import pytest

SYSTEMCTL = """#!/bin/sh
echo "$*" >> "$HOME/systemctl.log"
case "$*" in
  *LoadState*) printf '%s\\n' LoadState=loaded UnitFileState=enabled ActiveState=active MainPID=7;;
  *" start "*) echo "Job failed." >&2; exit 1;;
esac
"""


@pytest.fixture
def systemd(pattern):
    """Starts the daemon as systemd does, and gives the socket that it reports to."""
    name = uuid.uuid4().hex
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(f"\0{name}")
        line.settimeout(60)

        def start():
            pattern.env["NOTIFY_SOCKET"] = f"@{name}"
            daemon = pattern.start("daemon")
            del pattern.env["NOTIFY_SOCKET"]
            until(line, b"READY=1")
            return daemon, line

        yield start


def until(line, news):
    while line.recv(100) != news:
        pass


def stand_in_systemctl(pattern, script=SYSTEMCTL):
    program = Path(pattern.env["PATH"]) / "systemctl"
    program.parent.mkdir(exist_ok=True)
    program.write_text(script)
    program.chmod(0o755)
    return lambda: [x.split()[1] for x in (pattern.cwd / "systemctl.log").read_text().splitlines()]


@pytest.mark.skipif(sys.platform != "linux", reason="abstract sockets are Linux's")
def test_the_service_takes_over_reports_each_tick_and_says_when_it_stops(pattern, systemd):
    by_hand = pattern.start_daemon()
    daemon, line = systemd()
    assert by_hand.ended() == 0
    assert pattern.daemon_pid == daemon.process.pid
    pattern.say("remind me to stretch in 20 minutes")
    until(line, b"WATCHDOG=1")
    os.kill(daemon.process.pid, signal.SIGTERM)
    until(line, b"STOPPING=1")
    assert daemon.ended() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="abstract sockets are Linux's")
def test_settings_reload_and_a_bad_file_leaves_the_old_ones_even_over_a_restart(pattern, systemd):
    del pattern.env["PATTERN_ZONE"]
    pattern.home.create()
    pattern.home.config_file.write_text('zone = "Europe/Oslo"\n')
    daemon, _ = systemd()
    chat = pattern.start("chat")
    chat.type("remind me to stretch in 20 minutes\n")
    chat.expect("stretch")

    pattern.home.config_file.write_text('zone = "Asia/Tokyo"\nnudges_per_day = 1\n')
    status = pattern.json("status")
    assert (status["zone"], status["pid"]) == ("Asia/Tokyo", daemon.process.pid)
    chat.expect("Tokyo")

    pattern.home.config_file.write_text('zone = "Mars/Olympus"\n')
    os.kill(daemon.process.pid, signal.SIGHUP)
    chat.expect("keeping your earlier settings.*Mars/Olympus")
    assert chat.ended() == 0
    assert "Mars/Olympus" in pattern.run("status").stdout
    assert "Mars/Olympus" in pattern.run("say", "hello").stderr

    pattern.kill_daemon()
    systemd()
    status = pattern.json("status")
    assert (status["zone"], status["next"]["text"]) == ("Asia/Tokyo", "stretch")


def test_installing_and_removing_the_service(pattern):
    asked = stand_in_systemctl(pattern)
    printed = pattern.run("service", "install", "--print").stdout
    assert not (pattern.cwd / ".config").exists() and not pattern.home.data_folder.exists()

    installed = pattern.run("service", "install")
    [file] = (pattern.cwd / ".config/systemd/user").iterdir()
    assert file.read_text() == printed and "Type=notify" in printed
    assert "loginctl enable-linger" in installed.stderr
    assert asked() == ["show", "daemon-reload", "enable", "restart"]
    assert "is running (process 7)" in pattern.run("service", "status").stdout

    # A chat asks systemd for the daemon first, and starts its own if that fails.
    assert pattern.run("chat", input="hi\n").returncode == 0
    assert asked()[-1] == "start" and pattern.daemon_pid

    assert pattern.run("service", "uninstall").returncode == 0
    assert not file.exists() and asked()[-2:] == ["disable", "daemon-reload"]


@pytest.mark.skipif(not shutil.which("systemctl"), reason="needs systemctl")
def test_a_config_folder_that_only_the_shell_knows_still_gets_its_service(pattern):
    """The real systemctl does the enabling, with no bus, and with the user manager's variables."""
    real = f"SYSTEMD_OFFLINE=1 XDG_RUNTIME_DIR=$HOME/run {shutil.which('systemctl')}"
    script = f'#!/bin/sh\nunset XDG_CONFIG_HOME\ncase "$2" in enable|disable) {real} "$@";; esac\n'
    stand_in_systemctl(pattern, script)
    pattern.env["XDG_CONFIG_HOME"] = str(pattern.cwd / "etc")
    for _ in range(2):
        assert pattern.run("service", "install").returncode == 0
    [link] = (pattern.cwd / ".config/systemd/user/default.target.wants").iterdir()
    assert "Type=notify" in link.read_text()
    assert pattern.run("service", "uninstall").returncode == 0
    assert list(pattern.cwd.glob("**/*.service")) == []


def test_without_systemd_nothing_is_installed_and_the_cause_is_named(pattern):
    assert "no systemd" in pattern.refusal("service", "install")
    stand_in_systemctl(pattern, "#!/bin/sh\necho 'Failed to connect to bus: No medium' >&2; exit 1")
    assert "isn't running for your user" in pattern.refusal("service", "install")
    assert not (pattern.cwd / ".config").exists()


def test_restoring_a_damaged_home_starts_the_service_again(pattern):
    calls = stand_in_systemctl(pattern)
    pattern.say("i need to renew the permit")
    pattern.run("backup")
    pattern.run("service", "install")
    pattern.home.database.write_bytes(b"not a database" * 999)
    assert "`pattern restore`" in pattern.refusal("tasks")
    assert pattern.run("restore", "--yes").returncode == 0
    assert calls()[-1] == "start" and pattern.daemon_pid
    assert pattern.json("tasks")["tasks"][0]["title"] == "renew the permit"
