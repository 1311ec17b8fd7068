"""Opening a database from another release, or one that isn't sound."""

import shutil
from contextlib import closing
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from constellation import migrations
from memory import db
from memory.columns import Row
from memory.driver import sqlite
from memory.errors import StorageError

NOW = datetime(2027, 3, 2, tzinfo=UTC)
HEAD = max(path.name[:4] for path in migrations.HISTORY.glob("versions/0*.py"))


@pytest.fixture
async def home(person):
    await person.says("i need to ring the bank at 3pm")
    await person.simulation.power_off()
    return person.home


def query(path, statement):
    with closing(sqlite.connect(str(path))) as connection, connection:
        return connection.execute(statement).fetchall()


def next_release(tmp_path, *statements):
    history = shutil.copytree(migrations.HISTORY, tmp_path / "history")
    body = "".join(f"    op.execute({statement!r})\n" for statement in statements)
    (history / "versions" / "9000_next.py").write_text(
        f"from alembic import op\nrevision = '9000'\ndown_revision = '{HEAD}'\n"
        f"def upgrade():\n{body}"
    )
    return history


def test_the_migrations_make_what_the_models_describe(home):
    def is_ours(name, kind, _parents):
        return kind != "table" or name in Row.metadata.tables

    engine = db.connect(home.database)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": is_ours})
        assert compare_metadata(context, Row.metadata) == []
    engine.dispose()


def test_an_upgrade_takes_a_backup_first(home, tmp_path):
    history = next_release(tmp_path, "UPDATE tasks SET title = upper(title)")
    migrations.upgrade(home.database, home.backups, NOW, history)
    [copy] = home.backups.iterdir()
    assert query(home.database, "SELECT title FROM tasks") == [("RING THE BANK",)]
    assert query(copy, "SELECT title FROM tasks") == [("ring the bank",)]
    assert copy.stat().st_mode & 0o077 == home.database.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "statements",
    [
        ["DELETE FROM tasks", "COMMIT", "SELECT nonsense"],
        ["DELETE FROM reminders"],
    ],
    ids=["fails after a commit", "leaves orphans"],
)
async def test_a_failed_upgrade_puts_the_backup_back_and_says_so(
    home, person, tmp_path, statements
):
    with pytest.raises(StorageError, match="put its backup"):
        migrations.upgrade(home.database, home.backups, NOW, next_release(tmp_path, *statements))
    await person.simulation.power_on()
    assert await person.tasks() == ["ring the bank"] and len(await person.reminders()) == 1


def test_a_newer_format_is_refused_by_name(home):
    query(home.database, "UPDATE alembic_version SET version_num = '9000'")
    with pytest.raises(StorageError, match="format 9000, from a newer Pattern"):
        migrations.upgrade(home.database, home.backups, NOW)


@pytest.mark.parametrize("offset", [0, 8192], ids=["header", "pages"])
def test_a_damaged_file_is_named_and_left_untouched(home, offset):
    with home.database.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 8192)
    damaged = home.database.read_bytes()
    with pytest.raises(StorageError, match="damaged"):
        migrations.upgrade(home.database, home.backups, NOW)
    assert home.database.read_bytes() == damaged


def test_a_read_only_file_is_named(home):
    home.database.chmod(0o400)
    with pytest.raises(StorageError, match="read-only"):
        migrations.upgrade(home.database, home.backups, NOW)


def test_another_programs_database_is_not_taken_over(tmp_path):
    query(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    with pytest.raises(StorageError, match="isn't a Pattern database"):
        migrations.upgrade(tmp_path / "other.db", tmp_path, NOW)
