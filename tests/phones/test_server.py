import asyncio
import io
import json
import logging
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import aiohttp
import pytest

from blabbox.decks.cards import Category
from blabbox.decks.library import add_deck, load_decks
from blabbox.phones import limits, wire
from blabbox.phones.files import page_files
from blabbox.play.catalog import deck_specs
from blabbox.play.table import Presence
from blabbox.system import i18n
from tests.phones.client import PATIENCE_SECONDS, Client, play, until, url_of
from tools import wire_types


@pytest.fixture
def box(served, tmp_path, caplog):
    yield served(data_dir=tmp_path)
    assert not [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]


async def refusal(client, **options):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await client.connect(**options)
    return refused.value.status


def address_of(client):
    return "127.0.0.1", int(client.origin.rpartition(":")[2])


def test_a_phone_sits_down_comes_back_and_looks_up_a_word(box):
    async def script(phone):
        ann = await (await phone().connect()).sit("Ann")
        await ann.socket.close()
        assert (await ann.connect()).view["you"] == "Ann"
        await ann.say(type="look_up", word="banana")
        assert (await ann.hear("found"))["verdict"] == "3 syllables"

    play(box, script)


def test_the_wrong_key_origin_or_host_is_refused(box):
    async def script(phone):
        stranger = phone()
        stranger.query = "k=é"
        assert await refusal(stranger) == 401
        assert await refusal(phone(), origin="http://other.example") == 403
        assert await refusal(phone(), origin=None) == 403
        renamed = {"origin": "http://other.example", "headers": {"Host": "other.example"}}
        assert await refusal(phone(), **renamed) == 403
        assert (await phone().post("/code", "1", Origin="null"))[0] == 403

    play(box, script)


def test_the_typed_code_gives_the_key_until_it_has_been_guessed_at(box):
    async def script(phone):
        client, code = phone(), box.rig.box.loaded.phones.code
        assert await client.post("/code", code) == (200, f"/?{client.query}")
        statuses = [(await client.post("/code", "wrong"))[0] for _ in range(6)]
        assert statuses == [403] * 5 + [429]
        assert (await client.post("/code", code))[0] == 429
        await client.connect()

    play(box, script)


def test_a_code_may_be_typed_with_marks_between_its_digits_or_in_wide_ones(box):
    async def script(phone):
        client, code = phone(), box.rig.box.loaded.phones.code
        wide = "".join(chr(0xFF10 + int(digit)) for digit in code)
        for typed in (f"{code[:3]}-{code[3:]}", ".".join(code), f" {' '.join(code)} ", wide):
            assert await client.post("/code", typed) == (200, f"/?{client.query}")

    play(box, script)


def test_a_page_is_in_the_chosen_language_or_else_the_browsers_or_else_the_boxs(box):
    async def script(phone):
        client = phone()
        for accepted, cookie, language in (
            ("rm-CH, rm;q=0.9, ES;q=0.8, en;q=0.7", "", "es"),
            ("fr-CA,fr;q=0.9,en;q=0.8", "", "fr"),
            ("en-US,es;q=0.9", "", "de"),
            ("*", "", "de"),
            ("es", "language=", "de"),
            ("es", "language=en", "en"),
            ("es", "language=nonsense", "de"),
        ):
            headers = {"Accept-Language": accepted, "Cookie": cookie}
            async with client.session.get(client.origin, headers=headers) as page:
                assert f'<html lang="{language}"' in await page.text()

    i18n.set_language("de")
    play(box, script)


def test_every_route_checks_the_method_the_origin_and_the_key(box):
    async def script(phone):
        client = phone()
        for path in ("/key", "/deck", "/decks"):
            assert (await client.post(f"{path}?{client.query}", Origin="null"))[0] == 403
            assert (await client.post(f"{path}?k=wrong", Expect="more"))[0] == 401
            async with client.session.get(f"{client.origin}{path}?{client.query}") as answer:
                assert (answer.status, answer.headers["Server"]) == (404, "Blabbox")
        for path in ("/", "/ws", "/nothing"):
            assert await client.post(path) == (404, "There is no such page")

    play(box, script)


