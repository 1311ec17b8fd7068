import pytest

from memory.errors import PatternError


async def test_a_block_is_found_by_what_it_says_now_even_when_archived(person):
    await person.calls("block.create", label="trip", text="ferry to Timbuktu")
    await person.calls("block.replace", label="trip", old="Timbuktu", new="Zanzibar")
    await person.calls("block.archive", label="trip")
    [hit] = (await person.calls("search", query="zanzibar", kind="blocks"))["hits"]
    assert (hit["kind"], hit["title"], hit["text"]) == ("block", "trip", "ferry to Zanzibar")
    assert (await person.calls("search", query="timbuktu"))["hits"] == []
    assert (await person.says("search ferry")).text.startswith("Your trip block")


@pytest.mark.parametrize("limit", [0, -1, 1001, 10**30])
async def test_a_search_has_a_bounded_limit(person, limit):
    with pytest.raises(PatternError, match="limit"):
        await person.calls("search", query="ferry", limit=limit)
