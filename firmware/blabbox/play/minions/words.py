"""What the cards are called, what they say, and how a move is told to the table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from blabbox.games import minions
from blabbox.games.minions import Card, Known, Play, Window
from blabbox.play.minions.pictures import Face
from blabbox.play.minions.views import SeatView, TableView
from blabbox.play.table import headcount
from blabbox.system.i18n import N_, _, ngettext

_NAMES: dict[Card, str] = {
    "exploding": N_("Exploding Minion"),
    "defuse": N_("Defuse"),
    "attack": N_("Attack"),
    "nope": N_("Nope"),
    "future": N_("See the Future"),
    "skip": N_("Skip"),
    "shuffle": N_("Shuffle"),
    "bottom": N_("Bottom Draw"),
    "clone": N_("Clone"),
    # Translators: three little monsters. Give them silly names of your own, of six letters at most.
    "minion1": N_("Gnash"),
    "minion2": N_("Gloop"),
    "minion3": N_("Flap"),
}
_DOES: dict[Card, str] = {
    "exploding": N_("Defuse it, or you are out"),
    "defuse": N_("Saves you from a blast"),
    "attack": N_("No draw! Next player takes extra turns"),
    "nope": N_("Cancels the last play"),
    "future": N_("Peek at the top three cards"),
    "skip": N_("End a turn with no draw"),
    "shuffle": N_("Mix up the pile"),
    "bottom": N_("Draw the bottom card instead"),
    "clone": N_("Copies the top discard"),
}


def name_of(card: Card) -> str:
    return _(_NAMES[card])


def does(card: Card, table: TableView, seat: int | None = None) -> str:
    """What a card does; with a `seat`, what it would do if that seat played it now."""
    options = table.options
    if card in minions.CHARACTERS:
        return _("Two of a kind steal a card") if options.steal == "pair" else _("Steal a card")
    if card == "attack" and options.attack == "self":
        return _("Take an extra turn")
    if card == "attack" and seat is not None:
        count = 2 + (table.turns_owed if table.attacked and seat == table.turn else 0)
        text = ngettext(
            "No draw! Next player takes {count} turn",
            "No draw! Next player takes {count} turns",
            count,
        )
        return text.format(count=count)
    if card == "clone" and seat is not None and table.top:
        return _("Copies the top discard: {card}").format(card=name_of(table.top))
    return _(_DOES[card])


def face(card: Card, table: TableView, badge: str = "") -> Face:
    return Face(card, name_of(card), does(card, table), badge)


def kinds(hand: Iterable[Card]) -> dict[Card, int]:
    """One entry for each kind, always in the same order: 25 cards are at most 11 kinds."""
    counts = Counter(hand)
    return {card: counts[card] for card in minions.CARDS if card in counts}


def small_faces(hand: Iterable[Card]) -> tuple[Face, ...]:
    return tuple(
        Face(card, name_of(card), badge=f"×{count}" if count > 1 else "")
        for card, count in kinds(hand).items()
    )


def odds(table: TableView) -> str:
    return _("{percent}% chance of a blast").format(percent=f"{100 * table.odds:.0f}")


def pile_and_odds(table: TableView) -> str:
    text = ngettext("{count} card left, {odds}", "{count} cards left, {odds}", table.pile_size)
    return text.format(count=table.pile_size, odds=odds(table))


def turns_owed(table: TableView) -> str:
    count = table.turns_owed
    text = ngettext("{count} turn to take", "{count} turns to take", count)
    return text.format(count=count) if count > 1 else ""


def why_not(view: SeatView, card: Card) -> str:
    """Why there is no way to play a card, or nothing if there is one."""
    reason = view.reasons[card]
    return _(reason) if reason and not view.plays_of(card) else ""


def play_id(play: Play) -> str:
    """The id of the action that makes this play."""
    target = "" if play.target is None else f">{play.target}"
    return f"play:{'+'.join(play.cards)}{target}"


def play_label(table: TableView, play: Play) -> str:
    if play.target is None:
        if play.cards == ("clone",) and table.top:
            return _("Play as {card}").format(card=name_of(table.top))
        return _("Nope!") if table.window else _("Play")
    name = table.names[play.target]
    if not table.hand_sizes[play.target]:
        return _("Steal from {name} (no cards)").format(name=name)
    if len(set(play.cards)) > 1:
        cards = " + ".join(map(name_of, play.cards))
        return _("Steal from {name} ({cards})").format(name=name, cards=cards)
    return _("Steal from {name}").format(name=name)


def place_label(position: int, pile_size: int) -> str:
    if position in (0, pile_size):
        return _("On top") if position == 0 else _("At the bottom")
    return ngettext("Under {count} card", "Under {count} cards", position).format(count=position)


def action_label(window: Window, names: Sequence[str], cloned: bool = False) -> str:
    name = names[window.actor]
    if window.action == "steal":
        text = ngettext("{name} robs {target}", "{name} rob {target}", headcount(name))
        if cloned:
            text = ngettext(
                "{name} robs {target}, with a Clone",
                "{name} rob {target}, with a Clone",
                headcount(name),
            )
        return text.format(name=name, target=names[window.target or 0])
    text = ngettext("{name} plays {card}", "{name} play {card}", headcount(name))
    if cloned:
        text = ngettext(
            "{name} plays a Clone as {card}", "{name} play a Clone as {card}", headcount(name)
        )
    return text.format(name=name, card=name_of(window.action))


def _nope(name: str, cloned: bool) -> str:
    text = ngettext("{name} says Nope!", "{name} say Nope!", headcount(name))
    if cloned:
        text = ngettext(
            "{name} says Nope, with a Clone!", "{name} say Nope, with a Clone!", headcount(name)
        )
    return text.format(name=name)


def draws(name: str) -> str:
    return ngettext("{name} draws…", "{name} draw…", headcount(name)).format(name=name)


def is_out(name: str) -> str:
    return ngettext("{name} is out!", "{name} are out!", headcount(name)).format(name=name)


def window_news(table: TableView, window: Window) -> tuple[str, str]:
    """The latest card, and after a Nope, how the action stands."""
    names, cloned = table.names, table.discard == "clone"
    if not window.nopes:
        return action_label(window, names, cloned), ""
    outcome = _("{action}: it is back on") if window.stands else _("{action}: it is off")
    return _nope(names[window.latest], cloned), outcome.format(action=action_label(window, names))


def _told(what: str, people: int) -> str:
    """Return how a move, or an action that stood, is told of one player or of partners."""
    match what:
        case "attack":
            return ngettext("{name} attacked", "{name} attacked", people)
        case "future":
            return ngettext("{name} saw the future", "{name} saw the future", people)
        case "skip":
            return ngettext("{name} skipped", "{name} skipped", people)
        case "shuffle":
            return ngettext("{name} shuffled the pile", "{name} shuffled the pile", people)
        case "bottom":
            return ngettext("{name} drew the bottom card", "{name} drew the bottom card", people)
        case "steal":
            return ngettext("{name} robbed {target}", "{name} robbed {target}", people)
        case "resolve":
            return _("{name}'s card was Noped")
        case "draw":
            return ngettext("{name} drew a safe card", "{name} drew a safe card", people)
        case "defuse":
            return ngettext(
                "{name} defused it, and hid it in the pile",
                "{name} defused it, and hid it in the pile",
                people,
            )
        case "explode":
            return ngettext("{name} blew up", "{name} blew up", people)
        case "leave":
            return ngettext("{name} left the game", "{name} left the game", people)
        case "exploding":
            return ngettext(
                "{name} drew an Exploding Minion", "{name} drew an Exploding Minion", people
            )
        case "cloned":
            return ngettext(
                "{name} defused it with a Clone", "{name} defused it with a Clone", people
            )
    raise KeyError(what)


def news(known: Known | None, names: Sequence[str], found_nothing: bool = False) -> str:
    """A move as the whole table saw it. The deal is None."""
    if known is None:
        return _("The cards are dealt")
    name, window, cloned = names[known.seat], known.window, "clone" in known.cards
    if known.exploding:
        return _told("exploding", headcount(name)).format(name=name)
    if known.move == "play":
        if window is None:  # a play with no window is one that was undone
            return _("The card was taken back")
        return _nope(name, cloned) if window.nopes else action_label(window, names, cloned)
    what: str = "cloned" if cloned else known.move
    if known.move == "resolve" and window and window.stands:
        what = window.action
    text = _("{target} had nothing to steal") if found_nothing else _told(what, headcount(name))
    return text.format(name=name, target=names[window.target or 0] if window else "")


def whose_turn(name: str) -> str:
    return ngettext("{name}'s turn", "{name}'s turn", headcount(name)).format(name=name)


def turn_calls(name: str) -> tuple[str, ...]:
    """The voice's ways to say whose turn it is."""
    return whose_turn(name), _("Over to you, {name}").format(name=name)


def everything_spoken(names: Sequence[str]) -> Iterator[str]:
    """What the voice is likely to need, with the most urgent first."""
    seats = range(len(names))
    for name in names:
        yield from turn_calls(name)
    actions: tuple[minions.Action, ...] = ("attack", "future", "skip", "shuffle", "bottom")
    windows = [Window(seat, action, None, seat) for seat in seats for action in actions]
    windows += [
        Window(seat, "steal", other, seat) for seat in seats for other in seats if other != seat
    ]
    yield from (action_label(window, names) for window in windows)
    for seat in seats:
        yield _nope(names[seat], cloned=False)
        yield news(Known("draw", seat, exploding=True), names)
        yield news(Known("defuse", seat), names)
        yield news(Known("explode", seat), names)
    yield from (news(Known("resolve", window.actor, window=window), names) for window in windows)
