"""Groups from chat and from the config."""

import pytest

from constellation.config_sections import ConfigError, read_section


async def groups(person):
    return {each["name"]: each for each in (await person.calls("group.list"))["groups"]}


async def test_a_group_is_made_changed_kept_and_taken_back(person):
    for text in ("make a group", "Body Check", "anchor & momentum", "add flux to body check"):
        await person.says(text)
    await person.laptop_sleeps(hours=1)
    assert (await groups(person))["body-check"]["members"] == ["anchor", "momentum", "flux"]
    await person.says("disband body check")
    assert "body-check" not in await groups(person)
    await person.says("undo")
    assert (await person.says("@bodycheck how am i doing")).agent == "anchor"


async def test_what_cannot_be_done_is_said_and_changes_nothing(person):
    before = await groups(person)
    for text, cause in [
        ("make a voting group called crew with flux and bob", "“bob”"),
        ("make a group called flux with anchor", "taken"),
        ("make a group called What Now with anchor", "taken"),
        ("make a group called 9 with anchor", "begins with a letter"),
        (f"make a group called {'x' * 40} with anchor", "up to 30"),
        ("remove the planning group", "stays"),
        ("make planning a voting group", "always a pipeline"),
        ("take everyone out of planning", "from 1 to 8 members"),
        ("set the quorum of what now to 4", "more than the number of members"),
        ("set the quorum of what now to 0", "quorum should be"),
        ("set the quorum of planning to 2", "doesn't vote"),
        ("add flux to planning", "already"),
    ]:
        reply = await person.says(text)
        assert cause in reply.text and not reply.actions, text
    assert await groups(person) == before


async def test_talk_of_other_groups_is_not_about_agents(person):
    for text in [
        "add milk to planning",
        "i need to create a group chat for the wedding",
        "remind me at 5 to ask the planning team about the budget",
        "remove the book group",
        "who's in the office",
    ]:
        assert not [a for a in (await person.says(text)).actions if a.op.startswith("group.")], text


async def test_the_configs_groups_overlap_and_can_be_changed_and_reset(new_person):
    person = await new_person(
        groups={
            "My Crew": {"Pattern": "Round Robin", "members": "Flux, Anchor, bob"},
            "planning": {"members": ["flux", "momentum"]},
        }
    )
    found = await groups(person)
    assert found["my-crew"]["members"] == ["flux", "anchor"]
    assert (found["my-crew"]["pattern"], found["planning"]["pattern"]) == (
        "round-robin",
        "pipeline",
    )
    assert "left out “bob”" in (await person.says("groups")).text
    await person.says("add entropy to my crew")
    assert "back to how it began" in (await person.says("reset the my crew group")).text
    assert "[groups.my-crew]" in (await person.says("disband my crew")).text


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"crew": {"members": []}}, "from 1 to 8"),
        ({"crew": {"pattern": "voting"}}, "members"),
        ({"crew": {"members": ["flux"], "pattern": "duel"}}, "'supervisor'"),
        ({"crew": {"members": ["flux"], "quorum": 2}}, "quorum"),
        ({"planning": {"members": ["flux"], "pattern": "voting"}}, "always a pipeline"),
    ],
)
def test_a_bad_section_names_its_fault(table, cause):
    with pytest.raises(ConfigError, match=cause):
        read_section("groups", table, "config.toml")
