"""Finds who is meant among the people known, and asks when two could be."""

from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import select, update

from tools.caching import cached
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.operation import Refusal
from tools.people import names
from tools.people.names import Who
from tools.people.tables import Contact, Happening, YearlyDate
from tools.refs import MAX_CHOICES
from tools.reply import capital, quote
from tools.words import words

Words = tuple[str, ...]


@dataclass(frozen=True)
class Known:
    """A contact's names. An address book has thousands, and whole rows would slow a turn."""

    id: int
    name: str | None
    relation: str | None
    nicknames: tuple[str, ...]

    @property
    def ref(self) -> Ref:
        return Ref("person", self.id)

    @property
    def spellings(self) -> frozenset[Words]:
        return _spellings(self.name, self.nicknames)


@lru_cache(maxsize=20_000)
def _spellings(name: str | None, nicknames: tuple[str, ...]) -> frozenset[Words]:
    whole = tuple(words(name or ""))
    ends = (whole[0], whole[-1]) if len(whole) > 2 else ()
    found = [whole, ends, names.first_name(name or ""), *(tuple(words(n)) for n in nicknames)]
    return frozenset(filter(None, found))


@cached
def everyone(ctx: Context) -> list[Known]:
    query = select(Contact.id, Contact.name, Contact.relation, Contact.nicknames)
    rows = ctx.session.execute(query)
    return [Known(id_, name, kin, tuple(nicks)) for id_, name, kin, nicks in rows]


def called(one: Contact | Known) -> str:
    """What a reply calls them."""
    return one.name or f"your {one.relation}"


def described(one: Contact | Known) -> str:
    return f"{one.name} (your {one.relation})" if one.name and one.relation else called(one)


def whose(ctx: Context, person_id: int | None) -> str:
    if not person_id:
        return "your"
    contact = ctx.session.get_one(Contact, person_id)
    is_plural = not contact.name and called(contact).endswith("s") and called(contact)[-2] != "s"
    return called(contact) + ("'" if is_plural else "'s")


def matching(ctx: Context, text: str) -> list[Known]:
    """Everyone whom the words could mean."""
    known, said = everyone(ctx), tuple(words(text))
    if exact := [one for one in known if str(one.ref) == text]:
        return exact
    who = names.read(text, any_relation=True)
    if who is None or not who.relation:
        return _named(known, said)
    related = [one for one in known if names.is_relation(who.relation, one.relation)]
    if not who.name:
        # An address book may have "Mum" as a name.
        return related or [one for one in known if names.is_relation(who.relation, one.name)]
    named = _named(known, tuple(words(who.name)))
    unrelated = [one for one in named if not one.relation]
    nameless = [one for one in related if not one.name]
    return [one for one in named if one in related] or unrelated or nameless


def _named(known: list[Known], said: Words) -> list[Known]:
    if not said:
        return []
    # "Jo's" loses its apostrophe, and so may a name that ends in "s".
    for form in (said, (*said[:-1], f"{said[-1]}s")):
        if found := [one for one in known if form in one.spellings]:
            return found
    return [
        one
        for one in known
        if one.name
        and (whole := words(one.name))
        and names.is_short_for(said[0], whole[0])
        and list(said[1:]) in ([], whole[-1:])
    ]


def pick(ctx: Context, text: str, call: Call, slot: str = "who") -> Contact | None:
    """The one who is meant, if they are known. In doubt, `call` is offered for each rival."""
    rivals = matching(ctx, text)
    if len(rivals) <= 1:
        return ctx.session.get_one(Contact, rivals[0].id) if rivals else None
    labels = [described(one) for one in rivals]
    choices = []
    for one, label in zip(rivals[:MAX_CHOICES], labels, strict=False):
        emails = ctx.session.get_one(Contact, one.id).emails if labels.count(label) > 1 else []
        shown = f"{capital(label)}, {emails[0]}" if emails else capital(label)
        choices.append(Choice(shown, call.having(**{slot: str(one.ref)})))
    more = " If it's none of these, give me the full name." if len(rivals) > MAX_CHOICES else ""
    raise Refusal(f"Who do you mean by {quote(text)}?{more}", *choices, Choice("None of these"))


def pick_or_add(ctx: Context, text: str, call: Call) -> Contact:
    """Whatever the words add to what is known of them is kept."""
    contact, who = pick(ctx, text, call), names.read(text, any_relation=True)
    if contact is None and who is None:
        raise Refusal(f"I can't read {quote(text)} as a name, so nothing has changed.")
    return learn(ctx, contact or Contact(), who or Who())


def learn(ctx: Context, contact: Contact, who: Who) -> Contact:
    contact.name = contact.name or who.name or None
    contact.relation = contact.relation or who.relation or None
    everyone.forget(ctx)
    return ctx.save(contact)


def end_relation(ctx: Context, one: Known) -> str:
    """They are no longer that to the person. It gives the words that say so."""
    ctx.session.get_one(Contact, one.id).relation = None
    everyone.forget(ctx)
    return f"I no longer have {one.name} as your {one.relation}."


def merge(ctx: Context, kept: Contact, other: Contact) -> None:
    """Two entries turn out to be one person."""
    has = set(ctx.session.scalars(select(YearlyDate.what).filter_by(person_id=kept.id)))
    for date in ctx.session.scalars(select(YearlyDate).filter_by(person_id=other.id)).all():
        if date.what in has and date.is_imported:
            ctx.session.delete(date)
        else:
            # What the person said outranks what a card did.
            for twin in ctx.session.scalars(
                select(YearlyDate).filter_by(person_id=kept.id, what=date.what)
            ).all():
                ctx.session.delete(twin)
            date.person_id = kept.id
    ctx.session.execute(update(Happening).filter_by(person_id=other.id).values(person_id=kept.id))
    kept.nicknames = list(dict.fromkeys([*kept.nicknames, *other.nicknames]))
    kept.emails = list(dict.fromkeys([*kept.emails, *other.emails]))
    kept.card = kept.card or other.card
    learn(ctx, kept, Who(other.name or "", other.relation or ""))
    ctx.session.delete(other)
    ctx.session.flush()
