"""A finished game's awards: revealed one by one under the winner's buttons, and as a list."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from blabbox.play.spec import Launcher
from blabbox.system.i18n import _
from blabbox.ui import sounds
from blabbox.ui.context import Context
from blabbox.ui.lists import ListPage, Row, opener
from blabbox.ui.page import Action, Screen
from blabbox.ui.pictures import Prize
from blabbox.ui.scenes import Scene

WINNER_SECONDS = 8.0  # at least, before the first award
AWARD_SECONDS = 4.5


class Highlight(Struct, frozen=True):
    """An award in words, such as "Longest turn", "Ana", "Ana named 9 things in one turn"."""

    title: str
    who: str
    story: str
    art: str
    faces: tuple[str, ...]

    def shown_on(self, scene: Scene) -> Scene:
        """Return the scene with this award in its spotlight."""
        picture, lines = Prize(self.art), (self.story,)
        return replace(scene, headline=self.title, lines=lines, picture=picture, faces=self.faces)

    def announce(self, context: Context) -> None:
        context.cue(sounds.REVEAL)
        context.announcer.say(self.title, self.story)


class Ceremony:
    """Reveals the awards by itself, once. It stops when anything covers the page."""

    def __init__(self, context: Context, highlights: Callable[[], list[Highlight]]) -> None:
        self._context, self._highlights = context, highlights
        self.at: int | None = None  # the award that is up
        self.is_coming = False

    def start(self) -> None:
        self.is_coming = True
        self._context.after_speech(WINNER_SECONDS, self._reveal_next)

    def stop(self) -> None:
        self.at, self.is_coming = None, False

    def _reveal_next(self) -> None:
        at, highlights = 0 if self.at is None else self.at + 1, self._highlights()
        self.at, self.is_coming = at if at < len(highlights) else None, False
        if self.at is not None:
            highlights[at].announce(self._context)
            self._context.after_speech(AWARD_SECONDS, self._reveal_next)


class RecapPage(ListPage):
    def __init__(self, launcher: Launcher, highlights: Callable[[], list[Highlight]]) -> None:
        super().__init__(launcher.context)
        self._launcher, self._highlights = launcher, highlights

    def heading(self) -> Scene:
        return self._launcher.spec.scene("recap", _("How it went"))

    def screen(self) -> Screen:
        screen = super().screen()
        if self.cursor >= len(self._highlights()):
            return screen
        return replace(screen, green=Action("done", _("Done"), self.context.navigator.back))

    def rows(self) -> Iterator[Row]:
        for number, highlight in enumerate(self._highlights()):
            yield Row(
                f"highlight:{number}",
                highlight.title,
                lambda: None,  # a touch moves the cursor here, which shows the story
                value=highlight.who,
                hint=highlight.story,
                art=next(iter(highlight.faces), "players"),
                badge=highlight.art,
            )
        yield Row(
            "standings",
            _("Standings"),
            opener(self.context, self._launcher.services.screens.standings_page),
            verb=_("Open"),
            hint=_("Who has won the most"),
            art="trophy",
        )
