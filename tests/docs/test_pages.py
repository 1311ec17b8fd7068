"""The manual's links lead somewhere, and what it names exists."""

import re

import pytest

from tests.docs.manual import PAGES, ROOT, column, prose, spans
from tools.operation import OPERATIONS
from tools.registry import load_features

SOURCE_PATH = re.compile(
    r"(agents|benchmarks|constellation|memory|scripts|tests|tools)/[a-z0-9_./-]+"
)


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_its_file_and_heading(page):
    for path, anchor in links(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = {ROOT / path for path, _ in links(PAGES[0])}
    assert [page.name for page in PAGES[1:] if page not in linked] == []


def test_every_source_file_that_is_named_exists():
    named = {found[0] for page in PAGES for found in SOURCE_PATH.finditer(page.read_text())}
    missing = [path for path in named if not (ROOT / path.rstrip(".")).exists()]
    # The reader makes that feature.
    assert [path for path in missing if "lending" not in path] == []


def test_every_operation_that_is_listed_exists_and_takes_its_arguments():
    load_features()
    page = ROOT / "docs/operations.md"
    rows = re.findall(r"^\| (`.*?) \|(.*?)\|", page.read_text(), re.MULTILINE)
    assert {name for names, _ in rows for name in spans(names)} == set(column(page, "Operation"))
    for names, arguments in rows:
        functions = [OPERATIONS[name].function for name in spans(names)]
        taken = {argument for each in functions for argument in each.__annotations__}
        assert set(spans(arguments)) <= taken, names
