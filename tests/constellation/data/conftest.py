import pytest
from click.testing import CliRunner

from constellation.cli import pattern
from constellation.data import restoring


@pytest.fixture
def bring_back():
    """Restore a backup or an export into a home that nothing has open, at a person's time."""

    def restore(home, source, now):
        with restoring.staged(home, source) as copy:
            return restoring.put_in_place(home, copy, now)

    return restore


@pytest.fixture
def command(tmp_path, monkeypatch):
    """A command that needs no runtime, in this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr("os.umask", lambda _: 0)

    def run(home, *args):
        environment = {"PATTERN_HOME": str(home.data_folder)}
        return CliRunner().invoke(pattern, [*map(str, args)], env=environment)

    return run
