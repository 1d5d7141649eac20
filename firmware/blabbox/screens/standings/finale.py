"""The end of an evening: its best moments, which play by themselves, and then its champion."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from blabbox.play.awards import Award, Earned
from blabbox.play.recap import AWARD_SECONDS, Highlight
from blabbox.play.spec import Launcher
from blabbox.screens.standings.champion import ChampionPage
from blabbox.screens.standings.scorebook import Scorebook, Tables
from blabbox.storage.records import Summary
from blabbox.storage.saved_games import read_note
from blabbox.system.i18n import _
from blabbox.ui import themes
from blabbox.ui.music import AWARDS, Piece
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.pictures import Icon
from blabbox.ui.scenes import Scene

_MOST_MOMENTS = 5


class _Moment(NamedTuple):
    game: Summary
    award: Award
    earned: Earned

    @property
    def people(self) -> tuple[int, ...]:
        return self.game.seats[self.earned.seat].ids


def _best_moments(games: Iterable[Summary], launchers: Mapping[str, Launcher]) -> list[_Moment]:
    """Return a few of the evening's records, spread over as many people and games as can be."""
    records: dict[Award, _Moment] = {}
    for game in games:
        awards = launchers[game.game].spec.awards if game.game in launchers else {}
        for earned in read_note(game.notes, "awards", list[Earned], []):
            award = awards.get(earned.award)
            if not (award and award.for_the_best and earned.seat in range(len(game.seats))):
                continue
            if award not in records or earned.count > records[award].earned.count:
                records[award] = _Moment(game, award, earned)
    chosen: list[_Moment] = []

    def repeats(moment: _Moment) -> tuple[int, int]:
        people = sum(one.people == moment.people for one in chosen)
        return people, sum(one.game.game == moment.game.game for one in chosen)

    while records and len(chosen) < _MOST_MOMENTS:
        chosen.append(records.pop(min(records.values(), key=repeats).award))
    return sorted(chosen, key=lambda moment: moment.game.id)


class FinalePage(Page):
    """Opening it ends the evening, and begins the next."""

    has_audience = True

    def __init__(self, book: Scorebook, launchers: Mapping[str, Launcher]) -> None:
        self._context, self._book, self._launchers = book.context, book, launchers
        self._moments = _best_moments(book.games_of_the_evening(), launchers)
        self._at = 0
        self._tables: Tables | None = None
        book.end_evening(self._counted)

    @property
    def gives_awards(self) -> bool:
        return True

    def music(self) -> Piece:
        return AWARDS

    def _counted(self, tables: Tables) -> None:
        self._tables = tables
        if self._context.navigator.top is self and self._at >= len(self._moments):
            self.shown()

    def shown(self) -> None:
        navigator = self._context.navigator
        navigator.cancel_timers()
        if self._at < len(self._moments):
            self._highlight().announce(self._context)
            self._context.after_speech(AWARD_SECONDS, lambda: self._go_to(self._at + 1))
        elif self._tables:
            navigator.swap(ChampionPage(self._book, self._tables.evening))

    def _go_to(self, at: int) -> None:
        self._at = at
        self.shown()

    def _highlight(self) -> Highlight:
        game, award, earned = moment = self._moments[self._at]
        people = list(filter(None, map(self._launchers[game.game].table.find, moment.people)))
        name = people[0].name if len(people) == 1 else game.players[earned.seat]
        faces = tuple(one.face(award.mood) for one in people)
        return Highlight(_(award.title), name, award.told(name, earned.count), award.art, faces)

    def screen(self) -> Screen:
        title = _("The evening's best moments")
        if self._at >= len(self._moments):
            headline = _("Counting the wins…")
            scene = Scene("finale", themes.PARTY, title, headline, picture=Icon("podium"))
            return Screen(scene, red=Action("main_menu", _("Menu"), self._context.navigator.home))
        spec = self._launchers[self._moments[self._at].game.game].spec
        scene = Scene("finale", spec.theme, title, corner=_(spec.title))
        skip = Action("champion", _("The champion"), lambda: self._go_to(len(self._moments)), True)
        onward = Action("next", _("Next"), lambda: self._go_to(self._at + 1))
        return Screen(self._highlight().shown_on(scene), blue=onward, green=skip)
