"""`pattern generate-all`."""

from pathlib import Path
from typing import Any

import click

from tools.code.generating import Order, fulfil, language_named, shared_options
from tools.commands import Desk


@click.command("generate-all")
@click.option(
    "--output-dir",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Gets one module for each language, such as go_patterns.py.",
)
@click.option("--languages", default="", metavar="A,B", help="By default, all that are there.")
@shared_options
@click.pass_obj
def generate_all(desk: Desk, /, output_dir: Path, languages: str, **options: Any) -> None:
    """Write a library for each language in your code."""
    wanted = [language_named(name) for name in languages.replace(",", " ").split()]
    fulfil(Order(desk, **options), wanted, lambda name: output_dir / f"{name}_patterns.py")
