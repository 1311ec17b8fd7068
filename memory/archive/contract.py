"""What any `ArchiveStore` must do. Run each of `CHECKS` on an empty store; it asserts."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

from memory.archive.store import INSIGHT, NOTE, ArchiveStore, Embedding, Entry, Filter, Space

Check = Callable[[ArchiveStore], None]

CHECKS: list[Check] = []

_NOON = datetime(2027, 3, 2, 12, tzinfo=UTC)
_ANY = Filter()
_NORTH, _EAST = Embedding("a", [1.0, -0.1, -0.1]), Embedding("a", [-0.1, 1.0, -0.1])


def _check(check: Check) -> Check:
    CHECKS.append(check)
    return check


def _keep(store: ArchiveStore, text: str, days: int = 0) -> Entry:
    return store.put(Entry(NOTE, text, _NOON + timedelta(days=days)))


def _texts(entries: Iterable[Entry]) -> list[str]:
    return [entry.text for entry in entries]


@_check
def an_entry_comes_back_as_it_was_put(store: ArchiveStore) -> None:
    at = datetime(2027, 3, 2, 9, 0, 0, 5, tzinfo=timezone(timedelta(hours=9)))
    entry = Entry(INSIGHT, " Café\n护照 🎂 ", at, "flux", 0, ("a", "é"), "Title", "/a.md", 7)
    kept = store.put(entry)
    assert kept.id and kept == replace(entry, id=kept.id)
    assert store.listed(_ANY) == [kept]


@_check
def ids_count_up_and_are_never_given_out_again(store: ArchiveStore) -> None:
    first, second = _keep(store, "one"), _keep(store, "two")
    store.remove(second.id)
    assert (second.id, _keep(store, "three").id) == (first.id + 1, first.id + 2)
    assert store.put(second) == second


@_check
def the_newest_are_listed_first(store: ArchiveStore) -> None:
    for text, days in (("middle", 1), ("old", 0), ("new", 2), ("newest", 2)):
        _keep(store, text, days)
    assert _texts(store.listed(_ANY, 3)) == ["newest", "new", "middle"]
    assert store.count(_ANY) == 4


@_check
def every_filter_narrows_every_lookup(store: ArchiveStore) -> None:
    wanted = store.put(Entry(INSIGHT, "key one", _NOON, "flux", tags=("home",), origin="/a.md"))
    store.put_vector(wanted, _EAST)
    for number in range(12):
        store.put_vector(_keep(store, "key key", days=1 if number % 2 else -1), _NORTH)
    for where in (
        Filter(kind=INSIGHT),
        Filter(author="flux"),
        Filter(since=_NOON, until=_NOON + timedelta(days=1)),
        Filter(tag="home"),
        Filter(origin="/a.md"),
        Filter(text="key one"),
        Filter(ids=(wanted.id, 999)),
    ):
        assert store.listed(where) == [wanted] and store.count(where) == 1
        assert store.with_words(["key"], where, 1) == [wanted]
        assert store.nearest(_NORTH, where, 1) == [wanted]
    assert store.listed(Filter(ids=())) == []


@_check
def words_are_found_in_the_text_the_title_and_the_tags(store: ArchiveStore) -> None:
    entry = store.put(
        Entry(NOTE, "Wi-Fi 我的护照在抽屉 cake🎂", _NOON, tags=("home",), title="Flat")
    )
    _keep(store, "something else")
    for word in ("wifi", "护照", "🎂", "cake", "home", "flat"):
        assert store.with_words([word, "absent"], _ANY, 5) == [entry], word
        assert store.frequency([word, "absent"]) == 1
    assert store.with_words(["照护"], _ANY, 5) == []


@_check
def more_of_the_words_come_first(store: ArchiveStore) -> None:
    for text in ("blue car", "blue pot", "red car", "one", "two", "three"):
        _keep(store, text)
    assert _texts(store.with_words(["blue", "pot"], _ANY, 1)) == ["blue pot"]


@_check
def no_word_is_syntax(store: ArchiveStore) -> None:
    _keep(store, "plain")
    for words in ([], [""], ['"'], ["AND"], ["a:b", "*", "(", "-", "\0"], ["%"]):
        assert store.with_words(words, _ANY, 5) == [] and store.frequency(words) == 0


@_check
def vectors_are_compared_by_cosine(store: ArchiveStore) -> None:
    north, east, waiting = _keep(store, "north"), _keep(store, "east"), _keep(store, "waiting")
    assert store.space() is None and store.unembedded(2) == [waiting, east]
    store.put_vector(north, Embedding("a", [5 * value for value in _NORTH.values]))
    store.put_vector(east, _EAST)
    assert store.unembedded(5) == [waiting]
    assert store.nearest(_NORTH, _ANY, 5) == [north, east]
    cosines = store.similarities(_NORTH, [north.id, waiting.id])
    assert list(cosines) == [north.id] and abs(cosines[north.id] - 1) < 0.01


@_check
def vectors_of_two_spaces_never_mix(store: ArchiveStore) -> None:
    first, second = _keep(store, "one"), _keep(store, "two")
    for other in (Embedding("b", _NORTH.values), Embedding("a", [1.0] * 20)):
        store.put_vector(first, _NORTH)
        assert store.nearest(other, _ANY, 5) == [] and store.similarities(other, [first.id]) == {}
        store.put_vector(second, other)
        assert store.space() == Space(other.model, len(other.values))
        assert store.nearest(other, _ANY, 5) == [second] and store.unembedded(5) == [first]
    store.drop_vectors()
    assert store.space() is None and store.unembedded(5) == [second, first]


@_check
def nothing_of_a_replaced_or_removed_entry_is_found(store: ArchiveStore) -> None:
    replaced, removed = _keep(store, "drawer"), _keep(store, "drawer too")
    for entry in (replaced, removed):
        store.put_vector(entry, _NORTH)
    new = store.put(replace(replaced, text="safe"))
    store.remove(removed.id)
    store.remove(removed.id)
    # These were being embedded as the change was made.
    for entry in (replaced, removed):
        store.put_vector(entry, _NORTH)
    assert store.with_words(["drawer"], _ANY, 5) == [] and store.nearest(_NORTH, _ANY, 5) == []
    assert store.listed(_ANY) == store.unembedded(5) == store.with_words(["safe"], _ANY, 5) == [new]
