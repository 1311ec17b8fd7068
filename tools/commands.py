"""What a feature's commands are given. `tools/x/commands/name.py` defines `pattern name`.

Such a module is imported by the client, so it imports neither tables nor operations.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

import click

if TYPE_CHECKING:
    from memory.embedders import Embedder

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@dataclass(frozen=True)
class Answer:
    text: str
    result: dict[str, Any]


class Desk(Protocol):
    """A command gets it with `@click.pass_obj`."""

    def call(self, op: str, args: dict[str, Any] | None = None) -> Answer:
        """Run an operation, in the daemon if there is one, and print nothing."""

    def show(self, op: str, args: dict[str, Any] | None = None, *, as_json: bool = False) -> Answer:
        """Run an operation, and print its words or its result."""

    def configure(self, section: str, key: str, value: str | None) -> bool:
        """Set a key of `config.toml`, or with None remove it. False if there is none to remove."""

    def local_embedder(self) -> "Embedder | None":
        """The person's embedder, if it runs in this process and so sends nothing anywhere."""

    def note(self, text: str) -> None:
        """Print a line that isn't the result, on standard error."""
