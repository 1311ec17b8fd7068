"""Flow up to its ceiling, and hyperfocus told apart from running down."""


def long_runs(person):
    return [m for m in person.received() if m.kind == "nudge" and "3 hours" in m.text]


async def test_switching_is_no_break_but_ten_minutes_off_is(person):
    await person.says("focus on the essay")
    await person.waits(hours=2)
    await person.says("switching to the slides")
    await person.waits(minutes=65)
    assert len(long_runs(person)) == 1
    await person.says("break")
    await person.waits(minutes=10)
    await person.says("back")
    await person.waits(hours=2)
    assert person.received() == []


async def test_the_same_hours_read_differently_on_low_energy(person):
    await person.says("focus on the essay")
    await person.waits(minutes=185)
    assert (await person.calls("focus.strain"))["verdict"] == "hyperfocus"
    assert "rest" in (await person.says("im exhausted")).text
    assert (await person.calls("focus.strain"))["verdict"] == "running_down"


async def test_several_long_days_on_low_energy_are_named_once(person):
    for _ in range(5):
        await person.says("focus on the launch")
        await person.waits("13:00")
        await person.says("stop focus")
        await person.says("totally drained")
        await person.waits("09:00")
    assert (await person.calls("focus.strain"))["verdict"] == "burnout"
    signs = ("several times this week", "burnout", "a lot of focus")
    assert sum(any(sign in m.text for sign in signs) for m in person.received()) == 1


async def test_they_may_keep_going_past_the_ceiling(person):
    await person.says("focus on the essay")
    await person.waits(minutes=185)
    assert (await person.says("keep going")).actions[0].op == "focus.extend"
