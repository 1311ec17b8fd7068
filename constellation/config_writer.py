"""Changes `config.toml` and keeps the person's comments, order and spelling."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from constellation.config_sections import ConfigError
from constellation.config_text import toml_in
from constellation.home import Home
from tools.saving import write_whole
from tools.sections import key_of


def set_values(home: Home, section: str | None, values: Mapping[str, object]) -> None:
    """Set keys under `[section]`, or at the top. A value of None removes its key."""
    path = home.config_file
    home.create()
    try:
        document = tomlkit.parse(toml_in(path) if path.exists() else "")
    except TOMLKitError as error:
        raise ConfigError(f"{path} isn't valid TOML ({error}), so I've left it alone.") from None
    table: Any = document
    if section:
        table = document.setdefault(_as_written(document, section), tomlkit.table())
        if not isinstance(table, Mapping):
            raise ConfigError(f"{path} has a line {section} = …, where [{section}] should be.")
    for key, value in values.items():
        if value is None:
            table.pop(_as_written(table, key), None)
        else:
            table[_as_written(table, key)] = value
    write_whole(path, tomlkit.dumps(document))


def _as_written(table: Mapping[str, Any], key: str) -> str:
    return next((written for written in table if key_of(written) == key), key)
