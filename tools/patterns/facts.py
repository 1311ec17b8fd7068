"""Tells an agent's model of the patterns that bear on a message about tasks or plans."""

from collections.abc import Iterator

from tools.context import Context
from tools.cues import cue
from tools.patterns import showing, store, suggestions
from tools.reply import brief

# Five of this length fit the room that cues have.
LINE_CHARS = 90


@cue
def patterns_that_bear(ctx: Context, _agent: str, text: str) -> Iterator[str]:
    for each in suggestions.relevant(ctx, text):
        pattern = each.pattern
        label = "Their pattern" if pattern.state == "confirmed" else "Maybe a pattern"
        yield brief(
            f"{label}: {showing.wording(pattern, store.evidence(ctx, pattern))}", LINE_CHARS
        )
