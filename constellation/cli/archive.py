"""`pattern search` and `pattern memory notes`."""

import json
import sys
from typing import Any

import click

from constellation import one_shot
from constellation.channels.terminal.text import print_note
from constellation.cli.asking import tell
from constellation.home import Home
from constellation.ipc.wire import MAX_READ_BYTES, MAX_SENT_CHARS
from tools.commands import json_option

# A query or a note may begin with a hyphen.
_ANY_WORDS = {"ignore_unknown_options": True}

limit_option = click.option(
    "--limit", "-n", type=click.IntRange(1, 1000), default=10, help="Show at most this many."
)


@click.command(context_settings=_ANY_WORDS)
@click.argument("query", nargs=-1)
@click.option("--kind", help="Only notes, insights, messages, summaries, tasks or blocks.")
@click.option("--author", help="Only what this agent wrote, or `me`.")
@click.option("--tag", help="Only what has this tag.")
@click.option("--since", help="From this time on, such as 2027-03-02, March or 'last week'.")
@click.option("--until", help="Up to the end of this time.")
@limit_option
@json_option
def search(query: tuple[str, ...], as_json: bool, **filters: Any) -> None:
    """Search all that Pattern has kept. With a filter and no QUERY, list the newest."""
    if not query and not any(value for name, value in filters.items() if name != "limit"):
        raise click.UsageError("Give a QUERY, or a filter such as --tag.")
    _run("search", {"query": _text(query), **filters}, as_json)


@click.group(invoke_without_command=True)
@click.option("--tag", help="Only those with this tag.")
@limit_option
@json_option
@click.pass_context
def notes(ctx: click.Context, tag: str | None, limit: int, as_json: bool) -> None:
    """List the notes with their ids, the newest first, or change one."""
    if ctx.invoked_subcommand:
        return
    from tools.reply import brief

    reply = one_shot.call(
        Home.find(), "recall.list", {"tag": tag, "limit": limit}, seen=False
    ).reply
    result = reply.actions[0].result
    if as_json or not result["notes"]:
        click.echo(json.dumps(result) if as_json else reply.text)
        return
    for note in result["notes"]:
        labels = [note["author"]] * (note["kind"] != "note") + [note["title"], note["text"]]
        click.echo(f"{note['id']:>5}  {note['at'][:10]}  {brief(': '.join(filter(None, labels)))}")
    if more := result["total"] - len(result["notes"]):
        print_note(f"There are {more:,} more; --limit shows them.")


@notes.command(context_settings=_ANY_WORDS)
@click.argument("text", nargs=-1, required=True)
@click.option("--tag", "tags", multiple=True, help="Give it a tag. May be repeated.")
@json_option
def add(text: tuple[str, ...], tags: tuple[str, ...], as_json: bool) -> None:
    """Keep a note. TEXT is one or more words, or - for standard input."""
    _run("recall.insert", {"text": _text(text), "tags": tags}, as_json)


@notes.command()
@click.argument("note_id", metavar="ID", type=int)
@json_option
def show(note_id: int, as_json: bool) -> None:
    """Show one note in full."""
    _run("recall.read", {"id": note_id}, as_json)


@notes.command(context_settings=_ANY_WORDS)
@click.argument("note_id", metavar="ID", type=int)
@click.argument("text", nargs=-1, required=True)
@json_option
def correct(note_id: int, text: tuple[str, ...], as_json: bool) -> None:
    """Give a note other words."""
    _run("recall.correct", {"id": note_id, "text": _text(text)}, as_json)


@notes.command()
@click.argument("note_id", metavar="ID", type=int)
@json_option
def delete(note_id: int, as_json: bool) -> None:
    """Delete a note. `pattern say undo` brings it back."""
    _run("recall.delete", {"id": note_id}, as_json)


def _text(words: tuple[str, ...]) -> str:
    if words == ("-",) and not sys.stdin.isatty():
        text = sys.stdin.buffer.read(MAX_READ_BYTES).decode("utf-8-sig", errors="replace")
    else:
        text = " ".join(words).encode(errors="surrogatepass").decode(errors="replace")
    return text.strip()[:MAX_SENT_CHARS]


def _run(op: str, args: dict[str, Any], as_json: bool) -> None:
    tell(one_shot.call(Home.find(), op, args, seen=not as_json).reply, as_json)
