"""A game's pause menu: the ways out, undo, and joining and leaving on the box."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from blabbox.play.naming import NamePage
from blabbox.play.setup import lessons_row
from blabbox.play.spec import Launcher
from blabbox.play.table import MOST_PLAYERS, Match, SeatChange
from blabbox.storage.players import Player
from blabbox.system.i18n import N_, Phrase, _
from blabbox.ui.lists import Confirm, ListPage, Row, opener
from blabbox.ui.scenes import ROOM, Audience, Scene


@dataclass(frozen=True)
class Undo:
    """What a game offers to take back."""

    label: str  # says what will be undone
    hint: str
    news: Phrase  # tells the table afterwards
    run: Callable[[], object]
    seats: Audience = ROOM  # who made the move: only their phones may take it back


def leave_question(player: Player, match: Match[Any] | None) -> Phrase:
    """Return what to ask before a player leaves. It warns if that would end this game."""
    seat = match.seat_of(player.id) if match else None
    if match is None or match.game.over or seat is None or seat not in match.game.state.still_in:
        return Phrase("Leave the table?")
    partners = (one for one in match.seats[seat].ids if one != player.id)
    if all(map(match.has_gone, partners)) and match.rules.ends_without(match.game.state, seat):
        return Phrase("If {name} leaves, the game ends. Leave?", name=player.name)
    return Phrase("{name} leaves the game?", name=player.name)


class PausePage(ListPage):
    art = "pause"

    def __init__(
        self,
        launcher: Launcher,
        match: Match[Any],
        undo: Callable[[], Undo | None],
        own_rows: Callable[[], Iterable[Row]],
        selected: str,
    ) -> None:
        super().__init__(launcher.context)
        self._launcher, self._table, self._match = launcher, launcher.table, match
        self._undo, self._own_rows = undo, own_rows
        self.select(selected)

    def heading(self) -> Scene:
        return self._launcher.spec.scene("paused")

    def rows(self) -> Iterator[Row]:
        context, match, screens = self.context, self._match, self._launcher.services.screens
        saved = (
            _("The game is saved, so you can come back")
            if match.game.moves and match.can_resume
            else ""
        )
        if not context.disk.saving:
            saved = _("Not saving: the game is lost if the box goes off")
        back = context.navigator.back
        yield Row("resume", _("Back to the game"), back, verb=_("Go on"), irreversible=True)
        yield Row("main_menu", _("Main menu"), context.navigator.home, verb=_("Leave"), hint=saved)
        yield lessons_row(self._launcher)
        yield from self._undo_rows()
        yield from self._own_rows()
        if not match.game.over:
            if match.teams():
                join = partial(self._ask_who_has_come, self._ask_team)
                yield Row("join", _("A player joins"), join, art="players")
            who = partial(
                self._launcher.picker,
                "leave",
                Phrase("Who has to go?"),
                self._leaver_rows,
                "players",
            )
            yield Row("leave", _("A player leaves"), opener(context, who), art="players")
            yield Row(
                "join_partner",
                _("A partner joins"),
                partial(self._ask_who_has_come, self._ask_partner),
                hint=_("Partners share a seat, its turns and its win"),
                art="players",
                box_only=self._launcher.spec.has_secrets,
            )
        yield screens.phones_row()
        yield screens.volume_row()

    def _then_play(self, step: Callable[..., object], *arguments: object) -> Callable[[], None]:
        """Return what does a step and goes back to the game."""

        def run() -> None:
            self.context.navigator.close(self)
            step(*arguments)

        return run

    def _undo_rows(self) -> Iterator[Row]:
        def take_back(undo: Undo) -> None:
            undo.run()
            self.context.presenter.tell(undo.news)

        table, match = self._table, self._match
        row = partial(Row, verb=_("Undo"), irreversible=True)
        ids = iter(["undo"])  # for the first row, where the winner's Undo puts the cursor
        waiting = [
            one for one in match.requests.values() if match.is_waiting(one.player, one.joins)
        ]
        latest = {change.player: change for change in match.recent_changes() + waiting}
        for change in reversed(latest.values()):
            if player := table.find(change.player):
                label = N_("{name} does not join") if change.joins else N_("{name} comes back")
                run = self._then_play(table.undo, match, change)
                yield row(next(ids, f"undo:{player.id}"), _(label).format(name=player.name), run)
        if undo := self._undo():
            run = self._then_play(take_back, undo)
            yield row(next(ids, "undo:move"), undo.label, run, hint=undo.hint, seats=undo.seats)

    def _ask_who_has_come(self, then: Callable[[Player], None]) -> None:
        question, rows = Phrase("Who has come?"), partial(self._latecomer_rows, then)
        self.context.navigator.open(self._launcher.picker("join", question, rows, "players"))

    def _latecomer_rows(self, then: Callable[[Player], None]) -> Iterator[Row]:
        table, match = self._table, self._match
        for player in table.listed:
            in_it = match.plays(player.id) or match.is_waiting(player.id, to_join=True)
            if not player.bot and (match.has_gone(player.id) or not in_it):
                join = partial(then, player)
                yield Row(
                    f"player:{player.id}", player.name, join, art=player.face(), irreversible=True
                )
        spell = opener(self.context, partial(NamePage, self.context, table, then=then))
        full = _("The box holds {count} players").format(count=MOST_PLAYERS) if table.full else ""
        yield Row("new", _("Somebody new"), None if full else spell, verb=_("Spell"), hint=full)
        yield Row("nobody", _("Nobody"), self.context.navigator.back)

    def _ask_team(self, player: Player) -> None:
        def rows() -> Iterator[Row]:
            for team in self._match.teams():
                yield Row(team, _(team), self._then_play(self._table.join, player.id, team))

        # One who has only just left, or is about to, gets their own seat back.
        match = self._match
        just_left = any(one.player == player.id for one in match.recent_changes())
        has_a_seat = just_left or match.plays(player.id) or self._has_a_seat_waiting(player)
        if len(match.teams()) < 2 or has_a_seat:
            self._then_play(self._table.join, player.id)()
        else:
            question = Phrase("Which team for {name}?", name=player.name)
            self.context.navigator.open(self._launcher.picker("team", question, rows, "players"))

    def _has_a_seat_waiting(self, player: Player) -> bool:
        return self._match.seat_to_share(SeatChange(player.id, joins=True)) is not None

    def _ask_partner(self, player: Player) -> None:
        def rows() -> Iterator[Row]:
            for seat in match.game.state.still_in:
                if (host := table.entrant_in(match, seat)).people and not host.bot:
                    yield Row(
                        f"seat:{seat}",
                        host.name,
                        self._then_play(table.join, player.id, "", host.id),
                        art=host.face(),
                        irreversible=True,
                        # A partner's phone is shown the seat's secrets.
                        box_only=self._launcher.spec.has_secrets,
                    )

        table, match = self._table, self._match
        if self._has_a_seat_waiting(player):
            self._then_play(table.join, player.id)()
        else:
            question = Phrase("Who plays with {name}?", name=player.name)
            self.context.navigator.open(self._launcher.picker("partner", question, rows, "players"))

    def _leaver_rows(self) -> Iterator[Row]:
        def ask(player: Player) -> Confirm:
            """Who leaves a party night's game leaves the night."""
            question, go = (
                leave_question(player, match),
                self._then_play(table.leave, player.id, None if match.night else match),
            )
            return Confirm(
                self.context, self._launcher.spec.theme, question, player.face("out"), go
            )

        table, match = self._table, self._match
        for seat in match.game.state.still_in:
            for player in filter(None, map(table.find, match.seats[seat].ids)):
                if not match.has_gone(player.id):
                    confirm = opener(self.context, partial(ask, player))
                    yield Row(f"player:{player.id}", player.name, confirm, art=player.face())
