"""One game at the table: its moves, who has each seat, and who is waiting to join or leave."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from blabbox.games import Game
from blabbox.games.rules import BaseMove, S
from blabbox.storage.players import Occupants
from blabbox.storage.saved_games import Saved


@dataclass(frozen=True)
class SeatRules(Generic[S]):
    """How people come and go in one game. Its moves for that must be named `Join` and `Leave`."""

    leave: Callable[[int], BaseMove]  # from a seat
    # The moves that would seat a latecomer of this name, the usual one first. Each is under the
    # name of its team, marked with `N_`, or else under "". With none, the game takes no latecomers.
    joins: Callable[[S, str], Mapping[str, BaseMove]] = lambda state, name: {}
    at_break: Callable[[S], bool] = lambda state: True  # whether either can be done now
    ends_without: Callable[[S, int], bool] = lambda state, seat: len(state.still_in) <= 2
    leaving_is_final: bool = False  # as when it shows a secret


class SeatChange(Struct, frozen=True):
    """A player's joining or leaving, whether it has been made or is waiting for a break."""

    player: int
    joins: bool
    name: str = ""  # of one who joins, for the record
    team: str = ""
    partner: int = 0  # the player whose seat one who joins is to share


def _is_seat_change(move: BaseMove) -> bool:
    return move.__struct_config__.tag in ("join", "leave")


def _seat_left_by(move: BaseMove) -> int | None:
    return getattr(move, "seat", None) if move.__struct_config__.tag == "leave" else None


