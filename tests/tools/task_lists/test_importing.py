from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from tools.task_lists import files
from tools.task_lists.preparing import Preparation
from tools.task_lists.values import Item

LIST = """task,due,notes
Oil the gate,2027-01-05 10:00,
Ring the vet,tomorrow at 3pm,Ask about the fleas
Water the ferns,every day at 6pm,
buy STAMPS,,
"""


@pytest.fixture
def imports(person, tmp_path):
    async def run(text, op="task.import"):
        (tmp_path / "list.csv").write_text(text)
        tasks = files.read(tmp_path / "list.csv")
        frame = await person.runtime.transactions.run(lambda ctx: replace(ctx.frame, told=[]))
        ready = Preparation(tasks, frame, day_first=None, is_lenient=False)
        for task in tasks:
            ready.take(task)
        (tmp_path / "batch").write_bytes(TypeAdapter(list[Item]).dump_json(ready.items))
        return await person.calls(op, batch=str(tmp_path / "batch"))

    return run


async def test_an_import_is_previewed_made_and_taken_back_whole(person, imports):
    await person.says("i need to buy stamps")
    counts = {"added": 3, "known": 1, "reminders": 2, "notes": 1}
    assert await imports(LIST, "task.import_preview") == counts
    assert await person.tasks() == ["buy stamps"]
    assert await imports(LIST) == counts
    assert await person.reminders() == [
        ("Water the ferns", "2027-03-02T18:00"),
        ("Ring the vet", "2027-03-03T15:00"),
    ]
    assert "fleas" in (await person.calls("search", query="vet fleas"))["hits"][0]["text"]
    assert "importing 3 tasks" in (await person.says("undo")).text
    assert (await person.tasks(), await person.reminders()) == (["buy stamps"], [])
    assert await imports(LIST) == counts


async def test_a_second_run_brings_back_nothing_finished_reworded_or_moved(person, imports):
    await imports(LIST)
    await person.calls("task.done", which="water the ferns")
    await person.calls("task.reword", which="oil the gate", title="grease the hinge")
    assert (await imports(LIST.replace("tomorrow", "friday") + "Mow,,"))["added"] == 1
    assert await person.tasks() == ["grease the hinge", "Ring the vet", "buy STAMPS", "Mow"]
    await person.waits(until="18:01")
    assert any("Water the ferns" in message.text for message in person.received())


async def test_an_import_stands_whole_if_one_of_its_reminders_has_rung(person, imports):
    await imports(LIST)
    await person.waits(until="18:01")
    assert "can't take back" in (await person.says("undo")).text
    assert len(await person.tasks()) == 4
