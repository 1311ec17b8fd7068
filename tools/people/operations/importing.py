"""Takes in an address book's cards. Importing one again changes only what has changed."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field
from sqlalchemy import select

from tools.context import Context
from tools.operation import operation
from tools.people.cards import BATCH, Card
from tools.people.tables import Contact, YearlyDate
from tools.reply import count
from tools.words import words


@dataclass(frozen=True)
class Imported:
    added: int
    known: int
    # New or changed.
    dates: int


class _Book:
    """Everyone known, by whatever may tell who a card is for."""

    def __init__(self, ctx: Context) -> None:
        self.dates: dict[int | None, dict[str, YearlyDate]] = defaultdict(dict)
        # Those whose birthday a card of this import has given.
        self.dated_now: set[Contact] = set()
        self._by_key: dict[str, list[Contact]] = defaultdict(list)
        for row in ctx.session.scalars(select(YearlyDate)):
            self.dates[row.person_id][row.what] = row
        for contact in ctx.session.scalars(select(Contact)):
            self.index(contact)

    def index(self, contact: Contact) -> None:
        for key in (contact.card, _key(contact.name or contact.relation or ""), *contact.emails):
            if key and contact not in self._by_key[key]:
                self._by_key[key].append(contact)

    def find(self, card: Card) -> Contact | None:
        if card.uid and self._by_key[card.uid]:
            return self._by_key[card.uid][0]
        first = words(card.name)[:1]
        # A couple may share an address, and two people a name.
        for contact in (each for email in card.emails for each in self._by_key[email]):
            if words(contact.name or "")[:1] == first:
                return contact
        namesakes = self._by_key[_key(card.name)]
        for contact in namesakes:
            if self._shares_a_birthday(contact, card):
                return contact
        for contact in namesakes:
            is_told_apart = (contact.emails and card.emails) or (contact.card and card.uid)
            # Two cards of one book with two birthdays are two people, and not a correction.
            if not is_told_apart and not (contact in self.dated_now and _birthday(card)):
                return contact
        # "Sam", told in chat, is "Sam Lee" if their birthdays agree.
        casual = self._by_key[_key(" ".join(first))]
        return next((each for each in casual if self._shares_a_birthday(each, card)), None)

    def _shares_a_birthday(self, contact: Contact, card: Card) -> bool:
        known = self.dates[contact.id].get("birthday")
        return known is not None and (known.month, known.day) == _birthday(card)


def _birthday(card: Card) -> tuple[int, int] | None:
    return next(((each.month, each.day) for each in card.dates if each.what == "birthday"), None)


def _key(name: str) -> str:
    return f"named {' '.join(words(name)) or name}"


@operation("person.import", writes=True, intent="")
def import_cards(ctx: Context, cards: Annotated[list[Card], Field(max_length=BATCH)]) -> Imported:
    """Keep the names, nicknames, email addresses and dates of some vCards."""
    book, added, changed = _Book(ctx), 0, 0
    for card in cards:
        contact = book.find(card)
        added += contact is None
        contact = contact or Contact(nicknames=[], emails=[])
        if len(words(card.name)) >= len(words(contact.name or "")):
            contact.name = card.name
        contact.card = contact.card or card.uid or None
        contact.nicknames = list(dict.fromkeys([*contact.nicknames, *card.nicknames]))
        contact.emails = list(dict.fromkeys([*contact.emails, *card.emails]))
        book.index(ctx.save(contact))
        if _birthday(card):
            book.dated_now.add(contact)
        for each in card.dates:
            row = book.dates[contact.id].get(each.what)
            if row is None:
                row = YearlyDate(person_id=contact.id, what=each.what, added_at=ctx.now)
                row.is_imported, book.dates[contact.id][each.what] = True, row
            # What the person said outranks a card.
            if row.is_imported and (row.month, row.day, row.year) != (
                each.month,
                each.day,
                each.year,
            ):
                row.month, row.day, row.year = each.month, each.day, each.year
                ctx.session.add(row)
                changed += 1
    ctx.say(f"Imported {count(len(cards), 'card')}.")
    ctx.did(f"importing {count(len(cards), 'card')}")
    return Imported(added, len(cards) - added, changed)
