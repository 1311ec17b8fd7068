import pytest

from constellation.home import Home
from memory.errors import PatternError


def test_a_relative_home_is_fixed_where_it_was_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATTERN_HOME", "mine")
    assert Home.find().config_file == tmp_path / "mine" / "config.toml"


def test_an_empty_folder_becomes_private_and_a_shared_one_is_left(tmp_path):
    for name in ("empty", "shared"):
        (tmp_path / name).mkdir()
        (tmp_path / name).chmod(0o755)
    (tmp_path / "shared" / "photo.jpg").touch()
    for name, mode in (("new", 0o700), ("empty", 0o700), ("shared", 0o755)):
        Home.at(tmp_path / name).create()
        assert (tmp_path / name).stat().st_mode & 0o777 == mode


def test_a_file_in_place_of_the_home_is_named(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(PatternError, match="a file is in the way"):
        Home.at(tmp_path / "home").create()
