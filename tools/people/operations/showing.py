"""What is known of someone, whose dates are coming, and the notes for a meeting."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from memory.archive.store import Entry
from tools import events, executor
from tools.builtin import notes
from tools.builtin.wording import MAX_QUOTED, quoted, ref_of, say_list
from tools.calendar import commitments
from tools.calls import Call
from tools.context import Context
from tools.operation import Refusal, operation
from tools.people import circle, dates, names, prep, statements, threads
from tools.people.operations.keeping import Dated
from tools.people.tables import Contact, YearlyDate
from tools.reply import capital, numbered, quote, series
from tools.when import stamp

# A phone's screen.
MOST_LISTED = 10
MOST_NAMED = 40
# "My next meeting" is no further off than this.
NEXT_MEETING_WITHIN = timedelta(days=7)


@dataclass(frozen=True)
class Said:
    text: str
    at: datetime


def _said(ctx: Context, entries: list[Entry]) -> list[Said]:
    return [Said(entry.text, ctx.local(entry.at)) for entry in entries]


@dataclass(frozen=True)
class Profile:
    who: str
    dates: list[Dated]
    said: list[Said]
    open: list[str]


@operation("person.show", intent="recall", tool="people")
def show(ctx: Context, who: str) -> Profile:
    """What is known of someone, by name, nickname or relation ("my sister")."""
    contact = circle.pick(ctx, who, Call("person.show"))
    subject = threads.subject_of(ctx, contact.id, who) if contact else threads.by_name(who)
    yearly = dates.of(ctx, contact.id) if contact else []
    entries = threads.said_about(ctx, subject)
    waiting = threads.open_with(ctx, subject, with_events=True)[:MAX_QUOTED]
    if not (contact or entries or waiting):
        raise Refusal(f"I have nothing on {quote(who)}.")
    facts = [f"Also {series(contact.nicknames)}."] if contact and contact.nicknames else []
    facts += [f"{capital(each.what)}: {_next(ctx, each)}." for each in yearly]
    ctx.say(" ".join([f"{capital(subject.label)}.", *facts]))
    if entries:
        more = f"The newest {MAX_QUOTED} of {len(entries)}:" if len(entries) > MAX_QUOTED else ""
        say_list(ctx, more, entries[:MAX_QUOTED])
    elif not waiting:
        ctx.say("You haven't told me anything more yet.")
    if waiting:
        ctx.say(f"Open: {series(waiting)}.")
    known = [Dated.of(ctx, each) for each in yearly]
    return Profile(subject.label, known, _said(ctx, entries[:MAX_QUOTED]), waiting)


def _next(ctx: Context, yearly: YearlyDate) -> str:
    return dates.when(ctx, yearly, dates.next_on(yearly, ctx.frame.today))


@dataclass(frozen=True)
class Dates:
    dates: list[Dated]


@operation("person.dates", intent="recall", tool="people", withheld=("what",))
def list_dates(ctx: Context, who: str = "", what: str = "") -> Dates:
    """The birthdays and other yearly dates, soonest first, or those of one person."""
    today, what = ctx.frame.today, what and statements.as_occasion(what)
    if who:
        is_own = names.is_own(who)
        again = Call("person.dates", {"what": what})
        contact = None if is_own else circle.pick(ctx, names.owner(who), again)
        rows = dates.of(ctx, contact.id if contact else None) if contact or is_own else []
        rows = [row for row in rows if row.what == what or not what]
        if not rows:
            # A note may have it.
            executor.run(ctx, Call("search", {"query": f"{who} {what}", "asks": "when"}))
            return Dates([])
    else:
        rows = [row for _, row in dates.within(ctx, today, today + timedelta(days=366))]
    lines = [f"{capital(dates.title(ctx, r))}: {_next(ctx, r)}" for r in rows[:MOST_LISTED]]
    if not rows:
        ctx.say("I have no dates yet. Tell me one: “mum's birthday is 14 March”.")
    elif len(rows) == 1:
        ctx.say(f"{lines[0]}.")
    else:
        heading = (
            f"The next {MOST_LISTED} of {len(rows):,}:" if rows[MOST_LISTED:] else "Coming up:"
        )
        ctx.say(f"{heading}\n{numbered(lines)}")
    note = notes.get(ctx, rows[0].note_id) if who and rows[0].note_id else None
    if note:
        # Its source is what "that's wrong" would put right.
        ctx.say(quoted(ctx, note))
        ctx.show(ref_of(note))
    else:
        ctx.show_list([row.ref for row in rows[:MOST_LISTED]])
    return Dates([Dated.of(ctx, row) for row in rows])


@dataclass(frozen=True)
class Someone:
    name: str | None
    relation: str | None
    nicknames: list[str]


@dataclass(frozen=True)
class People:
    people: list[Someone]


@operation("person.list", intent="recall")
def list_people(ctx: Context) -> People:
    """Everyone who is known, relations first."""
    order = (Contact.relation.is_(None), Contact.name)
    rows = ctx.session.scalars(select(Contact).order_by(*order)).all()
    named = [circle.described(row) for row in rows[:MOST_NAMED]]
    more = [f"{len(rows) - MOST_NAMED:,} more"] if rows[MOST_NAMED:] else []
    nobody = "I know of nobody yet. Tell me: “my sister is called Jo”."
    ctx.say(f"I know of {series([*named, *more])}." if rows else nobody)
    return People([Someone(row.name, row.relation, row.nicknames) for row in rows])


@dataclass(frozen=True)
class Prepared:
    meeting: str | None
    said: list[Said]
    promised: list[Said]
    open: list[str]


@operation("meeting.prep", intent="recall", tool="people")
def prepare(ctx: Context, who: str = "") -> Prepared:
    """What was last said, promised and left open, with someone or for the next meeting."""
    title = None
    if who:
        contact = circle.pick(ctx, who, Call("meeting.prep"))
        if contact:
            brief = prep.about(
                ctx, [threads.subject_of(ctx, contact.id, who)], prep.standing(ctx, who)
            )
        else:
            brief = prep.for_meeting(ctx, f"meeting with {who}")
    else:
        events.consult(ctx)
        ahead = commitments.between(ctx, ctx.now, ctx.now + NEXT_MEETING_WITHIN)
        meeting = next((event for event in ahead if not event.all_day), None)
        if meeting is None:
            raise Refusal("No meeting is set for the coming week. Name someone: “prep me for Sam”.")
        title, brief = meeting.title, prep.for_meeting(ctx, meeting.title, meeting.guests)
        ctx.say(f"Next is {quote(title)}, {stamp(meeting.start, ctx.frame)}.")
    nothing = f"I have nothing noted or open for {series(brief.who) or 'that'}."
    ctx.say("\n".join(brief.lines(ctx)) or nothing)
    # Recorded as quoted, so that the reply is erased with them.
    ctx.reply.shown += [ref_of(entry) for entry in (*brief.said, *brief.promised)]
    waiting = [*brief.open, *brief.standing]
    return Prepared(title, _said(ctx, brief.said), _said(ctx, brief.promised), waiting)
