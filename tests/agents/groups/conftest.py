import pytest


@pytest.fixture
async def modelled(new_person, provider):
    """Someone with a model, whose three tasks needed none."""
    person = await new_person(model=provider.openai)
    await person.says("i need to do the taxes, clean the oven and text Jo")
    assert provider.requests == []
    return person
