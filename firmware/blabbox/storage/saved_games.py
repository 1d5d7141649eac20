"""The games and the players as the pages use them: in memory, with the store catching up."""

import logging
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from blabbox.games import Game
from blabbox.games.rules import BaseMove
from blabbox.storage.disk import Disk
from blabbox.storage.files import choices_file, deck_files
from blabbox.storage.migration import MOVED_CHOICES
from blabbox.storage.players import Occupants, Player
from blabbox.storage.preferences import PHONE_SEATS, Preferences
from blabbox.storage.records import (
    Card,
    Contents,
    Ledger,
    Moves,
    Summary,
    latest_games,
    new_summary,
    replay,
    with_moves,
    with_outcome,
)
from blabbox.storage.recovery import Damage
from blabbox.storage.store import Store
from blabbox.system.errors import Damaged, TooNew
from blabbox.system.i18n import N_

log = logging.getLogger(__name__)

Note = TypeVar("Note")

_DAMAGED = N_("Saved games were damaged. Check the latest games and players")
_LEFT_OUT = N_("Saved game {number} is damaged, and is left out")
_CUT_SHORT = N_("Saved game {number} is damaged: its last moves are lost")
_MAX_GAMES_NAMED = 2  # in notices of each kind; the log has them all


class _Stored(NamedTuple):
    """A game as it was last saved, so that only its new moves need encoding."""

    id: int
    moves: tuple[BaseMove, ...]
    rows: Moves


@dataclass(eq=False)
class Saved:
    """A game, who sits in it, and its notes: what is no matter of rules, such as the time left."""

    game: Game[Any]
    notes: dict[str, Any] = field(default_factory=dict)
    seats: tuple[Occupants, ...] = ()  # one for each of the game's players
    stored: _Stored | None = field(default=None, repr=False)  # for `SavedGames` alone

    def note(self, name: str, kind: type[Note], otherwise: Note) -> Note:
        return read_note(self.notes, name, kind, otherwise)


def read_note(notes: dict[str, Any], name: str, kind: type[Note], otherwise: Note) -> Note:
    """Return one of a game's notes, if it is there and is a `kind`."""
    with suppress(KeyError, msgspec.ValidationError):
        return msgspec.convert(notes[name], kind)
    return otherwise


