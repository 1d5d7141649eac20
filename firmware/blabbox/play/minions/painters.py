"""Exploding Minions: cards on the table and in the hand."""

import math

from cachetools import cached

from blabbox.play.minions.pictures import Cards, Face, Hand, Kaboom, Placing, Suspense, Table
from blabbox.system.sdl import pygame
from blabbox.ui.drawing import sprites
from blabbox.ui.drawing.canvas import Canvas, Rect, columns, ease, fitted, paint_picture, rows
from blabbox.ui.drawing.image_cache import image_cache
from blabbox.ui.drawing.lettering import set_text
from blabbox.ui.palette import CREAM, GOLD, INK, STONE, WHITE

_ASPECT = 0.72
_BACK, _DANGER = "#7a4fd0", "#ff6464"
_NIGHT, _SHOCK_WAVE = "#06202a", ("#0c4147", "#11655a", "#23935c", "#6fcf52", "#d6ff7a")
_FAN_DEGREES = 7
_LARGEST_PLACE_UNITS = 140
_TINTS = {"back": _BACK, "exploding": "#ffb3a8", "defuse": "#c9f5c4", "nope": "#ffd9d2"}


def _draw_card(face: Face, size: tuple[int, int], faded: bool) -> pygame.Surface:
    edge, colour = max(1, size[0] // 40), STONE if faded else _TINTS.get(face.art, CREAM)
    image = pygame.Surface(size, pygame.SRCALPHA)
    sprites.rounded(image, image.get_rect(), INK, size[0] / 9)
    sprites.rounded(image, image.get_rect().inflate(-2 * edge, -2 * edge), colour, size[0] / 10)
    ink = WHITE if face.art == "back" else INK
    inner = image.get_rect().inflate(-4 * edge, -6 * edge)
    art, name, does = rows(inner, 3, 1.25 * bool(face.name), 1.5 * bool(face.does))
    drawing = sprites.drawing(face.art, min(art.size))
    image.blit(drawing, drawing.get_rect(center=art.center))
    for text, place, share in ((face.name, name, 5), (face.does, does, 8)):
        words = set_text(text, place.size, size[0] // share, ink, False, 3)
        image.blit(words, words.get_rect(center=place.center))
    if face.badge:
        badge = Rect(0, 0, size[0] * 0.36, size[0] * 0.3)
        sprites.rounded(image, badge, INK, size[0] / 9)
        words = set_text(face.badge, badge.inflate(-2 * edge, 0).size, size[0] // 4, GOLD, False, 1)
        image.blit(words, words.get_rect(center=badge.center))
    return image


# Two caches, so that the table's large cards do not push out those of the hands.
_card = cached(image_cache(megabytes=2))(_draw_card)
_hand_card = cached(image_cache(megabytes=2))(_draw_card)


@cached(image_cache(megabytes=2))
def _leaning_card(face: Face, size: tuple[int, int], faded: bool, degrees: int) -> pygame.Surface:
    return pygame.transform.rotozoom(_hand_card(face, size, faded), degrees, 1)


def _row(canvas: Canvas, cards: Cards, rect: Rect) -> None:
    faces = cards.faces

    def card_width(line_count: int) -> float:
        across = max(1, math.ceil(len(faces) / line_count))
        return min(rect.width / across, rect.height / line_count * _ASPECT)

    line_count = max((1, 2, 3), key=card_width)
    across = max(1, math.ceil(len(faces) / line_count))
    rect = fitted(rect, _ASPECT * across / line_count * 1.06)
    lines = rows(rect, *[1] * line_count, gap=6 * canvas.unit)
    size = fitted(columns(lines[0], *[1] * across, gap=6 * canvas.unit)[0], _ASPECT).size
    places = [place for line in lines for place in columns(line, *[1] * across)]
    for action, place in zip(cards.actions, places, strict=False):
        canvas.target(action, place)
    for face, place in zip(faces, places, strict=False):
        scale = 0.8 + 0.2 * ease(canvas.progress(0.2))
        canvas.place(canvas.image(_card, face, size, False), place.center, scale=scale)


@paint_picture.register
def _cards(cards: Cards, canvas: Canvas, body: Rect) -> None:
    single = len(cards.faces) == 1
    _row(canvas, cards, canvas.beside(body, 0.34, 76) if single else canvas.around(body, 52))


@paint_picture.register
def _table(table: Table, canvas: Canvas, body: Rect) -> None:
    if table.countdown_seconds:
        body, bar = rows(body, 14, 1, gap=6 * canvas.unit)
        canvas.plate(bar, canvas.palette.well, 8)
        # It tells the time, so it moves even with calm motion.
        left = 1 - (canvas.now - canvas.frame.picture_since) / table.countdown_seconds
        canvas.moving = left > 0
        canvas.plate(Rect(bar.topleft, (bar.width * max(0, left), bar.height)), _DANGER, 8)
    place = canvas.beside(body, 0.4, 72)
    if len(table.faces) == 1:
        _row(canvas, table, place)
        return
    # The card that has just been played is the larger, so that the room can read it.
    places = columns(fitted(place, _ASPECT * 1.66), 1, 1.6, gap=6 * canvas.unit)
    for face, half in zip(table.faces, places, strict=True):
        _row(canvas, Cards((face,)), half)


@paint_picture.register
def _hand(hand: Hand, canvas: Canvas, body: Rect) -> None:
    about, fans = rows(body, 1, 1.1, gap=4 * canvas.unit)
    canvas.pop(hand.faces[hand.chosen].art, fitted(canvas.beside(about, 0.24, 52)))
    lines = rows(fans, *[1] * (2 if canvas.upright and len(hand.faces) > 4 else 1))
    across, lift = math.ceil(len(hand.faces) / len(lines)), lines[0].height * 0.16
    # Side by side, never overlapping, so that no card's name is hidden.
    step = min(lines[0].height * 0.8 * _ASPECT, fans.width / (across + 0.1))
    size = round(step * 0.95), round(step * 0.95 / _ASPECT)
    for index in sorted(range(len(hand.faces)), key=lambda index: index == hand.chosen):
        line, off = lines[index // across], index % across - (across - 1) / 2
        lean, chosen = off / max(3, across / 2), index == hand.chosen
        x = round(line.centerx + off * step)
        y = round(line.centery + lift * (-0.6 if chosen else 0.1 + 0.5 * lean**2))
        canvas.target(hand.actions[index], Rect(x - step / 2, line.top, step, line.height))
        if chosen:
            ring = Rect(0, 0, *size).inflate(12 * canvas.unit, 12 * canvas.unit)
            ring.center = x, y
            canvas.plate(ring, canvas.palette.accent, 16)
        degrees = 0 if chosen else round(-lean * _FAN_DEGREES)
        card = hand.faces[index], size, not hand.playable[index]
        # A card that has only just been passed by the cursor stands straight for a frame.
        leaning = canvas.image(_leaning_card, *card, degrees) if degrees else None
        canvas.place(leaning or canvas.image(_hand_card, *card), (x, y))


@paint_picture.register
def _suspense(_: Suspense, canvas: Canvas, body: Rect) -> None:
    place = fitted(canvas.inset(canvas.beside(body, 0.4), 16), _ASPECT)
    rising = canvas.progress(1.4)
    shiver = math.sin(rising * 70) * 6 * rising if rising < 1 else 0
    image = canvas.image(_card, Face("back"), place.size, False)
    canvas.place(image, place.center, scale=0.7 + 0.3 * rising, degrees=shiver)


@paint_picture.register
def _kaboom(_: Kaboom, canvas: Canvas, body: Rect) -> None:
    risen, flown = ease(canvas.progress(0.45)), canvas.progress(1.8)
    cloud, words = canvas.split(body, 0.48)
    cloud = fitted(cloud)
    canvas.surface.fill(_NIGHT)
    for ring, colour in enumerate(_SHOCK_WAVE):
        reach = max(body.size) * (0.2 + 0.8 * risen + 0.2 * flown) * (1 - ring / len(_SHOCK_WAVE))
        wave = Rect(0, 0, 2 * reach, 1.1 * reach)
        wave.center = cloud.midbottom
        pygame.draw.ellipse(canvas.surface, colour, wave)
    for card in range(7):  # thrown out, and left lying
        way = (card - 3) / 3.3
        x = cloud.centerx + way * cloud.width * 0.62 * min(1, 1.4 * flown)
        y = cloud.bottom - cloud.height * (0.06 + (3.4 - card % 3 * 0.6) * flown * (1 - flown))
        back = _hand_card(Face("back"), (cloud.width // 7, cloud.width // 5), False)
        canvas.place(back, (round(x), round(y)), degrees=way * 420 * flown)
    canvas.art("smoke", cloud.move(0, cloud.height * (1 - risen) / 2), scale=max(0.05, risen))
    if faces := canvas.scene.faces:
        head = cloud.inflate(-0.5 * cloud.width, -0.5 * cloud.height)
        canvas.faces(faces, head.move(0, cloud.height * (0.3 - 0.48 * risen)))
    noise, lines = rows(words, 1.7, 1)
    image = canvas.lettering(canvas.scene.headline, noise, 150)
    canvas.place(image, noise.move(0, noise.height // 6).center, scale=max(0.05, risen))
    for line in canvas.scene.lines:
        canvas.text(line, lines, 44, anchor="midtop")


@paint_picture.register
def _placing(placing: Placing, canvas: Canvas, body: Rect) -> None:
    grid, count, gap = canvas.around(body, 46), len(placing.places), 5 * canvas.unit

    def smaller_side(line_count: int) -> float:
        return min(grid.width / math.ceil(count / line_count), grid.height / line_count)

    line_count = max(range(1, 10), key=smaller_side)
    across = math.ceil(count / line_count)
    side = min(smaller_side(line_count), _LARGEST_PLACE_UNITS * canvas.unit)
    width, height = min(grid.width, 1.3 * side * across), min(grid.height, 1.3 * side * line_count)
    grid = grid.inflate(width - grid.width, height - grid.height)
    cells = [c for line in rows(grid, *[1] * line_count) for c in columns(line, *[1] * across)]
    for index, (place, cell) in enumerate(zip(placing.places, cells, strict=False)):
        canvas.target(place.action, cell)
        plate, is_end = cell.inflate(-gap, -gap), index in (0, count - 1)
        colour = canvas.palette.accent if is_end else CREAM
        largest, margin = round(40 * canvas.unit), round(3 * canvas.unit)
        canvas.place(
            canvas.image(_empty_place, place.text, plate.size, colour, largest, margin),
            plate.center,
        )
        if place.marked:  # with the Minion in it, so that it is not told by color alone
            canvas.plate(plate, _DANGER, 10)
            art, words = rows(canvas.inset(plate, 3), 1.6, 1)
            canvas.art("exploding", fitted(art))
            canvas.text(place.text, words, 40, INK, most_lines=1)


@cached(image_cache(megabytes=1.2, fewest=60))
def _empty_place(
    text: str, size: tuple[int, int], colour: str, largest: int, margin: int
) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    sprites.rounded(image, image.get_rect(), colour, largest / 4)
    room = image.get_rect().inflate(-2 * margin, -2 * margin)
    words = set_text(text, room.size, largest, INK, False, 1)
    image.blit(words, words.get_rect(center=room.center))
    return image
