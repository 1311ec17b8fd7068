"""Reads the record of doses and medicines."""

from datetime import datetime

from sqlalchemy import select

from tools.caching import cached
from tools.care.past import told
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.meds.mention import Mention, mention
from tools.meds.tables import Dose, Medicine
from tools.operation import Refusal
from tools.reminders.medication import OFF_THE_SHELF, part_of_day
from tools.reply import quote, series
from tools.words import words

# Enough to reach past months of other medicines, and still one short read.
MOST_LOOKED_AT = 500


def meant(ctx: Context, which: str) -> Mention:
    if what := mention(ctx, which or "meds"):
        return what
    raise unreadable(which)


def between(ctx: Context, start: datetime, end: datetime) -> list[Dose]:
    """Taken and skipped, oldest first."""
    query = select(Dose).where(Dose.at.between(start, end)).order_by(Dose.at, Dose.id)
    return list(ctx.session.scalars(query))


def taken(ctx: Context, what: Mention, start: datetime, end: datetime) -> list[Dose]:
    doses = between(ctx, start, end)
    return [dose for dose in doses if dose.state != "skipped" and covers(ctx, what, dose.name)]


def last_taken(ctx: Context, what: Mention) -> Dose | None:
    query = select(Dose.id, Dose.name).where(Dose.state != "skipped")
    rows = ctx.session.execute(query.order_by(Dose.at.desc(), Dose.id.desc()).limit(MOST_LOOKED_AT))
    found = next((id_ for id_, name in rows.all() if covers(ctx, what, name)), None)
    return ctx.session.get_one(Dose, found) if found else None


def covers(ctx: Context, what: Mention, name: str) -> bool:
    """As `Mention.could_be`, knowing that plain "meds" are not those taken as needed."""
    if name in what.names:
        return True
    return what.could_be(name) and not any(is_as_needed(ctx, n) for n in (name, *what.names) if n)


def is_in(ctx: Context, dose: Dose, part: str | None) -> bool:
    """Whether it belongs to that part of the day: by its reminder, if it answered one."""
    return part is None or part_of_day(ctx.local(dose.slot or dose.at)) == part


def is_as_needed(ctx: Context, name: str) -> bool:
    return name in _as_needed(ctx)


@cached
def _as_needed(ctx: Context) -> frozenset[str]:
    return OFF_THE_SHELF.union(ctx.session.scalars(select(Medicine.name).filter_by(as_needed=True)))


def medicine(ctx: Context, name: str) -> Medicine:
    """Its row, which is made on first mention."""
    return ctx.session.scalar(select(Medicine).filter_by(name=name)) or ctx.save(
        Medicine(name=name)
    )


def named(dose: Dose) -> str:
    return f"{dose.name or 'meds'}{f' ({dose.amount})' if dose.amount else ''}"


def all_named(doses: list[Dose]) -> str:
    return series(list(dict.fromkeys(map(named, doses))))


def just_shown(ctx: Context) -> list[int]:
    """The ids of the entries that were read back a moment ago."""
    floor = ctx.floor
    is_fresh = floor.focused_at is not None and ctx.now - floor.focused_at <= FRESH_FOR
    return [ref.id for ref in floor.focus if is_fresh and ref.kind == "dose"]


def just_logged(ctx: Context) -> list[Dose]:
    doses = [ctx.session.get(Dose, id_) for id_ in just_shown(ctx)]
    return [dose for dose in doses if dose and dose.state != "skipped"]


def described(ctx: Context, dose: Dose) -> str:
    return f"{named(dose)}, {told(dose, ctx.frame)}"


def unreadable(which: str) -> Refusal:
    return Refusal(f"I can't tell which medicine {quote(which)} is, so nothing has changed.")


def introduced(ctx: Context, name: str) -> Medicine:
    """The row for a medicine that is being named, which may be one that no list here holds."""
    known = mention(ctx, name)
    said = list(known.names) if known else [word for word in words(name) if word != "my"]
    if len(said) != 1:
        raise Refusal("I need the medicine's name as one word, so nothing has changed.")
    return medicine(ctx, said[0])
