"""`pattern mcp`."""

import click

from constellation.home import Home


@click.command()
def mcp() -> None:
    """Serve your tasks, reminders and notes to another program, over MCP on stdio."""
    import asyncio

    from constellation.logs import configure_logs
    from constellation.mcp.server import serve

    configure_logs()
    asyncio.run(serve(Home.find()))
