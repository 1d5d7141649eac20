"""Hands out a finished game's awards, so that everybody gets one that is true."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from blabbox.system.i18n import N_, _

Tallies = Mapping[str, Counter[int]]  # for each award by name, each seat's count


class Award(Struct, frozen=True):
    title: str  # marked with `N_`
    art: str
    # For a count: one short sentence, with {name} and any {count}. The name may be of partners, so
    # in a translation no verb agrees with it.
    story: Callable[[int], str]
    # Only the highest count earns it. Any count earns the others, so their titles claim no more.
    for_the_best: bool = False
    mood: str = "cheering"  # of whoever gets it

    def told(self, name: str, count: int) -> str:
        return self.story(count).format(name=name, count=count)


class Earned(Struct, frozen=True, array_like=True):
    """It is stored with the game, for the evening's finale."""

    award: str
    seat: int
    count: int


# For somebody of whom the moves say nothing, such as a latecomer.
GOOD_COMPANY = Award(
    N_("Good company"), "players", lambda count: _("{name} kept the table company")
)


def hand_out(awards: Mapping[str, Award], tallies: Tallies, seats: Iterable[int]) -> list[Earned]:
    """Return an award for each best, and then one for every seat that is left.

    One that is not among `awards` is `GOOD_COMPANY`.
    """
    earned: list[Earned] = []
    seats = list(seats)

    def times_given(name: str) -> int:
        return sum(one.award == name for one in earned)

    def times_honoured(seat: int) -> int:
        return sum(one.seat == seat for one in earned)

    for name in (name for name, award in awards.items() if award.for_the_best):
        if (most := max(tallies[name][seat] for seat in seats)) > 0:
            best = (seat for seat in seats if tallies[name][seat] == most)
            earned.append(Earned(name, min(best, key=times_honoured), most))
    for seat in seats:
        if not times_honoured(seat):
            open_to_all = (name for name, award in awards.items() if not award.for_the_best)
            true = (name for name in open_to_all if tallies[name][seat] > 0)
            name = min(true, key=times_given, default="")
            earned.append(Earned(name, seat, tallies[name][seat] if name else 0))
    # In rounds, so that nobody waits for their first while another gets a second.
    return sorted(earned, key=lambda one: [e for e in earned if e.seat == one.seat].index(one))
