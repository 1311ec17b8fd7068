"""Echoes, from the first telling to the person's verdict."""

import json
from datetime import timedelta

from tools.patterns import lens, listening, store, suggestions, themes
from tools.patterns.telling import is_observation

KEYS = ["lost my keys again", "can't find my wallet anywhere", "my glasses have vanished again"]


async def listed(person, **args):
    return (await person.calls("pattern.list", **args))["patterns"]


def evidence(pattern):
    return [each["text"] for each in pattern["evidence"]]


def test_a_telling_counts_whatever_it_was_taken_for_and_a_request_never_does():
    for text, intents in [
        ("skipped lunch", ["care.skip"]),
        ("crashed at four again", ["energy.log"]),
        ("put off the tax form for another whole week", []),
        ("work was so loud that i got nothing done all afternoon", ["energy.log"]),
        ("why do i always leave things until the last minute?", ["recall"]),
        ("open plan office is unbearable today", []),
    ]:
        assert is_observation(text, intents), text
    assert is_observation("bought a ukulele at midnight", ["reminder.add"], was_handled=False)
    for text, intents in [
        ("took my meds with breakfast", ["care.log"]),
        ("good morning, thanks so much", []),
        ("can you move the dentist to friday", []),
        ("what's on my calendar tomorrow", []),
        ("mark the report as done", []),
        ("dentist friday at three, remind me to bring the form", []),
        ("I put off phone calls until they are urgent", ["pattern.reword"]),
        ("word " * 200, []),
    ]:
        assert not is_observation(text, intents), text


def test_the_shipped_lens_is_of_the_present_examples():
    assert lens.shipped(themes.examples()), "run scripts/train_lens.py"


async def test_a_telling_that_was_taken_for_a_search_is_evidence(new_person, tell):
    person, said = (
        await new_person(embedder="default"),
        "tore the flat apart looking for my glasses",
    )
    await tell(person, *KEYS[:2], said)
    assert [evidence(each) for each in await listed(person)] == [[*KEYS[:2], said]]


async def test_news_on_one_subject_is_no_habit_unless_the_config_says_so(new_person, tell):
    news = ["the heron was on the weir", "saw two kingfishers by the river", "a wren in the hedge"]
    birds = {"categories": {"birds": ["saw a bird by the river", "a robin was in the hedge"]}}
    for settings, found in (({}, []), (birds, ["birds"])):
        person = await new_person(embedder="default", patterns=settings)
        await tell(person, *news)
        assert [each["category"] for each in await listed(person)] == found


async def test_another_embedder_gets_a_lens_of_its_own(caller, calls, monkeypatch):
    monkeypatch.setattr(lens, "SAME_MODEL", 2)
    monkeypatch.setattr(listening, "_LENSES", {})
    await caller.says("note: keep putting off ringing the clinic")
    [pattern] = await listed(caller)
    assert set(calls) <= set(evidence(pattern))


async def test_a_plan_does_not_confirm_the_suggestion_on_the_screen(caller):
    await caller.says("what patterns have you got")
    assert "10:00 am" in (await caller.says("if i sleep badly tell me to take it easy at 10")).text
    assert "11:00 am" in (await caller.says("change that plan to 11")).text
    assert "11:30 am" in (await caller.says("actually make it 11:30")).text
    assert [each["state"] for each in await listed(caller)] == ["suggested"]
    assert "Dropped" in (await caller.says("get rid of the phone calls pattern")).text


async def test_a_pattern_is_found_confirmed_and_used(caller, calls):
    shown = await caller.says("have you noticed any patterns?")
    assert "phone calls" in shown.text and calls[1] in shown.text and "3 days" in shown.text
    assert shown.choices == ["That fits", "No", "Reword it"]
    assert "Confirmed" in (await caller.says("yes")).text
    assert "From your patterns" not in (await caller.says("add buy stamps")).text
    assert "first sentence" in (await caller.says("add call the optician")).text
    assert "From your patterns" not in (await caller.says("add call the vet")).text
    [pattern] = await listed(caller)
    assert evidence(pattern) == calls
    assert (pattern["state"], pattern["category"], pattern["uses"]) == ("confirmed", "admin", 1)
    asked = await caller.calls("pattern.suggest", task="listen to my voicemail")
    assert len(asked["patterns"]) == 1
    assert not (await caller.calls("pattern.suggest", task="call mum", category="food"))["patterns"]


async def test_vectors_from_the_search_index_serve_as_well(new_person, tell):
    person = await new_person(embedder="default")
    await tell(person, *KEYS[:2])
    await person.calls("search", query="keys")
    await tell(person, KEYS[2])
    assert [evidence(each) for each in await listed(person)] == [KEYS]


async def test_one_day_or_routine_talk_makes_no_pattern(new_person, tell, calls):
    person = await new_person(embedder="default")
    for text in calls:
        await person.says(text)
    await tell(person, *["good morning", "had lunch", "what's on my list"] * 3)
    await tell(person, "the match was great", "my aunt is visiting", "lovely weather this week")
    assert await listed(person) == []


