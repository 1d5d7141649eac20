"""The scenes that the whole table may see. They are built from the table's view alone."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from blabbox.games import minions
from blabbox.play.minions import words
from blabbox.play.minions.pictures import Cards, Face, Kaboom, Suspense, Table
from blabbox.play.minions.views import TableView
from blabbox.play.spec import GameSpec
from blabbox.play.table import headcount
from blabbox.system.i18n import _, ngettext
from blabbox.ui.page import Action
from blabbox.ui.scenes import Scene, Seat
from blabbox.ui.text import card_count


def plates(table: TableView, drawer: int | None = None) -> tuple[Seat, ...]:
    """While `drawer` draws there are no sizes, since that hand's would tell what the card is."""

    def plate(seat: int) -> Seat:
        if drawer is not None:
            return Seat(table.names[seat], active=seat == drawer)
        if seat in table.out:
            return Seat(table.names[seat], _("out"), out=True)
        cards = card_count(table.hand_sizes[seat])
        return Seat(table.names[seat], cards, active=seat == table.turn)

    return tuple(replace(plate(seat), faces=table.faces[seat]) for seat in table.plated)


def piles(table: TableView, countdown_seconds: float | None = None, move: int = 0) -> Table:
    pile = Face("back", card_count(table.pile_size), _("in the pile"))
    discard = [words.face(table.discard, table)] if table.discard else []
    return Table((pile, *discard), (), countdown_seconds, move)


def drawing(spec: GameSpec[Any], table: TableView, seat: int, lookers: str) -> Scene:
    """Return the drum roll. If there are `lookers`, they have the box to themselves."""
    if not lookers:
        headline = words.draws(table.names[seat])
        scene = spec.scene("drawing", headline, picture=Suspense(), seats=plates(table, seat))
        return replace(scene, faces=table.faces[seat])
    # The card will turn over by itself, so the box stays with the drawer.
    lines, corner = [_("Keep the box to yourself")], _("Only {name} may look").format(name=lookers)
    headline = _("Here it comes…")
    scene = spec.scene("drawing", headline, lines, Suspense(), corner=corner, audience=(seat,))
    return replace(scene, faces=table.faces[seat])


def settling(spec: GameSpec[Any], table: TableView, window: minions.Window, lookers: str) -> Scene:
    """Return the latest card, with quick Nopes. If there are `lookers`, they keep the box."""
    headline, outcome = words.window_news(table, window)
    lines = filter(None, (outcome, _("Will there be a Nope?")))
    scene = spec.scene("settling", headline, lines, piles(table), seats=plates(table))
    if not lookers:
        return scene
    corner = _("Only {name} may look").format(name=lookers)
    return replace(scene, corner=corner, audience=(table.turn,))


def turn(spec: GameSpec[Any], table: TableView, news: str, prompt: str) -> Scene:
    name, seats = table.names[table.turn], plates(table)
    if table.drawn:
        headline = _("Uh-oh, {name}!").format(name=name)
        minion = Cards((words.face("exploding", table),))
        scene = spec.scene("exploding", headline, [prompt], minion, seats=seats)
        return replace(scene, faces=table.faces[table.turn])
    headline = ", ".join(filter(None, (words.whose_turn(name), words.turns_owed(table))))
    scene = spec.scene("table", headline, (news, prompt), piles(table), seats=seats)
    return replace(scene, corner=words.odds(table), faces=table.faces[table.turn])


def curtain(
    spec: GameSpec[Any], table: TableView, seat: int, headline: str, news: str, advice: str
) -> Scene:
    """Return the public table, with the plate of whoever takes the box lit."""
    owed = words.turns_owed(table) if seat == table.turn else ""
    lines = filter(None, (news, owed or advice))
    picture = Cards((words.face("exploding", table),)) if table.drawn else piles(table)
    by_seat = zip(table.plated, plates(table), strict=True)
    seats = tuple(replace(plate, active=at == seat) for at, plate in by_seat)
    scene = spec.scene("curtain", headline, lines, picture, seats=seats, corner=words.odds(table))
    return replace(scene, faces=table.faces[seat])


def with_touchable_plates(scene: Scene, table: TableView, actions: Mapping[int, Action]) -> Scene:
    """`actions` is what a touch does, by seat."""
    seats = (
        replace(plate, action=actions[seat].id) if seat in actions else plate
        for seat, plate in zip(table.plated, scene.seats, strict=False)
    )
    return replace(scene, seats=tuple(seats))


def nope_window(
    spec: GameSpec[Any], table: TableView, window: minions.Window, picture: Table, prompt: str
) -> Scene:
    headline, outcome = words.window_news(table, window)
    lines = filter(None, (outcome, prompt))
    return spec.scene(
        "nope_window", headline, lines, picture, seats=plates(table), corner=words.odds(table)
    )


def blast(spec: GameSpec[Any], table: TableView) -> Scene:
    line = words.is_out(table.names[table.out[-1]])
    scene = spec.scene("boom", _("KA-BOOM!"), [line], Kaboom())
    return replace(scene, faces=table.faces[table.out[-1]])


def fallen(spec: GameSpec[Any], table: TableView, lines: Iterable[str]) -> Scene:
    hand = table.fallen_hand
    name = table.names[table.out[-1]]
    text = ngettext(
        "{name} is out, holding these", "{name} are out, holding these", headcount(name)
    )
    if not hand:
        text = ngettext(
            "{name} is out, holding nothing", "{name} are out, holding nothing", headcount(name)
        )
    picture = Cards(words.small_faces(hand)) if hand else None
    scene = spec.scene("fallen", text.format(name=name), lines, picture, seats=plates(table))
    return scene if hand else replace(scene, faces=table.faces[table.out[-1]])
