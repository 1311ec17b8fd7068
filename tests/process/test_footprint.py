"""What the real processes load, and when."""

import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_a_daemon_rings_without_the_classifiers_and_loads_them_when_a_chat_opens(pattern):
    pattern.say("remind me to stretch in 1 second")
    maps = Path(f"/proc/{pattern.start_daemon().process.pid}/maps")
    pattern.wait_until(lambda: pattern.json("status")["waiting"])
    assert "numpy" not in maps.read_text()

    chat = pattern.start("chat")
    pattern.wait_until(lambda: "numpy" in maps.read_text())
    assert chat.ended() == 0

    # With a daemon to ask, a command has no use for any of the runtime.
    timed = pattern.run("say", "what's next?", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in timed.splitlines()}
    assert "click" in imported
    assert not imported & {"asyncio", "pydantic", "sqlalchemy", "structlog"}
