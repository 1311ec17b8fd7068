"""The `[discord]` section. The bot's token is in the key store."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from tools.sections import Section, section


def _an_id(value: object) -> int:
    digits = str(value).strip()
    if not (digits.isascii() and digits.isdigit() and 15 <= len(digits) <= 20):
        raise ValueError(
            "it should be a Discord ID, a number of about 18 digits. With Developer Mode on in "
            "Discord, a right click offers to copy it."
        )
    return int(digits)


def target_name(written: str) -> str:
    """ "#Family Chat" is family-chat, as Discord would spell it."""
    return "-".join(written.lower().replace("_", " ").lstrip("# ").split())


Snowflake = Annotated[int, BeforeValidator(_an_id)]


@section("discord")
class Discord(Section):
    user: Snowflake | None = None
    """The ID of the one account that Pattern talks with. `pattern setup discord` writes it."""
    targets: Annotated[
        dict[str, Snowflake], AfterValidator(lambda t: {target_name(k): v for k, v in t.items()})
    ] = {}  # noqa: RUF012
    """The ID of a server channel that a message can be sent to by this name."""
