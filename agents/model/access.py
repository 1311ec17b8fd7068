"""Every request to a model passes here: the caps, the time limit, the fallbacks, the record."""

import asyncio
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

import structlog

from agents.model import trouble
from agents.model.draft import Draft
from agents.model.exchange import BYTES_A_TOKEN, Prompt, Response, Spent
from agents.model.settings import ModelChoice, ModelSettings
from agents.model.trouble import Trouble
from agents.personas import Persona
from tools.context import Context
from tools.erasing import copies
from tools.usage import ledger
from tools.usage.tables import Request
from tools.workshop import Workshop

if TYPE_CHECKING:
    from pydantic_ai.models import Model

    from agents.model.client import Thread

log = structlog.get_logger()

# A model that hung is left alone this long, so that the next messages don't each wait for it.
REST = timedelta(minutes=1)
# A request that had less than this share of a turn's time wasn't given a fair chance.
_FAIR_SHARE = 0.25

# A small model sometimes writes its tool call out as text.
_MARKUP = re.compile(r"\s*(?:```\w*\s*)?(?:[{<]|\[\s*[{\"]|\[TOOL)")


def is_nonsense(text: str) -> bool:
    garbled = text.count("\ufffd") > 2
    return garbled or bool(_MARKUP.match(text)) or not any(c.isalnum() or c > "☀" for c in text)


@dataclass
class Allowance:
    """How many more requests some work may make. The agents of one turn share it."""

    # A look-up, a change, a second try at each, and the words around them, for two agents.
    requests: int = 8


@dataclass
class Run:
    """The requests that one agent makes for one purpose."""

    agent: Persona
    purpose: str
    prompt: Prompt
    draft: Draft
    allowance: Allowance
    thread: "Thread"
    failed: set[ModelChoice] = field(default_factory=set)


class Access:
    def __init__(
        self, workshop: Workshop, settings: ModelSettings, keys: Callable[[], Mapping[str, str]]
    ) -> None:
        self._workshop, self._settings, self._keys = workshop, settings, keys
        self._models: dict[ModelChoice, Model] = {}
        self._resting_until: dict[ModelChoice, datetime] = {}
        self._connecting = asyncio.Lock()

    async def begin(
        self, agent: Persona, purpose: str, prompt: Prompt, draft: Draft, allowance: Allowance
    ) -> Run:
        # It takes a second or two, during which reminders must still ring.
        client = await asyncio.to_thread(import_module, "agents.model.client")
        return Run(agent, purpose, prompt, draft, allowance, client.Thread(prompt))

    async def request(
        self, run: Run, listen: Callable[[], Callable[[str], None] | None] = lambda: None
    ) -> Response:
        """From the first model that answers, or `Trouble`. `listen` is called at each try."""
        now = await self._workshop.run(self._check_caps, commit=False)
        choices = [
            choice
            for choice in self._settings.choices(run.agent.model)
            if choice not in run.failed and not self._is_resting(choice, now)
        ]
        if run.allowance.requests <= 0:
            raise Trouble(trouble.NONSENSE)
        run.allowance.requests -= 1
        reasons = []
        for choice in choices:
            try:
                return await self._try(run, choice, listen(), is_last=choice is choices[-1])
            except Trouble as fault:
                run.failed.add(choice)
                reasons.append(str(fault))
        raise Trouble(next(iter(reasons), trouble.SLOW))

    def _is_resting(self, choice: ModelChoice, now: datetime) -> bool:
        # An end further off than a whole rest means that the clock has been put back.
        return now < self._resting_until.get(choice, now) <= now + REST

    async def _try(
        self,
        run: Run,
        choice: ModelChoice,
        on_text: Callable[[str], None] | None,
        *,
        is_last: bool,
    ) -> Response:
        model = await self._connected(choice)
        from agents.model.providers import reason_for

        # Half of the time is kept for whichever model comes next.
        seconds = run.draft.seconds_left(self._settings.turn_seconds) / (1 if is_last else 2)
        if seconds <= 0:
            raise Trouble(trouble.SLOW)
        spent, reason = Spent(), None
        try:
            async with run.draft.waiting(seconds):
                response = await run.thread.request(model, on_text)
            spent = response.spent
            if response.is_cut_short:
                raise Trouble(trouble.CUT_SHORT)
            # After a change has been read back, there may be nothing to add.
            may_be_silent = bool(run.draft.reply.lines) and not response.text.strip()
            needs_words = not (response.calls or run.prompt.answer or may_be_silent)
            if needs_words and is_nonsense(response.text):
                raise Trouble(trouble.NONSENSE)
        except Exception as error:
            # Only its kind, since a provider's error may quote the request or the key.
            log.warning("model failed", model=choice.name, error=type(error).__name__)
            reason = reason_for(error)
            if reason == trouble.SLOW:
                spent = Spent(run.prompt.size // BYTES_A_TOKEN)
        now = await self._workshop.run(partial(_record, run, choice, spent, reason is not None))
        had_its_chance = seconds >= _FAIR_SHARE * self._settings.turn_seconds
        if reason == trouble.SLOW and had_its_chance and not run.draft.is_hurried:
            self._resting_until[choice] = now + REST
        if reason:
            raise Trouble(reason)
        run.draft.was_reached = True
        return response

    async def _connected(self, choice: ModelChoice) -> "Model":
        def connect() -> "Model":
            from agents.model import providers

            return providers.connect(choice, self._keys().get(choice.key_name))

        async with self._connecting:
            if choice not in self._models:
                self._models[choice] = await asyncio.to_thread(connect)
                # Before anything is sent, so that not even a crash leaves a copy unnamed.
                await self._workshop.run(lambda ctx: copies.record(ctx, choice.place))
        return self._models[choice]

    def _check_caps(self, ctx: Context) -> datetime:
        tokens, dollars = ledger.today(ctx)
        if tokens >= self._settings.tokens_per_day or dollars > self._settings.dollars_per_day:
            raise Trouble(trouble.CAPPED)
        return ctx.now

    async def close(self) -> None:
        while self._models:
            from agents.model.providers import disconnect

            await disconnect(*self._models.popitem())


def _record(run: Run, choice: ModelChoice, spent: Spent, failed: bool, ctx: Context) -> datetime:
    by = {"purpose": run.purpose, "agent": run.agent.name, "model": choice.name}
    ctx.save(Request(at=ctx.now, failed=failed, **by, **asdict(spent)))
    return ctx.now
