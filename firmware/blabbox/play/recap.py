"""The short story of a finished game."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from blabbox.play.spec import Launcher
from blabbox.system.i18n import _, language
from blabbox.ui.lists import ListPage, Row, opener
from blabbox.ui.page import Action, Screen
from blabbox.ui.scenes import Scene


class Highlight(Struct, frozen=True):
    """Such as "Longest turn", "Ana", "Ana named 9 things in one turn"."""

    title: str
    who: str
    story: str  # one short sentence that can stand alone
    art: str = "trophy"


class RecapPage(ListPage):
    def __init__(self, launcher: Launcher, highlights: Callable[[], Sequence[Highlight]]) -> None:
        super().__init__(launcher.context)
        self._launcher, self._find_highlights = launcher, highlights
        self._by_language: dict[str, Sequence[Highlight]] = {}

    def _highlights(self) -> Sequence[Highlight]:
        if language() not in self._by_language:  # finding them replays the whole game
            self._by_language[language()] = self._find_highlights()
        return self._by_language[language()]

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
                art=highlight.art,
            )
        yield Row(
            "standings",
            _("Standings"),
            opener(self.context, self._launcher.services.screens.standings_page),
            verb=_("Open"),
            hint=_("Who has won the most"),
            art="trophy",
        )
