import sys

import pytest

from constellation.channels import desktop
from constellation.values import Outgoing

AWKWARD = '--help <b>"x"</b> & \\n $(date)\x1b'


def reminder(glance):
    return Outgoing(1, "reminder", "flux", "Take the lithium", glance=glance)


@pytest.fixture
def notifier(tmp_path, monkeypatch):
    """Puts fake notifiers on PATH, and gives a function that reads their arguments."""
    record = tmp_path / "arguments"
    for name in ("notify-send", "osascript"):
        (tmp_path / name).write_text(f"#!/bin/sh\nprintf '%s\\0' \"$@\" > '{record}'\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for variable in desktop.DESKTOP_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("DISPLAY", "a pretend desktop")
    return lambda: record.read_text().split("\0")[:-1] if record.exists() else None


async def test_on_linux_the_text_is_neither_options_nor_markup(notifier):
    await desktop.DesktopBell("linux").ring(reminder(AWKWARD))
    literal = '--help &lt;b&gt;"x"&lt;/b&gt; &amp; \\\\n $(date)'
    assert notifier() == ["--app-name=Pattern", "--", "Pattern", literal]


async def test_on_macos_the_text_is_an_argument_and_not_script(notifier):
    await desktop.DesktopBell("darwin").ring(reminder(AWKWARD))
    assert notifier() == ["-e", desktop.APPLESCRIPT, "Pattern", AWKWARD[:-1]]


async def test_the_full_text_never_stands_in_for_a_missing_glance(notifier):
    await desktop.DesktopBell("linux").ring(reminder(""))
    assert "lithium" not in notifier()[-1]


async def test_nothing_runs_without_a_desktop(notifier, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    await desktop.DesktopBell("linux").ring(reminder("Stretch"))
    assert notifier() is None


@pytest.mark.parametrize(
    "script",
    ["#!/bin/sh\nexit 1", "junk", f"#!/bin/sh\nexec '{sys.executable}' -c 'while True: pass'"],
    ids=["fails", "broken", "hangs"],
)
async def test_a_bad_notifier_is_given_up_on(notifier, tmp_path, monkeypatch, script):
    monkeypatch.setattr(desktop, "GIVE_UP_SECONDS", 0.1)
    (tmp_path / "notify-send").write_text(script)
    await desktop.DesktopBell("linux").ring(reminder("Stretch"))
