"""Reads a request for a reminder against the words around it and what was last shown."""

import re
from contextlib import suppress

from sqlalchemy import select

from tools import events
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.refs import DOABLE, NAMED
from tools.reminders import request, schedule
from tools.reminders.medication import is_dose
from tools.reminders.tables import PausedTimer, Reminder
from tools.slots import Heard, in_the_active, reader, reports_finishing, slot_type, suggester
from tools.when import ImpossibleTime, amend, read
from tools.when.operations import amendment, day
from tools.words import VERBS, gist, words

_JOIN = re.compile(r"\s*[,;]\s*(?:and\s+)?(?:then\s+|also\s+)?|\s+and\s+(?:then\s+|also\s+)?", re.I)
_CLAUSE_END = re.compile(r"[,;.!?\n]+\s+")
_SENTENCE_END = re.compile(r"(?:(?<=\w{4})\.+|(?<=\d)\.+|(?<=\d[ap]m)\.+|[!?]+)\s+")
_WEEKDAYS = re.compile(r"(?:(?:[a-z]{3,6}days|weekends?)(?:,?\s+(?:and\s+|or\s+)?)?)+", re.I)
_EXCEPT = re.compile(r",?\s+(?:but\s+not|except)\s+(?:on\s+)?(.{3,40})$", re.IGNORECASE)
_ADDS_DETAIL = re.compile(r"^(?:and|also|plus)\b|\d", re.IGNORECASE)
# "The train is at 5" is a reminder about the train.
_COPULA = re.compile(r"\s(?:is|are)\s(?=at|on|in|tomorrow|today|tonight|next|\w+day\b)", re.I)
_SOMEONES = re.compile(r"\w(?:['’]s|s['’]?) \w|\w (?:birthday|bday|anniversary)$", re.IGNORECASE)
# What follows these gives a reason for the reminder, not its subject.
_REASONS = frozenset({"or", "otherwise", "so", "because", "cos", "bc", "before", "if"})
# Longer than this, it is prose and not a run of reminders.
MAX_RUN_CHARS = 600


@slot_type
def reminder(ctx: Context, text: str) -> float:
    return schedule.REMINDERS.match(ctx, text).score


@slot_type
def own_reminder(ctx: Context, text: str) -> float:
    """As `reminder`, but "Jo's birthday" is no loose name for "dad's birthday"."""
    score = reminder(ctx, text)
    return 0.0 if score < NAMED and _SOMEONES.search(text) else score


@slot_type
def timer(ctx: Context, text: str) -> float:
    return schedule.TIMERS.match(ctx, text or "timer").score


@slot_type
def just_started(ctx: Context, text: str) -> float:
    """The last thing that the person did was to start a timer."""
    return 0.9 * (not text and ctx.floor.changed and ctx.floor.last_ops == ["timer.start"])


@slot_type
def ringing(ctx: Context, text: str) -> float:
    if not any(thing.ringing for thing in schedule.REMINDERS.all(ctx)):
        return 0.0
    match = schedule.REMINDERS.match(ctx, text)
    return match.score if any(thing.ringing for thing in match.things) else 0.0


@slot_type
def on_screen(ctx: Context, text: str) -> float:
    """A reminder has rung, and the person has said nothing since."""
    return ringing(ctx, "") if ctx.floor.unprompted and not text else 0.0


@slot_type
def just_set(ctx: Context, text: str) -> float:
    """The last thing that the person did was to set or change one reminder."""
    fresh = ctx.floor.fresh("reminder", ctx.now) and ctx.floor.changed
    return 0.8 if fresh and not text else 0.0


@slot_type
def just_set_and_no_more(ctx: Context, text: str) -> float:
    """A bare time after words about something else, as in "I swim on Mondays, 7pm", is theirs."""
    return just_set(ctx, text) if len(gist(ctx.lead_up)) < 2 else 0.0


