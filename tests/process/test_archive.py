"""`pattern search`, `pattern memory notes` and `pattern memory import`."""

import json

import pytest


def result(pattern, *args):
    return json.loads(pattern.run(*args, "--json").stdout)


def test_a_note_is_kept_found_corrected_and_deleted_with_no_daemon(pattern):
    assert result(pattern, "memory", "notes", "add", "freezer is -18", "--tag", "home") == {"id": 1}
    found = pattern.run("search", "-18", "--kind", "note").stdout
    assert "freezer is -18" in found and "words only" in found
    pattern.run("memory", "notes", "correct", "1", "-", input="freezer is -20\n")
    assert "freezer is -20" in pattern.run("memory", "notes", "--tag", "home").stdout
    pattern.run("memory", "notes", "delete", "1")
    assert "no note 1" in pattern.refusal("memory", "notes", "show", "1")


@pytest.mark.parametrize("has_daemon", [False, True])
def test_an_import_follows_the_files_and_never_doubles_a_note(pattern, has_daemon):
    if has_daemon:
        pattern.start_daemon()
    folder = pattern.cwd / "vault"
    (folder / ".trash").mkdir(parents=True)
    (folder / ".trash" / "old.md").write_text("thrown away")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8")
    (folder / "Boiler.MD").write_text("The reset button is behind the left panel.")
    days = (f"Day {number} was much like all of the other days." for number in range(150))
    (folder / "diary.txt").write_text("\n\n".join(days))

    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    first = pattern.run("memory", "import", "vault", env=ascii_locale)
    assert (first.returncode, first.stdout) == (0, "Imported 151 notes from 2 files.\n")
    assert "2 of 2" in first.stderr and "1 file of other types" in first.stderr

    (folder / "Boiler.MD").write_text("The reset button is on top.")
    (folder / "broken.txt").write_bytes(bytes(range(32)) * 9)
    counts = {"files": 2, "added": 1, "known": 150, "removed": 1, "passed_over": 1}
    assert result(pattern, "memory", "import", "vault") == counts
    [hit] = result(pattern, "search", "boiler")["hits"]
    assert (hit["title"], hit["text"]) == ("Boiler", "The reset button is on top.")
    assert (
        result(pattern, "memory", "import", str(folder.rename(pattern.cwd / "moved")))["added"] == 0
    )


def test_notes_follow_a_renamed_file_and_outlive_a_deleted_one_until_pruned(pattern):
    folder = pattern.cwd / "vault"
    folder.mkdir()
    (folder / "a.md").write_text("The dentist is on Elm Street. #health")
    (folder / "b.md").write_text("The stopcock is under the sink.")
    pattern.run("memory", "import", "vault")
    (folder / "a.md").rename(folder / "teeth.md")
    (folder / "b.md").unlink()
    assert "Kept 1 note from 1 file" in pattern.run("memory", "import", "vault").stderr
    assert [hit["title"] for hit in result(pattern, "search", "--tag", "health")["hits"]] == [
        "teeth"
    ]
    assert result(pattern, "memory", "import", "vault", "--prune")["removed"] == 1
    assert result(pattern, "memory", "notes")["total"] == 1
