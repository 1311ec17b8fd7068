"""What every table has in common."""

from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import JSON, ColumnElement, DateTime, Dialect, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, InstrumentedAttribute, Mapped, mapped_column


class Instant(TypeDecorator[datetime]):
    """A moment in time: aware in Python, UTC in the file."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        if value.tzinfo is None:
            raise ValueError("An instant needs a zone.")
        return value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def is_set(instant: InstrumentedAttribute[datetime | None]) -> ColumnElement[bool]:
    """As IS NOT NULL, for which SQLite would read the whole table and not the column's index."""
    return instant >= datetime.min.replace(tzinfo=UTC)


class Row(DeclarativeBase):
    # Named constraints, because SQLite migrations can only alter what has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(column_0_label)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        datetime: Instant,
        dict[str, Any]: JSON(none_as_null=True),
        list[int]: JSON(none_as_null=True),
        list[str]: JSON(none_as_null=True),
        list[dict[str, Any]]: JSON(none_as_null=True),
    }
    # An id is never given out twice, so an old button or "that one" can't hit a new row.
    __table_args__: Any = {"sqlite_autoincrement": True}  # noqa: RUF012

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


class Undoable:
    """Marks a table whose changes go into the undo journal."""


class Unswept:
    """Marks a table that erasing passes over: it has no words, or code of its own erases them."""


# Erasing reads every other text and JSON column as the person's words, and deletes the row that
# has them. These, given as a column's `info`, say otherwise.
# The program's own words, such as a zone's name. A column typed as a `Literal` needs no mark.
OWN_WORDS = {"erasing": "own words"}
# The row stays, and loses the lines of this text or the items of this list that have the words.
BY_LINE = {"erasing": "by line"}
# As `BY_LINE`, for a list that the row can't do without: if no item is left, the row goes.
BY_ITEM = {"erasing": "by item"}
# On a foreign key: the row that it points to is there only for this one, and goes with it.
OWNS = {"erasing": "owns"}
