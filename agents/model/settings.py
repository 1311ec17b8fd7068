"""`[model]`: which language model answers, what stands in for it, and its limits."""

import re
from collections.abc import Mapping
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field

from tools.sections import Section, section

# The prefixes of the names that `pattern setup` offers, and who is sent the words.
PROVIDERS = {
    "anthropic": "Anthropic",
    "openai": "OpenAI",
    "google": "Google",
    "openrouter": "OpenRouter",
}
_OLLAMA_PORT = 11434
OLLAMA = f"http://localhost:{_OLLAMA_PORT}/v1"


def address(url: str | None) -> str | None:
    """A server's base address, however much of the path was given."""
    if not url or not url.strip():
        return None
    url = re.sub(r"^(?=[\w.-]+:\d)", "http://", url.strip())
    found = re.fullmatch(r"(https?://[^\s/@]+)(/\S*)?", url, re.IGNORECASE)
    if not found:
        raise ValueError(f'it isn\'t an address such as "{OLLAMA}".')
    path = (found[2] or "").rstrip("/").removesuffix("/chat/completions")
    return found[1] + (path or "/v1")


Address = Annotated[str | None, AfterValidator(address)]
Name = Annotated[str, AfterValidator(str.strip)]


class ModelChoice(Section):
    """With a `url`, the name is that server's. Without, it is a name that pydantic-ai knows."""

    name: Name = ""
    """A pydantic-ai name that starts with `anthropic:`, `openai:`, `google:`, `openrouter:` or
    `ollama:`. With `url`, that server's own name for the model."""
    url: Address = None
    """An OpenAI-compatible chat-completions server, such as Ollama, llama.cpp or vLLM."""

    @property
    def provider(self) -> str:
        """The three OpenAI prefixes, for one, share a key."""
        return "" if self.url else self.name.partition(":")[0].partition("-")[0]

    @property
    def key_name(self) -> str:
        """A server's key is kept under its address, so that it can't be sent to another."""
        return self.url or self.provider

    @property
    def is_on_this_machine(self) -> bool:
        host = urlsplit(self.url or "").hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    @property
    def is_relayed(self) -> bool:
        """Ollama passes a request for "gemma4:cloud" or "gpt-oss:120b-cloud" on to its makers."""
        return bool(self.url and re.search(r":(?:.*-)?cloud$", self.name))

    @property
    def place(self) -> str:
        """Completes "sent to …"."""
        if self.is_relayed:
            return "Ollama's cloud"
        if self.url:
            return f"the model server at {urlsplit(self.url).hostname}"
        return PROVIDERS.get(self.provider, self.provider)


Named = Annotated[ModelChoice, BeforeValidator(lambda v: {"name": v} if isinstance(v, str) else v)]


@section("model")
class ModelSettings(ModelChoice):
    fallback: Annotated[
        tuple[Named, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)
    ] = ()
    """Models to try in turn, each a name or a `{ name, url }`. A name with no provider's prefix is
    on the server at `url`. An `ollama:` one is on this machine, unless `url` is an Ollama's."""
    # Past half a minute, a person has moved on. A chat waits 120 seconds for any answer.
    turn_seconds: float = Field(default=30, gt=0, le=100)
    """The longest that one turn waits for models, all together."""
    # About 400 requests, several times a talkative day.
    tokens_per_day: int = Field(default=1_000_000, ge=0)
    """Past this many, Pattern goes without a model until your next day starts."""
    dollars_per_day: float = Field(default=2, ge=0)
    """The same, by estimated cost."""

    def choices(self, own: ModelChoice | None = None) -> list[ModelChoice]:
        """In the order in which they are tried, after an agent's `own`. Empty with no model."""
        if not self.name:
            return []
        name = self.name.removeprefix("ollama:") if self.url else self.name
        default = ModelChoice(name=name, url=self.url)
        listed = [own, default, *self.fallback]
        placed = (c if c.url else self._placed(c.name) for c in listed if c and c.name)
        return list(dict.fromkeys(placed))

    def _placed(self, name: str) -> ModelChoice:
        if name.startswith("ollama:"):
            # What is meant for Ollama must not go to some other server that `url` names.
            is_ollama = self.name.startswith("ollama:") or f":{_OLLAMA_PORT}/" in (self.url or "")
            url = self.url if is_ollama else None
            return ModelChoice(name=name.removeprefix("ollama:"), url=url or OLLAMA)
        choice = ModelChoice(name=name)
        is_hosted = ":" in name and choice.provider in PROVIDERS
        return choice if is_hosted else ModelChoice(name=name, url=self.url)

    def under(self, variables: Mapping[str, str]) -> "ModelSettings":
        """A model that the variables name is at their address, or else at its provider."""
        name, url = (variables.get(f"PATTERN_MODEL{end}", "").strip() for end in ("", "_URL"))
        given: dict[str, object] = {"name": name or self.name, "url": url}
        if not url:
            given = dict(self._placed(name)) if name else {}
        given["fallback"] = [c if c.url else self._placed(c.name) for c in self.fallback]
        return ModelSettings.model_validate(dict(self) | given)
