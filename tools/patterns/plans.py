"""If-then plans: reading one from the person's words, and saying it back."""

import re
from dataclasses import dataclass
from datetime import time

from sqlalchemy import select

from tools.context import Context
from tools.patterns.days import DAY_KINDS, EVERY_DAY
from tools.patterns.tables import Firing, Manner, Plan
from tools.reply import brief, capital
from tools.tasks.kinds import KINDS, OTHER, kind_of
from tools.when import Frame, find
from tools.when.wording import time_of_day
from tools.words import words

_TASK_CUE = "task "
_IF = r"(?:on|after|if|when|whenever|every|each|at)"
_ASKS = re.compile(
    r"\b(?P<verb>ask|check with|check in with|remind|nudge|tell|ping) me\b", re.IGNORECASE
)
_ADDS = re.compile(r"i (?:add|take on|start|plan) (?:an? |some |any )?(.+?)(?: task| job)?s?")
_NEXT_IF = re.compile(rf"\b{_IF}\b", re.IGNORECASE)
_ACTIVE = select(Plan).filter_by(stopped_at=None).order_by(Plan.id)
_AROUND = " ,.;:!-–—"


@dataclass(frozen=True)
class Request:
    # None if the words name no occasion.
    cue: str | None
    manner: Manner
    text: str
    at: time | None


def cue_of(text: str) -> str | None:
    """The kind of day or of task that words such as "on client days" name."""
    line = re.sub(r" then$", "", " ".join(words(text.replace("-", " "))))
    if line in (EVERY_DAY, "each day", "daily"):
        return EVERY_DAY
    if not (
        opened := re.match(rf"{_IF} (?:days (?:when|that) |its |it is )?(?:an? |my |the )?", line)
    ):
        return None
    rest = line[opened.end() :]
    if named := next((k.name for k in DAY_KINDS.values() if re.fullmatch(k.said, rest)), None):
        return named
    if adds := _ADDS.fullmatch(rest):
        thing = adds[1].removeprefix("phone ")
        kind = thing if thing in KINDS else kind_of(thing)
        return None if kind == OTHER else _TASK_CUE + kind
    return None


def is_about_tasks(cue: str) -> bool:
    return cue.startswith(_TASK_CUE)


def cue_for_task(title: str) -> str:
    return _TASK_CUE + kind_of(title)


def read(text: str, frame: Frame) -> Request | None:
    """None unless it asks to be asked or reminded, on an occasion that Pattern can know of."""
    if not (asks := _ASKS.search(text)):
        return None
    before, after = text[: asks.start()].strip(_AROUND), text[asks.end() :].strip(_AROUND)
    cue = cue_of(before) if before else None
    if cue is None:
        # The time may stand with the occasion: "on client days at 12:30, ask me…".
        whole = f"{after} {before}".strip()
        if (split := _split_off_cue(whole)) is not None:
            cue, after = split
        elif before and (timed := find(before, frame)) and not words(timed.rest):
            after = whole
        elif before:
            return None
    at = None
    if (cue is None or not is_about_tasks(cue)) and (said := find(after, frame)) and said.at:
        # As a repeat, so that "at 3" doesn't depend on the hour at which it is said.
        daily = (None if said.repeat else find(f"{after} every day", frame)) or said
        at, after = (daily.at or said.at).astimezone(frame.zone).time(), said.rest.strip(_AROUND)
    joint, _, rest = after.partition(" ")
    is_asking = asks["verb"].lower().startswith(("ask", "check"))
    manner: Manner = "ask you about" if is_asking else "remind you about"
    if joint.lower() in ("to", "about", "of"):
        after, manner = rest, "remind you to" if joint.lower() == "to" else manner
    return Request(cue, manner, after.strip(), at) if words(after) else None


def _split_off_cue(text: str) -> tuple[str, str] | None:
    """The occasion that stands somewhere in the text, and the text without it."""
    starts = [found.start() for found in _NEXT_IF.finditer(text)][:10]
    for start in starts:
        for end in (len(text), *reversed(starts)):
            if end > start and (cue := cue_of(text[start:end])):
                return cue, f"{text[:start]}{text[end:]}".strip(_AROUND)
    return None


def occasion(plan: Plan) -> str:
    if is_about_tasks(plan.cue):
        kind = plan.cue.removeprefix(_TASK_CUE)
        return f"when you take up a{'n' * (kind[0] in 'aeiou')} {kind} task"
    return DAY_KINDS[plan.cue].label


def name(plan: Plan) -> str:
    return f"{brief(plan.text, 60)}, {occasion(plan)}"


def promise(plan: Plan) -> str:
    """ "On client days, I'll ask you about lunch at 12:30 pm." """
    when, at = occasion(plan), f" at {time_of_day(plan.at)}" if plan.at else ""
    return f"{capital(when)}, I'll {plan.manner} {brief(plan.text)}{at}."


def active(ctx: Context) -> list[Plan]:
    return list(ctx.session.scalars(_ACTIVE))


def last_firing(ctx: Context, plan_id: int) -> Firing | None:
    query = select(Firing).filter_by(plan_id=plan_id).order_by(Firing.id.desc()).limit(1)
    return ctx.session.scalar(query)
