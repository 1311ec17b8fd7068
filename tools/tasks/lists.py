"""The list and the shelf, and how people refer to what is on them."""

import json
from datetime import timedelta

from sqlalchemy import ColumnElement, Integer, func, literal, or_, select

from tools.calls import Ref
from tools.context import Context
from tools.refs import DOABLE, MAX_NAME_WORDS, Candidate, Kind
from tools.tasks.tables import State, Task
from tools.words import VERB_STEMS, forms_of, gist, stem, tokens

# Long enough for someone who looks at their list weekly to learn where a task went.
FADING_SHOWN_FOR = timedelta(days=14)
# The shelf only ever fills. This many of the latest are its front, which is what is shown. Someone
# who lets a task fade every day takes over six months to fill it.
FRONT_OF_SHELF = 200

_SHELVED = select(Task.id).filter_by(state="shelved").correlate(None)
_LATEST_FIRST = Task.closed_at.desc(), Task.id.desc()
_AT_THE_FRONT = Task.id.in_(_SHELVED.order_by(*_LATEST_FIRST).limit(FRONT_OF_SHELF))


def tasks_in(ctx: Context, state: State) -> list[Task]:
    return list(ctx.session.scalars(select(Task).filter_by(state=state).order_by(Task.id)))


def has_faded_lately(ctx: Context) -> bool:
    since = ctx.now - FADING_SHOWN_FOR
    return bool(ctx.session.scalar(_SHELVED.where(Task.closed_at > since, Task.faded_at > since)))


def front_of_shelf(ctx: Context) -> list[Task]:
    return list(ctx.session.scalars(select(Task).where(_AT_THE_FRONT).order_by(Task.id)))


def behind_the_front(ctx: Context) -> bool:
    return ctx.session.scalar(_SHELVED.offset(FRONT_OF_SHELF).limit(1)) is not None


def _candidates(ctx: Context, state: State, *conditions: ColumnElement[bool]) -> list[Candidate]:
    query = select(Task.id, Task.title, Task.state).order_by(Task.id)
    # Given the state as well as other conditions, SQLite would read every task in that state.
    rows = ctx.session.execute(query.where(*conditions or [Task.state == state]))
    return [Candidate(Ref("task", id_), title) for id_, title, its in rows if its == state]


def _worth_weighing(ctx: Context, text: str, in_view: list[Ref]) -> list[Candidate]:
    """The front of the shelf, and from behind it what is in view or has most of the words."""
    ids = func.json_each(json.dumps([ref.id for ref in in_view if ref.kind == "task"]))
    reached = [_AT_THE_FRONT, Task.id.in_(select(ids.table_valued("value")))]
    typed = {text[t.start : t.end]: t.word for t in tokens(text)[:MAX_NAME_WORDS] if gist(t.word)}
    if typed and behind_the_front(ctx):
        held = sum((_may_hold(*word) for word in typed.items()), literal(0))
        likeliest = _SHELVED.where(held > 0).order_by(held.desc(), *_LATEST_FIRST)
        reached.append(Task.id.in_(likeliest.limit(FRONT_OF_SHELF)))
    return _candidates(ctx, "shelved", or_(*reached))


def _may_hold(typed: str, word: str) -> ColumnElement[int]:
    """0 unless a title has the start of some form of the word. A verb says least, so counts 1."""
    starts = {form[:4] for form in (typed.lower(), *forms_of(word))} | {stem(word)[:4]}
    shortest = [a for a in sorted(starts) if not any(a != b and a.startswith(b) for b in starts)]
    holds = or_(*(Task.title.like(f"%{start}%") for start in shortest))
    return holds.cast(Integer) * (1 if stem(word) in VERB_STEMS else 2)


LIST = Kind("task", "on your list", lambda ctx: _candidates(ctx, "open"))
SHELF = Kind("task", "on the shelf", lambda ctx: _candidates(ctx, "shelved"), _worth_weighing)
SHELF_FRONT = Kind("task", "on the shelf", lambda ctx: _candidates(ctx, "shelved", _AT_THE_FRONT))
DOABLE.append(LIST)
