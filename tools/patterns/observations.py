"""Picks the observations out of new messages and notes, and gives their words back."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import delete, func, select

from memory.archive.store import NOTE
from memory.archive.tables import StoredEntry
from memory.journal import Turn
from memory.messages import PERSON, Message
from tools.caching import cached
from tools.context import Context
from tools.patterns.store import Sign
from tools.patterns.tables import Observation, Progress
from tools.patterns.telling import is_observation

# Reading this many holds the database for a few tens of milliseconds.
BATCH = 300
# A crisis message is never stored. What is said in its wake is, and is left alone too.
AFTER_CRISIS = timedelta(hours=3)


def read_more(ctx: Context) -> bool:
    """Read the next batch. False once all is read."""
    progress = ctx.only(Progress)
    rows = ctx.session.execute(
        select(Message.id, Message.at, Message.text, Message.about, Message.standing, Turn.intents)
        .outerjoin(Turn, Turn.id == Message.turn_id)
        .where(Message.id > progress.last_message, Message.speaker == PERSON)
        .order_by(Message.id)
        .limit(BATCH)
    ).all()
    if not rows:
        return _read_notes(ctx, progress)
    for row in rows:
        # Once its turn has been pruned, only its standing says that it was acted on.
        intents = ["handled"] * (row.standing == "aside") if row.intents is None else row.intents
        was_handled = row.standing != "told" or bool(row.about)
        counts = is_observation(row.text, intents, was_handled=was_handled)
        if not counts or _follows_a_crisis(ctx, row.at):
            continue
        seen = Observation(message_id=row.id, at=row.at)
        if row.standing == "echo" and intents != ["recall"]:
            # It made a note, so it counts only for as long as that note stands.
            ids = [int(ref[5:]) for ref in row.about if ref.startswith("note:")]
            note = ctx.session.get(StoredEntry, ids[0]) if ids else None
            if note is None or note.text.casefold() not in row.text.casefold():
                continue
            seen.entry_id, seen.checksum = note.id, note.checksum
        ctx.session.add(seen)
    progress.last_message = rows[-1].id
    return True


def _read_notes(ctx: Context, progress: Progress) -> bool:
    """Those that the person wrote themselves, and that no message stands for."""
    query = select(StoredEntry).filter_by(kind=NOTE, author=PERSON, origin="")
    query = query.where(StoredEntry.id > progress.last_entry).order_by(StoredEntry.id)
    notes = ctx.session.scalars(query.limit(BATCH)).all()
    for note in notes:
        known = ctx.session.scalar(select(Observation.id).filter_by(entry_id=note.id))
        if not known and is_observation(note.text, []) and not _follows_a_crisis(ctx, note.at):
            ctx.session.add(Observation(entry_id=note.id, checksum=note.checksum, at=note.at))
        progress.last_entry = note.id
    now = select(StoredEntry.checksum).filter_by(id=Observation.entry_id).scalar_subquery()
    corrected = Observation.entry_id.is_not(None) & (Observation.checksum != now)
    ctx.session.execute(delete(Observation).where(corrected))
    return len(notes) == BATCH


def _follows_a_crisis(ctx: Context, at: datetime) -> bool:
    return any(began <= at <= began + AFTER_CRISIS for began in _crises(ctx))


@cached
def _crises(ctx: Context) -> list[datetime]:
    barriers = ctx.session.scalars(select(Turn).where(Turn.barrier))
    return [turn.at for turn in barriers if "crisis" in turn.intents]


def signs(ctx: Context, ids: Collection[int]) -> list[Sign]:
    """Those of these observations that still exist, as evidence, the oldest first."""
    words = func.coalesce(Message.text, StoredEntry.text)
    rows = ctx.session.execute(
        select(words, Observation.at, Observation.message_id, Observation.entry_id, Observation.id)
        .select_from(Observation)
        .outerjoin(Message, Message.id == Observation.message_id)
        .outerjoin(StoredEntry, StoredEntry.id == Observation.entry_id)
        .where(Observation.id.in_(ids))
        .order_by(Observation.at, Observation.id)
    )
    return [
        Sign(text, at, f"message:{message}" if message else f"note:{note}", id_)
        for text, at, message, note, id_ in rows
    ]
