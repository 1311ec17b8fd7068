"""Indexes that keep turns and ticks from reading years of rows."""

from alembic import op

revision = "0019"
down_revision = "0018"

INDEXES = {
    "ix_occurrences_at": ("occurrences", ["at"]),
    "ix_tasks_state_closed": ("tasks", ["state", "closed_at"]),
    "ix_doses_turn": ("doses", ["reminder_id", "slot"]),
    "ix_care_entries_at": ("care_entries", ["at"]),
    "ix_nudges_topic_sent": ("nudges", ["topic", "sent_at"]),
    "ix_nudges_topic_held": ("nudges", ["topic", "held_at"]),
    "ix_client_hours_client_day": ("client_hours", ["client_id", "day"]),
    "ix_client_hours_client_invoice": ("client_hours", ["client_id", "invoice_id", "day"]),
    "ix_client_hours_client_period": ("client_hours", ["client_id", "period_id"]),
    "ix_invoices_client_open": ("invoices", ["client_id", "is_open"]),
}
# Each is the start of one of those.
REPLACED = [
    "ix_tasks_state",
    "ix_doses_reminder_id",
    "ix_client_hours_client_id",
    "ix_invoices_client_id",
]


def upgrade() -> None:
    for name, (table, columns) in INDEXES.items():
        op.create_index(name, table, columns)
    for name in REPLACED:
        op.drop_index(name)
