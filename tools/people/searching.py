"""Makes yearly dates searchable. One that came from a note is found as that note."""

from sqlalchemy import select

from memory.archive.store import Entry
from tools.builtin.sources import source
from tools.context import Context
from tools.people.tables import Contact, YearlyDate
from tools.when.wording import MONTH_NAMES


@source("date", lead_in="From the dates that I keep", area="people")
def yearly(ctx: Context, fragments: list[str]) -> list[Entry]:
    query = select(Contact.name, Contact.relation, *YearlyDate.__table__.columns)
    query = query.select_from(YearlyDate).outerjoin(Contact).where(YearlyDate.note_id.is_(None))
    found = []
    for row in ctx.session.execute(query):
        whose = f"{row.name or f'my {row.relation}'}'s" if row.person_id else "my"
        text = f"{whose} {row.what} is {row.day} {MONTH_NAMES[row.month]} {row.year or ''}".strip()
        if any(fragment in text.lower() for fragment in fragments):
            found.append(Entry("date", text, row.added_at, id=row.id))
    return found
