"""Tries a model with one small request that holds nothing of the person's."""

import asyncio
from collections.abc import Mapping

from agents.model import providers
from agents.model.client import Thread
from agents.model.exchange import Prompt, Tool
from agents.model.settings import ModelChoice

# A local server may have to load the model first.
TRIAL_SECONDS = 60

NO_TOOLS = "it answers, but didn't call a tool when asked, so it may talk without acting"

_TRIAL = Prompt(
    "This is a test of the connection.",
    ["Call the tool ready."],
    [Tool("ready", "Say that you are ready.", {"type": "object", "properties": {}})],
)


async def try_model(choice: ModelChoice, keys: Mapping[str, str]) -> str | None:
    """None if it works, or else what is wrong."""
    try:
        model = await asyncio.to_thread(providers.connect, choice, keys.get(choice.key_name))
        try:
            async with asyncio.timeout(TRIAL_SECONDS):
                response = await Thread(_TRIAL).request(model, None)
        finally:
            await providers.disconnect(choice, model)
    except Exception as error:
        return providers.reason_for(error)
    return None if response.calls else NO_TOOLS
