"""Limits on what is said, and on how much of a thing is kept."""

from datetime import timedelta
from itertools import product

from agents.offline.requests import MAX_CLAUSES
from agents.personas.settings import MAX_PERSONA_CHARS
from constellation.values import MAX_MESSAGE_CHARS
from limit_trials.trial import Act, borne, call, command, configure, limit, say
from memory.blocks.catalogue import Limits
from tools.attention.operations import MOST_A_DAY
from tools.blocks.names import MAX_LABEL_CHARS
from tools.builtin.operations.keeping import MAX_LISTED, MAX_TAGS
from tools.clients.roster import MAX_NAME_CHARS
from tools.erasing import targets
from tools.focus.operations.starting import LONGEST_PERIOD
from tools.focus.periods import LONGEST_BREAK
from tools.groups.operations import sending
from tools.groups.operations.making import MOST_GROUPS
from tools.groups.settings import SHIPPED
from tools.invoices.operations.issuing import MAX_NUMBER_CHARS
from tools.meds.operations.supply import LONGEST_LEAD_DAYS
from tools.patterns.operations.planning import MAX_PLAN_CHARS, MOST_PLANS
from tools.reminders.operations.timers import LONGEST_TIMER
from tools.reminders.tables import LONGEST_LEAD
from tools.review.operations import MOST_DAYS
from tools.routines import operations as routines
from tools.steps.operations import breaking
from tools.tasks.dump import MAX_ITEMS
from tools.when.schedule import MOST_TURNS

MINUTE = timedelta(minutes=1)
TOO_LONG = f"more than the {MAX_MESSAGE_CHARS:,} characters"
NAMES = ["".join(parts) for parts in product("bdgkpt", "aeiou", "lmnrs", "aeiou", "bdgkpt")]


