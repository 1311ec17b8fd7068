"""The archive, and the indexes that search it and the messages."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _create_entries()
    _extend_messages()
    op.create_table(
        "vector_spaces",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("dimensions", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_vector_spaces")),
        sa.UniqueConstraint("table_name", name=op.f("uq_vector_spaces_table_name")),
        sqlite_autoincrement=True,
    )
    labelled = "{row}.title || ' ' || {row}.text || ' ' || {row}.tags"
    _index("entries", "title, text, tags", labelled, "1", "1")
    _index(
        "messages",
        "text, standing",
        "{row}.text",
        "{row}.standing != 'echo'",
        "NEW.standing = 'told'",
    )


def _create_entries() -> None:
    op.create_table(
        "entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("turn_id", sa.Integer(), nullable=True),
        sa.Column("checksum", sa.Integer(), nullable=False),
        sa.Column("unembedded", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_entries")),
        sqlite_autoincrement=True,
    )
    for column in ("at", "origin", "checksum"):
        op.create_index(op.f(f"ix_entries_{column}"), "entries", [column])


def _extend_messages() -> None:
    for column in (
        sa.Column("standing", sa.Text(), nullable=False, server_default="aside"),
        sa.Column("turn_id", sa.Integer(), nullable=True),
        sa.Column("about", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("unembedded", sa.Boolean(), nullable=False, server_default="0"),
    ):
        op.add_column("messages", column)
    op.create_index("ix_messages_standing", "messages", ["standing", "at"])
    op.create_table(
        "summaries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("message_ids", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_summaries")),
        sa.UniqueConstraint("day", name=op.f("uq_summaries_day")),
        sqlite_autoincrement=True,
    )


def _index(table: str, columns: str, text: str, has_words: str, needs_vector: str) -> None:
    """Triggers make any change to a row, from any code, reach its words and its vector."""
    words, vectors, signs = f"{table}_words", f"{table}_vectors", f"{table}_signs"
    op.create_index(f"ix_{table}_unembedded", table, ["id"], sqlite_where=sa.text("unembedded"))
    op.create_table(
        vectors,
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["id"], [f"{table}.id"], name=op.f(f"fk_{vectors}_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{vectors}")),
        sqlite_autoincrement=True,
    )
    op.execute(f"CREATE VIRTUAL TABLE {signs} USING vec0(signs bit[384])")
    op.execute(
        f"CREATE VIRTUAL TABLE {words} USING fts5(text, content='',"
        " tokenize='porter unicode61 remove_diacritics 2')"
    )
    # Without it, the words of a deleted row stay in the file.
    op.execute(f"INSERT INTO {words} ({words}, rank) VALUES ('secure-delete', 1)")

    new, old = (
        f"{{row}}.id, spaced({text}) WHERE {has_words};".format(row=row) for row in ("NEW", "OLD")
    )
    add = f"INSERT INTO {words} (rowid, text) SELECT {new}"
    drop = f"INSERT INTO {words} ({words}, rowid, text) SELECT 'delete', {old}"
    stale = (
        f"DELETE FROM {vectors} WHERE id = OLD.id;"
        f"UPDATE {table} SET unembedded = {needs_vector} WHERE id = OLD.id;"
    )
    for name, event, body in (
        ("insert", f"INSERT ON {table}", add),
        ("delete", f"DELETE ON {table}", drop),
        ("update", f"UPDATE OF {columns} ON {table}", drop + add + stale),
        ("unembed", f"DELETE ON {vectors}", f"DELETE FROM {signs} WHERE rowid = OLD.id;"),
    ):
        op.execute(f"CREATE TRIGGER {table}_{name} AFTER {event} BEGIN {body} END")
