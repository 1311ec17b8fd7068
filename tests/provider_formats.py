"""OpenAI's Responses API and Google's, as answers to a script, and what each provider refuses."""

import json
import re
from base64 import b64encode
from itertools import count

_IDS = count()
SIGNATURE = b64encode(b"signed").decode()
# What Google accepts in its place, on a call that some other model made.
_UNSIGNED = b64encode(b"skip_thought_signature_validator").decode()


def responses_whole(body, texts, calls, usage):
    """It reasons first, as these models do unless told not to."""
    thought = {"type": "reasoning", "id": f"rs_{next(_IDS)}", "summary": []}
    if "reasoning.encrypted_content" in body.get("include", ()):
        thought["encrypted_content"] = SIGNATURE
    output = [thought]
    if texts:
        said = {"type": "output_text", "text": "".join(texts), "annotations": []}
        message = {"type": "message", "id": f"msg_{next(_IDS)}", "role": "assistant"}
        output.append(message | {"status": "completed", "content": [said]})
    for call in calls:
        ids = {"id": f"fc_{next(_IDS)}", "call_id": f"call_{next(_IDS)}", "status": "completed"}
        output.append(
            {"type": "function_call", "name": call.name, "arguments": call.arguments, **ids}
        )
    spent = {"input_tokens": usage[0], "output_tokens": usage[1], "total_tokens": sum(usage)}
    spent |= {"input_tokens_details": {"cached_tokens": 0}}
    spent |= {"output_tokens_details": {"reasoning_tokens": 0}}
    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": body["model"]}
    head |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    return head | {"status": "completed", "output": output, "usage": spent}


def responses_events(whole):
    def event(kind, **fields):
        return {"type": f"response.{kind}", "sequence_number": next(numbers), **fields}

    numbers = count()
    yield event("created", response=whole | {"status": "in_progress", "output": [], "usage": None})
    for place, item in enumerate(whole["output"]):
        at = {"output_index": place, "item_id": item["id"]}
        empty = {key: type(item[key])() for key in ("content", "arguments") if key in item}
        yield event("output_item.added", output_index=place, item=item | empty)
        if "content" in item:
            for word in re.findall(r"\s*\S+|\s+", item["content"][0]["text"]):
                yield event("output_text.delta", content_index=0, delta=word, logprobs=[], **at)
        elif "arguments" in item:
            yield event("function_call_arguments.delta", delta=item["arguments"], **at)
        yield event("output_item.done", output_index=place, item=item)
    yield event("completed", response=whole)


def google_whole(model, texts, calls, usage):
    """The first call is signed. The reason is STOP even where there are calls."""
    called = [{"functionCall": {"name": c.name, "args": json.loads(c.arguments)}} for c in calls]
    for first in called[:1]:
        first["thoughtSignature"] = SIGNATURE
    content = {"role": "model", "parts": [{"text": text} for text in texts] + called}
    spent = {"promptTokenCount": usage[0], "candidatesTokenCount": usage[1]}
    return {
        "candidates": [{"index": 0, "content": content, "finishReason": "STOP"}],
        "usageMetadata": spent | {"totalTokenCount": sum(usage)},
        "modelVersion": model,
        "responseId": "r",
    }


def google_events(whole):
    for part in whole["candidates"][0]["content"]["parts"]:
        yield whole | {"candidates": [{"content": {"role": "model", "parts": [part]}}]}
    ending = {"content": {"role": "model", "parts": [{"text": ""}]}, "finishReason": "STOP"}
    yield whole | {"candidates": [ending]}


def tools_in(body):
    """Each by its name, in any of the formats."""
    listed = [f for tool in body.get("tools", []) for f in tool.get("functionDeclarations", [tool])]
    return {tool.get("function", tool)["name"]: tool for tool in listed}


def refusals(body):
    """Why a provider would answer 400. One request may go to any, so tools meet all their rules."""
    for name, tool in tools_in(body).items():
        tool = tool.get("function", tool)
        [schema] = [tool[key] for key in tool if key.startswith(("parameters", "input_schema"))]
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,63}", name):
            yield f"{name} is no name for a tool"
        if schema.get("type") != "object" or "properties" not in schema:
            yield f"{name} doesn't take an object with properties"
        if {"anyOf", "oneOf", "allOf", "enum", "not"} & set(schema):
            yield f"{name} has a choice of schemas at its top"
        for node in _nodes(schema):
            if node.get("type") == "array" and "items" not in node:
                yield f"{name} has an array with no items"
    nodes = list(_nodes([body.get(key) for key in ("messages", "input", "contents")]))
    asked = [n["id"] for n in nodes if n.get("type") in ("tool_use", "function")]
    asked += [n["call_id"] for n in nodes if n.get("type") == "function_call"]
    asked += [n["functionCall"]["name"] for n in nodes if "functionCall" in n]
    answered = [n[key] for n in nodes for key in ("tool_use_id", "tool_call_id") if key in n]
    answered += [n["call_id"] for n in nodes if n.get("type") == "function_call_output"]
    answered += [n["functionResponse"]["name"] for n in nodes if "functionResponse" in n]
    if sorted(asked) != sorted(answered):
        yield "each call needs one result"
    for node in nodes:
        if node.get("type") == "text" and not node["text"].strip():
            yield "a block of text is blank"
        is_unstored = node.get("type") == "reasoning" and body.get("store") is False
        if is_unstored and not node.get("encrypted_content"):
            yield "reasoning that wasn't stored can't be named by its id"
        calls = [part for part in node.get("parts", ()) if "functionCall" in part]
        if calls and calls[0].get("thoughtSignature") not in (SIGNATURE, _UNSIGNED):
            yield "a call lacks its thought signature"


def _nodes(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _nodes(each)
