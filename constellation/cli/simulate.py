"""`pattern simulate`."""

import os
import tempfile
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from typing import BinaryIO

import click

from constellation import lock
from constellation.channels.terminal.text import print_note
from constellation.home import PRIVATE_UMASK, Home
from memory.errors import PatternError


@click.command()
@click.argument("script", type=click.File("rb"), required=False)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per message and call.")
@click.option(
    "--home",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the state in this folder, instead of throwing it away.",
)
def simulate(script: BinaryIO | None, as_json: bool, folder: Path | None) -> None:
    """Play a script on a simulated clock.

    SCRIPT is a file of JSON Lines, or - for standard input. Without one, an example day plays.
    """
    import asyncio

    from constellation.config import load_settings
    from constellation.logs import configure_logs
    from constellation.simulate import report
    from constellation.simulate.player import Event, Player
    from constellation.simulate.script import MAX_SCRIPT_BYTES, parse

    example = files("constellation.simulate") / "example-day.jsonl"
    steps = parse(script.read(MAX_SCRIPT_BYTES + 1) if script else example.read_bytes())

    def write(event: Event) -> None:
        if text := (report.as_json if as_json else report.as_transcript)(event):
            click.echo(text)

    def set_aside(copy: Path) -> None:
        print_note(f"Starting over with a new person; what this home held is now in {copy}.")

    configure_logs()
    os.umask(PRIVATE_UMASK)
    with ExitStack() as stack:
        home = Home.at(folder or stack.enter_context(tempfile.TemporaryDirectory()))
        home.create()
        ownership = lock.try_to_own(home)
        if ownership is None:
            raise PatternError(f"Pattern is running for {home.data_folder}; stop it first.")
        stack.enter_context(ownership)
        player = Player(home, load_settings(home), write, set_aside if folder else None)
        asyncio.run(player.play(steps))
