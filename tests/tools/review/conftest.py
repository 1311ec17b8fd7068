import pytest

from tools.attention.tables import Decision
from tools.patterns import store


@pytest.fixture
def finish():
    async def finish(person, *titles):
        for title in titles:
            await person.calls("task.add", title=title)
            await person.says("done")

    return finish


@pytest.fixture
async def busy(new_person, finish):
    """With something for every section. No pass runs, so the planted patterns stay."""
    person = await new_person(patterns={"enabled": False})
    await finish(person, "email the landlord", "pick up Vyvanse30 refill")
    for text in [
        "new client Acme",
        "new client Bluebird",
        "4h on Acme",
        "90 min on Bluebird",
        "i thought the report would take 1h but it took 2h",
        "had lunch",
        *["energy 8/10"] * 3,
    ]:
        await person.says(text)

    def plant(ctx):
        for topic, answers in {"water": [1, 1, 0], "food": [0, 0, 0]}.items():
            for n, acted in enumerate(answers):
                ctx.save(Decision(topic=topic, occasion=f"{n}", sent_at=ctx.now, acted_on=acted))
        for key, text in enumerate(["Mondays drag.", "Forms wait for weeks."]):
            signs = [store.Sign(text="skipped my elvanse", at=ctx.now, place="")]
            found = {"category": "energy", "text": text, "strength": 0.9 - key / 10}
            store.suggest(
                ctx, store.Finding(source="record", key=f"{key}", evidence=signs, **found)
            )

    await person.runtime.transactions.run(plant)
    return person
