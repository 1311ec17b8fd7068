"""`[mcp_servers.NAME]`: a server whose tools some of the agents may use."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, RootModel, SecretStr, field_validator, model_validator

from tools.sections import Section, section


def _names(written: object) -> object:
    return written.replace(",", " ").split() if isinstance(written, str) else written


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]


class McpServer(Section):
    # A program to start, or else the address of one that speaks streamable HTTP.
    command: str | None = None
    args: tuple[str, ...] = ()
    env: dict[str, SecretStr] = Field(default_factory=dict)
    url: SecretStr | None = None
    headers: dict[str, SecretStr] = Field(default_factory=dict)
    agents: Names = ("pattern",)
    # Which of its tools to offer. Left out, all of them.
    tools: Names | None = None
    # Those that may run without the person's yes. A server's own word for that isn't taken.
    read_only: Names = ()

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
