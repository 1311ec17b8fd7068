"""`pattern setup discord`."""

import sys

import click

from constellation.home import Home
from memory.errors import PatternError

_MAKING_A_BOT = """\
Pattern talks to you through a bot of your own. What you say there passes through Discord.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it. It needs none of the privileged intents."""
_PAIRING = """\
  3. Add the bot to a server of yours. An empty one will do; Discord allows DMs only then.
     {link}
  4. In that server, tap the bot's name and send it this as a direct message:

     pair {code}

Waiting for it (Ctrl-C gives up)…"""


@click.command()
def discord() -> None:
    """Talk to Pattern in Discord DMs, and get reminders on your phone."""
    import asyncio

    from constellation import keys
    from constellation.config import load_settings
    from constellation.ipc import launch
    from constellation.logs import configure_logs
    from tools.channels.settings import Discord
    from tools.targets import DISCORD

    home = Home.find()
    home.create()
    settings, kept = load_settings(home), keys.stored(home).get(DISCORD, "")
    configure_logs(settings.log_level, home.log_file)
    _tell(_MAKING_A_BOT)
    token = _ask_for_token(kept)
    user = settings.section(Discord).user
    if user and not click.confirm("Keep the account that is paired?", default=True, err=True):
        user = None
    asyncio.run(_set_up(home, token, user))
    # A daemon that is running takes up the new settings as it is spoken to.
    with launch.connect_or_start(home) as client:
        client.status()
    click.echo("Discord is set up, and Pattern is running. I've sent you a first DM.")
    _tell("It answers while this machine is awake. `pattern service install` keeps it running.")


def _ask_for_token(kept: str) -> str:
    prompt = "Paste the token" + (", or press Enter to keep the one I have" if kept else "")
    typed: str = click.prompt(
        prompt, default="", show_default=False, hide_input=sys.stdin.isatty(), err=True
    )
    token = typed.strip().strip("\"'").removeprefix("Bot ") or kept
    if token.count(".") != 2 or not (token.isascii() and token.isprintable()) or " " in token:
        raise PatternError(
            "That isn't a bot token, which has three parts joined by dots, so nothing has changed. "
            "It is under Bot, and isn't the application's ID, public key or client secret."
        )
    return token


async def _set_up(home: Home, token: str, user: int | None) -> None:
    import asyncio

    from agents.safety import crisis_line
    from constellation import config_writer, keys, one_shot
    from constellation.channels.discord import bot, pairing
    from constellation.channels.terminal.text import printable
    from tools.targets import DISCORD

    try:
        async with bot.new_client() as client:
            await client.login(token)
            _tell(printable(f"The token works: the bot is {client.user}."))
            if user is None:
                code = pairing.new_code()
                _tell(_PAIRING.format(link=pairing.invite_link(client), code=code))
                account = await pairing.whoever_sends(client, code)
                _tell(printable(f"That was {account.name}."))
                user = account.id
            else:
                _tell(f"To add it to a server: {pairing.invite_link(client)}")
            standing = await asyncio.to_thread(one_shot.call, home, "channel.status", seen=False)
            country = standing.reply.actions[0].result["country"]
            await pairing.welcome(client, user, crisis_line(country))
    except bot.FAILURES as error:
        if bot.is_bad_token(error):
            why = "Discord doesn't accept that token. Reset Token, under Bot, makes a new one."
        elif bot.are_dms_closed(error):
            why = f"Discord won't let the bot DM you. {bot.OPENING_DMS}"
        else:
            why = f"Discord didn't answer: {bot.reason_for(error)}."
        raise PatternError(f"{why} Nothing has changed.") from error
    keys.store(home, DISCORD, token)
    config_writer.set_values(home, DISCORD, {"user": user})


def _tell(text: str) -> None:
    click.echo(text, err=True)
