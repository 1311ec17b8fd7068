"""One turn with no model: work out what the message asks for, and do it."""

from dataclasses import replace

from agents.offline import answers, requests
from agents.offline.utterance import Utterance
from agents.personas import Persona
from tools import executor
from tools.calls import Call, Choice, Question
from tools.context import Context
from tools.operation import OPERATIONS, Refusal
from tools.reply import quote
from tools.slots import ASIDES, FALLBACKS, READERS, SUGGESTERS, Heard, Unmatched
from tools.words import gist

# Occasions on which the message matched nothing, and only its words are kept.
UNKNOWN = "unknown"
UNSURE = "unsure"
UNKNOWN_QUESTION = "unknown_question"

MAX_OPEN_QUESTIONS = 10


def respond(ctx: Context, text: str, addressee: Persona | None = None) -> str | None:
    """Act on a message. If it called for no operation, name the occasion for an agent's line."""
    said = Utterance(text)
    questions = answers.open_questions(ctx)
    ctx.floor.questions = questions
    if choice := answers.chosen(ctx, said):
        occasion = None if choice.call else "left"
        if choice.call:
            executor.attempt(ctx, choice.call)
    elif questions and not questions[0].passed_over and answers.is_no(said):
        ctx.say(f"Okay. {questions.pop(0).unanswered}")
        occasion = None
    else:
        occasion = _read(ctx, said, next(iter(questions), None))
    likely = ctx.reply.choices[0].call if occasion == UNSURE else None
    if likely and addressee and addressee.looks_after(likely.op):
        # Said to Entropy by name, "buy bin bags" leaves no doubt.
        occasion, ctx.reply.choices = None, []
        executor.attempt(ctx, likely)
    _settle_floor(ctx, occasion)
    return occasion


def carry_out(ctx: Context, call: Call | None) -> None:
    """Act on what needs no reading, such as a button. With no call, things are left as they are."""
    ctx.floor.questions = answers.open_questions(ctx)
    if call:
        executor.attempt(ctx, call)
    _settle_floor(ctx, None)


def _read(ctx: Context, said: Utterance, question: Question | None) -> str | None:
    if question and (answer := answers.fitting_answer(ctx, said, question)):
        _answer(ctx, answer)
        return None
    if said.text not in ctx.carried:
        ctx.carried[said.text] = requests.read(ctx, said)
    reading: requests.Reading = ctx.carried[said.text]
    ctx.lead_up = ""
    if question and (answer := answers.loose_answer(ctx, said, question, reading)):
        _answer(ctx, answer)
        return None
    if reading.calls:
        alone = len(reading.calls) == 1
        # Read first, while "it" still means what was on the screen.
        asides = _asides(ctx, said, reading.leftovers)
        calls = [call for found in reading.calls for call in _run(ctx, found, alone=alone)]
        for clause, call in asides:
            if not gist(clause) <= _words_used(calls):
                executor.attempt(ctx, call)
                calls.append(call)
        _mention_leftovers(ctx, reading.leftovers, calls)
        return None
    if reading.requests and not any(map(gist, reading.leftovers)):
        return reading.requests[-1].fit.phrase.talk
    return _unknown(ctx, said)


def _answer(ctx: Context, answer: str) -> None:
    question, *queued = ctx.floor.questions
    executor.attempt(ctx, question.call.having(**{question.slot: answer}))
    # Two requests in one message may each have needed a detail; now ask the next.
    ctx.reply.questions += [q for q in queued if not q.passed_over]
    ctx.floor.questions = [q for q in queued if q.passed_over]


def _run(ctx: Context, found: requests.Found, *, alone: bool) -> list[Call]:
    phrase = found.fit.phrase
    call = Call(phrase.call, phrase.args | found.fit.slots)
    ctx.lead_up = found.before
    if "sure" in OPERATIONS[call.op].arguments.model_fields:
        points = not gist(call.args.get("which", ""))
        if points and ctx.reply.tried:
            # "Called the bank, tick it off" says one thing twice.
            return []
        # After "bought the milk", "tick it off" is not about whatever was last shown.
        if found.doubted or (points and gist(found.before)):
            call = call.having(sure=False)
    try:
        heard = Heard(call, found.before, found.after, alone)
        calls = READERS[phrase.reader](ctx, heard) if phrase.reader else [call]
    except Refusal as refusal:
        ctx.reply.tried.append(call.op)
        ctx.say(str(refusal))
        return []
    for each in calls:
        executor.attempt(ctx, each)
    return calls


def _suggestions(ctx: Context, text: str) -> list[Choice]:
    offered = [choice for suggest in SUGGESTERS if (choice := suggest(ctx, text))]
    return sorted(offered, key=lambda choice: not choice.affirms)


def _asides(ctx: Context, said: Utterance, leftovers: list[str]) -> list[tuple[str, Call]]:
    """A fact or a correction that stood beside a request."""
    found = []
    for clause in leftovers:
        asks = answers.is_question(clause, clause) or f"{clause}?" in said.text
        calls = (read(ctx, Unmatched(said.text, clause, asks)) for read in ASIDES)
        if call := next(filter(None, calls), None):
            found.append((clause, call))
    return found


def _words_used(calls: list[Call]) -> frozenset[str]:
    return gist(" ".join(str(value) for call in calls for value in call.args.values()))


def _mention_leftovers(ctx: Context, leftovers: list[str], calls: list[Call]) -> None:
    """A job that stood beside a request, and went into nothing, must not vanish unremarked."""
    used = _words_used(calls)
    for clause in leftovers:
        if ctx.reply.questions or len(gist(clause) & used) * 3 >= len(gist(clause)):
            continue
        # Beside a list, even a bare name may be one more item.
        lists = sum(call.op == "task.add" for call in calls) > 1
        if likely := [choice for choice in _suggestions(ctx, clause) if choice.affirms or lists]:
            ctx.offer(*likely, Choice("No"), prompt=f"Anything to do about {quote(clause)}?")


def _unknown(ctx: Context, said: Utterance) -> str | None:
    core = said.core() if said.words else ""
    if core.isdigit():
        return "nothing_ringing"
    asks = answers.is_question(said.text, core)
    for fallback in FALLBACKS:
        if call := fallback(ctx, Unmatched(said.text, core, asks)):
            executor.attempt(ctx, call)
            return None
    if asks:
        return UNKNOWN_QUESTION
    ctx.offer(*_suggestions(ctx, core))
    return UNSURE if any(choice.affirms for choice in ctx.reply.choices) else UNKNOWN


def _settle_floor(ctx: Context, occasion: str | None) -> None:
    floor, reply = ctx.floor, ctx.reply
    # An "ok" or a "thanks" leaves the quick answers on the screen, and the question open.
    if occasion in ("nod", "thanks"):
        return
    for question in floor.questions:
        if not question.passed_over:
            ctx.footnote(question.unanswered)
    if reply.questions and reply.prompt is None:
        # With a question waiting, a "2" is its answer and not a choice.
        reply.choices = []
    elif reply.questions:
        # Only one question is asked at a time.
        ctx.footnote(reply.questions[0].unanswered)
    passed = [replace(q, passed_over=True) for q in floor.questions if q.expects]
    floor.questions = [*reply.questions, *passed][:MAX_OPEN_QUESTIONS]
    floor.choices, floor.unprompted = reply.choices, False
    floor.changed = floor.changed and not reply.questions