def test_any_free_port_is_the_same_one_after_phones_were_off(box):
    async def script(phone):
        await phone().connect()

    play(box, script)
    before, phones = url_of(box), box.rig.box.loaded.phones
    for step in (phones.switch_off, phones.switch_on):
        box.context.loop.call_soon(step)
    until(box, lambda: url_of(box) != before)
    assert url_of(box).partition("?")[0] == before.partition("?")[0]
    play(box, script)


def test_the_pages_types_are_those_of_the_messages():
    written = wire_types.FILE.read_text(encoding="utf-8")
    assert written == wire_types.declarations(), "run: python -m tools.wire_types"


def test_the_page_comes_under_a_policy_and_holds_no_secret(box):
    async def script(phone):
        client = phone()
        async with client.session.get(client.origin) as page:
            assert "default-src 'none'" in page.headers["Content-Security-Policy"]
            assert client.query.removeprefix("k=") not in await page.text()
        async with client.session.get(f"{client.origin}/art/__init__.py") as missing:
            assert missing.status == 404

    play(box, script)


def test_the_page_has_the_type_of_the_display():
    from blabbox.system.fonts import FALLBACK_FACE, TOY_FACE

    files = page_files(())
    assert files["/toy.ttf", ""].data == TOY_FACE
    assert files["/fallback.ttf", ""].data == FALLBACK_FACE


def test_nonsense_is_refused_and_a_long_message_or_a_flood_ends_the_line(box):
    async def script(phone):
        ann, long, babbler = [await phone().connect() for _ in range(3)]
        for nonsense in (
            "",
            "[" * 2000,
            '{"type": "tap"}',
            '{"type": "hello", "token": "\\ud800"}',
        ):
            await ann.socket.send_str(nonsense)
            assert "not understand" in (await ann.hear("refused"))["why"]
        await long.socket.send_str("x" * (limits.MESSAGE_BYTES + 2))
        assert (await long.closing())[0] == 1009
        for _ in range(4 * limits.MESSAGES_AT_ONCE):
            await babbler.socket.ping()
        assert await babbler.closing() == (1008, "Too many messages: the limit is 20 a second")
        await ann.sit()

    play(box, script)


def test_phones_beyond_the_limit_are_refused_until_one_goes(box):
    async def script(phone):
        clients = [await phone().connect() for _ in range(limits.PHONES_FROM_ONE)]
        late = phone()
        assert await refusal(late) == 503
        assert "Too many" in (await late.post(f"/key?{late.query}"))[1]
        await clients[0].socket.close()
        await clients[1].sit()
        await late.connect()

    play(box, script)


async def ask(client, request):
    """All that the server says before it hangs up."""
    reader, writer = await asyncio.open_connection(*address_of(client))
    writer.write(request)
    answer = await reader.read()
    writer.close()
    return answer


def test_connections_have_a_limit(box, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_FROM_ONE", 1)

    async def script(phone):
        ann = await phone().connect()
        assert (await ask(phone(), b"")).endswith(b"Too many connections")
        await ann.sit()

    play(box, script)


def test_requests_have_a_limit_and_nonsense_or_silence_is_dropped(served, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 1)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0.001)

    async def script(phone):
        assert b" 400 " in await ask(phone(), b"nonsense\r\n\r\n")
        assert (await phone().post("/code"))[0] == 403
        assert (await phone().post("/code"))[0] == 429
        monkeypatch.setattr(limits, "SILENT_SECONDS", 0.01)
        assert await ask(phone(), b"") == b""

    play(served(), script)


def test_a_phone_that_reads_nothing_skips_old_views_and_delays_nobody(box):
    async def script(phone):
        slow, quick = await phone().connect(), await phone().connect()
        thread = box.rig.box.loaded.phones._server
        numbers = list(thread._server._connections)
        transport = slow.socket._conn.transport
        transport.pause_reading()
        for count in range(100):
            thread.send([(number, wire.View(f"{count:<50000}")) for number in numbers])
            await quick.hear("view")
        transport.resume_reading()
        heard = 1
        while int((await slow.hear("view"))["you"]) < 99:
            heard += 1
        assert heard < 50

    play(box, script)


