"""Fits a server's schema to the providers, who refuse a whole request for one that they dislike."""

from typing import Any

# MCP allows these at the top of a schema. Anthropic and OpenAI don't.
_CHOICES = ("allOf", "anyOf", "oneOf")
_NOT_AT_THE_TOP = (*_CHOICES, "enum", "not")


def for_a_model(schema: dict[str, Any]) -> dict[str, Any]:
    """It may allow more than the server's did. The server still checks each call."""
    properties: dict[str, Any] = {}
    for branch in (*_branches(schema), schema):
        for name, given in _object(branch.get("properties")).items():
            known = properties.get(name, given)
            properties[name] = given if known == given else {"anyOf": [known, given]}
    kept = {key: value for key, value in schema.items() if key not in _NOT_AT_THE_TOP}
    return _object(_with_items(kept | {"type": "object", "properties": properties}))


def _branches(schema: dict[str, Any]) -> list[dict[str, Any]]:
    listed = [schema[key] for key in _CHOICES if isinstance(schema.get(key), list)]
    return [_followed(schema, _object(branch)) for each in listed for branch in each]


def _followed(schema: dict[str, Any], branch: dict[str, Any]) -> dict[str, Any]:
    if not str(branch.get("$ref")).startswith("#/"):
        return branch
    for step in branch["$ref"].split("/")[1:]:
        schema = _object(schema.get(step))
    return schema


def _with_items(value: object) -> object:
    """OpenAI wants to be told what each array holds, even if that is anything."""
    if isinstance(value, list):
        return [_with_items(each) for each in value]
    if not isinstance(value, dict):
        return value
    kind = value.get("type")
    is_array = "array" in kind if isinstance(kind, list) else kind == "array"
    return ({"items": {}} if is_array else {}) | {k: _with_items(v) for k, v in value.items()}


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
