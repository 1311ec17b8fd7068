"""What plans cost, and when Pattern speaks up."""

from datetime import date

from tools.social import load
from tools.social.kinds import kind_of


def test_a_social_plan_is_told_from_a_job_about_one_and_from_a_plain_meal():
    plans = "Jo's birthday party|drinks|Dinner at Mum's|coffee w/ Al|book club|seeing my sister"
    others = "buy drinks|dinner|party supplies|gift for the party|conference call|lunch with meds"
    assert all(map(kind_of, plans.split("|")))
    assert not any(map(kind_of, others.split("|")))


async def test_costs_are_learned_from_the_energy_logged_afterwards(person):
    for _ in range(3):
        await person.says("energy 6/10")
    await person.says("coffee with vic today at 11")
    await person.says("dinner with lou on thursday at 7")
    for at, energy in [("2027-03-02T14:00", "2/10"), ("2027-03-05T09:00", "10/10")]:
        await person.laptop_sleeps(at)
        await person.says(f"energy {energy}")
    await person.says("coffee with vic on monday at 11")
    await person.says("dinner with lou on tuesday at 7")
    reply = await person.says("how's my social battery?")
    assert "vic (heavy, going by 1 like it)" in reply.text and "lou (gives you energy" in reply.text
    week = await person.runtime.transactions.run(
        lambda ctx: load.by_day(ctx, date(2027, 3, 1), date(2027, 3, 7))
    )
    assert week == {date(2027, 3, 2): 1, date(2027, 3, 4): 1}


async def test_masking_brings_recovery_time_and_a_word_before_the_next_plan(person):
    assert "recovery time" in (await person.says("been masking all day at work")).text
    await person.says("yes")
    assert await person.reminders() == [("recovery time", "2027-03-02T18:45")]
    reply = await person.says("drinks with al tomorrow at 6")
    assert "drained you" in reply.text and reply.text.endswith("Could it move?")
    await person.says("1")
    await person.says("saturday")
    assert ("drinks with al", "2027-03-06T17:45") in await person.reminders()


async def test_a_week_that_a_calendar_fills_is_raised_once_and_so_is_rest(new_person, tmp_path):
    events = "".join(
        f"BEGIN:VEVENT\nSUMMARY:{title}\nDTSTART:2027030{day}T190000Z\nDURATION:PT3H\nEND:VEVENT\n"
        for day, title in [(2, "Office party"), (5, "Pub"), (6, "Dinner with Al")]
    )
    (tmp_path / "a.ics").write_text(f"BEGIN:VCALENDAR\n{events}END:VCALENDAR\n")
    person = await new_person(calendars={"home": str(tmp_path / "a.ics")})
    await person.says("thanks")
    await person.waits("2027-03-03T12:00")
    full, rest = (m.text for m in person.received() if m.agent == "momentum")
    assert "3 social plans" in full and "Office party" in rest and "Recovery time" in rest
