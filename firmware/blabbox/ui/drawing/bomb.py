"""The bomb and its bang. They move by the time that has passed, never by what is left."""

import math
import random

from blabbox.system.sdl import pygame
from blabbox.ui.drawing import sprites
from blabbox.ui.drawing.canvas import Canvas, Rect, ease, fitted, paint_picture
from blabbox.ui.palette import CREAM, GOLD, INK, ORANGE, WHITE
from blabbox.ui.pictures import Blast, Bomb

_CORD_END = pygame.Vector2(168, 26) / 200  # in the drawing
_SPARK_SECONDS = 0.45
_WORRIED_AFTER_SECONDS = 10


def paint_bomb(canvas: Canvas, rect: Rect, seconds_lit: float) -> None:
    """Draw the burning bomb. It is given its time, since it burns on across pictures."""
    rect = fitted(rect)
    tremble = min(1, seconds_lit / 30) * math.sin(seconds_lit * 31) * 0.012
    hop = abs(math.sin(seconds_lit * 5)) * 0.025
    rect.move_ip(tremble * rect.width, -hop * rect.height)
    canvas.art("bomb-worried" if seconds_lit > _WORRIED_AFTER_SECONDS else "bomb", rect)
    tip = rect.topleft + _CORD_END * rect.width
    for spark in range(14):
        born, life = divmod(seconds_lit / _SPARK_SECONDS + spark / 14, 1)
        way = pygame.Vector2(rect.width * 0.17, 0).rotate(spark * 137.5 + born * 71)
        at = tip + way * life + (0, rect.width * 0.05 * life**2)
        canvas.dot((at.x, at.y), rect.width * 0.02 * (1.1 - life), (GOLD, ORANGE, CREAM)[spark % 3])
    star = fitted(Rect(0, 0, rect.width // 5, rect.width // 5))
    star.center = round(tip.x), round(tip.y)
    canvas.art("blast", star, degrees=seconds_lit * 140)


@paint_picture.register
def _bomb(bomb: Bomb, canvas: Canvas, body: Rect) -> None:
    if bomb.lit:
        paint_bomb(canvas, canvas.inset(fitted(canvas.beside(body, 0.46, 104)), 6), canvas.age())
    else:
        canvas.feature("bomb", body, 0.46, 104)


@paint_picture.register
def _blast(_: Blast, canvas: Canvas, body: Rect) -> None:
    surface, scene = canvas.surface, canvas.scene
    surface.fill("#d92b3a")
    grown, flown = ease(canvas.progress(0.3)), canvas.progress(1.6)
    shake = (1 - flown) ** 2 * 14 * canvas.unit
    x = body.centerx + round(math.sin(flown * 61) * shake)
    y = body.centery + round(math.cos(flown * 47) * shake)
    reach = pygame.Vector2(surface.get_size()) * (0.2 + 0.8 * grown)
    chance = random.Random(5)
    for colour, size in ((ORANGE, 0.72), (INK, 0.535), (GOLD, 0.52)):
        chance.seed(5 if colour == ORANGE else 8)
        corners = []
        for corner in range(36):
            length = size * (chance.uniform(0.85, 1.1) if corner % 2 else 0.7)
            way = pygame.Vector2(length, 0).rotate(corner * 10 + 4)
            corners.append((x + way.x * reach.x, y + way.y * reach.y))
        canvas.polygon(corners, colour, smooth=flown == 1)  # nobody sees an edge that shakes
    if flown < 1:
        for piece in range(24):
            way = pygame.Vector2(0.38 + chance.uniform(0.1, 0.9) * flown, 0).rotate(piece * 47)
            at = x + way.x * reach.x, y + way.y * reach.y
            canvas.dot(at, (6 + piece % 3 * 4) * canvas.unit, (WHITE, INK)[piece % 2])
    words = body.inflate(-0.26 * body.width, -0.2 * body.height)
    if scene.faces:
        faces, words = canvas.split(body.inflate(-0.18 * body.width, -0.16 * body.height), 0.36)
        canvas.faces(scene.faces, faces.move(x - body.centerx, y - body.centery))
    image = canvas.lettering(scene.headline, words.inflate(0, -0.38 * words.height), 150, INK)
    lift = round(22 * canvas.unit * len(scene.lines))
    middle = words.centerx + x - body.centerx, words.centery + y - body.centery - lift
    canvas.place(image, middle, scale=max(0.05, grown))
    top = words.centery - lift + image.get_height() // 2
    for line in scene.lines:
        place = Rect(0, top, words.width * 0.85, 48 * canvas.unit)
        place.centerx = words.centerx
        top = canvas.text(line, place, 38, INK).bottom
    if scene.seats and flown < 1:  # the token that it cost
        side = round(90 * canvas.unit)
        at_token = (
            round(x + (0.34 + flown / 4) * reach.x),
            round(y + (0.2 - flown**2 / 2) * reach.y),
        )
        canvas.place(canvas.image(*sprites.maker_of("token", side)), at_token, degrees=flown * 720)
