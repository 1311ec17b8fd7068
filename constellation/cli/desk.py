"""Runs operations for the commands, and prints what they say."""

from typing import TYPE_CHECKING, Any

from constellation import one_shot
from constellation.channels.terminal.text import print_note
from constellation.cli.asking import tell
from constellation.cli.notes import NOT_RUNNING, mention_waiting
from constellation.home import Home
from tools.commands import Answer

if TYPE_CHECKING:
    from memory.embedders import Embedder


class HomeDesk:
    def call(self, op: str, args: dict[str, Any] | None = None) -> Answer:
        reply = one_shot.call(Home.find(), op, args, seen=False).reply
        return Answer(reply.text, reply.actions[0].result)

    def show(self, op: str, args: dict[str, Any] | None = None, *, as_json: bool = False) -> Answer:
        outcome = one_shot.call(Home.find(), op, args, seen=not as_json)
        tell(outcome.reply, as_json)
        status = outcome.status
        if not outcome.has_daemon and status and (status.next or status.timers):
            print_note(NOT_RUNNING)
        mention_waiting(outcome)
        return Answer(outcome.reply.text, outcome.reply.actions[0].result)

    def configure(self, section: str, key: str, value: str | None) -> bool:
        from constellation.config import load_settings
        from constellation.config_writer import set_values

        home = Home.find()
        if value is None and key not in getattr(
            load_settings(home).sections.get(section), "root", ()
        ):
            return False
        set_values(home, section, {key: value})
        return True

    def local_embedder(self) -> "Embedder | None":
        from constellation.config import load_settings
        from memory.embedders import embedder_for

        choice = load_settings(Home.find()).embedder_choice
        return embedder_for(choice) if choice.kind in ("default", "sentence-transformers") else None

    def note(self, text: str) -> None:
        print_note(text)
