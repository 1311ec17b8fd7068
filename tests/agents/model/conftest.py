import pytest


@pytest.fixture
async def person(new_person, provider):
    return await new_person(model=provider.openai)


@pytest.fixture(params=["openai", "anthropic"])
def either(request, provider, monkeypatch):
    """The `[model]` section for each real client in turn."""
    return provider.openai if request.param == "openai" else provider.anthropic(monkeypatch)
