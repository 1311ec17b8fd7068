import pytest


@pytest.fixture
def agent(person):
    async def calls(op, **args):
        return (await person.runtime.call(op, args, actor="momentum")).actions[0].result

    return calls


@pytest.fixture
def text_of(person):
    async def text_of(label, at=""):
        shown = await person.runtime.call("block.show", {"label": label, "at": at}, seen=False)
        return shown.actions[0].result["text"]

    return text_of
