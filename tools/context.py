"""What an operation or a watch is given: the data, the time, the person, and a way to speak."""

from collections.abc import Awaitable, Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import BaseModel
from sqlalchemy.orm import Session

from memory import person
from memory.archive.sqlite import SqliteArchive
from memory.archive.store import ArchiveStore
from memory.blocks.catalogue import Limits
from memory.blocks.sqlite import SqliteBlockStore
from memory.blocks.store import BlockStore
from memory.columns import Row
from memory.embedders import EmbedderKind
from memory.journal import Receipt, Turn
from memory.messages import PERSON
from memory.supplied import Supplied
from tools import floor
from tools.areas import Area
from tools.calls import Choice, Ref
from tools.meaning import Meaning, NeedsMeaning
from tools.pictures import Picture
from tools.reply import Entry, Line, Reply
from tools.sections import S, section_in
from tools.told import Told
from tools.when import Frame, country_of, on_day
from tools.workshop import NeedsWork, Workshop

if TYPE_CHECKING:
    from tools.groups.council import Council

R = TypeVar("R", bound=Row)
T = TypeVar("T")

# Where 3/4 is in March: the United States and places that follow it, and those that write
# the year first.
_MONTH_FIRST = frozenset("US AS GU MP PR VI FM MH PW PH CA CN TW JP KR KP MN HU LT IR".split())


@dataclass(frozen=True)
class Preferences:
    """The settings that features read."""

    quiet_from: time
    quiet_until: time
    country: str | None
    show_medication_names: bool
    nudges_per_day: int
    block_limits: Limits = field(default_factory=Limits)
    # The home's folders that hold the person's words outside the database.
    drafts: Path | None = None
    backups: Path | None = None
    sections: Mapping[str, BaseModel] = field(default_factory=dict)
    # A language model is set. It may still be down.
    has_model: bool = False
    # With one: the most tokens and dollars that a day may take.
    model_caps: tuple[int, float] | None = None
    embedder: EmbedderKind = "off"


@dataclass(frozen=True)
class QuietHours:
    start: time
    end: time

    def hold(self, clock: time) -> bool:
        if self.start <= self.end:
            return self.start <= clock < self.end
        return clock >= self.start or clock < self.end

    def ending_by(self, day_starts: time) -> "QuietHours":
        """A night owl's night: as long as anyone's, but not over before their day begins."""
        start, end, wakes = (
            datetime.combine(date.min, t) for t in (self.start, self.end, day_starts)
        )
        if wakes <= end or self.start == self.end:
            return self
        return QuietHours((start + (wakes - end)).time(), day_starts)


