"""What is left, and a refill from requested to collected."""

import re
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from tools import executor, signals
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.meds import record, refills
from tools.meds.quantities import read_days, read_stock
from tools.meds.refills import label
from tools.meds.tables import Medicine
from tools.operation import Refusal, ask, operation
from tools.reply import count, quote
from tools.when import day_name, read, stamp

_STORED = re.compile(r"medicine:(\d{1,15})")
# No prescriber needs more notice than this.
LONGEST_LEAD_DAYS = 60


@dataclass(frozen=True)
class Supply:
    name: str
    runs_out: date | None
    requested_on: date | None


def _medicine(ctx: Context, which: str, call: Call) -> Medicine:
    """Plain "meds" are the one medicine that is being counted, or else the one that is known."""
    if stored := _STORED.fullmatch(which):
        if found := ctx.session.get(Medicine, int(stored[1])):
            return found
        raise record.unreadable(which)
    if names := record.meant(ctx, which).names:
        plain = ctx.session.scalar(select(Medicine).filter_by(name=""))
        named = record.medicine(ctx, names[0])
        if plain and named.counted_on is None:
            named.per_day = named.per_day or plain.per_day
            named.lead_days = named.lead_days or plain.lead_days
        is_that_one = plain and call.op != "meds.supply" and named.counted_on is None
        return plain if plain and is_that_one and not named.requested_on else named
    known = list(ctx.session.scalars(select(Medicine).order_by(Medicine.id)))
    waiting = [m for m in known if m.requested_on and call.op == "meds.collected"]
    rivals = waiting or [m for m in known if m.counted_on or m.requested_on]
    if len(rivals) > 1:
        choices = [Choice(label(m), call.having(which=str(m.ref))) for m in rivals]
        raise Refusal("Which medicine is that?", *choices)
    regular = [m for m in known if not record.is_as_needed(ctx, m.name)]
    return (rivals or (regular if len(regular) == 1 else [record.medicine(ctx, "")]))[0]


def _result(ctx: Context, medicine: Medicine) -> Supply:
    return Supply(medicine.name, refills.runs_out(ctx, medicine), medicine.requested_on)


@operation("meds.supply", writes=True)
def supply(ctx: Context, which: str = "", stock: str = "") -> Supply:
    """Count what is left of a medicine, in pills or as "10 days", and set the refill reminder."""
    medicine = _medicine(ctx, which, Call("meds.supply", {"stock": stock}))
    counted = read_stock(stock) or ask(
        f"How many {label(medicine)} do you have now, in pills or in days?",
        slot="stock",
        expects="stock_count",
        unanswered="I have no new count, so no refill reminder is set. “30 pills left” sets one.",
        which=str(medicine.ref),
    )
    medicine.stock, medicine.stock_in_days = counted.number, counted.in_days
    medicine.counted_on = ctx.frame.today
    ctx.say(refills.standing(ctx, medicine))
    _plan(ctx, medicine)
    ctx.did(f"the count of your {label(medicine)}")
    return _result(ctx, medicine)


def _plan(ctx: Context, medicine: Medicine) -> None:
    end, lead = refills.runs_out(ctx, medicine), refills.lead_days(medicine)
    is_low = end is None or (end - ctx.frame.today).days <= lead
    if medicine.requested_on and is_low:
        ctx.say("The refill is already asked for; say “picked up my meds” when you have it.")
        return
    medicine.requested_on = None
    at = refills.remind_to_request(ctx, medicine)
    if at is None:
        ctx.say(f"I'll count down as you log them, and speak up at {refills.FEW_LEFT}.")
        return
    ctx.say(f"I'll remind you to order a refill: {stamp(at, ctx.frame)}.")
    if is_low:
        ctx.say(f"To start sooner, the first step is to {refills.FIRST_STEP}.")
    elif medicine.lead_days is None:
        ctx.say(
            f"That's {lead} days before it ends. If you need longer, say “refills take 10 days”."
        )


@operation("meds.per_day", writes=True)
def per_day(ctx: Context, number: str, which: str = "") -> Supply:
    """How many pills the person takes a day, for working out how long a supply lasts."""
    medicine = _medicine(ctx, which, Call("meds.per_day", {"number": number}))
    daily = read_stock(number)
    if daily is None or daily.in_days or not daily.number:
        raise Refusal(f"I can't read {quote(number)} as a number of pills, so nothing has changed.")
    medicine.per_day = daily.number
    return _replanned(ctx, medicine, f"I'll count your {label(medicine)} at {daily.number} a day.")


