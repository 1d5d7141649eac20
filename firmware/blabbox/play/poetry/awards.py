"""The awards of a game of Poetry, and their counts from its moves."""

from collections import Counter

from blabbox.games import Game, poetry
from blabbox.play.awards import Award, Tallies
from blabbox.system.i18n import N_, ngettext

AWARDS = {
    "points": Award(
        N_("Best Poet"),
        "caveman",
        lambda count: ngettext(
            "{name} earned {count} point as the Poet",
            "{name} earned {count} points as the Poet",
            count,
        ),
        for_the_best=True,
    ),
    "phrases": Award(
        N_("Phrase master"),
        "hourglass",
        lambda count: ngettext(
            "{name} got {count} phrase across in one turn",
            "{name} got {count} phrases across in one turn",
            count,
        ),
        for_the_best=True,
    ),
    "oopses": Award(
        N_("Sorest head"),
        "club",
        lambda count: ngettext(
            "{name} lost {count} card to Oops", "{name} lost {count} cards to Oops", count
        ),
        for_the_best=True,
        mood="bonked",
    ),
    "clean": Award(
        N_("Not one bonk"),
        "token",
        lambda count: ngettext(
            "{name} was the Poet for a turn with no Oops",
            "{name} was the Poet for {count} turns with no Oops",
            count,
        ),
    ),
    "guessed": Award(
        N_("Big ears"),
        "speaker",
        lambda count: ngettext(
            "{name} helped to guess {count} card", "{name} helped to guess {count} cards", count
        ),
        mood="gasping",
    ),
    "across": Award(
        N_("Smooth grunter"),
        "cards",
        lambda count: ngettext(
            "{name} got {count} card across", "{name} got {count} cards across", count
        ),
    ),
    "stick": Award(
        N_("Keeper of the club"),
        "club",
        lambda count: ngettext(
            "{name} held the stick for a turn", "{name} held the stick for {count} turns", count
        ),
        mood="laughing",
    ),
    "turns": Award(
        N_("Brave grunter"),
        "caveman",
        lambda count: ngettext(
            "{name} dared to be the Poet", "{name} dared to be the Poet {count} times", count
        ),
        mood="sweating",
    ),
}


def tally(game: Game[poetry.State]) -> Tallies:
    counts: dict[str, Counter[int]] = {name: Counter() for name in AWARDS}
    state = game.undo(len(game.moves)).state
    for move in game.moves:
        if isinstance(move, poetry.Score) and not state.practice:
            poet, spots = state.poet, Counter(placed.spot for placed in state.placed)
            guessed = spots["one"] + spots["three"]
            counts["points"][poet] += state.slate
            counts["phrases"][poet] = max(counts["phrases"][poet], spots["three"])
            counts["oopses"][poet] += spots["oops"]
            counts["across"][poet] += guessed
            counts["turns"][poet] += 1
            counts["guessed"].update(dict.fromkeys(state.guessers, guessed))
            if state.stick is not None:
                counts["stick"][state.stick] += 1
        state = poetry.RULES.apply(state, move)
    clean = {seat: turns for seat, turns in counts["turns"].items() if not counts["oopses"][seat]}
    return counts | {"clean": Counter(clean)}
