"""Runs the operations that a model calls, each in a transaction of its own."""

from dataclasses import asdict, dataclass, field
from functools import partial
from secrets import token_hex

from agents.model import doses
from agents.model.claims import Evidence, Verdict, judge, sentences
from agents.model.draft import Draft
from agents.model.exchange import cut
from agents.model.outside import OutsideTool
from memory import journal
from memory.errors import PatternError, StorageError
from tools import executor, floor
from tools.calls import Call, Choice
from tools.consent.operations import question_about
from tools.context import Context
from tools.operation import OPERATIONS
from tools.reply import Reply, brief, count, series
from tools.workshop import Workshop

# As in chat, removing more things than this at once is asked about.
BULK = 2
# In bytes. A long list or a page of notes is cut to this for the model.
MAX_RESULT = 1_500

_REMOVING = ("remove", "cancel", "delete", "shelve", "unlog")
# What these find is for the model to put in its own words. The rest speak for themselves.
_LOOKING = ("search", "agenda", "list", "show", "read", "status")
_WRITTEN = ("text", "title", "new")
_WAITING = "Nothing is done yet. The person is being asked."


@dataclass(frozen=True)
class Outcome:
    # What the model is told.
    result: str
    # The operation's words, whether they were shown or only looked up.
    read_back: str = ""
    looked_up: str = ""
    # The person has been asked something or has their answer, so the model has no more to add.
    is_final: bool = False


