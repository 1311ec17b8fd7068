"""Keeping someone's dates, names and coming events."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Annotated

from pydantic import Field
from sqlalchemy import select

from tools import executor
from tools.calls import Call
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.people import circle, dates, names, statements
from tools.people.names import Who
from tools.people.tables import Contact, Happening, YearlyDate
from tools.reminders import request
from tools.reply import brief, capital, quote, series
from tools.when import ImpossibleTime, day_name, on_day
from tools.when.wording import MONTH_NAMES
from tools.words import words

# A date that lies further back than this was given with its year.
RECENTLY = timedelta(days=31)
# By then most things are over, and it isn't too late to write.
EVENING = time(18)
LASTS = timedelta(hours=2)
MAX_WHAT_CHARS = 60

_DAY_ALONE = re.compile(r"(?:on )?(?:the )?\d\d?(?:st|nd|rd|th)", re.IGNORECASE)


@dataclass(frozen=True)
class Dated:
    who: str
    what: str
    month: int
    day: int
    year: int | None
    next: date

    @classmethod
    def of(cls, ctx: Context, row: YearlyDate) -> "Dated":
        who = circle.called(ctx.session.get_one(Contact, row.person_id)) if row.person_id else "you"
        return cls(who, row.what, row.month, row.day, row.year, dates.next_on(row, ctx.frame.today))


@dataclass(frozen=True)
class About:
    who: str


@operation("person.date", writes=True, tool="people", withheld=("note", "turns"))
def keep_date(
    ctx: Context,
    who: str = "",
    when: str = "",
    what: str = "birthday",
    turns: Annotated[int, Field(ge=1, le=130)] | None = None,
    note: int | None = None,
) -> Dated:
    """Keep a birthday, anniversary or other yearly date. An empty `who` is the person."""
    what = brief(statements.as_occasion(what), MAX_WHAT_CHARS)
    who = names.one_of_a_couple(who) if what == "anniversary" else who
    # "Actually the 3rd" keeps the month that is known.
    if _DAY_ALONE.fullmatch(when) and len(known := dates.meant(ctx, who, what)) == 1:
        when = f"{when} of {MONTH_NAMES[known[0].month]}"
    day = _day(ctx, when, what)
    again = Call("person.date", {"when": when, "what": what, "turns": turns, "note": note})
    person_id = None if names.is_own(who) else circle.pick_or_add(ctx, who, again).id
    old = next((each for each in dates.of(ctx, person_id) if each.what == what), None)
    is_moved = old is not None and (old.month, old.day) != (day.month, day.day)
    was = f" I had {dates.as_written(old)} before." if old and is_moved else ""
    row = old or YearlyDate(person_id=person_id, what=what)
    year = day.year - turns if turns else day.year if day < ctx.frame.today - RECENTLY else None
    row.year = year or (None if is_moved else row.year)
    row.month, row.day, row.added_at = day.month, day.day, ctx.now
    row.is_imported, row.note_id = False, note
    ctx.save(row)
    title, on = dates.title(ctx, row), dates.next_on(row, ctx.frame.today)
    kept = f"{capital(title)}: {dates.as_written(row)}, every year.{was}"
    ctx.say(f"{kept} Next: {dates.when(ctx, row, on)}.")
    is_first = sum(receipt.op == "person.date" for receipt in ctx.receipts) == 1
    if on > ctx.frame.today and is_first:
        early, _ = dates.warning_day(ctx, row, on)
        is_in_time = dates.calls_for_a_gift(ctx, row) and early < on
        ahead = "in time for a gift, and " if is_in_time else ""
        ctx.say(f"I'll bring it up {ahead}on the day.")
    ctx.did(title)
    ctx.show(row.ref)
    return Dated.of(ctx, row)


@operation("person.date_each", writes=True, intent="person.date")
def keep_each(ctx: Context, text: str) -> About:
    """Keep several dates that were told together."""
    for part, call in statements.dates_in(ctx, text):
        if call:
            executor.attempt(ctx, call)
        else:
            ctx.footnote(f"I found no date to keep in {quote(part)}.")
    return About("")


def _day(ctx: Context, when: str, what: str) -> date:
    try:
        day = statements.yearly_day(when, ctx.frame)
    except ImpossibleTime as error:
        raise Refusal(f"{str(error).rstrip('.')}, so that {what} isn't kept.") from error
    if day is None:
        unanswered = f"That {what} has no day yet, so it isn't kept."
        ask(f"Which day is the {what}?", slot="when", expects="day", unanswered=unanswered)
    return day


@operation("person.date_remove", writes=True, intent="")
def remove_date(ctx: Context, who: str = "", what: str = "birthday") -> About:
    """Stop keeping one of someone's yearly dates."""
    what, is_own = statements.as_occasion(what), names.is_own(who)
    again = Call("person.date_remove", {"what": what})
    contact = None if is_own else circle.pick(ctx, names.owner(who), again)
    known = dates.of(ctx, contact.id if contact else None) if contact or is_own else []
    row = next((each for each in known if each.what == what), None)
    if row is None:
        raise Refusal(f"I have no such {what}, so nothing has changed.")
    let_go(ctx, [row])
    return About(circle.called(contact) if contact else "you")


