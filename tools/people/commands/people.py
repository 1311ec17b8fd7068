"""`pattern people`."""

from collections import Counter
from typing import BinaryIO

import click

from memory.errors import PatternError
from tools.commands import Desk, json_option

# More than this is one fault many times over.
MOST_FAULTS_SHOWN = 10


@click.group()
def people() -> None:
    """People, their dates, and your social battery."""


@people.command("list")
@json_option
@click.pass_obj
def list_all(desk: Desk, as_json: bool) -> None:
    """List everyone who is known."""
    desk.show("person.list", as_json=as_json)


@people.command()
@click.argument("who", nargs=-1, required=True)
@json_option
@click.pass_obj
def show(desk: Desk, who: tuple[str, ...], as_json: bool) -> None:
    """Show what is known of someone, such as "my sister"."""
    desk.show("person.show", {"who": " ".join(who)}, as_json=as_json)


@people.command()
@json_option
@click.pass_obj
def dates(desk: Desk, as_json: bool) -> None:
    """List the birthdays and other dates, soonest first."""
    desk.show("person.dates", as_json=as_json)


@people.command()
@click.argument("who")
@click.argument("when", nargs=-1, required=True)
@click.option("--what", default="birthday", show_default=True, help="What the date is.")
@click.pass_obj
def date(desk: Desk, who: str, when: tuple[str, ...], what: str) -> None:
    """Keep a yearly date, as in `pattern people date mum 14 March`."""
    desk.show("person.date", {"who": who, "when": " ".join(when), "what": what})


@people.command()
@json_option
@click.pass_obj
def battery(desk: Desk, as_json: bool) -> None:
    """Show the social plans ahead, and what they are likely to cost."""
    desk.show("social.battery", as_json=as_json)


@people.command("import")
@click.argument("files", nargs=-1, required=True, type=click.File("rb", lazy=True))
@click.pass_obj
def import_(desk: Desk, files: tuple[BinaryIO, ...]) -> None:
    """Take names, nicknames and dates from vCard (.vcf) files."""
    from tools.people import vcards
    from tools.people.cards import BATCH
    from tools.reply import count
    from tools.text import printable

    cards, faults = [], []
    for file in files:
        try:
            with file:
                book = vcards.read(file.read(vcards.MAX_BYTES + 1))
        except PatternError as error:
            raise PatternError(f"Nothing is imported. I can't read {file.name}: {error}.") from None
        cards += [card.model_dump() for card in book.cards]
        faults += book.faults
    total: Counter[str] = Counter()
    for start in range(0, len(cards), BATCH):
        total.update(desk.call("person.import", {"cards": cards[start : start + BATCH]}).result)
    for fault in faults[:MOST_FAULTS_SHOWN]:
        desk.note(f"Left out: {printable(fault)}")
    if more := len(faults[MOST_FAULTS_SHOWN:]):
        desk.note(f"And {more:,} more like those.")
    click.echo(
        f"{count(len(cards), 'card')}: {total['added']} new, {total['known']} already known. "
        f"{count(total['dates'], 'date')} added or changed."
    )