def prose(size: int, opening: str = "") -> str:
    sentence = "the boiler man came round and left a long report about the old pipes upstairs "
    return (opening + sentence * (size // len(sentence) + 1))[: size - 1] + "x"


def chores(number: int, between: str = "\n") -> str:
    return between.join(f"call {name}" for name in NAMES[:number])


@limit("message, characters", MAX_MESSAGE_CHARS, "Kept|Noted", TOO_LONG, far=10**8)
def message(size: int) -> Act:
    return say(prose(size, "remember that "))


@limit("note by command, characters", MAX_MESSAGE_CHARS, "Kept|Noted", TOO_LONG, far=10**8)
def note(size: int) -> Act:
    return command("memory", "notes", "add", "-", stdin=prose(size))


def awkward_message(name: str, opening: str, unit: str) -> None:
    text = (opening + unit * MAX_MESSAGE_CHARS)[:MAX_MESSAGE_CHARS]
    borne(f"message of {name}", len(text), r"^(?!.*went wrong)\S")(lambda _: say(text))


awkward_message("brackets", "remind me to ", "(")
awkward_message("times", "remind me ", "at 5 on friday every 2 days ")
awkward_message("digits", "remind me in ", "9")
awkward_message("one word", "", "a")
awkward_message("accents", "add e", "\N{COMBINING ACUTE ACCENT}")
awkward_message("emoji", "remember ", "🙂")


@limit("clauses in a message", MAX_CLAUSES, "imer", "nothing is set|Nothing is set", far=1900)
def clauses(size: int) -> Act:
    return say("hmm. " * (size - 1) + "set a timer for 5 minutes")


@limit("brain dump, items", MAX_ITEMS, "On your list", f"can take {MAX_ITEMS}", far=390)
def dump(size: int) -> Act:
    return say("brain dump:\n" + chores(size))


@limit("timer, minutes", LONGEST_TIMER // MINUTE, "ends|rings", "7 days at most", far=10**7)
def timer(size: int) -> Act:
    return say(f"set a timer for {size} minutes")


@limit("focus period, minutes", LONGEST_PERIOD // MINUTE, "until", "ends within", far=10**7)
def focus(size: int) -> Act:
    return call("focus.start", what="the report", duration=f"{size} minutes")


@limit("timed break, minutes", LONGEST_BREAK // MINUTE, "until|back", "break of up to", far=10**7)
def timed_break(size: int) -> Act:
    call("focus.start", what="the report")()
    return call("focus.pause", duration=f"{size} minutes")


@limit("counted repeat, turns", MOST_TURNS, "water", f"up to {MOST_TURNS} turns", far=10**9)
def turns(size: int) -> Act:
    return say(f"remind me to water the fern every day at 9am {size} times")


@limit("early warning, days", LONGEST_LEAD.days, "before", "a year ahead at most", far=900)
def warning(size: int) -> Act:
    say("remind me to renew my passport in 3 years")()
    return call("reminder.warn", which="passport", lead=f"{size} days before")


@limit("notice for a refill, days", LONGEST_LEAD_DAYS, "days", "up to 60 days", far=10**4)
def refill(size: int) -> Act:
    call("meds.add", name="elvanse")()
    return call("meds.lead_time", notice=f"{size} days")


@limit("review, days", MOST_DAYS, "^(?!.*at a time).", f"over {MOST_DAYS} days", far=900)
def review(size: int) -> Act:
    return say(f"what did i get done in the last {size} days")


@limit("steps of a task", breaking.MAX_STEPS, "call bal", f"to {breaking.MAX_STEPS} steps", far=900)
def steps(size: int) -> Act:
    return call("step.set", steps=chores(size), which="stamps")


@limit("steps of a routine", routines.MAX_STEPS, "call bal", f"{routines.MAX_STEPS} steps", far=900)
def routine(size: int) -> Act:
    return call("routine.set", name="monday", steps=chores(size, ", "))


@limit("if-then plans", MOST_PLANS, "call", f"hold {MOST_PLANS} plans")
def plans(size: int) -> Act:
    *earlier, last = (
        call("pattern.plan", plan=f"on mondays at 9am, remind me to call {name}")
        for name in NAMES[:size]
    )
    for each in earlier:
        each()
    return last


@limit("if-then plan, characters", MAX_PLAN_CHARS, "boiler", "up to 300", far=10**5)
def plan(size: int) -> Act:
    return call("pattern.plan", plan=prose(size, "on mondays at 9am, ask me about "))


@limit("groups", MOST_GROUPS, "Entropy", f"keep {MOST_GROUPS} groups")
def groups(size: int) -> Act:
    made = size - len(SHIPPED)
    *earlier, last = (call("group.make", name=n, members="entropy, flux") for n in NAMES[:made])
    for each in earlier:
        each()
    return last


@limit("message to an agent, characters", sending.LONGEST, "Flux", "1 to 2,000", far=10**5)
def to_an_agent(size: int) -> Act:
    return call("send_message", to="flux", text=prose(size))


@limit("working block, characters", Limits.working, "trip", "too long for", far=10**7)
def block(size: int) -> Act:
    call("block.create", label="trip")()
    return call("block.write", label="trip", text=prose(size))


@limit("block's name, characters", MAX_LABEL_CHARS, "aaaa", "1 to 40 letters", far=10**5)
def label(size: int) -> Act:
    return call("block.create", label="a" * size)


@limit("client's name, characters", MAX_NAME_CHARS, "[Aa]aaa", "at most 100", far=10**5)
def client(size: int) -> Act:
    return call("client.add", name="a" * size)


@limit("invoice's number, characters", MAX_NUMBER_CHARS, "1111", "at most 40", far=10**5)
def invoice(size: int) -> Act:
    call("client.add", name="Acme")()
    return call("invoice.add", client="Acme", amount="£500", number="1" * size)


@limit("words to erase, characters", targets.MAX_CHARS, "[Ee]rased", "too long to look", far=10**5)
def erasing(size: int) -> Act:
    say(prose(targets.MAX_CHARS + 14, "remember that "))()
    return command("forget", "--yes", prose(size))


@limit("agent's role, characters", MAX_PERSONA_CHARS, "stamps", "role.*600", far=10**5)
def role(size: int) -> Act:
    configure(f'[agents.flux]\nrole = "{prose(size)}"\n')
    return command("tasks")


@limit("block's limit in the config", MAX_MESSAGE_CHARS, "stamps", "1 to 10000", far=10**12)
def block_limit(size: int) -> Act:
    configure(f"working_block_limit = {size}\n")
    return command("tasks")


@borne("tags on a note", 5000, rf'^(?!.*"{NAMES[MAX_TAGS]}").*"{NAMES[MAX_TAGS - 1]}"')
def tags(size: int) -> Act:
    call("recall.insert", text="the boiler is new", tags=NAMES[:size])()
    return command("memory", "notes", "--json")


@limit("search results", MAX_LISTED, "4471", "1<=x<=1000", far=10**12)
def results(size: int) -> Act:
    return command("search", "code", "--limit", str(size))


@borne("nudges a day, asked for", 10**6, rf"\b{MOST_A_DAY}\b")
def nudges(size: int) -> Act:
    return call("nudges.budget", per_day=size)
