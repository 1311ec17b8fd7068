"""Writes what a simulation did, as JSON Lines or as a transcript."""

import json
from dataclasses import asdict
from textwrap import indent
from typing import Any

from constellation.simulate.player import Event
from constellation.simulate.script import Step
from constellation.values import Outgoing
from tools.text import printable


def as_json(event: Event) -> str | None:
    record: dict[str, Any] = {"line": event.line, "at": event.at.isoformat("T", "seconds")}
    if message := event.message:
        record |= {"kind": message.kind, "agent": message.agent, "text": _whole(message)}
        if message.kind == "reply":
            record |= {"intents": message.intents, "actions": list(map(asdict, message.actions))}
    elif result := event.result:
        record |= {"kind": "result", "agent": result.agent, "text": result.text}
        record["result"] = result.actions[0].result
    elif event.error:
        record |= {"kind": "result", "error": event.error}
    else:
        return None
    return json.dumps(record)


def as_transcript(event: Event) -> str | None:
    if message := event.message or event.result:
        speaker, text = message.agent.title(), _whole(message)
    elif event.error:
        speaker, text = "error", event.error
    elif event.step and (played := _played(event.step)):
        speaker, text = played
    else:
        return None
    margin = f"{event.at:%a %d %b %H:%M}  {speaker:<8}  "
    return margin + indent(printable(text), " " * len(margin)).lstrip()


def _played(step: Step) -> tuple[str, str] | None:
    if step.say is not None:
        return "you", step.say
    if step.call is not None:
        return "call", f"{step.call} {json.dumps(step.args or {}, ensure_ascii=False)}"
    if step.power:
        return "", f"(the machine {'wakes' if step.power == 'on' else 'sleeps'})"
    return ("", "(a new person)") if step.new else None


def _whole(message: Outgoing) -> str:
    choices = "  ".join(f"[{number}] {label}" for number, label in enumerate(message.choices, 1))
    return f"{message.text}\n{choices}" if choices else message.text
