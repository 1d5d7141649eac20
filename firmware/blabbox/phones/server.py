"""The web server: its routes, and the checks on each request. It runs on a loop of its own."""

import asyncio
import hmac
import ipaddress
import itertools
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from weakref import WeakSet

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from blabbox.phones import limits, wire
from blabbox.phones.connection import PhoneConnection
from blabbox.phones.files import face_file, page_files, wav_file
from blabbox.phones.limiter import ConnectionLimiter
from blabbox.phones.server_config import ServerConfig
from blabbox.phones.upkeep import Upkeep
from blabbox.phones.uploads import Uploads, body_of
from blabbox.system.i18n import ENGLISH, _, in_language, language, languages

log = logging.getLogger(__name__)

# Phones are numbered across servers, so that the box never takes a new one for an old one.
_numbers = itertools.count(1)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Server": "Blabbox",
}
# Older Safaris do not count a WebSocket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "media-src blob:; connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)


class _DebugLogger(logging.LoggerAdapter[logging.Logger]):
    """Logs all at debug level: aiohttp logs a traceback for every malformed request."""

    def log(self, level: int, msg: object, *args: object, **options: object) -> None:
        super().log(logging.DEBUG, msg, *args, **options)  # type: ignore[arg-type]


class Server:
    def __init__(self, config: ServerConfig, tell_box: Callable[..., object]) -> None:
        self.close_code: int = WSCloseCode.GOING_AWAY  # what the pages are told at the end
        self._config, self._tell_box = config, tell_box
        self._files = page_files(config.games)
        self._uploads = Uploads(config.data_dir, partial(tell_box, config.deck_changed))
        self._upkeep = Upkeep(config, tell_box)
        self._connections: dict[int, PhoneConnection] = {}
        self._asked: WeakSet[asyncio.BaseTransport] = WeakSet()
        self._requests = limits.TokenBuckets(limits.REQUESTS_AT_ONCE, limits.REQUESTS_A_SECOND)
        one, everyone = limits.WRONG_CODES_A_MINUTE, limits.WRONG_CODES_A_MINUTE_IN_ALL
        self._guesses = limits.TokenBuckets(one, one / 60)
        self._all_guesses = limits.TokenBucket(everyone, everyone / 60)

    async def serve(self, until: asyncio.Event) -> None:
        app = web.Application(middlewares=[self._check_request])
        route = partial(app.router.add_route, expect_handler=_ignore_expect)
        route("GET", "/ws", self._connect)
        route("POST", "/code", self._try_code)
        route("POST", "/key", self._try_key)
        route("POST", "/speech", self._send_speech)
        route("POST", "/deck", partial(self._deck_job, self._uploads.receive))
        route("POST", "/decks", partial(self._deck_job, self._uploads.manage))
        route("POST", "/upkeep", self._upkeep_job)
        route("*", "/{path:.*}", self._send_file)
        runner = web.AppRunner(
            app,
            logger=_DebugLogger(log),
            access_log=None,
            keepalive_timeout=limits.SILENT_SECONDS,
            shutdown_timeout=0.2,
            auto_decompress=False,
        )
        await runner.setup()
        try:
            assert runner.server
            listener = await self._listen(partial(ConnectionLimiter, runner.server, self._asked))
            self._tell_box(self._config.listening, listener.sockets[0].getsockname()[1])
            await until.wait()
            listener.close()
            connections = self._connections.values()
            await asyncio.gather(*(one.close(self.close_code, "Goodbye") for one in connections))
        finally:
            await runner.cleanup()
            self._files.clear()  # aiohttp's cache of handlers keeps this object for good

    async def _listen(self, limiter: Callable[[], ConnectionLimiter]) -> asyncio.Server:
        listen = partial(asyncio.get_running_loop().create_server, limiter, self._config.host)
        *wished, last = self._config.ports
        for port in wished:
            with suppress(OSError, OverflowError):
                return await listen(port)
        return await listen(last)

    def deliver(self, outbox: wire.Outbox) -> None:
        for number, message in outbox:
            if connection := self._connections.get(number):
                connection.send(message)

    @web.middleware
    async def _check_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Apply the rate limit, check the Host, and answer in the browser's language."""
        if request.transport:
            self._asked.add(request.transport)
        try:
            with in_language(_language_of(request)):
                if not self._requests.of(request.remote or "").spend():
                    raise web.HTTPTooManyRequests(text=_("Too many requests. Wait a moment"))
                if not self._is_own_host(request.headers.get("Host", "")):
                    raise web.HTTPForbidden(text=_("Use the address that the box shows"))
                response = await handler(request)
        except web.HTTPException as refusal:
            response = web.Response(status=refusal.status, text=refusal.text)
            response.force_close()
        if not response.prepared:
            response.headers.update(_HEADERS)
            response.headers.setdefault("Cache-Control", "no-store")
        return response

    def _is_own_host(self, host: str) -> bool:
        """Whether this names the box. A stranger's domain that points at it has a good Origin."""
        parts = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::\d+)?", host.lower())
        name = parts[1] or parts[2] if parts else ""
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
        return name in ("localhost", self._config.host.lower()) or name.endswith(".local")

    def _check_key(self, request: web.Request, *, may_watch: bool) -> bool:
        """Refuse a request without a good Origin and key. Return whether it has the watch key."""
        _check_origin(request)
        key = request.query.get("k", "")
        watcher = may_watch and _same(key, self._config.watch_key)
        if not (watcher or _same(key, self._config.key)):
            raise web.HTTPUnauthorized(text=_("This link is wrong or old. Scan the box again"))
        return watcher

    async def _send_file(self, request: web.Request) -> web.Response:
        file = self._files.get((request.path, language())) or self._files.get((request.path, ""))
        file = file or face_file(request.path)
        if not file or request.method not in ("GET", "HEAD"):
            raise web.HTTPNotFound(text=_("There is no such page"))
        headers = {
            "Content-Type": file.content_type,
            "Cache-Control": "max-age=86400" if file.cacheable else "no-store",
            "Content-Security-Policy": _POLICY.format(host=request.host),
        }
        data = (_language_of(request) and file.in_own_language) or file.data
        body = data if isinstance(data, bytes) else await asyncio.to_thread(data.read_bytes)
        return web.Response(body=body, headers=headers)

    async def _try_code(self, request: web.Request) -> web.Response:
        _check_origin(request)
        typed = await body_of(request, 64, limits.SILENT_SECONDS, _("That is too long for a code"))
        buckets = self._guesses.of(request.remote or ""), self._all_guesses
        if any(bucket.left < 1 for bucket in buckets):
            raise web.HTTPTooManyRequests(
                text=_("Too many tries. Wait a minute, or scan the QR code")
            )
        # Only the digits count, in whichever script the keyboard writes them.
        code = "".join(str(int(one)) for one in typed.decode(errors="replace") if one.isdecimal())
        if _same(code, self._config.code):
            return web.Response(text=f"/?k={self._config.key}")
        if _same(code, self._config.watch_code):
            return web.Response(text=f"/watch?k={self._config.watch_key}")
        for bucket in buckets:
            bucket.spend()
        raise web.HTTPForbidden(text=_("Wrong code. Look at the box again"))

    async def _try_key(self, request: web.Request) -> web.Response:
        self._check_room(request, self._check_key(request, may_watch=True))
        return web.Response(text=_("The link is good"))

    async def _send_speech(self, request: web.Request) -> web.Response:
        self._check_key(request, may_watch=True)
        return web.Response(body=wav_file(self._config.speech()), content_type="audio/wav")

    async def _deck_job(self, job: Handler, request: web.Request) -> web.StreamResponse:
        self._check_key(request, may_watch=False)
        if not self._config.decks_allowed():
            raise web.HTTPForbidden(text=_("Allow decks on the box first, under Phones"))
        return await job(request)

    async def _upkeep_job(self, request: web.Request) -> web.StreamResponse:
        self._check_key(request, may_watch=False)
        return await self._upkeep.handle(request)

    def _check_room(self, request: web.Request, watcher: bool) -> None:
        if watcher and sum(one.watcher for one in self._connections.values()) >= limits.WATCHERS:
            why = _("Too many watch pages: the limit is {count}").format(count=limits.WATCHERS)
            raise web.HTTPServiceUnavailable(text=why)
        addresses = [connection.address for connection in self._connections.values()]
        if len(addresses) >= limits.PHONES:
            why = _("Too many phones: the limit is {count}").format(count=limits.PHONES)
            raise web.HTTPServiceUnavailable(text=why)
        if addresses.count(request.remote) >= limits.PHONES_FROM_ONE:
            why = _("Too many connections from this phone: the limit is {count}")
            raise web.HTTPServiceUnavailable(text=why.format(count=limits.PHONES_FROM_ONE))

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        watcher = self._check_key(request, may_watch=True)
        self._check_room(request, watcher)
        number = next(_numbers)

        def received(message: wire.ToLobby) -> None:
            if not watcher:
                self._tell_box(self._config.received, number, message)
            elif isinstance(message, wire.Hello):
                self._tell_box(self._config.watching, number, message)

        self._connections[number] = connection = PhoneConnection(request, watcher, received)
        try:
            await connection.run()
        finally:
            del self._connections[number]
            self._tell_box(self._config.disconnected, number)
        return connection.socket


def _language_of(request: web.Request) -> str:
    """Return the language that was chosen, or else the browser's. Empty means the box's."""
    # Browsers list them best first. English is the default of too many to count as a choice.
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    best = next((code for code in accepted if code in languages()), ENGLISH)
    remembered = request.cookies.get("language", "" if best == ENGLISH else best)
    chosen = request.query.get("language", remembered)
    return chosen if chosen in languages() else ""


def _check_origin(request: web.Request) -> None:
    if request.headers.get("Origin") != f"http://{request.host}":
        raise web.HTTPForbidden(text=_("Wrong Origin: only the box's own page may ask"))


async def _ignore_expect(request: web.Request) -> None:
    """Leave an Expect header unanswered: aiohttp would answer it before any check."""


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
