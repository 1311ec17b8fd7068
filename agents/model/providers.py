"""Makes pydantic-ai's client for a model, and puts its errors into words."""

import os
from typing import Any

import httpx2
import pydantic_ai
from pydantic_ai import exceptions
from pydantic_ai.models import Model, infer_model
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers import Provider, infer_provider_class

from agents import oversize
from agents.model import trouble
from agents.model.settings import ModelChoice

# Otherwise it prints a banner, and then asks its makers' server for updates every day.
pydantic_ai.BANNER_ENABLED = False
os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"

_PLAIN_HEADERS = {
    "host",
    "accept",
    "accept-encoding",
    "content-length",
    "content-type",
    "user-agent",
}

# Where the status misleads, or says too little: OpenRouter's words, and then llama.cpp's.
_WORDINGS = (
    ("flagged_input", trouble.FILTERED),
    ("is not a valid model ID", trouble.UNKNOWN_MODEL),
    ("support tool use", trouble.REJECTED),
    ("exceed_context_size_error", trouble.TOO_LONG),
)
# The first that fits.
_REASONS = (
    (TimeoutError, trouble.SLOW),
    (exceptions.ModelQuotaExceededError, trouble.UNPAID),
    (exceptions.ModelRateLimitError, trouble.BUSY),
    (exceptions.ModelAuthenticationError, trouble.REFUSED_KEY),
    (exceptions.ModelNotFoundError, trouble.UNKNOWN_MODEL),
    (exceptions.ModelContextWindowExceededError, trouble.TOO_LONG),
    (exceptions.ModelRequestRejectedError, trouble.REJECTED),
    (exceptions.UnexpectedModelBehavior, trouble.NONSENSE),
)


def reason_for(error: Exception) -> str:
    if isinstance(error, trouble.Trouble):
        return str(error)
    if oversize.is_behind(error):
        return trouble.RUNS_ON
    body = str(error.body) if isinstance(error, exceptions.ModelHTTPError) else ""
    if known := next((reason for words, reason in _WORDINGS if words in body), None):
        return known
    return next((reason for kind, reason in _REASONS if isinstance(error, kind)), trouble.DOWN)


def connect(choice: ModelChoice, key: str | None) -> Model:
    """Slow the first time, since it imports the provider's library. It sends nothing."""

    def provider(name: str) -> Provider[Any]:
        kind: Any = infer_provider_class(name)
        try:
            made: Provider[Any] = kind(api_key=key) if key else kind()
        except exceptions.UserError as error:
            raise trouble.Trouble(trouble.REFUSED_KEY) from error
        return made

    if choice.url:
        return _on_a_server(choice, choice.url, key)
    try:
        return infer_model(choice.name, provider)
    except (exceptions.UserError, ValueError, ImportError) as error:
        raise trouble.Trouble(trouble.UNKNOWN_MODEL) from error


def _on_a_server(choice: ModelChoice, url: str, key: str | None) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    async def strip(request: httpx2.Request) -> None:
        """The client adds an OpenAI account's details from the environment, whatever the server."""
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        if key:
            request.headers["authorization"] = f"Bearer {key}"

    # What stays on this machine must not go by way of a proxy.
    uses_proxy = not choice.is_on_this_machine
    hooks: Any = {"request": [strip], "response": [oversize.bound]}
    http = httpx2.AsyncClient(trust_env=uses_proxy, event_hooks=hooks)
    client = AsyncOpenAI(base_url=url, api_key="unused", http_client=http)
    # Ollama ignores the newer name for the limit on a reply.
    profile = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=False)
    provider = OpenAICompatibleProvider("server", openai_client=client, profile=profile)
    return OpenAIChatModel(choice.name, provider=provider)


async def disconnect(choice: ModelChoice, model: Model) -> None:
    if choice.url and model.provider:
        await model.provider.client.close()
    else:
        # A provider closes the connections that it made itself on leaving.
        async with model:
            pass
