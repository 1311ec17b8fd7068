"""The slash commands: each is an operation that names one, with its text arguments as options."""

import inspect
from typing import Any

import discord

from tools.operation import OPERATIONS, Operation
from tools.reply import brief

MAX_DESCRIPTION = 100
# Discord's number for a DM with the bot, the only place where they are offered.
_BOT_DM = 1


def commands() -> dict[str, Operation]:
    return {operation.slash: operation for operation in OPERATIONS.values() if operation.slash}


def options_of(operation: Operation) -> dict[str, bool]:
    """Whether each is required, the required ones first as Discord demands."""
    fields = operation.arguments.model_fields.items()
    options = {
        name: field.is_required()
        for name, field in fields
        if field.annotation is str and name not in operation.withheld
    }
    return dict(sorted(options.items(), key=lambda option: not option[1]))


async def register(client: discord.Client) -> None:
    assert client.application_id is not None
    payload = [_described(name, operation) for name, operation in commands().items()]
    await client.http.bulk_upsert_global_commands(client.application_id, payload)


def _described(name: str, operation: Operation) -> dict[str, Any]:
    sentence = (inspect.getdoc(operation.function) or name).partition("\n")[0].partition(". ")[0]
    return {
        "name": name,
        "description": brief(sentence.rstrip(".").replace("the person", "me"), MAX_DESCRIPTION),
        "contexts": [_BOT_DM],
        "options": [
            {
                "name": option,
                "description": "In your own words",
                "type": discord.AppCommandOptionType.string.value,
                "required": is_required,
            }
            for option, is_required in options_of(operation).items()
        ],
    }
