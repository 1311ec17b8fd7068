"""Slot types for talk about focus. Most take no words, and only ask how things stand."""

import re
from collections.abc import Callable

from tools.breadcrumbs import trail
from tools.caching import cached
from tools.calls import Call
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.focus import periods, request, state
from tools.focus.tables import Period
from tools.reminders import schedule
from tools.slots import Heard, open_slot_type, reader, slot_type
from tools.when import ImpossibleTime, find
from tools.words import gist, words

# Longer than this, it is a story about the work and not its name.
MAX_TITLE_WORDS = 12
# No way of saying when something ended is longer.
MAX_TIME_CHARS = 50

_CLAUSE_END = re.compile(r"[,;!?\n]|\.\s")
# With one of these, the words go on to say something about the work, and don't name it.
_A_SENTENCE = frozenset(
    words(
        "is isnt was wasnt are were has hasnt would wouldnt will wont can cant could doesnt dont "
        "didnt does never not if when whenever because cos but tho though then i im ive its "
        "later soon sometime someday eventually yesterday lately sucks helps works makes feels"
    )
)
# "Working on being kinder to myself" and "switching to decaf" name no piece of work.
_SELF = frozenset(["being", "becoming", "feeling", "myself"])
_NOT_WORK = gist(
    "bed sleep sleeping nap decaf tea coffee meds medication pills dose mg breathing positive "
    "nothing anything everything something normal reality"
)


# No way of saying when something ended is without one of these.
_OF_TIME = re.compile(
    r"\d|\b(?:now|noon|midday|midnight|half|quarter|hours?|hrs?|min\w*|morning|afternoon|evening"
    r"|night|\w*time|lunch|dinner|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w+teen|twenty|thirty|forty|fifty|ninety)(?:ish)?\b",
    re.IGNORECASE,
)
_AROUND_A_TIME = gist(
    "about around roughly probably maybe like think guess only ish after ago past last yesterday "
    "am pm oclock right just couple few"
)


@cached
def _once(ctx: Context, find: Callable[[Context], Period | None]) -> Period | None:
    return find(ctx)


@open_slot_type
def focus_terms(ctx: Context, text: str) -> float:
    """What a period is for, how long it is, or both; and not a plan for some other time."""
    if len(words(text)) > 2 * MAX_TITLE_WORDS:
        return 0.0
    title = request.parse(text, ctx.frame).title
    said = words(title)
    if len(said) > MAX_TITLE_WORDS or _CLAUSE_END.search(title) or _A_SENTENCE.intersection(said):
        return 0.0
    try:
        when = find(title, ctx.frame) if title else None
    except ImpossibleTime:
        return 0.0
    # In "the slides for Friday", Friday is when the slides are for.
    return float(when is None or title[when.spans[0][0] :].lower().startswith("for "))


@open_slot_type
def piece_of_work(ctx: Context, text: str) -> float:
    """As `focus_terms`, where only the subject shows that this is about work at all."""
    if not focus_terms(ctx, text):
        return 0.0
    subject = gist(request.parse(text, ctx.frame).title)
    is_about_them = not _SELF.isdisjoint(words(text))
    return float(bool(subject) and subject.isdisjoint(_NOT_WORK) and not is_about_them)


@open_slot_type
def known_work(ctx: Context, text: str) -> float:
    """A task, or something that has had focus before."""
    return piece_of_work(ctx, text) and float(
        trail.is_known(ctx, request.parse(text, ctx.frame).title)
    )


@slot_type
def focus_length(ctx: Context, text: str) -> float:
    """A length, an end or check-ins, with no subject."""
    return float(len(text) <= MAX_TIME_CHARS and not request.parse(text, ctx.frame).title)


@open_slot_type
def timed_work(ctx: Context, text: str) -> float:
    """As in "until 11 on the grant"."""
    return float(words(text)[0] in ("until", "till", "til")) and focus_terms(ctx, text)


@slot_type
def this_focus(ctx: Context, text: str) -> float:
    """The name of the running period. It loses to a task or a reminder of that name."""
    period = _once(ctx, state.current) if gist(text) else None
    return 0.76 * bool(period and gist(text) <= gist(period.title))


@slot_type
def focusing(ctx: Context, text: str) -> float:
    return float(not text and _once(ctx, state.current) is not None)


@slot_type
def focus_resting(ctx: Context, text: str) -> float:
    return float(not text and _once(ctx, periods.resting) is not None)


@slot_type
def focus_open(ctx: Context, text: str) -> float:
    """A period is running, or is on a break."""
    return focusing(ctx, text) or focus_resting(ctx, text)