async def test_a_rejected_pattern_does_not_come_back_in_other_words(caller, tell):
    await caller.says("my patterns")
    assert "won't suggest it again" in (await caller.says("no")).text
    again = ["dreading phoning the gp", "ignored two calls again", "can't face ringing the council"]
    await tell(caller, *again, *KEYS)
    assert [evidence(each) for each in await listed(caller)] == [KEYS]
    assert len(await listed(caller, rejected=True)) == 1


async def test_wordings_are_kept_confirmed_ones_lead_and_confidence_fades(caller, tell):
    await tell(caller, *KEYS)
    await caller.says("show my patterns")
    await caller.says("reword the phone calls one")
    assert "in your words" in (await caller.says("calls cost me more than they should")).text
    ours, other = await listed(caller)
    assert ours["text"] == "calls cost me more than they should" and other["state"] == "suggested"
    assert ours["earlier"] == ["Something about phone calls keeps coming up."]
    caller.simulation.clock.instant += timedelta(days=60)
    assert abs((await listed(caller))[0]["confidence"] - ours["confidence"] / 2) < 0.02
    caller.simulation.clock.instant += timedelta(days=200)
    assert [each["id"] for each in await listed(caller)] == [ours["id"]]


async def test_near_duplicates_merge_with_their_wordings(caller, tell):
    [first] = await listed(caller)
    await tell(caller, "dreading phoning the gp about it")

    def split(ctx):
        signs = store.evidence(ctx, store.ranked(ctx)[0])
        twin = store.suggest(ctx, store.Finding("echo", None, "admin", "Calls wait.", 0.5, signs))
        store.used(ctx, twin)

    await caller.runtime.transactions.run(split)
    await tell(caller, "ignored two phone calls again")
    [merged] = await listed(caller)
    assert (merged["id"], merged["earlier"], merged["uses"]) == (first["id"], ["Calls wait."], 1)


async def test_forgetting_a_message_takes_it_out_of_the_evidence(caller, tell):
    await tell(caller, "dreading phoning the council " + "about the bins, " * 12 + "says Zebedee")
    await caller.says("my patterns")
    await caller.says("erase everything about Zebedee")
    await caller.says("yes")
    assert len(evidence((await listed(caller))[0])) == 3
    assert b"phoning the council" not in caller.home.database.read_bytes()
    await caller.says("erase everything about garage")
    await caller.says("yes")
    assert await caller.runtime.transactions.run(store.ranked) == []


async def test_notes_count_until_they_are_deleted(new_person):
    person = await new_person(embedder="default")
    for text in KEYS:
        person.simulation.clock.instant += timedelta(days=1)
        note = await person.calls("recall.insert", text=text)
    assert [evidence(each) for each in await listed(person)] == [KEYS]
    await person.calls("recall.delete", id=note["id"])
    assert await listed(person) == []


async def test_a_crisis_and_its_wake_are_never_mined(new_person, tell, calls):
    person = await new_person(embedder="default")
    for text in calls:
        await tell(person, "i don't want to be alive anymore")
        await person.says(text)
    assert await listed(person) == []


async def test_it_is_found_unasked_and_offered_once_without_a_quotation(caller):
    await caller.waits(hours=1)
    [nudge] = [each for each in caller.received() if each.kind == "nudge"]
    assert "admin" in nudge.text and "voicemail" not in nudge.text
    assert "voicemail" in (await caller.says("yes")).text


async def test_settings_change_the_days_the_thresholds_and_the_categories(new_person, tell, calls):
    for settings, found in [
        ({"days": 4}, 0),
        ({"thresholds": {"minilm": {"link": 0.99}}}, 0),
        ({"thresholds": {"nomic": {"link": 0.99}}}, 1),
        ({"categories": {"admin": []}}, 0),
        ({"enabled": False}, 0),
    ]:
        person = await new_person(embedder="default", patterns=settings)
        await tell(person, *calls)
        assert len(await listed(person)) == found, settings


async def test_with_no_embedder_it_says_what_is_missing(person, tell, calls):
    await tell(person, *calls)
    assert "search model" in (await person.says("any patterns?")).text
    assert await person.runtime.transactions.run(lambda c: suggestions.relevant(c, "call Jo")) == []


async def test_a_model_restates_and_words_but_is_never_asked_while_idle(new_person, tell, provider):
    def script(body):
        sent = json.dumps(body)
        if "Restate each" in sent:
            lines = [{"number": n, "text": "I avoided a phone call"} for n in (1, 2, 3, 99)]
            return provider.answer(observations=lines)
        return provider.answer(sentence="Calls tend to wait.") if "gentle guess" in sent else "Mm."

    provider.script = script
    person = await new_person(embedder="default", model=provider.openai)
    await tell(person, "the surgery can wait I suppose", "it buzzed and I hid", "Gran rang twice")
    asked = len(provider.requests)
    await person.laptop_sleeps(days=2)
    assert len(provider.requests) == asked
    assert [each["text"] for each in await listed(person)] == ["Calls tend to wait."]
    await person.says("calls, calls, calls. Gran rang and I hid")
    assert "Maybe a pattern: Calls tend to wait." in provider.sent()
    await person.says("erase everything about Gran")
    await person.says("yes")
    assert b"Calls tend to wait" not in person.home.database.read_bytes()
