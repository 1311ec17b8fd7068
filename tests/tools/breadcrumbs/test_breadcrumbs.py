"""The way back into a piece of work."""


async def test_coming_back_to_work_shows_where_it_was_left(person):
    await person.says("focus on the acme proposal")
    await person.says("got to section 4")
    await person.says("stuck on the pricing table")
    await person.waits(minutes=30)
    assert "pricing" not in (await person.says("switching to invoices")).text
    await person.waits(minutes=30)
    text = (await person.says("back to acme")).text
    assert all(part in text for part in ("9:30 am", "section 4", "pricing table"))


async def test_an_interruption_saves_their_last_words(person):
    await person.says("focus on the essay")
    await person.says("the second argument needs a source")
    await person.says("hang on, phone call")
    await person.waits(minutes=20)
    assert "needs a source" in (await person.says("back")).text


async def test_a_blocker_that_has_gone_is_not_brought_up(person):
    await person.says("focus on the essay")
    await person.says("waiting on the library scan")
    await person.says("unblocked")
    assert (await person.calls("context.recover"))["blocker"] is None


async def test_asking_twice_does_not_quote_the_question(person):
    await person.says("timer 20 min for pasta")
    await person.says("the sauce wants more salt")
    await person.says("where was i")
    text = (await person.says("remind me what i was doing")).text
    assert "more salt" in text and "pasta" in text and "where was i" not in text


async def test_a_crisis_message_is_never_the_last_words(person):
    await person.says("focus on the essay")
    await person.says("i dont want to be alive")
    assert "alive" not in (await person.says("what was i doing")).text


async def test_with_no_trail_it_says_so(person):
    assert "no trail" in (await person.says("what was i doing")).text


async def test_an_old_note_is_volunteered_once_and_only_if_it_is_close(person):
    await person.says("remember that the passport form needs a black pen")
    await person.says("remember that the mortgage broker is called Ida")

    async def starting(title):
        text = (await person.says(f"focus on {title}")).text
        await person.says("stop focus")
        return text

    assert "black pen" not in await starting("the passport form")
    await person.waits(days=3)
    assert "black pen" not in await starting("the visa form")
    assert "black pen" in await starting("the passport form")
    assert "Ida" not in await starting("the mortgage")
    await person.waits(days=1)
    assert "black pen" not in await starting("the passport form")
    assert "Ida" in await starting("the mortgage")


async def test_breaking_a_task_down_brings_its_note_too(person):
    await person.says("remember that the passport form needs a black pen")
    await person.waits(days=3)
    assert "black pen" in (await person.says("break down the passport form")).text


async def test_an_old_blocker_greets_the_first_return_and_not_every_one(person):
    await person.says("focus on the bid")
    await person.says("waiting for the budget sheet")
    greeted = []
    for _ in range(2):
        await person.waits(minutes=5)
        await person.says("7")
        await person.says("stop focus")
        await person.waits(days=3)
        greeted.append((await person.says("focus on the bid")).text)
    assert "budget sheet" in greeted[0] and "budget sheet" not in greeted[1]
    assert "You said" not in greeted[0]


async def test_a_finished_task_has_no_blocker_left(person):
    await person.says("i need to draft the bid")
    await person.says("focus on the bid")
    await person.says("waiting for the budget sheet")
    await person.says("finished the bid")
    text = (await person.says("what was i doing")).text
    assert "had finished" in text and "budget" not in text
