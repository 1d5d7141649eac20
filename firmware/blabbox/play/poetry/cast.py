"""Who does what in a Poetry turn, and how the scores are told. It holds no card."""

from collections.abc import Sequence

from msgspec.structs import replace

from blabbox.games import poetry
from blabbox.play.table import headcount
from blabbox.system.i18n import N_, _, ngettext
from blabbox.ui.scenes import Seat
from blabbox.ui.text import listed

ROLE_NAMES = {"glad": N_("Team Glad"), "mad": N_("Team Mad"), "judge": N_("Judge")}
# Translators: the titles that two players can earn together, from the worst to the best.
_RANKS = (
    (N_("Pebble Mumblers"), N_("The lowest rank. Keep grunting!")),
    (N_("Cave Chatters!"), N_("One rank up. There are two more")),
    (N_("Fireside Bards!"), N_("The second highest rank")),
    (N_("Mammoth Poets!"), N_("The highest rank of all")),
)


def role_name(role: poetry.Role) -> str:
    return _(ROLE_NAMES[role])


def with_minus(count: int) -> str:
    """With a true minus sign, which reads better from across the table than a hyphen."""
    return str(count).replace("-", "−")


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", abs(count)).format(count=with_minus(count))


def is_the_poet(name: str) -> str:
    return ngettext("{name} is the Poet", "{name} are the Poet", headcount(name)).format(name=name)


class Cast:
    """What the whole room knows of a game now. It never changes."""

    def __init__(self, state: poetry.State, names: Sequence[str]) -> None:
        faceless = (replace(placed, card=poetry.Card("", "")) for placed in state.placed)
        self.state, self.names = replace(state, card=None, pages=(tuple(faceless),)), names
        self.poet = 0 if state.over else state.poet
        self.stick = None if state.over else state.stick
        self.guessers = () if state.over else state.guessers
        self.may_see_card = (self.poet,) if self.stick is None else (self.poet, self.stick)

    def who_is_poet(self) -> str:
        return is_the_poet(self.names[self.poet])

    def which_turn(self) -> str:
        state = self.state
        if state.practice:
            return _("Practice")
        if state.in_tiebreak:
            return _("Tie-break")
        return _("Turn {number} of {count}").format(number=state.turn + 1, count=state.total_turns)

    def whose_turn(self) -> str:
        """The turn, and in a team game the team."""
        if self.state.format != "teams":
            return self.which_turn()
        return f"{role_name(poetry.TEAMS[self.state.team_in_turn])} · {self.which_turn()}"

    def so_far(self) -> str:
        if self.state.practice:
            return _("This is practice: no points count")
        text = ngettext("{count} point so far", "{count} points so far", abs(self.state.slate))
        return text.format(count=with_minus(self.state.slate))

    def stick_line(self, poet_on_phone: bool, stick_on_phone: bool) -> str:
        if self.stick is None:
            return ""
        text, name = _("Stick and buttons: {name}"), self.names[self.stick]
        if poet_on_phone and stick_on_phone:
            text = ngettext("{name} has the stick", "{name} have the stick", headcount(name))
        elif poet_on_phone:
            text = ngettext(
                "{name} has the stick, and looks at {poet}'s phone",
                "{name} have the stick, and look at {poet}'s phone",
                headcount(name),
            )
        return text.format(name=name, poet=self.names[self.poet])

    def guessers_line(self) -> str:
        names = listed([self.names[seat] for seat in self.guessers], most=3)
        return _("Guessing, and no peeking: {names}").format(names=names)

    def seats(self) -> tuple[Seat, ...]:
        state = self.state
        if state.format == "teams":
            labels = [role_name(team) for team in poetry.TEAMS]
        else:
            labels = [listed([self.names[seat] for seat in team]) for team in state.teams]
        active = state.winners if state.over else (state.poet,)
        return tuple(
            Seat(label, points(score), active=any(seat in team for seat in active))
            for label, team, score in zip(labels, state.teams, state.team_scores, strict=True)
        )

    def verdict(self) -> tuple[str, tuple[str, ...]]:
        state = self.state
        winners = listed([self.names[seat] for seat in state.winners], most=5)
        if state.band:
            title, place = _RANKS[state.band - 1]
            return _(title), (_(place),)
        won = [index for index, team in enumerate(state.teams) if team[0] in state.winners]
        if len(won) > 1:
            return _("A shared win!"), (winners,)
        if state.format == "teams":
            return _("{team} wins!").format(team=role_name(poetry.TEAMS[won[0]])), (winners,)
        return ngettext("{name} wins!", "{name} win!", headcount(winners)).format(name=winners), ()
