"""Making, answering, reviewing and stopping if-then plans."""

from dataclasses import dataclass
from datetime import time
from typing import Literal

from sqlalchemy import select

from tools import signals
from tools.attention.ledger import ACTED_WITHIN
from tools.calls import Call, Choice
from tools.care.needs import NEEDS, need_in
from tools.care.tables import CareEntry
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.patterns import helped, passes, plans, store
from tools.patterns.days import DAY_KINDS, EVERY_DAY
from tools.patterns.lookup import PLANS, picked, without
from tools.patterns.tables import Firing, Pattern, Plan
from tools.reminders.medication import is_about_medication
from tools.reply import numbered, quote
from tools.when import ImpossibleTime, find
from tools.words import gist

# More than this would be a second list of reminders.
MOST_PLANS = 20
MAX_PLAN_CHARS = 300

_NO_PLAN = "No plan was made."


@dataclass(frozen=True)
class Planned:
    id: int
    plan: str


@dataclass(frozen=True)
class Plans:
    plans: list[helped.Report]


@operation("pattern.plan", writes=True, tool="messages", mcp=False)
def make_plan(ctx: Context, plan: str = "", which: str = "", at: str = "") -> Planned:
    """Make an if-then plan, such as "on client days, ask me about lunch at 12:30".

    `which` is the pattern that it is for, and `at` a time of day if the plan names none.
    """
    pattern = picked(ctx, which, Call("pattern.plan", {"plan": plan}))[0] if which else None
    if pattern and pattern.area != "life":
        raise Refusal("A plan can't be made for a pattern of code.")
    if not plan.strip():
        ctx.show(*([pattern.ref] if pattern else []))
        prompt = f"When should I step in, and how? Say something like “{_example(pattern)}”."
        ask(prompt, slot="plan", expects="if_then", unanswered=_NO_PLAN)
    request = _read(ctx, plan)
    pattern = pattern or _meant(ctx, request)
    cue = request.cue or _cue_of(pattern)
    when = None if plans.is_about_tasks(cue) else request.at or _time(ctx, at)
    row = Plan(cue=cue, at=when, manner=request.manner, text=request.text, created_at=ctx.now)
    standing = plans.active(ctx)
    twin = next((each for each in standing if plans.promise(each) == plans.promise(row)), None)
    if not twin and len(standing) >= MOST_PLANS:
        raise Refusal(f"I can hold {MOST_PLANS} plans. “Show my if-then plans” lists them.")
    row = twin or ctx.save(row)
    if pattern:
        row.pattern_id = pattern.id
        if pattern.state != "confirmed":
            store.judge(ctx, pattern, "confirmed")
    known_by = DAY_KINDS[cue].known_by if cue in DAY_KINDS else ""
    ctx.say(f"{plans.promise(row)} {known_by}".rstrip())
    ctx.did(f"the plan for {quote(plans.name(row))}")
    ctx.show(row.ref)
    return Planned(row.id, plans.promise(row))


def _read(ctx: Context, plan: str) -> plans.Request:
    if len(plan) > MAX_PLAN_CHARS:
        raise Refusal(f"A plan takes up to {MAX_PLAN_CHARS} characters. {_NO_PLAN}")
    try:
        request = plans.read(plan, ctx.frame)
    except ImpossibleTime as error:
        raise Refusal(f"{error} {_NO_PLAN}") from error
    if request is None:
        raise Refusal(
            "I can step in on a weekday, a client day or a low-energy day, after a short night or "
            "a full social week, or when you add a kind of task, as in "
            f"“{_example(None)}”. {_NO_PLAN}"
        )
    if is_about_medication(request.text):
        raise Refusal(f"Meds need a reminder of their own, which keeps the record too. {_NO_PLAN}")
    return request


def _example(pattern: Pattern | None) -> str:
    if pattern and "call" in pattern.tags:
        return "when I add a call, remind me to write the first sentence down"
    cue = _cue_of(pattern) if pattern else "weekdays"
    deed = "ask me about lunch at 12:30"
    if pattern and pattern.category != "food":
        deed = "remind me to take a breather at 3pm"
    return f"{DAY_KINDS[cue].label.replace('you ', 'I ')}, {deed}"


def _cue_of(pattern: Pattern | None) -> str:
    return next((tag for tag in (pattern.tags if pattern else ()) if tag in DAY_KINDS), EVERY_DAY)


def _meant(ctx: Context, request: plans.Request) -> Pattern | None:
    """A confirmed pattern: the one on the screen, or else one that is about the same thing."""
    confirmed, shown = store.ranked(ctx, states=["confirmed"]), ctx.floor.fresh("pattern", ctx.now)
    if on_screen := next((p for p in confirmed if p.ref == shown), None):
        return on_screen
    need, asked = need_in(request.text), gist(request.text)
    about = [p for p in confirmed if p.category == need or asked & gist(p.text)]
    cue = (request.cue or "").removeprefix("task ")
    return min(about, key=lambda p: cue not in p.tags, default=None) or next(
        (p for p in confirmed if cue in p.tags), None
    )


