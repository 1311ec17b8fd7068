"""`pattern setup`. Each step is a command in `setup_<step>.py`, named after the step."""

from importlib import import_module
from pathlib import Path

import click


class Steps(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        files = Path(__file__).parent.glob("setup_*.py")
        steps = [file.stem.removeprefix("setup_") for file in files]
        return sorted(steps, key=lambda step: (step != "model", step))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{__name__}_{cmd_name}"), cmd_name)
        return command


@click.group(cls=Steps, invoke_without_command=True)
@click.pass_context
def setup(ctx: click.Context) -> None:
    """Add a language model or Discord. Both are optional."""
    if ctx.invoked_subcommand:
        return
    click.echo("Pattern works as it is. Each of these steps is optional.", err=True)
    for name in setup.list_commands(ctx):
        step = setup.get_command(ctx, name)
        assert step is not None
        question = f"\n{step.get_short_help_str(100).rstrip('.')}?"
        if click.confirm(question, err=True):
            ctx.invoke(step)
