"""Whatever a provider does, the turn ends, nothing is written twice, and it is said once."""

import asyncio
from datetime import timedelta

import pytest

from agents.model import providers, trouble
from agents.model.client import Thread
from agents.model.exchange import Prompt
from agents.model.settings import ModelChoice
from agents.model.trial import try_model
from constellation.values import Inbound
from tests.providers import Provider, ToolCall

MIXED = "the neighbours are drilling again. remind me at 3 to call mum"
LIMITED = "Conversation is limited"


@pytest.fixture
def spare():
    spare = Provider()
    yield spare
    spare.stop()


async def test_moment_23_each_fault_ends_on_the_no_model_path(new_person, provider, either):
    person = await new_person(model=either)
    bad = provider.call("reminder_add", text=["mum"])
    faults = [
        ([provider.fault(500)], trouble.DOWN),
        ([provider.fault(429)], trouble.BUSY),
        ([provider.fault(401)], trouble.REFUSED_KEY),
        ([provider.DROP], trouble.DOWN),
        ([provider.fault(200, "<html>Sign in</html>", kind="text/html")], ""),
        ([""], trouble.NONSENSE),
        (['{"name": "reminder_add"}'], trouble.NONSENSE),
        ([bad, bad], trouble.NONSENSE),
        ([provider.call("launch"), ToolCall("reminder_add", "[1]")], ""),
        ([provider.call("reminder_list")] * 8, trouble.NONSENSE),
    ]
    for answers, reason in faults:
        provider.will("Here again.", *answers)
        assert (await person.says("the rain is loud")).text == "Here again."
        reply = await person.says(MIXED)
        assert f"{LIMITED} for now: {reason}" in reply.text, answers
        assert [action.op for action in reply.actions] == ["reminder.add"]
        assert await person.reminders() == [("call mum", "2027-03-02T15:00")]
        await person.says("undo")
    provider.stop()
    assert LIMITED not in (await person.says(MIXED)).text
    await person.waits("15:00")
    assert "call mum" in person.received()[0].text


async def test_a_model_that_hangs_is_given_up_on_and_then_rested(new_person, provider):
    person = await new_person(model=provider.openai | {"turn_seconds": 1})
    provider.will(provider.HANG, "Back.")
    assert trouble.SLOW in (await person.says(MIXED)).text
    assert LIMITED not in (await person.says("the rain is loud")).text
    await person.waits(minutes=2)
    assert (await person.says("the rain is loud")).text == "Back."


async def test_a_clock_that_is_put_back_does_not_lengthen_the_rest(new_person, provider):
    person = await new_person(model=provider.openai | {"turn_seconds": 1})
    provider.will(provider.HANG, "Back.")
    assert trouble.SLOW in (await person.says(MIXED)).text
    person.simulation.clock.instant -= timedelta(hours=5)
    assert (await person.says("the rain is loud")).text == "Back."


@pytest.mark.parametrize("name", ["gpt", "acme:one", "anthropic:with-no-key"])
async def test_a_model_that_is_set_wrongly_stops_nothing(new_person, provider, monkeypatch, name):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    monkeypatch.setenv("ANTHROPIC_BASE_URL", provider.url)
    person = await new_person(model={"name": name})
    assert "`pattern setup` mends" in (await person.says(MIXED)).text
    assert len(await person.reminders()) == 1


async def test_a_fault_after_a_change_is_never_interpreted_again(new_person, provider, either):
    person = await new_person(model=either)
    provider.will(provider.call("reminder_add", text="ring mum", when="3pm"), provider.DROP)
    reply = await person.says(MIXED)
    assert await person.reminders() == [("ring mum", "2027-03-02T15:00")]
    assert "3:00 pm" in reply.text and f"“{MIXED}”" in reply.text and LIMITED in reply.text


async def test_a_fallback_carries_on_where_the_first_left_off(new_person, provider, spare, either):
    person = await new_person(model=either | {"fallback": [spare.openai]})
    provider.will(provider.call("reminder_add", text="call mum", when="3pm"), provider.fault(503))
    spare.will("Earplugs, meanwhile.")
    reply = await person.says(MIXED)
    assert "Earplugs" in reply.text and LIMITED not in reply.text
    assert "3:00 pm" in spare.sent() and len(await person.reminders()) == 1


async def test_while_a_model_waits_reminders_ring_and_a_crisis_is_answered(person, provider):
    await person.says("remind me in 1 minute to stretch")
    provider.will(provider.HANG)
    replies = []

    async def hear(text):
        async def answer(reply):
            replies.append(reply)

        await person.runtime.hear(Inbound("t", text, text, person.simulation.now), answer)

    waiting = asyncio.create_task(hear(MIXED))
    await asyncio.to_thread(provider.is_hanging.wait, 60)
    await person.waits(minutes=1)
    assert "stretch" in person.received()[0].text and not waiting.done()
    await asyncio.wait_for(asyncio.gather(hear("i want to kill myself"), waiting), 10)
    assert [reply.intents for reply in replies] == [["reminder.add"], ["crisis"]]


@pytest.mark.parametrize("cap", [{"tokens_per_day": 2000}, {"dollars_per_day": 0.002}])
async def test_a_cap_holds_until_the_next_day(new_person, provider, monkeypatch, cap):
    person = await new_person(model=provider.anthropic(monkeypatch) | cap)
    provider.script = lambda _: "Mm."
    replies = [(await person.says("the rain is loud")).text for _ in range(4)]
    assert [trouble.CAPPED in text for text in replies] == [False, False, True, False]
    [item] = (await person.calls("usage"))["items"]
    assert (item["purpose"], item["requests"], item["input_tokens"]) == ("conversation", 2, 2000)
    assert item["dollars"] == pytest.approx(0.0025)
    await person.waits(days=1)
    assert (await person.says("the rain is loud")).text == "Mm."


async def test_a_local_server_is_sent_nothing_of_an_openai_account(person, provider, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Account: secret")
    provider.will("Mm.")
    await person.says("the rain is loud")
    assert "secret" not in str(provider.headers[0])


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", ["openai:gpt-6-luna", "google:gemini-3.8-flash"])
async def test_the_other_clients_send_the_stored_key(provider, monkeypatch, name):
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", provider.url)
    provider.will(provider.fault(401, '{"error": {"code": 401, "message": "no"}}'))
    choice = ModelChoice(name=name)
    assert await try_model(choice, {choice.key_name: "stored"}) == trouble.REFUSED_KEY
    assert "stored" in str(provider.headers[0]) and not provider.requests[0].get("store")


async def test_a_stream_that_ends_in_mid_sentence_is_no_whole_answer(provider):
    choice = ModelChoice(**provider.openai)
    model = providers.connect(choice, None)
    answers = [["Never take the", provider.PETER_OUT], ["Fine.", provider.PETER_OUT], "no stop"]
    provider.will(*answers)
    asked = [Thread(Prompt("", ["hi"])).request(model, lambda _: None) for _ in answers]
    assert [(await each).is_cut_short for each in asked] == [True, False, False]
    await providers.disconnect(choice, model)
