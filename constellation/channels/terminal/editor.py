"""The line being typed: editing, history, completion, and the status line under it."""

from collections.abc import Callable, Iterator

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_searching
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    CompletionsMenu,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.widgets import SearchToolbar

from constellation.channels.terminal.conversation import LEAVING_WORDS
from constellation.values import Welcome

PROMPT = "> "
MENU_ROWS = 6


class Openings(Completer):
    """Completes how a message begins, after any `@agent`."""

    def __init__(self, openings: list[str]) -> None:
        self._openings = openings
        # The quick answers on offer, which come first.
        self.choices: list[str] = []

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        is_addressed = typed.startswith("@") and " " in typed
        if is_addressed:
            typed = typed.partition(" ")[2]
        for opening in dict.fromkeys(self.choices + self._openings):
            is_second_address = is_addressed and opening.startswith("@")
            if opening.lower().startswith(typed.lower()) and not is_second_address:
                yield Completion(opening, -len(typed))


class Editor:
    def __init__(
        self,
        welcome: Welcome,
        *,
        on_message: Callable[[str], None],
        on_leave: Callable[[], None],
        status_line: Callable[[], str],
    ) -> None:
        self._on_message = on_message
        self._on_leave = on_leave
        self.openings = Openings(welcome.completions)
        self._buffer = Buffer(
            history=InMemoryHistory(welcome.history), completer=self.openings, multiline=False
        )
        search = SearchToolbar(ignore_case=True)
        line = Window(
            BufferControl(self._buffer, search_buffer_control=search.control, preview_search=True),
            get_line_prefix=lambda row, wraps: " " * len(PROMPT) if row or wraps else PROMPT,
            wrap_lines=True,
            dont_extend_height=True,
        )
        status = Window(FormattedTextControl(status_line), height=1, style="class:quiet")
        self.layout = Layout(HSplit([line, search, CompletionsMenu(MENU_ROWS), status]), line)
        self.keys = self._bind_keys()

    def forget(self, typed: str) -> None:
        kept = [line for line in self._buffer.history.get_strings() if line != typed]
        self._buffer.history = InMemoryHistory(kept)
        # The buffer holds a copy of its history, which only a reset renews.
        draft = self._buffer.document
        self._buffer.reset(None if draft.text == typed else draft)

    def _bind_keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("enter", filter=~is_searching)
        def send(_: KeyPressEvent) -> None:
            text = self._buffer.text = self._buffer.text.strip()
            is_leaving = text.lower() in LEAVING_WORDS
            self._buffer.reset(append_to_history=not is_leaving)
            if is_leaving:
                self._on_leave()
            elif text:
                self._on_message(text)

        @keys.add("c-c", filter=~is_searching)
        @keys.add("<sigint>")
        @keys.add("c-d", filter=Condition(lambda: not self._buffer.text))
        def leave(_: KeyPressEvent) -> None:
            self._on_leave()

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            event.app.suspend_to_background()

        return keys
