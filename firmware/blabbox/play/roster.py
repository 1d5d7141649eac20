"""Who is at the table. Every game shares the one list, in the order of the seats."""

import unicodedata
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from blabbox.storage.outcomes import Number, Outcome
from blabbox.storage.preferences import Preferences
from blabbox.storage.standings import GENERATION
from blabbox.system.errors import BadInput
from blabbox.system.fonts import can_draw
from blabbox.system.i18n import N_, Phrase, _

MOST_PLAYERS = 16
LONGEST_NAME = 12
_HIGHEST_ID = 10**9

BotLevel = Literal["easy", "strong"]
# The bounds are checked when a player is read back. A translated stand-in name may run long.
_Id = Annotated[int, Meta(ge=1, le=2 * _HIGHEST_ID)]  # with room to count on
_Name = Annotated[str, Meta(max_length=2 * LONGEST_NAME, pattern=r"\S")]

# Translators: sixteen different names of 12 letters at most, with spaces between.
_NAMES = N_("Fox Owl Bear Frog Lion Duck Seal Wolf Crab Moose Panda Otter Zebra Koala Tiger Mole")
_BOT_NAMES = N_("Bleep Bloop Clank Whirr Sprocket Gizmo Bolt Rusty")


class Role(StrEnum):
    """The values are stored, and never change. `label` is what players read."""

    PLAYS = "plays"
    SITS_OUT = "sits out"
    EASY_BOT = "easy bot"
    STRONG_BOT = "strong bot"

    @property
    def label(self) -> str:
        return {
            Role.PLAYS: _("plays"),
            Role.SITS_OUT: _("sits out"),
            Role.EASY_BOT: _("easy bot"),
            Role.STRONG_BOT: _("strong bot"),
        }[self]


_BOT_LEVELS: dict[Role, BotLevel] = {Role.EASY_BOT: "easy", Role.STRONG_BOT: "strong"}


class Help(Struct, frozen=True):
    """What evens the game out for one player, such as a small child."""

    easy_cards: bool = False
    extra_tokens: Annotated[int, Meta(ge=0, le=9)] = 0
    extra_seconds: Annotated[int, Meta(ge=0, le=600)] = 0


class Player(Struct, frozen=True):
    id: _Id  # outlasts a new name or seat, so that a phone finds its player again
    name: _Name
    role: Role = Role.PLAYS
    help: Help = Help()
    # One of the box's first four, whom nobody has touched. Older data does not say.
    stand_in: bool | None = None

    @property
    def bot(self) -> BotLevel | None:
        return _BOT_LEVELS.get(self.role)


def _sane_id(stored: int) -> int:
    return stored if 0 <= stored <= _HIGHEST_ID else 0


