"""`pattern setup model`."""

import os
import sys
from typing import TYPE_CHECKING

import click

from constellation.channels.terminal.text import print_note
from constellation.home import Home
from memory.errors import PatternError

if TYPE_CHECKING:
    from agents.model.settings import ModelChoice

# Each provider's small, quick model, which is all that short turns need, and where its keys are.
_HOSTED = {
    "anthropic": ("claude-haiku-5-5", "console.anthropic.com"),
    "openai": ("gpt-6-luna", "platform.openai.com"),
    "google": ("gemini-3.8-flash", "aistudio.google.com"),
    "openrouter": ("anthropic/claude-haiku-4.5", "openrouter.ai"),
}
_SERVER, _NONE = "server", "none"

_WHAT_LEAVES = """
This is what will be sent to {place}:
- a message of yours that the built-in phrases don't settle, and the recent conversation
- your memory blocks, and the notes, tasks and records that bear on the message, meds among them
- the tasks in a plan or a breakdown, a nudge to be worded, and a day's messages to be summed up
Your safety plan, and a message that is recognised as a crisis, are never sent.
Erasing can't reach what has been sent."""


@click.command()
def model() -> None:
    """Set up a language model, for real conversation.

    It is tried first, and its key goes in a file that only you can read.
    """
    import asyncio

    from agents.model.settings import PROVIDERS, ModelSettings
    from constellation import config_writer, keys

    home = Home.find()
    kinds = {**PROVIDERS, _SERVER: "Ollama, or another OpenAI-compatible server", _NONE: "No model"}
    print_note("\n".join(f"{n}. {label}" for n, label in enumerate(kinds.values(), 1)))
    kind = list(kinds)[click.prompt("Which", type=click.IntRange(1, len(kinds)), err=True) - 1]
    if kind == _NONE:
        config_writer.set_values(home, "model", {"name": None, "url": None})
        return click.echo("No model is set. Reminders, tasks, meds and notes all still work.")
    choice = _on_a_server() if kind == _SERVER else _hosted(kind)
    key = _key(choice, keys.stored(home).get(choice.key_name))
    if choice.is_on_this_machine and not choice.is_relayed:
        print_note("\nThat server is on this machine, so what it is sent stays here.")
    else:
        print_note(_WHAT_LEAVES.format(place=choice.place))
        click.confirm("Go on?", default=True, abort=True, err=True)

    print_note("Trying it…")
    from agents.model.trial import NO_TOOLS, try_model

    fault = asyncio.run(try_model(choice, {choice.key_name: key} if key else {}))
    if fault == NO_TOOLS:
        click.confirm(f"{fault.capitalize()}. Use it anyway?", abort=True, err=True)
    elif fault:
        raise PatternError(f"Nothing was saved, since {fault.partition(' (`')[0]}.")
    if key:
        keys.store(home, choice.key_name, key)
    config_writer.set_values(home, "model", {"name": choice.name, "url": choice.url})
    limits = ModelSettings()
    click.echo(f"{choice.name} is set, from your next message on.")
    print_note(
        f"Unless {home.config_file} says otherwise, it rests for the day at "
        f"${limits.dollars_per_day:g} or {limits.tokens_per_day:,} tokens. "
        "`pattern usage` shows what is spent."
    )
    if os.environ.get("PATTERN_MODEL"):
        print_note("The variable PATTERN_MODEL is set here, and wins over this.")
    return None


def _hosted(provider: str) -> "ModelChoice":
    from agents.model.settings import ModelChoice

    name = click.prompt("Model", default=_HOSTED[provider][0], err=True).strip()
    return ModelChoice(name=f"{provider}:{name.removeprefix(f'{provider}:')}")


def _on_a_server() -> "ModelChoice":
    from agents.model.settings import OLLAMA, ModelChoice, address

    def checked(typed: str) -> str | None:
        try:
            return address(typed)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    url = click.prompt("Its address", default=OLLAMA, value_proc=checked, err=True)
    return ModelChoice(name=click.prompt("Its name for the model", err=True), url=url)


def _key(choice: "ModelChoice", known: str | None) -> str:
    # A variable of this shell is stored too, since a service wouldn't see it.
    known = known or (None if choice.url else _key_in_the_shell(choice.provider))
    if known:
        question = "Key (Enter keeps the one that you have)"
    else:
        question = f"Key, from {_HOSTED[choice.provider][1]}" if not choice.url else "Key, if any"
    default = "" if known or choice.url else None
    typed: str = click.prompt(
        question, default, hide_input=sys.stdin.isatty(), show_default=False, err=True
    )
    key = typed.strip().strip("\"'") or known or ""
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise PatternError("That key has a space or a stray character in it; nothing was saved.")
    return key


def _key_in_the_shell(provider: str) -> str | None:
    # Google's guides name the second, and its library takes the first over it.
    prefixes = ("GOOGLE", "GEMINI") if provider == "google" else (provider.upper(),)
    return next(filter(None, (os.environ.get(f"{each}_API_KEY") for each in prefixes)), None)
