"""Offers back a stretch of the day that looks like a client's, and had no timer."""

from datetime import time

from tools.attention.nudge import Nudge, Topic, rule, topic
from tools.calls import Choice
from tools.clients import roster
from tools.context import Context
from tools.hours import gaps, record

# Late enough for the working day to be mostly over, and early enough to remember it.
ASK_FROM = time(17)

GAPS = topic(
    Topic("gaps", "untracked hours", "flux", ("hours.add", "hours.correct"), is_sensitive=True)
)


@rule
def untracked_work(ctx: Context) -> list[Nudge]:
    day = ctx.frame.today
    if ctx.frame.now.time() < ASK_FROM or not roster.everyone(ctx):
        return []
    # Time that they added by its length alone may be this very gap.
    seen_to = {each.client_id for each in record.between(ctx, day, day) if not each.started_at}
    for gap in sorted(gaps.on(ctx, day), key=lambda gap: -gap.minutes):
        account = gap.account
        if account and account.client.id not in seen_to and not account.client.ended:
            offer = gap.offer(ctx, account)
            # A merged nudge has no quick answers, so the way to them is in its words.
            wordings = tuple(
                f"{opening} {gap.words(ctx)} Say “gaps” any time to add it."
                for opening in ("Today,", "This may be billable:", "One for the timesheet:")
            )
            choices = [Choice(offer.label, offer.call, affirms=True, attests=True), Choice("No")]
            question = f"Was that for {account}?"
            return [Nudge(GAPS, day.isoformat(), wordings, question, choices, account.client.ref)]
    return []
