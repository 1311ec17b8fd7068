"""Turns tasks as they are written into ones that can be added, or says which lines are bad."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time
from zoneinfo import ZoneInfo

from tools.reply import brief, quote
from tools.task_lists.dates import BadDate, Dated, Dates
from tools.task_lists.values import Item, Written
from tools.when import Frame, on_day

# Several times the longest title that Todoist allows. More is a paragraph in the wrong column.
MAX_TITLE_CHARS = 2000

# "By" alone is as often an author as a deadline, so there the words must be plainly a day.
_ENDS_WITH_DUE = re.compile(
    r" [-–—(]? ?(?:(?:is )?due(?: on| by)?:?|deadline:?"
    r"|by(?! \d+[-/.]\d+$)(?= (?:.*\d|\w+day\b|tomorrow)))"
    r" ([^()]{3,40})\)?$",
    re.IGNORECASE,
)
_PLAINLY_A_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+")


def sameness(title: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", title).replace("’", "'").casefold().split())


class Preparation:
    """Is given each open task of a file in turn."""

    def __init__(
        self, tasks: list[Written], frame: Frame, *, day_first: bool | None, is_lenient: bool
    ) -> None:
        self._frame, self._is_lenient = frame, is_lenient
        written = [words for task in tasks for words in (task.due, task.planned)]
        written += [due[1] for task in tasks if (due := _due_at_end(task))]
        self.dates = Dates(frame, written, day_first)
        self._places: dict[str, set[str]] = defaultdict(set)
        for task in tasks:
            self._places[sameness(task.title)].add(task.under)
        self._alike: dict[str, set[object]] = defaultdict(set)
        self.items: list[Item] = []
        self.faults: list[str] = []
        self.has_bad_dates = False
        # Rows that say exactly what an earlier one does.
        self.doubles = 0

    def take(self, task: Written) -> None:
        title = " ".join(task.title.split())
        if task.fault or not title:
            return self._refuse(task, task.fault or "has no title")
        if len(title) > MAX_TITLE_CHARS:
            return self._refuse(task, f"has a title of over {MAX_TITLE_CHARS:,} characters")
        title, due = self._with_deadline(task, title)
        read: list[Dated] = []
        unread = ""
        for words in (due, task.planned, task.repeat):
            try:
                read.append(self.dates.read(words, self._frame_for(task, read)))
            except BadDate as reason:
                if not self._is_lenient:
                    self.has_bad_dates = True
                    return self._refuse(task, f"has the date {quote(words)}, which {reason}")
                read.append(Dated())
                unread += f" ({brief(words)})"
        return self._add(task, title, unread, read)

    def _with_deadline(self, task: Written, title: str) -> tuple[str, str]:
        """As in "send the form (due 5 March)". Words that name no day stay in the title."""
        if due := _due_at_end(task):
            is_day = bool(_PLAINLY_A_DATE.fullmatch(due[1]))
            with suppress(BadDate):
                dated = self.dates.read(due[1])
                is_day = not (dated.at or dated.repeat)
            if is_day:
                return title[: due.start()].rstrip(" ,"), due[1]
        return title, task.due

    def _frame_for(self, task: Written, earlier: list[Dated]) -> Frame:
        frame = self._frame
        if len(earlier) == 2 and task.repeat and (day := earlier[0].day or earlier[1].day):
            # A repeat counts from the task's own date.
            return replace(frame, instant=on_day(day, time(0), frame), day_starts=time(0))
        with suppress(LookupError, ValueError, OSError):
            if task.zone and not task.planned.lower().startswith("ev"):
                return replace(frame, zone=ZoneInfo(task.zone))
        return frame

    def _add(self, task: Written, title: str, unread: str, read: list[Dated]) -> None:
        same = sameness(title)
        identity = (task.under, *read, unread)
        if identity in self._alike[same]:
            self.doubles += 1
            return
        self._alike[same].add(identity)
        fingerprint = hashlib.sha256(f"{len(self._alike[same])} {same}".encode()).hexdigest()[:24]
        if task.under and len(self._places[sameness(task.title)]) > 1:
            title += f" ({brief(task.under)})"
        repeat = next((each.repeat for each in read if each.repeat), None)
        times: list[datetime] = [each.at for each in read if each.at and not each.repeat]
        if repeat and times and not repeat.times:
            repeat = repeat.at_times(times[0].astimezone(self._frame.zone).time())
        self.items.append(
            Item(
                title + unread,
                fingerprint,
                next((each.day for each in read if each.day and not each.repeat), None),
                None if repeat else min(times, default=None),
                repeat.model_dump(mode="json") if repeat else None,
                "\n".join(filter(None, task.notes)),
            )
        )

    def _refuse(self, task: Written, reason: str) -> None:
        self.faults.append(f"Line {task.line}{f' of {task.file}' * bool(task.file)} {reason}.")


def _due_at_end(task: Written) -> re.Match[str] | None:
    if task.due or task.planned or len(task.title) > MAX_TITLE_CHARS:
        return None
    return _ENDS_WITH_DUE.search(" ".join(task.title.split()))
