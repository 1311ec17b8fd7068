"""All that is offered to programs: for each name, what it takes, needs and gives."""

import dataclasses
import inspect
from typing import get_args, get_type_hints

import click
from pydantic import BaseModel, RootModel

import constellation
from constellation.cli import pattern
from constellation.config import KEYS, OTHER_VARIABLES
from constellation.config_sections import known_sections
from constellation.mcp import gateway
from tools.operation import OPERATIONS
from tools.registry import load_features

# Those that the manual offers to `Pattern.call` and to scripts.
DOCUMENTED = (
    "block.append block.archive block.create block.diff block.history block.list block.load "
    "block.pin block.preview block.protect block.rename block.replace block.rollback block.show "
    "block.swap block.view block.write care.log erase.confirm erase.preview held pattern.list "
    "recall.amend recall.correct recall.delete recall.insert recall.list recall.read "
    "reminder.add reminder.list search task.add task.done task.list time.resolve"
).split()


def offered():
    load_features()
    surface = dict(_commands(pattern, "pattern", click.Context(pattern)))
    surface["variables"] = _entry(OTHER_VARIABLES)
    surface["config"] = _entry(KEYS)
    surface |= {f"config [{n}]": _entry(_keys(model)) for n, model in known_sections().items()}
    surface |= {f"mcp {name}": _operation(o) for name, o in gateway.served().items()}
    surface |= {f"operation {name}": _operation(OPERATIONS[name]) for name in DOCUMENTED}
    for name in constellation.__all__:
        surface |= _export(f"constellation.{name}", getattr(constellation, name))
    return dict(sorted(surface.items()))


def breaks(released, now):
    """Each way in which a program written against `released` could fail on `now`."""
    found = []
    for name, was in released.items():
        if name not in now:
            found.append(f"{name} is gone")
            continue
        for part in ("takes", "gives"):
            found += [f"{name} no longer {part} {x}" for x in was[part] if x not in now[name][part]]
        found += [f"{name} now needs {x}" for x in now[name]["needs"] if x not in was["needs"]]
    return found


def _entry(takes=(), needs=(), gives=()):
    return {"takes": sorted(takes), "needs": sorted(needs), "gives": sorted(gives)}


def _commands(command, name, ctx):
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    spellings = {
        p: [f"#{arguments.index(p) + 1}"] if p in arguments else p.opts for p in command.params
    }
    takes = [each for p in command.params for each in spellings[p]]
    yield name, _entry(takes, [spellings[p][0] for p in command.params if p.required])
    if isinstance(command, click.Group):
        for part in command.list_commands(ctx):
            yield from _commands(command.get_command(ctx, part), f"{name} {part}", ctx)


def _within(annotation):
    """The annotation, and every one inside it."""
    yield annotation
    for inner in get_args(annotation):
        yield from _within(inner)


def _keys(model):
    fields = {name: field.annotation for name, field in model.model_fields.items()}
    if issubclass(model, RootModel):
        fields = {"*": fields["root"]}
    elif model.model_config.get("extra") == "allow":
        fields["*"] = model.__annotations__["__pydantic_extra__"]
    for name, annotation in fields.items():
        yield name
        for inner in _within(annotation):
            if inspect.isclass(inner) and issubclass(inner, BaseModel):
                yield from (f"{name}.{key}" for key in _keys(inner))


def _fields(result):
    for inner in _within(result):
        if dataclasses.is_dataclass(inner):
            hints = get_type_hints(inner)
            for field in dataclasses.fields(inner):
                yield field.name
                yield from (f"{field.name}.{name}" for name in _fields(hints[field.name]))


def _operation(operation):
    schema = operation.tool_schema
    result = get_type_hints(operation.function)["return"]
    return _entry(schema["properties"], schema.get("required", ()), set(_fields(result)))


def _export(name, thing):
    if not inspect.isclass(thing):
        return {name: _call(thing)}
    ours = [each for each in reversed(thing.__mro__) if each.__module__ != "builtins"]
    members = {n: m for each in ours for n, m in vars(each).items() if not n.startswith("_")}
    methods = {f"{name}.{n}": _call(m) for n, m in members.items() if inspect.isfunction(m)}
    if dataclasses.is_dataclass(thing):
        return methods | {name: _call(thing) | {"gives": sorted(_fields(thing))}}
    # A program implements a protocol, so a new member of one is a new demand on it.
    demands = members if getattr(thing, "_is_protocol", False) else ()
    return methods | {name: _entry(needs=demands, gives=members)}


def _call(function):
    """A parameter that may be passed by position is known by its place too."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = {
        p.name if p.kind is p.KEYWORD_ONLY else f"#{place} {p.name}": p
        for place, p in enumerate(parameters, 1)
    }
    needs = [n for n, p in named.items() if p.default is p.empty and p.kind is not p.VAR_KEYWORD]
    return _entry(named, needs)
