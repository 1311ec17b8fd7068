"""Takes out of a result whatever belongs to an area that the caller may not see."""

from collections.abc import Set
from dataclasses import fields, is_dataclass
from datetime import date, datetime

from tools.areas import AREA, Area
from tools.reminders.medication import is_about_medication, names_in


class Hidden(Exception):
    """The nearest list leaves this item out."""


def sieved(value: object, visible: Set[Area]) -> object:
    """As plain JSON. Raises `Hidden` if none of it may be shown."""
    if is_dataclass(value):
        if getattr(value, AREA, None) not in (None, *visible):
            raise Hidden
        return {
            field.name: sieved(getattr(value, field.name), visible)
            for field in fields(value)
            if field.metadata.get(AREA) in (None, *visible)
        }
    if isinstance(value, list | tuple):
        return [kept for item in value for kept in _unless_hidden(item, visible)]
    if isinstance(value, dict):
        return {key: sieved(item, visible) for key, item in value.items()}
    if isinstance(value, str) and not may_show(value, visible):
        raise Hidden
    if isinstance(value, date):
        return value.isoformat("T", "seconds") if isinstance(value, datetime) else value.isoformat()
    return value


def may_show(text: str, visible: Set[Area]) -> bool:
    """A reminder, a task or a note about medication is health too."""
    return "health" in visible or not (is_about_medication(text) or names_in(text))


def _unless_hidden(item: object, visible: Set[Area]) -> list[object]:
    try:
        return [sieved(item, visible)]
    except Hidden:
        return []
