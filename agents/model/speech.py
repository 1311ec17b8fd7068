"""Adds a model's words to the reply, each sentence once it has passed the claims check."""

import re
from collections.abc import Callable

from agents.model import claims
from agents.model.access import is_nonsense
from agents.model.claims import Evidence, Verdict
from agents.model.draft import Draft
from tools.reply import Line, Reply
from tools.text import printable
from tools.vetting import without_just

# Room for a drafted email. A model that goes on past this is looping.
MAX_CHARS = 2000

# Models copy the label that each message of the history has.
_LABEL = re.compile(r"\s*\[[^\]\n]{0,40}\d:\d\d[^\]\n]{0,10}\]\s*")
_BOLD = re.compile(r"\*\*(?=\S)([^*]+)\*\*")
# A very small model may read its prompt back.
_PARROTING = re.compile(
    r"\(The conversation so far|Summary of older messages|Now: \w{3} \d|Bond stage: \w+\.$"
    r"|(?:current_state|active_context|bond_evolution):|Perhaps relevant \("
)


class Speech:
    def __init__(self, draft: Draft, speaker: str | None) -> None:
        """With no `speaker`, the words are only gathered in `text`."""
        self._draft, self._speaker, self._is_aloud = draft, speaker, speaker is not None
        self._pending = ""
        self._said: list[str] = []
        # What follows from a garbled or a false sentence is no better, and may escape the check.
        self._is_spoilt = False
        # The line that the next sentence carries on, if it is still the last.
        self._open_line: Line | None = None
        # The lines and the sentences from before the request that is under way.
        self._settled = (len(draft.reply.lines), 0)
        self.looked_up = ""

    @property
    def text(self) -> str:
        return "".join(self._said).strip()

    def listen(self) -> Callable[[str], None] | None:
        """A request begins. Whatever a failed one had said is taken out of the reply."""
        lines, sentences = self._settled
        if self._is_aloud:
            del self._draft.reply.lines[lines:]
        del self._said[sentences:]
        self._pending, self._open_line, self._is_spoilt = "", None, False
        return self._hear if self._is_streamed else None

    def finish(self, whole: str) -> None:
        """The request has ended, with these words."""
        if not self._is_streamed:
            self._hear(whole)
        self._add(self._pending + "\n")
        self._pending = ""
        self.settle()

    def settle(self) -> None:
        self._settled = len(self._draft.reply.lines), len(self._said)

    @property
    def _is_streamed(self) -> bool:
        return self._is_aloud and self._draft.show is not None

    def _hear(self, text: str) -> None:
        whole, self._pending = claims.sentences(self._pending + text)
        for sentence in whole:
            self._add(sentence)

    def _add(self, sentence: str) -> None:
        sentence = without_just(_BOLD.sub(r"\1", _LABEL.sub("", printable(sentence), count=1)))
        words = sentence.strip()
        self._is_spoilt |= bool(words) and is_nonsense(words) and words[0] in "{<[`"
        self._is_spoilt |= bool(_PARROTING.match(words))
        is_repeat = any(words == earlier.strip() for earlier in self._said)
        is_new = not is_repeat and words not in self._draft.read_back
        if is_new and not self._is_spoilt and self._passes(words):
            self._said.append(sentence)
            if self._is_aloud:
                self._say(words)
        if "\n" in sentence:
            self._open_line = None

    def _passes(self, words: str) -> bool:
        draft = self._draft
        if len(self.text) + len(words) > MAX_CHARS:
            return False
        verdict = claims.judge(
            words, Evidence(draft.wrote, draft.read_back, self.looked_up, draft.is_about_doses)
        )
        if self._is_aloud:
            if verdict is Verdict.UNBACKED:
                draft.claims.append(words)
                self._is_spoilt = not draft.has_acted
            elif verdict is Verdict.DOSE_ADVICE:
                draft.spoke_of_doses = "meds.advice"
            elif verdict is Verdict.DOSE_RECORD:
                draft.spoke_of_doses = draft.spoke_of_doses or "care.ask"
        self._is_spoilt |= verdict in (Verdict.DOSE_ADVICE, Verdict.DOSE_RECORD)
        # A reply asks one question at most, and an operation's comes first.
        has_asked = draft.reply.prompt or draft.reply.questions
        return verdict is Verdict.SOUND and not (has_asked and words.endswith("?"))

    def _say(self, words: str) -> None:
        draft, lines = self._draft, self._draft.reply.lines
        if self._open_line and lines and lines[-1] is self._open_line:
            words = f"{lines.pop().text} {words}"
        self._open_line = Line(words)
        lines.append(self._open_line)
        if draft.show and self._speaker:
            # With any read-backs since the last sentence, which can now no longer be regrouped.
            so_far, _ = Reply(lines).render()
            is_sequel = so_far.startswith(draft.shown)
            draft.show(self._speaker, so_far.removeprefix(draft.shown * is_sequel).strip())
            draft.shown = so_far