class Match(Generic[S]):
    """A game's page makes the moves, and the `Table` changes the seats."""

    def __init__(self, saved: Saved, rules: SeatRules[S], save: Callable[[Saved], object]) -> None:
        self.saved, self.rules, self._save = saved, rules, save
        # What each player has asked for and the game could not do yet, oldest first.
        self.requests = {one.player: one for one in saved.note("requests", list[SeatChange], [])}
        self._index_seats()

    @property
    def game(self) -> Game[S]:
        return self.saved.game

    @property
    def seats(self) -> tuple[Occupants, ...]:
        return self.saved.seats

    @property
    def can_resume(self) -> bool:
        """Whether it is unfinished, or was left between its last move and its winner."""
        return not self.game.over or self.saved.note("winner_due", bool, False)

    @property
    def night(self) -> int:
        """The evening whose party night it is part of, or 0."""
        return self.saved.note("night", int, 0)

    def seat_of(self, player_id: int) -> int | None:
        """Return a player's latest seat, even if they have left it."""
        return self._seat_by_player.get(player_id)

    def plays(self, player_id: int) -> bool:
        """Whether the player has a seat and has not left it. They may have lost already."""
        return self.seat_of(player_id) not in (None, *self.left)

    def is_replaced(self, seat: int) -> bool:
        """Whether whoever left this seat has joined again, in another."""
        return any(self.seat_of(one) != seat for one in self.seats[seat].ids)

    def involves(self, player_id: int) -> bool:
        return self.has_sat(player_id) or player_id in self.requests

    def has_sat(self, player_id: int) -> bool:
        """Whether the player has a seat, or has had one."""
        return self.seat_of(player_id) is not None or player_id in self._former_seats

    def seat_to_share(self, change: SeatChange) -> int | None:
        """Return the seat that this join would lead into: their old one, or else the partner's."""
        seats = self._former_seats.get(change.player), self.seat_of(change.partner)
        return next((seat for seat in seats if seat not in (None, *self.left)), None)

    def is_shared(self, player_id: int) -> bool:
        """Whether anybody else has, or has had, this player's seat."""
        seat = self.seat_of(player_id)
        return seat is not None and len(self.seats[seat].ids + self.seats[seat].former) > 1

    def is_waiting(self, player_id: int, to_join: bool) -> bool:
        """Whether the player will join, or else leave, at the next break."""
        request = self.requests.get(player_id)
        if request is None or request.joins != to_join or self.game.over:
            return False
        if to_join:
            return self.seat_to_share(request) is not None or bool(self.teams())
        return self.seat_of(player_id) in self.game.state.still_in

    def has_gone(self, player_id: int) -> bool:
        """Whether the player has left or asked to, and has not asked to come back."""
        if request := self.requests.get(player_id):
            return not request.joins
        return self.has_sat(player_id) and not self.plays(player_id)

    def teams(self) -> list[str]:
        """Return the teams that a latecomer could join, the usual one first. "" is no team."""
        return [] if self.full or self.game.over else list(self.rules.joins(self.game.state, ""))

    def other_teams(self, joined: SeatChange) -> list[str]:
        """Return the teams that a latecomer could change to, if their own can do without them."""
        if self.is_shared(joined.player) or self.seat_to_share(joined) is not None:
            return []
        teams, seat = self.teams(), self.seat_of(joined.player)
        if self.plays(joined.player) and seat is not None:
            teams = [] if self.rules.ends_without(self.game.state, seat) else teams
        return [team for team in teams if team != (joined.team or teams[0])]

    @property
    def full(self) -> bool:
        return len(self.seats) >= self.game.rules.players[-1]

    # Moves.

    @property
    def played(self) -> list[BaseMove]:
        """The moves of the game itself, without joins and leaves."""
        return [move for move in self.game.moves if not _is_seat_change(move)]

    @property
    def last_played(self) -> BaseMove | None:
        return next((move for move in reversed(self.game.moves) if not _is_seat_change(move)), None)

    def before(self, count: int) -> Game[S]:
        """Return the game as it was before its last `count` `played` moves."""
        return self.game.undo(self._with_seat_changes(count))

    def play(self, *moves: BaseMove, undo: int = 0) -> None:
        """Take back `undo` of the `played` moves, make these, and save it all as one step.

        Joins and leaves since then are made again afterwards, or else wait for the next break.
        """
        again = self._rewind(self._with_seat_changes(undo)) if undo else []
        game = self.game
        for move in moves:
            game = game.play(move)
        self.saved.game = game
        self._make_again(again)
        self.save()

    def save(self) -> None:
        self.saved.notes["requests"] = to_builtins(list(self.requests.values()))
        self._save(self.saved)

    # Seats. These are for the `Table`, which saves afterwards.

    def recent_changes(self) -> list[SeatChange]:
        """Return the joins and leaves since the last move that can be taken back, oldest first."""
        changes = self._changes_in(self._with_seat_changes(0))
        return [one for one in changes if one.joins or not self.rules.leaving_is_final]

    def request(self, change: SeatChange, may_reopen: bool = False) -> None:
        """Note what a player wants, in the place of any earlier request of theirs.

        If that is the opposite of what they have only just done, it is simply taken back. A request
        that the game can never grant still says whether they want the rematch.
        """
        self.requests.pop(change.player, None)
        recent = [one for one in self.recent_changes() if one.player == change.player]
        last = recent[-1] if recent and (may_reopen or not self.game.over) else change
        opposite = last.joins != change.joins or change.team not in ("", last.team)
        if opposite and not (last.joins and self.is_shared(change.player)):
            self._take_back(last)
        if not (change.joins and self.plays(change.player)):
            self.requests[change.player] = change

    def make_requests(self) -> list[SeatChange]:
        """Make the joins and leaves that are waiting, as far as the rules allow. Return those."""
        made = [one for one in self.requests.values() if self._make(one)]
        self.requests = {player: one for player, one in self.requests.items() if one not in made}
        return made

    def _take_back(self, change: SeatChange) -> None:
        """Undo one of the `recent_changes`, unless a later one would end the game without it."""
        before = self.game, self.seats, self.requests
        others = self._rewind(self._with_seat_changes(0))
        del others[max(at for at, one in enumerate(others) if one == change)]
        self._make_again(others)
        if self.game.over and not before[0].over:
            self.saved.game, self.saved.seats, self.requests = before
            self._index_seats()

    def _make_again(self, changes: list[SeatChange]) -> None:
        waiting: dict[int, SeatChange] = {}
        for change in changes:
            if change.player in waiting or not self._make(change):
                waiting[change.player] = change
        self.requests = waiting | self.requests

    def _make(self, change: SeatChange) -> bool:
        game, seat = self.game, self.seat_of(change.player)
        if game.over or not self.rules.at_break(game.state):
            return False
        if change.joins and self.plays(change.player):
            return False
        if change.joins and (shared := self.seat_to_share(change)) is not None:
            was = self.seats[shared]
            former = tuple(one for one in was.former if one != change.player)
            self._reseat(shared, replace(was, ids=(*was.ids, change.player), former=former))
        elif change.joins:
            if not self.teams():
                return False
            moves = self.rules.joins(game.state, change.name)
            self.saved.seats += (Occupants((change.player,)),)
            self.saved.game = game.play(moves.get(change.team) or next(iter(moves.values())))
        elif seat is None or seat not in game.state.still_in:
            return False  # it waits on, since an undo may bring that seat back in
        elif partners := tuple(one for one in self.seats[seat].ids if one != change.player):
            self._reseat(
                seat, Occupants(partners, former=(*self.seats[seat].former, change.player))
            )
        else:
            self.saved.game = game.play(self.rules.leave(seat))
        self._index_seats()
        return True

    def _reseat(self, seat: int, occupants: Occupants) -> None:
        self.saved.seats = (*self.seats[:seat], occupants, *self.seats[seat + 1 :])

    def _with_seat_changes(self, count: int) -> int:
        """Return how many moves there are from the last `count` `played` ones to the end."""
        moves, length = self.game.moves, 0
        while length < len(moves) and (count or _is_seat_change(moves[-1 - length])):
            length += 1
            if not _is_seat_change(moves[-length]) and not (count := count - 1):
                break
        return length

    def _changes_in(self, length: int) -> list[SeatChange]:
        """Return the joins and leaves among the last `length` moves."""

        def newest_first() -> Iterator[SeatChange]:
            seats = list(self.seats)
            for move in filter(_is_seat_change, self.game.moves[: -length - 1 : -1]):
                if (seat := _seat_left_by(move)) is not None:
                    yield from (SeatChange(one, joins=False) for one in self.seats[seat].ids)
                    continue
                (first, *partners), name = seats.pop().ids, self.game.players[len(seats)]
                options = self.rules.joins(self.game.state, name).items()
                team = next((team for team, option in options if option == move), "")
                yield from (SeatChange(one, True, name, team, first) for one in partners[::-1])
                yield SeatChange(first, True, name, team)

        return list(newest_first())[::-1]

    def _rewind(self, length: int) -> list[SeatChange]:
        """Undo the last `length` moves, and return the joins and leaves among them."""
        changes, game = self._changes_in(length), self.game.undo(length)
        self.saved.game, self.saved.seats = game, self.seats[: len(game.players)]
        self._index_seats()
        return changes

    def _index_seats(self) -> None:
        """Work out who sits where, which every phone's view asks too often to do each time."""
        self.left = {seat for seat in map(_seat_left_by, self.game.moves) if seat is not None}
        # A seat that is still taken comes last, and so counts before one that has been left.
        seats = sorted(enumerate(self.seats), key=lambda one: one[0] not in self.left)
        self._seat_by_player = {one: at for at, seat in seats for one in seat.ids}
        self._former_seats = {one: at for at, seat in seats for one in seat.former}