def _time(ctx: Context, at: str) -> time:
    found = find(f"every day at {at.lower().removeprefix('at ')}", ctx.frame) if at else None
    if found is None or found.at is None or gist(found.rest):
        ask("At what time of day?", slot="at", expects="time_for_a_plan", unanswered=_NO_PLAN)
    return ctx.local(found.at).time()


@operation("pattern.plans", intent="pattern.list")
def list_plans(ctx: Context, which: str = "") -> Plans:
    """The if-then plans, and whether each has helped."""
    standing = plans.active(ctx)
    if standing:
        passes.catch_up(ctx)
    named = [thing.ref for thing in PLANS.match(ctx, without("plan", which)).things if which]
    standing = [plan for plan in standing if plan.ref in named] or standing
    reports = [helped.report(ctx, plan) for plan in standing]
    if len(reports) == 1:
        ctx.say(f"{reports[0].plan}\n{reports[0].text}")
    elif reports:
        ctx.say(numbered([f"{each.plan} {each.text}" for each in reports]))
    else:
        ctx.say(f"You have no if-then plans. One sounds like “{_example(None)}”.")
    if standing:
        ctx.show_list([plan.ref for plan in standing])
    return Plans(reports)


@operation("pattern.retime", writes=True, intent="pattern.plan")
def retime(ctx: Context, which: str = "", at: str = "") -> Planned:
    """Give an if-then plan another time of day."""
    ids = PLANS.pick(ctx, without("plan", which), Call("pattern.retime", {"at": at}))
    plan = ctx.session.get_one(Plan, ids[0])
    if plan.at is None:
        raise Refusal("That plan goes by a kind of task and has no time, so nothing has changed.")
    plan.at = _time(ctx, at)
    ctx.say(plans.promise(plan))
    ctx.did(f"moving the plan for {quote(plans.name(plan))}")
    ctx.show(plan.ref)
    return Planned(plan.id, plans.promise(plan))


@operation("pattern.unplan", writes=True)
def unplan(ctx: Context, which: str = "") -> Planned:
    """Stop an if-then plan."""
    for id_ in PLANS.pick(ctx, without("plan", which), Call("pattern.unplan")):
        plan = ctx.session.get_one(Plan, id_)
        plan.stopped_at = ctx.now
        ctx.say(f"Stopped the plan for {quote(plans.name(plan))}. “Undo” brings it back.")
        ctx.did(f"stopping the plan for {quote(plans.name(plan))}")
    return Planned(plan.id, plans.promise(plan))


@operation("pattern.answer", writes=True)
def answer(ctx: Context, answer: Literal["done", "not today"], which: str = "") -> Planned:
    """What the person did when a plan rang."""
    call = Call("pattern.answer", {"answer": answer})
    plan = ctx.session.get_one(Plan, PLANS.pick(ctx, which, call)[0])
    firing = plans.last_firing(ctx, plan.id)
    if firing is None or firing.answer == answer:
        raise Refusal("That plan isn't waiting for an answer, so nothing has changed.")
    firing.answer = answer
    if answer == "not today":
        ctx.say("That's fine. The plan stays for next time.")
    elif need := need_in(plan.text):
        ctx.save(CareEntry(need=need, at=ctx.now, detail=""))
        ctx.say(f"Logged: {NEEDS[need].noun}. That counts.")
    else:
        ctx.say(f"Noted, for {quote(plan.text)}. That counts.")
    ctx.did(f"your answer about {quote(plan.text)}")
    return Planned(plan.id, plans.promise(plan))


def choices(plan: Plan) -> list[Choice]:
    call = Call("pattern.answer", {"which": str(plan.ref)})
    return [
        Choice("Done", call.having(answer="done")),
        Choice("Not today", call.having(answer="not today")),
        Choice("Stop this plan", Call("pattern.unplan", call.args)),
    ]


@signals.heard.listen
def _count_what_was_done(ctx: Context, _: None) -> None:
    """Logging lunch answers a plan about lunch, and finishing a call answers one about calls."""
    done = [each for each in ctx.receipts if each.op in ("care.log", "task.done")]
    if not done:
        return
    needs = {each.result.get("need") for each in done} - {None}
    cues = {plans.cue_for_task(t["title"]) for each in done for t in each.result.get("tasks", ())}
    waiting = select(Firing, Plan).join(Plan).where(Firing.answer.is_(None))
    for firing, plan in ctx.session.execute(waiting.order_by(Firing.id.desc()).limit(MOST_PLANS)):
        if plan.cue in cues:
            firing.answer = "done"
            cues.remove(plan.cue)
        elif need_in(plan.text) in needs and ctx.now - firing.at <= ACTED_WITHIN:
            firing.answer = "done"
