async def test_what_only_a_command_can_do_is_pointed_to(person):
    for words, command in {
        "can you back up my data": "backup",
        "is my data backed up?": "backup",
        "restore from yesterday's backup": "restore",
        "export my data": "export",
        "how do i import my tasks from todoist": "import",
        "is everything working?": "doctor",
        "can i talk to you on my phone": "setup discord",
        "how do i make you start automatically": "service install",
        "delete all my data": "forget --everything",
    }.items():
        assert f"`pattern {command}" in (await person.says(words)).text, words
    await person.says("i need to back up my data")
    assert await person.tasks() == ["back up my data"]
