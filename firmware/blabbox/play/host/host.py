"""Chooses the host's remarks. It uses no chance, no timer and no seat's view."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from blabbox.play.host import occasions
from blabbox.play.host.occasions import Occasion
from blabbox.play.table import Match
from blabbox.storage.records import Summary
from blabbox.storage.saved_games import SavedGames
from blabbox.system.i18n import box_language, language
from blabbox.ui.context import Context
from blabbox.ui.text import listed

REMARKS = Path(__file__).with_name("remarks")  # CODE.toml

_MOST_NAMED = 4  # more would bury the joke
_STORED_AS = "host"
_NEXT_EVENING_SECONDS = 5 * 3600  # after the last remark, on a box that is left on
_REMARKS_FOR_EACH_USE = 3  # an occasion with six remarks gets two of them in a game


class _Memory(Struct):
    """How many remarks each occasion has had, ever and this evening. They are said in turn."""

    evening: int = 0
    ever: dict[str, int] = field(default_factory=dict)
    tonight: dict[str, int] = field(default_factory=dict)


def read_remarks() -> dict[str, dict[str, list[str]]]:
    """Return them by language, and then by a key such as `general.won`."""
    return {
        file.stem: {
            f"{section}.{name}": lines
            for section, table in tomllib.loads(file.read_text(encoding="utf-8")).items()
            for name, lines in table.items()
        }
        for file in REMARKS.glob("*.toml")
    }


class Host:
    """Make it on the disk's thread, once the saved games are loaded."""

    def __init__(self, context: Context, saved_games: SavedGames) -> None:
        self._context, self._saved_games = context, saved_games
        self._remarks = read_remarks()
        self._memory = context.preferences.recall(_STORED_AS, _Memory, _Memory)
        self._before_the_start: dict[str, int] = {}
        # Many a family never ends an evening, and a Pi has no calendar to tell of the next one.
        if not saved_games.unfinished():
            self._before_the_start, self._memory.tonight = self._memory.tonight, {}
        self._spoke_at = context.loop.time()
        self._match: Match[Any] | None = None
        self._this_game: Counter[str] = Counter()
        self._chances_let_go = 0

    def remark(
        self, match: Match[Any], names: Sequence[str], own: Iterable[Occasion], starting: bool
    ) -> None:
        """Take a chance to speak: say and show the best remark that is left, if any."""
        if match is not self._match:
            self._match, self._this_game = match, Counter()
        self._begin_evening_if_due()
        self._chances_let_go += 1
        if self._context.presenter.has_notice:
            return
        game, found = match.game, {}
        if starting or game.over:
            general = occasions.at_the_start if starting else occasions.at_the_end
            found = {f"general.{one.name}": one for one in general(match, self._earlier(match))}
        found |= {f"{game.name}.{one.name}": one for one in own}

        def rank(key: str) -> tuple[int, int, bool]:
            """News before small talk, and then what has been heard least tonight."""
            return found[key].patience, self._memory.tonight.get(key, 0), found[key].filler

        due = [
            key
            for key, one in found.items()
            if self._chances_let_go > one.patience and len(one.who + one.other) <= _MOST_NAMED
        ]
        if best := min(filter(self._has_a_remark_for, due), key=rank, default=None):
            self._say(best, found[best], names)

    def recall_evening(self) -> None:
        """Take the remarks from before the box started for tonight's after all."""
        self._memory.tonight = dict(Counter(self._memory.tonight) + Counter(self._before_the_start))
        self._before_the_start = {}

    def withdraw(self) -> None:
        """Take the last remark off the screens, and drop it if it has not been spoken yet."""
        self._context.presenter.show_remark(None)
        self._context.announcer.drop_aside()

    def _earlier(self, match: Match[Any]) -> list[Summary]:
        """Return the evening's other finished games that count, oldest first."""
        ledger, stored = self._saved_games.ledger, match.saved.stored
        left_out = ledger.struck | {stored.id if stored else 0}
        tonight = self._saved_games.finished_this_evening()
        return [game for game in tonight if game.id not in left_out]

    def _begin_evening_if_due(self) -> None:
        evening, now = self._saved_games.ledger.evening, self._context.loop.time()
        if evening != self._memory.evening or now > self._spoke_at + _NEXT_EVENING_SECONDS:
            self._memory.evening, self._memory.tonight = evening, {}

    def _has_a_remark_for(self, key: str) -> bool:
        count = len(self._remarks.get(box_language(), {}).get(key, ()))
        in_a_game = max(1, count // _REMARKS_FOR_EACH_USE)
        return self._memory.tonight.get(key, 0) < count and self._this_game[key] < in_a_game

    def _say(self, key: str, occasion: Occasion, names: Sequence[str]) -> None:
        context, memory = self._context, self._memory
        words = partial(self._words, key, memory.ever.get(key, 0), occasion, names)
        for tally in (memory.ever, memory.tonight, self._this_game):
            tally[key] = tally.get(key, 0) + 1
        self._chances_let_go, self._spoke_at = 0, context.loop.time()
        context.preferences.remember(_STORED_AS, memory)
        context.presenter.show_remark(words)
        context.announcer.add_aside(words())

    def _words(self, key: str, number: int, occasion: Occasion, names: Sequence[str]) -> str:
        """A phone in another language gets that language's remark for the same occasion."""
        lines = self._remarks.get(language(), {}).get(key) or [""]
        name, other = (
            listed([names[seat] for seat in seats]) for seats in (occasion.who, occasion.other)
        )
        return lines[number % len(lines)].format(name=name, other=other, count=occasion.count)
