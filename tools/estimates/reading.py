"""Slot types and readers for talk about how long things take."""

import re

from tools.calls import Call
from tools.context import Context
from tools.estimates import jobs
from tools.operation import Refusal
from tools.reminders.medication import is_about_medication
from tools.slots import Heard, open_slot_type, reader, slot_type
from tools.tasks.kinds import OTHER, kind_of
from tools.when.operations import length
from tools.words import VERB_STEMS, VERBS, gist, stem, words

# Longer than this, it is a story and not the name of a job.
MAX_JOB_WORDS = 10

# With one of these in it, the words are a sentence about the job, or about someone else.
_NOT_A_NAME = frozenset(
    """i im ive id he she they we you u someone is was were if not never dont didnt wont shouldnt
    wish said says thought think how what why when whether reminder reminders remind timer alarm
    ages forever kick""".split()
)
# A second sentence, or a journey, which only a map could put a length on.
_NOT_A_JOB = re.compile(r"[.;!?\n]\s|^(?:get|drive|walk|fly|travel)\w* (?:to|there|home)\b", re.I)
_SOMEONE_ELSES = frozenset(["his", "her", "their", "your"])
_OWN_DEED = re.compile(r"^(?:(?:i|i['’]?ve|just|finally)\s+)+", re.IGNORECASE)


@open_slot_type
def job_name(_ctx: Context, text: str) -> float:
    """Words that could name a job. How long a drug takes is never one."""
    said = words(text)
    is_a_name = len(said) <= MAX_JOB_WORDS and _NOT_A_NAME.isdisjoint(said)
    return float(is_a_name and not is_about_medication(text) and not _NOT_A_JOB.search(text))


@slot_type
def own_job(ctx: Context, text: str) -> float:
    """A job that is plainly the person's: "that", a known one, or "cleaning the oven".

    "The bus took an hour" is only news.
    """
    if not job_name(ctx, text):
        return 0.0
    first = next(iter(words(text)), "")
    is_a_deed = first.endswith("ing") and stem(first) in VERB_STEMS
    if not gist(text):
        return float(jobs.named(ctx, text, is_over=True) is not None)
    is_a_chore = len(gist(text)) == 1 and first not in _SOMEONE_ELSES and kind_of(text) != OTHER
    return float(is_a_deed or is_a_chore or jobs.is_known(ctx, text))


@open_slot_type
def job_to_fit(ctx: Context, text: str) -> float:
    """What follows "can I": a deed, and not "have a coffee" or "take a break"."""
    first = next(iter(words(text)), "")
    is_a_deed = first in VERBS - {"take", "go", "stop", "start", "leave", "set", "eat", "drink"}
    return float(is_a_deed and job_name(ctx, text))


@slot_type
def felt_length(ctx: Context, text: str) -> float:
    return length(ctx, text) if text[:4].lower() != "for " else 0.0


def _just_discussed(ctx: Context) -> jobs.Discussed | None:
    follows = any(op.startswith("estimate.") for op in ctx.floor.last_ops)
    return jobs.discussed(ctx) if follows else None


@slot_type
def just_estimated(ctx: Context, text: str) -> float:
    talk = None if text else _just_discussed(ctx)
    return float(bool(talk and talk.is_last and talk.op != "estimate.actual"))


@slot_type
def just_timed(ctx: Context, text: str) -> float:
    talk = None if text else _just_discussed(ctx)
    return float(bool(talk and talk.is_last and talk.op == "estimate.actual"))


@reader
def job_before(ctx: Context, heard: Heard) -> list[Call]:
    """In "cleaned the oven, it took an hour", the job is in the words before."""
    if gist(heard.call.args.get("job", "")) or not gist(heard.before):
        return [heard.call]
    deed = _OWN_DEED.sub("", heard.before)
    is_a_deed = stem(next(iter(words(deed)), "")) in VERB_STEMS
    if job_name(ctx, deed) and (is_a_deed or jobs.is_known(ctx, deed)):
        return [heard.call.having(job=deed)]
    # "The bus broke down, it took an hour" is not about whatever job came up last.
    raise Refusal(
        "I've kept your words, but not as a timing. For that, name the job: "
        "“the report took me 2 hours”."
    )


@reader
def finished_in(_ctx: Context, heard: Heard) -> list[Call]:
    """ "Finished the report in 2 hours" also ticks it off."""
    args = heard.call.args
    return [
        Call("task.done", {"which": args["job"]}),
        Call("estimate.actual", {"took": args["took"]}),
    ]
