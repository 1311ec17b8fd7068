"""Takes up statements about people, in a message that matched no phrase or in a note."""

import re
from collections.abc import Iterator

from sqlalchemy import delete

from tools import executor, signals
from tools.builtin import statements as facts
from tools.builtin.sources import REWORDINGS
from tools.calls import Call, Ref
from tools.context import Context
from tools.operation import Refusal
from tools.people import circle, dates, losses, names, prep, statements, threads
from tools.people.tables import Happening, YearlyDate
from tools.reminders import schedule
from tools.reminders.tables import Reminder
from tools.slots import ASIDES, FALLBACKS, Heard, Unmatched, fallback, reader, slot_type
from tools.when.wording import MONTH_NAMES
from tools.words import words

# Each costs a search.
MOST_REWORDINGS = 3

_OCCASION = re.compile(
    r"\s*\b(?:birthday|b-?day|anniversary|\d+(?:st|nd|rd|th))\b.*", re.IGNORECASE
)
_PROMISED = re.compile(r"(?:i |i['’]?ve )?(?:promised|told)\b", re.IGNORECASE)
_SAYS = re.compile(r"(.+?) (?:is|has|likes|loves|hates|prefers|lives|can['’]?t|doesn['’]?t|works) ")


@slot_type
def known_person(ctx: Context, text: str) -> float:
    return float(len(words(text)) <= 5 and bool(circle.matching(ctx, text)))


@slot_type
def known_or_kin(ctx: Context, text: str) -> float:
    return relation(ctx, text) or known_person(ctx, text)


@slot_type
def dated_person(ctx: Context, text: str) -> float:
    """Someone's, or "my", where a date of theirs is known. If not, a note may hold it."""
    if text.lower() in ("my", "our"):
        return float(bool(dates.of(ctx, None)))
    rivals = circle.matching(ctx, names.owner(text)) if len(words(text)) <= 5 else []
    return float(any(dates.of(ctx, one.id) for one in rivals))


@slot_type
def someone_to_meet(ctx: Context, text: str) -> float:
    return float(len(words(text)) <= 8 and prep.is_known(ctx, text))


@slot_type
def date_just_kept(ctx: Context, text: str) -> float:
    # Where a reminder was set with it, "make it 10am" is about that.
    is_last = "person.date" in ctx.floor.last_ops and "reminder.add" not in ctx.floor.last_ops
    return float(not text and is_last and ctx.floor.fresh("date", ctx.now) is not None)


@slot_type
def relation(_ctx: Context, text: str) -> float:
    return float(" ".join(words(text)) in names.RELATIONS)


@slot_type
def a_partner(_ctx: Context, text: str) -> float:
    return float(len(words(text)) <= 4 and names.read(text) is not None)


@reader
def another_day(ctx: Context, heard: Heard) -> list[Call]:
    """ "No, it's the 3rd", of the date that was just kept."""
    ref = ctx.floor.fresh("date", ctx.now)
    row = ctx.session.get(YearlyDate, ref.id) if ref else None
    if row is None:
        raise Refusal("I no longer have that date, so nothing has changed.")
    when = heard.call.args.get("when", "")
    if shift := heard.call.args.get("shift"):
        day = dates.next_on(row, ctx.frame.today) + shift * dates.DAY
        when = f"{day.day} {MONTH_NAMES[day.month]}"
    who = str(Ref("person", row.person_id)) if row.person_id else ""
    return [Call("person.date", {"who": who, "what": row.what, "when": when})]


@signals.planned.listen
def _keep_the_date_too(ctx: Context, planned: Ref) -> None:
    """A reminder that rings some time before "Mum's birthday" has the day itself as its own."""
    reminder = ctx.session.get_one(Reminder, planned.id)
    is_ahead = reminder.event_minutes is None and any(reminder.leads)
    named = statements.occasion_in(ctx, reminder.text) if is_ahead else None
    if named is None:
        return
    day = ctx.local(schedule.current_turn(ctx, reminder).at).date()
    if any(dates.next_on(row, day) == day for row in dates.meant(ctx, *named)):
        return
    args = {"who": named[0], "what": named[1], "when": day.isoformat()}
    executor.attempt(ctx, Call("person.date", args))
    ctx.show(planned)


