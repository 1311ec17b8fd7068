"""All of Pattern but its channels. The daemon, one-shot commands and `simulate` run this."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import structlog

from agents.model.settings import ModelSettings
from agents.personas import HOST
from constellation import delivery, keys, migrations, overview, parcels, surroundings, tick, turns
from constellation.arrears import Arrears
from constellation.channels import troubles
from constellation.channels.channel import Bell, Channel
from constellation.config import Settings
from constellation.data.daily import daily_backup
from constellation.delivery import Courier
from constellation.home import Home
from constellation.indexer import Indexer
from constellation.jobs import Jobs
from constellation.mcp import gateway
from constellation.parcels import Parcel
from constellation.reception import Answer, Reception, Show
from constellation.scheduler import HEARTBEAT, Alarm, start_scheduler
from constellation.surroundings import Surroundings
from constellation.transactions import Transactions
from constellation.values import Inbound, Outgoing, Status, Welcome
from constellation.workshop import RuntimeWorkshop
from memory import outbox
from memory.clock import Clock
from memory.db import Database
from memory.embedders import embedder_for
from memory.errors import StorageError
from memory.messages import PERSON
from memory.outbox import Letter
from memory.store import MemoryStore
from tools.attention.state import note_back_up
from tools.builtin.finding import query_of
from tools.context import Context, Preferences
from tools.erasing import copies
from tools.operation import OPERATIONS
from tools.registry import load_features

log = structlog.get_logger()


class Runtime:
    def __init__(
        self, db: Database, home: Home, settings: Settings, clock: Clock, store: MemoryStore | None
    ) -> None:
        model = settings.section(ModelSettings)
        preferences = Preferences(
            settings.quiet_from,
            settings.quiet_until,
            settings.country,
            settings.show_medication_names,
            settings.nudges_per_day,
            settings.block_limits,
            drafts=home.drafts,
            backups=home.backups,
            sections=settings.sections,
            has_model=bool(model.name),
            model_caps=(model.tokens_per_day, model.dollars_per_day) if model.name else None,
            embedder=settings.embedder,
        )
        self._settings, self._home = settings, home
        self.indexer = Indexer(
            Transactions(db, clock, preferences, store=store),
            embedder_for(settings.embedder_choice),
        )
        self.transactions = Transactions(db, clock, preferences, self.indexer.meaning_of, store)
        workshop = RuntimeWorkshop(self.transactions, self.indexer, partial(keys.stored, home))
        self.transactions.workshop, self.minds = workshop, workshop.minds
        self.jobs = Jobs(self.transactions.workshop, clock)
        arrears = Arrears(self.transactions)
        self._reception = Reception(self.transactions, self.minds, arrears)
        self._courier = Courier(self.transactions, self._reception.in_hand, arrears)
        # While ticks fail: when each notice that is dated by its tick was first raised.
        self._first_raised: dict[tuple[str | None, int | None], datetime] = {}
        self._awake_at = clock.now()
        self._tidied_on: date | None = None
        self._on_tick: Callable[[], None] = lambda: None
        self._ticks = Alarm("tick", self._keep_up)
        self._bells = Alarm("bells", self._courier.ring_bells)
        self._deliveries = Alarm("delivery", self.deliver)
        self._leftovers = Alarm("leftovers", self.finish_leftovers)

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        home: Home,
        settings: Settings,
        clock: Clock,
        store: MemoryStore | None = None,
        *,
        was_down: bool = True,
    ) -> AsyncIterator["Runtime"]:
        """Open a home whose lock the caller holds, and finish what a crash left undone."""
        load_features()
        await asyncio.to_thread(migrations.upgrade, home.database, home.backups, clock.now())
        db = Database(home.database)
        try:
            runtime = cls(db, home, settings, clock, store)
            await runtime._look_around(was_down=was_down)
            with suppress(StorageError):
                await runtime.transactions.run(runtime._record_copies)
            await runtime._reception.recover()
            async with aclosing(runtime.minds):
                yield runtime
        finally:
            await db.close()

    def attach(self, channel: Channel) -> None:
        self._courier.channels.append(channel)

    def attach_bell(self, bell: Bell) -> None:
        self._courier.bells.append(bell)

    @asynccontextmanager
    async def running(self, on_tick: Callable[[], None] = lambda: None) -> AsyncIterator[None]:
        """Ring and deliver in the background, by the clock, until the block ends."""
        self._on_tick = on_tick
        self.jobs.add("backup", daily_backup(self._home, self.transactions.clock, self.report))
        scheduler = start_scheduler()
        alarms = (self._ticks, self._bells, self._deliveries, self._leftovers)
        tasks = [asyncio.create_task(a.keep(scheduler, self.transactions.clock)) for a in alarms]
        self._reception.will_stay = True
        tasks.append(asyncio.create_task(self.indexer.keep()))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.jobs.stop()
            scheduler.shutdown(wait=False)

    def channel_opened(self) -> None:
        self._reception.warm_up()
        self._ticks.wake()

    async def hear(self, message: Inbound, answer: Answer, show: Show | None = None) -> None:
        """One turn. Raises `StorageError` if nothing could be stored."""
        try:
            await self._reception.hear(message, answer, show)
        finally:
            self._ticks.wake()
            self._leftovers.wake()
            self.indexer.wake()

    async def finish_leftovers(self) -> None:
        """Deal with the messages that a full disk left half handled, if there is room now."""
        if await self._reception.finish_leftovers():
            self._ticks.wake()

    @property
    def is_hearing(self) -> bool:
        """A turn is under way, on any channel."""
        return self._reception.is_busy

    def make_way_for(self, text: str) -> None:
        """These words are waiting their turn. If they are a crisis, no model keeps them waiting."""
        self._reception.make_way_for(text)

    async def call(
        self,
        op: str,
        args: dict[str, Any],
        *,
        seen: bool = True,
        actor: str = PERSON,
        request_id: str | None = None,
    ) -> Outgoing:
        """Run an operation by name.

        A read that the person hasn't `seen`, such as a script's, leaves "it" and "the second
        one" meaning what they did. A call sent again with its `request_id` isn't run again.
        """
        writes = op in OPERATIONS and OPERATIONS[op].writes

        def work(ctx: Context) -> Outgoing:
            letter = turns.once(
                ctx, request_id, lambda: turns.call(turns.begin(ctx), op, args, actor=actor)
            )
            return turns.outgoing(ctx, letter)

        result = await self.transactions.run(
            work, commit=writes or seen, foreseen=query_of(op, args)
        )
        self._ticks.wake()
        if writes:
            self.indexer.wake()
        return result

    async def tools(self) -> list[dict[str, Any]]:
        """Those that another program may use."""
        return gateway.offered(await self.transactions.run(gateway.admit))

    async def use_tool(self, name: str, args: dict[str, Any]) -> object:
        operation = gateway.named(name, await self.transactions.run(gateway.admit))
        result = await self.transactions.run(
            partial(gateway.use, operation, args),
            commit=operation.writes,
            foreseen=query_of(operation.name, args),
        )
        if operation.writes:
            self._ticks.wake()
            self.indexer.wake()
        return result

    async def report(self, trouble: str, glance: str) -> None:
        """Tell the person of something that only they can mend."""

        def post(ctx: Context) -> None:
            letter = Letter(kind="nudge", agent=HOST, text=trouble, glance=glance, due_at=ctx.now)
            ctx.save(letter).send_at = ctx.now

        with suppress(StorageError):
            await self.transactions.run(post)
        self._ticks.wake()

    async def warn(self, channel: str, trouble: str) -> None:
        """As `report`, for a trouble with one channel. It is told on the others."""
        with suppress(StorageError):
            await self.transactions.run(partial(troubles.report, channel, trouble))
        self._ticks.wake()

    async def status(self) -> Status:
        return await self.transactions.run(overview.status, commit=False)

    async def welcome(self) -> Welcome:
        return await self.transactions.run(overview.welcome)

    async def tick(self) -> datetime | None:
        """Put all that is due in the outbox, and say when something next is."""
        try:
            due = await self.transactions.run(self._tick)
        except StorageError as fault:
            due = await self._ring_unrecorded(fault)
        else:
            self._first_raised.clear()
            self._bells.wake()
        self._deliveries.wake()
        return due

    async def deliver(self) -> datetime | None:
        return await self._courier.deliver()

    def _tick(self, ctx: Context) -> datetime | None:
        tick.tick(ctx)
        if self._tidied_on != ctx.now.date():
            tick.tidy_up(ctx)
            self._tidied_on = ctx.now.date()
        self.jobs.look(ctx)
        return min(filter(None, (tick.next_due(ctx), self.jobs.next_due())), default=None)

    async def _keep_up(self) -> datetime | None:
        now = self.transactions.clock.now()
        was_down, self._awake_at = now - self._awake_at > 3 * HEARTBEAT, now
        # A laptop changes its own zone on landing. Whatever goes wrong here, the tick must run.
        try:
            await self._look_around(was_down=was_down)
        except Exception:
            log.exception("looking around failed")
        due = await self.tick()
        self.jobs.start(self._ticks.wake)
        self._on_tick()
        return due

    async def _look_around(self, *, was_down: bool) -> None:
        found = await asyncio.to_thread(Surroundings.detect, self._settings)
        await self.transactions.run(partial(surroundings.adopt, found=found))
        if was_down:
            # Only a hedge on an answer depends on this, so it must not stop a start.
            with suppress(StorageError):
                await self.transactions.run(note_back_up)

    def _record_copies(self, ctx: Context) -> None:
        embedder = self._settings.embedder_choice
        if embedder.kind in ("ollama", "openai"):
            host = urlsplit(embedder.url or "").hostname or "localhost"
            copies.record(ctx, f"the embedding server at {host}")
        if ctx.supplied:
            copies.record(ctx, copies.SUPPLIED_STORE)

    async def _ring_unrecorded(self, fault: StorageError) -> datetime | None:
        """Nothing can be written. Say so once a day, and still ring whatever can be read."""
        log.error("storage failed in a tick")
        warning = Outgoing(0, "nudge", HOST, str(fault), glance=str(fault))
        today = self.transactions.clock.now().date()
        await self._courier.send_unrecorded(warning, str(fault), today)

        def rehearse(ctx: Context) -> tuple[list[tuple[Parcel, bool]], datetime | None]:
            stored = outbox.waiting(ctx.session)
            tick.tick(ctx)
            unsent = []
            for letter in delivery.wanted(ctx):
                parcel = parcels.pack(ctx, [letter])[0]
                if letter.due_at == ctx.now:
                    # Dated afresh by each rehearsal, it would pass for a new one every time.
                    first = self._first_raised.setdefault(
                        (letter.subject, letter.occasion), ctx.now
                    )
                    parcel = replace(parcel, due_at=first)
                if not (letter in stored and letter.belled):
                    unsent.append((parcel, letter in stored))
            return unsent, tick.next_due(ctx)

        try:
            unsent, due = await self.transactions.run(rehearse, commit=False)
        except StorageError:
            return None
        for parcel, is_stored in unsent:
            # What is in the outbox already is delivered in the usual way.
            tell = self._courier.ring_unrecorded if is_stored else self._courier.send_unrecorded
            await tell(parcel.message, parcel.subjects, parcel.due_at)
        return due