@slot_type
def still_ringing(ctx: Context, text: str) -> float:
    """Something is ringing, though the person has added a task since."""
    added = ctx.floor.changed and ctx.floor.fresh("task", ctx.now)
    return 0.85 if added and not text and ringing(ctx, "") else 0.0


@slot_type
def any_ringing(ctx: Context, text: str) -> float:
    """As `ringing`, but giving way to words that name one of them."""
    return min(0.76, ringing(ctx, text))


@slot_type
def weekdays(_ctx: Context, text: str) -> float:
    return float(bool(_WEEKDAYS.fullmatch(text)))


@slot_type
def finished_reminder(ctx: Context, text: str) -> float:
    return reports_finishing(ctx, schedule.REMINDERS, text)


@slot_type
def answered_in_the_passive(ctx: Context, text: str) -> float:
    """A dose is logged only by words of its own."""
    return 0.0 if is_dose(f"take {text}") else finished_reminder(ctx, in_the_active(text))


@slot_type
def any_timer(ctx: Context, text: str) -> float:
    return float(not text and bool(schedule.TIMERS.all(ctx)))


@slot_type
def paused_timer(ctx: Context, text: str) -> float:
    return 0.9 * (not text and ctx.session.scalar(select(PausedTimer.id).limit(1)) is not None)


@reader
def reminders(ctx: Context, heard: Heard) -> list[Call]:
    try:
        return _reminders(ctx, heard)
    except ImpossibleTime:
        # The operation meets the same fault, and says what it is.
        return [heard.call]


def _reminders(ctx: Context, heard: Heard) -> list[Call]:
    call, before = heard.call, heard.before
    text = str(call.args.get("text", ""))
    if "when" in call.args:
        return [_linked(ctx, call, request.tidy(text))]
    if before and read(before, ctx.frame):
        text, before = f"{before} {text}", ""
    text = _without_afterthoughts(ctx, text)
    asked = request.parse(text, ctx.frame)
    call = call.having(text=text)
    if asked.nags:
        call = call.having(nag=True)
    if not (gist(asked.subject) or asked.when or asked.nags) and _has_set_one(ctx):
        # "I need to ring the GP at 9, can you remind me?" asks for one reminder.
        return []
    if not gist(asked.subject) or (before and words(asked.subject)[0] in _REASONS):
        return [_with_subject_from_context(ctx, call, asked, before)]
    if (
        asked.when
        and asked.when.leads
        and not (asked.when.at or asked.when.day or asked.when.repeat)
    ):
        return [_before_something(ctx, call, asked, before)]
    if asked.when and asked.when.repeat and (less := _exception(ctx, asked.subject)):
        return [call.having(text=_EXCEPT.sub("", text)), less]
    if asked.when is None and call.args.get("nag") and reminder(ctx, asked.subject) >= NAMED:
        return [Call("reminder.nag", {"which": asked.subject})]
    return _one_per_time(ctx, call, text) or [_linked(ctx, call, asked.subject)]


def _has_set_one(ctx: Context) -> bool:
    """The request before this one, in the same message, came with its reminder."""
    last = next(iter(reversed(ctx.reply.shown)), None)
    if last is None or not any(receipt.writes for receipt in ctx.receipts):
        return False
    about_it = select(Reminder.id).filter_by(about=str(last)).limit(1)
    return last.kind == "reminder" or ctx.session.scalar(about_it) is not None


def _exception(ctx: Context, subject: str) -> Call | None:
    """ "… to check email, but not this Monday"."""
    found = _EXCEPT.search(subject)
    if found and weekdays(ctx, found[1]):
        return Call("reminder.leave_out", {"days": found[1]})
    return Call("reminder.skip", {"when": found[1]}) if found and day(ctx, found[1]) else None


def _without_afterthoughts(ctx: Context, text: str) -> str:
    """Once a sentence has said what and when, the talk after it is not part of the reminder."""
    end = _SENTENCE_END.search(text)
    if end is None:
        return text
    first, rest = request.parse(text[: end.start()], ctx.frame), text[end.end() :]
    more = request.parse(rest, ctx.frame)
    goes_on = (
        more.when or more.nags or _ADDS_DETAIL.search(rest) or VERBS.intersection(words(rest)[:1])
    )
    return text[: end.start()] if first.when and first.subject and not goes_on else text


