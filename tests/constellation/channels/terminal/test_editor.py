import asyncio

import pytest
from prompt_toolkit.application import Application
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from constellation.channels.terminal.editor import Editor
from constellation.values import Welcome

UP, TAB = "\x1b[A", "\t"


class Typist:
    def __init__(self, keyboard):
        self.keyboard = keyboard
        self.sent = asyncio.Queue()
        welcome = Welcome(None, {}, ["remind me to ", "@flux "], ["from yesterday"])
        self.editor = Editor(
            welcome, on_message=self.sent.put_nowait, on_leave=lambda: None, status_line=str
        )
        self.app = Application(
            self.editor.layout, key_bindings=self.editor.keys, input=keyboard, output=DummyOutput()
        )

    async def sends(self, *bursts):
        for keys in (*bursts, "\r"):
            await self._settle()
            self.keyboard.send_text(keys)
        return await asyncio.wait_for(self.sent.get(), 30)

    async def _settle(self):
        # History and completions load in the background, between one drawing and the next.
        for _ in range(3):
            drawn = self.app.render_counter
            self.app.invalidate()
            while self.app.render_counter == drawn:
                await asyncio.sleep(0)


@pytest.fixture
async def typist():
    with create_pipe_input() as keyboard:
        typist = Typist(keyboard)
        running = asyncio.create_task(typist.app.run_async(handle_sigint=False))
        yield typist
        typist.app.exit()
        await running


async def test_history_comes_from_the_daemon_and_drops_what_was_private(typist):
    await typist.sends("something private")
    typist.editor.forget("something private")
    assert await typist.sends(UP) == "from yesterday"


async def test_tab_completes_an_agent_and_then_an_opening(typist):
    assert await typist.sends("@f", TAB, "rem", TAB, "eat") == "@flux remind me to eat"


async def test_a_paste_is_one_message(typist):
    assert await typist.sends("\x1b[200~milk\r\neggs\r\n\x1b[201~") == "milk\neggs"
