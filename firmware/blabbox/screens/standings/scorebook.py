"""What the standings' pages show and change. All adding up is done on the disk's thread."""

from collections.abc import Callable
from typing import NamedTuple

from blabbox.play.services import GameServices
from blabbox.storage.records import Summary
from blabbox.storage.standings import Result, Standing, results_of, totals


class Tables(NamedTuple):
    evening: list[Standing]
    all_time: list[Standing]


class Scorebook:
    def __init__(self, services: GameServices) -> None:
        self.context = services.context
        self._roster, self._games = services.table, services.saved_games
        self.results: list[Result] = []  # oldest first
        self.tables: Tables | None = None  # None while they are being added up
        self._counts = 0

    @property
    def evening(self) -> int:
        return self._games.ledger.evening

    @property
    def struck(self) -> frozenset[int]:
        return self._games.ledger.struck

    def face_of(self, name: str, mood: str = "calm") -> str:
        """Return the face of whoever has this name in the standings, or "" if they are removed."""
        return next((one.face(mood) for one in self._roster.players if one.name == name), "")

    def strike(self, number: int, struck: bool) -> None:
        """Take a game out of the standings, or put it back."""
        self._games.strike(number, struck)
        self.count()

    def begin_evening(self) -> None:
        self._games.begin_evening()
        self.count()

    def end_evening(self, then: Callable[[Tables], object]) -> None:
        """Begin a new evening, and call `then` with the tables of the old one."""
        self.count(then)
        self.begin_evening()

    def games_of_the_evening(self) -> list[Summary]:
        """Return the finished games that count."""
        return [one for one in self._games.finished_this_evening() if one.id not in self.struck]

    def count(self, then: Callable[[Tables], object] = lambda tables: None) -> None:
        """Add the finished games up afresh."""
        self.tables, self._counts = None, self._counts + 1
        number, struck, evening = self._counts, self.struck, self.evening
        games, players = list(self._games.summaries.values()), list(self._roster.players)

        def add_up() -> tuple[list[Result], Tables]:
            results = results_of(games, players)
            return results, Tables(totals(results, struck, evening), totals(results, struck))

        def counted(found: tuple[list[Result], Tables]) -> None:
            if number == self._counts:  # or else something has changed since
                self.results, self.tables = found
            then(found[1])
            self.context.presenter.refresh()

        self.context.disk.read(add_up, counted)
