"""The standings' lists: the way in, the two tables, and the past games."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from blabbox.play.spec import Launcher
from blabbox.screens.standings.champion import MEDALS, win_count
from blabbox.screens.standings.finale import FinalePage
from blabbox.screens.standings.scorebook import Scorebook
from blabbox.storage.standings import Result, Standing, medalists
from blabbox.system.i18n import Phrase, _, ngettext, pgettext
from blabbox.ui import themes
from blabbox.ui.context import Context
from blabbox.ui.lists import Confirm, ListPage, Row, opener
from blabbox.ui.page import Page
from blabbox.ui.scenes import Scene
from blabbox.ui.text import listed

_MOST_ROWS = 100

Games = Mapping[str, Launcher]


def end_row(context: Context, finale: Callable[[], Page]) -> Row:
    """Return the way to the evening's finale, which asks first."""

    def end() -> None:
        context.navigator.home()
        context.navigator.open(finale())

    question = Phrase("End the evening, and crown its champion?")
    ask = opener(context, partial(Confirm, context, themes.BOX, question, "moon", end))
    return Row("end", _("End the evening"), ask, hint=_("Who is the champion?"), art="podium")


class StandingsPage(ListPage):
    art = "trophy"

    def __init__(self, book: Scorebook, games: Games) -> None:
        super().__init__(book.context)
        self._book, self._games = book, games
        book.count()

    def heading(self) -> Scene:
        return Scene("standings", themes.BOX, _("Standings"))

    def rows(self) -> Iterator[Row]:
        book, tables = self._book, self._book.tables
        if tables is None:
            yield _counting_row()
            return
        yield self._table_row("evening", Phrase("This evening"), tables.evening, book.evening)
        if medalists(tables.evening):
            yield end_row(self.context, partial(FinalePage, book, self._games))
        yield self._table_row("all_time", Phrase("All time"), tables.all_time, None)
        past = opener(self.context, partial(PastGamesPage, book, self._games))
        hint = _("Who won each, and which ones count")
        yield Row("past", _("Past games"), past, verb=_("Open"), hint=hint, art="book")
        if tables.evening:
            question = Phrase("Start a new evening from zero?")
            ask = opener(
                self.context,
                partial(Confirm, self.context, themes.BOX, question, "moon", self._begin),
            )
            hint = _("The old wins still count for all time")
            yield Row("new", _("New evening"), ask, hint=hint, art="moon")

    def _table_row(
        self, row_id: str, title: Phrase, standings: Sequence[Standing], evening: int | None
    ) -> Row:
        match medalists(standings):
            case [[leader], *_others]:
                hint = _("{name} is in the lead").format(name=leader.name)
            case [[one, other], *_others]:
                hint = _("{names} share the lead").format(names=listed([one.name, other.name]))
            case [leaders, *_others]:
                hint = ngettext(
                    "{count} player shares the lead", "{count} players share the lead", len(leaders)
                ).format(count=len(leaders))
            case _:
                hint = _("Nobody has won yet")
        page = partial(TablePage, self._book, self._games, title, evening)
        return Row(row_id, str(title), opener(self.context, page), verb=_("Open"), hint=hint)

    def _begin(self) -> None:
        self._book.begin_evening()
        self.cursor = 0
        self.context.navigator.back_to(self)


class TablePage(ListPage):
    """Lists the players' wins, for one evening or for all time."""

    art = "players"

    def __init__(self, book: Scorebook, games: Games, title: Phrase, evening: int | None) -> None:
        super().__init__(book.context)
        self._book, self._games, self._title, self._evening = book, games, title, evening

    def heading(self) -> Scene:
        return Scene("standings_table", themes.BOX, str(self._title))

    def rows(self) -> Iterator[Row]:
        tables = self._book.tables
        if tables is None:
            yield _counting_row()
            return
        standings = (tables.evening if self._evening else tables.all_time)[:_MOST_ROWS]
        medals = {p[0].won: art for p, art in zip(medalists(standings), MEDALS, strict=False)}
        if not standings:
            yield _nobody_row(self)
        for one in standings:
            theirs = partial(PastGamesPage, self._book, self._games, one.name, self._evening)
            hint = ngettext("Won {won} of {count} game", "Won {won} of {count} games", one.played)
            yield Row(
                f"player:{one.name}",
                one.name,
                opener(self.context, theirs),
                value=win_count(one.won),
                verb=_("Games"),
                hint=hint.format(won=one.won, count=one.played),
                art=self._book.face_of(one.name, "cheering" if one.won in medals else "calm"),
                badge=medals.get(one.won, ""),
            )


class PastGamesPage(ListPage):
    """Lists finished games, newest first: all of them, or one player's or one evening's."""

    art = "trophy"

    def __init__(
        self, book: Scorebook, games: Games, player: str = "", evening: int | None = None
    ) -> None:
        super().__init__(book.context)
        self._book, self._games, self._player = book, games, player
        self._results: list[Result] = []
        for result in reversed(book.results):
            wanted = (not player or player in result.players) and evening in (None, result.evening)
            # However old a struck game is, it can be put back.
            if wanted and (len(self._results) < _MOST_ROWS or result.number in book.struck):
                self._results.append(result)

    def heading(self) -> Scene:
        title = _("Games with {name}").format(name=self._player) if self._player else ""
        return Scene("past_games", themes.BOX, title or _("Past games"))

    def rows(self) -> list[Row]:
        return [self._row(result) for result in self._results] or [_nobody_row(self)]

    def _row(self, result: Result) -> Row:
        launcher, count = self._games.get(result.game), len(result.players)
        title = _(launcher.spec.title) if launcher else result.game
        hint = ngettext("{game}, {count} player", "{game}, {count} players", count)
        if result.number in self._book.struck:
            # Translators: said of a game that has been taken out of the standings.
            value, verb = pgettext("game", "not counted"), pgettext("game", "Put back")
        else:
            value, verb = _("game {number}").format(number=result.number), _("Take out")
        return Row(
            f"game:{result.number}",
            listed(result.winners, most=2) or _("No winner"),
            partial(self._ask, result),
            value=value,
            verb=verb,
            hint=hint.format(game=title, count=count),
            art=launcher.spec.icon if launcher else "",
        )

    def _ask(self, result: Result) -> None:
        struck, navigator = result.number in self._book.struck, self.context.navigator

        def yes() -> None:
            self._book.strike(result.number, not struck)
            navigator.back_to(self)

        if struck:
            question = Phrase("Put game {number} back in the standings?", number=result.number)
        else:
            question = Phrase("Take game {number} out of the standings?", number=result.number)
        navigator.open(Confirm(self.context, themes.BOX, question, "podium", yes))


def _counting_row() -> Row:
    return Row("counting", _("Counting the wins…"), None)


def _nobody_row(page: ListPage) -> Row:
    return Row("done", _("Nobody yet. Go and play!"), page.context.navigator.back, verb=_("Done"))
