"""How to play: an example that plays itself, and then the rest of the rules to leaf through."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial

from msgspec.structs import replace

from blabbox.play.table.looks import with_looks
from blabbox.play.table.names import given_names
from blabbox.storage.players import Player
from blabbox.system.i18n import _
from blabbox.ui.context import Context
from blabbox.ui.inputs import Button
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.panels import Tile
from blabbox.ui.pictures import Example, Icon
from blabbox.ui.scenes import Picture, Scene, Seat
from blabbox.ui.sounds import BUMP, Sound
from blabbox.ui.text import step_of
from blabbox.ui.themes import Theme

# A lesson stays for as long as the voice takes to read it, and a moment more.
_CHARACTERS_A_SECOND, _PAUSE_SECONDS = 16, 1.0


@dataclass(frozen=True)
class Shot:
    """One picture of an example. Mark the card, the plates' notes and the speech with `N_`."""

    plates: tuple[Seat, ...]  # with no names; the active one is who speaks
    _: KW_ONLY
    art: str = ""
    tiles: tuple[Tile, ...] = ()  # such as dice
    card: tuple[str, ...] = ()
    says: str = ""
    mood: str = "calm"
    press: Button | None = None
    sound: Sound | None = None


@dataclass(frozen=True)
class Lesson:
    """A step of the example, or with no `shots` a page of rules. Mark its texts with `N_`."""

    headline: str
    text: str
    phone_text: str = ""  # in its place on a phone, if it speaks of the box's buttons
    _: KW_ONLY
    shots: tuple[Shot, ...] = ()
    art: str = ""  # for a page of rules

    @property
    def seconds(self) -> float:
        return len(_(self.text)) / _CHARACTERS_A_SECOND + _PAUSE_SECONDS


class LessonsPage(Page):
    def __init__(
        self,
        context: Context,
        theme: Theme,
        lessons: Sequence[Lesson],
        then: Callable[[], object] | None = None,
    ) -> None:
        """`then` is what the table was on its way to, which follows the example with no press."""
        self._context, self._theme, self._lessons, self._then = context, theme, lessons, then
        self._at = self._shot = 0
        self._plays_itself = True  # until somebody turns a page, and so wants their own pace

    def shown(self) -> None:
        self._context.announcer.prepare(_(lesson.text) for lesson in self._lessons)
        self._begin(self._at)

    def closed(self) -> None:
        self._context.announcer.silence()

    def pulled(self) -> None:
        self._context.cue(BUMP)  # the example says to, but the game has not begun

    def _begin(self, at: int) -> None:
        self._at = at
        self._context.navigator.cancel_timers()
        self._context.announcer.say(_(self._lessons[at].text))
        self._show_shot(0)

    def _show_shot(self, number: int) -> None:
        lesson, following = self._lessons[self._at], self._lessons[self._at + 1 :]
        if number < len(lesson.shots):
            self._shot = number
            if sound := lesson.shots[number].sound:
                self._context.cue(sound)
            seconds = lesson.seconds / len(lesson.shots)
            is_last, context = number + 1 == len(lesson.shots), self._context
            after = context.after_speech if is_last else context.navigator.after
            after(seconds, partial(self._show_shot, number + 1))
        elif lesson.shots and self._plays_itself:
            if following and following[0].shots:
                self._begin(self._at + 1)
            elif self._then:
                self._finish()

    def _turn(self, pages: int) -> None:
        self._plays_itself = False
        self._begin(self._at + pages)

    def _finish(self) -> None:
        self._context.navigator.back()
        if self._then:
            self._then()

    def screen(self) -> Screen:
        return self._screen_with(self._lessons[self._at].text)

    def mirrored(self) -> Screen:
        lesson = self._lessons[self._at]
        return self._screen_with(lesson.phone_text or lesson.text)

    def _screen_with(self, text: str) -> Screen:
        lesson, count = self._lessons[self._at], len(self._lessons)
        picture, seats = (
            _staged(lesson.shots[self._shot]) if lesson.shots else (Icon(lesson.art), ())
        )
        scene = Scene(
            "help",
            self._theme,
            _("How to play"),
            _(lesson.headline),
            (_(text),),
            picture,
            seats,
            step_of(self._at + 1, count),
        )
        before = Action("before", _("Before"), partial(self._turn, -1))
        onward = Action("next", _("Next"), partial(self._turn, 1))
        return Screen(
            scene,
            red=Action("close", _("Close"), self._context.navigator.back),
            yellow=before if self._at else None,
            blue=onward if self._at + 1 < count else None,
            green=Action("done", _("Got it"), self._finish, irreversible=True),
        )


def _staged(shot: Shot) -> tuple[Picture, tuple[Seat, ...]]:
    """Return a shot's picture and name plates, in the current language."""
    plates = tuple(
        replace(
            plate,
            name=player.name,
            note=_(plate.note),
            faces=(player.face("out" if plate.out else shot.mood if plate.active else "calm"),),
        )
        for plate, player in zip(shot.plates, _players(), strict=False)
    )
    name, faces = next((plate.name, plate.faces) for plate in plates if plate.active)
    card = tuple(map(_, shot.card))
    return Example(shot.art, shot.tiles, card, name, faces[0], _(shot.says), shot.press), plates


def _players() -> list[Player]:
    """Return the example's three, who are the box's own and nobody at the table."""
    return with_looks([Player(at, name) for at, name in enumerate(given_names()[:3], 1)])
