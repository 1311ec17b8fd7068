"""`pattern memory forget` and `pattern memory held`."""

import json

import pytest


@pytest.mark.parametrize("has_daemon", [False, True])
def test_with_no_terminal_it_takes_a_yes(pattern, has_daemon):
    if has_daemon:
        pattern.start_daemon()
    pattern.run("memory", "notes", "add", "Zanzibar likes figs")
    unasked = pattern.run("memory", "forget", "zanzibar", input="y\n")
    assert unasked.returncode == 1 and "--yes" in unasked.stderr and "figs" in unasked.stdout
    assert "figs" in pattern.run("memory", "held", "notes").stdout
    assert "Erased" in pattern.run("memory", "forget", "zanzibar", "--yes").stdout
    assert json.loads(pattern.run("memory", "held", "--json").stdout)["counts"] == {}
    files = pattern.home.data_folder.glob("pattern.*")
    assert b"zanzibar" not in b"".join(path.read_bytes() for path in files).lower()
