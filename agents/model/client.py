"""One run of requests through pydantic-ai. Any model can carry on where another left off."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic_ai import messages as wire
from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from agents.model import trouble
from agents.model.exchange import ANSWER, BYTES_A_TOKEN, Prompt, Response, Spent, ToolCall

# A reply is a few lines, but a model that reasons first counts that too.
MAX_OUTPUT_TOKENS = 2048
# For a server that ignores that. Every sentence is checked on the loop that rings the reminders.
MAX_REPLY_CHARS = 20_000

# Waiting and trying again are the caller's, which knows how long the person has waited.
_SETTINGS = ModelSettings(
    max_tokens=MAX_OUTPUT_TOKENS, max_retries=0, cache=True, framing_announcement="never"
)
# OpenAI's Responses API keeps each exchange for later reading, unless it is told not to.
_UNSTORED: Any = {"openai_store": False}
# Anthropic refuses a blank text, even one that its own model wrote before a call.
_REFUSE_BLANKS = ("anthropic", "openrouter")
_NO_RESULT = "(Nothing.)"
_BROKEN_OFF = ("length", "content_filter", "error")


class Thread:
    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt
        self._messages: list[wire.ModelMessage] = [
            wire.ModelResponse([wire.TextPart(text)])
            if place % 2
            else wire.ModelRequest([wire.UserPromptPart(text)])
            for place, text in enumerate(prompt.messages)
        ]
        self._latest: wire.ModelResponse | None = None
        answer = prompt.answer and ToolDefinition(
            name=ANSWER,
            description="Give your answer.",
            parameters_json_schema=prompt.answer,
            kind="output",
            strict=False,
        )
        self._parameters = ModelRequestParameters(
            instruction_parts=[wire.InstructionPart(prompt.instructions)],
            function_tools=[
                ToolDefinition(
                    name=t.name,
                    description=t.description,
                    parameters_json_schema=t.schema,
                    strict=False,
                )
                for t in prompt.tools
            ],
            output_mode="tool" if answer else "text",
            output_tools=[answer] if answer else [],
            allow_text_output=not answer,
        )

    async def request(self, model: Model, on_text: Callable[[str], None] | None) -> Response:
        """With `on_text`, the words are passed on as they come."""
        is_strict = model.system in _REFUSE_BLANKS
        given = (model, list(map(_without_blanks, self._messages)) if is_strict else self._messages)
        settings: Any = _SETTINGS | (_UNSTORED if model.system == "openai" else {})
        if on_text is None:
            response = await model_request(
                *given, model_settings=settings, model_request_parameters=self._parameters
            )
        else:
            async with model_request_stream(
                *given, model_settings=settings, model_request_parameters=self._parameters
            ) as stream:
                heard = 0
                async for event in stream:
                    match event:
                        case (
                            wire.PartStartEvent(part=wire.TextPart(content=text))
                            | wire.PartDeltaEvent(delta=wire.TextPartDelta(content_delta=text))
                        ):
                            _check_length(heard := heard + len(text))
                            on_text(text)
                response = stream.get()
        _check_length(len(response.text or ""))
        self._latest = response
        calls = [ToolCall(c.tool_call_id, c.tool_name, _arguments(c)) for c in response.tool_calls]
        return Response(response.text or "", calls, self._spent(response), _is_cut_short(response))

    def reply(self, results: list[tuple[ToolCall, str]], note: str = "") -> None:
        """Answer the latest response: each of its calls, or else its words."""
        assert self._latest is not None
        parts: list[wire.ModelRequestPart] = [
            wire.ToolReturnPart(call.name, result.strip() or _NO_RESULT, tool_call_id=call.id)
            for call, result in results
        ]
        self._messages += [self._latest, wire.ModelRequest(parts or [wire.UserPromptPart(note)])]

    def _spent(self, response: wire.ModelResponse) -> Spent:
        usage, dollars = response.usage, response.usage.cost
        if not usage.input_tokens:
            said = len(response.text or "") + sum(len(str(c.args)) for c in response.tool_calls)
            return Spent(self._prompt.size // BYTES_A_TOKEN, 0, said // BYTES_A_TOKEN)
        if dollars is None:
            with suppress(LookupError, ValueError):
                dollars = response.cost().total_price
        price = None if dollars is None else float(dollars)
        return Spent(usage.input_tokens, usage.cache_read_tokens, usage.output_tokens, price)


def _without_blanks(message: wire.ModelMessage) -> wire.ModelMessage:
    if isinstance(message, wire.ModelRequest):
        return message
    parts = [p for p in message.parts if not isinstance(p, wire.TextPart) or p.content.strip()]
    return replace(message, parts=parts)


def _check_length(characters: int) -> None:
    if characters > MAX_REPLY_CHARS:
        raise trouble.Trouble(trouble.RUNS_ON)


def _is_cut_short(response: wire.ModelResponse) -> bool:
    last = (response.text or "").rstrip()[-1:]
    # A call that was cut off may still parse, without its last arguments.
    if response.finish_reason in _BROKEN_OFF and (response.tool_calls or not last):
        return True
    # The library takes a stream that merely ends for a whole one, as some servers give no reason.
    has_reason = "finish_reason" in (response.provider_details or {})
    is_whole = has_reason and response.finish_reason not in _BROKEN_OFF
    return not is_whole and not response.tool_calls and (last.isalnum() or last == ",")


def _arguments(call: wire.ToolCallPart) -> dict[str, object] | None:
    try:
        return call.args_as_dict(raise_if_invalid=True)
    except (ValueError, AssertionError, RecursionError):
        return None
