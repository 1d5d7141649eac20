"""What a new box asks: its language, who is here, and whether they have phones."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from msgspec import structs

from blabbox.phones.service import PhoneService
from blabbox.play.table import Table
from blabbox.screens.language import choose_language
from blabbox.screens.menu import Menu
from blabbox.screens.phones import PhonesPage
from blabbox.screens.players import PlayersPage
from blabbox.screens.timers import FusePage
from blabbox.system.i18n import _, in_language, language, languages
from blabbox.ui import themes
from blabbox.ui.context import Context
from blabbox.ui.lists import ListPage, Row, back_action
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.pictures import Tiles
from blabbox.ui.scenes import Scene, Target
from blabbox.ui.text import step_of

_GREETERS = "fox.sky", "frog.pink", "owl.yellow", "crab.teal", "duck.blue", "bear.green"
_STEPS = 3


class WelcomePage(ListPage):
    """Asks the language. The later steps open above it."""

    takes_every_pull = True

    def __init__(self, menu: Menu, table: Table, phones: PhoneService) -> None:
        super().__init__(menu.context)
        self._menu, self._table, self._phones = menu, table, phones
        self.select(language())

    def pulled(self) -> None:
        if not self.context.navigator.find(FusePage):
            self.context.navigator.open(_TrialFuse(self.context, self._menu.whole_game))
        self.context.fuse.start()

    def screen(self) -> Screen:
        with in_language(self.selected().id):
            return super().screen()

    def heading(self) -> Scene:
        title, corner = _("Which language?"), step_of(1, _STEPS)
        headline = _("Welcome to Blabbox!")
        return Scene("welcome_language", themes.PARTY, title, headline, corner=corner)

    def way_back(self) -> Action:
        return _skip_action(self.context)

    def rows(self) -> Iterator[Row]:
        for at, (code, name) in enumerate(languages().items()):
            with in_language(code):
                hello = _("Hello!")
            face = f"{_GREETERS[at % len(_GREETERS)]}.{'cheering' if at == self.cursor else 'calm'}"
            yield Row(code, name, partial(self._choose, code), value=hello, art=face)

    def _choose(self, code: str) -> None:
        navigator = self.context.navigator
        choose_language(self.context, code)
        self._menu.language_changed()
        onward = partial(navigator.open, _PhonesStep(self.context, self._table, self._phones))
        navigator.open(_PlayersStep(self.context, self._table, onward))


class _TrialFuse(FusePage):
    """The cord is the first thing that anybody tries, and the welcome goes on afterwards."""

    def screen(self) -> Screen:
        screen = super().screen()
        return structs.replace(screen, red=screen.red and back_action(self._context), blue=None)


class _PlayersStep(PlayersPage):
    def __init__(self, context: Context, table: Table, onward: Callable[[], object]) -> None:
        super().__init__(context, table)
        self._onward = onward

    def heading(self) -> Scene:
        return Scene("welcome_players", themes.PARTY, _("Who is here?"), corner=step_of(2, _STEPS))

    def way_back(self) -> Action:
        return _skip_action(self.context)

    def rows(self) -> Iterator[Row]:
        for row in super().rows():
            if row.id == "done":
                hint = _("Add your names, or play as these")
                yield replace(row, run=self._onward, hint=hint, irreversible=True)
            else:
                yield row


class _PhonesStep(Page):
    def __init__(self, context: Context, table: Table, phones: PhoneService) -> None:
        self._table, self._phones, self._context = table, phones, context

    def screen(self) -> Screen:
        face = next((player.face("cheering") for player in self._table.listed), "players")
        steps = (
            Target("", _("1. Join the same Wi-Fi"), art="wifi"),
            Target("", _("2. Scan the box's code"), art="phone"),
            Target("", _("3. Type your name"), art=face),
        )
        scene = Scene(
            "welcome_phones",
            themes.PARTY,
            _("Phones"),
            _("Phones can play too"),
            (_("No app needed, and the box plays without them"),),
            Tiles(steps, room=len(steps)),
            corner=step_of(3, _STEPS),
        )
        navigator = self._context.navigator
        return Screen(
            scene,
            red=back_action(self._context),
            blue=Action("phones", _("Show the code"), self._show_code, irreversible=True),
            green=Action("play", _("Let's play!"), navigator.home, irreversible=True),
        )

    def _show_code(self) -> None:
        self._context.navigator.home()
        self._context.navigator.open(page := PhonesPage(self._context, self._phones))
        if self._phones.network:
            page.switch_on()


def _skip_action(context: Context) -> Action:
    def skip() -> None:
        context.preferences.remember("welcomed", True)  # so that the data folder is unused no more
        context.navigator.home()

    return Action("skip", _("Skip all"), skip)
