"""What SQLite really does with a reader in the way, a damaged index, or an old version."""

import os
import stat

import pytest
from sqlalchemy import text

from memory import backup, db, driver
from memory.errors import StorageError


@pytest.fixture
async def database(person):
    return person.runtime.transactions.db


async def test_a_log_that_a_reader_held_is_emptied_once_it_has_gone(database):
    def holds_the_words():
        return b"quokka" in backup.side_files(database.path)[0].read_bytes()

    await database.run(lambda s: s.execute(text("CREATE TABLE secrets AS SELECT 'quokka' AS a")))
    with backup.reading(database.path) as reader:
        reader.execute("SELECT * FROM secrets").fetchall()
        await database.run(lambda s: s.execute(text("DELETE FROM secrets")))
        await database.scrub()
        assert holds_the_words()
    await database.run(lambda _: None, commit=False)
    assert not holds_the_words()


def test_a_damaged_search_index_is_damage_and_bad_json_is_not(tmp_path):
    connection = driver.sqlite.connect(":memory:")
    connection.execute("CREATE VIRTUAL TABLE words USING fts5(text, content='')")
    connection.execute("INSERT INTO words (rowid, text) VALUES (1, 'gate')")
    connection.commit()
    connection.execute("DELETE FROM words_data WHERE id > 10")
    with pytest.raises(StorageError, match="pattern restore"), db.explained(tmp_path):
        connection.execute("SELECT rowid FROM words('gate')").fetchall()
    with pytest.raises(driver.sqlite.Error, match="malformed JSON"), db.explained(tmp_path):
        connection.execute("SELECT json('{')").fetchall()
    connection.close()


def test_too_old_a_sqlite_is_named_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(driver.sqlite, "sqlite_version_info", (3, 40, 1))
    with pytest.raises(StorageError, match=r"SQLite 3\.42 or later.*3\.40\.1"):
        db.connect(tmp_path / "pattern.db")
    assert list(tmp_path.iterdir()) == []


async def test_a_backup_and_a_restore_sync_the_folder_after_renaming(
    database, tmp_path, monkeypatch
):
    def note(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            synced.append(sorted(os.listdir(descriptor)))  # noqa: PTH208

    synced, folder = [], tmp_path / "copies"
    monkeypatch.setattr(os, "fsync", note)
    backup.take(database.path, folder / "a.db")
    backup.put_back(folder / "a.db", folder / "b.db")
    assert synced == [["a.db"], ["a.db", "b.db"]]
