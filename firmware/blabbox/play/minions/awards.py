"""The awards of a game of Minions, and their counts from what the whole table saw."""

from collections import Counter

from blabbox.games import Game, minions
from blabbox.play.awards import Award, Tallies
from blabbox.system.i18n import N_, _, ngettext

AWARDS = {
    "luck": Award(
        N_("Luckiest draw"),
        "back",
        lambda count: _("{name} got away with a {count}% chance of a blast"),
        for_the_best=True,
        mood="gasping",
    ),
    "defused": Award(
        N_("Steadiest hands"),
        "defuse",
        lambda count: ngettext(
            "{name} defused {count} Minion", "{name} defused {count} Minions", count
        ),
        for_the_best=True,
        mood="sweating",
    ),
    "stolen": Award(
        N_("Stickiest fingers"),
        "minion1",
        lambda count: ngettext("{name} stole {count} card", "{name} stole {count} cards", count),
        for_the_best=True,
        mood="laughing",
    ),
    "nopes": Award(
        N_("Most Nopes"),
        "nope",
        lambda count: ngettext("{name} said Nope once", "{name} said Nope {count} times", count),
        for_the_best=True,
        mood="laughing",
    ),
    "played": Award(
        N_("Card shark"),
        "cards",
        lambda count: ngettext("{name} played {count} card", "{name} played {count} cards", count),
    ),
    "safe": Award(
        N_("Cool customer"),
        "back",
        lambda count: ngettext(
            "{name} drew {count} safe card", "{name} drew {count} safe cards", count
        ),
        mood="calm",
    ),
    "exploded": Award(
        N_("Out with a bang"),
        "smoke",
        lambda count: _("{name} went up in green smoke"),
        mood="singed",
    ),
}


def tally(game: Game[minions.State]) -> Tallies:
    counts: dict[str, Counter[int]] = {name: Counter() for name in AWARDS}
    state = game.undo(len(game.moves)).state
    for move in game.moves:
        before, state = state, minions.RULES.apply(state, move)
        match move:
            case minions.Draw(seat) if not state.drawn:
                counts["luck"][seat] = max(counts["luck"][seat], round(100 * before.odds))
                counts["safe"][seat] += 1
            case minions.Defuse(seat):
                counts["defused"][seat] += 1
            case minions.Explode(seat):
                counts["exploded"][seat] += 1
            case minions.Play(seat, cards):
                counts["nopes"][seat] += before.window is not None
                counts["played"][seat] += len(cards)
            case minions.Resolve(card=card) if card:
                counts["stolen"][before.turn] += 1
    return counts
