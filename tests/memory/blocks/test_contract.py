import pytest

from memory.blocks.contract import CHECKS


@pytest.mark.parametrize("check", CHECKS)
async def test_the_database_keeps_the_contract(person, check):
    await person.runtime.transactions.run(lambda ctx: check(ctx.blocks))


@pytest.mark.parametrize("check", CHECKS)
def test_a_dictionary_keeps_the_contract(new_store, check):
    check(new_store())


def test_a_store_that_forgets_to_delete_is_caught(new_store):
    class Hoarder(new_store):
        def delete(self, label):
            self._blocks.pop(label, None)

    with pytest.raises(AssertionError):
        for check in CHECKS:
            check(Hoarder())
