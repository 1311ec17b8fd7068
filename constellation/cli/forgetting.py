"""`pattern memory held`, and `pattern forget`, which is also `pattern memory forget`."""

import click

from constellation import one_shot
from constellation.channels.terminal.text import print_note
from constellation.cli.asking import agree, show, tell, yes_option
from constellation.cli.memory_blocks import ask
from constellation.home import Home
from memory.errors import PatternError
from tools.commands import json_option


@click.command()
@click.argument("kind", nargs=-1)
@click.option("--page", type=click.IntRange(1), default=1, help="Which page of that kind.")
@json_option
def held(kind: tuple[str, ...], page: int, as_json: bool) -> None:
    """Count all that is held about you, or list one KIND of it."""
    reply = ask("held", kind=" ".join(kind), page=page)
    tell(reply, as_json)
    if reply.choices and not as_json:
        print_note(f"--page {page + 1} shows more.")


@click.command()
@click.argument("words", nargs=-1)
@click.option("--note", type=click.IntRange(1), metavar="ID", help="Erase this note instead.")
@click.option("--block", metavar="BLOCK", help="Erase this block instead.")
@click.option("--everything", is_flag=True, help="Erase all that Pattern holds instead.")
@click.option("--backups", is_flag=True, help="With --everything: delete the backups too.")
@yes_option
def forget(
    words: tuple[str, ...],
    note: int | None,
    block: str | None,
    everything: bool,
    backups: bool,
    yes: bool,
) -> None:
    """Erase all that holds WORDS, or --everything, for good.

    It shows what would go, and asks first.
    """
    if sum(map(bool, (words, note, block, everything))) != 1:
        raise click.UsageError("Give some WORDS, or --note, or --block, or --everything.")
    if everything:
        return _forget_everything(backups, yes)
    if backups:
        raise click.UsageError("--backups goes with --everything.")
    if [word.lower() for word in words] in (["everything"], ["all"]):
        raise click.UsageError("To erase all that Pattern holds, use --everything.")
    which = f"note:{note}" if note else ""
    reply = ask("erase.preview", words=" ".join(words), which=which, label=block or "")
    confirm = reply.actions[0].result["confirm"]
    if confirm is None:
        return tell(reply)
    shown, _, question = reply.text.rpartition("\n")
    show(shown)
    agree(question, yes, "Nothing is erased.", "erase this for good")
    reply = one_shot.call(Home.find(), "erase.confirm", confirm).reply
    if not reply.actions[0].result["is_erased"]:
        raise PatternError(f"{reply.text.splitlines()[0]} Run this again.")
    return tell(reply)


def _forget_everything(with_backups: bool, yes: bool) -> None:
    from constellation.data import backups, contents, wiping
    from tools.erasing.copies import paths
    from tools.reply import count

    home = Home.find()
    outside = wiping.outside_copies(home)
    show(
        f"This erases all that Pattern holds in {home.data_folder} "
        f"({contents.describe(home.database)}), with the drafts and the logs. "
        "No reminder will ring again, and it can't be undone."
    )
    if with_backups and (copies := backups.listed(home)):
        show(f"It deletes {count(len(copies), 'backup')} too.")
    agree("Erase everything?", yes, "Nothing is erased.", "erase everything for good")
    wiping.wipe(home, with_backups=with_backups)
    show("Everything is erased, and Pattern has stopped. `pattern` starts afresh.")
    if left := sorted(home.backups.glob("*")):
        show(
            f"Your backups in {home.backups} still hold what you told it; "
            "`pattern forget --everything --backups` deletes them:"
        )
        show("\n".join(f"  {path.name}: {contents.describe(path)}" for path in left))
    if settings := [str(path) for path in (home.config_file, home.keys_file) if path.exists()]:
        show(f"Your settings and keys are kept, until you delete {paths(settings)}.")
    show("\n".join(["Pattern can't reach:", *(f"  {copy}" for copy in outside)]))
