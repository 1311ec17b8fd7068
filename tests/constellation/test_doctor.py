import asyncio
import os
import subprocess
from datetime import timedelta

import pytest

from constellation.doctor.examination import examine
from constellation.home import Home


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch):
    monkeypatch.setattr("constellation.service.systemctl.shutil.which", lambda _: None)
    for variable in [name for name in os.environ if name.startswith("PATTERN_")]:
        monkeypatch.delenv(variable)
    monkeypatch.setenv("PATTERN_EMBEDDER", "off")
    monkeypatch.setenv("PATTERN_ZONE", "Europe/London")


async def faults(home, now):
    found = await asyncio.to_thread(lambda: list(examine(home, now)))
    assert all(finding.command for finding in found if finding.state != "ok")
    return {f.part: f for f in found if f.state != "ok" and f.part not in ("daemon", "backups")}


async def test_a_new_home_has_no_fault_and_is_not_made(person, tmp_path):
    home = Home.at(tmp_path / "new")
    assert await faults(home, person.simulation.now) == {}
    assert not home.data_folder.exists()


async def test_the_command_that_is_given_mends_the_permissions(person):
    person.home.database.chmod(0o644)
    [fault] = (await faults(person.home, person.simulation.now)).values()
    subprocess.run(fault.command, shell=True, check=True)
    assert await faults(person.home, person.simulation.now) == {}


async def test_a_reminder_that_no_chat_has_shown_is_counted(person):
    await person.says("remind me in 5 minutes to stretch")
    person.home.database.chmod(0o600)
    person.simulation.is_open = False
    await person.waits(minutes=6)
    now = person.simulation.now
    assert await faults(person.home, now) == {}
    found = await faults(person.home, now + timedelta(minutes=10))
    assert found["messages"].words == "Not delivered yet: 1 message, which a chat would show."


async def test_a_damaged_database_and_a_bad_config_are_both_named(person):
    now = person.simulation.now
    await person.simulation.power_off()
    with person.home.database.open("r+b") as file:
        file.seek(4096)
        file.write(b"x" * 40_000)
    person.home.config_file.write_text("timezone = 'UTC'")
    found = await faults(person.home, now)
    assert found["database"].command == "pattern restore"
    assert "did you mean zone" in found["config"].words


async def test_a_model_that_is_down_and_a_dead_server_are_broken(person, provider):
    person.home.database.chmod(0o600)
    person.home.config_file.write_text(
        f"[model]\nname = 'm'\nurl = '{provider.openai['url']}'\n"
        "[mcp_servers.gone]\ncommand = '/no/such/program'"
    )
    provider.will(provider.call("ready"), provider.fault(401))
    assert list(await faults(person.home, person.simulation.now)) == ["mcp"]
    found = await faults(person.home, person.simulation.now)
    assert (found["model"].state, found["model"].command) == ("broken", "pattern setup model")
