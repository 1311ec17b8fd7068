"""The manual's pages, and the examples in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# Its examples build a feature in a copy of the code: see tests/process/test_new_feature.py.
USERS_PAGES = [page for page in PAGES if page.stem != "adding-a-feature"]
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return [body for kind, body in _BLOCK.findall(page.read_text()) if kind == language]


def prose(page):
    return _BLOCK.sub("", page.read_text())


def spans(text):
    """What stands in backticks."""
    found = re.findall(r"(`+)(.+?)\1", text)
    return [words.strip().replace("\\|", "|") for _, words in found]


def column(page, *heads):
    """The spans in every column that has one of these heads."""
    found = []
    for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.MULTILINE):
        rows = [re.split(r"(?<!\\)\|", row) for row in table.splitlines()]
        for head, *cells in zip(*rows, strict=True):
            found += spans("\n".join(cells)) if head.strip() in heads else []
    return found
