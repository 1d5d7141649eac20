"""The awards of a game of Ka-Blab!, and their counts from its moves."""

from collections import Counter

from blabbox.games import Game, kablab
from blabbox.play.awards import Award, Tallies
from blabbox.system.i18n import N_, _, ngettext

AWARDS = {
    "longest": Award(
        N_("Longest turn"),
        "cards",
        lambda count: ngettext(
            "{name} named {count} thing in one turn",
            "{name} named {count} things in one turn",
            count,
        ),
        for_the_best=True,
    ),
    "lucky": Award(
        N_("Luckiest dice"),
        "dice",
        lambda count: ngettext(
            "{name} had nothing to name once", "{name} had nothing to name {count} times", count
        ),
        for_the_best=True,
    ),
    "most_named": Award(
        N_("Biggest blabber"),
        "speaker",
        lambda count: ngettext(
            "{name} named {count} thing in all", "{name} named {count} things in all", count
        ),
        for_the_best=True,
        mood="laughing",
    ),
    "so_close": Award(
        N_("So close!"),
        "bomb-worried",
        lambda count: _("It went off just as {name} was passing it"),
        for_the_best=True,
        mood="gasping",
    ),
    "unscathed": Award(N_("Not a scratch"), "token", lambda count: _("{name} never lost a token")),
    "swaps": Award(
        N_("Fussy customer"),
        "cards",
        lambda count: ngettext("{name} sent a card back", "{name} sent {count} cards back", count),
        mood="calm",
    ),
    "passes": Award(
        N_("Hot potato"),
        "pass-box",
        lambda count: ngettext(
            "{name} passed it on in time", "{name} passed it on in time {count} times", count
        ),
        mood="sweating",
    ),
    "blasts": Award(
        N_("Extra crispy"),
        "blast",
        lambda count: ngettext(
            "{name} took a blast for the table", "{name} took {count} blasts for the table", count
        ),
        mood="singed",
    ),
    "named": Award(
        N_("Quick thinker"),
        "speaker",
        lambda count: ngettext(
            "{name} named {count} thing in all", "{name} named {count} things in all", count
        ),
    ),
    "rolls": Award(
        N_("Dice rattler"),
        "dice",
        lambda count: ngettext(
            "{name} rolled the dice once", "{name} rolled the dice {count} times", count
        ),
        mood="laughing",
    ),
}


def tally(game: Game[kablab.State]) -> Tallies:
    counts: dict[str, Counter[int]] = {name: Counter() for name in AWARDS}
    state, this_turn = game.undo(len(game.moves)).state, 0
    for move in game.moves:
        before, state = state, kablab.RULES.apply(state, move)
        seat = before.turn
        match move:
            case kablab.Roll():
                # Rolling again is the only sign that the last roll's things were all named.
                this_turn = before.to_name + (this_turn if before.rolled else 0)
                counts["named"][seat] += before.to_name
                counts["longest"][seat] = max(counts["longest"][seat], this_turn)
                counts["lucky"][seat] += state.turn_ended and not before.rolled
                counts["rolls"][seat] += 1
            case kablab.Swap():
                counts["swaps"][seat] += 1
            case kablab.Pass():
                counts["passes"][seat] += 1
            case kablab.Kablab(blamed):
                counts["blasts"][seat if blamed is None else blamed] += 1
                counts["so_close"][seat] += before.turn_ended and blamed in (None, seat)
    unscathed = Counter(seat for seat in state.still_in if not counts["blasts"][seat])
    return counts | {"most_named": counts["named"], "unscathed": unscathed}
