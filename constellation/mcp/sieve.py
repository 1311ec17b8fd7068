"""Takes out of a result whatever belongs to an area that the caller may not see."""

from dataclasses import fields, is_dataclass
from datetime import date, datetime

from tools.areas import AREA
from tools.context import Context
from tools.meds.names import tells_of_medicine


class Hidden(Exception):
    """The nearest list leaves this item out."""


def sieved(ctx: Context, value: object) -> object:
    """As plain JSON. Raises `Hidden` if none of it may be shown."""
    if is_dataclass(value):
        visible = ctx.visible or ()
        if getattr(value, AREA, None) not in (None, *visible):
            raise Hidden
        return {
            field.name: sieved(ctx, getattr(value, field.name))
            for field in fields(value)
            if field.metadata.get(AREA) in (None, *visible)
        }
    if isinstance(value, list | tuple):
        return [kept for item in value for kept in _unless_hidden(ctx, item)]
    if isinstance(value, dict):
        return {key: sieved(ctx, item) for key, item in value.items()}
    if isinstance(value, str) and not may_show(ctx, value):
        raise Hidden
    if isinstance(value, date):
        return value.isoformat("T", "seconds") if isinstance(value, datetime) else value.isoformat()
    return value


def may_show(ctx: Context, text: str) -> bool:
    """A reminder, a task or a note about medication is health too."""
    return ctx.may_see("health") or not tells_of_medicine(ctx, text)


def _unless_hidden(ctx: Context, item: object) -> list[object]:
    try:
        return [sieved(ctx, item)]
    except Hidden:
        return []
