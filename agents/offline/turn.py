"""One turn with no model: work out what the message asks for, and do it."""

from dataclasses import replace
from functools import partial

from agents.offline import answers, guessing, helping, learning, requests, second_opinion, unmatched
from agents.offline.phrasebook import phrasebook
from agents.offline.unmatched import UNSURE
from agents.offline.utterance import Utterance
from agents.personas import Persona
from tools import executor
from tools.calls import Call, Choice, Question
from tools.context import Context
from tools.operation import OPERATIONS, Refusal
from tools.reply import quote
from tools.slots import ASIDES, READERS, Heard, Unmatched
from tools.words import gist, words

MAX_OPEN_QUESTIONS = 10


def respond(ctx: Context, text: str, addressee: Persona | None = None) -> str | None:
    """Act on a message. If it called for no operation, name the occasion for an agent's line."""
    said = Utterance(text)
    questions = answers.open_questions(ctx)
    ctx.floor.questions = questions
    if choice := answers.chosen(ctx, said):
        occasion = None if choice.call else "left"
        if choice.call:
            _pick(ctx, choice.call)
    elif questions and not questions[0].passed_over and answers.is_no(said):
        ctx.say(f"Okay. {questions.pop(0).unanswered}")
        occasion = None
    else:
        occasion = _read(ctx, said, next(iter(questions), None))
    if occasion == "help" and not addressee and helping.help_with(ctx, said.words):
        occasion = None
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
        _pick(ctx, call)
    _settle_floor(ctx, None)


def _pick(ctx: Context, call: Call) -> None:
    executor.attempt(ctx, call)
    learning.learn_from_choice(ctx, call)


def _read(ctx: Context, said: Utterance, question: Question | None) -> str | None:
    if question and (answer := answers.fitting_answer(ctx, said, question)):
        _answer(ctx, answer)
        return None
    if learning.take_correction(ctx, said, partial(_run_all, ctx, said)):
        return None
    if not (question and not question.passed_over) and learning.act_on_a_known_wording(ctx, said):
        return None
    if said.text not in ctx.carried:
        ctx.carried[said.text] = requests.read(ctx, said)
    reading: requests.Reading = ctx.carried[said.text]
    ctx.lead_up = ""
    if question and (answer := answers.loose_answer(ctx, said, question, reading)):
        _answer(ctx, answer)
        return None
    if reading.calls and (rival := second_opinion.overruled(ctx, said, reading)):
        occasion = unmatched.answer(ctx, said)
        if occasion and not ctx.reply.choices:
            ctx.offer(rival)
        return occasion
    if reading.calls:
        _run_all(ctx, said, reading)
        return None
    if reading.requests and not any(map(gist, reading.leftovers)):
        return reading.requests[-1].fit.phrase.talk
    return unmatched.answer(ctx, said)


def _run_all(ctx: Context, said: Utterance, reading: requests.Reading) -> list[Call]:
    alone = len(reading.calls) == 1
    # Read first, while "it" still means what was on the screen.
    asides = _asides(ctx, said, reading.leftovers)
    guesses = guessing.beside_phrases(ctx, reading.leftovers)
    calls = [call for found in reading.calls for call in _run(ctx, found, alone=alone)]
    for clause, call in asides:
        if not gist(clause) <= _words_used(calls):
            executor.attempt(ctx, call)
            calls.append(call)
    leftovers = list(reading.leftovers)
    for guess in guesses:
        if _is_unused(guess.said.text, calls) and guess.meaning.intent not in ctx.reply.intents:
            calls += guessing.act_on(ctx, guess)
            leftovers.remove(guess.said.text)
    _mention_leftovers(ctx, leftovers, calls)
    return calls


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


def _is_unused(clause: str, calls: list[Call]) -> bool:
    return len(gist(clause) & _words_used(calls)) * 3 < len(gist(clause))


def _mention_leftovers(ctx: Context, leftovers: list[str], calls: list[Call]) -> None:
    """A job that stood beside a request, and went into nothing, must not vanish unremarked."""
    for clause in leftovers:
        is_filler = phrasebook().is_filler(*words(clause))
        if is_filler or ctx.reply.questions or not _is_unused(clause, calls):
            continue
        # Beside a list, even a bare name may be one more item.
        lists = sum(call.op == "task.add" for call in calls) > 1
        if likely := [c for c in unmatched.suggestions(ctx, clause) if c.affirms or lists]:
            ctx.offer(*likely, Choice("No"), prompt=f"Anything to do about {quote(clause)}?")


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
