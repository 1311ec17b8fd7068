import asyncio
from dataclasses import asdict

import pytest

from constellation.values import Inbound
from tools.code import survey

RETRY = """def fetch():
    for attempt in range(3):
        try:
            return get()
        except TimeoutError:
            time.sleep(2**attempt)
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "acme-api"
    folder.mkdir()
    for name in "ab":
        (folder / f"{name}.py").write_text(RETRY)
    return folder


def habits_in(folder):
    found = survey.survey(folder, "python", sorted(folder.glob("*.py")), 50)
    return [asdict(habit) for habit in found.habits]


async def remember(person, folder):
    await person.calls(
        "code.remember", path=str(folder), habits=habits_in(folder), language="python"
    )
    person.received()


async def names(person):
    listed = await person.runtime.call("code.list", {}, seen=False)
    return [each["name"] for each in listed.actions[0].result["patterns"]]


async def test_a_habit_is_asked_for_reworded_and_rejected_for_good(person, project):
    await remember(person, project)
    reply = await person.says("how do I usually do retries?")
    assert "acme-api/a.py:2" in reply.text and "    try:\n" in reply.text
    await person.says("reword it to three tries, then give up")
    assert "three tries" in (await person.says("how do we handle retries")).text
    await person.says("reject that")
    await remember(person, project)
    assert not [name for name in await names(person) if "tr" in name.split()[0]]


async def test_only_a_task_about_code_gets_a_suggestion(person, project):
    await remember(person, project)
    assert "From your code" not in (await person.says("add task fetch the parcel")).text
    reply = await person.says("add task retries for the acme upload")
    assert "From your code: retry loop with backoff, as in acme-api/a.py:2." in reply.text


async def test_finishing_a_task_that_names_the_folder_scans_it_again(person, project):
    await remember(person, project)
    (project / "c.py").write_text("class Order(Model):\n    pass\n")
    for title, is_known in (("buy milk", False), ("ship acme orders", True)):
        await person.says(f"add task {title}")
        await person.says(f"done with {title}")
        await person.waits(minutes=1)
        assert ("class extending model" in await names(person)) == is_known


async def test_dropping_a_folder_can_be_undone(person, project):
    await remember(person, project)
    before = await names(person)
    await person.calls("code.drop", path=str(project))
    person.received()
    assert await names(person) == []
    await person.says("undo")
    assert await names(person) == before != []


async def test_code_goes_to_a_model_only_when_asked(new_person, provider, project):
    person = await new_person(model=provider.openai)
    await remember(person, project)
    assert "2**attempt" in (await person.says("how do I usually do retries?")).text
    assert "2**attempt" in (await person.says("show me that")).text
    provider.will("Hard to say.")
    reply = await person.says("@archive the sky is a strange colour over the harbour")
    assert "Hard to say" in reply.text
    assert provider.requests and "2**attempt" not in str(provider.requests)
    assert "code_find" not in str(provider.requests)
    provider.will(provider.answer(categories=["integration"]))
    sorted_ = await person.calls("code.sort", habits=habits_in(project)[:1])
    assert sorted_["habits"][0]["category"] == "integration"


async def test_an_example_stays_out_of_the_history_before_any_model_is_set(person, project):
    await remember(person, project)
    for words in ("how do I usually do errors?", "another one", "show me that"):
        reply = await person.says(words)
        assert "2**attempt" in reply.text and reply.private


async def test_discord_gets_an_example_only_after_a_yes(person, project):
    await remember(person, project)
    replies = asyncio.Queue()
    for words, is_shown in (("how do I usually do retries", False), ("yes", True)):
        message = Inbound("discord", words, words, person.simulation.clock.now())
        await person.runtime.hear(message, replies.put)
        reply = replies.get_nowait()
        assert "acme-api/a.py" in reply.text and ("2**attempt" in reply.text) == is_shown


async def test_questions_get_the_language_and_folder_that_they_name(person, project):
    assert "no code patterns yet" in (await person.says("how do I usually do retries?")).text
    other = project.with_name("globex")
    other.mkdir()
    (other / "a.py").write_text(RETRY + "def f():\n    try: g()\n    except OSError: return\n")
    for folder in (project, other):
        await remember(person, folder)
    for words, answer in {
        "how did I do retries in globex": "globex/a.py",
        "what's my retry pattern": "acme-api/a.py",
        "how do I usually do retries in py": "acme-api/a.py",
        "how do I usually do retries in go": "None of your code patterns",
        "how do I usually do websockets?": "None of your code patterns",
    }.items():
        assert answer in (await person.says(words)).text, words
    for words in (
        "how do I handle a return",
        "how do I handle range anxiety",
        "todo return globex pen",
    ):
        assert "your code" not in (await person.says(words)).text, words
    assert (await person.calls("code.list", language="py", category="Error handling"))["patterns"]


async def test_remembering_again_clears_away_what_has_gone(person, project):
    await remember(person, project)
    for name in "ab":
        (project / f"{name}.py").write_text("class Order(Model):\n    pass\n")
    await remember(person, project)
    await person.waits(minutes=1)
    assert await names(person) == ["class extending model"]
