"""A death, a break-up or the end of a role, after which a cheerful nudge would hurt."""

from tools import executor
from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal, operation
from tools.people import circle, dates, losses, names
from tools.people.operations.keeping import About, let_go
from tools.people.tables import YearlyDate
from tools.reply import quote, series

_PARTNERS = ("partner", "wife", "husband", "girlfriend", "boyfriend", "fiance")


@operation("person.loss", writes=True, intent="note.add")
def loss(ctx: Context, text: str) -> About:
    """Keep the news that someone has died, so that no gift or message is suggested for them."""
    who, said = losses.told_in(ctx, text), len(ctx.reply.lines)
    executor.run(ctx, Call("recall.insert", {"text": text}))
    # "Filed" is no answer to this.
    del ctx.reply.lines[said:]
    ctx.say("I'm so sorry. I've kept that, and nothing needs doing.")
    if (one := losses.surely(ctx, who)) and dates.of(ctx, one.id):
        ctx.say(f"I'll only mark {circle.called(one)}'s dates quietly, on the day.")
    return About(who)


@operation("person.parted", writes=True, intent="note.add")
def parted(ctx: Context, who: str = "", relation: str = "") -> About:
    """Someone no longer has this relation. With none, it is a break-up."""
    ended = (relation,) if relation else _PARTNERS
    known = circle.matching(ctx, who) if who else circle.everyone(ctx)
    holders = [one for one in known if any(names.is_relation(r, one.relation) for r in ended)]
    if relation and len(holders) != 1:
        raise Refusal(f"I don't have {quote(who)} as your {relation}, so nothing has changed.")
    if not relation:
        ctx.say("I'm sorry. That's a lot to carry.")
    # "Our anniversary" may be with someone else, so it is only ever offered.
    theirs = [] if relation else [row for row in dates.of(ctx, None) if row.what == "anniversary"]
    for one in holders if len(holders) == 1 else ():
        theirs += dates.of(ctx, one.id)
        if one.name:
            ctx.say(circle.end_relation(ctx, one))
            ctx.did(f"the change to who {one.name} is")
    if theirs:
        drop = Call("person.dates_drop", {"ids": [row.id for row in theirs]})
        titles = series([dates.title(ctx, row) for row in theirs])
        yes = Choice("Yes, stop", drop, affirms=True)
        ctx.offer(yes, Choice("No"), prompt=f"Shall I stop bringing up {titles}?")
    return About(who)


@operation("person.dates_drop", writes=True, intent="")
def drop_dates(ctx: Context, ids: tuple[int, ...]) -> About:
    """Stop keeping these yearly dates."""
    rows = [row for id_ in ids if 0 < id_ < 2**62 and (row := ctx.session.get(YearlyDate, id_))]
    if not rows:
        raise Refusal("I no longer have those dates, so nothing has changed.")
    return About(let_go(ctx, rows))
