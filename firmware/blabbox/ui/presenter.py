"""The one way out: turns the top page's scene into the frame that every front end shows."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any

from msgspec.structs import replace

from blabbox.storage.disk import Disk
from blabbox.storage.preferences import Preferences
from blabbox.system.i18n import _
from blabbox.ui.guard import InputGuard
from blabbox.ui.inputs import Button
from blabbox.ui.navigator import Navigator
from blabbox.ui.notices import Notices
from blabbox.ui.page import Screen
from blabbox.ui.scenes import Frame, Scene
from blabbox.ui.stickers import Stickers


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
        # Called before the frame is made, since the phones have the longer way to go.
        self.show_on_phones: Callable[[], object] = lambda: None
        self.memo: dict[Hashable, Any] = {}  # what pages have worked out for this refresh
        self.woken_at = loop.time()
        self._loop, self._navigator, self._guard = loop, navigator, guard
        self._preferences, self._disk, self._report = preferences, disk, report
        self._notices = Notices(loop, self.refresh)
        self.notify, self.tell = self._notices.add, self._notices.add_news
        self.show_remark = self._notices.show_remark
        self.stickers = Stickers(loop, self.refresh)
        self._dimming: asyncio.TimerHandle | None = None
        self.dimmed = False

    @property
    def has_notice(self) -> bool:
        return bool(self._notices.current(on_box=True))

    def with_notices(self, scene: Scene, on_box: bool = False, in_room: bool = True) -> Scene:
        """Return the scene with what every screen must say, in the current language.

        Only a screen that is `in_room`, and so no phone, shows reactions.
        """
        notice = scene.notice or self._notices.current(on_box)
        if stickers := self.stickers.current(with_reactions=in_room and scene.visible_to(None)):
            scene = replace(scene, stickers=stickers)
        remark = self._notices.remark
        if not self._disk.saving:
            notice = notice or (remark and f"{_('Not saving')} · {remark}")  # it covers the corner
            corner = " · ".join(filter(None, (_("Not saving"), scene.corner)))
            return replace(scene, corner=corner, notice=notice)
        return replace(scene, notice=notice or remark) if notice or remark else scene

    def wake(self) -> None:
        """Undim the display and redraw."""
        self.dimmed, self.woken_at = False, self._loop.time()
        self.refresh()
        self._dim_later()

    def refresh(self) -> None:
        """Ask the navigator for the screen, and tell the watchers."""
        navigator = self._navigator
        navigator.update()
        self.memo.clear()
        self.screen = screen = navigator.screen()
        if screen is None:
            return
        self._guard.show_on_box(navigator.top, screen, navigator.hand_on_box)
        self.show_on_phones()
        live = {} if self._guard.box_waits else screen.buttons()
        buttons = tuple((button, action.label) for button, action in live.items())
        scene = replace(self.with_notices(screen.scene, on_box=True), buttons=buttons)
        last, press = self.frame, self._guard.box
        same_picture = last and (last.scene.picture, last.scene.faces) == (
            scene.picture,
            scene.faces,
        )
        self.frame = Frame(
            scene,
            picture_since=last.picture_since if last and same_picture else self._loop.time(),
            pressed=press.control if isinstance(press.control, Button) else None,
            pressed_at=press.pressed_at,
            calm=self._preferences.settings.display.calm,
            dimmed=self.dimmed,
        )
        if last is None or last.scene != scene:
            if not screen.untraced:
                self._trace(scene)
            elif last is None or last.scene.name != scene.name:
                self._trace(Scene(scene.name, scene.theme, scene.title))
        for watcher in self.watchers:
            watcher()

    def _trace(self, scene: Scene) -> None:
        self._report(
            "screen",
            name=scene.name,
            text=scene.texts(),
            buttons=dict(scene.buttons),
            targets=scene.target_texts(),
        )

    def _dim_later(self) -> None:
        if self._dimming:
            self._dimming.cancel()
        seconds = self._preferences.settings.display.dim_seconds
        self._dimming = self._loop.call_later(seconds, self._dim)

    def _dim(self) -> None:
        if self._navigator.top.busy:
            self._dim_later()
        else:
            self.dimmed = True
            self.refresh()
