"""Clients, their projects and rates, the hours worked for them, and invoices."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    _table(
        "clients",
        _needed("name", sa.Text()),
        sa.Column("currency", sa.Text()),
        _needed("in_touch_at", sa.DateTime()),
        _needed("ended", sa.Boolean()),
    )
    _table("client_projects", _link("client_id", "clients"), _needed("name", sa.Text()))
    _table(
        "hourly_rates",
        _link("client_id", "clients", nullable=True),
        _link("project_id", "client_projects", nullable=True),
        _needed("since", sa.Date()),
        _needed("amount", sa.Text()),
        _needed("currency", sa.Text()),
    )
    _table(
        "invoices",
        _link("client_id", "clients", index=True),
        _needed("addressee", sa.Text()),
        sa.Column("number", sa.Text()),
        _needed("what", sa.Text()),
        _needed("issued_on", sa.Date()),
        sa.Column("sent_on", sa.Date()),
        sa.Column("due_on", sa.Date()),
        sa.Column("voided_on", sa.Date()),
        sa.Column("is_open", sa.Boolean(), nullable=False, index=True),
        _needed("amount", sa.Text()),
        _needed("currency", sa.Text()),
    )
    _table(
        "invoice_lines",
        _link("invoice_id", "invoices", index=True),
        _needed("text", sa.Text()),
        _needed("minutes", sa.Integer()),
        _needed("rate", sa.Text()),
        _needed("amount", sa.Text()),
    )
    _table(
        "invoice_payments",
        _link("invoice_id", "invoices", index=True),
        _needed("day", sa.Date()),
        _needed("amount", sa.Text()),
    )
    _table(
        "client_hours",
        _link("client_id", "clients", index=True),
        _link("project_id", "client_projects", "SET NULL", nullable=True),
        sa.Column("day", sa.Date(), nullable=False, index=True),
        _needed("minutes", sa.Integer()),
        _needed("note", sa.Text()),
        sa.Column("started_at", sa.DateTime()),
        _link("period_id", "focus_periods", "SET NULL", nullable=True, index=True),
        _needed("doubtful", sa.Boolean()),
        _link("invoice_id", "invoices", nullable=True, index=True),
    )


def _needed(name: str, kind: "sa.types.TypeEngine[Any]") -> "sa.Column[Any]":
    return sa.Column(name, kind, nullable=False)


def _link(
    name: str, table: str, ondelete: str | None = None, nullable: bool = False, index: bool = False
) -> "sa.Column[Any]":
    key = sa.ForeignKey(f"{table}.id", ondelete=ondelete)
    return sa.Column(name, sa.Integer(), key, nullable=nullable, index=index)


def _table(name: str, *columns: "sa.Column[Any]") -> None:
    key = sa.Column("id", sa.Integer(), primary_key=True)
    op.create_table(name, key, *columns, sqlite_autoincrement=True)