def _with_subject_from_context(
    ctx: Context, call: Call, asked: request.Request, before: str
) -> Call:
    """ "Remind me at 3": about what came just before, in this message or on the screen."""
    clauses = [clause for clause in _CLAUSE_END.split(before) if gist(clause)]
    shown = ctx.floor.fresh("reminder", ctx.now)
    if ctx.floor.unprompted and ringing(ctx, ""):
        shown = next(ref for ref in reversed(ctx.floor.focus) if ref.kind == "reminder")
    if shown and ringing(ctx, str(shown)) and not call.args.get("nag") and not _names_news(clauses):
        return Call("reminder.snooze", {"which": str(shown), "when": asked.when_words})
    if clauses:
        told = request.parse(clauses[-1], ctx.frame)
        if asked.when and not asked.when.leads and not told.when:
            return call.having(text=clauses[-1], when=asked.when_words)
        if not told.subject and len(clauses) > 1:
            clauses[-1] = f"{clauses[-2]} {clauses[-1]}"
        event = _COPULA.sub(" ", clauses[-1], count=1) if told.when else clauses[-1]
        return call.having(text=f"{event}, {asked.when_words}")
    if shown and reminder(ctx, str(shown)):
        if asked.when and asked.when.leads and not asked.when.at:
            return Call("reminder.warn", {"which": str(shown), "lead": asked.when_words})
        if asked.when is None and call.args.get("nag"):
            return Call("reminder.nag", {"which": str(shown)})
    return _about_what_was_shown(ctx, call, asked, shown)


def _names_news(clauses: list[str]) -> bool:
    """Whether the words before are a new subject, and not "can't now" or "I'm driving"."""
    return bool(clauses) and not {"cant", "not", "im", "busy", "later"}.intersection(
        words(clauses[-1])
    )


def _about_what_was_shown(
    ctx: Context, call: Call, asked: request.Request, shown: Ref | None
) -> Call:
    timed = call.having(when=asked.when_words)
    points = bool(asked.subject) or "again" in words(call.args["text"])
    for kind in DOABLE:
        if ref := ctx.floor.fresh(kind.name, ctx.now):
            for thing in kind.match(ctx, str(ref)).things:
                return timed.having(text=thing.label, about=str(ref))
    if shown and points and (old := ctx.session.get(Reminder, shown.id)):
        return timed.having(text=old.text, about=old.about)
    # With nothing to point at, "do it" is still more use than a question.
    return call if len(words(asked.subject)) > 1 else call.having(text=asked.when_words)


def _before_something(ctx: Context, call: Call, asked: request.Request, before: str) -> Call:
    """ "Ten minutes before the dentist", or "train's at 5, remind me an hour before to pack"."""
    event = request.parse(before, ctx.frame)
    if event.when:
        return call.having(text=asked.subject, when=f"{event.when_words}, {asked.when_words}")
    if reminder(ctx, asked.subject) >= NAMED:
        return Call("reminder.warn", {"which": asked.subject, "lead": asked.when_words})
    if known := events.next_named(ctx, asked.subject):
        at = known.day(ctx) if known.all_day else ctx.local(known.start)
        day, _, hour = at.isoformat().partition("T")
        when = f"{day} at {hour[:5]}" if hour else day
        return call.having(text=asked.subject, when=f"{when}, {asked.when_words}")
    return call


def _linked(ctx: Context, call: Call, subject: str) -> Call:
    """Tie it to a task in the very same words, so that finishing either one finishes both."""
    for kind in DOABLE:
        for thing in kind.all(ctx):
            if gist(thing.label) == gist(subject):
                return call.having(about=str(thing.ref))
    return call


