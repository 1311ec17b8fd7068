"""Discord's REST API and gateway on loopback. It refuses what Discord's documented limits do."""

import asyncio
import itertools
import json
import re
import time
from datetime import UTC, datetime

from aiohttp import WSMsgType, web

TOKEN = "MTIz.fake.token"
BOT, PERSON, STRANGER, FAMILY = (10**17 + n for n in (1, 2, 3, 4))
EPOCH_MS = 1420070400000
DIRECT_MESSAGES = 1 << 12
NAME = re.compile(r"[-_a-z0-9]{1,32}")


def user(id_):
    return {"id": str(id_), "username": f"user{id_ % 10}", "discriminator": "0", "avatar": None} | {
        "bot": id_ == BOT
    }


def dm_of(user_id):
    return user_id + 1000


def answer(body, status=200, **headers):
    # The library can't read this type with a charset after it.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def buttons(message):
    return {b["label"]: b["custom_id"] for r in message["components"] for b in r["components"]}


class Invalid(Exception):
    pass


def require(holds, limit):
    if not holds:
        raise Invalid(limit)


class FakeDiscord:
    def __init__(self, now=lambda: datetime.now(UTC)):
        self.now, self.token = now, TOKEN
        self.channels = {dm_of(PERSON): [], dm_of(STRANGER): [], FAMILY: []}
        self.commands, self.requests, self.violations, self.callbacks = [], [], [], {}
        self.dms_are_closed = self.gateway_is_down = False
        self.sockets, self.files = [], {}
        self._faults, self._nonces, self._interactions, self._read = [], {}, {}, {}
        self._count, self._sequence = itertools.count(1), itertools.count(1)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard])
        api = "/api/v10"
        app.router.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/cdn/{name}", self._file),
                web.get(f"{api}/users/@me", self._me),
                web.get(f"{api}/oauth2/applications/@me", self._application),
                web.post(f"{api}/users/@me/channels", self._open_dm),
                web.put(api + "/applications/{app}/commands", self._set_commands),
                web.get(api + "/channels/{channel}", self._nothing),
                web.post(api + "/channels/{channel}/typing", self._nothing),
                web.put(api + "/channels/{channel}/messages/pins/{id}", self._nothing),
                web.get(api + "/channels/{channel}/messages", self._history),
                web.post(api + "/channels/{channel}/messages", self._create),
                web.patch(api + "/channels/{channel}/messages/{id}", self._patch),
                web.post(api + "/interactions/{id}/{token}/callback", self._callback),
                web.post(api + "/webhooks/{app}/{token}", self._follow_up),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert self.violations == []

    # What people do.

    async def dm(self, text, *, author=PERSON, reply_to=None, files=None, at=None):
        message = self._message(dm_of(author), author, text, at)
        if reply_to:
            reference = {"message_id": reply_to["id"], "channel_id": reply_to["channel_id"]}
            message |= {"type": 19, "message_reference": reference, "referenced_message": reply_to}
        for name, (kind, data) in (files or {}).items():
            id_ = self._id()
            self.files[id_], url = data, f"http://127.0.0.1:{self.port}/cdn/{id_}"
            message["attachments"].append(
                {"id": id_, "filename": name, "size": len(data), "content_type": kind}
                | {"url": url, "proxy_url": url}
            )
        await self.dispatch("MESSAGE_CREATE", message)
        return message

    async def edit(self, message, text):
        message |= {"content": text, "edited_timestamp": self.now().isoformat()}
        await self.dispatch("MESSAGE_UPDATE", message)

    async def press(self, message, label, *, author=PERSON):
        data = {"custom_id": buttons(message)[label], "component_type": 2}
        return await self._interact(3, data, author, message=message)

    async def slash(self, name, *, author=PERSON, **options):
        [command] = [each for each in self.commands if each["name"] == name]
        assert set(options) <= {option["name"] for option in command["options"]}
        given = [{"name": k, "type": 3, "value": v} for k, v in options.items()]
        return await self._interact(
            2, {"id": "1", "name": name, "type": 1, "options": given}, author
        )

    def unread(self, channel=None):
        """What the bot has posted since the last look."""
        channel = channel or dm_of(PERSON)
        posted = [m for m in self.channels[channel] if m["author"]["id"] == str(BOT)]
        seen, self._read[channel] = self._read.get(channel, 0), len(posted)
        return posted[seen:]

    async def next(self, number=1, channel=None):
        """Wait for exactly this many more messages from the bot. One is given by itself."""
        found = []
        await until(lambda: found.extend(self.unread(channel)) or len(found) >= number)
        assert len(found) == number, [message["content"] for message in found]
        return found[0] if number == 1 else found

    # What goes wrong.

    def fail(self, path, status, times=1, *, retry_after=0.05, after_acting=False):
        """For requests such as "POST …/messages" that match the pattern. None hangs up."""
        self._faults += [(path, status, retry_after, after_acting)] * times

    async def drop_gateway(self, code=4000):
        for socket in list(self.sockets):
            self.sockets.remove(socket)
            await socket.close(code=code)

    # The server.

    @web.middleware
    async def _guard(self, request, handler):
        line = f"{request.method} {request.path}"
        self.requests.append(line)
        needs_token = re.match(r"/api/v10/(?!interactions|webhooks)", request.path)
        if needs_token and request.headers.get("Authorization") != f"Bot {self.token}":
            return answer({"code": 0, "message": "401: Unauthorized"}, 401)
        if int(request.match_info.get("channel", FAMILY)) not in self.channels:
            return answer({"code": 10003, "message": "Unknown Channel"}, 404)
        if fault := next((f for f in self._faults if re.search(f[0], line)), None):
            self._faults.remove(fault)
            _, status, retry_after, after_acting = fault
            if after_acting:
                await handler(request)
            if status is None:
                request.transport.close()
            body = {"code": 0, "message": "", "retry_after": retry_after, "global": False}
            return answer(body, status or 500, Via="1.1 google")
        try:
            return await handler(request)
        except Invalid as limit:
            self.violations.append(str(limit))
            return answer({"code": 50035, "message": "Invalid Form Body"}, 400)

    async def _nothing(self, _request):
        return web.Response(status=204)

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def _me(self, _request):
        return answer(user(BOT))

    async def _application(self, _request):
        described = {"name": "Pattern", "description": "", "icon": None, "verify_key": ""}
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return answer({"id": str(BOT), "owner": user(PERSON)} | described | flags)

    async def _open_dm(self, request):
        recipient = int((await request.json())["recipient_id"])
        if dm_of(recipient) not in self.channels:
            return answer({"code": 50033, "message": "Invalid Recipient(s)"}, 400)
        return answer({"id": str(dm_of(recipient)), "type": 1, "recipients": [user(recipient)]})

    async def _set_commands(self, request):
        commands = await request.json()
        require(len({c["name"] for c in commands}) == len(commands) <= 100, "100 unique commands")
        for command in commands:
            needed = [option["required"] for option in command["options"]]
            require(needed == sorted(needed, reverse=True), "required options come first")
            require(len(needed) <= 25, "25 options")
            for each in (command, *command["options"]):
                require(NAME.fullmatch(each["name"]), "a lower-case name of 32 characters")
                require(0 < len(each["description"]) <= 100, "a description of 100 characters")
        self.commands = commands
        return answer([])

    async def _history(self, request):
        limit = int(request.query.get("limit", 50))
        require(0 < limit <= 100, "100 messages a page")
        messages = sorted(self.channels[int(request.match_info["channel"])], key=number_of)
        if "after" in request.query:
            page = [m for m in messages if number_of(m) > int(request.query["after"])][:limit]
        else:
            before = int(request.query.get("before", 2**63))
            page = [m for m in messages if number_of(m) < before][-limit:]
        return answer(public(page[::-1]))

    async def _create(self, request):
        channel = int(request.match_info["channel"])
        if self.dms_are_closed and channel != FAMILY:
            return answer({"code": 50007, "message": "Cannot send messages to this user"}, 403)
        return await self._post(request, channel)

    async def _follow_up(self, request):
        if request.match_info["token"] not in self.callbacks:
            return answer({"code": 10015, "message": "Unknown Webhook"}, 404)
        return await self._post(request, dm_of(PERSON))

    async def _post(self, request, channel):
        if request.content_type == "application/json":
            body, files = await request.json(), []
        else:
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = [form[key].file.read() for key in form if key.startswith("files[")]
        self._check(body)
        require(len(files) <= 10 and sum(map(len, files)) <= 10 * 2**20, "ten files, 10 MiB")
        nonce = body.get("nonce")
        require(len(str(nonce or "")) <= 25, "a nonce of 25 characters")
        if body.get("enforce_nonce") and nonce in self._nonces:
            return answer(self._nonces[nonce])
        message = self._nonces[nonce] = self._message(channel, BOT, body["content"])
        message |= {"components": body.get("components", []), "sent": body, "files": files}
        await self.dispatch("MESSAGE_CREATE", message)
        return answer(public(message))

    def _check(self, body):
        require(0 < units(body["content"].strip()) <= 2000, "1 to 2,000 characters")
        # Discord would allow it; Pattern must never.
        require(body.get("allowed_mentions") == {"parse": []}, "no text can ping")
        self._check_components(body.get("components", []))

    def _check_components(self, rows):
        require(len(rows) <= 5, "five rows")
        require(all(0 < len(row["components"]) <= 5 for row in rows), "five buttons a row")
        each = [button for row in rows for button in row["components"]]
        require(len({button["custom_id"] for button in each}) == len(each), "unique custom ids")
        require(all(0 < len(b["custom_id"]) <= 100 for b in each), "a custom id of 100")
        require(all(0 < units(b["label"]) <= 80 for b in each), "a label of 80 characters")

    async def _patch(self, request):
        messages = self.channels[int(request.match_info["channel"])]
        [message] = [each for each in messages if each["id"] == request.match_info["id"]]
        message["components"] = (await request.json())["components"]
        self._check_components(message["components"])
        return answer(public(message))

    async def _callback(self, request):
        token, body = request.match_info["token"], await request.json()
        require(token not in self.callbacks, "an interaction is acknowledged once")
        if time.monotonic() - self._interactions[token] > 3:
            return answer({"code": 10062, "message": "Unknown interaction"}, 404)
        self.callbacks[token] = body
        return answer({"interaction": {"id": request.match_info["id"], "type": body["type"]}})

    async def _gateway(self, request):
        if self.gateway_is_down:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] in (2, 6) and packet["d"]["token"] != self.token:
                await socket.close(code=4004)
            elif packet["op"] == 2 and packet["d"]["intents"] != DIRECT_MESSAGES:
                await socket.close(code=4014)
            elif packet["op"] in (2, 6):
                resume = f"ws://127.0.0.1:{self.port}/gateway"
                ready = {"user": user(BOT), "guilds": [], "session_id": "s"}
                event = "READY" if packet["op"] == 2 else "RESUMED"
                await self._send(socket, event, ready | {"resume_gateway_url": resume})
                self.sockets.append(socket)
        if socket in self.sockets:
            self.sockets.remove(socket)
        return socket

    async def dispatch(self, event, data):
        for socket in list(self.sockets):
            await self._send(socket, event, public(data))

    async def _send(self, socket, event, data):
        if not socket.closed:
            await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _interact(self, kind, data, author, message=None):
        id_ = self._id()
        self._interactions[token := f"token{id_}"] = time.monotonic()
        channel = {"id": str(dm_of(author)), "type": 1, "recipients": [user(author)]}
        interaction = {"id": id_, "type": kind, "token": token, "version": 1, "data": data}
        interaction |= {"application_id": str(BOT), "attachment_size_limit": 10 * 2**20}
        interaction |= {"channel": channel, "user": user(author)}
        await self.dispatch(
            "INTERACTION_CREATE", interaction | ({"message": message} if message else {})
        )
        return token

    def _id(self, at=None):
        return str(
            (int((at or self.now()).timestamp() * 1000) - EPOCH_MS << 22) + next(self._count)
        )

    def _message(self, channel, author, text, at=None):
        message = {"id": self._id(at), "channel_id": str(channel), "author": user(author)}
        message |= {"content": text, "type": 0, "attachments": [], "components": []}
        self.channels[channel].append(message)
        return message


def number_of(message):
    return int(message["id"])


def public(value):
    """Without what is kept only for tests to look at."""
    if isinstance(value, list):
        return [public(each) for each in value]
    if isinstance(value, dict):
        return {k: public(v) for k, v in value.items() if k not in ("sent", "files")}
    return value


async def until(condition, seconds=60):
    """Only a failing test waits this long."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.005)
    return result
