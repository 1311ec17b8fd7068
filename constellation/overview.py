"""What a chat shows around the conversation: its status line, and its welcome."""

from agents.personas import HOST, cast
from constellation import delivery, router, turns
from constellation.parcels import stand_in_id
from constellation.values import Outgoing, Status, Upcoming, Welcome
from memory import messages
from tools import floor
from tools.context import Context
from tools.focus import state as focus_state
from tools.reminders import schedule, wording

HISTORY_LINES = 500

_OPENINGS = [
    "remind me to ",
    "remind me every ",
    "keep on at me about ",
    "i need to ",
    "brain dump: ",
    "remember that ",
    "timer ",
    "done with ",
    "what now?",
    "i can't start on ",
    "focus on ",
    "what was i doing",
    "took my meds",
    "snooze",
    "undo",
    "today",
    "tasks",
    "reminders",
    "help",
]


def status(ctx: Context) -> Status:
    timers: list[Upcoming] = []
    others: list[Upcoming] = []
    for reminder, due in schedule.upcoming(ctx):
        shown = Upcoming(wording.glance(ctx, reminder, due), due)
        (timers if reminder.is_timer else others).append(shown)
    if (focus := focus_state.current(ctx)) and focus.ends_at:
        timers.insert(0, Upcoming("focus", ctx.local(focus.ends_at)))
    waiting = sum(letter.kind == "reminder" for letter in delivery.wanted(ctx))
    return Status(ctx.person.zone, next(iter(others), None), timers, waiting)


def welcome(ctx: Context) -> Welcome:
    greeting = None
    if turns.is_first_meeting(ctx):
        text = router.line(ctx, cast(ctx.preferences)[HOST], "welcome")
        greeting = Outgoing(stand_in_id("welcome"), "reply", HOST, text)
        floor.save(ctx.session, ctx.floor)
    return Welcome(
        greeting=greeting,
        colours={name: agent.colour for name, agent in cast(ctx.preferences).items()},
        completions=[*_OPENINGS, *(f"@{name} " for name in cast(ctx.preferences))],
        history=messages.typed(ctx.session, HISTORY_LINES),
    )
