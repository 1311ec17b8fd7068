"""Rewrites the manual's references from the code: commands, settings and MCP tools.

Usage: .venv/bin/python scripts/references.py

A command's words are its help, a tool's are its docstring, and a setting's are the docstring
under its field. Those are read from the source here, so that Pattern pays nothing for them.
"""

import ast
import inspect
import itertools
import json
import sys
from datetime import time
from pathlib import Path
from typing import get_args, get_origin

import click
from pydantic import BaseModel, RootModel

from constellation.cli import pattern
from constellation.config import KEYS, Settings
from constellation.config_sections import known_sections
from constellation.mcp.gateway import offered
from constellation.mcp.settings import McpSettings
from tools.areas import Area
from tools.registry import load_features

DOCS = Path(__file__).parent.parent / "docs"
MARK = "<!-- The rest of this page is written by scripts/references.py, from the code. -->\n"
LIMITS = {"gt": "over", "ge": "at least", "le": "at most", "max_length": "up to"}


def table(title, heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in line] for line in lines]
    return f"\n### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in cells)


def commands():
    root = click.Context(pattern, info_name="pattern", **pattern.context_settings)
    names = pattern.list_commands(root)
    rows = {name: list(command_rows(pattern.get_command(root, name), name, root)) for name in names}
    alone = [each[0] for each in rows.values() if len(each) == 1]
    heads = ["Command", "Does"]
    return table("Single commands", heads, alone) + "".join(
        table(f"pattern {name}", heads, each) for name, each in rows.items() if len(each) > 1
    )


def command_rows(command, name, parent):
    if command.hidden:
        return
    ctx = click.Context(command, parent, name)
    is_group = isinstance(command, click.Group)
    if not is_group or command.invoke_without_command:
        usage, options = [ctx.command_path], []
        for each in command.params:
            if isinstance(each, click.Argument):
                usage += each.get_usage_pieces(ctx)
            elif "--json" in each.opts:
                usage.append("[--json]")
            elif record := each.get_help_record(ctx):
                spelling = record[0].replace("INTEGER RANGE", "N")
                options.append(f"`{spelling}`: {option_help(each, ctx)}")
        words = inspect.cleandoc(command.help).split("\b")[0]
        yield f"`{' '.join(usage)}`", "<br>".join([words.strip(), *options])
    for child in command.list_commands(ctx) if is_group else ():
        yield from command_rows(command.get_command(ctx, child), child, ctx)


def option_help(option, ctx):
    if not option.help:
        raise ValueError(f"{ctx.command_path} {option.opts[0]} has no help.")
    notes = ["required"] * option.required
    if type(option.default) in (int, str) and str(option.default) not in option.help:
        notes.append(f"default {option.default}")
    if isinstance(option.type, click.IntRange) and option.type.max:
        notes.append(f"at most {option.type.max:,}")
    return option.help + (f" ({', '.join(notes)})" if notes else "")


def settings():
    heads = ["Setting", "Default", "Meaning"]
    tables = [table("General", heads, [setting_row(Settings, key, key) for key in KEYS])]
    for name, model in sorted(known_sections().items()):
        tables.append(table(f"[{name}]", heads, setting_rows(model)))
    return "".join(tables)


def setting_rows(model, prefix=""):
    for name, field in model.model_fields.items():
        key = prefix if issubclass(model, RootModel) else f"{prefix}{name}."
        if get_origin(field.annotation) is not dict:
            yield setting_row(model, name, key.rstrip("."))
        elif is_model(value := get_args(field.annotation)[1]):
            yield from setting_rows(value, f"{key}NAME.")
        else:
            yield setting_row(model, name, f"{key}NAME")
    if model.model_config.get("extra") == "allow":
        others = inspect.get_annotations(model)["__pydantic_extra__"]
        yield from setting_rows(get_args(others)[1], f"{prefix}NAME.")


def is_model(annotation):
    return get_origin(annotation) is None and issubclass(annotation, BaseModel)


def setting_row(model, name, key):
    field = model.model_fields[name]
    default = "required" if field.is_required() else field.get_default(call_default_factory=True)
    meaning = field.description or docstring_under(model, name)
    limits = [
        f"{words} {getattr(each, limit):,}" + " characters" * (limit == "max_length")
        for each in field.metadata
        for limit, words in LIMITS.items()
        if hasattr(each, limit) and get_origin(field.annotation) is not dict
    ]
    shown = default if field.is_required() else as_toml(default)
    return f"`{key}`", shown, meaning + (f" ({', '.join(limits)})" if limits else "")


def docstring_under(model, name):
    owner = next(each for each in model.__mro__ if name in inspect.get_annotations(each))
    body = ast.parse(inspect.getsource(owner)).body[0].body
    for field, after in itertools.pairwise(body):
        if isinstance(field, ast.AnnAssign) and field.target.id == name:
            if isinstance(after, ast.Expr):
                return after.value.value
            break
    raise ValueError(f"{owner.__name__}.{name} needs a docstring under it, for the manual.")


def as_toml(value):
    if isinstance(value, time):
        value = value.isoformat("minutes")
    elif isinstance(value, frozenset):
        value = sorted(value)
    return "" if value in (None, "", (), [], {}) else f"`{json.dumps(value)}`"


def tools():
    load_features()
    tables = []
    for area in get_args(Area):
        rows = [tool_row(tool) for tool in offered(McpSettings(read=[area], write=[area]))]
        tables.append(table(area, ["Tool", "Needs", "Does"], sorted(rows, key=lambda r: r[1])))
    return "".join(tables)


def tool_row(tool):
    schema = tool["inputSchema"]
    names = [name + "?" * (name not in schema.get("required", ())) for name in schema["properties"]]
    needs = "read" if tool["annotations"]["readOnlyHint"] else "write"
    return f"`{tool['name']}({', '.join(names)})`", needs, tool["description"]


PAGES = {"commands.md": commands, "configuration.md": settings, "mcp.md": tools}


def fresh(name):
    """The page as it should be."""
    by_hand, mark, _ = (DOCS / name).read_text().partition(MARK)
    if not mark:
        sys.exit(f"docs/{name} has lost this line: {MARK}")
    return by_hand + MARK + PAGES[name]()


if __name__ == "__main__":
    for name in PAGES:
        (DOCS / name).write_text(fresh(name))
