"""Makes what the blocks say now searchable, archived ones too."""

import zlib

from memory.archive.store import PERSON, Entry
from tools.blocks.names import spoken
from tools.builtin.sources import source
from tools.calls import Ref
from tools.context import Context

BLOCK = "block"


def ref_of(label: str) -> Ref:
    """A block has no number of its own, so its label gives it one."""
    return Ref(BLOCK, zlib.crc32(label.encode()))


@source(BLOCK, lead_in="Your {title} block, last changed {day}, says", area="blocks")
def blocks(ctx: Context, _fragments: list[str]) -> list[Entry]:
    return [
        Entry(
            BLOCK,
            block.text,
            block.edited_at,
            block.author or PERSON,
            ref_of(block.label).id,
            title=spoken(block.label),
        )
        for block in ctx.blocks.all()
        if block.text and block.edited_at
    ]
