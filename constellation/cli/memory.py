"""`pattern memory`: seeing and correcting what is held."""

import click

from constellation.cli import archive, forgetting, memory_blocks, memory_editor, note_import

_COMMANDS: list[click.Command] = [
    *memory_blocks.COMMANDS,
    memory_editor.edit,
    archive.notes,
    note_import.import_notes,
    forgetting.held,
    forgetting.forget,
]


@click.group(commands=_COMMANDS, invoke_without_command=True)
@click.pass_context
def memory(ctx: click.Context) -> None:
    """See, correct and erase what Pattern remembers.

    With no command, it shows the blocks that the agents have in view. `held` counts
    everything else too.
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(memory_blocks.show)
