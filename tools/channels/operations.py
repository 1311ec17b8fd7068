""" "Why didn't I get that?" and "why did you send that?", answered from the record."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from memory import deliveries
from memory.outbox import Letter
from tools import targets
from tools.attention import ledger
from tools.attention.nudge import TOPICS, Topic
from tools.attention.tables import Decision
from tools.calls import Call, Choice, Ref
from tools.channels import fates, subjects
from tools.context import Context
from tools.operation import operation
from tools.reminders import wording
from tools.reminders.tables import OPEN, Occurrence
from tools.reply import count, quote, series
from tools.tasks.lists import LIST

# What is turned off was never going to be sent, so it explains nothing unless it is named.
_WANTED = Decision.held_because.is_distinct_from("turned off")


@dataclass(frozen=True)
class Explained:
    # Such as "reminder:7". None if the record has nothing.
    about: str | None


@dataclass(frozen=True)
class Standing:
    # Whose crisis line a new channel is given.
    country: str | None
    # What the person must mend, by channel.
    troubles: dict[str, str]


@operation("channel.status", intent="")
def status(ctx: Context) -> Standing:
    """What stands between Pattern and the person, as far as sending has shown."""
    states = ctx.session.scalars(select(deliveries.ChannelState))
    troubles = {
        s.channel: s.trouble for s in states if s.trouble and s.channel in targets.known(ctx)
    }
    for trouble in troubles.values():
        ctx.footnote(trouble)
    return Standing(ctx.country, troubles)


@operation("channel.why_not", intent="")
def why_not(ctx: Context, which: str = "", when: str = "") -> Explained:
    """What became of a reminder or a nudge that the person expected."""
    status(ctx)
    named, span = subjects.naming(which), subjects.span_in(ctx, f"{which} {when}")
    turn = subjects.turn_named(ctx, which, span) if named else subjects.turn_in_mind(ctx, span)
    if turn:
        ctx.say(fates.of_turn(ctx, turn))
        if turn.state in OPEN:
            ctx.show(turn.reminder.ref)
    if not named and (turn is None or fates.went_smoothly(ctx, turn)):
        _say_what_else(ctx, span or subjects.lately(ctx), is_all=turn is None)
    elif turn is None and (topic := subjects.topic_named(which)):
        _say_of_topic(ctx, topic)
    elif turn is None and (listed := LIST.match(ctx, which)).sure:
        ctx.say(f"{quote(listed.things[0].label)} is on your list, but has no reminder.")
        ctx.say("“Remind me at 5” would give it one.")
        ctx.show(listed.things[0].ref)
    elif turn is None:
        ctx.say(f"I have no reminder about {quote(which)} on record, so nothing rang.")
        ctx.say("“Reminders” shows what is set.")
    return Explained(str(turn.reminder.ref) if turn else None)


@operation("channel.why_not_nudged", intent="")
def why_not_nudged(ctx: Context) -> Explained:
    """What became of the last nudge that Pattern had in mind."""
    decision = _last_nudge(ctx, _WANTED)
    ctx.say(fates.of_nudge(ctx, decision) if decision else "Nothing has called for a nudge so far.")
    return Explained(f"nudge:{decision.id}" if decision else None)


@operation("channel.why", intent="")
def why(ctx: Context, which: str = "", when: str = "", nudge: bool = False) -> Explained:
    """Why Pattern sent a message that wasn't a reply: the one in view, or one that is named."""
    kinds = ["nudge"] if nudge else ["nudge", "reminder"]
    query = select(Letter).where(Letter.kind.in_(kinds), Letter.sent_at.is_not(None))
    if span := subjects.span_in(ctx, f"{which} {when}"):
        query = query.where(Letter.sent_at.between(*span))
    sent = ctx.session.scalars(query.filter_by(private=False).order_by(Letter.id.desc()))
    named = subjects.naming(which)
    letters = [x for x in sent if not named or subjects.likeness(which, f"{x.text} {x.glance}")]
    in_view = {str(ref) for ref in ctx.floor.focus if ctx.floor.unprompted}
    letter = next((x for x in letters if x.subject in in_view), next(iter(letters), None))
    if letter is None:
        what = f"{'a nudge' if nudge else 'anything'}{f' about {quote(which)}' * bool(named)}"
        ctx.say(f"I have no record of sending you {what}{' then' * bool(span)}, replies aside.")
        return Explained(None)
    ctx.say(f"{_cause(ctx, letter)}\n{fates.of_letter(ctx, letter, is_explained=True)}")
    return Explained(letter.subject)


def _say_what_else(ctx: Context, span: subjects.Span, *, is_all: bool) -> None:
    """Something other than the obvious one may be what they missed."""
    if hitch := next(
        (t for t in subjects.turns_in(ctx, span) if not fates.went_smoothly(ctx, t)), None
    ):
        ctx.say(fates.of_turn(ctx, hitch))
    elif held := _last_nudge(ctx, _WANTED, Decision.held_at.between(*span)):
        ctx.say(fates.of_nudge(ctx, held))
    elif is_all:
        ctx.say("I have nothing on record that came due or was held back. What were you expecting?")


def _cause(ctx: Context, letter: Letter) -> str:
    subject = Ref.parse(letter.subject) if letter.subject else None
    turn = ctx.session.get(Occurrence, letter.occasion or 0)
    if subject and subject.kind == "reminder" and turn:
        reminder, repeat = turn.reminder, turn.reminder.repeat
        how = [repeat.describe()] if repeat else []
        how += ["until it's done"] * reminder.nags + ["with an early warning"] * any(reminder.leads)
        aside = f" ({', '.join(how)})" if how else ""
        when = fates.at(ctx, reminder.created_at)
        return f"That was a reminder, set {when}: {wording.name(ctx, turn)}{aside}."
    if subject and subject.kind in ("nudge", "transition"):
        together = ledger.sent_with(ctx, subject.id)
        if topics := [TOPICS[each.topic] for each in together if each.topic in TOPICS]:
            return _cause_of_nudge(ctx, topics, subject.id)
    if letter.kind == "reminder":
        return f"It came from something you started: {letter.summary}."
    return f"It was something I needed to pass on: {quote(letter.text)}"


def _cause_of_nudge(ctx: Context, topics: list[Topic], decision_id: int) -> str:
    labels = series([each.label for each in topics])
    ctx.offer(Choice("Stop those", Call("nudges.stop", {"which": f"nudge:{decision_id}"})))
    if all(each.opt_in for each in topics):
        return f"You have {labels} turned on, and it was time."
    most = count(ledger.budget(ctx), "nudge")
    return (
        f"That was my own idea, a nudge about {labels}, from what I had on record then. "
        f"I allow myself {most} a day."
    )


def _say_of_topic(ctx: Context, topic: Topic) -> None:
    if not ledger.record(ctx, topic).wanted:
        ctx.say(f"I have {topic.label} turned off.")
        ctx.offer(Choice("Turn it on", Call("nudges.start", {"which": topic.label})))
    elif decision := _last_nudge(ctx, Decision.topic == topic.name):
        ctx.say(fates.of_nudge(ctx, decision))
    else:
        ctx.say(f"Nothing I know of has called for a nudge about {topic.label} so far.")


def _last_nudge(ctx: Context, *conditions: ColumnElement[bool]) -> Decision | None:
    query = select(Decision).where(Decision.topic.in_(TOPICS), *conditions)
    last = func.coalesce(Decision.sent_at, Decision.held_at).desc()
    return ctx.session.scalar(query.order_by(last, Decision.id.desc()).limit(1))
