"""The everyday needs: the words that go with each, and how each is spoken of."""

from dataclasses import dataclass

from tools.care.tables import Need
from tools.words import gist


@dataclass(frozen=True)
class Wording:
    # Completes "I have no record of …".
    noun: str
    # A reminder or a task made only of these words is this need and nothing more.
    words: str
    credit: tuple[str, ...]


NEEDS: dict[Need, Wording] = {
    "water": Wording(
        "water",
        "drink water hydrate glass sip",
        ("Every glass counts.", "Good. That helps more than it seems.", "Nicely done."),
    ),
    "food": Wording(
        "food",
        "eat food lunch breakfast dinner snack meal something",
        ("Eating counts as an achievement.", "Fuel is in. Good.", "That's you looked after."),
    ),
    "movement": Wording(
        "movement",
        "walk run jog stretch exercise workout yoga gym swim",
        ("Any moving counts.", "Good for you.", "Your body says thanks."),
    ),
    "sleep": Wording(
        "sleep", "nap", ("Thanks for telling me.", "Today can be whatever size fits that.")
    ),
    "washing": Wording(
        "a wash",
        "shower bath brush teeth",
        ("That's a lot of small steps, and you did them all.", "That counts.", "Well done, truly."),
    ),
}
_GOING = gist("go take get quick short")
_MEALS = gist("breakfast lunch dinner")


def need_in(text: str) -> Need | None:
    """The need that "drink some water" or "go for a walk" is. "Walk the dog" is none."""
    meaning = gist(text) - _GOING - {"some"}
    fitting = (need for need, wording in NEEDS.items() if meaning <= gist(wording.words))
    return next(fitting, None) if meaning else None


def is_met_by(label: str, need: Need, detail: str) -> bool:
    """Whether what was logged is the thing so named: a run is not yoga, nor breakfast lunch."""
    if need_in(label) != need:
        return False
    if need == "food":
        return not gist(detail) & _MEALS or gist(label) & _MEALS <= gist(detail)
    return need == "water" or bool(gist(label) & gist(detail) - _GOING)
