"""Minions on phones and on the watch page. Each is built from its own view alone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from blabbox.games import minions
from blabbox.play.minions import words
from blabbox.play.minions.phases import CountingDown, Drawing, Exploding, Fallen, Phase
from blabbox.play.minions.pictures import Face
from blabbox.play.minions.public import piles
from blabbox.play.minions.secrets import Secret
from blabbox.play.minions.views import SeatView, TableView
from blabbox.play.table import headcount
from blabbox.system.i18n import _, ngettext
from blabbox.ui.inputs import Button
from blabbox.ui.page import Action, Size
from blabbox.ui.panels import Countdown, Panel, PhoneButton, PhoneCard
from blabbox.ui.text import card_count

Wording = tuple[str, list[str], Panel]  # the headline, the lines and the panel


class Moment(Struct, frozen=True):
    """What is going on round the game, besides the cards. All of it is public."""

    phase: Phase
    now: float
    moves: int
    news: str
    live: bool  # whether a phone may move: not while the box is in somebody's hands, or at a menu
    looker: int | None  # who has the box to see their hand


def for_the_room(table: TableView, moment: Moment) -> Wording:
    name = table.names[table.turn]
    match moment.phase:
        case Drawing(drawer):  # nothing else: it would give the card away before the drum stops
            headline = words.draws(table.names[drawer])
            return headline, [], Panel("back", motion="drumroll")
        case Exploding() | Fallen() as phase:
            headline = words.is_out(table.names[table.out[-1]])
            if isinstance(phase, Exploding):
                return _("KA-BOOM!"), [headline], Panel("smoke", motion="smoke")
            return (
                headline,
                [moment.news],
                Panel(shown=_cards(words.small_faces(table.fallen_hand))),
            )
    panel = Panel(shown=_cards(piles(table).faces), countdown=_countdown(moment))
    if table.window:
        headline, outcome = words.window_news(table, table.window)
        return headline, [outcome] if outcome else [], panel
    if table.drawn:
        return _("Uh-oh, {name}!").format(name=name), [moment.news], Panel("exploding")
    lines = filter(None, (moment.news, words.turns_owed(table), words.odds(table)))
    if moment.looker not in (None, table.turn):
        looker = table.names[moment.looker or 0]
        return (
            ngettext("{name} has the box", "{name} have the box", headcount(looker)).format(
                name=looker
            ),
            [*lines],
            panel,
        )
    return words.whose_turn(name), list(lines), panel


def _cards(faces: tuple[Face, ...]) -> tuple[PhoneCard, ...]:
    return tuple(
        PhoneCard(face.art, f"{face.badge} {face.name}".strip(), face.does) for face in faces
    )


def _countdown(moment: Moment) -> Countdown | None:
    if not (moment.live and isinstance(moment.phase, CountingDown)):
        return None
    left = round(max(0, moment.phase.closes_at - moment.now), 2)
    return Countdown(_("Time left to Nope"), moment.phase.seconds, left)


class PhoneScreen:
    """Works out one phone's words and panel, and the `actions` that it offers."""

    def __init__(
        self,
        view: SeatView,
        recent: Sequence[Secret],
        moment: Moment,
        move: Callable[[minions.Move], object],
    ) -> None:
        """`recent` has the cards that this seat has just gained or lost."""
        self.actions: list[Action] = []
        self._view, self._table, self._recent = view, view.table, recent
        self._moment, self._move = moment, move

    def describe(self) -> Wording:
        seat, table = self._view.seat, self._table
        headline, lines, panel = for_the_room(table, self._moment)
        match self._moment.phase:
            case Drawing(drawer):
                return _("You draw…") if seat == drawer else headline, lines, panel
            case Exploding():
                return headline, [_("You are out!")] if seat == table.out[-1] else lines, panel
            case Fallen():
                return _("You are out!") if seat == table.out[-1] else headline, lines, panel
        if seat in table.out:
            return headline, [_("You are out"), *lines], panel
        if table.window:
            lines, panel = self._nope_window(lines)
        elif table.drawn and seat == table.turn:
            headline, (lines, panel) = _("An Exploding Minion!"), self._rescue()
        else:
            headline = _("Your turn") if seat == table.turn and self._moment.live else headline
            lines, panel = self._turn()
        return headline, list(filter(None, lines)), panel

    def _offer(
        self,
        what: str,
        label: str,
        move: minions.Move,
        colour: Button = Button.GREEN,
        size: Size = "normal",
    ) -> list[PhoneButton]:
        """Add an action, unless the phone must wait. Any move at all makes it stale."""
        if not self._moment.live:
            return []
        run, moves = partial(self._move, move), self._moment.moves
        self.actions.append(
            Action(what, label, run, True, None, subject=moves).styled(colour, size)
        )
        return [PhoneButton.of(self.actions[-1])]

    def _turn(self) -> tuple[list[str], Panel]:
        view, table = self._view, self._table
        lines = [self._moment.news, words.turns_owed(table), words.pile_and_odds(table)]
        if table.discard:
            lines.append(_("Top discard: {card}").format(card=words.name_of(table.discard)))
        # The panel has room for the cards of one secret. The others are told in words.
        lines += (one.sentence(table.names) for one in self._recent[: None if view.peek else -1])
        if view.seat == table.turn:
            self._offer("draw", _("Draw a card"), minions.Draw(view.seat), size="big")
        return lines, replace(self._panel(), buzz=view.seat == table.turn)

    def _nope_window(self, lines: list[str]) -> tuple[list[str], Panel]:
        view = self._view
        for play in sorted(view.plays, key=lambda play: play.cards != ("nope",)):
            label = _("Nope!") if play.cards == ("nope",) else _("Nope, with a Clone!")
            self._offer(f"now:{words.play_id(play)}", label, play, Button.RED, "big")
        if not view.plays and view.seat in self._table.may_nope:
            lines.append(_("You have no Nope"))
        return lines, self._panel()

    def _rescue(self) -> tuple[list[str], Panel]:
        """Return no hand: nothing else matters, and the places need the room."""
        view, size, cards = self._view, self._table.pile_size, self._view.rescues
        lines = [_("Where do you hide the Minion?")]
        if cards:
            lines.insert(0, _("This saves you: {card}").format(card=words.name_of(cards[0])))
        else:
            lines = [_("You have no Defuse")]
            self._offer("explode", _("Blow up"), minions.Explode(view.seat), Button.RED, "big")
        for card in cards:
            for position in dict.fromkeys((0, size, *range(size))):  # the two ends first
                label, colour = words.place_label(position, size), Button.GREEN
                if card != cards[0]:
                    label, colour = _("{place} (Clone)").format(place=label), Button.BLUE
                defuse = minions.Defuse(view.seat, card, position)
                self._offer(f"hide:{card}@{position}", label, defuse, colour, "small")
        return lines, Panel("exploding", buzz=True)

    def _panel(self) -> Panel:
        view, table = self._view, self._table
        peek = [Secret(view.seat, "future", view.peek)] if view.peek else []
        secret = next(reversed([*self._recent, *peek]), None)
        return Panel(
            shown=_cards(secret.faces(table)) if secret else (),
            shown_as=secret.headline(table.names) if secret else "",
            hand=tuple(self._hand()),
            countdown=_countdown(self._moment),
        )

    def _hand(self) -> Iterator[PhoneCard]:
        view, table = self._view, self._table
        for card, count in words.kinds(view.hand).items():
            offers = []
            for play in view.plays_of(card):
                label = words.play_label(table, play)
                if play.target is not None and (size := table.hand_sizes[play.target]):
                    label += f" · {card_count(size)}"
                offers += self._offer(words.play_id(play), label, play)
            does, why_not = words.does(card, table, view.seat), words.why_not(view, card)
            yield PhoneCard(card, words.name_of(card), does, count, why_not, tuple(offers))
