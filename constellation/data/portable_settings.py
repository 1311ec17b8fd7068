"""The part of `config.toml` that goes into an export: all but what opens an account."""

import json
import re
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from constellation.config import ConfigError, load_settings
from constellation.config_text import toml_in
from constellation.home import Home
from tools.saving import write_whole
from tools.sections import key_of

# A calendar's address is its password. A server's command has keys anywhere in it, and is a
# program that importing a file must not set running.
_PRIVATE_SECTIONS = ("calendars", "mcp_servers")
_SECRET_NAME = re.compile(r"(?:^|_)(?:keys?|token|secret|password|headers|env)$")
_ADDRESS_WITH_SECRET = re.compile(r"://\S*[@?]")


def gathered(home: Home) -> tuple[dict[str, Any], list[str]]:
    """The settings, and the names of those that were left out."""
    left_out = ["the keys that `pattern setup` stored"] * home.keys_file.exists()

    def sifted(table: dict[str, Any], place: str) -> dict[str, Any]:
        kept = {}
        for key, value in table.items():
            if isinstance(value, dict) and not _is_private(place + key):
                kept[key] = sifted(value, f"{place}{key}.")
            elif _is_private(place + key) or _ADDRESS_WITH_SECRET.search(str(value)):
                left_out.append(place + key)
            else:
                kept[key] = value
        return kept

    try:
        written = tomllib.loads(_text(home))
    except (ValueError, RecursionError, OSError):
        return {}, [*left_out, "all of config.toml, which isn't valid TOML"]
    # TOML has times of its own, and each setting reads them as text too.
    return json.loads(json.dumps(sifted(written, ""), default=str)), left_out


def adopt(home: Home, settings: dict[str, Any]) -> None:
    """Add those that this home doesn't set. Raises `ConfigError`, and then changes nothing."""
    try:
        document = tomlkit.parse(_text(home))
        known = {key_of(key) for key in document}
        new = {k: v for k, v in settings.items() if key_of(k) not in known and not _is_private(k)}
        document.update(sorted(new.items(), key=lambda item: isinstance(item[1], dict)))
    except TOMLKitError as error:
        raise ConfigError(f"They can't be written to {home.config_file} ({error}).") from None
    if new:
        with TemporaryDirectory(dir=home.data_folder) as folder:
            trial = Path(folder) / "the export's settings"
            trial.write_text(tomlkit.dumps(document), encoding="utf-8")
            try:
                load_settings(home, trial)
            except ConfigError as fault:
                raise ConfigError(str(fault).replace(f"{folder}/", "")) from None
        write_whole(home.config_file, tomlkit.dumps(document))


def _is_private(name: str) -> bool:
    name = key_of(name)
    return name in _PRIVATE_SECTIONS or bool(_SECRET_NAME.search(name.rpartition(".")[2]))


def _text(home: Home) -> str:
    return toml_in(home.config_file) if home.config_file.exists() else ""
