"""The picture of a scene for a phone or the watch page: its cards, dice and buttons."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from blabbox.ui.inputs import Button
from blabbox.ui.page import Action, Size
from blabbox.ui.scenes import Picture, Target


class PhoneButton(Struct, frozen=True):
    """A button on the phone. A tap sends the id, which is the key of an action on its screen."""

    id: str
    label: str
    colour: Button = Button.GREEN
    size: Size = "normal"

    @classmethod
    def of(cls, action: Action) -> "PhoneButton":
        return cls(action.key, action.label, action.colour, action.size)


class PhoneCard(Struct, frozen=True):
    art: str
    name: str
    does: str
    count: int = 1
    why_not: str = ""
    offers: tuple[PhoneButton, ...] = ()


@dataclass(frozen=True)
class Countdown:
    label: str
    seconds: float
    # The phone counts on by itself, so the passing of time is no change.
    left: float = field(compare=False)


class Tile(Struct, frozen=True):
    """A small square, such as a die: a drawing or a few characters."""

    art: str = ""
    text: str = ""
    faded: bool = False


Motion = Literal["", "burning", "blast", "smoke", "falling", "drumroll", "confetti", "reveal"]


class Panel(Picture, frozen=True):
    """The watch page draws these too, larger and without the offers."""

    art: str = ""  # for a panel with no cards to show
    clock: str = ""
    prompt: tuple[tuple[str, str], ...] = ()  # a card of words: each part's caption and text
    shown: tuple[PhoneCard, ...] = ()  # a peek, or a card just drawn or stolen
    shown_as: str = ""  # what those are
    hand: tuple[PhoneCard, ...] = ()
    offers: tuple[PhoneButton, ...] = ()
    countdown: Countdown | None = None
    look_up: bool = False  # offer the syllable look-up
    syllable_limit: int = 1  # which it judges by
    tiles: tuple[Tile, ...] = ()
    motion: Motion = ""
    buzz: bool = False  # the phone vibrates when this turns true
    rows: tuple[Target, ...] = ()  # a list; a row with no action is only read
    featured: int | None = None  # if the box shows the rows as tiles, how many of them are large
    shout: str = ""  # what somebody has just called out, such as "Doesn't count!"
    waiting: str = ""  # who or what the table is waiting for, and how to go on

    def texts(self) -> tuple[str, ...]:
        cards = (*self.shown, *self.hand)
        offers = (*self.offers, *(offer for card in cards for offer in card.offers))
        return (
            self.clock,
            self.shout,
            self.waiting,
            *(text for part in self.prompt for text in part),
            self.shown_as,
            *(tile.text for tile in self.tiles),
            *(text for card in cards for text in (card.name, card.does, card.why_not)),
            *(text for row in self.rows for text in (row.text, row.detail, row.hint)),
            *(offer.label for offer in offers),
            self.countdown.label if self.countdown else "",
        )
