"""A feature's tables are swept with no word from the feature."""

from typing import Any, Literal

import pytest
from sqlalchemy import JSON, ForeignKey, MetaData, Text, create_engine, select
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from memory.columns import BY_LINE, OWN_WORDS, Row, Unswept
from tools.calls import Ref
from tools.erasing import rows
from tools.erasing.matching import whole
from tools.registry import load_features


class Other(DeclarativeBase):
    metadata = MetaData()
    id: Mapped[int] = mapped_column(primary_key=True)


class Pet(Other):
    __tablename__ = "pets"
    details: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    state: Mapped[Literal["rex", "fed"] | None] = mapped_column(Text)
    zone: Mapped[str] = mapped_column(default="", info=OWN_WORDS)
    tricks: Mapped[list[str]] = mapped_column(JSON, default=list, info=BY_LINE)

    @property
    def ref(self):
        return Ref("pet", self.id)


class Walk(Other):
    __tablename__ = "walks"
    dog: Mapped[int | None] = mapped_column(ForeignKey("pets.id"))
    friend: Mapped[int | None] = mapped_column(ForeignKey("pets.id", ondelete="SET NULL"))
    pet_id: Mapped[int | None]
    about: Mapped[str | None]


@pytest.fixture
def session(monkeypatch):
    monkeypatch.setattr(rows, "Row", Other)
    engine = create_engine("sqlite://")
    Other.metadata.create_all(engine)
    with Session(engine) as session:
        yield session
    engine.dispose()


def test_a_row_goes_with_what_hangs_on_it_and_marked_columns_are_spared(session):
    session.add(Pet(id=1, details={"names": ['"Big"\nRex']}))
    session.add(Pet(id=2, details={"rex": 1}, state="rex", zone="rex", tricks=["sit", "bite Rex"]))
    session.add_all([Walk(dog=1), Walk(pet_id=1), Walk(about="pet:1"), Walk(id=9, dog=2, friend=1)])
    session.flush()
    rows.erase(session, rows.find(session, whole("rex"), set()))
    assert session.execute(select(Pet.id, Pet.tricks)).all() == [(2, ["sit"])]
    assert session.scalars(select(Walk.id)).all() == [9]


def test_no_feature_leaves_its_tables_out():
    load_features()
    for mapper in Row.registry.mappers:
        table = mapper.class_
        if issubclass(table, Unswept) and not table.__module__.startswith("memory."):
            # It may only if it has no words, and each row goes with the thing that it is from.
            assert rows._with_words(mapper.local_table, mapper) == [], table
            assert {key.ondelete for key in mapper.local_table.foreign_keys} == {"CASCADE"}, table
