"""A file is replaced whole, or stays as it was."""

import pytest

from tools.saving import write_whole


def test_a_write_that_fails_part_way_leaves_the_old_file_and_nothing_else(tmp_path):
    def pieces():
        yield b"half"
        raise OSError("no room")

    (file := tmp_path / "kept").write_text("old")
    with pytest.raises(OSError, match="no room"):
        write_whole(file, pieces())
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("kept", "old")]


def test_it_is_private_follows_a_link_and_takes_the_longest_name(tmp_path):
    (link := tmp_path / "link").symlink_to(file := tmp_path / ("é" * 127))
    write_whole(link, "né")
    assert link.is_symlink() and file.read_bytes() == "né".encode()
    assert file.stat().st_mode & 0o777 == 0o600
