"""Every command and option that the manual names exists, and its settings can be loaded."""

import re
import tomllib

import click
import pytest

from agents.offline.meanings import Hint, Meaning
from constellation.cli import pattern
from constellation.config import load_settings
from constellation.config_sections import ConfigError
from constellation.home import Home
from tests.docs.manual import ROOT, USERS_PAGES, blocks, column, prose, spans

CONFIGS = {
    f"{page.stem}-{place}": block
    for page in USERS_PAGES
    for place, block in enumerate(blocks(page, "toml"), 1)
    if page.stem != "understanding"
}


def commands_in(page):
    found = spans(prose(page)) + "".join(blocks(page, "sh")).splitlines()
    # A column headed `pattern memory …` holds the rest of each command.
    for head in re.findall(r"\| (`pattern [a-z ]+ …`) \|", prose(page)):
        found += [head.strip("`").replace("…", rest) for rest in column(page, head)]
    return [line.partition(" #")[0] for line in found if line.startswith("pattern ")]


def check(line):
    ctx = click.Context(pattern, **pattern.context_settings)
    words = line.split()[1:]
    while words and isinstance(ctx.command, click.Group) and re.fullmatch("[a-z][a-z-]*", words[0]):
        command = ctx.command.get_command(ctx, words.pop(0))
        assert command, line
        ctx = click.Context(command, ctx)
    options = {name for each in ctx.command.get_params(ctx) for name in each.opts}
    assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(words))) <= options, line


@pytest.mark.parametrize("page", USERS_PAGES, ids=lambda page: page.name)
def test_every_command_and_option_exists(page):
    for line in commands_in(page):
        check(line)


@pytest.mark.parametrize("line", ["pattern remind", "pattern memory burn", "pattern tasks [--csv]"])
def test_one_that_does_not_exist_is_noticed(line):
    with pytest.raises(AssertionError):
        check(line)


@pytest.mark.parametrize("name", CONFIGS)
def test_every_example_of_settings_loads(tmp_path, name):
    home = Home.at(tmp_path)
    home.config_file.write_text(CONFIGS[name])
    settings = load_settings(home)
    assert set(tomllib.loads(CONFIGS[name])) <= {*settings.sections, *settings.model_fields_set}


def test_the_example_of_a_fault_is_what_pattern_says(tmp_path):
    home = Home.at(tmp_path)
    home.config_file.write_text('timezone = "Europe/London"')
    with pytest.raises(ConfigError) as refusal:
        load_settings(home)
    [shown] = blocks(ROOT / "docs/configuration.md", "")
    assert shown.strip().endswith(str(refusal.value).removeprefix(str(tmp_path)))


def test_the_classifiers_example_has_the_keys_of_a_real_one():
    [block] = blocks(ROOT / "docs/understanding.md", "toml")
    written = tomllib.loads(block)
    assert Meaning(**written["meaning"][0]).call == "task.shelve"
    assert Hint(**written["hint"][0]).say
