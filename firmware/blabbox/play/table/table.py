"""The one owner of the players, their seats and their phones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Protocol

from msgspec.structs import replace

from blabbox.play.table import looks, names
from blabbox.play.table.match import Match, SeatChange, SeatRules
from blabbox.play.table.partners import Entrant
from blabbox.storage.players import Help, Player, Role
from blabbox.storage.saved_games import Saved
from blabbox.system.errors import BadInput
from blabbox.system.i18n import Phrase, _

MOST_PLAYERS = 40
_STAND_INS = 4


class Presence(Enum):
    """Where somebody plays, from the most present phone to none."""

    PHONE = auto()
    SILENT = auto()  # the phone has only just stopped answering, and keeps the seat for now
    AWAY = auto()  # the phone has been silent for so long that the seat is played on the box
    BOX = auto()

    @property
    def on_phone(self) -> bool:
        return self in (Presence.PHONE, Presence.SILENT)


class Standing(Enum):
    """A player's part in the current game, or in the evening if there is none."""

    PLAYS = auto()
    LEAVING = auto()  # at the next break
    SITS_OUT = auto()
    JOINING = auto()  # at the next break
    WATCHING = auto()  # a game that they could join
    IN_THE_NEXT_GAME = auto()


class Store(Protocol):
    @property
    def players(self) -> list[Player] | None: ...  # None on a new box

    @property
    def last_player_id(self) -> int: ...

    def save_players(self, players: Sequence[Player]) -> None: ...

    def save(self, saved: Saved, in_play: bool) -> None: ...


