"""Where a game stands: who is on which team, whose turn it is, the slate and the scores."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from blabbox.games.poetry.moves import Card, Spot, Team
from blabbox.games.rules import left_of

Format = Literal["teams", "three", "two"]
Role = Literal["glad", "mad", "judge"]
# A turn goes from "ready" to "running", in and out of "challenge", and then to "review".
Phase = Literal["ready", "running", "challenge", "review", "over"]

MOST_SEATS = 13
SMALLEST_TEAM = 2
TEAMS: tuple[Team, Team] = ("glad", "mad")  # In the order of their turns.
POINTS: dict[Spot, int] = {"oops": -1, "one": 1, "three": 3, "none": 0}
# The fewest points that earn two players the second, third and fourth rank.
BANDS = (11, 31, 50)


def format_for(players: int) -> Format:
    return "two" if players == 2 else "three" if players == 3 else "teams"


class Placed(Struct, frozen=True):
    card: Card
    spot: Spot


class State(Struct, frozen=True, dict=True):  # the dict is for the cached properties
    scores: tuple[int | None, ...]  # By seat. The judge and those who have left have None.
    laps: int
    left: tuple[int, ...] = ()  # The seats that were given up, in that order.

    # Only a team game uses these.
    roles: tuple[Role, ...] = ()  # By seat, with those who have left.
    newcomers: tuple[str, ...] = ()
    tiebreak: bool = False
    most_members: int = 0  # The most that either team has had at one time.
    # For Glad and for Mad: its next Poet is its first member at or clockwise from this seat.
    # It may be one past the last seat, which is where a newcomer would sit.
    poets_from: tuple[int, ...] = ()

    turn: int = 0  # From 0, so also how many turns have been scored.
    phase: Phase = "ready"
    practice: bool = False
    card: Card | None = None
    word_guessed: bool = False
    # The placed cards, a page at a time, so that a very long turn is not copied at every move.
    pages: tuple[tuple[Placed, ...], ...] = ()

    @property
    def format(self) -> Format:
        return format_for(len(self.scores))

    @cached_property
    def still_in(self) -> tuple[int, ...]:
        """Every seat that has not been left, the judge's too."""
        return tuple(seat for seat in range(len(self.scores)) if seat not in self.left)

    def members(self, role: Role) -> tuple[int, ...]:
        """The seats that have this role now."""
        roles = enumerate(self.roles)
        return tuple([seat for seat, theirs in roles if theirs == role and seat not in self.left])

    @property
    def judge(self) -> int | None:
        return next(iter(self.members("judge")), None)

    @cached_property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """Glad and Mad; or the one team of two players; or, with three, one each. No leavers."""
        if self.format == "teams":
            return tuple(self.members(team) for team in TEAMS)
        if self.format == "three":
            return tuple((seat,) for seat in self.still_in)
        return (self.still_in,)

    @property
    def team_scores(self) -> tuple[int, ...]:
        """The score of each of `teams`."""
        return tuple(self.scores[team[0]] or 0 for team in self.teams)

    @property
    def total_turns(self) -> int:
        """The turns of all the laps. A newcomer can add to them, and a tie-break comes on top."""
        turns_in_lap = 2 * self.most_members if self.format == "teams" else len(self.scores)
        return self.laps * turns_in_lap

    @property
    def in_tiebreak(self) -> bool:
        return self.turn >= self.total_turns and not self.over

    @property
    def team_in_turn(self) -> int:
        """In a team game, 0 for Glad or 1 for Mad."""
        return self.turn % 2

    @property
    def equal_turns(self) -> bool:
        """Both teams have had the same number of turns, and one at least."""
        return self.turn > 0 and self.team_in_turn == 0

    def _next_poet(self, team: int) -> int:
        return left_of(self.poets_from[team] - 1, self.members(TEAMS[team]))

    @cached_property
    def poet(self) -> int:
        if self.format == "teams":
            return self._next_poet(self.team_in_turn)
        return self.turn % len(self.scores)

    @property
    def guessers(self) -> tuple[int, ...]:
        poet = self.poet
        if self.format == "teams":
            return tuple(seat for seat in self.members(self.roles[poet]) if seat != poet)
        return ((poet + 1) % len(self.scores),)

    @cached_property
    def stick(self) -> int | None:
        if self.format == "two":
            return None
        if self.format == "three":
            return (self.poet + 2) % 3
        return self._next_poet(1 - self.team_in_turn) if self.judge is None else self.judge

    @cached_property
    def placed(self) -> tuple[Placed, ...]:
        return tuple(placed for page in self.pages for placed in page)

    @property
    def slate(self) -> int:
        return sum(POINTS[placed.spot] for placed in self.placed)

    @property
    def can_practise(self) -> bool:
        return self.phase == "ready" and self.turn == 0

    @property
    def can_finish(self) -> bool:
        return self.format == "teams" and self.phase == "ready" and self.equal_turns

    @property
    def can_join(self) -> bool:
        return self.format == "teams" and self.phase == "ready" and len(self.scores) < MOST_SEATS

    @property
    def can_leave(self) -> bool:
        return self.phase == "ready"

    def ends_without(self, seat: int) -> bool:
        """Whether the game would end if `seat` left."""
        if self.format != "teams":
            return True
        return any(seat in team and len(team) <= SMALLEST_TEAM for team in self.teams)

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        best = max(score for score in self.scores if score is not None)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)

    @property
    def band(self) -> int | None:
        """The rank, from 1 to 4, that two players end with."""
        if not self.over or self.format != "two":
            return None
        return 1 + sum(self.team_scores[0] >= fewest for fewest in BANDS)
