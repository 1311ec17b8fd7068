import pytest


@pytest.fixture
async def person(new_person):
    """With the real embedder."""
    return await new_person(embedder="default")


@pytest.fixture
def found(person):
    async def texts(query, **filters):
        return [
            hit["text"] for hit in (await person.calls("search", query=query, **filters))["hits"]
        ]

    return texts


@pytest.fixture
def notes(person):
    async def texts():
        listed = await person.runtime.call("recall.list", {}, seen=False)
        return [note["text"] for note in listed.actions[0].result["notes"]]

    return texts
