"""The real command, on the real clock. These wait for events, and assert no speed."""

import json
import os
import pty
import re
import select
import shutil
import signal
import socket
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

from blabbox.system.i18n import language_codes

ROOT = Path(__file__).parents[2]

# Runs the command with a hand on the mocked pins: SIGUSR1 pulls the fuse.
LAUNCHER = """
import atexit, signal, sys, time
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin
Device.pin_factory = pins = MockFactory(pin_class=MockPWMPin)
def pull(*_):
    pins.pin(17).drive_low(); time.sleep(0.1); pins.pin(17).drive_high()
signal.signal(signal.SIGUSR1, pull)
{prelude}
from blabbox.cli.main import main
status = main(sys.argv[1:])
print("high:", [n for n in (12, 13, 16, 24, 25, 26) if pins.pin(n).state])
heavy = "pygame", "aiohttp", "sqlite3", "ssl"
print("loaded:", [name for name in heavy if sys.modules.get(name)])
sys.exit(status)
"""


def wait_until(happened):
    give_up_at = time.monotonic() + 60
    while not happened():
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.02)


class Running:
    def __init__(self, folder, *words, prelude="", settings="", env=None, **streams):
        self.trace = folder / "trace.jsonl"
        (folder / "box.toml").write_text(
            f"[fuse]\nmin_seconds = 1.5\nmax_seconds = 1.5\n{settings}"
        )
        environment = {**os.environ, **(env or {})}
        piped = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(
            [sys.executable, "-c", LAUNCHER.format(prelude=prelude), "run", *words,
             "--trace", self.trace, "--config", folder / "box.toml"],
            env={key: value for key, value in environment.items() if value is not None},
            text=True,
            **(piped | streams),
        )  # fmt: skip

    def wait_for(self, event, **fields):
        for _ in range(3000):
            lines = self.trace.read_text().split("\n")[:-1] if self.trace.exists() else []
            for found in map(json.loads, lines):
                if found.items() >= {"event": event, **fields}.items():
                    return found
            assert self.process.poll() is None, self.process.communicate()
            time.sleep(0.02)
        raise AssertionError(f"no {event} {fields}")

    def log_line(self):
        """The next line of the log, if one comes soon. A buffer would hide it from `select`."""
        line, log = b"", self.process.stderr.fileno()
        while select.select([log], [], [], 0.1)[0] and (byte := os.read(log, 1)).strip(b"\n"):
            line += byte
        return line.decode()

    def is_at_rest(self):
        """Whether a second passes in which none of its threads wakes."""

        def counts():
            with suppress(OSError):  # a thread has just ended
                files = Path(f"/proc/{self.process.pid}/task").glob("*/status")
                return [re.findall(r"\nvoluntary_ctxt.*", file.read_text()) for file in files]
            return None

        before = counts()
        time.sleep(1)
        return before and before == counts()

    def pull(self):
        self.wait_for("ready")
        self.process.send_signal(signal.SIGUSR1)

    def end(self, number=signal.SIGTERM):
        if number:
            self.process.send_signal(number)
        self.out, self.err = self.process.communicate(timeout=60)
        return self.process.returncode


@pytest.fixture
def start(tmp_path):
    started = []

    def run(*words, **options):
        started.append(Running(tmp_path, *words, **options))
        return started[-1]

    yield run
    for box in started:
        if box.process.poll() is None:
            box.end(signal.SIGKILL)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_in_mid_bang_ends_it_cleanly_with_the_pins_low(start, number):
    box = start("fuse")
    box.pull()
    box.wait_for("kablab")
    assert box.end(number) == 0
    assert "high: []" in box.out
    assert "Traceback" not in box.err


def test_the_headless_timer_loads_nothing_that_it_does_not_need(start):
    box = start("--headless", settings="[sound]\nspeaker = false")
    box.pull()
    box.wait_for("started", timer="fuse")
    assert box.end() == 0
    assert "loaded: []" in box.out


def test_a_crash_leaves_the_pins_low_and_one_plain_message(start):
    box = start(
        "--headless", prelude="import blabbox.timers as t; t.FuseTimer._go_off = lambda _: 1/0"
    )
    box.pull()
    assert box.end(None) == 1
    assert "high: []" in box.out
    assert "ZeroDivisionError" in box.err
    assert "Traceback" not in box.err


