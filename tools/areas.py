"""The parts of a life that an operation can show or change. Programs are let in part by part."""

from typing import Literal

Area = Literal[
    "tasks", "reminders", "notes", "health", "money", "people", "blocks", "messages", "code"
]

# A result's field that strays from its operation's area says so: `field(metadata={AREA: …})`.
# An item in a list does it with an attribute of this name.
AREA = "area"
