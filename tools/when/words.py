"""The grammar's vocabulary, and the ways in which thumbs spell it."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _numbered(text: str, first: int) -> dict[str, int]:
    """Number comma-separated groups of synonyms."""
    groups = enumerate(text.split(","), first)
    return {word: number for number, group in groups for word in group.split()}


WEEKDAYS = _numbered(
    "monday mon, tuesday tue tues, wednesday wed weds, thursday thu thur thurs, friday fri,"
    "saturday sat, sunday sun",
    0,
)
PLURAL_WEEKDAYS = _numbered(
    "mondays, tuesdays, wednesdays, thursdays, fridays, saturdays, sundays", 0
)
MONTHS = _numbered(
    "january jan, february feb, march mar, april apr, may, june jun, july jul, august aug,"
    "september sep sept, october oct, november nov, december dec",
    1,
)
CARDINALS = _numbered(
    "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen,"
    "fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty",
    0,
) | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
ORDINALS = _numbered(
    "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth,"
    "thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth",
    1,
) | {"thirtieth": 30}

_VARIANTS = {
    "tomorrow": "tmrw tmr tmw tmrow tmoro tmro tomoz tomo tomoro tomorro tomorow tommorow tomm "
    "tommorrow tomrw tomorrw tommorro tomarrow tomorroe tomrrow tomororw 2moro 2morrow 2mrw 2moz",
    "today": "tdy 2day todya toady",
    "tonight": "tonite tnite tonght tonigt tonihgt 2nite 2night",
    "yesterday": "yday yesturday",
    "monday": "munday mondy monady",
    "tuesday": "teusday tusday tuseday tuesdy",
    "wednesday": "wensday wednsday wendsday wedensday wednseday wenesday wendesday wednesdy",
    "thursday": "thrusday thurday thursdy thirsday thusday",
    "friday": "firday fryday fridy",
    "saturday": "saterday saturdy satuday sterday",
    "sunday": "sundy",
    "january": "janurary",
    "february": "febuary feburary",
    "morning": "morn mornin mornign moring",
    "afternoon": "arvo aftn afternon",
    "evening": "evenin evning",
    "night": "nite nighttime",
    "weekend": "wknd wkend",
    "second": "sec",
    "seconds": "secs",
    "minute": "min mn minuet minit",
    "minutes": "mins minuets minuts mintues minites minutse",
    "hour": "hr",
    "hours": "hrs huors",
    "week": "wk",
    "weeks": "wks",
    "month": "mo mth",
    "months": "mos mths",
    "year": "yr",
    "years": "yrs",
    "oclock": "o'clock oclk",
    "until": "till til 'til untill",
    "through": "thru",
    "before": "b4",
    "next": "nxt",
    "every": "evry each",
    "at": "@",
    "around": "~ approx approximately roughly",
    "and": "&",
    "-": "– —",
    "forty": "fourty",
    "st": "saint",
    "christmas": "xmas",
}
SPELLINGS = {typed: word for word, variants in _VARIANTS.items() for typed in variants.split()}

# A time that follows one of these describes a thing: "the 6pm dinner", "my morning meds".
DETERMINERS = words("the a an my your his her our their some any no")

# A number that follows one of these is a name: "room 4", "version 2.30".
LABELS = words(
    "version v room flat apartment apt unit gate platform floor level chapter page pages verse "
    "section step number route bus size episode season psalm ratio score scored issue ticket"
)

# These often end a request, so only a long, bare number after one is a name: "invoice 1030".
NUMBERED = words(
    "invoice order quote estimate receipt bill cheque claim case form account policy contract job "
    "ref reference code extension ext flight locker box lot item bug pr po"
)

# A number that comes before one of these is an amount.
MEASURES = words(
    "% ° $ £ € percent mg mcg g kg lb lbs oz ml l cup cups tsp tbsp inch inches cm mm km k mile "
    "miles mph degrees dollars pounds euros quid bucks cents each x times people second seconds "
    "minute minutes hour hours day days week weeks month months year years"
)

# Words that can follow a finished time phrase, but not a number that counts something.
CONNECTIVES = words(
    "regarding to and or but so then that about re for with at on in by from until if when "
    "because as is was will would i i'm i'll im we you please pls plz thanks thx ok okay remind "
    "nudge ping tell can could instead too sharp ish around before after every starting except "
    "this next today tomorrow tonight morning afternoon evening night daily weekdays weekends "
    "everyday no nope wait actually sorry oops dont don't its it's they he she i've ive cuz coz "
    "bc cos lol ugh tho though otherwise gotta"
) | frozenset(WEEKDAYS)

# What a task often starts with, straight after its time: "Thursday 3 bring the forms".
ACTIONS = words(
    "bring call ring text email send take pick go get buy pay do make put feed leave check need"
)

# The last word of an address. Those of the second kind are everyday words too.
STREETS = words("street st road rd avenue ave lane terrace")
STREETS_OR_NOT = words("drive way close place square court")

# After these, a bare number or a holiday is far likelier to be a time than a thing.
ARRIVALS = words("back return leave meet start starts arrive it's its is be say due")
