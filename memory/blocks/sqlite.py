"""Blocks in Pattern's own database, as part of the running transaction."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime

from sqlalchemy import ForeignKey, Text, UniqueConstraint, delete, insert, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from memory.blocks.store import Access, Block, Edit
from memory.columns import Row, Unswept


class BlockRow(Row, Unswept):
    __tablename__ = "blocks"

    label: Mapped[str] = mapped_column(unique=True)
    text: Mapped[str]
    version: Mapped[int]
    author: Mapped[str | None]
    edited_at: Mapped[datetime | None]
    created_at: Mapped[datetime | None]
    access: Mapped[Access] = mapped_column(Text)
    pinned: Mapped[bool]
    loaded_until: Mapped[datetime | None]


class EditRow(Row, Unswept):
    __tablename__ = "block_edits"
    __table_args__ = (UniqueConstraint("block_id", "version"), Row.__table_args__)

    block_id: Mapped[int] = mapped_column(ForeignKey("blocks.id", ondelete="CASCADE"))
    version: Mapped[int]
    author: Mapped[str]
    at: Mapped[datetime]
    origin: Mapped[int]
    update: Mapped[bytes]


_BLOCKS = select(*(getattr(BlockRow, field.name) for field in fields(Block)))
_EDITS = select(*(getattr(EditRow, field.name) for field in fields(Edit))).join(BlockRow)


class SqliteBlockStore:
    def __init__(self, session: Session) -> None:
        self._session = session

    def all(self) -> list[Block]:
        return [Block(*row) for row in self._session.execute(_BLOCKS)]

    def get(self, label: str) -> Block | None:
        row = self._session.execute(_BLOCKS.where(BlockRow.label == label)).first()
        return Block(*row) if row else None

    def put(self, block: Block, edits: Sequence[Edit] = ()) -> None:
        known = update(BlockRow).filter_by(label=block.label)
        block_id = self._session.scalar(known.values(vars(block)).returning(BlockRow.id))
        if block_id is None:
            new = insert(BlockRow).values(vars(block))
            block_id = self._session.scalar(new.returning(BlockRow.id))
        if edits:
            rows = [vars(edit) | {"block_id": block_id} for edit in edits]
            self._session.execute(insert(EditRow).prefix_with("OR REPLACE"), rows)

    def delete(self, label: str) -> None:
        self._session.execute(delete(BlockRow).filter_by(label=label))

    def edits(self, label: str, first: int, last: int) -> list[Edit]:
        query = _EDITS.where(BlockRow.label == label, EditRow.version.between(first, last))
        return [Edit(*row) for row in self._session.execute(query.order_by(EditRow.version))]

    def version_at(self, label: str, instant: datetime) -> int:
        # By version, not by time: a late message or a clock put back makes the two disagree.
        query = select(EditRow.version).join(BlockRow).order_by(EditRow.version.desc()).limit(1)
        made = query.where(BlockRow.label == label, EditRow.at <= instant)
        return self._session.scalar(made) or 0
