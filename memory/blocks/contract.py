"""What any `BlockStore` must do. Give each of `CHECKS` an empty store; a fault raises."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

from memory.blocks.store import Block, BlockStore, Edit

_NOON = datetime(2027, 3, 2, 12, 0, 0, 250_000, tzinfo=UTC)
_TRIP = Block("旅行", "café 🎉\n\tline two", 3, "flux", _NOON, _NOON, "append-only", True, _NOON)


def _edit(version: int, minutes: int = 0) -> Edit:
    at = _NOON + timedelta(minutes=minutes)
    return Edit(version, "person", at, 1, bytes([0, 255, version]))


def _expect(found: object, wanted: object) -> None:
    # Not `assert`, which `python -O` drops.
    if found != wanted:
        raise AssertionError(f"The store gave {found!r}, not {wanted!r}.")


def an_unknown_block_is_no_fault(store: BlockStore) -> None:
    store.delete("trip")
    _expect((store.all(), store.get("trip")), ([], None))
    _expect((store.edits("trip", 1, 9), store.version_at("trip", _NOON)), ([], 0))


def a_block_comes_back_as_it_was_put(store: BlockStore) -> None:
    for block in (_TRIP, Block("bare")):
        store.put(block)
        _expect(store.get(block.label), block)
    _expect(sorted(store.all(), key=lambda block: block.label), [Block("bare"), _TRIP])


def putting_a_block_again_replaces_it_and_keeps_its_edits(store: BlockStore) -> None:
    store.put(_TRIP, [_edit(1)])
    store.put(Block(_TRIP.label))
    _expect((store.all(), store.edits(_TRIP.label, 1, 9)), ([Block(_TRIP.label)], [_edit(1)]))


def edits_come_back_in_order_and_within_the_range(store: BlockStore) -> None:
    store.put(_TRIP, [_edit(version) for version in range(12, 0, -1)])
    _expect(store.edits(_TRIP.label, 9, 11), [_edit(9), _edit(10), _edit(11)])
    _expect(store.edits(_TRIP.label, 12, 99), [_edit(12)])
    _expect(store.edits(_TRIP.label, 1, 0), [])


def putting_an_edit_again_replaces_it_alone(store: BlockStore) -> None:
    emptied = replace(_edit(2), update=b"")
    store.put(_TRIP, [_edit(1), _edit(2), _edit(3)])
    store.put(_TRIP, [emptied])
    _expect(store.edits(_TRIP.label, 1, 3), [_edit(1), emptied, _edit(3)])


def an_instant_gives_the_highest_version_made_by_then(store: BlockStore) -> None:
    store.put(_TRIP, [_edit(1, 0), _edit(2, 10), _edit(3, 10), _edit(4, 30), _edit(5, 20)])
    for minutes, version in ((-1, 0), (0, 1), (9, 1), (10, 3), (20, 5), (99, 5)):
        instant = (_NOON + timedelta(minutes=minutes)).astimezone(timezone(timedelta(hours=9)))
        _expect(store.version_at(_TRIP.label, instant), version)


def deleting_a_block_takes_its_edits_and_no_others(store: BlockStore) -> None:
    store.put(_TRIP, [_edit(1), _edit(2)])
    store.put(Block("other"), [_edit(1)])
    store.delete(_TRIP.label)
    _expect((store.all(), store.edits("other", 1, 9)), ([Block("other")], [_edit(1)]))
    store.put(_TRIP)
    _expect((store.edits(_TRIP.label, 1, 9), store.version_at(_TRIP.label, _NOON)), ([], 0))


CHECKS: tuple[Callable[[BlockStore], None], ...] = (
    an_unknown_block_is_no_fault,
    a_block_comes_back_as_it_was_put,
    putting_a_block_again_replaces_it_and_keeps_its_edits,
    edits_come_back_in_order_and_within_the_range,
    putting_an_edit_again_replaces_it_alone,
    an_instant_gives_the_highest_version_made_by_then,
    deleting_a_block_takes_its_edits_and_no_others,
)
