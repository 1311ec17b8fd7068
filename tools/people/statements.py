"""Reads what a sentence says of someone: a yearly date, who they are, or what is coming up."""

import re
from contextlib import suppress
from datetime import date

from tools.calls import Call
from tools.context import Context
from tools.people import circle, names
from tools.when import Frame, ImpossibleTime, find, read
from tools.words import HEDGES, words

# Longer than this, it is a story.
MAX_CHARS = 300
# A pasted list of a few dozen birthdays.
MAX_RUN_CHARS = 2000
MAX_EVENT_WORDS = 4

REMEMBRANCE = "remembrance day"
HARD = names.listed("hard_happenings")
_HAPPENINGS = names.listed("happenings") | HARD


def _any_of(*forms: str) -> list[re.Pattern[str]]:
    return [re.compile(form, re.IGNORECASE) for form in forms]


_WHO = r"(?P<who>(?:[\w'’.-]+,? ){0,4}?[\w'’.-]+?)"
_NAME = r"(?P<name>(?:[\w'’.-]+ ){0,2}?[\w'’.-]+?)"
_WHAT = (
    r"(?:\d+(?:st|nd|rd|th) )?(?P<what>birthday|b-?day|dob|date of birth|(?:name|gotcha) day"
    r"|(?:(?:wedding|work|sobriety|sober|death|adoption) )?anniversary)"
)
_IS = r"(?:['’]s|\s*[,:=–-]| is(?: actually)?| falls| was)?"
_SAVE = r"(?:(?:save|add|store|set|log|note|remember|don['’]?t (?:let me )?forget)(?: that)?,? )?"
_DATES = _any_of(
    rf"{_SAVE}(?:it['’]?s |it is )?(?:{_WHO} )??{_WHAT}{_IS} (?:as |for )?(?P<when>.+)",
    rf"{_WHO} (?:turns|is turning|will be|turned) (?P<age>\d{{1,3}}) (?P<when>.+)",
    rf"{_WHO} was born (?P<when>.+)",
    rf"(?P<when>.+?) is {_WHO} {_WHAT}",
    rf"(?:the )?anniversary of {_WHO} (?P<what>death|passing){_IS} (?P<when>.+)",
    rf"{_WHO} (?P<what>died|passed away) on (?P<when>.+ \d{{4}})",
    r"(?P<who>we) (?:got|were) (?P<what>married) (?P<when>.+)",
)
_SPELLED = dict.fromkeys(["bday", "dob", "date of birth", ""], "birthday")
_SPELLED |= dict.fromkeys(
    ["death", "passing", "death anniversary", "died", "passed away"], REMEMBRANCE
)
_SPELLED |= dict.fromkeys(["married", "wedding anniversary"], "anniversary")
_DIED = ("died", "passed away")
_OCCASION = re.compile(rf"{_WHO} {_WHAT}", re.IGNORECASE)
# Where the next person's date begins: "…and Omar's is 9 July".
_NEXT_DATE = re.compile(
    r"\s*[;\n]\s*|(?:,? and|[,.]) (?!(?:s?he|it|that)['’]?s )(?=(?:my )?[^\W\d]+(?: [^\W\d]+)?"
    r"(?:['’]s |s (?:is|birthday|bday)\b))",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(
    r"[;!]|[,.] (?!\d)| (?:and|so|but|btw|don['’]?t|do not|please|i|every year|each year)\b", re.I
)
_NO_ONE_DAY = re.compile(
    r"^(?:in|around|sometime)\b|\bweek(?:end)?\b(?<!day week)|\bmonth\b|\b(?:early|late|mid|end)\b"
    r"|^(?:next|this) (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|year)",
    re.IGNORECASE,
)
_NAMINGS = _any_of(
    rf"{_WHO} (?:is (?:called|named)|(?P<owned>name is)) {_NAME}",
    rf"{_NAME}(?: is|['’]s) (?P<who>(?:my|our) [\w' -]+)",
    rf"(?P<who>(?:my|our) [\w -]+?) is (?P<bare>){_NAME}",
)
_NEWLY = re.compile(r"(?<=\bmy) new\b|(?<=\bis) now\b| now$", re.IGNORECASE)
_NICKNAMINGS = _any_of(
    rf"(?P<nickname>[\w'’ -]+?) is (?:short for|a nickname for|the same (?:person )?as) {_WHO}",
    rf"{_WHO} (?:goes by|is (?:also )?known as|aka|(?P<owned>nickname is)) (?P<nickname>[\w'’ -]+)",
    r"(?:i|we|everyone) calls? (?P<who>(?:my )?\w+) [\"“](?P<nickname>[\w'’ -]+)[\"”]?",
)
_THEIR = r"(?:(?:an?|his|her|their|the|some) )?"
_COMING = _any_of(
    rf"{_WHO}(?: has(?: got)?|['’]s got| is having|['’]s having| is going (?:in )?for"
    rf"| is sitting| is taking| is running| is giving| is doing| starts| is starting| gets)"
    rf" {_THEIR}(?P<what>.+)",
    r"(?P<owned>)(?P<who>(?:[\w'’.-]+ ){0,4}?[\w'’.-]+?(?:s|s['’])) (?P<what>.+)",
    rf"{_WHO} (?P<what>(?:is moving|moves)(?: house)?|graduates|is graduating)",
)
_DANGLING = re.compile(
    r"(?: (?:is|are|now|on|for|to|coming up|(?:has |got |was )?(?:been )?(?:moved|pushed)))+$", re.I
)
_CALLED_OFF = re.compile(r" (?:is|was|got|has been) (?:cancell?ed|called off)$", re.IGNORECASE)
_CLAUSES = re.compile(r"[;!\n]|[,.] (?!\d)| (?:and|but|so) ", re.IGNORECASE)


def _readings(forms: list[re.Pattern[str]], text: str) -> list[dict[str, str | None]]:
    return [found.groupdict() for form in forms if (found := form.fullmatch(text))]


def _is_someone(ctx: Context, who: str, *, any_relation: bool = False) -> bool:
    return bool(names.read(who, any_relation=any_relation) or circle.matching(ctx, who))


def as_occasion(what: str) -> str:
    plain = " ".join(words(what))
    return _SPELLED.get(plain, " ".join(what.lower().split()))


def yearly_day(text: str, frame: Frame) -> date | None:
    """One day, and not "in March". Raises `ImpossibleTime`."""
    is_a_month = re.fullmatch(
        r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*", text, re.I
    )
    found = None if is_a_month or _NO_ONE_DAY.search(text) else read(text, frame)
    return found.day if found and not found.repeat else None


def date_in(ctx: Context, text: str) -> Call | None:
    for found in _readings(_DATES, text.strip(" .!")):
        who, what = found["who"] or "my", found.get("what") or ""
        who = names.owner(who) if what and what.lower() not in _DIED else who
        who = names.one_of_a_couple(who) if as_occasion(what) == "anniversary" else who
        is_own = names.is_own(who)
        who = "" if is_own else who
        when = _AFTERTHOUGHT.split(found["when"] or "")[0].strip()
        if not is_own and not _is_someone(ctx, who, any_relation=True):
            continue
        # A date that can't be is still meant as one, and the operation says what is wrong.
        with suppress(ImpossibleTime):
            if yearly_day(when, ctx.frame) is None:
                continue
        age = {"turns": int(years)} if (years := found.get("age")) else {}
        return Call("person.date", {"who": who, "what": as_occasion(what), "when": when, **age})
    return None


def dates_in(ctx: Context, text: str) -> list[tuple[str, Call | None]]:
    """Each part of a run of dates, and its call. Empty unless it opens with one."""
    first, *rest = _NEXT_DATE.split(text.strip()) if len(text) <= MAX_RUN_CHARS else [""]
    opening = date_in(ctx, first) if rest and len(first) <= MAX_CHARS else None
    if opening is None:
        return []
    found: list[tuple[str, Call | None]] = [(first, opening)]
    for part in filter(None, rest):
        # "Omar's is 9 July" is of the same kind as the first.
        whole = re.sub(r"(['’]s|s(?= is)) ", rf"\1 {opening.args['what']} ", part, count=1)
        calls = (date_in(ctx, each) for each in (part, whole) if len(part) <= MAX_CHARS)
        found.append((part, next(filter(None, calls), None)))
    return found


def occasion_in(ctx: Context, title: str) -> tuple[str, str] | None:
    """Whose and what, if a title is no more than "Mum's birthday"."""
    found = _OCCASION.fullmatch(title) if len(title) <= MAX_CHARS else None
    if found is None:
        return None
    who = "" if names.is_own(found["who"]) else names.owner(found["who"])
    is_known = not who or _is_someone(ctx, who, any_relation=True)
    return (who, as_occasion(found["what"])) if is_known else None


def naming_in(ctx: Context, text: str) -> Call | None:
    text, is_new = _NEWLY.subn("", text.strip(" .!"))
    for found in _readings(_NAMINGS, text):
        who = names.owner(found["who"] or "") if found.get("owned") else found["who"] or ""
        kin, typed = names.read(who), found["name"] or ""
        # "My sister is Jo" and "Jo is my sister", but not "my sister is lovely".
        is_plain = found.get("bare") is None or typed.istitle() or circle.matching(ctx, typed)
        if kin and kin.relation and not kin.name and is_plain and names.as_name(typed.split()):
            call = Call("person.name", {"who": typed, "relation": kin.relation})
            return call.having(instead=True) if is_new and names.is_sole(kin.relation) else call
    for found in _readings(_NICKNAMINGS, text):
        who = names.owner(found["who"] or "") if found.get("owned") else found["who"] or ""
        if _is_someone(ctx, who) and names.as_name((found["nickname"] or "").split()):
            return Call("person.name", {"who": who, "nickname": found["nickname"]})
    return None


def happening_in(ctx: Context, text: str) -> Call | None:
    said = set(words(text))
    if said.isdisjoint(_HAPPENINGS | {"moving", "moves", "graduates", "graduating", "first"}):
        return None
    for clause in (part.strip(" .") for part in _CLAUSES.split(text)):
        rest, when = _CALLED_OFF.sub("", clause), ""
        if rest == clause or not said.isdisjoint(["on", "tomorrow"]):
            try:
                timed = find(rest, ctx.frame)
            except ImpossibleTime:
                continue
            at = timed and not timed.repeat and (timed.at or timed.day)
            if rest == clause and not at:
                continue
            when = at.isoformat() if at and rest == clause else ""
            rest = timed.rest if timed else rest
        if call := _happening(ctx, _DANGLING.sub("", rest)):
            return call.having(when=when)
    return None


def _happening(ctx: Context, text: str) -> Call | None:
    for found in _readings(_COMING, re.sub(r"^it['’]?s ", "", text, flags=re.IGNORECASE)):
        who, what = found["who"] or "", found["what"] or ""
        who = who if found.get("owned") is None else names.owner(who)
        what = re.sub(r"(?i)^(?:is moving|moves)\b.*", "move", what)
        what = re.sub(r"(?i)^(?:is )?graduat.*", "graduation", what)
        said = words(re.split(r" (?:at|with|for|in) ", what)[0].replace("first day", "firstday"))
        is_plain = HEDGES.isdisjoint(words(what)) and {"was", "is"}.isdisjoint(words(what))
        is_one = 0 < len(said) <= MAX_EVENT_WORDS and said[-1] in _HAPPENINGS
        if is_plain and is_one and "me" not in words(what) and _is_someone(ctx, who):
            return Call("person.event", {"who": who, "what": what})
    return None


def read_all(ctx: Context, text: str) -> Call | None:
    if len(text) > MAX_CHARS or text.rstrip().endswith("?"):
        return None
    return date_in(ctx, text) or naming_in(ctx, text) or happening_in(ctx, text)
