"""`[calendars]`: a name for each, and its address or file."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field, RootModel, SecretStr, ValidationInfo, field_validator

from tools.sections import key_of, section

# More than anyone ticks in a calendar app, and it bounds a round of fetching.
MOST_CALENDARS = 30


@section("calendars")
class Calendars(RootModel[dict[str, SecretStr]]):
    """An address is as good as a password, so it is kept from every log and reply."""

    model_config = ConfigDict(frozen=True)

    root: dict[str, SecretStr] = Field(default_factory=dict, max_length=MOST_CALENDARS)
    """A calendar's ICS address, or its path. A relative one starts beside `config.toml`."""

    @field_validator("root", mode="before")
    @classmethod
    def _sources(cls, table: object, info: ValidationInfo) -> object:
        if not isinstance(table, dict):
            return table
        folder = info.context.parent if isinstance(info.context, Path) else Path()
        sources = {}
        for name, written in table.items():
            if not isinstance(written, str):
                raise ValueError(f'write each as one line, such as {name} = "https://…"')
            try:
                sources[key_of(name)] = source_of(written, folder)
            except ValueError as error:
                raise ValueError(f"{name} {error}") from None
        return sources


def source_of(written: str, folder: Path) -> str:
    """An http or https address, or a whole path. A relative one starts from `folder`."""
    text = written.strip().strip("<>")
    if not text:
        raise ValueError("is empty")
    if not re.match(r"[a-z]+://", text, re.IGNORECASE):
        return str((folder / os.path.expanduser(text)).absolute())  # noqa: PTH111
    address = re.sub(r"^webcals?:", "https:", text, flags=re.IGNORECASE)
    try:
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.geturl()
    except ValueError:
        pass
    raise ValueError("isn't an https://, http:// or webcal:// address, or the path of a file")
