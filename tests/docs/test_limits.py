"""The table of limits has the code's own numbers."""

import re
from datetime import timedelta
from pathlib import Path

from agents import oversize
from agents.mcp_servers.connection import MAX_TOOLS
from agents.model.client import MAX_REPLY_CHARS
from agents.model.settings import ModelSettings
from agents.model.sitting import MAX_CALLS
from agents.offline.requests import MAX_CLAUSES
from agents.personas.settings import MAX_PERSONA_CHARS
from constellation import config_text, note_files
from constellation.data import exports
from constellation.ipc import client, wire
from constellation.simulate.script import MAX_SCRIPT_BYTES
from constellation.values import MAX_MESSAGE_CHARS
from memory.blocks.catalogue import Limits
from memory.embedders import endpoints
from tools.attention.operations import MOST_A_DAY
from tools.blocks.names import MAX_LABEL_CHARS
from tools.builtin.operations.keeping import MAX_LISTED, MAX_TAGS
from tools.calendar import fetching, ics, parsing
from tools.calendar.settings import MOST_CALENDARS
from tools.clients.roster import MAX_NAME_CHARS
from tools.code import library, sources
from tools.erasing import targets
from tools.focus.operations.starting import LONGEST_PERIOD
from tools.focus.periods import LONGEST_BREAK
from tools.groups.operations import making, sending
from tools.invoices.operations.issuing import MAX_NUMBER_CHARS
from tools.meds.operations.supply import LONGEST_LEAD_DAYS
from tools.patterns.operations.planning import MAX_PLAN_CHARS, MOST_PLANS
from tools.people import vcards
from tools.reminders.operations.timers import LONGEST_TIMER
from tools.reminders.tables import LONGEST_LEAD
from tools.review.operations import MOST_DAYS
from tools.routines import operations as routines
from tools.steps.operations import breaking
from tools.task_lists import files
from tools.task_lists.preparing import MAX_TITLE_CHARS
from tools.tasks.dump import MAX_ITEMS
from tools.when.schedule import MOST_TURNS

PAGE = (Path(__file__).parents[2] / "docs/limits.md").read_text()
HOUR, MODEL = timedelta(hours=1), ModelSettings()

# Each row's numbers, in their order and their units.
LIMITS = {
    "A message, a note, a Discord file or an MCP argument": [MAX_MESSAGE_CHARS],
    "Clauses in a message": [MAX_CLAUSES],
    "A brain dump": [MAX_ITEMS],
    "A timer": [LONGEST_TIMER / HOUR / 24],
    "A focus period": [LONGEST_PERIOD / HOUR, LONGEST_BREAK / HOUR],
    "A counted repeat": [MOST_TURNS],
    "An early warning": [LONGEST_LEAD.days, LONGEST_LEAD_DAYS],
    "A review": [MOST_DAYS],
    "Steps": [breaking.MAX_STEPS, routines.MAX_STEPS],
    "If-then plans": [MOST_PLANS, MAX_PLAN_CHARS],
    "Groups": [making.MOST_GROUPS],
    "A message to an agent": [sending.LONGEST],
    "A working block": [Limits.working, MAX_LABEL_CHARS],
    "A client's name": [MAX_NAME_CHARS, MAX_NUMBER_CHARS],
    "Words to erase": [targets.MAX_CHARS],
    "Tags on a note": [MAX_TAGS],
    "Search results": [MAX_LISTED],
    "Nudges a day, as set in chat": [MOST_A_DAY],
    "A task file or zip": [
        files.MAX_BYTES / 2**20,
        files.MAX_LINES,
        files.MAX_TASKS,
        MAX_TITLE_CHARS,
    ],
    "A folder of notes": [note_files.MAX_FILES, note_files.MAX_FILE_BYTES / 10**6],
    "A vCard file": [vcards.MAX_BYTES / 10**6, vcards.MOST_CARDS],
    "An export": [exports.MAX_BYTES / 2**30],
    "A script for `simulate`": [MAX_SCRIPT_BYTES / 2**20],
    "A code library": [library.MAX_BYTES / 10**6, library.MOST_PATTERNS],
    "A source file": [sources.MAX_BYTES / 1000],
    "`config.toml`": [config_text.MAX_BYTES / 1000, MAX_PERSONA_CHARS],
    "Calendars": [MOST_CALENDARS],
    "One calendar": [
        fetching.MAX_BYTES / 10**6,
        parsing.MOST_EVENTS,
        fetching.MAX_SECONDS,
        fetching.MAX_REDIRECTS,
        ics.MOST_SLOW_SERIES,
    ],
    "One repeat in a calendar": [ics.MOST_IN_A_SERIES],
    "A model's answer": [MAX_REPLY_CHARS, MAX_CALLS, MODEL.turn_seconds],
    "A model's tokens": [MODEL.tokens_per_day],
    "An HTTP answer from a model's `url` or an MCP server": [oversize.MAX_ANSWER_BYTES / 10**6],
    "An MCP server's tools": [MAX_TOOLS],
    "An embedder's answer": [endpoints.MAX_DIMENSIONS, endpoints.MAX_BYTES_A_TEXT / 2**10],
    "The daemon's socket": [wire.MAX_REQUEST_BYTES / 2**20, wire.MAX_UNANSWERED],
}


def test_each_limit_in_the_table_is_the_one_in_the_code():
    plain = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", PAGE)
    rows = re.findall(r"^\| (.+?) \| (\d.*?) \|", plain, re.MULTILINE)
    stated = {
        what: list(map(int, re.findall(r"\d+", most.replace(",", "")))) for what, most in rows
    }
    assert stated == LIMITS
    assert f"gives up after {client.TURN_SECONDS:.0f} seconds" in PAGE