@operation("meds.lead_time", writes=True)
def lead_time(ctx: Context, notice: str, which: str = "") -> Supply:
    """How long before running out the person needs to order."""
    medicine = _medicine(ctx, which, Call("meds.lead_time", {"notice": notice}))
    days = read_days(notice)
    if days is None or days > LONGEST_LEAD_DAYS:
        raise Refusal(f"I can allow up to {LONGEST_LEAD_DAYS} days, so nothing has changed.")
    medicine.lead_days = days
    return _replanned(ctx, medicine, f"I'll allow {count(days, 'day')} for a refill.")


def _replanned(ctx: Context, medicine: Medicine, change: str) -> Supply:
    if medicine.stock is None:
        ctx.say(f"{change} Tell me what's left, such as “20 pills left”, and I'll time it.")
    else:
        ctx.say(f"{change} {refills.standing(ctx, medicine)}")
        _plan(ctx, medicine)
    ctx.did("that change to your refill")
    return _result(ctx, medicine)


@operation("meds.requested", writes=True)
def requested(ctx: Context, which: str = "", ready: str = "", sure: bool = True) -> Supply:
    """A refill has been asked for, so the next step is to collect it."""
    call = Call("meds.requested", {"ready": ready})
    medicine = _medicine(ctx, which, call)
    _confirm(sure, "Has the refill been ordered?", call.having(which=which))
    found = read(ready, ctx.frame) if ready else None
    day = (ctx.frame.day_of(found.at) if found.at else found.day) if found else None
    medicine.requested_on = medicine.requested_on or ctx.frame.today
    at = refills.remind_to_collect(ctx, medicine, day)
    cheer = "" if ready else ctx.vary(" That's the hard part.", " That one takes some doing.")
    ctx.say(f"Your {label(medicine)} refill is ordered.{cheer}")
    ctx.say(f"I'll remind you to collect it: {stamp(at, ctx.frame)}.")
    ctx.did("noting the refill as ordered")
    return _result(ctx, medicine)


@operation("meds.collected", writes=True)
def collected(ctx: Context, which: str = "", stock: str = "", sure: bool = True) -> Supply:
    """The refill is in hand. A new count starts the next round."""
    call = Call("meds.collected", {"stock": stock})
    medicine = _medicine(ctx, which, call)
    _confirm(sure, "Do you have the refill now?", call.having(which=which))
    refills.silence(ctx, medicine)
    medicine.requested_on = medicine.stock = None
    medicine.counted_on = ctx.frame.today
    ctx.say(f"Refill collected, {day_name(ctx.frame.today, ctx.frame)}. That's the whole job done.")
    executor.attempt(ctx, Call("meds.supply", {"which": str(medicine.ref), "stock": stock}))
    ctx.did("noting the refill as collected")
    return _result(ctx, medicine)


def _confirm(sure: bool, question: str, call: Call) -> None:
    if not sure:
        raise Refusal(question, Choice("Yes", call, affirms=True), Choice("Not yet"))


@operation("meds.left", intent="care.ask", tool="health")
def left(ctx: Context, which: str = "") -> Supply:
    """How long a supply should last, and where its refill stands."""
    what = record.meant(ctx, which)
    counted = select(Medicine).where(Medicine.stock.is_not(None)).order_by(Medicine.id)
    medicines = [m for m in ctx.session.scalars(counted) if what.could_be(m.name)]
    for medicine in medicines:
        ctx.say(refills.standing(ctx, medicine))
    if not medicines:
        ctx.say(f"I have no count of your {what.label}. Say “20 pills left”, and I'll keep one.")
    return _result(ctx, medicines[0]) if medicines else Supply(what.label, None, None)


@signals.reported_done.listen
def _move_on(ctx: Context, thing: Ref) -> None:
    if thing.kind == "medicine" and (medicine := ctx.session.get(Medicine, thing.id)):
        step = "meds.collected" if medicine.requested_on else "meds.requested"
        # The step's own words say more than "Done".
        del ctx.reply.lines[-1]
        executor.run(ctx, Call(step, {"which": str(thing)}))
