"""Settings, from `config.toml` and `PATTERN_*` variables. A mistake is named with its place."""

import os
import reprlib
import tomllib
from dataclasses import dataclass
from datetime import time
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from agents.model.settings import ModelSettings
from constellation import spellings
from constellation.config_sections import ConfigError as ConfigError
from constellation.config_sections import read_section
from constellation.config_text import toml_in
from constellation.home import Home
from memory.blocks.catalogue import Limits
from memory.embedders import EmbedderChoice, EmbedderKind
from tools.sections import S, key_of, section_in

VARIABLE_PREFIX = "PATTERN_"
# These are read elsewhere.
OTHER_VARIABLES = ("PATTERN_HOME", "PATTERN_MODEL", "PATTERN_MODEL_URL")
# Natural guesses at a key that are spelt too differently for a close match to find.
GUESSES = {
    "timezone": "zone",
    "time_zone": "zone",
    "tz": "zone",
    "language": "locale",
    "notifications": "desktop_notifications",
    "quiet_hours": "quiet_from",
    "quiet_start": "quiet_from",
    "quiet_end": "quiet_until",
    "quiet_to": "quiet_until",
}

TimeOfDay = Annotated[time, BeforeValidator(spellings.time_of_day)]
Switch = Annotated[bool, BeforeValidator(spellings.switch)]
Size = Annotated[int, BeforeValidator(spellings.size)]
LogLevel = Literal["debug", "info", "warning", "error"]


class Settings(BaseSettings):
    """What the person chose. None means that Pattern detects it."""

    model_config = SettingsConfigDict(extra="forbid", frozen=True)

    zone: Annotated[str | None, BeforeValidator(spellings.zone)] = None
    """An IANA time zone, such as "Europe/London". Detected if unset."""
    locale: Annotated[str | None, BeforeValidator(spellings.locale)] = None
    """Such as "en_GB". It decides the order of day and month. Detected if unset."""
    country: Annotated[str | None, BeforeValidator(spellings.country)] = None
    """A two-letter code such as "GB", for the crisis and poison lines. Detected if unset."""
    day_starts: TimeOfDay = time(4)
    """Until this time, "tomorrow" still means after you have slept."""
    quiet_from: TimeOfDay = time(22)
    """Nudges and nagging rest from this time. A reminder set for the night still rings."""
    quiet_until: TimeOfDay = time(8)
    """Nudges and nagging resume at this time."""
    nudges_per_day: Annotated[int, BeforeValidator(spellings.small_count)] = 3
    """The most messages a day that you didn't ask for. Reminders don't count."""
    desktop_notifications: Switch = True
    """Raise a desktop notification for each reminder."""
    show_medication_names: Switch = False
    """Name medicines in notifications, status lines, reviews and exported calendars."""
    current_state_limit: Size = Limits.current_state
    """The characters that the block `current_state` holds, up to 10,000."""
    active_context_limit: Size = Limits.active_context
    """The characters that the block `active_context` holds, up to 10,000."""
    bond_evolution_limit: Size = Limits.bond_evolution
    """The characters that the block `bond_evolution` holds, up to 10,000."""
    working_block_limit: Size = Limits.working
    """The characters that each working block holds, up to 10,000."""
    working_blocks_in_view: Size = Limits.in_view
    """How many working blocks may be loaded or pinned at once."""
    log_level: Annotated[LogLevel, BeforeValidator(spellings.log_level)] = "info"
    """`debug`, `info`, `warning` or `error`. No level logs what you wrote."""
    embedder: Annotated[EmbedderKind, BeforeValidator(spellings.embedder)] = "default"
    """What searches by meaning: `default`, `sentence-transformers`, `ollama`, `openai` or `off`.
    Only `default` also helps to understand messages."""
    embedder_model: Annotated[str | None, BeforeValidator(spellings.name)] = None
    """A model's name, or the folder that holds it. Unset, the embedder's own."""
    embedder_url: Annotated[str | None, BeforeValidator(spellings.url)] = None
    """The server, for `ollama` and `openai`. Unset, Ollama's usual address."""
    embedder_key: Annotated[SecretStr | None, BeforeValidator(spellings.name)] = None
    """That server's key, if it needs one."""
    # Those of the file's [sections] that it has, by name.
    sections: dict[str, BaseModel] = {}

    def section(self, model: type[S]) -> S:
        return section_in(self.sections, model)

    @property
    def embedder_choice(self) -> EmbedderChoice:
        key = self.embedder_key.get_secret_value() if self.embedder_key else None
        return EmbedderChoice(self.embedder, self.embedder_model, self.embedder_url, key)

    @property
    def block_limits(self) -> Limits:
        return Limits(
            self.current_state_limit,
            self.active_context_limit,
            self.bond_evolution_limit,
            self.working_block_limit,
            self.working_blocks_in_view,
        )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # load_settings gathers the rest, because it has to remember where each value came from.
        return (init_settings,)


