"""What is kept of a vCard, as it goes from the command to the daemon."""

from datetime import date
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from tools.reply import brief
from tools.text import printable

# Few enough for one request, and for a transaction that holds up no reminder.
BATCH = 500
MOST_OF_EACH = 10

Line = Annotated[str, AfterValidator(lambda text: brief(printable(text), 100))]


class CardDate(BaseModel):
    what: Line
    month: int
    day: int
    year: Annotated[int, Field(ge=1, le=9999)] | None

    @model_validator(mode="after")
    def _exists(self) -> Self:
        date(2000, self.month, self.day)
        return self


class Card(BaseModel):
    name: Line
    uid: Line = ""
    nicknames: Annotated[list[Line], Field(max_length=MOST_OF_EACH)] = []
    emails: Annotated[list[Line], Field(max_length=MOST_OF_EACH)] = []
    dates: Annotated[list[CardDate], Field(max_length=MOST_OF_EACH)] = []
