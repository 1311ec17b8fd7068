"""Voting: each member casts one ballot unseen by the others, or abstains."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from agents.groups import ballots, views
from agents.groups.sitting import LONGEST_QUESTION, Sitting
from tools.energy import level
from tools.groups.council import Answer
from tools.reply import brief, count, numbered, quote
from tools.steps import choosing
from tools.steps.choosing import Moment
from tools.tasks.lists import tasks_in
from tools.tasks.tables import Task
from tools.words import words

# More than anyone weighs at once.
MOST_OPTIONS = 8
LONGEST_OPTION = 70

_OR = re.compile(r"\s(?:or|vs\.?|versus)\s", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"^(?:.*:\s|(?:what|which)\b[^,?]*[,?])?\s*"
    r"(?:(?:should|shall|do|can) (?:i|we)|vote(?: on)?|pick|choose|whether to)?\s",
    re.IGNORECASE,
)
_YES_OR_NO = frozenset("should shall is are do does can could would will am".split())


class Ballot(BaseModel):
    # 0 abstains.
    option: int
    reason: str


@dataclass(frozen=True)
class Count:
    # None without a quorum.
    winner: int | None
    votes: int
    cast: int
    was_tied: bool = False


def tally(cast: Sequence[int | None], quorum: int) -> Count:
    """The ballots are in the members' order, and a tie goes to the earliest of them."""
    votes = Counter(option for option in cast if option is not None)
    if votes.total() < max(quorum, 1):
        return Count(None, 0, votes.total())
    (winner, most), *rest = votes.most_common()
    return Count(winner, most, votes.total(), any(n == most for _, n in rest))


def hold(sitting: Sitting, moment: Moment, options: list[Task]) -> tuple[Count, str]:
    """The count, and the reason of the first member who voted for the winner."""
    group = sitting.group
    sitting.sources += [each.title for each in options]
    votes = [_ballot(sitting, agent, moment, options) for agent in group.members]
    result = tally([option for option, _ in votes], group.quorum)
    if result.winner is None:
        outcome = f"{count(result.cast, 'ballot')} fell short of the quorum of {group.quorum}."
        sitting.close(group.lead, outcome)
        return result, ""
    first = [option for option, _ in votes].index(result.winner)
    name, decider = quote(options[result.winner].title), group.members[first].title()
    won = f"{name} won, with {result.votes} of {count(result.cast, 'vote')}."
    tied = f"It was a tie, and {decider}'s ballot settled it for {name}."
    sitting.close(group.lead, tied if result.was_tied else won)
    return result, votes[first][1]


def _ballot(
    sitting: Sitting, agent: str, moment: Moment, options: list[Task]
) -> tuple[int | None, str]:
    task, reason = ballots.cast(sitting.ctx, agent, moment, options)
    option, by_model = options.index(task) if task else None, False
    shown = [brief(each.title, LONGEST_OPTION) for each in options[:MOST_OPTIONS]]
    material = f"Question: {brief(sitting.question, LONGEST_QUESTION)}\n{numbered(shown)}"
    material += f"\nYour records favour {quote(task.title)}: {reason}" if task else ""
    duty = "Vote for one option by its number, or 0 to abstain, with a reason of one sentence."
    given = sitting.ask_model(agent, duty, material, Ballot) if len(options) > 1 else None
    if given and 0 <= given.option <= len(shown) and (why := sitting.vetted(given.reason)):
        option, reason, by_model = given.option - 1 if given.option else None, why, True
    if option is None:
        sitting.note(agent, f"Abstained. {reason}", by_model=by_model)
    else:
        sitting.note(agent, reason, brief(options[option].title, LONGEST_OPTION), by_model=by_model)
    return option, reason


def answer(sitting: Sitting) -> Answer | None:
    ctx, lead = sitting.ctx, sitting.group.lead
    named = _options_in(sitting.question)
    if len(named) > MOST_OPTIONS:
        return Answer(lead, f"We can vote on up to {MOST_OPTIONS} things, so there was no vote.")
    listed = [views.task_named(ctx, each) for each in named]
    options = [
        # "Do the taxes now or do the taxes later" are two options, and one task.
        task if task and listed.count(task) == 1 else Task(id=0, title=title)
        for task, title in zip(listed, named, strict=True)
    ]
    if not named and views.is_of_the_moment(sitting.question):
        options = tasks_in(ctx, "open")
    if not options:
        return None
    moment = choosing.moment_for(ctx, options, energy=level.current(ctx))
    options = options if named else moment.shortlist(options)
    result, reason = hold(sitting, moment, options)
    if result.winner is None:
        hint = "" if ctx.preferences.has_model else " Two jobs to choose between would do it."
        return Answer(lead, f"Too few of us had anything to go on, so the vote didn't count.{hint}")
    winner = options[result.winner]
    how = "on a tie-break" if result.was_tied else f"{result.votes} of {result.cast} votes"
    text = f"Our pick is {quote(winner.title)} ({how}). {reason}"
    return Answer(lead, text, winner if winner.id else None)


def _options_in(question: str) -> list[str]:
    """ "Should I nap, walk or do the taxes?" has three. One with no "or" may be a yes or a no."""
    question = " ".join(question[:LONGEST_QUESTION].split())
    if not _OR.search(question):
        opening = words(question)[:1]
        return ["yes", "no"] if opening and opening[0] in _YES_OR_NO else []
    parts = _OR.sub(",", _LEAD_IN.sub("", f" {question}")).split(",")
    found = (_LEAD_IN.sub("", f" {part.strip()}").strip(" ?.!") for part in parts)
    return list(dict.fromkeys(each for each in found if words(each)))
