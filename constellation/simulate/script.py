"""Reads a simulation script: JSON Lines, as docs/simulate.md describes."""

import json
from collections.abc import Iterator
from datetime import datetime, time
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from constellation.config import Settings
from memory.errors import PatternError

# Ten years of heavy use is about 25 MB.
MAX_SCRIPT_BYTES = 100 * 2**20
# Arithmetic on dates needs room on both sides.
YEARS = range(1900, 3000)


class ScriptError(PatternError):
    def __init__(self, line: int, fault: str) -> None:
        super().__init__(f"Line {line} of the script: {fault}.")


def _iso_time(value: object) -> datetime:
    try:
        at = datetime.fromisoformat(value.strip().upper() if isinstance(value, str) else "")
    except ValueError:
        raise ValueError("must be a real ISO 8601 time, such as 2027-03-02T09:00") from None
    if at.year not in YEARS:
        raise ValueError(f"must lie between the years {YEARS[0]} and {YEARS[-1]}")
    return at


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, data: object) -> object:
        return {_lower(k): v for k, v in data.items()} if isinstance(data, dict) else data


class NewPerson(_Strict):
    zone: str | None = None
    locale: str | None = None
    day_starts: time | None = None

    @model_validator(mode="before")
    @classmethod
    def _as_in_the_config(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        given = {k: v for k, v in data.items() if k in cls.model_fields and v is not None}
        return data | Settings(**given).model_dump(include=set(given))


class Step(_Strict):
    at: Annotated[datetime, BeforeValidator(_iso_time)]
    new: NewPerson | None = None
    say: str | None = None
    call: str | None = None
    args: dict[str, Any] | None = None
    power: Annotated[Literal["off", "on"] | None, BeforeValidator(_lower)] = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> "Step":
        if sum(part is not None for part in (self.new, self.say, self.call, self.power)) > 1:
            raise ValueError("a line takes at most one of new, say, call and power")
        if self.args is not None and self.call is None:
            raise ValueError("args goes with call")
        return self


def parse(raw: bytes) -> Iterator[tuple[int, Step]]:
    """Every step with its line number. A fault anywhere is found before anything is played."""
    if len(raw) > MAX_SCRIPT_BYTES:
        raise PatternError(f"The script is larger than {MAX_SCRIPT_BYTES // 2**20} MB.")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        raise ScriptError(raw.count(b"\n", 0, error.start) + 1, "it isn't UTF-8 text") from error
    # Not splitlines(), which also splits at characters that a JSON string may hold.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    # Read twice, since the steps would take ten times the memory of their lines.
    for _ in _steps(lines):
        pass
    return _steps(lines)


def _steps(lines: list[str]) -> Iterator[tuple[int, Step]]:
    return ((number, _step(number, line)) for number, line in enumerate(lines, 1) if line.strip())


def _step(number: int, line: str) -> Step:
    try:
        data = json.loads(line)
    except json.JSONDecodeError as error:
        raise ScriptError(number, f"it isn't JSON ({error.msg}, column {error.colno})") from error
    except (RecursionError, ValueError) as error:
        raise ScriptError(number, "it is nested too deeply, or holds too long a number") from error
    if not isinstance(data, dict):
        raise ScriptError(number, "each line must be one JSON object")
    try:
        return Step.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ascii(".".join(map(str, fault["loc"]))[:60]) if fault["loc"] else ""
        reason = {"missing": "is missing", "extra_forbidden": "isn't a known key"}.get(
            fault["type"]
        )
        reason = reason or fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise ScriptError(number, f"{key} {reason}".strip().rstrip(".")) from error
