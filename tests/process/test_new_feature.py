"""The feature in docs/adding-a-feature.md works everywhere, with no edit outside its folder."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/adding-a-feature.md").read_text()
# Those that go through every operation, phrase, example or table.
CENSUSES = [
    "tests/agents/offline/test_phrases.py::test_every_phrase_names_things_that_exist",
    "tests/agents/offline/test_phrases.py::test_every_operation_is_looked_after_by_exactly_one_agent",
    "tests/agents/offline/test_examples.py::test_the_weights_were_built_from_these_examples",
    "tests/constellation/test_migrations.py::test_the_migrations_make_what_the_models_describe",
    "tests/constellation/data/test_exports.py::test_no_table_or_column_is_missed",
    "tests/tools/erasing/test_rows.py",
]


@pytest.fixture
def install(install, tmp_path):
    """A copy of the tree, with the page's files."""
    tree = shutil.copytree(install, tmp_path / "tree")
    for folder in ("tests", "scripts", "docs"):
        shutil.copytree(ROOT / folder, tree / folder)
    for name, text in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE):
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(text)
    return tree


def test_the_example_feature_works_on_every_surface(install, pattern):
    def python(*args):
        done = subprocess.run(
            [sys.executable, *args], cwd=install, env=pattern.env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    scripts = re.findall(r"^\.venv/bin/python (.*)", PAGE, re.MULTILINE)
    migration, _ = (python(*line.split()) for line in scripts)
    assert "pattern lent" in (install / "docs/commands.md").read_text()
    assert "nudge_after_days" in (install / "docs/configuration.md").read_text()
    python("-m", "ruff", "check", "tools/lending", migration)
    python("-m", "ruff", "format", "--check", "tools/lending", migration)

    # Beside Discord's fixtures, which it needs.
    surfaces = install / "tests/constellation/channels/discord/test_lending.py"
    shutil.copy(Path(__file__).with_name("lending_surfaces.py"), surfaces)
    own = ["--basetemp", pattern.cwd / "inner", "tests/tools/lending", surfaces]
    python("-m", "pytest", "-q", *own, *CENSUSES)

    pattern.say("I lent Sam my drill")
    assert pattern.json("lent") == {"things": ["drill"]}
