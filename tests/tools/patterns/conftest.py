from datetime import timedelta

import pytest

CALLS = [
    "still haven't rung the dentist, i hate making phone calls",
    "let the bank go to voicemail and never called back",
    "picked up the phone to ring the garage and chickened out",
]


@pytest.fixture
def tell():
    async def tell(person, *texts):
        """Say each on a day of its own, leaving out the ticks between."""
        for text in texts:
            person.simulation.clock.instant += timedelta(days=1)
            await person.says(text)

    return tell


@pytest.fixture
def calls():
    return CALLS


@pytest.fixture
async def caller(new_person, tell):
    """With the real embedder, and three tellings of one habit."""
    person = await new_person(embedder="default")
    await tell(person, CALLS[0], "my cousin has opened a bakery in town", *CALLS[1:])
    return person
