"""Volunteers an old note when work starts on something that it is closely about."""

from datetime import timedelta

from sqlalchemy import select

from memory.archive.store import NOTE, Entry, Filter
from tools.breadcrumbs.tables import Mention
from tools.context import Context
from tools.reply import quote
from tools.when import day_name
from tools.words import VERB_STEMS, gist, stem, words

# A note from the last day or two is still in their head.
OLD = timedelta(days=2)
# One a day is a pleasant surprise. More is another stream to ignore.
BETWEEN_NOTES = timedelta(hours=20)
# Work on one thing goes on for weeks, and once is enough for all of them.
BETWEEN_REPEATS = timedelta(days=30)


def related_note(ctx: Context, title: str) -> Entry | None:
    """An old note that holds the title's subject: all of a short one, two words of a long one."""
    subject = gist(title) - VERB_STEMS or gist(title)
    old_notes = Filter(kind=NOTE, until=ctx.now - OLD)
    telling = [word for word in words(title) if stem(word) in subject]
    for note in ctx.archive.with_words(telling, old_notes, 10):
        if len(subject & gist(note.text)) >= min(len(subject), 2):
            return note
    return None


def volunteer(ctx: Context, title: str) -> bool:
    """Add a related note to the reply, if there is one and the ration allows it."""
    query = select(Mention).where(Mention.at > ctx.now - BETWEEN_REPEATS)
    lately = ctx.session.scalars(query).all()
    if ctx.person.is_resting(ctx.now) or any(ctx.now - m.at < BETWEEN_NOTES for m in lately):
        return False
    note = related_note(ctx, title) if gist(title) else None
    if note is None or any(mention.note_id == note.id for mention in lately):
        return False
    ctx.save(Mention(at=ctx.now, note_id=note.id))
    day = day_name(ctx.local(note.at).date(), ctx.frame)
    ctx.footnote(f"Archive has this, from {day}: {quote(note.text)}.")
    return True
