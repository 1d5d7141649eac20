"""A page of the interface, and the screen that it shows."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from blabbox.timers import FuseEvent
from blabbox.ui import sounds
from blabbox.ui.inputs import Button
from blabbox.ui.music import Piece
from blabbox.ui.scenes import ROOM, Audience, Scene
from blabbox.ui.sounds import Sound

Size = Literal["small", "normal", "big"]  # "small" is for one of many


class Action(Struct, frozen=True):
    """Something that a player can choose. A press names it by its `key`, never by its label."""

    id: str
    label: str
    run: Callable[[], object]
    irreversible: bool = False  # the second half of a double press does not run it
    sound: Sound | None = sounds.CLICK
    moves_cursor: bool = False  # a held button repeats it, and a phone has no need of it
    wraps: bool = False  # it moves the cursor round the end of a list, where a held button stops
    box_only: bool = False  # no phone may choose it
    seats: Audience = ROOM  # whose phones may
    # Numbers the thing that it acts on, such as a card, so that a tap meant for the last is stale.
    subject: int | None = None
    # Actions in one group are ways to decide one thing. When somebody has just decided it,
    # another person's try was meant for the same thing, and is refused.
    conflict_group: str = ""
    # How a phone shows it.
    colour: Button = Button.GREEN
    size: Size = "normal"

    @property
    def key(self) -> str:
        return self.id if self.subject is None else f"{self.id}:{self.subject}"

    def styled(self, colour: Button, size: Size = "normal") -> "Action":
        """Return a copy that a phone shows in this colour and size."""
        return replace(self, colour=colour, size=size)

    def open_to_phone(self, seat: int | None) -> bool:
        """Whether this seat's phone may choose it. None is a phone with no seat in the game."""
        return not (self.box_only or self.moves_cursor) and (
            self.seats is None or seat in self.seats
        )


class Screen(Struct, frozen=True):
    """A scene, and the actions that can be chosen while it is shown."""

    scene: Scene
    red: Action | None = None
    yellow: Action | None = None
    blue: Action | None = None
    green: Action | None = None
    others: tuple[Action, ...] = ()  # on no button: chosen by a touch or a phone
    double_press_seconds: float = 0.45
    # How long it takes no press once it has come up, where the input guard's usual wait is wrong.
    wait_seconds: float | None = None
    box_only: bool = False  # phones are not shown it
    untraced: bool = False  # the trace gets only its title, since it shows a password
    scroll: Callable[[int], object] | None = None  # moves a list by so many rows

    def buttons(self) -> dict[Button, Action]:
        """Return the action of each button that has one, from left to right."""
        actions = self.red, self.yellow, self.blue, self.green
        return {button: action for button, action in zip(Button, actions, strict=True) if action}

    def action(self, key: str) -> Action | None:
        actions = (*self.buttons().values(), *self.others)
        return next((action for action in actions if action.key == key), None)


class Page:
    """One screen of the interface, and its handlers. Only the top page gets input."""

    takes_every_pull = False  # of the fuse, even while other pages lie above it
    has_audience = False  # phones may cheer at it

    @cached_property
    def scope(self) -> str:
        """A name that no other page has, in this run or another. A phone's tap carries it."""
        return os.urandom(4).hex()

    def screen(self) -> Screen | None:
        """Return what to show now. It is called often, and must change nothing."""
        return None

    def mirrored(self) -> Screen | None:
        """Return the screen that phones make their copy from."""
        return self.screen()

    def curtain(self, private: Screen) -> Screen | None:
        """Return what hides a private screen, of this page or one above it, until it is lifted."""
        return None

    @property
    def busy(self) -> bool:
        """Whether the table is watching without touching, so that the display must not dim."""
        return False

    @property
    def gives_awards(self) -> bool:
        """Whether awards are playing by themselves, which no question should interrupt."""
        return False

    def music(self) -> Piece | None:
        """Return the piece to play. With None, the page below chooses."""
        return None

    @property
    def needs_quiet(self) -> bool:
        """Whether somebody must be heard, so that the music plays softly."""
        return False

    def update(self) -> None:
        """Catch up with what has changed elsewhere. Every open page is called before a redraw."""

    def shown(self) -> None:
        """The page has come to the top, for the first time or again."""

    def closed(self) -> None:
        """The page has left the stack."""

    def pulled(self) -> None:
        """The fuse has been pulled."""

    def held(self) -> None:
        """The fuse has been held while it was not burning. A hold always stops one that burns."""

    def tilted(self) -> None:
        """The box has been laid on its side, or stood up."""

    def typed(self, text: str) -> None:
        """Text has come from a keyboard."""

    def gamepad_pressed(self, number: int) -> None:
        """A gamepad's button has gone down, whether or not it works a switch."""

    def fuse_changed(self, event: FuseEvent) -> None:
        """The fuse has started, been stopped or gone off."""
