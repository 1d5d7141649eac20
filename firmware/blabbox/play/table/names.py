"""What makes a name, when two names are one, and the names that the box gives."""

import unicodedata

from blabbox.storage.players import Player
from blabbox.system.errors import BadInput
from blabbox.system.fonts import can_draw
from blabbox.system.i18n import N_, Phrase, _

LONGEST_NAME = 12
# Unicode does not take these apart.
_PLAINER = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})

# Translators: sixteen different names of 12 letters at most, with spaces between.
_NAMES = N_("Fox Owl Bear Frog Lion Duck Seal Wolf Crab Moose Panda Otter Zebra Koala Tiger Mole")
_BOT_NAMES = N_("Bleep Bloop Clank Whirr Sprocket Gizmo Bolt Rusty")


class NameTaken(BadInput):
    def __init__(self, player: Player) -> None:
        super().__init__(Phrase("{name} is taken", name=player.name))
        self.player = player


def given_names(for_bots: bool = False) -> list[str]:
    """Return the box's own names, in the current language."""
    return (_(_BOT_NAMES).split() if for_bots else []) + _(_NAMES).split()


def checked(name: str) -> str:
    """Return a typed name as it is kept, or raise `BadInput` with the reason why it cannot be."""
    name = unicodedata.normalize("NFC", name)
    name = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    if len(name) > LONGEST_NAME:
        raise BadInput(Phrase("A name has {count} letters at most", count=LONGEST_NAME))
    if not can_draw(name):
        raise BadInput(Phrase("The box cannot draw that name. Use letters, and no emoji"))
    if not folded(name):
        raise BadInput(Phrase("A name needs a letter"))
    return name


def folded(name: str) -> str:
    """Return a name's bare letters and digits, so that Jürgen is jurgen and O’Dell is O'Dell."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAINER)
    # Unicode counts some apostrophes as modifier letters.
    return "".join(c for c in letters if c.isalnum() and unicodedata.category(c) != "Lm")
