"""The menu."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from blabbox.games import Game
from blabbox.play.services import GameServices
from blabbox.play.setup import SetupPage
from blabbox.play.spec import Launcher
from blabbox.screens.language import language_row
from blabbox.screens.night.pages import night_row
from blabbox.screens.night.plan import Night
from blabbox.screens.settings import SettingsPage, music_row, mute_row
from blabbox.screens.timers import FusePage, SandPage, light_fuse
from blabbox.screens.upkeep.power import PowerOff, switch_off
from blabbox.system.i18n import Phrase, _
from blabbox.ui import themes
from blabbox.ui.lists import Confirm, ListPage, Row, opener
from blabbox.ui.music import MENU, Piece
from blabbox.ui.page import Action, Page
from blabbox.ui.scenes import Scene
from blabbox.ui.text import on_or_off

_UNSAVED = Phrase("Not saving: the game is lost if the box goes off")


class Menu(ListPage):
    most_tiles = 24  # all of it

    def __init__(
        self,
        services: GameServices,
        games: Mapping[str, Launcher],
        night: Night,
        selftest_page: Callable[[], Page],
        upkeep_row: Callable[[], Row],
        power_off: PowerOff,
    ) -> None:
        super().__init__(services.context)
        self._services, self._games, self._night = services, games, night
        self._selftest_page, self._power_off = selftest_page, power_off
        self._upkeep_row = upkeep_row
        self._offered = self._game_to_resume()

    def _game_to_resume(self) -> Game[Any] | None:
        match = self._services.table.to_resume
        return match.game if match else None

    def shown(self) -> None:
        # Back from a game, the way into it again is one press.
        if (game := self._game_to_resume()) is not self._offered:
            self._offered, self.cursor = game, 0

    def music(self) -> Piece:
        return MENU

    def pulled(self) -> None:
        light_fuse(self.context, self.whole_game)

    def whole_game(self) -> Action | None:
        """The way from the bare fuse into a game that has one, taking a burning fuse along."""
        game = next((game for game in self._games.values() if game.spec.uses_fuse), None)
        if game is None:
            return None

        def enter() -> None:
            if self.context.fuse.burning:
                game.play_with_fuse()
            else:
                self.context.navigator.home()
                self.context.navigator.open(SetupPage(game))

        return Action("whole_game", _("Play {game}").format(game=_(game.spec.title)), enter)

    def heading(self) -> Scene:
        return Scene("menu", themes.BOX, "Blabbox")

    def featured(self, rows: list[Row]) -> int:
        """The ways into a game, which come before the language."""
        return [row.id for row in rows].index("language")

    def way_back(self) -> Action | None:
        return (
            Action("top", _("Top"), partial(self.move_to, 0), moves_cursor=True)
            if self.cursor
            else None
        )

    def rows(self) -> Iterator[Row]:
        context, screens = self.context, self._services.screens

        def entry(
            row_id: str, label: str, page: Callable[[], Page], hint: str, art: str, verb: str = ""
        ) -> Row:
            return Row(
                row_id, label, opener(context, page), verb=verb or _("Open"), hint=hint, art=art
            )

        if unfinished := self._game_to_resume():
            game = self._games[unfinished.name]
            hint = _("Continue {game} where you left off").format(game=_(game.spec.title))
            label, art = _("Go on with the game"), game.spec.icon
            yield Row("resume", label, game.resume, verb=_("Go on"), hint=hint, art=art)
        for name, game in self._games.items():
            spec, setup = game.spec, partial(SetupPage, game)
            yield entry(f"game:{name}", _(spec.title), setup, game.blurb, spec.icon, _("Play"))
        yield night_row(self._night)
        # In view from the start, for somebody who cannot read the way to it.
        yield language_row(context, self.language_changed)
        fuse, sand = partial(FusePage, context), partial(SandPage, context)
        yield entry("fuse", _("Fuse timer"), fuse, _("Or just pull the fuse!"), "bomb")
        yield entry("sand", _("Sand timer"), sand, _("For the cardboard game"), "hourglass")
        yield entry(
            "players", _("Players"), screens.players_page, _("Who is in tonight"), "players"
        )
        hint = _("Who has won the most")
        yield entry("standings", _("Standings"), screens.standings_page, hint, "trophy")
        yield screens.volume_row()
        yield music_row(context)
        yield mute_row(context)
        settings = partial(SettingsPage, context, self._upkeep_row)
        yield entry(
            "settings", _("Settings"), settings, _("Timers, voice, motion and upkeep"), "gear"
        )
        yield screens.phones_row()
        hint = _("Check each light, sound and switch")
        test = entry("selftest", _("Self-test"), self._selftest_page, hint, "wrench", _("Test"))
        yield replace(test, box_only=True)
        if context.full_screen is None:
            question, label, verb, art = Phrase("Power off?"), _("Power off"), _("Off"), "power"
        else:
            yield self._full_screen_row()
            question, label, verb, art = Phrase("Quit Blabbox?"), _("Quit"), _("Quit"), "door"
        ask = partial(
            Confirm,
            context,
            themes.BOX,
            question,
            art,
            partial(switch_off, context, self._power_off),
            box_only=True,
            warning="" if context.disk.saving else _UNSAVED,
        )
        hint = _("Games are saved as you go") if context.disk.saving else str(_UNSAVED)
        yield replace(entry("power_off", label, ask, hint, art, verb), box_only=True)

    def _full_screen_row(self) -> Row:
        full = bool(self.context.full_screen)
        return Row(
            "full_screen",
            _("Full screen"),
            partial(setattr, self.context, "full_screen", not full),
            value=on_or_off(full),
            verb=_("Switch off") if full else _("Switch on"),
            hint=_("Or press F11, at any time"),
            art="full-screen",
            box_only=True,
        )

    def language_changed(self) -> None:
        """The stand-in names and the built-in cards follow the box."""
        self._services.table.translate_stand_ins()
        for game in self._games.values():
            if game.spec.deck:
                self._services.reload_decks(game.spec.deck)
