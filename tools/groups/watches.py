"""Proposes agents' messages and groups' check-ins, and hands each nudge to the sleeptime group."""

from datetime import timedelta

from sqlalchemy import delete, select

from memory.outbox import Letter
from tools import signals
from tools.attention import ledger, state
from tools.attention.nudge import ANYTHING, TOPICS, Nudge, Topic, chore, rule, topic
from tools.calls import Ref
from tools.context import Context
from tools.groups import post, roster
from tools.groups.council import Remark
from tools.groups.settings import SLEEPTIME
from tools.groups.tables import Dispatch
from tools.reminders.medication import is_about_medication

# A model is paid for only while the person is about.
HEARD_WITHIN = timedelta(hours=24)
# As long as receipts are kept.
KEEP_POSTS = timedelta(days=30)

MESSAGES = topic(
    Topic("messages", "agents' messages", "pattern", ANYTHING, is_sensitive=True, goes_alone=True)
)
CHECK_INS = topic(
    Topic("check-ins", "group check-ins", "pattern", ANYTHING, priority=8, goes_alone=True)
)


@rule
def messages_to_the_person(ctx: Context) -> list[Nudge]:
    query = (
        select(Dispatch).filter_by(state="proposed").where(Dispatch.at > ctx.now - post.KEEPS_FOR)
    )
    waiting = ctx.session.scalars(query.order_by(Dispatch.id))
    return [Nudge(MESSAGES, str(each.id), (each.text,)) for each in waiting]


@rule
def check_ins(ctx: Context) -> list[Nudge]:
    nudges = []
    for group in roster.everyone(ctx).values():
        if group.every_hours:
            turn = int(ctx.now.timestamp()) // (group.every_hours * 3600)
            if text := ctx.council.check_in(ctx, group, turn):
                nudges.append(Nudge(CHECK_INS, f"{group.name} {turn}", (text,)))
    return nudges


@chore
def clear_old_posts(ctx: Context) -> None:
    ctx.session.execute(delete(Dispatch).where(Dispatch.at < ctx.now - KEEP_POSTS))


@signals.posted.listen
def _look_over(ctx: Context, letter: Letter) -> None:
    """The policy has let a nudge through. If a model may see it, it waits for the job."""
    if letter.kind != "nudge" or letter.subject is None:
        return
    decisions = ledger.sent_with(ctx, Ref.parse(letter.subject).id)
    topics = [TOPICS[each.topic] for each in decisions]
    if topics == [MESSAGES]:
        sent = ctx.session.get_one(Dispatch, int(decisions[0].occasion))
        sent.state = "done"
        letter.agent, letter.target = post.voice_of(ctx, sent.sender), sent.to or None
        return
    name = decisions[0].occasion.split()[0] if topics == [CHECK_INS] else SLEEPTIME
    group = roster.everyone(ctx)[name]
    letter.agent = group.lead if topics == [CHECK_INS] else letter.agent
    # What the person asked for, and all that is private or medical, goes as the rule worded it.
    is_fixed = any(each.opt_in or each.is_sensitive or each.for_silence for each in topics)
    is_about = state.presence(ctx).heard_at and state.silent_for(ctx) < HEARD_WITHIN
    if (
        ctx.preferences.has_model
        and is_about
        and not (is_fixed or is_about_medication(letter.text))
    ):
        letter.drop()
        held = Dispatch(
            at=ctx.now, sender=letter.agent, kind="sleeptime", to=name, text=letter.text
        )
        held.state, held.letter_id = "waiting", letter.id
        ctx.save(held)
    else:
        nudge = Remark(letter.agent, letter.text)
        ctx.council.review(ctx, group, nudge, may_hold=False, may_ask_model=False)