def test_the_view_that_a_tap_has_changed_goes_out_before_its_answer(box):
    async def script(phone):
        ann = await phone().connect()
        thread = box.rig.box.loaded.phones._server
        (number,) = thread._server._connections
        thread.send([(number, wire.View("Ann")), (number, wire.Done(1))])
        await ann.hear("done")
        assert ann.view["you"] == "Ann"

    play(box, script)


def test_a_phone_that_answers_no_ping_is_hung_up_on(box, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.02)

    async def script(phone):
        one = phone()
        url = f"{one.origin}/ws?{one.query}"
        silent = await one.session.ws_connect(url, origin=one.origin, autoping=False)
        assert [frame.type async for frame in silent] == [aiohttp.WSMsgType.PING]

    play(box, script)


def test_a_deck_needs_leave_from_the_box_and_has_limits(box, monkeypatch):
    async def send(client, data):
        return await client.post(f"/deck?{client.query}&game=kablab&file=a.txt", io.BytesIO(data))

    async def forbidden(phone):
        assert (await send(phone(), b"Fruit"))[0] == 403

    async def allowed(phone):
        status, why = await send(phone(), bytes(5 * 1024 * 1024 + 1))
        assert (status, why) == (413, "a.txt: is larger than the limit of 5 MB")
        monkeypatch.setattr(limits, "READING_SECONDS", 0.001)
        assert "takes more than" in (await send(phone(), b"Fruit"))[1]

    play(box, forbidden)
    box.press("Hide code")
    box.choose("Phones", "Decks from a phone")
    play(box, allowed)


@pytest.mark.slow
def test_a_deck_is_read_as_the_command_reads_it_and_then_kept(box, tmp_path):
    async def script(phone):
        client = phone()
        path, cards = f"/deck?{client.query}&game=poetry&file=a.csv", "Fire,Camp fire\n" * 2
        reading = json.loads((await client.post(path, cards))[1])
        assert reading["cards"] == [
            {"word": "Fire", "phrase": "Camp fire", "side": None, "easy": False}
        ]
        assert "is a repeat" in reading["warnings"][0]
        assert len(load_decks(tmp_path, deck_specs()["poetry"])[0]) == 1
        status, why = await client.post(path, b"%PDF")
        assert status == 422 and why.startswith("a.csv: is a PDF")
        assert "not a language" in (await client.post(f"{path}&keep=Ours&spoken=xx", cards))[1]
        assert (await client.post(f"{path}&keep=../Ours", cards))[0] == 200
        assert "already" in (await client.post(f"{path}&keep=../Ours", cards))[1]

    box.rig.box.loaded.phones.lobby.decks_allowed = True
    play(box, script)
    until(
        box, lambda: [deck.name for deck in box.services.decks["poetry"]] == ["Built-in", "../Ours"]
    )


@pytest.mark.slow
def test_a_deck_is_listed_corrected_and_removed(box, tmp_path):
    def card(text, easy=False):
        return {"category": text, "easy": easy}

    async def script(phone):
        client = phone()

        async def do(job, changes=None, name="Ours"):
            path = f"/decks?{client.query}&do={job}&game=kablab&name={name}"
            status, text = await client.post(path, json.dumps(changes))
            return json.loads(text) if status == 200 else (status, text)

        assert await do("list") == {
            "decks": [{"game": "kablab", "name": "Ours", "size": "2 cards"}]
        }
        await do("edit", [[card("Friut"), card("Fruit", True)], [None, card("Hats")]])
        assert (await do("show"))["cards"] == [card("Fruit", True), card("Rivers"), card("Hats")]
        assert (await do("edit", [[None, {"word": 1}]]))[0] == 422
        assert (await do("remove", name="Built-in"))[0] == 422
        assert (await do("keep"))[0] == 404
        await do("remove")
        assert await do("list") == {"decks": []}

    add_deck(tmp_path, deck_specs()["kablab"], "Ours", [Category("Friut"), Category("Rivers")])
    box.rig.box.loaded.phones.lobby.decks_allowed = True
    play(box, script)
    assert "A phone has changed the deck “Ours”" in box.text


