import json
from typing import get_args

import pytest

from memory.errors import PatternError
from tools.areas import Area

EVERYTHING = ["tasks", "reminders", "notes", "health", "money", "people", "blocks", "messages"]


async def with_a_life(person):
    for text in (
        "i need to paint the shed",
        "remind me at 3pm to water the shed roses",
        "remind me every day at 8pm to take my vyvanse",
        "remember that the shed key is on the hook",
        "remember that the spare vyvanse is in the shed",
        "the shed makes me think about my dad a lot",
        "add to my active context block: clearing out the shed",
    ):
        await person.says(text)
    return person.runtime


async def test_by_default_a_program_reads_tasks_reminders_and_notes_and_no_more(person):
    runtime = await with_a_life(person)
    tools = await runtime.tools()
    assert all(tool["annotations"]["readOnlyHint"] for tool in tools)
    assert {"search", "task_list", "reminder_list"} <= {tool["name"] for tool in tools}

    hits = (await runtime.use_tool("search", {"query": "shed"}))["hits"]
    assert {hit["text"] for hit in hits} == {"paint the shed", "the shed key is on the hook"}
    listed = (await runtime.use_tool("reminder_list", {}))["reminders"]
    assert [each["text"] for each in listed] == ["water the shed roses"]

    asked = [(t["name"], {}) for t in tools if not t["inputSchema"].get("required")]
    asked += [("search", {"kind": kind}) for kind in ("message", "block", "summary", "note")]
    asked += [("search", {"query": query}) for query in ("today", "dad", "vyvanse", "clearing")]
    asked += [("recall_read", {"id": 2}), ("recall_read", {"which": "spare"})]
    for name, args in asked:
        try:
            seen = json.dumps(await runtime.use_tool(name, args))
        except PatternError as error:
            seen = str(error)
        assert not any(word in seen for word in ("vyvanse", "my dad", "clearing out")), (name, args)

    for name in ("task_add", "care_ask", "block_show"):
        with pytest.raises(PatternError, match=r"is off.*\[mcp\]"):
            await runtime.use_tool(name, {})
    with pytest.raises(PatternError, match="no tool named"):
        await runtime.use_tool("erase_confirm", {})


@pytest.mark.parametrize("is_open", [False, True])
async def test_events_people_and_money_are_shown_only_once_opened(new_person, tmp_path, is_open):
    (tmp_path / "work.ics").write_text(
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Zebra review\n"
        "DTSTART:20270302T140000Z\nDTEND:20270302T150000Z\nEND:VEVENT\nEND:VCALENDAR\n"
    )
    settings = {"mcp": {"read": EVERYTHING}} if is_open else {}
    person = await new_person(calendars={"work": str(tmp_path / "work.ics")}, **settings)
    for text in (
        "i need to paint the shed",
        "lunch with Xavi today at 1",
        "Ulric's birthday is today",
        "Quillon is £87 an hour",
        "2h on quillon yesterday",
        "sent invoice 9 to Quillon for £4321",
        "today",
    ):
        await person.says(text)
    secrets = ["Zebra", "Xavi", "Ulric", "Quillon", "4321"]
    tools = await person.runtime.tools()
    asked = [(t["name"], {}) for t in tools if not t["inputSchema"].get("required")]
    asked += [("search", {"query": word}) for word in secrets] + [("agenda", {"when": "this week"})]
    seen = ""
    for name, args in asked:
        try:
            seen += json.dumps(await person.runtime.use_tool(name, args))
        except PatternError as error:
            seen += str(error)
    assert [word for word in secrets if word in seen] == (secrets if is_open else [])


async def test_each_area_that_is_opened_shows_in_search_but_a_crisis_never_does(new_person):
    person = await new_person(mcp={"read": EVERYTHING})
    runtime = await with_a_life(person)
    await person.says("i want to kill myself in the shed")
    hits = (await runtime.use_tool("search", {"query": "shed", "limit": 20}))["hits"]
    assert {"note", "task", "message", "block"} <= {hit["kind"] for hit in hits}
    assert "vyvanse" in json.dumps(hits) and "kill" not in json.dumps(hits)


async def test_a_programs_write_leaves_the_conversation_where_it_was(new_person):
    person = await new_person(mcp={"write": "tasks, Reminders"})
    await person.says("remind me at 3pm to ring the vet")
    await person.runtime.use_tool("reminder_add", {"text": "ship it", "when": "at 5pm"})
    await person.says("make it 4")
    assert await person.reminders() == [
        ("ring the vet", "2027-03-02T16:00"),
        ("ship it", "2027-03-02T17:00"),
    ]
    with pytest.raises(PatternError, match="`when` is needed"):
        await person.runtime.use_tool("reminder_add", {"text": "post the form"})
    with pytest.raises(PatternError, match="Only the person can give confirmed"):
        await person.runtime.use_tool("reminder_cancel", {"which": "all", "confirmed": True})
    await person.runtime.use_tool("reminder_add", {"text": "post the form", "when": "at 6pm"})
    with pytest.raises(PatternError, match="only the person can answer"):
        await person.runtime.use_tool("reminder_cancel", {"which": "all"})
    assert len(await person.reminders()) == 3


async def test_writing_an_area_that_cannot_be_read_is_a_mistake(new_person):
    with pytest.raises(PatternError, match="write has health, so read needs it too"):
        await new_person(mcp={"write": ["health"]})


async def test_a_told_event_an_own_medicine_and_energy_are_closed_too(new_person):
    person = await new_person(mcp={"write": ["reminders"]})
    for text in (
        "remind me to take zorblax 20mg every day at 8pm",
        "remember that zorblax makes me queasy",
        "i need to buy milk",
        "add therapy to my calendar today at 3pm",
        "energy 2/10",
    ):
        await person.says(text)
    tools = ("agenda", "reminder_list", "plan_day", "recall_list", "task_next")
    seen = json.dumps([await person.runtime.use_tool(tool, {}) for tool in tools])
    assert "buy milk" in seen
    assert not [word for word in ("zorblax", "therapy", "battery", "energy") if word in seen]
    for which in ("zorblax", "therapy", "reminder:1"):
        with pytest.raises(PatternError):
            await person.runtime.use_tool("reminder_cancel", {"which": which})
    assert len(await person.reminders()) == 2
    assert await person.runtime.use_tool("reminder_add", {"text": "pills", "when": "9pm"}) == {}


async def test_a_program_cannot_give_the_persons_verdict_even_with_every_area_open(new_person):
    areas = list(get_args(Area))
    person = await new_person(mcp={"read": areas, "write": areas})
    offered = {tool["name"]: tool["description"] for tool in await person.runtime.tools()}
    assert all(offered.values())
    assert "pattern_list" in offered and "pattern_confirm" not in offered
    with pytest.raises(PatternError, match="no tool named"):
        await person.runtime.use_tool("pattern_confirm", {"which": "1"})
