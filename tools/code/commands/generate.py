"""`pattern generate`."""

from pathlib import Path
from typing import Any

import click

from tools.code.generating import Order, fulfil, language_named, shared_options
from tools.code.languages import LANGUAGES
from tools.commands import Desk


@click.command()
@click.option("--language", required=True, metavar="NAME", help=f"One of {', '.join(LANGUAGES)}.")
@click.option(
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The Python module to write.",
)
@shared_options
@click.pass_obj
def generate(desk: Desk, /, language: str, output: Path, **options: Any) -> None:
    """Write a library of the habits in your code."""
    fulfil(Order(desk, **options), [language_named(language)], lambda _: output)
