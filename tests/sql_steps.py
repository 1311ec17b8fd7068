"""Counts the steps of SQLite's virtual machine, which measure work whatever the load."""

import re
from collections import Counter

# Counting each one would make a long scan take minutes.
AT_A_TIME = 10
_VALUES = re.compile(r"[xX]?'(?:[^']|'')*'|-?\b\d+(?:\.\d+)?\b")
_LISTS = re.compile(r"\?(?:, ?\?)+")


class Steps:
    """By statement, with its values taken out."""

    def __init__(self):
        self._counts, self._statement = Counter(), ""

    async def watch(self, runtime):
        def install(ctx):
            connection = ctx.session.connection().connection
            connection.set_trace_callback(self._begin)
            connection.set_progress_handler(self._count, AT_A_TIME)

        await runtime.transactions.run(install)

    def take(self):
        """Those since the last look."""
        taken, self._counts = self._counts, Counter()
        by_shape = Counter()
        for statement, steps in taken.items():
            by_shape[" ".join(_LISTS.sub("?", _VALUES.sub("?", statement)).split())] += steps
        return by_shape

    def _begin(self, statement):
        # What a trigger or a search index runs inside a statement comes as a comment.
        if not statement.startswith("--"):
            self._statement = statement

    def _count(self):
        self._counts[self._statement] += AT_A_TIME
