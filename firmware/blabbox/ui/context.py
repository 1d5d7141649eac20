"""The services that every page is given, and the hand-over of input to the top page."""

import asyncio
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from blabbox.config.settings import Settings
from blabbox.storage.disk import Disk
from blabbox.storage.preferences import Preferences
from blabbox.timers import FuseEvent
from blabbox.ui.announcer import Announcer, Speech
from blabbox.ui.cues import Cue
from blabbox.ui.fuse import Fuse
from blabbox.ui.guard import InputGuard
from blabbox.ui.inputs import (
    Dropped,
    GamepadButton,
    Hold,
    Input,
    Press,
    Pull,
    Repeat,
    Scroll,
    Tilt,
    Touch,
    Typed,
)
from blabbox.ui.menu_reader import MenuReader
from blabbox.ui.music import Music
from blabbox.ui.navigator import Navigator
from blabbox.ui.presenter import Presenter

_SPEECH_CHECK_SECONDS, _MOST_SPEECH_WAIT_SECONDS = 0.3, 8.0


class Context:
    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        preferences: Preferences,
        disk: Disk,
        rng: random.Random,
        *,
        cue: Callable[[Cue], object],
        report: Callable[..., object],
        on_fault: Callable[[Exception], object],
        voice: Speech | None = None,
    ) -> None:
        """`cue` plays a sound or a light, and `report` writes an event to the trace."""
        self.loop, self.preferences, self.disk, self.rng = loop, preferences, disk, rng
        self._cue, self.report, self._on_fault = cue, report, on_fault
        self.cue_listeners: list[Callable[[Cue], object]] = []  # called after every cue
        self._cues_due: list[Cue] = []
        self.navigator = Navigator(loop, lambda: self.presenter.refresh())
        self.guard = InputGuard(loop, self.cue, self._cue_soon, lambda: self.presenter.refresh())
        self.presenter: Presenter = Presenter(
            loop, self.navigator, self.guard, preferences, disk, report
        )
        self.fuse = Fuse(preferences, rng, self.cue, report, self._fuse_changed)
        self.announcer = Announcer(loop, preferences, report, voice)
        self.menu_reader = MenuReader(preferences, self.announcer)
        self.presenter.watchers.append(self._read_menu)
        self.dropped: list[str] = []  # the paths of files that wait to be asked about
        self.installed = False  # on a Pi, where the box looks after the Wi-Fi and the power
        self.speaker_works: Callable[[], bool] = lambda: False
        self.on_side = False  # as the tilt switch says
        self.video_driver: str | None = None  # while a real display is open
        self.large_screen = False  # whether the whole room can see it
        self.full_screen: bool | None = None  # None unless it is a desktop's window

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def shared_screen(self) -> bool:
        """Whether the whole room can see the box's screen, as it can a television."""
        shared = self.settings.display.shared
        return self.large_screen if shared == "auto" else shared

    def music(self) -> Music:
        """Return what the room should hear now, from the box or else from a watch page."""
        sound, navigator = self.settings.sound, self.navigator
        if self.presenter.dimmed or not sound.music:
            return Music()
        return Music(
            navigator.music(), sound.volume, self.fuse.burning or navigator.top.needs_quiet
        )

    def after_speech(self, seconds: float, run: Callable[[], object]) -> None:
        """As `Navigator.after`, but let the voice finish first, unless that takes too long."""
        latest = self.loop.time() + seconds + _MOST_SPEECH_WAIT_SECONDS

        def run_if_quiet() -> None:
            if self.announcer.busy and self.loop.time() < latest:
                self.navigator.after(_SPEECH_CHECK_SECONDS, run_if_quiet)
            else:
                run()

        self.navigator.after(seconds, run_if_quiet)

    def cue(self, cue: Cue) -> None:
        """Play a sound or a light."""
        self._cues_due.append(cue)
        self._play_cues()

    def _cue_soon(self, cue: Cue) -> None:
        """Play it when the loop's present job is done, or else just before the next cue."""
        self._cues_due.append(cue)
        self.loop.call_soon(self._play_cues)

    def _play_cues(self) -> None:
        while self._cues_due:
            self._cue(cue := self._cues_due.pop(0))
            for listener in self.cue_listeners:
                listener(cue)

    @contextmanager
    def containing_faults(self) -> Iterator[None]:
        """For a page that a switch or a timer calls: its exception must not unwind into them."""
        try:
            yield
        except Exception as error:
            self._on_fault(error)

    def handle(self, event: Input) -> None:
        """Give an input to the top page, and show what comes of it."""
        with self.containing_faults():
            self.navigator.hand_on_box = True
            try:
                self._dispatch(event)
            finally:
                self.navigator.hand_on_box = False

    def _dispatch(self, event: Input) -> None:
        page, screen = self.navigator.top, self.presenter.screen
        if isinstance(event, Press | Touch):
            self.presenter.stickers.skip()
        match event:
            case Pull():
                self.navigator.pull_taker.pulled()
            case Hold() if self.fuse.burning:
                self.fuse.stop()
            case Hold():
                page.held()
            case Press(button) if screen:
                self.guard.press(screen, button)
            case Repeat(button):
                if not (screen and self.guard.repeat(screen, button)):
                    return
            case Touch() if screen:
                self.guard.touch(screen, event)
            case Scroll(rows) if screen and screen.scroll:
                screen.scroll(rows)
            case Tilt(on_side):
                self.on_side = on_side
                page.tilted()
            case Typed(text):
                page.typed(text)
            case GamepadButton(number):
                page.gamepad_pressed(number)
            case Dropped(path):
                self.dropped.append(path)
        self.presenter.wake()

    def _read_menu(self) -> None:
        if self.presenter.screen:
            self.menu_reader.read(self.presenter.screen.scene)

    def _fuse_changed(self, event: FuseEvent) -> None:
        if event is FuseEvent.KABLAB:
            self.announcer.silence()
        with self.containing_faults():
            self.navigator.top.fuse_changed(event)
            self.presenter.wake()
