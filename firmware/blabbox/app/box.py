"""Joins the parts. All of it runs on the timer's loop, but for construction and `close`."""

import asyncio
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blabbox.app import recovery
from blabbox.app.launch import LaunchOptions
from blabbox.app.trace import Event
from blabbox.config.settings import Settings
from blabbox.drivers.backend import Backend
from blabbox.drivers.board import Board
from blabbox.screens.timers import FusePage, NoMenu, SandPage, timer_page
from blabbox.screens.upkeep.power import IdlePowerOff
from blabbox.storage.disk import Disk
from blabbox.storage.preferences import Preferences
from blabbox.system.errors import Fault
from blabbox.system.i18n import ENGLISH, Phrase, set_language
from blabbox.ui import sounds
from blabbox.ui.context import Context
from blabbox.ui.cues import Cue
from blabbox.ui.music import Jukebox, Music
from blabbox.ui.sounds import Sound

if TYPE_CHECKING:
    from blabbox.app.loader import LoadedGames

_TIMERS = ("fuse", "sand")


class Box:
    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        settings: Settings,
        backend: Backend,
        options: LaunchOptions,
        data_dir: Path | None,
        on_event: Callable[[Event], object],
    ) -> None:
        self.loaded: LoadedGames | None = None
        self.faults_survived = 0
        self._loop, self._options, self._on_event = loop, options, on_event
        self._data_dir = data_dir
        self._has_display = options.display
        self._ready_at = loop.time()
        self._failure: BaseException | None = None
        self._loading = False
        self._disk = Disk(loop, data_dir)
        self.context = Context(
            loop,
            Preferences(settings, data_dir, self._disk),
            self._disk,
            random.Random(options.seed),  # from the system's entropy when there is no seed
            cue=self._cue,
            report=self._report,
            on_fault=self._on_fault,
            voice=options.voice,
        )
        self.context.installed = options.installed
        if options.installed:
            idle = IdlePowerOff(self.context, options.power_off)
            self.context.presenter.watchers.append(idle.follow_setting)
        speaker = options.speaker
        self.context.speaker_works = lambda: bool(speaker and speaker.driver)
        self.jukebox = Jukebox(speaker.set_music if speaker else lambda music: None, self._report)
        self.context.presenter.watchers.append(self._choose_music)
        self._disk.on_trouble = self.context.presenter.refresh
        self.board = Board(loop, backend, settings, self.context.handle, self._pin_changed)
        loop.set_exception_handler(self._on_loop_error)

    def start(self) -> None:
        """The fuse is live when this returns. The menu and the games load afterwards."""
        context, options = self.context, self._options
        self._ready_at = self._loop.time()
        context.on_side = self.board.switches["tilt"].closed
        context.navigator.set_root(NoMenu(context))
        self._report("ready")
        self._cue(sounds.CHIRP)
        with context.containing_faults():
            if options.mode in _TIMERS or not (options.mode or options.display):
                self._open_timer(options.mode)
        # Any other language is read from disk, which the fuse must not wait for.
        if (language := context.settings.box.language) == ENGLISH:
            set_language(language)
            self._begin_showing()
        else:
            self._disk.read(partial(set_language, language), lambda done: self._begin_showing())

    def _begin_showing(self) -> None:
        options = self._options
        with self.context.containing_faults():
            if self._data_dir:
                self._disk.read(partial(self._find_own_sounds, self._data_dir), lambda done: None)
            if options.display or options.phones or options.mode not in (None, *_TIMERS):
                self._load_games()
            if not self._loading:  # else they wait for the menu, so that they are seen
                self._disk.send_notices_to(self._show_notice)
            self.context.presenter.wake()

    def display_changed(self, video_driver: str | None, large: bool = False) -> None:
        """A display has been opened, or (None) is not to be had after all."""
        context, navigator, was_there = self.context, self.context.navigator, self._has_display
        context.video_driver, self._has_display = video_driver, video_driver is not None
        context.large_screen = large
        if self._has_display and not was_there:
            if not (self._options.mode or navigator.top.busy) and navigator.depth == 1:
                navigator.home()
            self._load_games()
        elif was_there and not self._has_display and not self._timing():
            navigator.home()  # any game is saved, and nobody could play it blind
            self._open_timer()
        context.presenter.wake()

    @property
    def failed(self) -> bool:
        return self._failure is not None

    def raise_failure(self) -> None:
        if self._failure:
            raise self._failure

    def close(self) -> None:
        """Pins first, since the rest may wait for the disk. Safe to call twice."""
        self.board.close()
        if self.loaded:
            self.loaded.close()
        self._disk.close()
        if self._options.speaker:
            self._options.speaker.close()

    def _timing(self) -> bool:
        """Whether the top page needs no display: a timer, or a game that is under way."""
        top = self.context.navigator.top
        return isinstance(top, FusePage | SandPage) or top.busy

    def _open_timer(self, mode: str | None = None) -> None:
        context = self.context
        context.navigator.open(timer_page(context, mode or context.settings.box.mode))

    def _load_games(self) -> None:
        def load() -> "LoadedGames":
            # On the disk's thread, since importing the games is reading files too.
            from blabbox.app.loader import LoadedGames

            return LoadedGames(self.context, self.board, self._options, self._data_dir)

        def open_menu(loaded: "LoadedGames") -> None:
            self.loaded = loaded
            loaded.open_menu()
            self._disk.send_notices_to(self._show_notice)

        def failed() -> None:
            self._fall_back(Fault("the games cannot be loaded"))
            self._disk.send_notices_to(self._show_notice)

        if not self._loading:
            self._loading = True
            self._disk.read(load, open_menu, failed)

    def _show_notice(self, notice: Phrase) -> None:
        self.context.presenter.notify(notice)
        self.context.presenter.refresh()

    def _cue(self, cue: Cue) -> None:
        if not isinstance(cue, Sound):
            self.board.leds.show(cue)
            return
        sound = self.context.settings.sound
        # Without a display there is no menu to unmute from, and a silent timer is no timer.
        if sound.mute and self._has_display:
            return
        if self.board.buzzer:
            self.board.buzzer.play(cue, sound.volume)
        if self._options.speaker:
            self._options.speaker.play(cue, sound.volume)
        self._report("sound", name=cue.name)

    def _choose_music(self) -> None:
        sound = self.context.settings.sound
        self.jukebox.choose(self.context.music() if sound.speaker and not sound.mute else Music())

    def _find_own_sounds(self, data_dir: Path) -> None:
        """For the disk's thread."""
        from blabbox.audio.own_sounds import DAMAGED, find_own_sounds

        found = find_own_sounds(data_dir, self._disk.notify)
        if speaker := self._options.speaker:
            speaker.on_damaged = lambda file: self._disk.notify(DAMAGED, file=file.name)
            speaker.own_files = found

    def _pin_changed(self, name: str, value: float) -> None:
        self._report("pin", name=name, value=value)

    def _report(self, event: str, **fields: object) -> None:
        since_ready = 0.0 if event == "ready" else round(self._loop.time() - self._ready_at, 6)
        self._on_event({"t": since_ready, "event": event, **fields})

    def _on_loop_error(self, loop: asyncio.AbstractEventLoop, details: dict[str, Any]) -> None:
        self._on_fault(details.get("exception") or OSError(details["message"]))

    def _on_fault(self, error: BaseException) -> None:
        if recovery.is_fatal(error):
            # With the pins in an unknown state, a restart is safer. It resumes the game.
            self._failure = self._failure or error
            self._loop.stop()
        else:
            self._fall_back(error)

    def _fall_back(self, error: BaseException) -> None:
        self.faults_survived += 1
        recovery.fall_back(self.context, error)
