from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from memory.blocks import erasing, versions
from memory.blocks.store import Block

NOW = datetime(2027, 3, 2, tzinfo=UTC)
PIECES = ["a", "b", "é", "e\u0301", "🎉", "👩‍👩‍👧", "護照", "。", " ", " ", "\n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def written(store, texts):
    block = Block("trip")
    for text in texts:
        block = versions.record(store, block, text, "person", NOW)
    return block


@settings(max_examples=150)
@given(texts=st.lists(TEXTS, max_size=10))
def test_every_version_comes_back_exactly(new_store, texts):
    written(store := new_store(), texts)
    assert [versions.text_at(store, "trip", v) for v in range(len(texts) + 1)] == ["", *texts]


@settings(max_examples=100)
@given(texts=st.lists(TEXTS, min_size=1, max_size=8), words=st.sampled_from(["ab", "🎉", "護照"]))
def test_erased_words_are_in_no_version(new_store, texts, words):
    written(store := new_store(), texts)
    assert bool(erasing.erase(store, words)) == any(words in text for text in texts)
    after = [versions.text_at(store, "trip", v) for v in range(1, len(texts) + 1)]
    assert store.get("trip").text == after[-1]
    assert all(words not in new for new in after)
    assert all(old == new for old, new in zip(texts, after, strict=True) if words not in old)


def test_a_version_never_takes_more_than_one_document_to_load(new_store):
    texts = [f"護照 {number} 🎉" for number in range(2 * versions.EDITS_PER_DOCUMENT + 5)]
    written(store := new_store(), texts)
    for version, text in enumerate(texts, 1):
        assert versions.text_at(store, "trip", version) == text
        assert len(versions.leading_to(store, "trip", version)) <= versions.EDITS_PER_DOCUMENT
