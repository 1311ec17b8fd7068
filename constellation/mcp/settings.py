"""`[mcp]`: what other programs may see and change."""

from typing import Annotated, get_args

from pydantic import BeforeValidator, model_validator

from tools.areas import Area
from tools.sections import Section, section


def _areas(written: object) -> object:
    if isinstance(written, str):
        written = written.replace(",", " ").split()
    if isinstance(written, bool) or not isinstance(written, list):
        raise ValueError(f"it should be a list of some of {', '.join(get_args(Area))}.")
    return [str(area).strip().lower() for area in written]


Areas = Annotated[frozenset[Area], BeforeValidator(_areas)]


@section("mcp")
class McpSettings(Section):
    # Code is there only if the person had it remembered, which is done for this purpose.
    read: Areas = frozenset({"tasks", "reminders", "notes", "code"})
    """The areas that other programs may see."""
    write: Areas = frozenset()
    """The areas that they may change. Each must be in `read` too."""

    @model_validator(mode="after")
    def _writes_only_what_it_reads(self) -> "McpSettings":
        if unread := self.write - self.read:
            raise ValueError(f"write has {', '.join(sorted(unread))}, so read needs it too.")
        return self
