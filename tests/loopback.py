"""Points discord.py at the fake, and refuses every connection that would leave this machine."""

import ipaddress
import socket


def is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def confine(port, patch=setattr):
    """Both of the library's addresses are replaced. An attachment's comes from the fake."""
    import discord.gateway
    import discord.http
    import yarl

    connect, look_up = socket.socket.connect, socket.getaddrinfo

    def connect_to_loopback(self, address):
        if self.family != socket.AF_UNIX:
            assert is_loopback(address[0]), f"a test dialled {address[0]}"
        return connect(self, address)

    def look_up_loopback(host, *args, **options):
        assert is_loopback(host), f"a test looked up {host}"
        return look_up(host, *args, **options)

    patch(socket.socket, "connect", connect_to_loopback)
    patch(socket, "getaddrinfo", look_up_loopback)
    patch(discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api/v10")
    gateway = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    patch(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
