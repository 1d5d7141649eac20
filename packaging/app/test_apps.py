"""The built apps, as a host meets them. `make test-apps` runs this, on the real clock.

ARGS=--basetemp=FOLDER keeps a picture of each window.
"""

import json
import re
import statistics
import time
import wave
import zipfile
from contextlib import suppress
from functools import partial

import pytest
from PIL import ImageGrab
from playwright.sync_api import TimeoutError as NotThere

from tests.phones.evening import way_on
from tests.phones.handset import panel_of

SETTINGS = """
fuse = {min_seconds = 5, max_seconds = 5}
phones = {host = "127.0.0.1", port = 0}
"""
TRACED = "--config", "box.toml", "--trace", "trace.jsonl"
RED, BLUE, GREEN = "1", "3", "4"


def until(happened, seconds=90):
    give_up_at = time.monotonic() + seconds
    while not (result := happened()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.02)
    return result


def window(computer, process):
    """Wait for a window, and give it the keyboard, as a desktop would."""

    def found():
        assert process.poll() is None, process.communicate()
        facts = computer.on_screen("xwininfo", "-name", "Blabbox")
        return "IsViewable" in facts and re.search(r"0x\w+", facts)

    computer.xdotool("windowfocus", until(found)[0])


def photograph(computer, name):
    """Wait until something has been drawn."""
    grab = partial(ImageGrab.grab, xdisplay=computer.environment["DISPLAY"])
    until(lambda: time.sleep(1) or grab().getbbox())
    grab().save(computer.home / f"{name}.png")


class Box:
    """The app's window, worked by its keys and seen through its trace."""

    def __init__(self, computer, *words, from_source=False):
        self.computer, self._trace = computer, computer.home / "trace.jsonl"
        self._trace.write_text("")
        (computer.home / "box.toml").write_text(SETTINGS)
        if from_source:
            self.process = computer.start_from_source(*TRACED, *words)
        else:
            self.process = computer.start("Blabbox", *TRACED, *words)

    def events(self, kind):
        assert self.process.poll() is None, self.process.communicate()
        events = map(json.loads, self._trace.read_text().split("\n")[:-1])
        return [event for event in events if event["event"] == kind]

    @property
    def screen(self):
        return until(lambda: self.events("screen"))[-1]

    def shows(self, text):
        return any(text in line for line in self.screen["text"])

    def press(self, key):
        time.sleep(0.8)  # a press counts only on a screen that has been there to be read
        self.computer.xdotool("key", key)
        time.sleep(0.3)

    def go_to_the_menu(self):
        window(self.computer, self.process)
        until(lambda: self.screen["name"] == "menu" or self.press(RED))

    def choose(self, hint):
        until(lambda: self.shows(hint) or self.press(BLUE))
        self.press(GREEN)

    def quit(self):
        until(lambda: self.process.poll() is not None or self.press("ctrl+q"))
        assert self.process.returncode == 0, self.process.communicate()


class Phone:
    def __init__(self, browser, box, name):
        self.page = page = browser.new_page(viewport={"width": 390, "height": 760})
        self.panel = None
        page.on("websocket", lambda socket: socket.on("framereceived", self._heard))
        page.goto(until(lambda: box.events("phones"))[-1]["url"])
        page.get_by_label("Your name").fill(name)
        self.tap("Join")
        self.menu = page.get_by_role("button", name=f"{name}: menu")
        self.menu.wait_for()

    def _heard(self, frame):
        if (message := json.loads(frame))["type"] == "view":
            self.panel = panel_of(message)

    def tap(self, label, seconds=30):
        page = self.page
        page.wait_for_timeout(900)  # or it is refused, as a tap on the screen before
        row = page.locator("button.row", has=page.get_by_text(label, exact=True))
        button = page.get_by_role("button", name=label, exact=True).or_(row).last
        button.click(timeout=seconds * 1000)

    def from_my_menu(self, label):
        self.tap(self.menu.get_attribute("aria-label"))
        self.tap(label)

    def play_on(self):
        self.page.wait_for_timeout(100)
        # The winner may have come up since the test last looked at the box.
        if (label := self.panel and way_on(self.panel)) and label != "Play again":
            with suppress(NotThere):  # the fuse went off first
                self.tap(label, seconds=1)


def test_it_is_small_enough_and_has_its_licences(computer):
    assert computer.archive.stat().st_size <= 80_000_000
    for name in ("blabbox", "python", "pygame-ce", "espeakng-loader", "font-fredoka-one"):
        assert list((computer.app / "Licences" / name).iterdir())


def test_a_double_click_opens_a_window(computer):
    process = computer.start("Blabbox")
    window(computer, process)
    photograph(computer, "first-start")
    until(lambda: process.poll() is not None or computer.xdotool("key", "ctrl+q", "sleep", "1"))
    assert process.returncode == 0
    assert "display open" in computer.log.read_text()


