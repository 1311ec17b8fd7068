"""The chat on a real terminal: messages scroll by above the line being typed."""

import asyncio
import contextlib
import os
import re
import sys
import threading
from collections.abc import Callable
from datetime import UTC, datetime

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import ANSI_COLOR_NAMES, Style

from constellation.channels.terminal.conversation import Conversation
from constellation.channels.terminal.editor import PROMPT, Editor
from constellation.channels.terminal.status_line import status_line
from constellation.channels.terminal.text import choice_lines, printable, shorten, wrap
from constellation.home import Home
from constellation.ipc.client import Client
from constellation.values import Outgoing, Status, Welcome

# Often enough that a countdown never skips a second.
TICK_SECONDS = 0.5
# How long leaving waits for the daemon to hear that the last message was shown.
LEAVE_SECONDS = 1.0
# Longer lines are hard to read, however wide the window is.
MAX_COLUMNS = 100


def run_screen_chat(home: Home, client: Client, welcome: Welcome) -> Conversation:
    """Chat until the person leaves, and return the finished conversation."""
    screen = Screen(home, client, welcome)
    # EOFError means that the terminal has gone.
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        screen.run()
    return screen.conversation


class Screen:
    """The `View` methods are called on the conversation's thread, and the rest on the loop."""

    def __init__(self, home: Home, client: Client, welcome: Welcome) -> None:
        self.conversation = Conversation(home, client, self)
        self._welcome = welcome
        self._status: Status | None = None
        self._without_status = ""
        self._is_leaving = False
        self._editor = Editor(
            welcome, on_message=self._send, on_leave=self._leave, status_line=self._status_line
        )
        output = Vt100_Output.from_pty(sys.stdout, term=os.environ.get("TERM"))
        # Nothing here needs the cursor's row, and asking stalls on terminals that don't answer.
        output.enable_cpr = False
        self._app: Application[None] = Application(
            self._editor.layout,
            key_bindings=self._editor.keys,
            style=_style(welcome.colours),
            color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
            erase_when_done=True,
            output=output,
        )

    def run(self) -> None:
        if self._welcome.greeting:
            self._app.print_text(self._formatted(self._welcome.greeting))
        self._app.run(pre_run=self._begin, set_exception_handler=False)

    def show(self, message: Outgoing, *, is_begun: bool = False) -> None:
        def show() -> None:
            self._editor.openings.choices = [printable(choice) for choice in message.choices]
            self._print(self._formatted(message, is_begun=is_begun))
            if message.kind != "reply":
                self._app.output.bell()

        self._on_loop(show)

    def show_part(self, agent: str, text: str, *, is_begun: bool) -> None:
        part = Outgoing(0, "reply", agent, text)
        # Without the blank line that ends a message.
        self._on_loop(lambda: self._print(self._formatted(part, is_begun=is_begun)[:-1]))

    def note(self, sentence: str) -> None:
        self._on_loop(lambda: self._print_note(sentence))

    def set_status(self, status: Status | None) -> None:
        self._status = status
        self._without_status = "Reminders are paused"
        self._app.invalidate()

    def forget(self, typed: str) -> None:
        self._on_loop(lambda: self._editor.forget(typed))
        self._app.invalidate()

    def _begin(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._app.create_background_task(self._keep_time())
        # A daemon thread, so that leaving never has to wait for a connection.
        converse = threading.Thread(target=self._converse, daemon=True)
        self._loop.call_soon(converse.start)

    def _converse(self) -> None:
        failure = None
        try:
            self.conversation.run()
        except Exception as error:
            failure = error
        # The loop is closed if the person has already left.
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._exit, failure)

    def _on_loop(self, action: Callable[[], None]) -> None:
        """Run `action` between keystrokes, and return only if it has run."""

        async def run() -> None:
            action()

        asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    async def _keep_time(self) -> None:
        drawn = ""
        while True:
            if (line := self._status_line()) != drawn:
                drawn = line
                self._app.invalidate()
            await asyncio.sleep(TICK_SECONDS)

    def _send(self, text: str) -> None:
        lines = wrap(text, self._width - len(PROMPT))
        self._print([("", PROMPT + f"\n{' ' * len(PROMPT)}".join(lines) + "\n")])
        self.conversation.say(text)

    def _leave(self) -> None:
        if self._is_leaving:
            self._exit()
        elif not self.conversation.unsent:
            self._loop.call_later(LEAVE_SECONDS, self._exit)
        else:
            self._print_note("Sending your last message first. Ctrl-C leaves now.")
        self._is_leaving = True
        self.conversation.finish()

    def _exit(self, failure: Exception | None = None) -> None:
        if not self._app.is_running or self._app.is_done:
            return
        if failure:
            self._app.exit(exception=failure)
        else:
            self._app.exit()

    def _print(self, text: StyleAndTextTuples) -> None:
        # The line being typed is wiped, and drawn again underneath with its cursor in place.
        self._app.renderer.erase()
        self._app.print_text(text)
        self._app.invalidate()

    def _print_note(self, sentence: str) -> None:
        self._print([("class:note", "\n".join(wrap(sentence, self._width))), ("", "\n\n")])

    def _formatted(self, message: Outgoing, *, is_begun: bool = False) -> StyleAndTextTuples:
        name = "" if is_begun else f"{printable(message.agent).capitalize()}:"
        voice = f"class:agent-{message.agent}" if message.agent in self._welcome.colours else ""
        words = "\n".join(wrap(f"{name} {message.text}".lstrip(), self._width))
        return [
            (f"{voice} bold", words[: len(name)]),
            ("" if message.kind == "reply" else "bold", f"{words[len(name) :]}\n" * bool(words)),
            *((voice, f"{line}\n") for line in choice_lines(message, self._width)),
            ("", "\n"),
        ]

    def _status_line(self) -> str:
        if not (status := self._status):
            return shorten(self._without_status, self._width)
        return status_line(status, datetime.now(UTC), self._width)

    @property
    def _width(self) -> int:
        # The last column stays empty, since terminals disagree about wrapping there.
        return max(len(PROMPT) + 2, min(self._app.output.get_size().columns - 1, MAX_COLUMNS))


def _style(colours: dict[str, str]) -> Style:
    # Only the sixteen named colours, which the person's theme has made legible.
    named = {agent: "ansi" + re.sub(r"^ansi|[-_ ]", "", name) for agent, name in colours.items()}
    voices = {f"agent-{agent}": name for agent, name in named.items() if name in ANSI_COLOR_NAMES}
    return Style.from_dict({"quiet": "dim", "note": "italic", **voices})
