"""`pattern completion`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command()
@click.argument("shell", type=click.Choice(list(SHELLS)))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands in a shell.

    \b
    bash, in ~/.bashrc:    eval "$(pattern completion bash)"
    zsh, in ~/.zshrc:      eval "$(pattern completion zsh)"
    fish, in config.fish:  pattern completion fish | source
    """
    click.echo(SHELLS[shell](ctx.find_root().command, {}, "pattern", "_PATTERN_COMPLETE").source())