class Table:
    """The box and the phones change it by the same methods, whichever page is up."""

    def __init__(
        self,
        store: Store,
        phones: Mapping[str, int],
        save_phones: Callable[[dict[str, int]], object],
        tell: Callable[[Phrase], object],
    ) -> None:
        """`phones` has players' ids by their phones' keys. `tell` gives the room some news."""
        self._store, self._save_phones, self._tell = store, save_phones, tell
        first = enumerate(names.given_names()[:_STAND_INS], 1)
        stand_ins = [Player(number, name, stand_in=True) for number, name in first]
        self.players = stand_ins if store.players is None else list(store.players)
        self.matches: dict[str, Match[Any]] = {}  # the latest of each game, the most recent last
        self.open: Match[Any] | None = None  # the one that has a page
        self._page_at_break: Callable[[], bool] = lambda: True
        self._phones = {key: one for key, one in phones.items() if self.find(one)}
        self._presence: dict[int, Presence] = {}
        self.heard_at: dict[int, float] = {}  # when each silent phone was last heard, by player
        self.translate_stand_ins()
        self.players = looks.with_looks(self.players)
        if store.players not in (None, self.players):  # they were stored before there were any
            store.save_players(self.players)

    # Who is here.

    @property
    def listed(self) -> list[Player]:
        """All but the stand-ins who have stepped aside, and stay only for their games' sake."""
        return [p for p in self.players if not (p.stand_in and p.role is Role.SITS_OUT)]

    @property
    def claimable(self) -> list[Player]:
        """Those whom a phone may ask to be."""
        listed = self.listed
        return [p for p in self.players if not p.bot and (p in listed or self.games_of(p.id))]

    @property
    def room(self) -> int:
        """How many more players can be added."""
        return MOST_PLAYERS - sum(not player.stand_in for player in self.players)

    @property
    def full(self) -> bool:
        return self.room <= 0

    def by_folded_name(self) -> dict[str, Player]:
        """Return the people whose names nobody else may take."""
        return {names.folded(player.name): player for player in self.claimable}

    def all_but(self, named: Iterable[str]) -> list[Player]:
        """Return the real people who have none of these names."""
        folded = set(map(names.folded, named))
        people = (player for player in self.players if not (player.bot or player.stand_in))
        return [player for player in people if names.folded(player.name) not in folded]

    def find(self, player_id: int) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def add(self, name: str = "", role: Role = Role.PLAYS) -> Player:
        """Add a player in the last place. Without a name, they get one of the box's."""
        if self.full:
            raise BadInput(Phrase("The box holds {count} players", count=MOST_PLAYERS))
        player_id = max(self._store.last_player_id, _STAND_INS) + 1
        player = Player(player_id, "", role, stand_in=False)
        if not name.strip():
            taken = {names.folded(other.name) for other in self.players}
            spare = names.given_names(for_bots=bool(player.bot))
            name = next((one for one in spare if names.folded(one) not in taken), str(player_id))
        player = replace(player, name=self._free_name(name))
        [*others, player] = looks.with_looks([*self.players, player])
        self._keep([*others, player])
        return player

    def count_in(self, name: str) -> Player:
        """Return the person of this name, who is added if need be, and plays from now on."""
        if not (player := self.by_folded_name().get(names.folded(name))):
            return self.add(name)
        if player.role is not Role.PLAYS or player.stand_in:
            self.set_role(player.id, Role.PLAYS)
        return player

    def set_partners(self, groups: Iterable[Sequence[Player]]) -> None:
        """Have each of these groups share a seat in the games to come. A group of one is alone."""
        changes: dict[int, dict[str, object]] = {}
        unused = max((player.partnership for player in self.players), default=0) + 1
        for number, group in enumerate(groups, unused):
            change = {"partnership": number, "stand_in": False} if group[1:] else {"partnership": 0}
            changes |= {player.id: dict(change) for player in group}
        self._keep(replace(player, **changes.get(player.id, {})) for player in self.players)

    def rename(self, player_id: int, name: str) -> None:
        self._change(player_id, name=self._free_name(name, player_id), stand_in=False)

    def set_role(self, player_id: int, role: Role) -> None:
        """Set a player's part in the games to come. Any seat that they have stays theirs."""
        self._change(player_id, role=role, stand_in=False)
        for match in self._unfinished():
            if role is Role.SITS_OUT and match.is_waiting(player_id, to_join=True):
                self._request(SeatChange(player_id, joins=False), [match])

    def set_help(self, player_id: int, given: Help) -> None:
        self._change(player_id, help=given, stand_in=False)

    def set_look(self, player_id: int, character: str, colour: str) -> None:
        """Change a player's character and colour, unless somebody else has that very pair."""
        if not (player := self.find(player_id)):
            return
        if not looks.exists(character, colour):
            raise BadInput(Phrase("There is no such character"))
        if twin := looks.lookalike(
            replace(player, character=character, colour=colour), self.listed
        ):
            raise BadInput(Phrase("{name} has that one. Pick another colour", name=twin.name))
        self._change(player_id, character=character, colour=colour, stand_in=False)

    def move(self, player_id: int, places: int) -> None:
        """Move a player round the table: up from the first place is the last."""
        listed = self.listed
        aside = [player for player in self.players if player not in listed]
        at = [player.id for player in listed].index(player_id)
        listed.insert((at + places) % len(listed), listed.pop(at))
        self._keep(listed + aside)

    def remove(self, player_id: int) -> None:
        """Take a player out of their unfinished games, off their phone and off the list."""
        if any(match.involves(player_id) for match in self._in_reach()):
            self.leave(player_id)
        self.release(player_id)
        self._keep(player for player in self.players if player.id != player_id)

    def translate_stand_ins(self) -> None:
        """Give the stand-ins their names in the box's language, unless somebody has that name."""
        given, before = dict(enumerate(names.given_names(), 1)), list(self.players)
        for at, player in enumerate(before):
            name = given.get(player.id, player.name)
            taken = names.folded(name) in (names.folded(other.name) for other in self.players)
            if player.stand_in and not (taken or self.has_phone(player.id)):
                self.players[at] = replace(player, name=name)
        if self.players != before:  # `blabbox standings` goes by the stored names
            self._keep(self.players)

    # Games and seats.

    @property
    def current(self) -> Match[Any] | None:
        """The game that is open, or else the last one played. None if that one is over."""
        match = self.open or next(reversed(self.matches.values()), None)
        return match if match and not match.game.over else None

    @property
    def to_resume(self) -> Match[Any] | None:
        """The last game played, if there is more of it to play or to see."""
        match = next(reversed(self.matches.values()), None)
        return match if match and match.can_resume else None

    def games_of(self, player_id: int) -> list[Match[Any]]:
        """Return the unfinished games in which the player has a seat."""
        return [match for match in self._unfinished() if match.plays(player_id)]

    def names_in(self, match: Match[Any]) -> tuple[str, ...]:
        """Return a game's names by seat, as its players are called now."""
        now = {player.id: player.name for player in self.players}
        # Each phone's view asks this often, so one who sits alone is only looked up.
        return tuple(
            (now.get(one.ids[0]) if len(one.ids) == 1 else self.entrant_in(match, seat).name)
            or then
            for seat, (one, then) in enumerate(zip(match.seats, match.game.players, strict=True))
        )

    def entrant_in(self, match: Match[Any], seat: int) -> Entrant:
        """Return those in a seat who are still on the list, which may be nobody."""
        ids = match.seats[seat].ids
        return Entrant.of(player for player in self.players if player.id in ids)

    def partners_of(self, player: Player) -> list[Player]:
        """Return the others in a player's seat in the open game, or else in the games to come."""
        if self.open and (seat := self.open.seat_of(player.id)) is not None:
            if not self.open.seats[seat].ids[1:]:
                return []
            together = list(self.entrant_in(self.open, seat).people)
        else:
            here = (one for one in self.players if one.role is Role.PLAYS and one.partnership)
            together = [one for one in here if one.partnership == player.partnership]
        return [one for one in together if one.id != player.id]

    def standing(self, player: Player) -> Standing:
        match = self.open or self.current
        if match and match.is_waiting(player.id, to_join=False):
            return Standing.LEAVING
        gone = self.open is not None and self.open.has_gone(player.id)
        if match and not match.game.over and match.plays(player.id) and not gone:
            return Standing.PLAYS
        if gone or player.role is Role.SITS_OUT:
            return Standing.SITS_OUT
        if self.open is None or self.open.game.over:
            return Standing.PLAYS
        if self.open.is_waiting(player.id, to_join=True):
            return Standing.JOINING
        return Standing.WATCHING if self.open.teams() else Standing.IN_THE_NEXT_GAME

    def has_played(self, player_id: int) -> bool:
        """Whether any game that is kept has gone on with this player in it."""
        return any(
            match.has_sat(player_id)
            and not any(one.player == player_id and one.joins for one in match.recent_changes())
            for match in (*self.matches.values(), *filter(None, [self.open]))
        )

    def match_for(self, saved: Saved, rules: SeatRules[Any]) -> Match[Any]:
        """Return a game as a `Match`. It becomes the latest when it is saved while open, or new."""

        def save(saved: Saved) -> None:
            name = saved.game.name
            if in_play := match is self.open or match is not self.matches.get(name):
                self.matches.pop(name, None)
                self.matches[name] = match
            self._store.save(saved, in_play)

        match = Match(saved, rules, save)
        return match

    def new_match(
        self, saved: Saved, rules: SeatRules[Any], after: Match[Any] | None
    ) -> Match[Any]:
        """Return a new game. If it is a rematch, those who left the game before it stay out."""
        match = self.match_for(saved, rules)
        gone = (player for player in self.players if after and after.has_gone(player.id))
        match.requests = {player.id: SeatChange(player.id, joins=False) for player in gone}
        return match

    def open_game(self, match: Match[Any], at_break: Callable[[], bool]) -> None:
        """Put a game in play. `at_break` says whether its page can bear a join or a leave now."""
        self.open, self._page_at_break = match, at_break
        if self._store.players is None:
            self._keep(self.players)
        for player in self.listed:  # whoever has a seat is here tonight
            if (
                player.role is Role.SITS_OUT
                and match.plays(player.id)
                and not match.has_gone(player.id)
            ):
                self._change(player.id, role=Role.PLAYS)

    def close_game(self) -> None:
        self.open = None

    def join(self, player_id: int, team: str = "", partner: int = 0) -> None:
        """Count a player in: for the games to come, and for the open game at its next break.

        If they have only just left an unfinished game, they get their own seat back. Otherwise
        they share the seat of this `partner`, or of a usual one, or take a new seat.
        """
        if not (player := self.find(player_id)):
            return
        if player.role is Role.SITS_OUT:
            self._change(player_id, role=Role.PLAYS)
        returning = [
            match
            for match in self._in_reach()
            if match.has_gone(player_id)
            and (match in (self.current, self.to_resume) or player_id in match.requests)
        ]
        change = SeatChange(player_id, True, player.name, team)
        self._request(change, [match for match in returning if match is not self.open])
        if self.open:
            partner = partner or self._partner_for(player, self.open)
            self._request(replace(change, partner=partner), [self.open])
        if any(match.plays(player_id) and not match.game.over for match in returning):
            self._tell(Phrase("{name} is back", name=player.name))
        self.make_requests()
        if self.open and self.open.is_waiting(player_id, to_join=True):
            self._tell(Phrase("{name} joins at the next break", name=player.name))

    def _partner_for(self, player: Player, match: Match[Any]) -> int:
        """Return whose seat a latecomer shares without saying so, or 0.

        A game that takes no latecomers has hands to hide, so there it must be asked for.
        """
        if (waiting := match.requests.get(player.id)) and waiting.partner:
            return waiting.partner
        if not (player.partnership and match.rules.joins(match.game.state, "")):
            return 0
        usual = (one.id for one in self.players if one.partnership == player.partnership)
        return next((one for one in usual if one != player.id and match.plays(one)), 0)

    def leave(self, player_id: int, only: Match[Any] | None = None) -> None:
        """Take a player out of one game and its rematches, or else of all, so that they sit out.

        They leave a game at its next break. One that is put aside has that when it is resumed.
        """
        if not (player := self.find(player_id)):
            return
        matches = [only] if only else [one for one in self._in_reach() if one.involves(player_id)]
        self._request(SeatChange(player_id, joins=False), matches)
        if not (only or player.bot):
            self.set_role(player_id, Role.SITS_OUT)
        self.make_requests()
        if self.standing(player) is Standing.LEAVING:
            self._tell(Phrase("{name} leaves at the next break", name=player.name))
        else:
            self._tell(Phrase("{name} has left", name=player.name))

    def undo(self, match: Match[Any], change: SeatChange) -> None:
        """Take back a join or a leave that is waiting or recent, even if it ended the game."""
        if change.joins:
            self.leave(change.player, only=match)
        elif player := self.find(change.player):
            match.request(SeatChange(player.id, True, player.name), may_reopen=True)
            match.save()
            self.join(player.id)
            self._tell(Phrase("{name} is back", name=player.name))

    def make_requests(self) -> None:
        """Make the current game's waiting joins and leaves, if it is at a break."""
        match = self.current
        if not (match and match.requests) or (match is self.open and not self._page_at_break()):
            return
        if made := match.make_requests():
            match.save()
        for change in made:
            if player := self.find(change.player):
                self._tell(self._news_of(change, player.name, match))

    def _news_of(self, change: SeatChange, name: str, match: Match[Any]) -> Phrase:
        if not change.joins:
            return Phrase("{name} has left", name=name)
        if (seat := match.seat_of(change.player)) is not None and match.is_shared(change.player):
            seated = self.entrant_in(match, seat).people
            others = Entrant(tuple(one for one in seated if one.id != change.player))
            return Phrase("{name} plays with {names}", name=name, names=lambda: others.name)
        made = (one.team for one in match.recent_changes() if one.player == change.player)
        if team := next(made, ""):
            return Phrase("{name} joins {team}", name=name, team=lambda: _(team))
        return Phrase("{name} joins the game", name=name)

    def _request(self, change: SeatChange, matches: Iterable[Match[Any]]) -> None:
        for match in matches:
            before = match.game, dict(match.requests)
            match.request(change)
            if before != (match.game, match.requests):
                match.save()

    def _in_reach(self) -> list[Match[Any]]:
        """Return the games that can go on, oldest first: the open one can, by an undo."""
        others = (one for one in self.matches.values() if one is not self.open)
        return [*(one for one in others if one.can_resume), *filter(None, [self.open])]

    def _unfinished(self) -> list[Match[Any]]:
        return [match for match in self._in_reach() if not match.game.over]

    # Phones.

    def holder_of(self, key: str) -> Player | None:
        """Return the player that the phone with this key is."""
        return self.find(self._phones[key]) if key in self._phones else None

    def has_phone(self, player_id: int) -> bool:
        return player_id in self._phones.values()

    @property
    def with_phones(self) -> list[Player]:
        return [player for player in self.players if self.has_phone(player.id)]

    @property
    def on_phones(self) -> set[int]:
        """The ids of those who play on a phone now."""
        return {one for one, presence in self._presence.items() if presence.on_phone}

    def needs_a_yes(self, player_id: int) -> bool:
        """Whether the box must agree before a phone may be this player."""
        for match in self._unfinished():
            waiting = match.requests.get(player_id)
            if match.has_sat(player_id) or (waiting and waiting.partner):
                return True
        return self.has_phone(player_id)

    def claim(self, player_id: int, key: str) -> None:
        """Give this player the phone with this key, in the place of any other. Count them in."""
        self.release(player_id)
        self._phones[key] = player_id
        self._save_phones(self._phones)
        self._keep(self.players)  # a stand-in with a phone is a real player
        self.join(player_id)

    def release(self, player_id: int) -> None:
        """Take a player off their phone. They play on the box."""
        if self.has_phone(player_id):
            self._phones = {key: one for key, one in self._phones.items() if one != player_id}
            self._presence.pop(player_id, None)
            self._save_phones(self._phones)

    def presence(self, player_id: int) -> Presence:
        return self._presence.get(player_id, Presence.BOX)

    def presence_in(self, match: Match[Any], seat: int) -> Presence:
        """Return the presence of whoever in this seat is most present on a phone."""
        everybody = map(self.presence, match.seats[seat].ids)
        return min(everybody, key=lambda presence: presence.value, default=Presence.BOX)

    def set_presence(self, player_id: int, presence: Presence, heard_at: float = 0) -> None:
        if self.has_phone(player_id):
            self._presence[player_id], self.heard_at[player_id] = presence, heard_at

    # The list.

    def _free_name(self, name: str, owner: int | None = None) -> str:
        name = names.checked(name)
        for other in (*self.listed, *self.claimable):
            if names.folded(other.name) == names.folded(name) and other.id != owner:
                raise names.NameTaken(other)
        return name

    def _change(self, player_id: int, **changes: object) -> None:
        self._keep(replace(p, **changes) if p.id == player_id else p for p in self.players)

    def _keep(self, players: Iterable[Player]) -> None:
        """Store the list. Stand-ins step aside for real players, and give up a name to one."""
        players = looks.with_looks(list(players))
        real = [player for player in players if not player.stand_in or self.has_phone(player.id)]
        playing = [player for player in real if player.role is not Role.SITS_OUT]
        # Two who play are a game of their own. Names from the box's list are no sign of real ones.
        given = names.given_names()
        if len(playing) > 1 and any(not p.bot and p.name not in given for p in playing):
            players = [p if p in real else replace(p, role=Role.SITS_OUT) for p in players]
        taken = {names.folded(player.name) for player in real}
        self.players = [p for p in players if p in real or names.folded(p.name) not in taken]
        self._store.save_players(self.players)
