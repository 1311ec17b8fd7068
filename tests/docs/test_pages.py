"""The manual's examples work, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


async def test_the_exchange_in_the_readme_is_what_pattern_says(person):
    exchange = re.search(r"```text\n(.*?)```", PAGES[0].read_text(), re.DOTALL)[1]
    for said, answer in re.findall(r"^you +(.*)\n((?:(?!you ).*\n)+)", exchange, re.MULTILINE):
        reply = await person.says(said)
        assert answer.split()[0].lower() == reply.agent
        assert reply.text.startswith("\n".join(line[9:] for line in answer.splitlines()))


async def test_each_table_of_things_to_say_is_understood_from_top_to_bottom(person):
    page = (ROOT / "docs/things-to-say.md").read_text()
    tables = re.findall(r"\| To \| Say \|\n((?:\|.*\n)+)", page)
    examples = re.findall(r"`(.*?)`", "".join(tables))
    assert len(examples) > 20
    for example in examples:
        assert (await person.says(example)).actions, example


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("name", ["architecture.md", "adding-a-feature.md"])
def test_every_source_file_that_the_map_names_is_there(name):
    page = (ROOT / "docs" / name).read_text()
    paths = re.findall(r"`((?:agents|constellation|memory|scripts|tests|tools)/[\w/.]+)`", page)
    assert paths and [p for p in paths if "lending" not in p and not (ROOT / p).exists()] == []
