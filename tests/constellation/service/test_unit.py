import os
import shutil
import subprocess
from pathlib import Path

import pytest

from constellation.home import Home
from constellation.service import unit

SHIPPED = Path(__file__).parents[3] / "config" / "pattern.service"
ODD_FOLDER = 'it\'s 100% "mine" $HOME\\\nExecStartPre=é'


def without_paths(text):
    return [x for x in text.splitlines() if not x.startswith(("#", "ExecStart=", "Environment="))]


def test_the_shipped_unit_is_the_installed_one_but_for_its_paths(tmp_path):
    assert without_paths(SHIPPED.read_text()) == without_paths(unit.text_for(Home.at(tmp_path)))


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
@pytest.mark.parametrize("folder", [None, "home", ODD_FOLDER])
def test_systemd_finds_no_fault(tmp_path, folder):
    file = tmp_path / "pattern.service"
    file.write_text(unit.text_for(Home.at(tmp_path / folder)) if folder else SHIPPED.read_text())
    done = subprocess.run(
        ["systemd-analyze", "--user", "verify", str(file)],
        env=os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0
    assert "pattern.service" not in done.stdout + done.stderr


def test_a_folders_name_stays_one_value(tmp_path):
    [line] = [x for x in unit.text_for(Home.at(f"/{ODD_FOLDER}")).splitlines() if "_HOME=/it" in x]
    assert line == (
        'Environment="PATTERN_HOME=/it\'s 100%% \\x22mine\\x22 $HOME\\x5c\\x0aExecStartPre=é"'
    )


def test_settings_in_the_shell_are_carried_over_but_never_a_key(tmp_path, monkeypatch):
    monkeypatch.setenv("PATTERN_ZONE", "Europe/Oslo")
    monkeypatch.setenv("PATTERN_EMBEDDER_KEY", "hush")
    text = unit.text_for(Home.at(tmp_path))
    assert "Environment=PATTERN_ZONE=Europe/Oslo" in text and "hush" not in text
    assert "PATTERN_EMBEDDER_KEY" in unit.secrets_left_behind()


def test_the_service_reads_times_and_dates_as_the_shell_does(tmp_path, monkeypatch):
    """A user service inherits nothing from a shell, and another zone would look like a move."""
    shell = {"TZ": "Europe/Oslo", "LANG": "en_GB.UTF-8", "LC_ALL": "nb_NO.UTF-8"}
    for variable, value in shell.items():
        monkeypatch.setenv(variable, value)
    lines = unit.text_for(Home.at(tmp_path)).splitlines()
    assert {f"Environment={k}={v}" for k, v in shell.items()} <= set(lines)


def test_each_home_has_its_own_unit(tmp_path):
    usual = Home(tmp_path / "config", tmp_path / "data")
    assert unit.name(usual) == "pattern.service"
    assert len({unit.name(home) for home in (usual, Home.at("/a"), Home.at("/b"))}) == 3
