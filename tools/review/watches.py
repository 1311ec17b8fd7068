"""Sends the review on Sunday evening, to those who turn it on."""

from datetime import time, timedelta

from sqlalchemy import select

from memory.outbox import Letter
from tools import signals
from tools.attention import ledger
from tools.attention.nudge import Nudge, Topic, rule, topic
from tools.attention.tables import Decision
from tools.calls import Ref
from tools.clients.days import Days
from tools.context import Context
from tools.patterns import showing, store
from tools.patterns.tables import Pattern
from tools.review import phone, terminal
from tools.review.gathering import WEEK, gather
from tools.when import on_day

# The week is as good as over, and it is before most people's quiet hours.
SUNDAY_AT = time(17)
# A laptop that was shut all weekend still gets it. By midweek it is old news.
STILL_NEWS = timedelta(days=2)

WEEKLY = topic(
    Topic(
        "weekly review",
        "the weekly review",
        "pattern",
        (),
        priority=1,
        opt_in=True,
        is_sensitive=True,
        goes_alone=True,
        keeps_for=STILL_NEWS,
        arrives="It comes on Sundays, from 5 pm.",
    )
)


@rule
def weekly_review(ctx: Context) -> list[Nudge]:
    frame = ctx.frame
    sunday = frame.today - timedelta(frame.today.isoweekday() % 7)
    due = on_day(sunday, SUNDAY_AT, frame)
    if not due <= ctx.now < due + STILL_NEWS:
        return []
    wish, occasion = ledger.wish_for(ctx, WEEKLY), sunday.isoformat()
    # Turned on after its Sunday, it begins with the next.
    if not wish or not wish.wanted or frame.day_of(wish.changed_at) > sunday:
        return []
    if ctx.session.scalar(select(Decision.sent_at).filter_by(topic=WEEKLY.name, occasion=occasion)):
        return []
    found = gather(ctx, Days(sunday - WEEK, sunday))
    review, pattern = found.review, found.pattern
    # Unasked, word of an empty week could only sting.
    if not (review.done or review.also or review.hours or review.guesses):
        return []
    text = terminal.draw(review)
    picture = phone.picture(review, replaces=text)
    return [
        Nudge(
            WEEKLY,
            occasion,
            (text,),
            question=showing.QUESTION if pattern and pattern.state == "suggested" else "",
            choices=showing.choices(pattern) if pattern else [],
            about=pattern.ref if pattern else None,
            pictures=[picture] if picture else [],
        )
    ]


@signals.posted.listen
def _note_its_pattern(ctx: Context, letter: Letter) -> None:
    """So that next week's review has another."""
    if letter.kind == "nudge" and letter.subject:
        for decision in ledger.sent_with(ctx, Ref.parse(letter.subject).id):
            if decision.topic == WEEKLY.name and decision.about:
                pattern = ctx.session.get_one(Pattern, Ref.parse(decision.about).id)
                store.use_of(ctx, pattern).shown_at = ctx.now