class SavedGames:
    """Without a folder nothing is stored, and it remembers only until the box stops."""

    def __init__(
        self,
        folder: Path | None,
        disk: Disk,
        report: Callable[..., object],
        preferences: Preferences,
    ) -> None:
        self.ledger = Ledger()
        self.summaries: dict[int, Summary] = {}  # of every game, by id
        self.seen: dict[str, set[str]] = {}  # the keys of cards, by game
        self._folder, self._disk, self._report = folder, disk, report
        self._preferences = preferences
        self._store = Store(folder, self._tell_of) if folder else None
        self._latest: dict[str, Saved] = {}  # of each kind, the most recent last
        self._unsaved_games: dict[int, Moves] = {}
        self._unsaved_cards: dict[Card, bool] = {}  # whether each is now seen
        self._reported: dict[int, int] = {}  # the checksum of the moves on disk, by game
        self._copy_is_due = False

    @property
    def players(self) -> list[Player] | None:
        """None on a new box."""
        return None if self.ledger.players is None else list(self.ledger.players)

    @property
    def last_player_id(self) -> int:
        """The highest id that anybody has had."""
        return self.ledger.last_player_id

    def load(self, games: Collection[str]) -> None:
        """Read the store, and replay the latest of these games. For the disk's thread, first."""
        contents = self._read()
        # If the store has gone back, no newcomer may get an id that a phone still holds.
        held = self._preferences.recall(PHONE_SEATS, dict[str, int], dict).values()
        last_id = max([contents.ledger.last_player_id, *held])
        self.ledger = replace(contents.ledger, last_player_id=last_id)
        self.summaries = contents.games
        self.seen = {game: set() for game in games}
        for game, card in contents.seen:
            self.seen.setdefault(game, set()).add(card)
        for summary in latest_games(self.summaries):
            if summary.game in games:
                self._resume(summary, contents.moves[summary.id])

    def latest_of_each_kind(self) -> list[Saved]:
        """Return them in the order in which they were last saved."""
        return list(self._latest.values())

    def latest(self, game: str) -> Saved | None:
        """Return the latest game of this kind, finished or not."""
        return self._latest.get(game)

    def unfinished(self, game: str | None = None) -> Saved | None:
        """Return the latest game, of this kind or of any, if it can be gone on with."""
        saved = self._latest.get(game or next(reversed(self._latest), ""))
        return saved if saved and not saved.game.over else None

    def save(self, saved: Saved, in_play: bool = True) -> None:
        """Store a game. If `in_play` it becomes the latest, and tonight's unless it had ended."""
        game, stored = saved.game, saved.stored
        if stored is None:
            stored = _Stored(self.ledger.last_game_id + 1, (), ())
            now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
            self.summaries[stored.id] = new_summary(stored.id, game, now)
            self.ledger = replace(self.ledger, last_game_id=stored.id)
        kept = _shared_length(stored.moves, game.moves)
        rows = with_moves(stored.id, stored.rows[:kept], game.moves[kept:])
        notes = msgspec.to_builtins(saved.notes)
        summary = replace(self.summaries[stored.id], seats=saved.seats, notes=notes)
        if in_play:
            evening = summary.evening if summary.over and game.over else self.ledger.evening
            summary = replace(summary, played=self.ledger.revision + 1, evening=evening)
            self._latest.pop(game.name, None)
        names = summary.names | {player.id: player.name for player in self.ledger.players or ()}
        self.summaries[stored.id] = with_outcome(summary, game, rows, names)
        self._copy_is_due |= game.over or saved.stored is None
        saved.stored = _Stored(stored.id, game.moves, rows)
        self._latest[game.name] = saved
        if self._store:
            self._unsaved_games[stored.id] = rows
        self._write()

    def mark_seen(self, game: str, card: str, forget: Collection[str] = ()) -> None:
        self.seen[game].difference_update(forget)
        self.seen[game].add(card)
        if self._store:
            self._unsaved_cards |= {(game, key): False for key in forget} | {(game, card): True}
        self._write()

    def save_players(self, players: Sequence[Player]) -> None:
        last_id = max([self.last_player_id, *(player.id for player in players)])
        self._change_ledger(players=tuple(players), last_player_id=last_id)

    def finished_this_evening(self) -> list[Summary]:
        """Return the evening's finished games, struck ones too, in the order that they ended."""
        evening = self.ledger.evening
        tonight = (one for one in self.summaries.values() if one.over and one.evening == evening)
        return sorted(tonight, key=lambda summary: summary.played)

    def begin_evening(self) -> None:
        self._change_ledger(evening=self.ledger.evening + 1)

    def strike(self, game_id: int, struck: bool) -> None:
        """Take a game out of the standings, or put it back."""
        others = self.ledger.struck - {game_id}
        self._change_ledger(struck=others | {game_id} if struck else others)

    def _change_ledger(self, **changes: object) -> None:
        before, self.ledger = self.ledger, replace(self.ledger, **changes)
        if self.ledger != before:
            self._copy_is_due = True
            self._write()

    def _read(self) -> Contents:
        if not (store := self._store):
            return Contents()
        self._disk.on_close.append(store.close)
        try:
            contents = store.load()
        except Exception as error:  # whatever it is, new games can still be played
            is_ours = not isinstance(error, OSError)
            log.warning("saved games cannot be read: %s", error, exc_info=is_ours)
            if isinstance(error, TooNew):
                self._disk.notify(N_("The saved games need a newer Blabbox"))
            else:
                self._disk.notify(N_("The saved games cannot be read"))
            return Contents()
        self._disk.rewrites.append(store.save)
        self._disk.loop.call_soon_threadsafe(self._disk.try_write, self._mend_files, self._copy)
        return contents

    def _resume(self, summary: Summary, rows: Moves) -> None:
        try:
            game = replay(summary, rows)
        except Damaged as error:
            self._tell_of(Damage(str(error), lost=[summary.id]))
            return
        if game.over == summary.over:  # or else it has its winner, and has lost moves since
            stored = _Stored(summary.id, game.moves, rows)
            self._latest[game.name] = Saved(game, deepcopy(summary.notes), summary.seats, stored)
            self._reported[summary.id] = summary.last_checksum

    def _write(self) -> None:
        """Ask for one transaction with all that is unsaved."""
        self.ledger = replace(self.ledger, revision=self.ledger.revision + 1)
        if not self._store:
            return
        moves, cards = dict(self._unsaved_games), dict(self._unsaved_cards)
        games = {game_id: self.summaries[game_id] for game_id in moves}
        seen = {card for card, is_seen in cards.items() if is_seen}
        changes = Contents(self.ledger, games, moves, seen)
        job = partial(self._store.save, changes, cards.keys() - seen)
        self._disk.write("games", job, lambda _: self._written(changes))

    def _written(self, changes: Contents) -> None:
        for game in changes.games.values():
            if game.last_checksum != self._reported.get(game.id, game.id):
                self._reported[game.id] = game.last_checksum
                self._report("saved", id=game.id, moves=game.move_count)
        if changes.ledger.revision == self.ledger.revision:  # or else a later write is waiting
            self._unsaved_games.clear()
            self._unsaved_cards.clear()
            if self._copy_is_due:
                self._copy()

    def _copy(self) -> None:
        """Have the store checked and copied, and rewritten if it proves to need that."""
        store = self._store
        assert store

        def checked() -> None:
            if store.needs_rewrite:
                self._copy_is_due = True
                self._write()
            elif store.is_on_disk:
                self._preferences.forget(*MOVED_CHOICES)

        self._copy_is_due = False
        self._disk.try_write(store.keep_copy, checked)

    def _mend_files(self) -> None:
        assert self._folder
        for file in (choices_file(self._folder), *deck_files(self._folder)):
            with suppress(Damaged, OSError):  # Whoever reads it tells the table.
                file.mend()

    def _tell_of(self, damage: Damage) -> None:
        assert self._store
        log.warning("%s is damaged: %s", self._store.path, damage)
        self._copy_is_due = True
        self._disk.notify(_DAMAGED)
        for notice, numbers in ((_LEFT_OUT, damage.lost), (_CUT_SHORT, damage.cut_short)):
            for number in numbers[-_MAX_GAMES_NAMED:]:
                self._disk.notify(notice, number=number)


def _shared_length(before: Sequence[BaseMove], now: Sequence[BaseMove]) -> int:
    """Return how many moves the two games begin with in common."""
    if now[: len(before)] == before:
        return len(before)
    pairs = enumerate(zip(before, now, strict=False))
    return next((number for number, (old, new) in pairs if old != new), len(now))
