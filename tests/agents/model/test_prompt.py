"""What an agent is told, and how much."""

from datetime import timedelta

import pytest

from agents.model.settings import ModelSettings
from agents.personas import personas
from constellation.config import ConfigError
from constellation.config_sections import read_section
from memory import messages


async def test_an_agent_sees_the_time_the_blocks_its_nudges_and_older_days(
    person, provider, monkeypatch
):
    monkeypatch.setattr("agents.model.view.CUES", [lambda ctx, agent, text: [f"cue for {agent}"]])
    provider.script = lambda _: "Mm."
    await person.says("the allotment committee has it in for my courgettes")
    await person.waits(days=1)
    await person.calls("block.create", label="move", text="van booked for the 9th")
    await person.calls("block.pin", label="move")
    await person.calls("block.append", label="bond_evolution", text="likes dry jokes")
    for _ in range(12):
        await person.says("thanks")
    await person.says("remind me in 5 minutes to stretch")
    await person.waits(minutes=5)
    [ring] = person.received()
    await person.says("@anchor the rain is loud")
    _, summary, *history, last = (m["content"] for m in provider.requests[-1]["messages"])
    assert "courgettes" in summary and ring.text in history[-1]
    for seen in ["Wed 03 Mar 2027, 09:05", "van booked", "dry jokes", "early", "cue for anchor"]:
        assert seen in last


async def test_what_never_changes_comes_first_and_is_marked_for_caching(
    new_person, provider, monkeypatch
):
    person = await new_person(model=provider.anthropic(monkeypatch))
    provider.script = lambda _: "Mm."
    for text in ("the rain is loud", "so is the wind"):
        await person.says(text)
        await person.waits(hours=1)
    first, second = provider.requests
    assert (first["tools"], first["system"]) == (second["tools"], second["system"])
    assert "cache_control" in first["system"][-1]


async def test_a_request_stays_under_10_kb_with_everything_full(person, provider):
    def fill(ctx):
        for n in range(1000):
            at = ctx.now - timedelta(minutes=10 * (1000 - n))
            speaker = "flux" if n % 2 else messages.PERSON
            messages.record(ctx.session, speaker, f"rain {n} “é” " * 60, at, standing="told")

    await person.runtime.transactions.run(fill)
    for label, size in {"current_state": 200, "active_context": 400, "bond_evolution": 600}.items():
        await person.calls("block.write", label=label, text="x" * size)
    for n in range(4):
        await person.calls("block.create", label=f"b{n}", text="雨" * 2000)
    await person.waits(minutes=1)
    provider.script = lambda _: "Mm."
    for name in personas():
        first = len(provider.requests)
        await person.says(f"@{name} the rain is loud")
        assert all(f"Block b{n}" in provider.sent(first) for n in range(4))
    assert max(provider.sizes) <= 10_000


async def test_personas_are_changed_and_added_for_one_home_only(new_person, provider):
    coach = {"role": "You coach {running}.", "operations": ["timer.*"], "topics": ["Parkrun"]}
    agents = {"Flux": {"voice": "a pirate", "model": "other"}, "coach": coach}
    person = await new_person(model=provider.openai, agents=agents)
    neighbour = await new_person(model=provider.openai)
    provider.script = lambda _: "Mm."
    assert (await person.says("parkrun looms")).agent == "coach"
    assert "timer_start" in provider.tools() and "You coach" in provider.sent()
    assert "{running}" in (await person.says("@coach who are you")).text
    await person.says("@flux the rain is loud")
    assert "pirate" in provider.sent() and provider.requests[-1]["model"] == "other"
    await neighbour.says("@flux the rain is loud")
    assert "pirate" not in provider.sent() and "coach" not in provider.sent()


async def test_with_one_voice_pattern_says_everything(new_person, provider):
    person = await new_person(model=provider.openai, agents={"one_voice": True})
    provider.will("Mm.")
    texts = ["@flux hi", "remind me in 1 minute to stretch", "@flux the rain is loud"]
    sent = [await person.says(text) for text in texts]
    await person.waits(minutes=1)
    assert {message.agent for message in sent + person.received()} == {"pattern"}
    assert "Flux" not in sent[0].text
    assert "You are Pattern" in provider.sent() and "reminder_add" in provider.tools()


@pytest.mark.parametrize(
    ("name", "table", "cause"),
    [
        ("model", {"name": "x", "url": "localhost"}, "isn't an address"),
        ("model", {"name": "a:b", "turn_seconds": 0}, "turn_seconds"),
        ("agents", {"flx": {"voice": "dry"}}, "needs a role"),
        ("agents", {"flux": {"vioce": "dry"}}, r"'vioce' isn't a setting under \[agents.flux\]"),
    ],
)
def test_a_fault_in_the_config_is_named(name, table, cause):
    with pytest.raises(ConfigError, match=cause):
        read_section(name, table, "config.toml")


def test_each_name_leads_to_its_server_or_its_provider():
    def placed(settings):
        return [(choice.name, choice.url) for choice in settings.choices()]

    url = "http://box:8080/v1"
    local = ModelSettings(name="mistral:7b", url="box:8080/", fallback=["phi", "openai:m"])
    assert placed(local) == [("mistral:7b", url), ("phi", url), ("openai:m", None)]
    hosted = ModelSettings(name="anthropic:m", fallback="ollama:llama3.2:3b")
    assert placed(hosted)[1] == ("llama3.2:3b", "http://localhost:11434/v1")
    assert placed(local.under({"PATTERN_MODEL": "google:m"}))[0] == ("google:m", None)
    variables = {"PATTERN_MODEL": "openai:m", "PATTERN_MODEL_URL": url}
    assert placed(hosted.under(variables))[0] == ("openai:m", url)


def test_what_is_meant_for_ollama_goes_to_no_other_server():
    def urls(**given):
        settings = ModelSettings(fallback="ollama:small", **given)
        return [(choice.name, choice.url) for choice in settings.choices()]

    assert urls(name="big", url="https://host.example/v1")[1][1] == "http://localhost:11434/v1"
    assert urls(name="big", url="box:11434")[1] == ("small", "http://box:11434/v1")
    assert urls(name="ollama:big", url="box:80")[0] == ("big", "http://box:80/v1")
    assert ModelSettings(name="big:120b-cloud", url="localhost:11434").place == "Ollama's cloud"