def let_go(ctx: Context, rows: list[YearlyDate]) -> str:
    titles = series([dates.title(ctx, row) for row in rows])
    for row in rows:
        ctx.session.delete(row)
    ctx.say(f"I won't bring up {titles} any more. “Undo” takes that back.")
    ctx.did(f"removing {titles}")
    return titles


@operation("person.gift", writes=True, intent="task.add")
def gift(ctx: Context, date: int) -> About:
    """Put a gift for a yearly date on the list."""
    row = ctx.session.get(YearlyDate, date) if 0 < date < 2**62 else None
    if row is None:
        raise Refusal("I no longer have that date, so nothing was added.")
    title = dates.title(ctx, row).replace("your ", "my " if row.person_id else "our ", 1)
    on = dates.next_on(row, ctx.frame.today)
    by = f" by {on - dates.DAY}" if on - dates.DAY > ctx.frame.today else ""
    executor.run(ctx, Call("task.add", {"title": f"get a gift for {title}{by}"}))
    return About(title)


@operation("person.name", writes=True, intent="note.add")
def name(
    ctx: Context, who: str, relation: str = "", nickname: str = "", instead: bool = False
) -> About:
    """Keep who someone is to the person, or another name that they go by.

    With `instead`, whoever had the relation has it no more.
    """
    again = Call("person.name", {"relation": relation, "nickname": nickname, "instead": instead})
    is_new = relation and all(
        one.relation and not names.is_relation(relation, one.relation)
        for one in circle.matching(ctx, who)
    )
    # A second Sam, who is the brother and not the boss.
    contact = Contact() if is_new and names.read(who) else circle.pick_or_add(ctx, who, again)
    circle.learn(ctx, contact, Who((names.read(who) or Who()).name, relation.lower()))
    others = [one for one in circle.everyone(ctx) if one.id != contact.id]
    for one in others if instead else ():
        if one.name and names.is_relation(relation, one.relation):
            ctx.footnote(circle.end_relation(ctx, one))
    # "My sister" had no name until now, and "Bob" had an entry of his own.
    twins = [o for o in others if not o.name and names.is_relation(relation, o.relation)]
    twins += [o for o in others if nickname and words(o.name or "") == words(nickname)]
    if len(twins) == 1:
        circle.merge(ctx, contact, ctx.session.get_one(Contact, twins[0].id))
    if nickname and words(nickname) not in map(words, contact.nicknames):
        contact.nicknames = [*contact.nicknames, names.as_name(nickname.split()) or nickname]
    ways = [contact.name, contact.relation and f"my {contact.relation}", *contact.nicknames]
    known = [quote(way) for way in dict.fromkeys(ways) if way]
    ctx.say(f"From now on, {series(known)} are one person to me.")
    return About(circle.described(contact))


@dataclass(frozen=True)
class FollowUp:
    who: str
    what: str
    # None if it was called off.
    ask_at: datetime | None


@operation(
    "person.event", writes=True, intent="note.add", tool="people", mcp=False, withheld=("note",)
)
def event(ctx: Context, who: str, what: str, when: str, note: int | None = None) -> FollowUp:
    """Keep an event in someone else's life, to suggest asking how it went. No `when` drops it."""
    again = Call("person.event", {"what": what, "when": when, "note": note})
    contact, what = circle.pick_or_add(ctx, who, again), brief(what, MAX_WHAT_CHARS)
    called, frame = circle.called(contact), ctx.frame
    ahead = select(Happening).filter_by(person_id=contact.id).where(Happening.ask_at > ctx.now)
    same = [e for e in ctx.session.scalars(ahead) if words(e.what)[-1:] == words(what)[-1:]]
    for earlier in same:
        ctx.session.delete(earlier)
    if not when:
        ctx.say(f"I won't bring up {called}'s {what}.")
        return FollowUp(called, what, None)
    found = None
    with suppress(ImpossibleTime):
        found = request.read_when(when, frame)
    day = found and (found.day or (found.at and frame.day_of(found.at)))
    if not found or not day or day < frame.today:
        raise Refusal("That's no day ahead of us, so I won't suggest a follow-up.")
    ask_at = max(on_day(day, EVENING, frame), (found.at or ctx.now) + LASTS)
    ctx.save(Happening(person_id=contact.id, what=what, day=day, ask_at=ask_at, note_id=note))
    ask_at = ctx.local(ctx.after_quiet_hours(ask_at))
    part = "evening" if ask_at.time() >= EVENING else "morning"
    ctx.say(
        f"On the {part} of {day_name(ask_at.date(), frame)}, "
        f"I'll suggest asking how {called}'s {what} went."
    )
    if note is None:
        ctx.did(f"the follow-up on {called}'s {what}")
    return FollowUp(called, what, ask_at)
