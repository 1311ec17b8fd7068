"""Moment 26: the weekly review."""

from datetime import timedelta

import pytest

REMARKS = {
    1: "still haven't rung the dentist, i hate making phone calls",
    2: "my cousin has opened a bakery in town",
    3: "let the bank go to voicemail and never called back",
    5: "picked up the phone to ring the garage and chickened out",
}


@pytest.mark.parametrize(
    ("answers", "state", "text"),
    [
        (["that fits"], "confirmed", "phone calls"),
        (["no"], "rejected", "phone calls"),
        (["reword it", "Calls take a run-up"], "confirmed", "Calls take a run-up"),
    ],
)
async def test_the_review_has_wins_energy_and_one_pattern_to_judge(
    new_person, answers, state, text
):
    person = await new_person(embedder="default")
    await person.says("i need to email the landlord and post the form")
    for day in range(7):
        await person.says("energy 8/10")
        if day in REMARKS:
            await person.says(REMARKS[day])
        person.simulation.clock.instant += timedelta(hours=6)
        await person.says("energy 7/10")
        person.simulation.clock.instant += timedelta(hours=18)
    await person.says("emailed the landlord")

    review = await person.says("weekly review")
    _title, wins, energy, pattern = review.text.split("\n\n")
    assert wins == "What got done\n• email the landlord"
    assert "Mon  Tue" in energy and "From 14 reports on 7 days" in energy
    assert all(REMARKS[day] in pattern for day in (1, 3, 5)) and "bakery" not in pattern
    assert review.text.count("?") == 1 and review.choices == ["That fits", "No", "Reword it"]

    for answer in answers:
        await person.says(answer)
    card = await person.calls(
        "pattern.show", which=f"pattern:{review.actions[0].result['pattern']['id']}"
    )
    assert card["state"] == state and text in card["text"]
