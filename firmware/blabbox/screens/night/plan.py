"""A party night's clock, and its choice of the next game."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from blabbox.play.services import GameServices
from blabbox.play.spec import Launcher
from blabbox.play.table import Match
from blabbox.storage.records import Summary

_STORED_AS = "party_night"
_LONGEST_LULL_SECONDS = 120  # with no sign of play for longer, the table is having a break


class _Progress(Struct, frozen=True):
    evening: int = 0  # in the standings; when that one ends, so does the night
    minutes: Annotated[int, Meta(ge=0)] = 0
    minutes_played: Annotated[int, Meta(ge=0)] = 0


class Night:
    """It counts the time at the games, since a Pi has no clock and may be switched off between."""

    def __init__(self, services: GameServices, games: Mapping[str, Launcher]) -> None:
        self.services, self.games, self._context = services, games, services.context
        self._progress = self._context.preferences.recall(_STORED_AS, _Progress, _Progress)
        self._counted_until, self._seconds = self._context.loop.time(), 0.0

    @property
    def unfinished(self) -> bool:
        return self._progress.evening == self.services.saved_games.ledger.evening

    @property
    def evening(self) -> int:
        return self._progress.evening

    def has(self, match: Match[Any] | None) -> bool:
        """Whether this game is one of the night's. One that the table picked for itself is not."""
        return match is not None and self.unfinished and match.night == self.evening

    @property
    def minutes_left(self) -> int:
        return max(0, self._progress.minutes - self._progress.minutes_played)

    def begin(self, minutes: int) -> None:
        """Begin a night, as a new evening in the standings."""
        self.services.saved_games.begin_evening()
        self._keep(_Progress(self.services.saved_games.ledger.evening, minutes))

    def count_time(self) -> None:
        """Add the time since the last call, if the table is at one of its games or title cards."""
        now = self._context.loop.time()
        lull, self._counted_until = now - self._counted_until, now
        if self.has(self.services.table.open) or any(game.night for game in self.games.values()):
            minutes, self._seconds = divmod(self._seconds + min(lull, _LONGEST_LULL_SECONDS), 60)
            if minutes:
                played = self._progress.minutes_played + int(minutes)
                self._keep(replace(self._progress, minutes_played=played))

    def games_played(self) -> list[Summary]:
        """Return the night's finished games, in order."""
        return self.services.saved_games.finished_this_evening()

    def choices(self) -> list[Launcher]:
        """Return the games that those who are here can play, the best for now first."""
        played = [summary.game for summary in self.games_played()]
        times = Counter(played)

        def drawbacks(game: Launcher) -> tuple[int, ...]:
            name = game.spec.name
            return (
                not _suits(game),
                not self._has_time_for(game),
                times[name],
                [name] == played[-1:],
            )

        return sorted((game for game in self.games.values() if not game.obstacle), key=drawbacks)

    def next_game(self) -> Launcher | None:
        """Return the game to play now, or None if it is time for the finale."""
        best = next(iter(self.choices()), None)
        return best if best and (self._has_time_for(best) or not self.games_played()) else None

    def _has_time_for(self, game: Launcher) -> bool:
        """Whether the night would end nearer to its length with this game than without."""
        return game.spec.minutes(game) / 2 < self.minutes_left

    def _keep(self, progress: _Progress) -> None:
        self._progress = progress
        self._context.preferences.remember(_STORED_AS, progress)


def _suits(game: Launcher) -> bool:
    """Whether everybody gets a seat, and can read their secret cards where the room cannot."""
    players = game.players()
    readable = all(one.can_read for one in players) or not game.spec.has_secrets
    return readable and all(one.bot for one in game.waiting()) and not game.in_plain_sight(players)


def has_a_beginner(game: Launcher) -> bool:
    """Whether anybody who wants to play has never been in a game of this kind on this box."""
    summaries = game.services.saved_games.summaries.values()
    earlier = (one for one in summaries if one.game == game.spec.name and one.over)
    veterans = {person.id for one in earlier for person in one.participants}
    return any(not player.bot and player.id not in veterans for player in game.willing())
