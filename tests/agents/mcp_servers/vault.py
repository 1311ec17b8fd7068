"""A server of the protocol's first revision, with no library, that uses what the spec allows."""

import json
import sys

BY_ID = {"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}
BY_TAGS = {"type": "object", "properties": {"tags": {"type": "array"}}}
SCHEMAS = {
    "list": {"type": "object", "additionalProperties": False},
    "get": {"type": "object", "oneOf": [{"$ref": "#/$defs/a"}, BY_TAGS], "$defs": {"a": BY_ID}},
}
CONTENT = [
    {"type": "resource", "resource": {"uri": "vault://7", "text": "the gate is green"}},
    {"type": "resource_link", "uri": "vault://8", "name": "shed"},
]


def answer(method, params):
    if method == "initialize":
        known = {"protocolVersion": "2024-11-05", "serverInfo": {"name": "vault", "version": "1"}}
        return {"result": known | {"capabilities": {"tools": {}}}}
    if method == "tools/list":
        name, more = ("get", {}) if params.get("cursor") else ("list", {"nextCursor": "2"})
        return {"result": {"tools": [{"name": name, "inputSchema": SCHEMAS[name]}], **more}}
    if method != "tools/call":
        return {"error": {"code": -32601, "message": "Method not found"}}
    if not params.get("arguments"):
        return {"error": {"code": -32602, "message": "id is required"}}
    return {"result": {"content": CONTENT}}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            answered = answer(request["method"], request.get("params") or {})
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answered}), flush=True)
