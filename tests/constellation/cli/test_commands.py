import pytest
from click.testing import CliRunner

from constellation.cli import COMMANDS, pattern
from constellation.version import __version__


@pytest.fixture
def run(tmp_path):
    runner = CliRunner(env={"PATTERN_HOME": str(tmp_path / "home")})
    return lambda *args: runner.invoke(pattern, args, catch_exceptions=False)


def test_help_lists_every_command(run):
    for name in COMMANDS:
        assert f"  {name} " in run("-h").stdout
        assert run(name, "-h").stdout.startswith("Usage:")


def test_version(run):
    assert run("--version").stdout == f"pattern {__version__}\n"


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["say"], "Missing argument"),
        (["say", "--loud", "hi"], "No such option"),
        (["task"], "Did you mean tasks?"),
        (["remind", "me", "to", "eat"], "pattern say"),
        (["status", "--line", "--json"], "Choose one"),
        (["completion", "csh"], "bash"),
    ],
)
def test_a_wrong_call_exits_with_2(run, args, said):
    result = run(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion_prints_a_script(run, shell):
    assert f"_PATTERN_COMPLETE={shell}_complete" in run("completion", shell).stdout


def test_status_with_no_daemon_fails_and_makes_no_files(run, tmp_path):
    result = run("status", "--line")
    assert (result.exit_code, result.stdout) == (1, "Pattern is off\n")
    assert not (tmp_path / "home").exists()
