import pytest

from docs.dict_store import DictBlocks


@pytest.fixture(scope="session")
def new_store():
    return DictBlocks
