"""What `pattern generate` and `pattern generate-all` share."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import click

from memory.embedders import EmbedderUnavailable
from memory.errors import PatternError
from tools.code import categories, languages, library
from tools.code.habits import Habit
from tools.commands import Desk
from tools.reply import count
from tools.text import printable


def language_named(text: str) -> str:
    try:
        return languages.named(text).name
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--send-code", is_flag=True, help="Let your model see the examples, to sort them."
        ),
        click.option("--remember", is_flag=True, help="Also keep the patterns in Pattern."),
        click.option(
            "--max-patterns",
            type=click.IntRange(1, library.MOST_PATTERNS),
            default=50,
            show_default=True,
            help="For each language.",
        ),
        click.option(
            "--source",
            type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
            default=".",
            help="The folder to read. By default, this one.",
        ),
    ):
        command = option(command)
    return command


@dataclass(frozen=True)
class Order:
    desk: Desk
    source: Path
    max_patterns: int
    remember: bool
    send_code: bool


def fulfil(order: Order, wanted: Sequence[str], output_for: Callable[[str], Path]) -> None:
    """With no language wanted, it takes every one that is there."""
    languages.require_extra()
    from tools.code.survey import files_by_language, survey

    found = files_by_language(order.source)
    present = [name for name in dict.fromkeys(wanted or found) if name in found]
    if not present:
        there = f" It has {', '.join(found)}." if found else ""
        raise PatternError(f"{order.source} has no {' or '.join(wanted) or 'source'} files.{there}")
    for name in sorted(set(wanted) - set(present)):
        order.desk.note(f"There are no {name} files.")
    for output in map(output_for, present):
        if not library.may_replace(output):
            raise PatternError(f"{output} isn't a library, so I haven't written over it.")
    for name in present:
        files, title, output = found[name], languages.LANGUAGES[name].title, output_for(name)
        files = [file for file in files if file != output.resolve()]
        label = f"Reading {count(len(files), f'{title} file')}"
        with click.progressbar(length=len(files), label=label, file=sys.stderr) as bar:
            surveyed = survey(order.source, name, files, order.max_patterns, advance=bar.update)
        order.desk.note(
            f"Files: {', '.join(f'{n} {fate}' for fate, n in surveyed.fates.items()) or 'none'}."
        )
        habits = _sorted(order, surveyed.habits)
        library.save(output, library.render(name, habits))
        click.echo(printable(f"Wrote {count(len(habits), f'{title} pattern')} to {output}."))
        if order.remember:
            remember(order.desk, order.source, habits, language=name, most=order.max_patterns)


def remember(desk: Desk, path: Path, habits: list[Habit], **rescan: Any) -> None:
    args = {"path": str(path), "habits": [asdict(habit) for habit in habits]}
    desk.show("code.remember", args | rescan)


def _sorted(order: Order, habits: list[Habit]) -> list[Habit]:
    if order.send_code:
        judged: list[Habit] = []
        for start in range(0, len(habits), categories.BATCH):
            batch = [asdict(habit) for habit in habits[start : start + categories.BATCH]]
            answer = order.desk.call("code.sort", {"habits": batch})
            if not answer.result["habits"]:
                order.desk.note(answer.text)
                break
            judged += [Habit(**each) for each in answer.result["habits"]]
        else:
            return judged

    async def embed(texts: list[str]) -> list[list[float]] | None:
        if (embedder := order.desk.local_embedder()) is None:
            return None
        try:
            await embedder.prepare(download=False)
            return await embedder.embed(texts)
        except EmbedderUnavailable:
            return None

    return asyncio.run(categories.by_meaning(habits, embed))
