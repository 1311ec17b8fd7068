"""A turn: everything that one message or one call does, inside one transaction."""

import gc
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, cast

from agents.groups import addressing
from agents.model import closing, gate
from agents.model.draft import Draft
from agents.offline import classifying
from agents.offline import turn as offline
from agents.offline.phrasebook import phrasebook
from agents.offline.unmatched import UNKNOWN, is_telling
from agents.personas import HOST, Persona, has_one_voice, owner_of, personas
from agents.safety import assess
from agents.safety import turn as safety
from constellation import router
from constellation.values import MAX_MESSAGE_CHARS, UNDO, Action, Button, Kind, Outgoing
from memory import inbox, journal
from memory.messages import PERSON
from memory.outbox import FIRST_RETRY, Letter
from tools import executor, floor, signals
from tools.attention import state as attention
from tools.builtin import history
from tools.calls import Call
from tools.context import Context
from tools.pictures import Picture
from tools.reply import Line, quote
from tools.text import UnusableText, clean, printable, unpadded
from tools.told import Told

_HELLO = re.compile(r"\W*(?:hi|hey|hello|hiya|yo|sorry|i.?m back|long time)\b", re.IGNORECASE)
_FAILED = (
    "Something went wrong on my side with {}, so nothing was set or changed. "
    "I've kept your words; another wording may get through."
)


def begin(ctx: Context) -> Context:
    """Open a turn that no message began."""
    ctx.turn = ctx.save(journal.Turn(at=ctx.now))
    return ctx


def warm_up() -> None:
    """Load the crisis rules, phrases and classifier, so that no message has to wait for them."""
    assess("")
    phrasebook().within_reach_of([])
    classifying.warm_up()
    # All that is loaded by now stays for good, and walking it would stall a turn now and then.
    gc.freeze()


def handle(
    ctx: Context, received: inbox.Received, draft: Draft, *, give_up: bool = False
) -> Letter:
    """Answer a stored message. With `give_up`, only its safety is seen to."""
    agent = personas()[HOST]
    if (text := safety.screen(ctx, printable(received.text))) is not None:
        try:
            # A message that was held while Pattern asked takes the place of the "no".
            was_held = text != printable(received.text)
            text = text if was_held else unpadded(clean(received.text, MAX_MESSAGE_CHARS))
        except UnusableText as error:
            ctx.say(str(error))
        else:
            # So near a crisis, the answer comes from fixed words and rules.
            if draft.think and not (was_held or give_up or ctx.reply.private):
                _let_a_model_answer(ctx, text, draft)
            if draft.stage == "open":
                agent = _converse(ctx, text, give_up=give_up)
            else:
                agent = _after_a_model(ctx, text, draft)
    closing.wind_up(ctx, draft)
    return conclude(ctx, received, agent)


def conclude(ctx: Context, received: inbox.Received, agent: Persona) -> Letter:
    """End the turn that a message began."""
    signals.heard.send(ctx, None)
    letter = finish(ctx, agent, "reply")
    # Whoever is waiting for it gets it directly. If they have gone, the outbox takes over.
    letter.send_at = ctx.now + FIRST_RETRY
    received.handled(letter.id)
    return letter


def _let_a_model_answer(ctx: Context, text: str, draft: Draft) -> None:
    """If one is needed, this transaction is dropped, and runs again once the model is done."""
    message, think = router.address(ctx, text), draft.think
    if think is None or message.to_stranger or not message.text.strip():
        return
    if addressing.addressed(ctx, text, forgiving=False):
        return
    likely = gate.likely_operations(ctx, message.text)
    if likely is None or (not likely and _is_a_return(ctx, message.text, UNKNOWN)):
        return
    asker = None if message.agent or likely else ctx.floor.asked_by
    agent = asker or router.route(ctx, message, likely).name
    # No message can be this key, and readings are carried under their messages.
    ctx.slowly("\0model", lambda _: think(draft, agent, message.text))


def _after_a_model(ctx: Context, text: str, draft: Draft) -> Persona:
    assert ctx.turn is not None
    message = router.address(ctx, text)
    with journal.recording(ctx.session, ctx.turn):
        is_unfiled = closing.conclude(ctx, draft, message.text)
    if not ctx.reply.private:
        history.record_heard(ctx, text, is_unfiled=is_unfiled)
    return router.named(ctx, draft.agent) or router.route(ctx, message, ctx.reply.tried)


def _converse(ctx: Context, text: str, *, give_up: bool) -> Persona:
    assert ctx.turn is not None
    message = router.address(ctx, text)
    occasion: str | None = None
    if give_up:
        # After a crash this comes unasked, perhaps behind other messages, so it says which.
        ctx.say(_FAILED.format("that" if ctx.reply.private else quote(text)))
    elif to_group := addressing.addressed(ctx, text, forgiving=message.to_stranger):
        message = router.Addressed(to_group.text)
        with journal.recording(ctx.session, ctx.turn):
            occasion = addressing.respond(ctx, to_group)
    elif message.to_stranger:
        occasion = "stranger"
    elif not message.text.strip():
        occasion = "role" if message.agent else "empty"
    else:
        with journal.recording(ctx.session, ctx.turn):
            occasion = offline.respond(ctx, message.text, message.agent)
    # Help is the host's to give, whatever topic its words happen to touch.
    routed = replace(message, text="") if occasion == "help" else message
    agent = router.route(ctx, routed, ctx.reply.tried)
    if _is_a_return(ctx, message.text, occasion):
        ctx.say(router.line(ctx, agent, "return"))
        signals.returned.send(ctx, attention.silent_for(ctx))
        ctx.floor.choices = ctx.reply.choices
    elif occasion:
        ctx.say(router.line(ctx, agent, _first_words(ctx, agent, occasion)))
    elif ctx.reply.tried and ctx.reply.shown and _is_anothers(ctx, ctx.reply.tried[0], agent):
        ctx.reply.lines.insert(0, Line(router.line(ctx, agent, "relay")))
    if text.strip() and not ctx.reply.private:
        is_unfiled = give_up or is_telling(occasion, message.text)
        history.record_heard(ctx, text, is_unfiled=is_unfiled)
    return agent