@dataclass
class Hands:
    workshop: Workshop
    draft: Draft
    agent: str
    _done: list[tuple[Call, Outcome]] = field(default_factory=list)
    _removed: int = 0

    async def run(self, call: Call) -> Outcome:
        operation, draft = OPERATIONS[call.op], self.draft
        before = [outcome for done, outcome in self._done if _in_essence(done) == _in_essence(call)]
        if operation.writes and before:
            return Outcome(f"Done already, and not again: {before[0].result}")
        if call.op == "undo" and draft.wrote:
            return Outcome("Not after a change in the same turn.")
        if operation.writes and (objection := self._objection(call)):
            return Outcome(f"Not done: {objection}.")
        is_doubtful = doses.is_doubtful(call, draft.words, is_the_subject=draft.is_about_doses)
        guarded = call.having(sure=False) if is_doubtful else call
        attempt = partial(self._attempt, guarded)
        outcome, draft.turn_id, draft.reply, draft.wrote = await self.workshop.run(attempt)
        if outcome.read_back:
            self._done.append((call, outcome))
        return outcome

    def _attempt(self, call: Call, ctx: Context) -> tuple[Outcome, int, Reply, list[str]]:
        draft = self.draft
        draft.resume(ctx)
        assert ctx.turn is not None
        ctx.actor, reply = self.agent, ctx.reply
        lines, notes, asked = list(reply.lines), len(reply.footnotes), _asked(reply)
        with journal.recording(ctx.session, ctx.turn):
            executor.attempt(ctx, call)
        news = [line.text for line in reply.lines if line not in lines] + reply.footnotes[notes:]
        said, asks = "\n".join(news), _asked(reply) != asked
        if not ctx.receipts and not asks:
            return Outcome(f"Not done: {said}"), ctx.turn.id, draft.reply, draft.wrote
        ctx.session.add_all(ctx.receipts)
        wrote = draft.wrote + [receipt.op for receipt in ctx.receipts if receipt.writes]
        is_of_doses = doses.concerns_them(call)
        is_a_look = call.op.rpartition(".")[2] in _LOOKING and not is_of_doses
        if is_a_look and ctx.receipts and wrote == draft.wrote:
            hits = ctx.receipts[0].result.get("hits") if call.op == "search" else None
            found = "\n".join(map(_hit, hits)) if hits else said
            return Outcome(cut(found, MAX_RESULT), looked_up=found), ctx.turn.id, draft.reply, wrote
        floor.save(ctx.session, ctx.floor)
        if wrote:
            draft.record(ctx, wrote)
        result = f"The person sees: {cut(said, MAX_RESULT)}" if ctx.receipts else _WAITING
        is_final = not ctx.receipts or (is_of_doses and not OPERATIONS[call.op].writes)
        return Outcome(result, read_back=said, is_final=is_final), ctx.turn.id, reply, wrote

    def _objection(self, call: Call) -> str | None:
        """A model's own words in a change are read back to the person, and kept."""
        written = " ".join(str(value) for key, value in call.args.items() if key in _WRITTEN)
        if doses.invents_an_amount(f"{written} {call.args.get('which', '')}", self.draft.words):
            return "leave out the amount, which the person's message doesn't give"
        if call.op.startswith(("recall.", "block.")):
            whole, rest = sentences(written)
            verdicts = {judge(each, Evidence()) for each in (*whole, rest)}
            if verdicts & {Verdict.DOSE_RECORD, Verdict.DOSE_ADVICE}:
                return "doses are spoken of only from the record"
            if Verdict.SHAMING in verdicts:
                return "the person reads this, and it could shame"
        return None

    async def hold_removals(self, calls: list[Call]) -> list[Call]:
        """Those of these calls that now wait for the person's yes."""
        removals = [call for call in calls if call.op.rpartition(".")[2] in _REMOVING]
        if not removals:
            return []
        pinned, deeds, things = await self.workshop.run(
            partial(self._rehearse, removals), commit=False
        )
        forgets = any(call.op == "recall.delete" for call in pinned)
        if self._removed + things <= BULK and not forgets:
            self._removed += things
            return []
        named = (
            series(deeds) if len(deeds) <= 2 * BULK + 1 else f"removing {count(things, 'thing')}"
        )
        agreed = Call("consent.calls", {"calls": [asdict(call) for call in pinned]})
        self._ask(f"Shall I go ahead with {named}?", agreed)
        return removals

    def _rehearse(self, calls: list[Call], ctx: Context) -> tuple[list[Call], list[str], int]:
        """Each call with its things named exactly, what it would do, and how many would go."""
        self.draft.resume(ctx)
        pinned, deeds, things = [], [], 0
        for call in calls:
            fields = OPERATIONS[call.op].arguments.model_fields
            call = call.having(confirmed=True) if "confirmed" in fields else call
            ctx.reply, first = Reply(), len(ctx.receipts)
            try:
                executor.run(ctx, call)
            except StorageError:
                raise
            except PatternError:
                continue
            if "which" in fields and "id" not in call.args and ctx.reply.shown:
                call = call.having(which=" ".join(map(str, ctx.reply.shown)))
            pinned.append(call)
            deeds.append(ctx.receipts[first].summary or call.op)
            things += max(len(ctx.reply.shown), 1)
        return pinned, deeds, things

    def hold_outside(self, tool: OutsideTool, args: dict[str, object]) -> Outcome:
        question = question_about(tool.name, args)
        if question is None:
            return Outcome("Not done: that is too long for the person to check.")
        use = {"agent": self.agent, "tool": tool.name, "args": args, "token": token_hex(16)}
        self._ask(question, Call("consent.outside", use))
        return Outcome(_WAITING, is_final=True)

    def _ask(self, question: str, agreed: Call) -> None:
        reply = self.draft.reply
        if reply.prompt or reply.questions:
            reply.footnotes.append("I ask one thing at a time, so the rest is not done.")
        else:
            reply.prompt = question
            reply.choices = [Choice("Yes", agreed, affirms=True), Choice("No")]


def _in_essence(call: Call) -> Call:
    """A model that repeats itself may not repeat its capitals and full stops."""
    written = {key: str(call.args[key]) for key in _WRITTEN if key in call.args}
    return call.having(**{key: text.casefold().strip(" .!") for key, text in written.items()})


def _asked(reply: Reply) -> tuple[str | None, int]:
    return reply.prompt, len(reply.questions)


def _hit(hit: dict[str, object]) -> str:
    label = f"{hit['kind']} {hit['id']}, {hit['author']}, {str(hit['at'])[:10]}"
    return f"({label}) {brief(str(hit['text']), 300)}"
