"""The two routines that everyone starts with. A routine of their own by the same name wins."""

from tools.routines.tables import Routine

_STARTERS = {
    "morning": (
        [
            "open the curtains",
            "drink some water",
            "brush your teeth",
            "get dressed",
            "eat something",
        ],
        ["drink some water", "eat something"],
    ),
    "evening": (
        [
            "put your keys and bag by the door",
            "lay out tomorrow's clothes",
            "brush your teeth",
            "put your phone on charge",
            "turn the lights down",
        ],
        ["put your phone on charge", "brush your teeth"],
    ),
}


def starters() -> list[Routine]:
    """Rows that are not stored until the person changes one."""
    return [
        Routine(name=name, steps=steps, low_steps=low) for name, (steps, low) in _STARTERS.items()
    ]