@reader
def date_told_loosely(_ctx: Context, heard: Heard) -> list[Call]:
    is_a_wedding = not {"anniversary", "married", "wedding"}.isdisjoint(words(heard.whole))
    who = names.owner(_OCCASION.sub("", heard.call.args.get("who", "")))
    if is_a_wedding and re.match(r"(?:we|me and|i)\b", who, re.IGNORECASE):
        who = "our"
    if not who and not is_a_wedding and "my" not in words(heard.whole):
        raise Refusal(
            "I didn't catch whose it is, so nothing is kept. Try “Jo's birthday is 3 May”."
        )
    return [heard.call.having(who=who, what="anniversary" if is_a_wedding else "birthday")]


def as_a_statement(ctx: Context, said: Unmatched) -> Call | None:
    if "?" not in said.text and statements.dates_in(ctx, said.core):
        return Call("person.date_each", {"text": said.core})
    call = None if said.is_question and "?" in said.text else statements.read_all(ctx, said.core)
    if call is None and not said.is_question and losses.told_in(ctx, said.core):
        return Call("person.loss", {"text": said.core})
    if call is None or call.op == "person.date":
        return call
    # As a note it is found by any search, and it comes back here by the signal.
    return Call("recall.insert", {"text": said.core})


# Ahead of the notes' own, which would keep a birthday as words only.
FALLBACKS.insert(0, as_a_statement)
ASIDES.insert(0, as_a_statement)


@fallback
def as_a_fact_about_someone(ctx: Context, said: Unmatched) -> Call | None:
    """ "Jo is allergic to nuts", where Jo is known, or a promise made to her."""
    is_a_promise = not said.is_question and _PROMISED.match(said.core)
    if is_a_promise and threads.is_promise(said.core) and prep.is_known(ctx, said.core):
        return Call("recall.insert", {"text": said.core})
    found = None if said.is_question else _SAYS.match(said.core)
    is_lasting = (
        found and facts.is_lasting(said.core) and not re.search(r"\bis \w+ing\b|\bme\b", said.core)
    )
    if found and is_lasting and known_person(ctx, found[1]):
        return Call("recall.insert", {"text": said.core})
    return None


@signals.noted.listen
def _follow_the_note(ctx: Context, note: signals.Noted) -> None:
    for table in (YearlyDate, Happening):
        ctx.session.execute(delete(table).filter_by(note_id=note.id))
    if call := statements.read_all(ctx, note.text):
        intents, shown = list(ctx.reply.intents), list(ctx.reply.shown)
        executor.attempt(ctx, call if call.op == "person.name" else call.having(note=note.id))
        # It is still a note that was asked for, and that "it" means.
        ctx.reply.intents[:], ctx.reply.shown[:] = intents, shown
        ctx.show()


def _by_other_names(ctx: Context, question: str) -> Iterator[str]:
    """ "What is my sister allergic to?" may be answered by a note about Jo."""
    for one in threads.mentioned(ctx, question)[:1]:
        first = " ".join(names.first_name(one.name or ""))
        ways = [*filter(None, [first, one.relation and f"my {one.relation}"]), *one.nicknames]
        subject = threads.subject_of(ctx, one.id)
        known = sorted(map(" ".join, subject.spellings | subject.relations), key=len, reverse=True)
        name = re.compile(rf"\b(?:my )?(?:{'|'.join(map(re.escape, known))})(?=s?\b)", re.I)
        others = (name.sub(way.replace("\\", ""), question, count=1) for way in ways)
        yield from [each for each in others if words(each) != words(question)][:MOST_REWORDINGS]


REWORDINGS.append(_by_other_names)
