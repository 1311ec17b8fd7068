"""Telling Pattern to speak up less, more, or not at all for a while."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tools.attention import ledger, policy, state
from tools.attention.nudge import TOPICS, Topic
from tools.attention.tables import TopicWish
from tools.calls import Ref
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reply import count, quote, series
from tools.when import clock, day_name, on_day, read, read_duration, stamp
from tools.words import gist

DEFAULT_QUIET = timedelta(hours=1)
BAD_WEEK = timedelta(days=7)
# Reminders wait while the person presents, so a slip of the tongue must not hold them for long.
LONGEST_PRESENTING = timedelta(hours=12)
# "More" goes no further. Past about one every two waking hours, nudges turn invisible.
MOST_A_DAY = 8

_ABOUT_NUDGES = gist(
    "nudge nudges nudging messages pings prompts check ins checkins suggestions those"
)


@dataclass(frozen=True)
class Changed:
    topics: list[str]
    nudges_per_day: int
    until: datetime | None = None


def topics_named(ctx: Context, which: str) -> list[Topic]:
    """By name, or else those of the nudge that was last shown."""
    if which.startswith("nudge:") and which[6:].isdigit():
        shown = [Ref.parse(which)]
    elif named := gist(which) - _ABOUT_NUDGES:
        return [each for each in TOPICS.values() if named <= gist(f"{each.label} {each.name}")]
    else:
        shown = [ref for ref in ctx.floor.focus if ref.kind == "nudge"]
    decisions = [decision for ref in shown for decision in ledger.sent_with(ctx, ref.id)]
    return [TOPICS[decision.topic] for decision in decisions if decision.topic in TOPICS]


def _wishes_for(ctx: Context, topics: list[Topic]) -> list[TopicWish]:
    wishes = []
    for each in topics:
        new = TopicWish(topic=each.name, wanted=not each.opt_in, days_apart=0)
        wish = ledger.wish_for(ctx, each) or new
        wish.changed_at = ctx.now
        wishes.append(ctx.save(wish))
    return wishes


def _needed(ctx: Context, which: str) -> list[Topic]:
    if topics := topics_named(ctx, which):
        return topics
    raise Refusal(f"I send no nudges about {quote(which or 'that')}. “My nudges” lists them.")


def _name(topics: list[Topic]) -> str:
    labels = series([each.label for each in topics])
    return labels if all(each.opt_in for each in topics) else f"nudges about {labels}"


def _changed(
    ctx: Context, topics: list[Topic], deed: str, until: datetime | None = None
) -> Changed:
    ctx.did(deed)
    return Changed([each.name for each in topics], ledger.budget(ctx), until and ctx.local(until))


@operation("nudges.stop", writes=True, tool="reminders", mcp=False)
def stop(ctx: Context, which: str = "") -> Changed:
    """Turn off a kind of nudge, such as "water", until the person turns it on."""
    topics = _needed(ctx, which)
    for wish in _wishes_for(ctx, topics):
        wish.wanted = False
    ctx.say(f"I've stopped {_name(topics)}. “Turn {topics[0].label} back on” brings that back.")
    return _changed(ctx, topics, f"stopping {_name(topics)}")


@operation("nudges.start", writes=True)
def start(ctx: Context, which: str = "") -> Changed:
    """Turn a kind of nudge on, at its usual pace."""
    topics = _needed(ctx, which)
    for wish in _wishes_for(ctx, topics):
        wish.wanted, wish.days_apart = True, 0
    when = "".join(f" {each.arrives}" for each in topics if each.arrives)
    ctx.say(f"I've turned on {_name(topics)}.{when} “Stop {topics[0].label}” turns that off.")
    return _changed(ctx, topics, f"turning on {_name(topics)}")


@operation("nudges.less", writes=True)
def less(ctx: Context, which: str = "") -> Changed:
    """Space out one kind of nudge, or with none in view, send one fewer a day."""
    topics = topics_named(ctx, which)
    if not topics:
        return _set_budget(ctx, ledger.budget(ctx) - 1)
    wishes = _wishes_for(ctx, topics)
    for wish in wishes:
        wish.days_apart = min(max(2, wish.days_apart * 2), policy.LONGEST_REST.days)
    gap = count(min(wish.days_apart for wish in wishes), "day")
    ctx.say(f"Fewer, then: {_name(topics)} will be at least {gap} apart. “Stop that” ends them.")
    return _changed(ctx, topics, f"spacing out {_name(topics)}")


@operation("nudges.more", writes=True)
def more(ctx: Context, which: str = "") -> Changed:
    """Allow one more nudge a day, and put any kind that is named back to its usual pace."""
    for wish in _wishes_for(ctx, topics_named(ctx, which)):
        wish.wanted, wish.days_apart = True, 0
    return _set_budget(ctx, ledger.budget(ctx) + 1)


@operation("nudges.budget", writes=True)
def set_budget(ctx: Context, per_day: int) -> Changed:
    """Set the most nudges that a day may hold."""
    return _set_budget(ctx, per_day)


def _set_budget(ctx: Context, per_day: int) -> Changed:
    per_day = max(0, min(per_day, max(MOST_A_DAY, ctx.preferences.nudges_per_day)))
    state.wishes(ctx).budget_change = per_day - ctx.preferences.nudges_per_day
    now = f"At most {count(per_day, 'nudge')} a day from now on."
    none = "No nudges from now on; “more nudges” brings them back."
    ctx.say(f"{now if per_day else none} What you've asked for still rings.")
    return _changed(ctx, [], "the change to how often I nudge")


def _until(ctx: Context, words: str) -> datetime:
    if not words:
        return ctx.now + DEFAULT_QUIET
    # "Quiet for 3" is minutes, and "quiet until 3" is the hour.
    if span := read_duration(words):
        return ctx.now + span
    frame = ctx.frame
    when = read(words, frame)
    if when and when.day:
        # "Until Friday" ends as Friday begins, and "today" as today ends.
        day = when.day + timedelta(days=when.day <= frame.today)
        return on_day(day, frame.day_starts, frame)
    if when is None or when.at is None or when.at <= ctx.now:
        raise Refusal(f"I can't read {quote(words)} as a time ahead, so nothing has changed.")
    return when.at


@operation("quiet.start", writes=True, tool="reminders")
def quiet(ctx: Context, until: str = "") -> Changed:
    """Hold nudges, nagging and frequent repeats for a while."""
    end = state.wishes(ctx).quiet_until = _until(ctx, until)
    ctx.say(f"Quiet until {stamp(end, ctx.frame)}. Meds, timers and set reminders still ring.")
    return _changed(ctx, [], "the quiet time", end)


@operation("quiet.presenting", writes=True)
def presenting(ctx: Context, until: str = "") -> Changed:
    """Hold everything but meds for a while, and deliver it afterwards."""
    end = min(_until(ctx, until), ctx.now + LONGEST_PRESENTING)
    state.wishes(ctx).presenting_until = end
    ctx.say(f"Nothing but meds until {stamp(end, ctx.frame)}. I'll hold the rest for after.")
    return _changed(ctx, [], "holding your reminders", end)


@operation("quiet.bad_week", writes=True)
def bad_week(ctx: Context) -> Changed:
    """For a week, only meds and what is fixed: no nudges, nagging or daily repeats."""
    end = state.wishes(ctx).bad_week_until = ctx.now + BAD_WEEK
    ctx.say(
        "I'm sorry. Let's make it smaller: only meds and fixed appointments until "
        f"{day_name(ctx.local(end).date(), ctx.frame)}.\n"
        "Nudges, nagging and daily repeats are resting. “Back to normal” ends it sooner."
    )
    return _changed(ctx, [], "the bad week", end)


@operation("quiet.end", writes=True)
def end_quiet(ctx: Context) -> Changed:
    """End a quiet time or a bad week early."""
    if not (state.wants_quiet(ctx) or state.is_bad_week(ctx)):
        raise Refusal("I'm not keeping quiet, so nothing has changed.")
    wishes = state.wishes(ctx)
    wishes.quiet_until = wishes.presenting_until = wishes.bad_week_until = None
    ctx.say("Back to normal, gently.")
    return _changed(ctx, [], "ending the quiet")


@operation("nudges.show")
def show(ctx: Context) -> Changed:
    """What Pattern may nudge about, and what is off or resting."""
    groups: dict[str, list[str]] = {"On": [], "Resting for now": [], "Off": []}
    for each in TOPICS.values():
        record = ledger.record(ctx, each)
        rests = not each.opt_in and (policy.rests_until(record) or ctx.now) > ctx.now
        groups["Off" if not record.wanted else "Resting for now" if rests else "On"].append(
            each.label
        )
    frame, quiet_from = ctx.frame, ctx.quiet_hours.start
    night = clock(on_day(frame.today, quiet_from, frame), frame)
    ctx.say(f"At most {count(ledger.budget(ctx), 'nudge')} a day, and none after {night}.")
    for heading, labels in groups.items():
        if labels:
            ctx.say(f"{heading}: {', '.join(labels)}.")
    return Changed(groups["On"], ledger.budget(ctx))
