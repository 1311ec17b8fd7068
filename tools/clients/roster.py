"""Who the clients are: finding one by name, and taking on a new one."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select

from tools.caching import cached
from tools.clients.tables import Client, Project
from tools.context import Context
from tools.operation import Refusal
from tools.reminders.medication import is_about_medication
from tools.reply import quote
from tools.signals import Signal
from tools.tasks.kinds import OTHER, kind_of
from tools.words import EMPTY_WORDS, HEDGES, VERB_STEMS, gist, is_typo_of, stem, words

# Past the longest registered names, and short enough for a line of a timesheet.
MAX_NAME_CHARS = 100
# A name that nobody has called a client's is believed up to this length.
MAX_NEW_NAME_WORDS = 4

_LISTS = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
_TRAPPINGS = frozenset(_LISTS["trappings"].split())
_EVERYDAY = gist(_LISTS["everyday"]) | VERB_STEMS | {"and", "of"}
_NEVER_IN_A_NAME = (EMPTY_WORDS | HEDGES) - {"and", "of"}
_EDGES = " \t\n,;:.!?\"“”'‘’-–—"

# A client or a project is new, so earlier work may turn out to be theirs.
grew: Signal[Client] = Signal()


@dataclass(frozen=True)
class Account:
    """Whom some work is for."""

    client: Client
    project: Project | None = None

    def __str__(self) -> str:
        return self.client.name + (f" ({self.project.name})" if self.project else "")

    @property
    def project_id(self) -> int | None:
        return self.project.id if self.project else None

    @property
    def project_name(self) -> str:
        return self.project.name if self.project else ""


@cached
def everyone(ctx: Context) -> list[Client]:
    return list(ctx.session.scalars(select(Client).order_by(Client.id)))


def projects(ctx: Context, client: Client | None = None) -> list[Project]:
    return [each for each in _every_project(ctx) if client is None or each.client_id == client.id]


@cached
def _every_project(ctx: Context) -> list[Project]:
    return list(ctx.session.scalars(select(Project).order_by(Project.id)))


def named(ctx: Context, text: str, *, exactly: bool = False) -> Client | None:
    """The client whose name this is, or the one whose name it begins or misspells."""
    said = _core(text)
    clients = everyone(ctx) if said else []
    spellings = {"".join(said), "".join(_core(without_possessive(text)))}
    for client in clients:
        if text == str(client.ref) or "".join(_core(client.name)) in spellings:
            return client
    near = [
        client
        for client in clients
        if (_core(client.name)[: len(said)] == said and not _is_everyday(said))
        or is_typo_of("".join(said), "".join(_core(client.name)))
    ]
    return near[0] if len(near) == 1 and not exactly else None


def mentioned(ctx: Context, text: str) -> Client | None:
    """The client who is named first in a text."""
    said = f" {' '.join(_core(text))} "
    places = [
        (found.start(), -len(client.name), client)
        for client in everyone(ctx)
        if (found := re.search(f" {re.escape(' '.join(_core(client.name)))}s? ", said))
    ]
    return min(places, key=lambda place: place[:2])[2] if places else None


def account_in(ctx: Context, text: str) -> Account | None:
    """Whose work a title is, from the name of a client, of a project, or of both."""
    client = named(ctx, text) or mentioned(ctx, text)
    if client is None and (not everyone(ctx) or "my" in words(text)):
        return None
    said = gist(text)
    fitting = [each for each in projects(ctx, client) if gist(each.name) <= said]
    project = max(fitting, key=lambda each: len(gist(each.name)), default=None)
    if client is None and project and len({each.client_id for each in fitting}) == 1:
        client = ctx.session.get_one(Client, project.client_id)
    return Account(client, project) if client else None


def account_named(ctx: Context, text: str) -> Account | None:
    """As `account_in`, where the text says nothing more."""
    if client := named(ctx, text):
        return Account(client)
    found = account_in(ctx, text)
    is_all = found and found.project and gist(text) <= gist(f"{found} project")
    return found if is_all else None


def in_view(ctx: Context) -> Client | None:
    ref = ctx.floor.fresh("client", ctx.now)
    return ctx.session.get(Client, ref.id) if ref else None


def known(ctx: Context, text: str) -> Client:
    if client := named(ctx, text) if gist(text) else in_view(ctx):
        return client
    whom = f"named {quote(text)}" if gist(text) else "in mind"
    raise Refusal(f"I have no client {whom}, so nothing has changed. “Clients” lists them.")


def could_be_a_name(text: str) -> bool:
    """ "Harlow Studio" could. "Laundry", "the report" and "mum" could not."""
    said = words(text)
    return (
        0 < len(said) <= MAX_NEW_NAME_WORDS
        and not re.search(r"[,;!?\n]|(?:^|\s)\d+(?:\s|$)|^\d+[a-z]{1,3}\b(?!$)", text.strip(_EDGES))
        and _NEVER_IN_A_NAME.isdisjoint(said)
        and said[0] not in ("and", "of")
        and not _is_everyday(said)
        and not is_about_medication(text)
    )


def sounds_like_a_name(text: str) -> bool:
    """For where nothing else speaks of money. "Oat milk" is a kind of milk; "Oat Milk" isn't."""
    return could_be_a_name(text) and (text.istitle() or not _is_everyday(_core(text)[-1:]))


def take_on(ctx: Context, text: str) -> Client:
    """The client of this name, who is added if there is none."""
    if client := named(ctx, text):
        client.ended = False
        return client
    client = add(ctx, text)
    ctx.footnote(f"{client.name} is new among your clients. “Undo” if I've misread.")
    return client


def add(ctx: Context, text: str) -> Client:
    client = ctx.save(Client(name=as_a_name(text), in_touch_at=ctx.now))
    everyone.forget(ctx)
    grew.send(ctx, client)
    return client


def project_of(ctx: Context, client: Client, text: str) -> Project:
    """Their project of this name, which is added if there is none."""
    if same := next(
        (each for each in projects(ctx, client) if gist(each.name) == gist(text)), None
    ):
        return same
    name = re.sub(r"^(?:the|a|their) ", "", _checked(text), flags=re.IGNORECASE)
    project = ctx.save(Project(client_id=client.id, name=name))
    _every_project.forget(ctx)
    grew.send(ctx, client)
    return project


def as_a_name(text: str) -> str:
    name = _checked(text)
    return re.sub(r"(?<!\S)\w", lambda first: first[0].upper(), name) if name.islower() else name


def without_possessive(text: str) -> str:
    return re.sub(r"['’]s$", "", text)


def _checked(text: str) -> str:
    name = " ".join(text.split()).strip(_EDGES)
    if len(name) > MAX_NAME_CHARS:
        raise Refusal(f"A name has at most {MAX_NAME_CHARS} characters, so nothing has changed.")
    if not gist(name) or re.fullmatch(r"[a-z]+:\d+", name):
        raise Refusal(f"{quote(text)} won't do as a name, so nothing has changed.")
    return name


def _core(text: str) -> list[str]:
    said = ["and" if word == "&" else word for word in words(text)]
    return [word for word in said if word not in _TRAPPINGS] or said


def _is_everyday(said: list[str]) -> bool:
    return all(
        stem(word) in _EVERYDAY or word.endswith("ing") or kind_of(word) != OTHER for word in said
    )