def test_with_no_display_and_no_sound_card_the_timer_carries_on(start):
    box = start(env={"SDL_VIDEODRIVER": "absent", "SDL_AUDIODRIVER": "absent"})
    box.pull()
    box.wait_for("kablab")
    box.wait_for("screen", name="fuse")
    assert box.end() == 0
    assert "no display" in box.err
    assert "the speaker is silent" in box.err


@pytest.mark.parametrize(
    "fault", ["1/0", "time.sleep(0.01) or [time.sleep(0.1) for _ in iter(bang.exists, True)]"]
)
def test_a_display_and_a_speaker_that_fail_or_hang_do_not_stop_the_bang(start, tmp_path, fault):
    prelude = f"""
import pathlib, pygame
bang = pathlib.Path({str(tmp_path / "bang")!r})
from blabbox.audio.mixer import Mixer
pygame.display.flip = Mixer.play = lambda *_: {fault}
"""
    box = start("fuse", prelude=prelude)
    box.pull()
    box.wait_for("kablab")
    (tmp_path / "bang").touch()
    assert box.end() == 0


def test_the_speaker_plays_the_sounds_and_a_late_card_is_picked_up(start, tmp_path):
    played = tmp_path / "played.raw"
    prelude = """
import blabbox.audio.speaker as speaker
looks = iter([[], []])
speaker._sound_cards, speaker._RETRY_SECONDS = lambda: next(looks, ["card"]), 0.01
"""
    box = start(
        "--headless",
        prelude=prelude,
        env={"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(played)},
    )
    box.pull()
    box.wait_for("kablab")
    for _ in range(600):
        if played.exists() and any(played.read_bytes()):
            break
        time.sleep(0.05)
    assert box.end() == 0
    assert any(played.read_bytes())


def test_a_painters_fault_is_told_to_the_table_and_the_display_stays(start):
    prelude = "import blabbox.ui.drawing.bomb as bomb; bomb.paint_bomb = lambda *_: 1/0"
    box = start("fuse", prelude=prelude)
    wait_until(lambda: "display open" in box.log_line())
    box.pull()
    wait_until(lambda: "A picture cannot be shown" in box.trace.read_text())
    box.wait_for("kablab")
    assert box.end() == 0
    assert "no display" not in box.err


def test_presses_that_arrive_together_at_a_dimmed_list_all_count(start):
    prelude = """
import pygame
def burst(*_):
    for kind in (pygame.KEYDOWN, pygame.KEYUP) * 3:
        pygame.event.post(pygame.event.Event(kind, key=pygame.K_DOWN, mod=0))
signal.signal(signal.SIGUSR1, burst)
"""
    box = start(prelude=prelude, settings="[display]\ndim_seconds = 0.1")
    box.wait_for("screen", name="welcome_language")
    wait_until(lambda: "display open" in box.log_line())
    time.sleep(0.5)
    box.process.send_signal(signal.SIGUSR1)
    wait_until(lambda: box.trace.read_text().count('"name": "click"') == 3)
    assert box.end() == 0


def test_with_a_speaker_and_no_display_the_box_comes_to_a_complete_rest(start):
    box = start("--headless", settings="[display]\ndim_seconds = 0.5")
    box.wait_for("sound", name="chirp")
    wait_until(box.is_at_rest)
    box.pull()
    box.wait_for("kablab")
    assert box.end() == 0


def test_a_display_that_keeps_failing_does_not_keep_the_speaker_awake(start):
    prelude = """
import blabbox.app.frontend as frontend, blabbox.audio.mixer as mixer
import blabbox.display.window as window
frontend._wait_for_a_display = lambda box, _: box.sleep(0.05)
window.open_video = lambda: 1/0
mixer.Mixer.close = lambda _: print("card closed", file=sys.stderr)
"""
    box = start(prelude=prelude, settings="[display]\ndim_seconds = 0.5")
    wait_until(lambda: "card closed" in box.log_line())
    assert box.end() == 0


def test_a_box_with_no_screen_rests_until_one_is_plugged_in(start, tmp_path):
    os.mkfifo(tmp_path / "uevents")
    prelude = f"""
import contextlib, os, blabbox.app.frontend as frontend, blabbox.cli.run as run
uevents = os.open({str(tmp_path / "uevents")!r}, os.O_RDWR)
frontend.device_changes = lambda: contextlib.nullcontext(uevents)
screen = {str(tmp_path / "screen")!r}
frontend.display_present = run.display_present = lambda: os.path.exists(screen)
"""
    box = start(prelude=prelude, settings="[sound]\nspeaker = false")
    box.wait_for("screen", name="fuse")
    wait_until(box.is_at_rest)
    (tmp_path / "screen").touch()
    (tmp_path / "uevents").write_text("change")
    box.wait_for("screen", name="welcome_language")
    assert box.end() == 0


def test_version_prints_the_name_and_the_version(blabbox):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    done = blabbox("--version")
    assert (done.returncode, done.stdout) == (0, f"blabbox {version}\n")


def test_systemd_hears_ready_and_then_the_watchdog(start):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0blabbox-test-{os.getpid()}")
        systemd.settimeout(60)
        env = {"NOTIFY_SOCKET": f"@blabbox-test-{os.getpid()}", "WATCHDOG_USEC": "150000"}
        box = start("--headless", env=env)
        assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        assert box.end() == 0


def test_over_ssh_the_terminal_works_the_pins(start):
    keyboard, terminal = pty.openpty()
    take_terminal = "import os, fcntl, termios; os.setsid(); fcntl.ioctl(0, termios.TIOCSCTTY, 0)"
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    dim = "[display]\ndim_seconds = 0.2"
    box = start("--headless", prelude=take_terminal, settings=dim, **streams)

    def see(text):
        shown = b""
        while text not in shown:
            assert select.select([keyboard], [], [], 60)[0], shown
            shown += os.read(keyboard, 4096)

    see(b"Pull the fuse!")
    wait_until(box.is_at_rest)
    os.write(keyboard, b" ")
    see(b"KA-BLAB!")
    os.write(keyboard, b"q")
    assert box.end(None) == 0
    os.close(keyboard)
    os.close(terminal)


def test_where_nothing_could_pull_the_fuse_make_run_plays_an_example():
    environment = {key: value for key, value in os.environ.items() if key != "SDL_VIDEODRIVER"}
    prelude = "import tools.launch as l; l.pi_model = l.display_present = lambda: None; l.main()"
    command = [sys.executable, "-c", prelude]
    done = subprocess.run(
        command, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert "nothing could pull the fuse" in done.stdout
    assert "KA-BLAB!" in done.stdout


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)
def test_a_real_window_takes_keys_and_clicks_and_the_timer_outlives_it(start):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            env = {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}

            def xdotool(words):
                subprocess.run(
                    ["xdotool", *words.split()], env=os.environ | env, check=True, timeout=60
                )

            box = start(env=env, settings="[display]\ndim_seconds = 0.5")
            box.wait_for("screen", name="welcome_language")
            xdotool(f"search --sync --onlyvisible --pid {box.process.pid}")
            xdotool("mousemove 400 200 key 1")
            box.wait_for("screen", name="menu")
            wait_until(box.is_at_rest)
            xdotool("key --delay 0 4")
            box.wait_for("screen", name="kablab_setup")
            xdotool("sleep 1 mousemove 160 450 click 1 sleep 1 key space")  # red, on the strip
            box.wait_for("started", timer="fuse")
        finally:
            server.kill()
    box.wait_for("kablab")
    assert box.end() == 0


@pytest.mark.slow
def test_the_wheel_runs_with_its_sounds_art_cards_and_languages(tmp_path):
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--target",
        tmp_path / "site",
        ROOT,
    ]
    subprocess.run(install, check=True)
    (tmp_path / "script.txt").write_text("1 screenshot a.png")
    check = f"""
from blabbox.cli.main import main
from blabbox.system.i18n import language_codes
from blabbox.ui.sounds import SHARED
assert language_codes() == {language_codes()}
assert all("site" in sound.file.parts and sound.file.exists() for sound in SHARED)
assert main(["bench", "script.txt", "--mode", "poetry"]) == main(["syllables", "cave"]) == 0
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", check], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "a.png").stat().st_size > 10_000
