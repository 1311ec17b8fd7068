"""`[mcp_servers.NAME]`: a server whose tools some of the agents may use."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, RootModel, SecretStr, field_validator, model_validator

from tools.sections import Section, section


def _names(written: object) -> object:
    return written.replace(",", " ").split() if isinstance(written, str) else written


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]


class McpServer(Section):
    command: str | None = None
    """A program to start, in your home folder. It gets none of Pattern's keys."""
    args: tuple[str, ...] = ()
    """That program's arguments."""
    env: dict[str, SecretStr] = Field(default_factory=dict)
    """A variable for that program."""
    url: SecretStr | None = None
    """In place of `command`, the address of a streamable HTTP server. OAuth isn't supported."""
    headers: dict[str, SecretStr] = Field(default_factory=dict)
    """A header to send to that address."""
    agents: Names = ("pattern",)
    """Who gets its tools."""
    tools: Names | None = None
    """Which of its tools to offer. Unset, all. Each makes every request to the model larger."""
    read_only: Names = ()
    """Those that run without asking. Any other waits for your yes, whatever the server says."""

    @field_validator("agents")
    @classmethod
    def _in_lower_case(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name.lower().removeprefix("@") for name in names)

    @model_validator(mode="after")
    def _has_one_address(self) -> "McpServer":
        if (self.command is None) == (self.url is None):
            raise ValueError("it needs either a command or a url.")
        if self.url and not re.match(r"https?://[^/\s]", self.url.get_secret_value()):
            raise ValueError("its url should begin with https:// or http://.")
        return self


@section("mcp_servers")
class McpServers(RootModel[dict[str, McpServer]]):
    root: dict[str, McpServer] = Field(default_factory=dict)