def test_phones_play_a_game_to_its_winner_and_a_restart_finds_it(computer, browser):
    files_of_the_app = sorted(computer.app.rglob("*"))
    box = Box(computer, "--phones")
    box.go_to_the_menu()
    ann, zoe = (Phone(browser, box, name) for name in ("Ann", "Zoë"))
    ann.tap("Ka-Blab!")
    ann.tap("Start")
    ann.tap("Ann")  # who is the youngest
    until(lambda: box.screen["name"] == "kablab_winner" or ann.play_on() or zoe.play_on(), 300)
    photograph(computer, "winner")
    (winner,) = (name for name in ("Ann", "Zoë") if box.shows(f"{name} wins"))
    box.quit()
    assert list(computer.data.glob("speech-cache/*.clip")), "it spoke"
    assert sorted(computer.app.rglob("*")) == files_of_the_app

    (game,) = json.loads(computer.cli("history", "--json"))
    assert game["over"] and [game["players"][seat] for seat in game["winners"]] == [winner]
    box = Box(computer)
    box.go_to_the_menu()
    box.choose("Who has won the most")
    box.press(GREEN)
    until(lambda: box.shows(winner) and box.shows("1 win"))
    photograph(computer, "standings")
    box.quit()


def test_a_phone_sends_a_deck_and_gets_a_backup_with_it(computer, browser):
    box = Box(computer, "--phones")
    box.go_to_the_menu()
    phone = Phone(browser, box, "Gran")
    until(lambda: box.screen["buttons"].get("red") != "Hide code" or box.press(RED))
    box.choose("Scan the box")
    box.choose("Let phones add, correct and remove cards")
    phone.from_my_menu("Decks")
    phone.tap("Add a deck")
    cards = "Gâteaux à la crème\nÎles très éloignées\n".encode("cp1252")
    file = {"name": "Été.csv", "mimeType": "text/csv", "buffer": cards}
    phone.page.get_by_label("Or upload a file").set_input_files(file)
    phone.tap("Read the cards")
    phone.tap("Keep this deck")
    phone.page.get_by_text("Kept “Été”, with 2 cards").wait_for()
    assert "Été\t2" in computer.cli("deck", "list")

    phone = Phone(browser, box, "Dad")
    phone.from_my_menu("Backups")
    with phone.page.expect_download() as download:
        phone.tap("Download a backup")
        until(lambda: box.screen["buttons"].get("green") == "Yes")
        box.press(GREEN)
    with zipfile.ZipFile(download.value.path()) as backup:
        assert any(name.startswith("decks/kablab/") for name in backup.namelist())
    box.quit()


@pytest.mark.parametrize(("language", "text"), [("en", "Big animals"), ("de", "Große Füße")])
def test_it_speaks_with_nothing_installed(computer, language, text):
    computer.cli("say", text, "--language", language, "--wav", f"{language}.wav")
    with wave.open(str(computer.home / f"{language}.wav")) as wav:
        assert 0.5 < wav.getnframes() / wav.getframerate() < 2.5


def test_its_commands_read_and_write_a_workbook_and_make_a_report(computer):
    computer.cli("deck", "export", "Built-in", "cards.xlsx", "--game", "poetry")
    assert len(json.loads(computer.cli("deck", "show", "cards.xlsx", "--game", "poetry"))) > 100
    computer.cli("report", "report.txt")
    assert computer.cli("--version").strip() in (computer.home / "report.txt").read_text()


def test_a_start_that_fails_waits_in_a_dialog(computer):
    (computer.home / "wrong.toml").write_text("sound.volume = 11")
    process = computer.start("Blabbox", "--config", "wrong.toml")
    window(computer, process)
    photograph(computer, "dialog")
    assert process.poll() is None and "sound.volume" in computer.log.read_text()
    until(lambda: process.poll() is not None or computer.xdotool("key", "Return", "sleep", "1"))
    assert process.returncode == 2


def test_it_reaches_its_menu_within_twice_the_time_from_source(computer, capsys):
    def seconds(from_source):
        began = time.monotonic()
        box = Box(computer, from_source=from_source)
        window(computer, box.process)
        until(lambda: "green" in box.screen["buttons"])
        taken = time.monotonic() - began
        box.quit()
        return taken

    seconds(from_source=True)  # in which Python compiles it
    runs = [(seconds(from_source=False), seconds(from_source=True)) for _ in range(5)]
    app, source = map(statistics.median, zip(*runs, strict=True))
    with capsys.disabled():
        megabytes = computer.archive.stat().st_size / 1e6
        print(f"\n{computer.system}: {megabytes:.0f} MB; {app:.2f} s, from source {source:.2f} s")
    assert app <= 2 * source