@slot_type
def focus_is_the_timer(ctx: Context, text: str) -> float:
    """ "The timer" can only be the focus period."""
    is_open = focus_open(ctx, text) or focus_unsure(ctx, text)
    return float(bool(is_open) and not any(r.is_timer for r, _ in schedule.upcoming(ctx)))


@reader
def on_the_work_in_hand(ctx: Context, heard: Heard) -> list[Call]:
    period = state.current(ctx)
    return [heard.call.having(which=period.title if period else "")]


@slot_type
def focus_in_view(ctx: Context, text: str) -> float:
    """A bare "done" or "stop" is about the period, since nothing else has a better claim."""
    period = None if text else _once(ctx, state.current) or _once(ctx, periods.resting)
    if period is None:
        return 0.0
    floor = ctx.floor
    if [ref for ref in floor.focus if ref.kind != "nudge"] == [period.ref]:
        return 1.0
    is_stale = floor.focused_at is None or ctx.now - floor.focused_at > FRESH_FOR
    has_rung = any(thing.ringing for thing in schedule.REMINDERS.match(ctx, "").things)
    return 0.85 * (is_stale and not floor.unprompted and not has_rung)


@slot_type
def checked_in(ctx: Context, text: str) -> float:
    """A check-in is the last thing that was said."""
    period = _once(ctx, state.current) if ctx.floor.unprompted and not text else None
    return float(bool(period and period.check_minutes and ctx.floor.focus == [period.ref]))


@open_slot_type
def stray_thought(ctx: Context, text: str) -> float:
    """What follows a bare "park" in the middle of focus, unless it only points at something."""
    return float(bool(gist(text)) and focusing(ctx, ""))


@slot_type
def aside(ctx: Context, text: str) -> float:
    """A thought that is announced as one. During focus it is parked, and not only noted."""
    return stray_thought(ctx, text)


@slot_type
def focus_unsure(ctx: Context, text: str) -> float:
    return float(not text and _once(ctx, state.unsure) is not None)


@slot_type
def focus_asked(ctx: Context, text: str) -> float:
    """The question of when a period stopped is the last thing that wanted an answer."""
    period = None if text else _once(ctx, state.unsure)
    if period is None:
        return 0.0
    shown = ctx.floor.focus
    return float(period.ref in shown or not any(ref.kind == "reminder" for ref in shown))


@slot_type
def focus_just_asked(ctx: Context, text: str) -> float:
    """That question is all that is on the screen."""
    if text or [ref.kind for ref in ctx.floor.focus] != ["focus"]:
        return 0.0
    period = _once(ctx, state.unsure)
    return float(period is not None and ctx.floor.focus == [period.ref])


@slot_type
def thought_in_view(ctx: Context, text: str) -> float:
    """ "Park that" is about a thought, unless another task than the one in hand was just shown."""
    period = None if text else _once(ctx, state.current)
    task = ctx.floor.fresh("task", ctx.now)
    return float(period is not None and (task is None or task.id == period.task_id))


@reader
def thought_before(ctx: Context, heard: Heard) -> list[Call]:
    """The words before "park that", or else a message just now that went into nothing."""
    text = heard.before if gist(heard.before) else trail.just_said(ctx)
    return [heard.call.having(text=text)]


@slot_type
def listed_focus(ctx: Context, text: str) -> float:
    """A period's number in a digest."""
    listed = ctx.floor.listed
    place = int(text) - 1 if text.isdecimal() and len(text) < 3 else -1
    return float(0 <= place < len(listed) and listed[place].kind == "focus")


@slot_type
def real_end(ctx: Context, text: str) -> float:
    """Words that say when a period ended, whether or not that time can be right."""
    if not _could_be_a_time(text):
        return 0.0
    period = _once(ctx, state.unsure) or _once(ctx, state.latest)
    return float(period is not None and _ending(ctx, period, text) is not None)


@slot_type
def past_end(ctx: Context, text: str) -> float:
    """As `real_end`, for a bare answer to the question, which might also be a time to come."""
    period = _once(ctx, state.unsure) if _could_be_a_time(text) else None
    return float(bool(period and focus_asked(ctx, "") and _ending(ctx, period, text)))


def _could_be_a_time(text: str) -> bool:
    if len(text) > MAX_TIME_CHARS or not _OF_TIME.search(text):
        return False
    # The other words of "about half an hour after I started" are few.
    return len(gist(_OF_TIME.sub(" ", text)) - _AROUND_A_TIME) <= 1


def _ending(ctx: Context, period: Period, text: str) -> bool | None:
    """Whether the time is past, or None if the words are no time."""
    at = request.stop_time(text, period.started_at, ctx.frame)
    return None if at is None else at <= ctx.now