@dataclass
class Context:
    """One transaction's view of the world."""

    session: Session
    # For a message, the time at which it was sent.
    now: datetime
    preferences: Preferences
    council: "Council"
    turn: Turn | None = None
    # Who is acting: the person, or an agent by name.
    actor: str = PERSON
    reply: Reply = field(default_factory=Reply)
    receipts: list[Receipt] = field(default_factory=list)
    # Words were removed that must leave the disk too, once this transaction is committed.
    scrubs: bool = False
    # They may have been there for long, so the whole file must be rewritten as well.
    compacts: bool = False
    # The words just before a request, which may say what its "it" is.
    lead_up: str = ""
    # What the running operation has done, for undo to name.
    summary: str | None = None
    # What `tools.caching` holds until the next operation runs.
    cache: dict[object, Any] = field(default_factory=dict)
    # The texts that were embedded before this transaction began.
    meanings: dict[str, Meaning] = field(default_factory=dict)
    # Work that needn't be done again if the transaction starts over for a meaning.
    carried: dict[str, Any] = field(default_factory=dict)
    # For another program: the only areas that it may see.
    visible: Set[Area] | None = None
    # A program's own store, in place of the database's blocks and archive.
    supplied: Supplied | None = None
    _told: list[tuple[ZoneInfo, Told]] = field(default_factory=list)

    @cached_property
    def archive(self) -> ArchiveStore:
        return self.supplied.archive if self.supplied else SqliteArchive(self.session)

    @cached_property
    def person(self) -> person.Person:
        return person.person(self.session)

    @cached_property
    def blocks(self) -> BlockStore:
        return self.supplied.blocks if self.supplied else SqliteBlockStore(self.session)

    @cached_property
    def floor(self) -> floor.Floor:
        return floor.load(self.session)

    @property
    def frame(self) -> Frame:
        day_first = self._locale_country is not None and self._locale_country not in _MONTH_FIRST
        zone = ZoneInfo(self.person.zone)
        return Frame(self.now, zone, self.person.day_starts, day_first, self._told)

    def times_in(self, text: str) -> list[Told]:
        """The instants that this transaction has worded on the person's clock, and `text` has."""
        return [t for zone, t in self._told if zone.key == self.person.zone and t.words in text]

    @property
    def quiet_hours(self) -> QuietHours:
        usual = QuietHours(self.preferences.quiet_from, self.preferences.quiet_until)
        return usual.ending_by(self.person.day_starts)

    @property
    def country(self) -> str | None:
        """Where the person is. The zone says more than the locale, which is often a default."""
        return self.preferences.country or country_of(self.frame.zone) or self._locale_country

    @property
    def _locale_country(self) -> str | None:
        return (self.person.locale or "").partition("_")[2] or None

    def local(self, instant: datetime) -> datetime:
        return instant.astimezone(ZoneInfo(self.person.zone))

    def meaning_of(self, text: str) -> Meaning:
        """The first time, this starts the transaction again: see `tools.meaning`."""
        if text in self.meanings:
            return self.meanings[text]
        if self.supplied and self.supplied.has_written:
            # Starting again would repeat that write.
            return Meaning(None, "the same message also changed my memory")
        raise NeedsMeaning(text)

    def slowly(self, key: str, work: Callable[[Workshop], Awaitable[T]]) -> T | None:
        """The result of slow work. The first time, the transaction is dropped and run again.

        `key` names the work and all that it depends on. None means that it couldn't be started.
        """
        if key in self.carried:
            result: T = self.carried[key]
            return result
        if self.supplied and self.supplied.has_written:
            # Starting again would repeat that write.
            return None
        raise NeedsWork(key, work)

    def may_see(self, area: Area) -> bool:
        return self.visible is None or area in self.visible

    def settings(self, model: type[S]) -> S:
        """A feature's own section of the config."""
        return section_in(self.preferences.sections, model)

    def start_of(self, day: date) -> datetime:
        """When one of the person's days begins."""
        return on_day(day, self.person.day_starts, self.frame)

    def after_quiet_hours(self, instant: datetime) -> datetime:
        """The instant itself, or the end of the quiet hours that it falls in."""
        local, morning = self.local(instant), self.quiet_hours.end
        if not self.quiet_hours.hold(local.time()):
            return instant
        day = local.date() + timedelta(days=local.time() >= morning)
        return on_day(day, morning, self.frame).astimezone(UTC)

    def only(self, table: type[R]) -> R:
        """The one row of a table that has one, read once in a transaction."""
        # The session itself holds rows weakly, and would fetch this one again at each use.
        row: R = self.session.info.get(table) or self.session.get_one(table, 1)
        self.session.info[table] = row
        return row

    def save(self, row: R) -> R:
        self.session.add(row)
        self.session.flush()
        return row

    def say(self, text: str, entry: Entry | None = None) -> None:
        self.reply.lines.append(Line(text, entry))

    def picture(self, painter: str, data: dict[str, Any], *, alt: str) -> None:
        """Attach one, for the channels that show pictures. The words must stand without it."""
        self.reply.pictures.append(Picture(painter, data, alt))

    def unsay(self, ref: Ref) -> None:
        """Drop this turn's read-back of a thing that it has gone on to change."""
        self.reply.lines = [x for x in self.reply.lines if not (x.entry and x.entry.ref == ref)]

    def footnote(self, text: str) -> None:
        """Say something once, after all else that the turn says."""
        if text not in self.reply.footnotes:
            self.reply.footnotes.append(text)

    def did(self, summary: str) -> None:
        """Name the change, in words that complete "Took back …"."""
        self.summary = summary

    def show(self, *refs: Ref) -> None:
        """Make these the things that "it" and "that" mean."""
        self.reply.shown += [ref for ref in refs if ref not in self.reply.shown]
        self.floor.turn_to(list(self.reply.shown), self.now)

    def show_list(self, refs: Sequence[Ref]) -> None:
        """As `show`, for things that the reply numbers from 1."""
        self.show(*refs)
        self.floor.listed = list(refs)

    def offer(self, *choices: Choice, prompt: str | None = None) -> None:
        """Add quick answers, unless the reply already asks a question of its own."""
        if self.reply.prompt is None:
            self.reply.choices, self.reply.prompt = list(choices), prompt

    def vary(self, *wordings: str) -> str:
        """One of several wordings, in rotation, since identical messages turn invisible."""
        return wordings[(self.turn.id if self.turn else 0) % len(wordings)]
