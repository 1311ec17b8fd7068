"""Watches: the rules that a tick runs to find what the person should be told."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

import structlog
from sqlalchemy.exc import DBAPIError, IntegrityError, NoResultFound

from tools.calls import Choice, Ref
from tools.context import Context
from tools.pictures import Picture

log = structlog.get_logger()

T = TypeVar("T")


@dataclass(frozen=True)
class Notice:
    """Something to tell the person."""

    subject: Ref
    due_at: datetime
    # The whole message, as it reads on time.
    text: str
    # The thing's name, for a late message or a digest.
    summary: str
    # Its name where others may look.
    glance: str
    choices: list[Choice]
    # It only repeats an earlier notice, so it adds nothing to one that is still unread.
    is_echo: bool = False
    # Who speaks, if not the agent that looks after the subject.
    agent: str | None = None
    # False only for what the attention policy sends.
    asked_for: bool = True
    # Which turn of the subject it is about, where a subject has several.
    occasion: int | None = None
    pictures: list[Picture] = field(default_factory=list)


@dataclass(frozen=True)
class Watch:
    # Moves what is due on to its next state, and says what to tell the person.
    due: Callable[[Context], list[Notice]]
    next_due: Callable[[Context], datetime | None]
    # Asked just before sending: the person may have dealt with the thing meanwhile.
    still_wanted: Callable[[Context, Ref], bool]
    # Its text reads rightly however late it arrives, so on its own it is sent unchanged.
    is_timeless: Callable[[Context, Ref], bool] = lambda _ctx, _subject: False
    # What else "it" may mean once the message is shown.
    also_about: Callable[[Context, Ref], list[Ref]] = lambda _ctx, _subject: []
    # Given the occasion too. A dose or an appointment that is still open goes to another channel.
    is_pressing: Callable[[Context, Ref, int | None], bool] = lambda *_: False
    # Why an answer to an old message about that occasion can no longer be taken, as a sentence.
    why_over: Callable[[Context, Ref, int | None], str | None] = lambda *_: None


@contextmanager
def isolated(ctx: Context, job: str) -> Iterator[None]:
    """Roll back and log a fault in one part of a tick, so that it stops no other reminder."""
    try:
        with ctx.session.begin_nested():
            yield
    except Exception as error:
        # A fault of the disk or the file is everyone's, and is reported by the tick.
        if isinstance(error, DBAPIError) and not isinstance(error, IntegrityError):
            raise
        log.exception("part of a tick failed", job=job)


def each_isolated(ctx: Context, parts: Mapping[str, Callable[[Context], T]]) -> dict[str, T]:
    """What each part gives, without those that fail.

    A savepoint costs more than most parts do, so each gets its own only once one has failed.
    """
    with suppress(Exception), ctx.session.begin_nested():
        return {name: part(ctx) for name, part in parts.items()}
    results = {}
    for name, part in parts.items():
        with isolated(ctx, name):
            results[name] = part(ctx)
    return results


# By the kind of subject that each one raises.
WATCHES: dict[str, Watch] = {}


def is_wanted(ctx: Context, subject: str | None) -> bool:
    """Whether a letter about this, such as "reminder:7", still matters."""
    if subject is None:
        return True
    try:
        return WATCHES[(ref := Ref.parse(subject)).kind].still_wanted(ctx, ref)
    except NoResultFound:
        # It has been erased.
        return False
