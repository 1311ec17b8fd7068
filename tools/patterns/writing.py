"""What a language model is asked for: remarks restated, and a pattern put into words."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from tools import vetting
from tools.reply import brief, numbered
from tools.workshop import Brief, Workshop

# Twenty remarks of this length keep a request well under 10 KB.
BATCH, REMARK_CHARS = 20, 300
MAX_WORDING_CHARS = 200

_RESTATE = (
    "Each numbered line is a message from one person. Restate each as a short, general "
    "observation of what they did or how it went, in the first person and at most twelve words, "
    "with no names, dates or details: 'I skipped lunch while working'. Keep the meaning, "
    "including any 'not'. Give an empty text for a line that only reports news."
)
_WORD = (
    "These are one person's remarks from different days. In one sentence of at most 20 words, "
    "addressed to them, say what seems to keep happening, as a gentle guess: 'Lunch tends to slip "
    "past when you're deep in work.' No advice, diagnosis, blame or counts."
)
# Besides all that no model may say, a wording neither advises nor diagnoses.
_UNFIT = re.compile(r"\b(?:just|should|must|fail\w*|disorder|diagnos\w*|\d+ ?mg)\b", re.IGNORECASE)


class Restatement(BaseModel):
    number: int
    text: str


class Restatements(BaseModel):
    observations: list[Restatement]


class Wording(BaseModel):
    sentence: str


async def restate(workshop: Workshop, remarks: Sequence[str]) -> dict[int, str]:
    """By each one's place, from 0. One that the model left out is missing."""
    restated: dict[int, str] = {}
    for start in range(0, len(remarks), BATCH):
        batch = remarks[start : start + BATCH]
        answer = await workshop.write(Brief("patterns", _RESTATE, _listed(batch), Restatements))
        if answer is None:
            break
        restated |= {
            start + each.number - 1: brief(each.text)
            for each in answer.observations
            if 1 <= each.number <= len(batch) and each.text.strip()
        }
    return restated


async def word(workshop: Workshop, remarks: Sequence[str]) -> str | None:
    answer = await workshop.write(Brief("patterns", _WORD, _listed(remarks[-BATCH:]), Wording))
    sentence = vetting.impersonal(answer.sentence, MAX_WORDING_CHARS) if answer else None
    return sentence if sentence and not _UNFIT.search(sentence) else None


def _listed(remarks: Sequence[str]) -> str:
    return numbered([brief(remark, REMARK_CHARS) for remark in remarks])