def _is_anothers(ctx: Context, op: str, agent: Persona) -> bool:
    return owner_of(op).name != agent.name and not has_one_voice(ctx.preferences)


def _is_a_return(ctx: Context, text: str, occasion: str | None) -> bool:
    """After days away, any hello is one: "hey, sorry i vanished"."""
    greets = occasion == "greeting" or (occasion == UNKNOWN and bool(_HELLO.match(text)))
    return greets and attention.has_gone_silent(ctx)


def _first_words(ctx: Context, agent: Persona, occasion: str) -> str:
    is_new = attention.presence(ctx).heard_at is None
    if occasion == "greeting" and agent.name == HOST and is_new and is_first_meeting(ctx):
        return "welcome"
    return "role" if occasion == "help" and agent.name != HOST else occasion


def is_first_meeting(ctx: Context) -> bool:
    """True once. The welcome states the zone, so that needn't be said again."""
    first = ctx.floor.first_time("welcome")
    if first:
        ctx.floor.first_time("zone")
    return first


def call(
    ctx: Context, op: str, args: dict[str, Any], kind: Kind = "reply", *, actor: str = PERSON
) -> Letter:
    """Run one operation by name. If it stops short, that is raised."""
    assert ctx.turn is not None
    args = {k: clean(v, MAX_MESSAGE_CHARS) if isinstance(v, str) else v for k, v in args.items()}
    ctx.actor = actor
    with journal.recording(ctx.session, ctx.turn):
        executor.run(ctx, Call(op, args))
    if actor == PERSON:
        ctx.floor.choices = ctx.reply.choices
    else:
        # "Undo" and "yes" are about the person's last turn, whatever an agent has done since.
        journal.seal(ctx.session, ctx.turn)
    return finish(ctx, owner_of(op), kind)


def once(ctx: Context, request_id: str | None, act: Callable[[], Letter]) -> Letter:
    """Act, unless this request has been answered before. Then give that answer again."""
    if request_id is None:
        return act()
    received = inbox.admit(ctx.session, "call", request_id, "", ctx.now)
    if received.reply_id is not None:
        return ctx.session.get_one(Letter, received.reply_id)
    letter = act()
    received.handled(letter.id)
    return letter


def finish(ctx: Context, agent: Persona, kind: Kind) -> Letter:
    """Write down what the turn said, and where it leaves the conversation."""
    assert ctx.turn is not None
    text, listed = ctx.reply.render()
    if listed:
        ctx.floor.listed = listed
    ctx.floor.last_ops = [receipt.op for receipt in ctx.receipts]
    floor.save(ctx.session, ctx.floor)
    ctx.session.add_all(ctx.receipts)
    ctx.turn.intents = ctx.reply.intents
    ctx.turn.shown = [str(ref) for ref in ctx.reply.shown]
    letter = Letter(
        kind=kind,
        agent=ctx.reply.speaker or agent.name,
        text=text,
        choices=floor.choices_to_json(ctx.reply.choices),
        turn_id=ctx.turn.id,
        private=ctx.reply.private,
        due_at=ctx.now,
        pictures=[asdict(picture) for picture in ctx.reply.pictures],
        times=[asdict(told) for told in ctx.times_in(text)],
    )
    return ctx.save(letter)


def outgoing(ctx: Context, letter: Letter) -> Outgoing:
    turn = None if letter.turn_id is None else ctx.session.get(journal.Turn, letter.turn_id)
    receipts = (
        journal.receipts(ctx.session, turn.id) if turn and turn is not ctx.turn else ctx.receipts
    )
    labels = [choice.label for choice in floor.choices_from_json(letter.choices)]
    buttons = [Button(label, f"{letter.key}:{place}") for place, label in enumerate(labels)]
    if turn and not turn.barrier and any(r.writes and r.summary for r in receipts):
        buttons.append(Button("Undo", f"{letter.key}:{UNDO}"))
    return Outgoing(
        id=letter.id,
        kind=cast("Kind", letter.kind),
        agent=HOST if has_one_voice(ctx.preferences) else letter.agent,
        text=letter.text,
        choices=labels,
        glance=letter.glance,
        intents=turn.intents if turn else [],
        actions=[Action(r.op, r.writes, r.result) for r in receipts],
        private=letter.private,
        target=letter.target,
        letters=[letter.key],
        buttons=buttons,
        times=[Told(**told) for told in letter.times],
        pictures=[Picture(**picture) for picture in letter.pictures],
    )
