"""The manual's example feature on each surface. `test_new_feature.py` runs these in its copy."""

import json

import pytest

from constellation.data import exports
from memory.errors import PatternError


async def test_a_missing_detail_is_asked_for_and_other_talk_is_left_alone(person):
    assert (await person.says("i lent out my tent")).text == "Who has it?"
    assert (await person.says("Priya")).text == "Noted: Priya has “tent”."
    for other in ("got my results back", "got the tent back?", "i havent got the tent back"):
        assert "loan.done" not in [action.op for action in (await person.says(other)).actions]


async def test_a_model_is_offered_it_and_may_say_what_it_did(new_person, provider):
    person = await new_person(model=provider.openai)
    provider.will(provider.call("loan_add", thing="drill", who="Sam"), "I've noted the drill.")
    reply = await person.says("the drill went off with Sam, lent until whenever")
    assert "loan_add" in provider.tools(0)
    assert [action.op for action in reply.actions] == ["loan.add"]
    assert "Sam has “drill”" in reply.text


async def test_it_is_a_slash_command_and_its_nudge_has_a_button(new_phone, fake):
    phone = await new_phone(lending={"nudge_after_days": 1})
    await fake.slash("lent", thing="drill", who="Sam")
    assert "Sam has “drill”" in (await phone.answer())["content"]
    nudge = await phone.gets(hours=25)
    assert "is home" in (await phone.presses(nudge, "It's back"))["content"]


async def test_a_program_reaches_it_only_once_its_area_is_open(new_person):
    with pytest.raises(PatternError, match="is off"):
        await (await new_person()).runtime.use_tool("loan_list", {})
    person = await new_person(mcp={"read": ["people"], "write": ["people"]})
    await person.runtime.use_tool("loan_add", {"thing": "drill", "who": "Sam"})
    assert await person.runtime.use_tool("loan_list", {}) == {"things": ["drill"]}


async def test_it_is_exported_until_it_is_erased(person):
    def export():
        return "".join(exports.text_of(person.home, person.simulation.now))

    await person.says("I lent Sam my drill")
    assert '"drill"' in json.dumps(json.loads(export())["tables"]["loans"])
    assert "Loans (1)" in (await person.says("erase everything about the drill")).text
    await person.says("yes")
    assert "drill" not in export()
