"""The one way out: turns the top page's scene into the frame that every front end shows."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from blabbox.storage.disk import Disk
from blabbox.storage.preferences import Preferences
from blabbox.system.i18n import Phrase, _
from blabbox.ui.guard import InputGuard
from blabbox.ui.inputs import Button
from blabbox.ui.navigator import Navigator
from blabbox.ui.page import Screen
from blabbox.ui.scenes import Frame

NOTICE_SECONDS = 6.0


class Presenter:
    """Adds the buttons' labels and any notice to the scene, and dims the display when idle."""

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        navigator: Navigator,
        guard: InputGuard,
        preferences: Preferences,
        disk: Disk,
        report: Callable[..., object],
    ) -> None:
        self.frame: Frame | None = None
        self.screen: Screen | None = None  # what the frame was made from
        self.watchers: list[Callable[[], object]] = []  # called after every refresh
        self._loop, self._navigator, self._guard = loop, navigator, guard
        self._preferences, self._disk, self._report = preferences, disk, report
        self._notices: list[Phrase | str] = []
        self._dimming: asyncio.TimerHandle | None = None
        self._dimmed = False

    @property
    def notice(self) -> str:
        """The one that is up, in the current language."""
        return str(self._notices[0]) if self._notices else ""

    def notify(self, notice: Phrase | str) -> None:
        """Show a line over whatever is on the screen, for a while, after those before it."""
        if str(notice) not in map(str, self._notices):
            self._notices.append(notice)
            if len(self._notices) == 1:
                self._loop.call_later(NOTICE_SECONDS, self._next_notice)

    def wake(self) -> None:
        """Undim the display and redraw."""
        self._dimmed = False
        self._dim_later()
        self.refresh()

    def refresh(self) -> None:
        """Ask the top page for its screen, and tell the watchers."""
        self.screen = screen = self._navigator.top.screen()
        if screen is None:
            return
        live = {} if self._guard.ignoring else screen.buttons()
        buttons = tuple((button, action.label) for button, action in live.items())
        unsaved = "" if self._disk.saving else _("Not saving")
        scene = replace(
            screen.scene,
            buttons=buttons,
            corner=" · ".join(filter(None, (unsaved, screen.scene.corner))),
            notice=self.notice,
        )
        last, press = self.frame, self._guard.box
        same_picture = last and last.scene.picture == scene.picture
        self.frame = Frame(
            scene,
            picture_since=last.picture_since if last and same_picture else self._loop.time(),
            pressed=press.control if isinstance(press.control, Button) else None,
            pressed_at=press.pressed_at,
            calm=self._preferences.settings.display.calm,
            dimmed=self._dimmed,
        )
        if last is None or last.scene != scene:
            self._report(
                "screen",
                name=scene.name,
                text=scene.texts(),
                buttons=dict(buttons),
                targets=scene.target_texts(),
            )
        for watcher in self.watchers:
            watcher()

    def _next_notice(self) -> None:
        del self._notices[0]
        if self._notices:
            self._loop.call_later(NOTICE_SECONDS, self._next_notice)
        self.refresh()

    def _dim_later(self) -> None:
        if self._dimming:
            self._dimming.cancel()
        seconds = self._preferences.settings.display.dim_seconds
        self._dimming = self._loop.call_later(seconds, self._dim)

    def _dim(self) -> None:
        if self._navigator.top.busy:
            self._dim_later()
        else:
            self._dimmed = True
            self.refresh()
