"""The `pattern` command. Each subcommand is imported only when it runs."""

import importlib
import io
import keyword
import os
import sys
from typing import Any

import click

from constellation import footprint
from constellation.channels.terminal.text import print_note
from constellation.failures import sentence_for
from constellation.version import __version__

# Each command's module, in the order that help lists them.
COMMANDS = {
    "chat": "talk",
    "say": "talk",
    "today": "lists",
    "tasks": "lists",
    "reminders": "lists",
    "search": "archive",
    "memory": "memory",
    "import": "importing",
    "export": "safekeeping",
    "backup": "safekeeping",
    "restore": "safekeeping",
    "forget": "forgetting",
    "setup": "setup",
    "status": "process",
    "stop": "process",
    "daemon": "process",
    "service": "service",
    "doctor": "doctor",
    "mcp": "mcp",
    "simulate": "simulate",
    "completion": "completion",
}


def _feature_commands() -> dict[str, str]:
    """The module of each command that a feature brings: see `tools.commands`."""
    from pathlib import Path

    files = sorted(Path(__file__).parents[2].glob("tools/*/commands/[!_]*.py"))
    return {f.stem.replace("_", "-"): f"tools.{f.parts[-3]}.commands.{f.stem}" for f in files}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS, *_feature_commands()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            module = importlib.import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        elif name := _feature_commands().get(cmd_name):
            from constellation.cli.desk import HomeDesk

            module, ctx.obj = importlib.import_module(name), HomeDesk()
        else:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(module, name + "_" * keyword.iskeyword(name))
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and self.get_command(ctx, args[0]) is None:
            import difflib

            # Several words are more likely a message than a slip of the fingers.
            known = self.list_commands(ctx)
            close = difflib.get_close_matches(args[0], known, n=1) if len(args) < 3 else []
            advice = f"Did you mean {close[0]}?" if close else "To talk, use `pattern say TEXT`."
            ctx.fail(f"No such command {args[0]!r}. {advice}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if sys.flags.dev_mode:
                raise
            print_note(sentence_for(error))
            ctx.exit(1)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="pattern %(version)s")
@click.pass_context
def pattern(ctx: click.Context) -> None:
    """A companion for adults with ADHD. With no command, it opens the chat."""
    if ctx.invoked_subcommand is None:
        from constellation.cli.talk import chat

        ctx.invoke(chat)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that can't show a character still gets the rest of the reminder.
        sys.stdout.reconfigure(errors="replace")
    try:
        with footprint.whole_process():
            pattern(prog_name="pattern")
    except OSError as error:
        print_note(sentence_for(error))
        sys.exit(1)
    finally:
        _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """Otherwise Python tries once more as it exits, and prints its own complaint."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
