"""Draws the name plates, each with its players' faces."""

from functools import partial

from blabbox.ui.drawing.canvas import Canvas, Rect, columns, rows
from blabbox.ui.faces import colour_of
from blabbox.ui.palette import INK, STONE, WHITE
from blabbox.ui.scenes import MOST_TOKENS_DRAWN, SEATS_IN_A_ROW, Seat

ROW_UNITS = 64
_MOST_FACES = 5
_LETTER_UNITS = 8  # with less for each letter, a name takes the plate's whole width


def row_count(seats: int, upright: bool) -> int:
    if upright:
        return min(3, -(-seats // 3))
    return 1 if seats <= SEATS_IN_A_ROW else 2


def paint_plates(canvas: Canvas, band: Rect, with_art: bool) -> None:
    seats, gap = canvas.scene.seats, 4 * canvas.unit
    down = row_count(len(seats), canvas.upright)
    across, widest = -(-len(seats) // down), 190 + 40 * max(len(seat.faces) for seat in seats)
    band = canvas.inset(band, max(0, band.width / canvas.unit - widest * across) / 2, 4)
    lines = rows(band, *[1] * down, gap=gap)
    places = [place for line in lines for place in columns(line, *[1] * across, gap=gap)]
    for index, (seat, place) in enumerate(zip(seats, places, strict=False)):
        canvas.target(seat.action, place.inflate(gap, gap))
        draw = partial(_paint_plate, canvas, seat, place, with_art)
        canvas.keep(f"seat {index}", place, (seat, with_art), draw)


def _paint_plate(canvas: Canvas, seat: Seat, place: Rect, with_art: bool) -> None:
    palette = canvas.palette
    own = colour_of(seat.faces[0]) if len(seat.faces) == 1 else palette.accent
    canvas.plate(place, own if seat.active else palette.well, 12)
    name, under = rows(canvas.inset(place, 4, 2), 1.15, 1)
    if with_art and seat.faces:
        name, under = _paint_faces(canvas, seat, canvas.inset(place, 2), name, under)
    if not (seat.tokens or seat.caption) and name.left == under.left:  # nothing is under the name
        name.centery = place.centery
    colour = INK if seat.active else STONE if seat.out else WHITE
    canvas.text(seat.name, name, 24, colour, most_lines=1, narrowest=0.7)
    # The tokens and the words after them are centred together.
    drawn = 1 if seat.tokens > MOST_TOKENS_DRAWN else seat.tokens
    side = min(under.height, under.width // max(1, drawn + 2 * bool(seat.caption)))
    room = Rect(0, 0, under.width - drawn * side, under.height)
    soft = colour if seat.active or seat.out or seat.tokens else palette.soft
    words = canvas.lettering(seat.caption, room, 21, soft, most_lines=1, narrowest=0.7)
    left = under.centerx - (drawn * side + words.get_width()) // 2
    for token in range(drawn):
        spot = Rect(left + token * side, under.centery - side // 2, side, side)
        if with_art:
            canvas.art("token", spot)
        else:
            canvas.dot(spot.center, side / 3, colour)
    canvas.surface.blit(words, words.get_rect(midleft=(left + drawn * side, under.centery)))


def _paint_faces(
    canvas: Canvas, seat: Seat, place: Rect, name: Rect, under: Rect
) -> tuple[Rect, Rect]:
    """Draw the faces at the left, and return what is left for the name and what is under it."""
    faces, side = seat.faces[:_MOST_FACES], min(place.height, round(place.width * 0.42))
    width = min(side * (0.25 + 0.75 * len(faces)), max(side, place.width * 0.55))
    crowded = place.width - width < len(seat.name) * _LETTER_UNITS * canvas.unit
    if crowded:
        side = under.height + round(4 * canvas.unit)
        width = min(side * len(faces), max(side, place.width / 2))
    step = (width - side) / max(1, len(faces) - 1)
    top = place.bottom - side if crowded else place.centery - side // 2
    for at, face in enumerate(faces):
        canvas.art(face, Rect(place.left + at * step, top, side, side))
    canvas.face_sides.add(side)
    beside = Rect(place.left + width, place.top, place.width - width, place.height)
    return name if crowded else name.clip(beside), under.clip(beside)