KEYS = [name for name in Settings.model_fields if name != "sections"]


@dataclass(frozen=True)
class _Entry:
    value: object
    # Such as "zone in /home/sam/config.toml" or "The variable PATTERN_ZONE".
    place: str


def load_settings(home: Home, file: Path | None = None) -> Settings:
    """Read the home's settings. A variable wins over the file. Raises `ConfigError`."""
    entries = _from_file(file or home.config_file) | _from_variables()
    if os.environ.get("PATTERN_MODEL") or os.environ.get("PATTERN_MODEL_URL"):
        entries["sections"] = _with_the_model_of_the_variables(entries.get("sections"))
    try:
        return Settings.model_validate({name: entry.value for name, entry in entries.items()})
    except ValidationError as error:
        first = error.errors()[0]
        entry = entries[str(first["loc"][0])]
        shown = reprlib.repr(entry.value) if isinstance(entry.value, str) else entry.value
        reason = first["msg"].removeprefix("Value error, ")
        raise ConfigError(f"{entry.place} is {shown}, {reason}") from None


def _with_the_model_of_the_variables(entry: _Entry | None) -> _Entry:
    sections = dict(entry.value) if entry and isinstance(entry.value, dict) else {}
    try:
        sections["model"] = section_in(sections, ModelSettings).under(os.environ)
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise ConfigError(f"The variable PATTERN_MODEL_URL can't be used: {reason}") from None
    return _Entry(sections, entry.place if entry else "")


def _from_file(path: Path) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    sections: dict[str, BaseModel] = {}
    for key, value in _read_toml(path).items():
        name = key_of(key)
        if isinstance(value, dict):
            sections[name] = read_section(name, value, path)
            entries["sections"] = _Entry(sections, str(path))
            continue
        if name == "model":
            raise ConfigError(f"{path} names a model at the top; put name = … under [model].")
        if name not in KEYS:
            meant = _setting_like(name, spellings.LOOSE_MATCH)
            known = ", ".join(KEYS)
            advice = f"did you mean {meant}?" if meant else f"the settings are {known}."
            raise ConfigError(f"{path} has an unknown setting {reprlib.repr(key)}; {advice}")
        if name in entries:
            raise ConfigError(f"{path} sets {name} twice; keep one of the two lines.")
        entries[name] = _Entry(value, f"The setting {key} in {path}")
    return entries


def _from_variables() -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    for variable, value in os.environ.items():
        if not variable.startswith(VARIABLE_PREFIX) or variable in OTHER_VARIABLES or not value:
            continue
        name = variable.removeprefix(VARIABLE_PREFIX).lower()
        if name in KEYS:
            entries[name] = _Entry(value, f"The variable {variable}")
        # Other programs use the prefix too, and their variables must not stop a reminder.
        elif meant := _setting_like(name, spellings.TIGHT_MATCH):
            raise ConfigError(
                f"The variable {variable} isn't a setting; "
                f"did you mean {VARIABLE_PREFIX}{meant.upper()}?"
            )
    return entries


def _setting_like(name: str, likeness: float) -> str | None:
    return GUESSES.get(name) or spellings.closest(name, KEYS, likeness)


def _read_toml(path: Path) -> dict[str, object]:
    try:
        text = toml_in(path)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise ConfigError(f"Pattern can't read {path} ({error.strerror}).") from error
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ConfigError(f"{path} has brackets that are nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(
            f'{path} isn\'t valid TOML: {error}; a line should look like day_starts = "4:00".'
        ) from None
    except ValueError:
        raise ConfigError(f"{path} has a number with too many digits.") from None
