"""A party night's pages: how long it is to be, and what comes next."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from blabbox.play.lessons import LessonsPage
from blabbox.play.setup import SetupPage
from blabbox.play.spec import Launcher
from blabbox.screens.night.plan import Night, has_a_beginner
from blabbox.screens.standings.pages import end_row
from blabbox.system.i18n import _, ngettext
from blabbox.ui import themes
from blabbox.ui.lists import ListPage, Row, back_action, opener
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.pictures import Icon
from blabbox.ui.scenes import Scene, Seat

_LENGTHS_IN_MINUTES = 30, 60, 90
_BIG_TABLE = 5  # from so many players, the options that keep nobody waiting are picked


def night_row(night: Night) -> Row:
    """Return the menu's row."""
    hint = _time_left(night) if night.unfinished else _("The box picks the games, and a champion")
    page = opener(night.services.context, partial(LengthPage, night))
    return Row("night", _("Party night"), page, verb=_("Play"), hint=hint, art="party")


def after_a_game(night: Night) -> Action | None:
    """Return the way on from a winner's screen, if that game is the night's."""
    go_on = Action("night", _("Go on"), partial(_go_on, night), irreversible=True)
    return go_on if night.has(night.services.table.open) else None


def _time_left(night: Night) -> str:
    count = max(1, night.minutes_left)
    return ngettext("About {count} minute left", "About {count} minutes left", count).format(
        count=count
    )


def _go_on(night: Night) -> None:
    game, finale = night.next_game(), night.services.screens.finale_page
    _open_on_the_menu(night, NextGamePage(night, game) if game else finale())


def _open_on_the_menu(night: Night, page: Page) -> None:
    night.services.context.navigator.home()
    night.services.context.navigator.open(page)


class LengthPage(ListPage):
    art = "party"

    def __init__(self, night: Night) -> None:
        super().__init__(night.services.context)
        self._night = night

    def heading(self) -> Scene:
        return Scene("night", themes.BOX, _("Party night"), _("How long shall we play?"))

    def rows(self) -> Iterator[Row]:
        night, screens = self._night, self._night.services.screens
        playable = bool(night.choices())
        if night.unfinished and playable:
            label, hint = _("Go on with the party"), _time_left(night)
            yield Row("resume", label, self._resume, verb=_("Go on"), hint=hint)
        for minutes in _LENGTHS_IN_MINUTES if playable else ():
            yield Row(
                f"minutes:{minutes}",
                ngettext("About {count} minute", "About {count} minutes", minutes).format(
                    count=minutes
                ),
                partial(self._begin, minutes),
                verb=_("Start"),
                hint=_("This evening's standings start from zero"),
                irreversible=True,
            )
        hint = _("Who is in tonight") if playable else _("It takes {count} players").format(count=2)
        players = opener(self.context, screens.players_page)
        yield Row("players", _("Players"), players, verb=_("Change"), hint=hint, art="players")

    def _begin(self, minutes: int) -> None:
        self._night.begin(minutes)
        _go_on(self._night)

    def _resume(self) -> None:
        night = self._night
        night.services.host.recall_evening()
        match = night.services.table.to_resume
        if not (match and night.has(match)):
            _go_on(night)
        elif match.game.over:
            night.games[match.game.name].resume()
        else:
            _open_on_the_menu(night, NextGamePage(night, night.games[match.game.name]))


class NextGamePage(SetupPage):
    """A game's title card, with its set-up behind it. It teaches the game if anybody is new."""

    def __init__(self, night: Night, launcher: Launcher) -> None:
        self._night, self._number = night, len(night.games_played()) + 1
        self._setting_up = False
        super().__init__(launcher)
        launcher.suggest_partners()
        if len(launcher.willing()) >= _BIG_TABLE:
            launcher.pick_quick_options()
        self.context.announcer.say(self._headline())

    def shown(self) -> None:
        super().shown()
        self.launcher.night = self._night.evening

    def closed(self) -> None:
        self.launcher.night = 0

    def pulled(self) -> None:
        if self.launcher.unfinished and not self._night.has(self.launcher.unfinished):
            self.start_anew()  # a pull would go on with another day's game
        else:
            super().pulled()

    def _headline(self) -> str:
        text = _("Game {number}: {game}")
        return text.format(number=self._number, game=_(self.launcher.spec.title))

    def heading(self) -> Scene:
        scene = self.launcher.spec.scene("next_game", self._headline())
        return replace(scene, title=_("Party night"), corner=_time_left(self._night))

    def screen(self) -> Screen:
        return super().screen() if self._setting_up else self._title_card()

    def _title_card(self) -> Screen:
        game, rows = self.launcher, {row.id: row for row in self.rows()}
        resuming = self._night.has(game.unfinished)
        start = rows["resume"] if resuming else next(iter(rows.values()))
        assert start.run
        seats = tuple(
            Seat(one.name, faces=tuple(person.face("cheering") for person in one.people))
            for one in game.players()
        )
        # The plates say who plays, so the row's hint is wanted only if it says more.
        plain = start.id == "start" and not (game.waiting() or game.spec.warning(game))
        scene = replace(
            self.heading(),
            lines=(start.label if resuming else game.blurb, *([] if plain else [start.hint])),
            picture=Icon(game.spec.icon),
            seats=() if resuming else seats,
        )
        another = Action("another", _("Another game"), self._another)
        return Screen(
            scene,
            red=back_action(self.context),
            yellow=another if set(self._night.choices()) - {game} else None,
            blue=Action("options", _("Options"), partial(self._set_up, True)),
            green=Action(start.id, start.verb, start.run, irreversible=True),
        )

    def _set_up(self, setting_up: bool) -> None:
        self._setting_up = setting_up

    def way_back(self) -> Action:
        return Action("title_card", _("Back"), partial(self._set_up, False))

    def rows(self) -> Iterator[Row]:
        yield from super().rows()
        yield end_row(self.context, self._night.services.screens.finale_page)

    def start_game(self) -> None:
        game = self.launcher
        if has_a_beginner(game):
            lessons = LessonsPage(self.context, game.spec.theme, game.lessons, then=game.start)
            self.context.navigator.open(lessons)
        else:
            game.start()

    def _another(self) -> None:
        games = self._night.choices()
        at = games.index(self.launcher) + 1 if self.launcher in games else 0
        self.context.navigator.swap(NextGamePage(self._night, games[at % len(games)]))
