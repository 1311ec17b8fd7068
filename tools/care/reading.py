"""Slot types and readers for what is said about everyday care."""

import re

from tools.calls import Call
from tools.care.needs import need_in
from tools.care.past import read_past
from tools.context import Context
from tools.reminders import schedule
from tools.slots import Heard, longest_fit, open_slot_type, reader, slot_type
from tools.when import ImpossibleTime, read_duration
from tools.words import HEDGES, words


def _listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Before "… and took my meds", these make it someone else's deed, or an imagined one.
_NOT_MINE = _listed(
    "he she they hes shes theyve son daughter kid kids sister brother mum mom dad wife husband "
    "partner friend roommate dog cat someone who"
)
_NOT_SO = _listed(
    "if imagine dreamt dreamed dream pretend suppose supposing wish thought whether would usually "
    "normally said says told asked lied example unsure wonder"
)
_NOT_NOW = _listed("yesterday last ago")
_TAKEN_BACK = _listed("not didnt havent never kidding jk")
_SECOND_THOUGHTS = _TAKEN_BACK | _listed(
    "no nope dont cant wasnt think maybe probably possibly unless if or wait wrong almost nearly "
    "half sorta kinda lie lying dream dreams yesterday threw spat dropped hope"
)
# Further on than this, such a word is about something else.
NEAR_WORDS = 5
_SIZES = _listed(
    "a an some my the big small quick little late early proper actual real full whole huge large "
    "bit of few couple another more one two three four half and with cold nice healthy decent"
)
_FOODS = _listed(
    "breakfast brekkie brunch lunch dinner supper snack meal food sandwich toast cereal soup salad "
    "pasta pizza rice egg banana apple fruit yoghurt yogurt porridge oatmeal noodle burger burrito "
    "wrap bagel leftover smoothie protein bar shake cracker cheese curry sushi taco bowl bite slice"
)
_VESSELS = _listed("glass glasses bottle cup pint sip swig litre liter l ml oz drink mug")
_NOT_FOOD = _listed(
    "nothing shit dirt words it that up into away at anything less much her his their"
)
_QUANTITY = re.compile(r"\d[\d.]*(?:ml|l|oz)?")
_SLEEP = re.compile(
    r"(?:really |so |pretty |very |quite )?(?:well|badly|bad|great|terribly|awful(?:ly)?|ok(?:ay)?"
    r"|fine|poorly|horribly|like (?:a (?:log|baby|rock)|crap|shit)|through|in)"
)
_ROUGHLY = re.compile(r"^(?:(?:for|about|like|around|maybe|only|barely|a solid|a full) )+")
_EXERCISE = _listed(
    "walk run jog swim ride cycle hike stroll workout stretch stretches stretching yoga pilates "
    "exercise exercises gym climbing weights pushups squats running swimming walking cycling"
)
_BEFORE_EXERCISE = _listed("short long brisk bike morning evening min mins minute minutes mile km")
_DISTANCE = re.compile(r"\d+(?:k|km|m|min|minute)?")
# More than this is a story, not a meal.
MAX_FOOD_WORDS = 8


@slot_type
def past_time(ctx: Context, text: str) -> float:
    """A bare number is an amount, or a place in a list."""
    return float(not text.isdigit() and read_past(text, ctx.frame) is not None)


@slot_type
def exact_past_time(ctx: Context, text: str) -> float:
    past = None if text.isdigit() else read_past(text, ctx.frame)
    return float(past is not None and not past.roughly and past.at < ctx.now)


@slot_type
def known_food(_ctx: Context, text: str) -> float:
    said = [word for word in words(text) if word not in _SIZES and not word.isdigit()]
    return float(bool(said) and all({word, word.removesuffix("s")} & _FOODS for word in said))


@open_slot_type
def eaten_thing(_ctx: Context, text: str) -> float:
    said = words(text) or ["nothing"]
    is_plain = not (HEDGES - {"some", "half"}).intersection(said) and not {"i", "took"} & set(said)
    is_one_clause = not re.search(r"[,;.!?\n]", text) and said[0] not in ("and", "then")
    return float(
        len(said) <= MAX_FOOD_WORDS and is_plain and is_one_clause and _NOT_FOOD.isdisjoint(said)
    )


@slot_type
def some_water(_ctx: Context, text: str) -> float:
    said = [word for word in words(text) if word not in _SIZES and not _QUANTITY.fullmatch(word)]
    rest = [word for word in said if word != "water"]
    return float(rest != said and all({word, word.removesuffix("s")} & _VESSELS for word in rest))


@slot_type
def water_in_view(ctx: Context, text: str) -> float:
    """A reminder to drink has rung, with nothing else beside it."""
    return _need_in_view(ctx, text, "water")


@slot_type
def time_asleep(_ctx: Context, text: str) -> float:
    plain = _ROUGHLY.sub("", text.lower())
    try:
        return float(bool(_SLEEP.fullmatch(plain) or read_duration(plain)))
    except ImpossibleTime:
        return 0.0


@slot_type
def exercise(_ctx: Context, text: str) -> float:
    *before, last = words(text) or [""]
    is_sized = all(w in _SIZES or w in _BEFORE_EXERCISE or _DISTANCE.fullmatch(w) for w in before)
    return float(is_sized and last in _EXERCISE)


@slot_type
def meal_in_view(ctx: Context, text: str) -> float:
    """A reminder to eat has rung, with nothing else beside it."""
    return _need_in_view(ctx, text, "food")


def _need_in_view(ctx: Context, text: str, need: str) -> float:
    things = () if text else schedule.REMINDERS.match(ctx, "").things
    return float(bool(things) and all(t.ringing and need_in(t.label) == need for t in things))


@reader
def past_deed(ctx: Context, heard: Heard) -> list[Call]:
    """In loose words, the time may stand anywhere. One that can't be read is asked about."""
    when = longest_fit(ctx, "past_time", heard.whole)
    is_dated = not when and not _NOT_NOW.isdisjoint(words(heard.whole))
    return [heard.call.having(when=when, sure=not is_dated)]


@reader
def own_deed(_ctx: Context, heard: Heard) -> list[Call]:
    """Ask first where the words before may make it untrue of them, or of now."""
    call, before = heard.call, set(words(heard.before))
    if call.op == "care.log":
        # "But I feel rough" or "gonna start work" takes nothing back, as it might of a task.
        call = call.having(sure=_SECOND_THOUGHTS.isdisjoint(words(heard.after)[:NEAR_WORDS]))
    is_dated = _NOT_NOW & before and not call.args.get("when")
    is_denied = _TAKEN_BACK.intersection(words(heard.before)[-1:])
    if not (before & (_NOT_MINE | _NOT_SO) or is_dated or is_denied):
        return [call]
    if not call.op.startswith("care."):
        return [call.having(sure=False)]
    told = {name: call.args.get(name, "") for name in ("need", "which", "when")}
    return [Call("care.check", told | {"skipped": call.op == "care.skip"})]