def _one_per_time(ctx: Context, call: Call, text: str) -> list[Call]:
    """ "Call mum at 5 and feed the cat at 7" is two reminders, and so is "at 9 and at 2"."""
    joins = list(_JOIN.finditer(text))
    whole = request.parse(text, ctx.frame)
    if not joins or len(text) > MAX_RUN_CHARS or not whole.when:
        return []
    if not request.parse(whole.subject, ctx.frame).when:
        return []
    edges = [*(join.span() for join in joins), (len(text), len(text))]
    parts: list[str] = []
    start = 0
    for end, after in edges:
        if _has_time(ctx, text[start:end]) and (after == len(text) or _has_time(ctx, text[after:])):
            parts.append(text[start:end])
            start = after
    asked = [request.parse(part, ctx.frame) for part in parts]
    subjects = [one.subject for one in asked if one.subject]
    if len(asked) < 2 or start != len(text) or not subjects:
        return []
    calls: list[Call] = []
    first = asked[0].when
    for part, one in zip(parts, asked, strict=True):
        each = call.having(text=part if one.subject else f"{subjects[0]} {part}")
        if calls and first and first.at and not first.repeat and not first.offset:
            # "Tomorrow at 9 … and at 2": a bare hour stays on the first one's day.
            with suppress(ImpossibleTime):
                bare = one.when and one.when.at and not one.when.repeat and not one.when.leads
                if bare and (later := amend(one.when_words, first.at, ctx.frame)) and later.at:
                    each = call.having(text=one.subject or subjects[0], when=later.at.isoformat())
        calls.append(each)
    return calls


def _has_time(ctx: Context, text: str) -> bool:
    when = request.parse(text, ctx.frame).when
    return bool(when and (when.at or when.day or when.repeat))


@reader
def alarm(ctx: Context, heard: Heard) -> list[Call]:
    """An alarm needs no subject."""
    args = dict(heard.call.args)
    name, text = args.pop("about_nothing"), args.get("text", "")
    with suppress(ImpossibleTime):
        if not request.parse(f"{name} {text}", ctx.frame).subject.removeprefix(name).strip():
            return [Call(heard.call.op, {"text": f"{name} {text}"})]
    return reminders(ctx, Heard(Call(heard.call.op, args), heard.before))


@reader
def new_time(ctx: Context, heard: Heard) -> list[Call]:
    """ "Make it 20": minutes for what counts down, a time of day for anything else."""
    when = heard.call.args.get("when", "")
    things = schedule.REMINDERS.match(ctx, heard.call.args.get("which", "")).things
    counts_down = things and ctx.session.get_one(Reminder, things[0].ref.id).counts_down
    if when.isdigit() and (counts_down or not amendment(ctx, when)):
        return [heard.call.having(when=f"in {when} minutes")]
    return [heard.call]


@reader
def bare_deed(ctx: Context, heard: Heard) -> list[Call]:
    """Hours after the ring, "taken" or "sent" may well be about something else."""
    is_fresh = ctx.floor.fresh("reminder", ctx.now) is not None
    return [heard.call if is_fresh or heard.call.args["which"] else heard.call.having(sure=False)]


@reader
def later(_ctx: Context, heard: Heard) -> list[Call]:
    return [heard.call.having(when=f"{heard.call.args['when']} later")]


@reader
def until(_ctx: Context, heard: Heard) -> list[Call]:
    return [heard.call.having(when=f"until {heard.call.args['when']}")]


@reader
def earlier(_ctx: Context, heard: Heard) -> list[Call]:
    return [heard.call.having(when=f"{heard.call.args['when']} earlier")]


@suggester
def as_a_reminder(ctx: Context, text: str) -> Choice | None:
    with suppress(ImpossibleTime):
        asked = request.parse(text, ctx.frame)
        when = asked.when
        if when and gist(asked.subject):
            ahead = when.at > ctx.now if when.at else when.day and when.day > ctx.frame.today
            if ahead or when.repeat:
                return Choice("Remind me then", Call("reminder.add", {"text": text}), affirms=True)
    return None
