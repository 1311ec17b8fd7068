"""Changing the zone and the start of the day, and keeping a safety plan."""

import re
from dataclasses import dataclass
from datetime import time
from zoneinfo import ZoneInfo

from tools import signals
from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.reply import quote
from tools.slots import Unmatched, fallback, slot_type
from tools.when import clock, day_name, find_zone, read
from tools.when.wording import own_clock

# A day that started in the afternoon would make "this morning" mean tomorrow.
LATEST_DAY_START = time(12)

THEIR_PLAN = re.compile(r"\bmy\s+(?:safety|crisis)\s+plan\b", re.IGNORECASE)


@dataclass(frozen=True)
class Zone:
    zone: str


@slot_type
def zone(_ctx: Context, text: str) -> float:
    return float(find_zone(text) is not None)


@slot_type
def away(ctx: Context, text: str) -> float:
    return float(not text and ctx.person.zone != ctx.person.adopted["zone"])


@operation("zone.set", writes=True)
def set_zone(ctx: Context, place: str) -> Zone:
    """The person is somewhere else now. "Home" is the zone of the config or the machine."""
    home = ctx.person.adopted["zone"]
    new = ZoneInfo(home) if place in ("home", home) else find_zone(place)
    if new is None:
        raise Refusal(
            f"I don't know which time zone {quote(place)} is in, so nothing has changed. "
            "Try the nearest big city."
        )
    old = ctx.frame.zone
    ctx.person.zone = new.key
    frame = ctx.frame
    now = f"{own_clock(frame)} on {day_name(frame.now.date(), frame)}"
    if new.key == old.key:
        raise Refusal(f"I'm already on {new.key} time, where it's {now}.")
    ctx.say(f"You're on {new.key} time now, where it's {now}.")
    signals.left_zone.send(ctx, old)
    ctx.did(f"the switch to {new.key} time")
    return Zone(new.key)


@dataclass(frozen=True)
class DayStart:
    day_starts: str


@operation("day.starts", writes=True)
def set_day_start(ctx: Context, when: str) -> DayStart:
    """Until this hour, "today" is still the day before and "tomorrow" is after the next sleep."""
    found = read(f"{when} am", ctx.frame) or read(when, ctx.frame)
    if found is None or found.at is None or found.at.time() > LATEST_DAY_START:
        raise Refusal("A day can start from midnight to noon, so nothing has changed.")
    ctx.person.day_starts = found.at.time()
    ctx.say(
        f"Your day now starts at {clock(found.at, ctx.frame)}. Until then, it's still last night."
    )
    ctx.did("the new start of your day")
    return DayStart(ctx.person.day_starts.isoformat("minutes"))


@dataclass(frozen=True)
class Plan:
    """Never the words themselves: receipts are read by more than the person."""

    stored: bool


@operation("safety_plan.set", writes=True)
def set_plan(ctx: Context, text: str = "", extend: bool = False) -> Plan:
    """Keep the person's own safety plan, to show them in a crisis."""
    ctx.reply.private = True
    text = text.strip() or ask(
        "What would you like it to say? It might name who to call, and what helps.",
        slot="text",
        unanswered="Your safety plan hasn't changed.",
    )
    old = ctx.person.safety_plan
    ctx.person.safety_plan = f"{old}\n{text}" if extend and old else text
    ctx.say(
        f"Your safety plan is kept, and I'll show it if you ever need it:\n{ctx.person.safety_plan}"
    )
    if old and not extend:
        ctx.footnote("It replaces the one you had; “undo” brings that back.")
    ctx.did("the change to your safety plan")
    return Plan(stored=True)


@fallback
def as_part_of_the_plan(_ctx: Context, said: Unmatched) -> Call | None:
    return Call("safety_plan.offer", {"text": said.text}) if THEIR_PLAN.search(said.text) else None


@operation("safety_plan.offer")
def offer_to_add(ctx: Context, text: str) -> Plan:
    """Words about the safety plan are kept in it or nowhere."""
    ctx.reply.private = True
    add = Choice("Yes", Call("safety_plan.set", {"text": text, "extend": True}), affirms=True)
    ctx.say("That's about your safety plan, so I haven't kept it or sent it anywhere.")
    ctx.offer(add, Choice("No"), prompt="Shall I add it to the plan, word for word?")
    return Plan(stored=False)


@operation("safety_plan.show")
def show_plan(ctx: Context) -> Plan:
    """Show the safety plan."""
    ctx.reply.private = True
    plan = ctx.person.safety_plan
    ctx.say(
        f"Your safety plan:\n{plan}"
        if plan
        else "You haven't stored one. To do that, send “my safety plan is: …”."
    )
    return Plan(stored=plan is not None)


@operation("safety_plan.remove", writes=True)
def remove_plan(ctx: Context) -> Plan:
    """Remove the safety plan."""
    if ctx.person.safety_plan is None:
        raise Refusal("You haven't stored a safety plan.")
    ctx.person.safety_plan = None
    ctx.say("Your safety plan is removed. “Undo” brings it back.")
    ctx.did("removing your safety plan")
    return Plan(stored=False)
