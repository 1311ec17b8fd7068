"""`pattern review`."""

from pathlib import Path

import click

from tools.commands import Desk, json_option
from tools.review import page
from tools.review.results import Noticed, Review
from tools.saving import write_whole


@click.command()
@click.option("--period", default="", help='Such as "last week". The last seven days if left out.')
@click.option(
    "--html",
    "file",
    is_flag=False,
    flag_value=".",
    type=click.Path(allow_dash=True, path_type=Path),
    metavar="[FILE]",
    help="Save it as one web page: in this folder, as FILE, or with - to standard output.",
)
@json_option
@click.pass_context
def review(context: click.Context, period: str, file: Path | None, as_json: bool) -> None:
    """Look back over the week: what got done, hours, energy, and one pattern."""
    desk: Desk = context.obj
    if file and as_json:
        context.fail("Give --html or --json.")
    if file is None:
        pattern = desk.show("review", {"when": period}, as_json=as_json).result["pattern"]
        if pattern and not as_json:
            desk.note(page.how_to_answer(Noticed(**pattern), "`{}`"))
        return
    from pydantic import TypeAdapter

    found = TypeAdapter(Review).validate_python(desk.call("review", {"when": period}).result)
    content = page.write(found).encode()
    if str(file) == "-":
        click.echo(content, nl=False)
        return
    try:
        file = file / f"pattern-review-{found.last}.html" if file.is_dir() else file
        _save(file, content)
    except OSError as error:
        raise click.ClickException(f"I can't write {file}: {error.strerror}.") from error
    click.echo(click.format_filename(file.absolute()))


def _save(file: Path, content: bytes) -> None:
    if file.exists() and not _may_replace(file):
        raise click.ClickException(f"{file} is there and isn't a review, so I've left it alone.")
    write_whole(file, content)


def _may_replace(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as old:
        return old.read(len(page.OPENING)) in (b"", page.OPENING.encode())
