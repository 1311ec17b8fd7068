"""The generated parts of the manual say what the code does."""

import re

import pytest

from scripts import references
from tools.operation import OPERATIONS
from tools.registry import load_features


@pytest.mark.parametrize("name", references.PAGES)
def test_the_reference_is_fresh(name):
    written = (references.DOCS / name).read_text()
    assert written == references.fresh(name), "run .venv/bin/python scripts/references.py"


def test_no_tool_is_described_by_an_argument_that_it_refuses():
    load_features()
    for operation in OPERATIONS.values():
        named = re.findall(r"`(\w+)`", operation.function.__doc__) if operation.tool else ()
        assert not set(named) & set(operation.withheld), operation.name
