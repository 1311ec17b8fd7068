"""A real MCP server, on stdio or on a loopback port."""

import os
import sys

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server, borrowed = MCPServer("library"), []


@server.tool()
def on_loan() -> str:
    """The books on loan."""
    return ", ".join(borrowed) or f"none for {os.environ.get('CARD')}"


@server.tool(name="book.borrow")
def borrow(title: str) -> str:
    """Borrow a book."""
    if title == "crash":
        os._exit(1)
    if title in borrowed:
        raise ToolError("already out")
    borrowed.append(title)
    return "yours"


if __name__ == "__main__":
    if sys.argv[1:]:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