def test_the_watch_key_opens_nothing_else_and_its_page_can_do_nothing(box):
    url_of(box)
    phones, watch_url = box.rig.box.loaded.phones, box.of("phones")[-1]["watch_url"]
    phones.lobby.decks_allowed = True

    async def script(phone):
        ann = await (await phone().connect()).sit("Ann")
        watcher = Client(ann.session, watch_url)
        assert await watcher.post("/code", phones.watch_code) == (200, f"/watch?{watcher.query}")
        for path in ("/deck", "/decks"):
            assert (await watcher.post(f"{path}?{watcher.query}&do=list"))[0] == 401
        watcher.token = ann.token
        assert (await watcher.connect()).view["you"] == ""
        tap = {"type": "tap", "scope": ann.view["scope"], "action": "game:kablab"}
        for message in (tap, {"type": "join", "name": "Eve"}, {"type": "claim", "player": 1}):
            await watcher.say(**message)
            assert "only watch" in (await watcher.hear("refused"))["why"]

    play(box, script)
    assert box.scene.name == "menu" and not box.player("Eve")


def test_there_is_room_for_13_phones_beside_all_the_watch_pages_that_may_come(box):
    url_of(box)

    async def script(phone):
        watcher = partial(Client, phone().session, box.of("phones")[-1]["watch_url"])
        pages = [await watcher().connect() for _ in range(limits.WATCHERS)]
        assert await refusal(watcher()) == 503
        pages += [await (await phone().connect()).sit(f"P{number}") for number in range(13)]
        assert [page.view["you"] for page in pages[-2:]] == ["P11", "P12"]

    play(box, script)


def test_the_box_is_told_of_silence_of_a_hidden_page_and_of_the_return(box, monkeypatch):
    table = box.services.table

    async def heard_becomes(wanted):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (table.presence(table.with_phones[0].id) is Presence.PHONE) != wanted:
                await asyncio.sleep(0.01)

    async def script(phone):
        monkeypatch.setattr(limits, "QUIET_SECONDS", 0.05)
        ann = await (await phone().connect()).sit("Ann")
        await heard_becomes(False)
        monkeypatch.setattr(limits, "QUIET_SECONDS", 600)
        for message, heard in (("ping", True), ("away", False), ("ping", True)):
            await ann.say(type=message)
            await heard_becomes(heard)
        await ann.socket.close()
        await heard_becomes(False)

    play(box, script)


@pytest.mark.parametrize(("stop", "code"), [("switch_off", wire.SWITCHED_OFF), ("close", 1001)])
def test_a_phone_can_tell_switching_off_from_a_restart(box, stop, code):
    async def script(phone):
        ann = await phone().connect()
        box.context.loop.call_soon_threadsafe(getattr(box.rig.box.loaded.phones, stop))
        assert (await ann.closing())[0] == code

    play(box, script)


def listening_sockets(pid):
    # Not `readlink`, which fails on a file that has been closed since the listing.
    own = {link.resolve().name for link in Path(f"/proc/{pid}/fd").iterdir()}
    rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("phones", [True, False])
def test_the_real_command_listens_and_imports_aiohttp_only_with_phones(tmp_path, phones):
    config, trace, log = (tmp_path / name for name in ("config.toml", "trace", "log"))
    config.write_text('[phones]\nhost = "127.0.0.1"\nport = 0\n[sound]\nspeaker = false\n')
    trace.touch()
    command = [sys.executable, "-m", "blabbox", "run", "minions", "--headless"]
    command += ["--config", config, "--trace", trace, *["--phones"] * phones]

    async def sit(url):
        async with aiohttp.ClientSession() as session:
            await (await Client(session, url).connect()).sit("Ann")

    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    with log.open("w") as errors, subprocess.Popen(command, stderr=errors, env=environment) as run:
        try:
            give_up = time.monotonic() + 60
            while ("Scan to join" if phones else "minions_setup") not in trace.read_text():
                assert time.monotonic() < give_up and run.poll() is None, log.read_text()[-2000:]
                time.sleep(0.05)
            assert len(listening_sockets(run.pid)) == phones
            for line in trace.read_text().splitlines():
                if '"event": "phones"' in line:
                    asyncio.run(sit(json.loads(line)["url"]))
        finally:
            run.terminate()
    assert run.returncode == 0 and "Traceback" not in log.read_text()
    assert ("aiohttp" in log.read_text()) == phones and "pygame" not in log.read_text()
