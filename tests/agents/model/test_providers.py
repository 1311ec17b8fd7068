"""Each provider's real client, with the model that set-up offers, against its own format."""

import json

import pytest

from agents.model import providers, trouble
from agents.model.client import Thread
from agents.model.exchange import Prompt, Tool
from agents.model.settings import ModelChoice
from agents.model.toolset import _tool_for
from agents.model.trial import try_model
from constellation.cli.setup_model import _HOSTED, _key_in_the_shell
from tests.provider_formats import refusals
from tests.providers import Provider
from tools.operation import OPERATIONS

OFFERED = {provider: f"{provider}:{name}" for provider, (name, _) in _HOSTED.items()}
VAGUE = "@flux the dentist thing at three keeps sliding out of my head"
PROMPT = Prompt("Be brief.", ["hi"], [Tool("look", "Look.", {"type": "object", "properties": {}})])

# The library warns of a model that is being retired, and of a setting that it can't pass on.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(params=OFFERED)
def hosted(request, provider, monkeypatch):
    return provider.hosting(OFFERED[request.param], monkeypatch)


async def test_a_call_its_result_and_the_reply(new_person, provider, hosted):
    person = await new_person(model=hosted)
    provider.will(["\n\n", provider.call("reminder_add", text="dentist", when="3pm")], "Let it go.")
    reply = await person.says(VAGUE)
    assert await person.reminders() == [("dentist", "2027-03-02T15:00")]
    assert "3:00 pm" in provider.sent() and "Let it go." in reply.text
    # Without a price, the cap on dollars would never be reached.
    [item] = (await person.calls("usage"))["items"]
    assert (item["requests"], item["input_tokens"]) == (2, 2000) and item["dollars"] > 0


@pytest.mark.parametrize("is_streamed", [False, True])
async def test_a_round_trip_with_two_calls_and_an_empty_result(provider, hosted, is_streamed):
    choice, thread, heard = ModelChoice(**hosted), Thread(PROMPT), []
    model, listen = providers.connect(choice, None), heard.append if is_streamed else None
    provider.will([provider.call("look", at=1), provider.call("look", at=2)], "all is well")
    calls = (await thread.request(model, listen)).calls
    assert [call.args for call in calls] == [{"at": 1}, {"at": 2}]
    thread.reply(list(zip(calls, ["a heron", ""], strict=True)))
    response = await thread.request(model, listen)
    assert (response.text, response.is_cut_short) == ("all is well", False)
    assert "a heron" in provider.sent() and "".join(heard) == "all is well" * is_streamed
    await providers.disconnect(choice, model)


async def test_each_carries_on_from_another_models_call(new_person, provider, hosted):
    first = Provider()
    person = await new_person(model=first.openai | {"fallback": [hosted["name"]]})
    first.will([" ", first.call("reminder_add", text="dentist", when="3pm")], first.fault(503))
    provider.will("Let it go.")
    reply = await person.says(VAGUE)
    first.stop()
    assert "Let it go." in reply.text and len(await person.reminders()) == 1


@pytest.mark.parametrize("content", [[], [{"type": "tool_use", "id": "t", "name": "look"}]])
async def test_a_call_or_a_thought_that_ran_out_of_tokens_is_cut_short(
    provider, monkeypatch, content
):
    """Anthropic closes the JSON of a call that it cut off, so it would pass for a whole one."""
    choice = ModelChoice(**provider.hosting(OFFERED["anthropic"], monkeypatch))
    whole = {"id": "m", "type": "message", "role": "assistant", "model": "claude-haiku-5-5"}
    whole |= {"content": [block | {"input": {}} for block in content], "stop_reason": "max_tokens"}
    provider.will(
        provider.fault(200, json.dumps(whole | {"usage": {"input_tokens": 9, "output_tokens": 9}}))
    )
    model = providers.connect(choice, None)
    assert (await Thread(PROMPT).request(model, None)).is_cut_short
    await providers.disconnect(choice, model)


async def test_every_operation_makes_a_tool_that_providers_take(person):
    tools = [_tool_for(name) for name, operation in OPERATIONS.items() if operation.tool]
    listed = [{"name": tool.name, "parameters": tool.schema} for tool in tools]
    assert len(listed) > 50 and list(refusals({"tools": listed})) == []


def test_set_up_finds_googles_key_by_the_name_in_googles_guides(monkeypatch):
    monkeypatch.delenv("GOOGLE_API_KEY", raising=False)
    monkeypatch.setenv("GEMINI_API_KEY", "from-the-guide")
    assert _key_in_the_shell("google") == "from-the-guide"


BAD_KEY = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}]
NO_CREDIT = "Your credit balance is too low to access the Anthropic API."
FLAGGED = {"reasons": ["self-harm"], "flagged_input": "…"}
TOO_LONG = "the request exceeds the available context size, try increasing it"


@pytest.mark.parametrize(
    ("who", "status", "error", "reason"),
    [
        ("anthropic", 400, {"type": "invalid_request_error", "message": NO_CREDIT}, trouble.UNPAID),
        ("anthropic", 404, {"type": "not_found_error"}, trouble.UNKNOWN_MODEL),
        ("anthropic", 529, {"type": "overloaded_error"}, trouble.DOWN),
        ("openai", 429, {"code": "insufficient_quota"}, trouble.UNPAID),
        ("openai", 429, {"code": "rate_limit_exceeded"}, trouble.BUSY),
        ("openai", 400, {"code": "model_not_found"}, trouble.UNKNOWN_MODEL),
        ("google", 400, {"status": "INVALID_ARGUMENT", "details": BAD_KEY}, trouble.REFUSED_KEY),
        ("google", 429, {"status": "RESOURCE_EXHAUSTED"}, trouble.BUSY),
        ("google", 404, {"status": "NOT_FOUND"}, trouble.UNKNOWN_MODEL),
        ("openrouter", 401, {}, trouble.REFUSED_KEY),
        ("openrouter", 402, {}, trouble.UNPAID),
        ("openrouter", 200, {"code": 429}, trouble.BUSY),
        ("openrouter", 403, {"metadata": FLAGGED}, trouble.FILTERED),
        ("openrouter", 400, {"message": "a/b is not a valid model ID"}, trouble.UNKNOWN_MODEL),
        (
            "openrouter",
            404,
            {"message": "No endpoints found that support tool use."},
            trouble.REJECTED,
        ),
        ("server", 400, {"message": "gemma does not support tools"}, trouble.REJECTED),
        ("server", 404, {"message": "model 'gemma' not found"}, trouble.UNKNOWN_MODEL),
        (
            "server",
            400,
            {"type": "exceed_context_size_error", "message": TOO_LONG},
            trouble.TOO_LONG,
        ),
        (
            "server",
            400,
            {"message": "This model's maximum context length is 2048"},
            trouble.TOO_LONG,
        ),
    ],
)
async def test_a_providers_own_error_is_named(provider, monkeypatch, who, status, error, reason):
    section = provider.openai if who == "server" else provider.hosting(OFFERED[who], monkeypatch)
    body = {"type": "error", "error": {"code": status, "message": "no"} | error}
    provider.will(provider.fault(status, json.dumps(body)))
    assert await try_model(ModelChoice(**section), {}) == reason
    assert len(provider.requests) == 1
