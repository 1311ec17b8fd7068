"""A message that is more than its words: a button, a reply to an old one, an edit or a command."""

from dataclasses import asdict

from sqlalchemy import func, select

from agents.offline import answers, requests
from agents.offline.turn import carry_out
from agents.offline.utterance import Utterance
from agents.personas import HOST, owner_of, personas
from agents.safety import assess
from constellation import parcels, router, turns
from constellation.values import MAX_MESSAGE_CHARS, UNDO, Gesture
from memory import journal, outbox
from memory.inbox import Received
from memory.outbox import Letter
from tools import executor, floor
from tools.builtin import history
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.operation import OPERATIONS
from tools.text import UnusableText, clean, printable
from tools.watch import WATCHES
from tools.words import gist

# An edit's id is that of the message, this, and the time of the edit.
EDITED = ":edited:"

_TOO_OLD = "That message is no longer on record"
_MOVED_ON = "We've moved on since that message"


class _Stale(Exception):
    """What the message answers is over. The text says how, as the start of a sentence."""


def set_the_scene(received_id: int, ctx: Context) -> None:
    """Get ready for a reply or an edit to be read as words. It leaves at most a remark.

    This is a transaction of its own, since a model's turn takes several.
    """
    received = ctx.session.get_one(Received, received_id)
    gesture, text = Gesture(**received.gesture or {}), printable(received.text)
    if (gesture.edits is None and gesture.replies_to is None) or assess(text):
        return
    ctx.now, remark = min(received.sent_at, ctx.now), gesture.remark
    try:
        if gesture.edits:
            remark = _take_back(ctx, received.channel, gesture.edits)
        elif ctx.floor.held is None:
            _reply(ctx, Utterance(text[:MAX_MESSAGE_CHARS]), gesture.replies_to or [])
    except _Stale as stale:
        received.text, remark = "", _let_go(ctx, stale)
    received.gesture = asdict(Gesture(remark=remark))
    floor.save(ctx.session, ctx.floor)


def follow(ctx: Context, received: Received, *, may_act: bool) -> Letter | None:
    """Answer a message that needs no reading. Any other gives None."""
    gesture, text = Gesture(**received.gesture or {}), printable(received.text)
    # A button's label is Pattern's own words. Any others may be a crisis, which comes first.
    if not gesture.button and assess(text):
        return None
    if gesture.remark and not text.strip():
        return _say(ctx, received, gesture.remark)
    if gesture.remark:
        ctx.footnote(gesture.remark)
    try:
        if may_act and gesture.button:
            return _press(ctx, received, gesture.button)
        if may_act and gesture.op:
            args = {name: clean(words, MAX_MESSAGE_CHARS) for name, words in gesture.args.items()}
            return _act(ctx, received, Call(gesture.op, args))
    except _Stale as stale:
        return _say(ctx, received, _let_go(ctx, stale))
    except UnusableText as error:
        return _say(ctx, received, str(error))
    return None


def _let_go(ctx: Context, stale: _Stale) -> str:
    ctx.floor.choices = []
    ctx.floor.turn_to([], ctx.now)
    return f"{stale}, so nothing has changed. Tell me what you'd like."


def _say(ctx: Context, received: Received, text: str) -> Letter:
    ctx.say(text)
    return turns.conclude(ctx, received, personas()[HOST])


def _act(ctx: Context, received: Received, call: Call | None) -> Letter:
    assert ctx.turn is not None
    with journal.recording(ctx.session, ctx.turn):
        carry_out(ctx, call)
    agent = owner_of(call.op) if call else personas()[HOST]
    if call is None:
        ctx.say(router.line(ctx, agent, "left"))
    if not ctx.reply.private:
        history.record_heard(ctx, printable(received.text), is_unfiled=False)
    return turns.conclude(ctx, received, agent)


def _press(ctx: Context, received: Received, button: str) -> Letter | None:
    key, _, place = button.partition(":")
    letter = outbox.by_key(ctx.session, key)
    if letter is None:
        raise _Stale(_TOO_OLD)
    if place == UNDO:
        if not _is_the_last_change(ctx, letter):
            raise _Stale("I can take back only the latest change, and that isn't it")
        return _act(ctx, received, Call("undo"))
    choices = floor.choices_from_json(letter.choices)
    choice = next((each for at, each in enumerate(choices) if str(at) == place), None)
    if choice is None:
        raise _Stale(_TOO_OLD)
    turn = _turn_of(ctx, letter)
    if turn and "crisis" in turn.intents and (ctx.floor.held is not None or choice.label == "Yes"):
        # The safety check reads this answer itself, and a "yes" counts however late it is.
        ctx.floor.held = ctx.floor.held or ""
        return None
    _turn_to(ctx, [letter])
    if choice.call and (reason := _why_over(ctx, letter) or _why_outdated(ctx, letter, choice)):
        raise _Stale(reason)
    return _act(ctx, received, choice.call)


