"""Drafts the next migration from what the tables have that the migrations don't make.

A renamed column comes out as one dropped and one added, so read the draft.

Usage: .venv/bin/python scripts/new_migration.py NAME
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext
from sqlalchemy import TypeDecorator

from constellation import migrations
from memory import db
from memory.columns import Row
from tools.registry import load_features

TEMPLATE = '''"""{title}."""

import sqlalchemy as sa
from alembic import op

revision = "{revision}"
down_revision = "{previous}"


def upgrade() -> None:
    {steps}
'''


def missing_steps():
    load_features()
    with TemporaryDirectory() as folder:
        migrations.migrate(database := Path(folder, "pattern.db"))
        engine = db.connect(database)
        with engine.connect() as connection:
            context = MigrationContext.configure(connection, opts={"include_name": is_ours})
            steps = produce_migrations(context, Row.metadata).upgrade_ops
        engine.dispose()
    return steps


def is_ours(name, kind, _parents):
    """The search indexes are tables too, which no class describes."""
    return kind != "table" or name in Row.metadata.tables


def as_stored(kind, item, _context):
    """A migration must not change when a type of ours does, so it names the one underneath."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    return False


@click.command(help=__doc__.partition("\n")[0])
@click.argument("name")
def main(name):
    if not name.isidentifier():
        raise click.BadParameter("use letters, digits and underscores.", param_hint="NAME")
    steps = missing_steps()
    if steps.is_empty():
        raise click.ClickException("The migrations already make every table and column.")
    code = render_python_code(steps, render_as_batch=True, render_item=as_stored)
    previous = migrations.formats()[-1]
    revision = f"{int(previous) + 1:04}"
    path = migrations.HISTORY / "versions" / f"{revision}_{name}.py"
    path.write_text(
        TEMPLATE.format(
            title=name.replace("_", " ").capitalize(),
            revision=revision,
            previous=previous,
            steps="\n".join(line for line in code.splitlines() if "# ###" not in line).strip(),
        )
    )
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)
    print(path)


if __name__ == "__main__":
    main()
