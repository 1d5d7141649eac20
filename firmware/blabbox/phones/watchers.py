"""The open watch pages, on the box's loop. They get the room's scene, and what it hears."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from blabbox.phones import wire
from blabbox.phones.views import Views
from blabbox.system.i18n import _, in_language, language
from blabbox.ui.context import Context
from blabbox.ui.cues import Cue
from blabbox.ui.music import Music
from blabbox.ui.sounds import Sound


@dataclass
class _Watcher:
    language: str
    listening: bool
    # The last ones sent.
    view: wire.View | None = None
    invite: wire.Invite = field(default_factory=wire.Invite)


class Watchers:
    def __init__(self, context: Context, send: Callable[[wire.Outbox], object]) -> None:
        self._context, self._send = context, send
        self.invite_allowed = False  # whoever has the join code can take a seat
        self.speech = b""  # the samples of the last line, which the server hands out
        self._watchers: dict[int, _Watcher] = {}

    @property
    def any_open(self) -> bool:
        return bool(self._watchers)

    def greet(self, number: int, hello: wire.Hello) -> None:
        if number not in self._watchers:
            self._watchers[number] = _Watcher(hello.language, hello.listening)
            self._context.presenter.refresh()

    def disconnected(self, number: int) -> None:
        self._watchers.pop(number, None)
        self._route_speech()

    def clear(self) -> None:
        self._watchers.clear()
        self.invite_allowed = False
        self._route_speech()

    def relay(self, cue: Cue) -> None:
        """The room hears every sound, so none is a secret. The ticks follow the time gone by."""
        if self._watchers and isinstance(cue, Sound):
            self._send([(number, wire.Played(cue.name)) for number in self._watchers])

    def _route_speech(self) -> None:
        """While a page listens it speaks for the box, since two voices would echo.

        What a screen for the box alone says stays on the box.
        """
        screen = self._context.presenter.screen
        listening = any(watcher.listening for watcher in self._watchers.values())
        public = screen is not None and not screen.box_only
        self._context.announcer.divert(self._speak_soon if listening and public else None)

    def _speak_soon(self, samples: bytes) -> None:
        self._context.loop.call_soon_threadsafe(self._speak, samples)

    def _speak(self, samples: bytes) -> None:
        self.speech = samples
        listeners = (number for number, watcher in self._watchers.items() if watcher.listening)
        self._send([(number, wire.Speech(bool(samples))) for number in listeners])

    def _music(self) -> Music:
        """Return the music if the box cannot play it. From both, it would be out of step."""
        on_the_box = self._context.speaker_works() and not self._context.settings.sound.mute
        return Music() if on_the_box else self._context.music()

    def show(self, views: Views, invite: wire.Invite) -> wire.Outbox:
        """Return what has changed for each page. The way to join shows only between games."""
        self._route_speech()
        if not self._watchers:
            return []
        inviting = self.invite_allowed and views.between_games
        invite = replace(invite, watch_code="") if inviting else wire.Invite()
        calm, music = self._context.settings.display.calm, self._music()
        outbox: wire.Outbox = []
        for number, watcher in self._watchers.items():
            with in_language(watcher.language):
                scene = views.for_room()
                if scene.name == "menu" and not inviting:
                    scene = replace(scene, lines=(_("To join, choose Phones on the box"),))
                view = wire.View(
                    scene=scene,
                    music=music.piece.name,
                    soft_music=music.soft,
                    calm=calm,
                    language=language(),
                )
            if view != watcher.view:
                outbox.append((number, view))
            if invite != watcher.invite:
                outbox.append((number, invite))
            watcher.view, watcher.invite = view, invite
        return outbox