class Roster:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        first = [Player(number, name) for number, name in enumerate(_NAMES.split()[:4], 1)]
        self._last_id = preferences.recall("last_player_id", int, lambda: len(first), _sane_id)
        stored = preferences.recall("players", list[Player], lambda: first, self._distinct)
        self._is_new = stored is first
        # It rises when the players are lost and ids start again, so that none gets another's wins.
        self.generation = preferences.recall(GENERATION, Number, int)
        self.players = [
            replace(player, stand_in=player in first) if player.stand_in is None else player
            for player in stored
        ]
        self.phoned: set[int] = set()  # the ids of those whose phone is connected
        self.silent: set[int] = set()  # those of them who have not been heard for a moment
        if self._rename_stand_ins() and not self._is_new:
            preferences.remember("players", self.players)

    @property
    def listed(self) -> list[Player]:
        """All but the stand-ins who have stepped aside, and stay only for a saved game's sake."""
        return [p for p in self.players if not (p.stand_in and p.role is Role.SITS_OUT)]

    @property
    def full(self) -> bool:
        return sum(not player.stand_in for player in self.players) >= MOST_PLAYERS

    def follow(self, latest: Sequence[Outcome]) -> None:
        """Give a new roster a new generation, unless its stand-ins played the latest games."""
        if not (self._is_new and latest):
            return
        self.generation = max(game.roster for game in latest)
        ours = {(p.id, name) for p in self.players for name in (p.name, _NAMES.split()[p.id - 1])}
        games = [game for game in latest if game.roster == self.generation]
        seats = {seat for game in games for seat in zip(game.ids, game.names, strict=True)}
        if any(seat[0] and seat not in ours for seat in seats):
            self.generation += 1

    def translate_stand_ins(self) -> None:
        """Give the stand-ins their names in the box's language, unless somebody has that name."""
        # `blabbox standings` goes by the stored names, and must agree with the box.
        if self._rename_stand_ins():
            self._store(self.players)

    def _rename_stand_ins(self) -> bool:
        """Says whether any name has changed."""
        names, before = dict(enumerate(_(_NAMES).split(), 1)), list(self.players)
        for at, player in enumerate(self.players):
            name = names.get(player.id, player.name)
            if player.stand_in and all(p.name.casefold() != name.casefold() for p in self.players):
                self.players[at] = replace(player, name=name)
        return self.players != before

    def names_now(self, names: Sequence[str], ids: Sequence[int]) -> tuple[str, ...]:
        """A game's names by seat, with the new name of each player who has since been renamed."""
        now, by_seat = {player.id: player.name for player in self.players}, dict(enumerate(ids))
        return tuple(now.get(by_seat.get(seat, 0), name) for seat, name in enumerate(names))

    def find(self, player_id: int) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def named(self, name: str) -> Player | None:
        """The listed player with this name, in any letter case."""
        wanted = _tidy(name).casefold()
        return next((player for player in self.listed if player.name.casefold() == wanted), None)

    def add(self, role: Role = Role.PLAYS, name: str = "") -> Player:
        """A new player in the last seat. Without a name, they get one of the box's."""
        if self.full:
            raise BadInput(Phrase("The box holds {count} players", count=MOST_PLAYERS))
        taken = {player.name.casefold() for player in self.players}
        spare = (_(_BOT_NAMES).split() if role in _BOT_LEVELS else []) + _(_NAMES).split()
        spare = [one for one in spare if one.casefold() not in taken] or ["?"]
        name = self.checked_name(name) if name.strip() else spare[0]
        self._last_id = max([self._last_id, *(player.id for player in self.players)]) + 1
        self._preferences.remember("last_player_id", self._last_id)
        player = Player(self._last_id, name, role, stand_in=False)
        self._store([*self.players, player])
        return player

    def rename(self, player_id: int, name: str) -> None:
        self._change(player_id, name=self.checked_name(name, player_id))

    def set_role(self, player_id: int, role: Role) -> None:
        self._change(player_id, role=role)

    def set_help(self, player_id: int, given: Help) -> None:
        self._change(player_id, help=given)

    def move(self, player_id: int, seats: int) -> None:
        """Move a player round the table: up from the first seat is the last."""
        listed = self.listed
        aside = [player for player in self.players if player not in listed]
        at = [player.id for player in listed].index(player_id)
        listed.insert((at + seats) % len(listed), listed.pop(at))
        self._store(listed + aside)

    def remove(self, player_id: int) -> None:
        self._store(player for player in self.players if player.id != player_id)

    def _distinct(self, stored: list[Player]) -> list[Player]:
        """Of two with one name the first stays, and of two with one id the second gets another."""
        players: list[Player] = []
        for player in stored:
            if any(other.name.casefold() == player.name.casefold() for other in players):
                continue
            if any(other.id == player.id for other in players):
                highest = max(self._last_id, *(other.id for other in (*stored, *players)))
                player = replace(player, id=highest + 1)
            players.append(player)
        return players[:MOST_PLAYERS]

    def checked_name(self, name: str, owner: int | None = None) -> str:
        """The name as it would be kept, or `BadInput` with the reason why it cannot be."""
        name = _tidy(name)
        if not name:
            raise BadInput(Phrase("A name needs a letter"))
        if len(name) > LONGEST_NAME:
            raise BadInput(Phrase("A name has {count} letters at most", count=LONGEST_NAME))
        if not can_draw(name):
            raise BadInput(Phrase("The box cannot draw that name. Use letters, and no emoji"))
        if (holder := self.named(name)) and holder.id != owner:
            raise BadInput(Phrase("{name} is taken", name=name))
        return name

    def _change(self, player_id: int, **changes: object) -> None:
        self._store(
            replace(player, stand_in=False, **changes) if player.id == player_id else player
            for player in self.players
        )

    def _store(self, players: Iterable[Player]) -> None:
        players = list(players)
        real = [player for player in players if not player.stand_in]
        # Two who play are a game of their own. Names from the box's list are no sign of real ones.
        playing = [player for player in real if player.role is not Role.SITS_OUT]
        if len(playing) > 1 and any(not p.bot and p.name not in _(_NAMES).split() for p in playing):
            players = [replace(p, role=Role.SITS_OUT) if p.stand_in else p for p in players]
        names, room = {player.name.casefold() for player in real}, len(players) <= MOST_PLAYERS
        self.players = [
            p for p in players if not p.stand_in or (room and p.name.casefold() not in names)
        ]
        self._preferences.remember("players", self.players)
        if self._is_new or self.generation:
            self._preferences.remember(GENERATION, self.generation)


def _tidy(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())