def _reply(ctx: Context, said: Utterance, letter_ids: list[int]) -> None:
    letters = [letter for id_ in letter_ids if (letter := ctx.session.get(Letter, id_))]
    _turn_to(ctx, letters)
    reasons = [_why_over(ctx, letter) for letter in letters] or [_TOO_OLD]
    if choice := answers.chosen(ctx, said):
        reasons = [reasons[0] or _why_outdated(ctx, letters[0], choice)]
    if any(reasons) and (choice or _points(ctx, said, letters, reasons)):
        raise _Stale(next(filter(None, reasons)))


def _points(
    ctx: Context, said: Utterance, letters: list[Letter], reasons: list[str | None]
) -> bool:
    """Whether the words would change something that is over, without naming it: "done"."""
    over = {place for place, reason in enumerate(reasons, 1) if reason}
    numbers = {int(word) for word in said.words if word.isdecimal() and len(word) < 4}
    if len(letters) > 1 and numbers and over.isdisjoint(numbers):
        return False
    for found in requests.read(ctx, said).calls:
        operation, which = OPERATIONS[found.fit.phrase.call], found.fit.slots.get("which", "")
        if operation.writes and "which" in operation.arguments.model_fields:
            return not any(word.isalpha() for word in gist(which))
    return False


def _turn_to(ctx: Context, letters: list[Letter]) -> None:
    """Make "it", "done" and "2" mean what they did when these letters were the last thing said."""
    refs: list[Ref] = []
    for letter in letters:
        turn = _turn_of(ctx, letter)
        refs += map(Ref.parse, turn.shown) if turn else parcels.subjects_of(ctx, letter)
    last = ctx.session.scalar(select(func.max(journal.Turn.id)))
    if last and [x.turn_id for x in letters] == [last] and not ctx.floor.unprompted:
        return
    ctx.floor.turn_to(refs, ctx.now)
    ctx.floor.unprompted = any(letter.subject for letter in letters)
    ctx.floor.choices = floor.choices_from_json(letters[0].choices) if len(letters) == 1 else []
    if len(refs) > 1:
        ctx.floor.listed = refs


def _turn_of(ctx: Context, letter: Letter) -> journal.Turn | None:
    return ctx.session.get(journal.Turn, letter.turn_id) if letter.turn_id else None


def _why_over(ctx: Context, letter: Letter) -> str | None:
    if letter.subject is None:
        return None
    subject = Ref.parse(letter.subject)
    return WATCHES[subject.kind].why_over(ctx, subject, letter.occasion)


def _why_outdated(ctx: Context, letter: Letter, choice: Choice) -> str | None:
    """A choice such as a routine's "Done" means whichever step is in hand when it is picked."""
    if choice.call is None or letter.occasion is not None:
        return None
    [stored] = floor.choices_to_json([choice])
    later = select(Letter.choices).where(Letter.id > letter.id, Letter.sent_at.is_not(None))
    if any(stored in choices for choices in ctx.session.scalars(later)):
        return _MOVED_ON
    kin = journal.Receipt.op.startswith(choice.call.op.partition(".")[0] + ".")
    since = select(journal.Receipt.id).join(journal.Turn).where(journal.Turn.at > letter.due_at)
    if not choice.call.args and ctx.session.scalar(since.where(kin, journal.Receipt.writes)):
        return _MOVED_ON
    return None


def _is_the_last_change(ctx: Context, letter: Letter) -> bool:
    last = journal.last_undoable(ctx.session)
    return last is not None and last.id == letter.turn_id


def _take_back(ctx: Context, channel: str, message_id: str) -> str:
    """Clear the way for a message's new wording, if its old one is fresh, and say what it took."""
    wordings = (Received.external_id == message_id) | Received.external_id.startswith(
        message_id + EDITED, autoescape=True
    )
    query = select(Received).filter_by(channel=channel).where(wordings, Received.reply_id > 0)
    handled = ctx.session.scalars(query.order_by(Received.id)).all()
    stale = _Stale("I saw your edit, but I'd already answered the first wording")
    if not handled or ctx.now - handled[0].sent_at > floor.FRESH_FOR:
        raise stale
    replies = [ctx.session.get_one(Letter, each.reply_id) for each in handled]
    acted = [x for x in replies if x.turn_id and _has_changed_something(ctx, x.turn_id)]
    if not acted:
        return ""
    if not _is_the_last_change(ctx, acted[-1]):
        raise stale
    turn = turns.begin(ctx).turn
    assert turn is not None
    with journal.recording(ctx.session, turn):
        executor.attempt(ctx, Call("undo"))
    if not ctx.receipts:
        raise stale
    ctx.floor.choices, ctx.floor.questions = [], []
    return f"You edited that, so the first wording no longer stands. {ctx.reply.lines[0].text}"


def _has_changed_something(ctx: Context, turn_id: int) -> bool:
    return any(r.writes for r in journal.receipts(ctx.session, turn_id))
