"""Turns any public screen of the box into one for a phone, so that no page needs its own."""

from msgspec.structs import replace

from blabbox.system.i18n import _
from blabbox.ui import pictures
from blabbox.ui.page import Screen
from blabbox.ui.panels import Panel
from blabbox.ui.scenes import Picture, Target


def mirror(screen: Screen, cursor: bool = False) -> Screen:
    """Return the same scene with a `Panel` for its picture, and all its actions in `others`.

    A list is shown whole. Only the watch page, which follows the box, wants its `cursor`.
    """
    scene, picture = screen.scene, screen.scene.picture
    plates = [Target(seat.action, seat.name) for seat in scene.seats if seat.action]
    rows = [] if scene.typing else [*picture.choices(), *plates]
    if isinstance(picture, pictures.Rows):
        rows = [replace(row, marked=row.marked and cursor) for row in rows]
        scene = replace(scene, lines=())  # the cursor's hint: here each row has its own
    elif not (rows or scene.typing or isinstance(picture, pictures.Example)):
        scene = replace(scene, lines=(*filter(None, picture.texts()), *scene.lines))
    in_rows = {row.action for row in rows}
    actions = {action.key: action for action in screen.others if action.key in in_rows}
    actions |= {action.key: action.styled(button) for button, action in screen.buttons().items()}
    return Screen(
        replace(scene, picture=replace(_panel_for(picture), rows=tuple(rows))),
        others=tuple(actions.values()),
        double_press_seconds=screen.double_press_seconds,
    )


def _panel_for(picture: Picture) -> Panel:
    match picture:
        case pictures.Tiles(featured=featured):
            return Panel(featured=featured)
        case pictures.Rows():
            return Panel()
        case pictures.Bomb(lit):
            return Panel("bomb", motion="burning" if lit else "")
        case pictures.Blast():
            return Panel("blast", motion="blast")
        case pictures.Hourglass(falling=falling):
            return Panel("hourglass", motion="falling" if falling else "")
        case pictures.Prize(art):
            return Panel(art, motion="reveal")
        case pictures.Confetti():
            return Panel("trophy", motion="confetti")
        case pictures.Example(art, tiles, card, speaker, _face, says):
            speech = says and _("{name}: “{words}”").format(name=speaker, words=says)
            return Panel(art, prompt=tuple(("", text) for text in card), tiles=tiles, shout=speech)
    return Panel(getattr(picture, "art", ""))
