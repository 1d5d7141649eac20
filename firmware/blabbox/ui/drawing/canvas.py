"""What a painter draws with: one frame's surface, palette, scale and time."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, singledispatch
from itertools import groupby

from blabbox.system.sdl import pygame
from blabbox.ui.drawing import sprites
from blabbox.ui.drawing.image_cache import ImageMaker
from blabbox.ui.drawing.lettering import set_text
from blabbox.ui.faces import is_face
from blabbox.ui.inputs import Button
from blabbox.ui.palette import INK, WHITE
from blabbox.ui.pictures import Letters, Rows
from blabbox.ui.scenes import Frame, Picture, Scene

Rect = pygame.Rect

_PARAGRAPH_CHARACTERS = 70
_MOST_PLAIN_LINES = 5
_MOST_FACES = 9

# For each name given to `Canvas.keep`: what was drawn last, and its pixels.
_kept: dict[str, tuple[object, pygame.Surface]] = {}


def columns(rect: Rect, *shares: float, gap: float = 0) -> list[Rect]:
    """Cut a rectangle from left to right, in these proportions."""
    left, top, width, height = rect
    return [Rect(left + at, top, size, height) for at, size in _spans(width, shares, gap)]


def rows(rect: Rect, *shares: float, gap: float = 0) -> list[Rect]:
    """Cut a rectangle from top to bottom, in these proportions."""
    left, top, width, height = rect
    return [Rect(left, top + at, width, size) for at, size in _spans(height, shares, gap)]


@lru_cache(maxsize=256)
def _spans(length: int, shares: tuple[float, ...], gap: float) -> list[tuple[int, int]]:
    """Return each part's offset and length."""
    scale, at, spans = (length - gap * (len(shares) - 1)) / (sum(shares) or 1), 0.0, []
    for share in shares:
        spans.append((round(at), round(share * scale)))
        at += share * scale + gap
    return spans


def fitted(rect: Rect, aspect: float = 1) -> Rect:
    """Return the largest rectangle of this aspect ratio, centred in another."""
    width = min(rect.width, rect.height * aspect)
    inner = Rect(0, 0, round(width), round(width / aspect))
    inner.center = rect.center
    return inner


def ease(progress: float) -> float:
    """Ease a progress of 0 to 1, with a small bounce at the end."""
    return 1 + 2.7 * (progress - 1) ** 3 + 1.7 * (progress - 1) ** 2


class Canvas:
    """A frame's surface. A unit is a pixel at 800 by 480, and scales with the display."""

    def __init__(
        self, surface: pygame.Surface, frame: Frame, now: float, after: Scene | None = None
    ) -> None:
        """A frame `after` another scene is hurried: what is not ready waits for the next."""
        self._hurried = after is not None and after != frame.scene
        self._arriving = after is not None and after.name != frame.scene.name
        self.surface, self.frame, self.scene, self.now = surface, frame, frame.scene, now
        self.palette = frame.scene.theme
        width, height = surface.get_size()
        self.upright = height > width
        self.unit = (
            min(width / 540, height / 860) if self.upright else min(width / 760, height / 480)
        )
        self.still = frame.calm or frame.dimmed
        self.targets: dict[str, Rect] = {}  # by the id of the action that a touch chooses
        self.row_height = 0  # of a list that scrolls: a drag this long moves it by a row
        self.moving = False  # a painter has asked for another frame
        self.face_sides: set[int] = set()  # of the plates' faces, for warming up

    def target(self, action_id: str, place: Rect) -> None:
        """Say where one of the scene's targets is. Call it in every frame, not in a kept part."""
        if action_id:
            self.targets[action_id] = place

    def progress(self, seconds: float, since: float | None = None) -> float:
        """Return 0 rising to 1 over the picture's first seconds, or 1 with calm motion."""
        age = self.now - (self.frame.picture_since if since is None else since)
        if self.still or age >= seconds:
            return 1
        self.moving = True
        return max(0, age / seconds)

    def age(self) -> float:
        """Return the seconds since the picture appeared, or 0 with calm motion."""
        if self.still:
            return 0
        self.moving = True
        return max(0, self.now - self.frame.picture_since)

    def keep(self, name: str, rect: Rect, content: object, draw: Callable[[], object]) -> None:
        """Draw a part that stands still, or copy it from the last frame if its content is equal."""
        rect = rect.clip(self.surface.get_rect())
        key = content, tuple(rect), self.scene.theme, self.surface.get_size()
        last_key, pixels = _kept.get(name, (None, None))
        if pixels and last_key == key:
            self.surface.blit(pixels, rect)
            return
        draw()
        if self._hurried:  # it may lack a picture, and the copy can wait
            return
        # The old pixels' memory is used again: asking for more costs as much as the copy.
        if pixels and pixels.get_size() == rect.size:
            pixels.blit(self.surface, (0, 0), rect)
        else:
            pixels = self.surface.subsurface(rect).copy()
        _kept[name] = key, pixels

    def inset(self, rect: Rect, across: float, down: float | None = None) -> Rect:
        down = across if down is None else down
        return rect.inflate(-2 * round(across * self.unit), -2 * round(down * self.unit))

    def lettering(
        self,
        text: str,
        rect: Rect,
        size: float,
        colour: str = WHITE,
        most_lines: int = 8,
        narrowest: float = 1,
    ) -> pygame.Surface:
        """Return text that fits a box. It is squeezed, down to `narrowest`, before it shrinks."""
        largest, box = round(size * self.unit), (round(rect.width / narrowest), rect.height)
        image = set_text(text, box, largest, colour, colour != INK and size > 40, most_lines)
        if image.get_width() > rect.width > 0:
            return pygame.transform.smoothscale(image, (rect.width, image.get_height()))
        return image

    def text(
        self,
        text: str,
        rect: Rect,
        size: float,
        colour: str = WHITE,
        *,
        anchor: str = "center",
        most_lines: int = 8,
        narrowest: float = 1,
    ) -> Rect:
        image = self.lettering(text, rect, size, colour, most_lines, narrowest)
        place = image.get_rect(**{anchor: getattr(rect, anchor)})
        self.surface.blit(image, place)
        return place

    def plate(self, rect: Rect, colour: str, radius: float = 14, outline: float = 0) -> None:
        if outline:
            sprites.rounded(self.surface, rect, INK, radius * self.unit)
            rect, radius = self.inset(rect, outline), radius - outline
        sprites.rounded(self.surface, rect, colour, radius * self.unit)

    def dot(self, centre: tuple[float, float], radius: float, colour: str) -> None:
        """Draw a disc. The radius is in pixels."""
        image = sprites.disc(max(1, round(radius)), colour)
        self.surface.blit(image, image.get_rect(center=(round(centre[0]), round(centre[1]))))

    def shape(
        self, button: Button, centre: tuple[float, float], radius: float, colour: str
    ) -> None:
        """Draw a button's square, triangle, diamond or circle. The radius is in pixels."""
        image = sprites.shape(button, max(2, round(radius)), colour)
        self.surface.blit(image, image.get_rect(center=(round(centre[0]), round(centre[1]))))

    def polygon(self, corners: list[tuple[float, float]], colour: str, smooth: bool = True) -> None:
        """Fill a polygon. A smooth edge costs more than that, so on a new screen it waits."""
        pygame.draw.polygon(self.surface, colour, corners)
        if smooth and self._arriving:
            self.moving = True
        elif smooth:
            pygame.draw.aalines(self.surface, colour, True, corners)

    def image(self, make: ImageMaker, *arguments: Hashable) -> pygame.Surface | None:
        """Return a cached function's image, or None if a hurried frame would have to make it."""
        if self._hurried and arguments not in make.cache:
            self.moving = True
            return None
        return make(*arguments)

    def art(self, name: str, rect: Rect, *, scale: float = 1, degrees: float = 0) -> None:
        image = self.image(*sprites.maker_of(name, min(rect.size)))
        self.place(image, rect.center, scale=scale, degrees=degrees)

    def place(
        self,
        image: pygame.Surface | None,
        at: tuple[int, int],
        *,
        scale: float = 1,
        degrees: float = 0,
    ) -> None:
        if image is None:
            return
        if scale != 1:
            size = (max(1, round(side * scale)) for side in image.get_size())
            image = pygame.transform.scale(image, tuple(size))
        if degrees:
            image = pygame.transform.rotate(image, degrees)
        self.surface.blit(image, image.get_rect(center=at))

    def pop(self, name: str, rect: Rect) -> None:
        """Show a drawing, which springs into its place."""
        if is_face(name):
            self.faces((name,), rect)
            return
        side, grown = min(rect.size), self.progress(0.25)
        if sprites.READY_SIDE < side < 1.25 * sprites.READY_SIDE:
            side = sprites.READY_SIDE  # near enough, and it need not be drawn again
        # While it moves it is scaled roughly anyway, so the smooth copy can wait.
        rough = grown < 1 and side < sprites.READY_SIDE
        image = self.image(*sprites.maker_of(name, sprites.READY_SIDE if rough else side))
        scale = (0.7 + 0.3 * ease(grown)) * (side / sprites.READY_SIDE if rough else 1)
        self.place(image, rect.center, scale=scale)

    def faces(self, faces: Sequence[str], rect: Rect, since: float | None = None) -> None:
        """Show players' faces in a huddle."""
        faces = faces[:_MOST_FACES]

        def side_with(across: int) -> int:
            return min(rect.width // across, rect.height // math.ceil(len(faces) / across))

        across = max(range(1, len(faces) + 1), key=side_with)
        side, down = side_with(across), math.ceil(len(faces) / across)
        scale = 0.4 + 0.6 * ease(self.progress(0.3, since))
        for at, face in enumerate(faces):
            line, column = divmod(at, across)
            in_line = min(across, len(faces) - line * across)
            x = rect.centerx + round((column - (in_line - 1) / 2) * side)
            y = rect.centery + round((line - (down - 1) / 2) * side)
            self.place(self.image(*sprites.maker_of(face, side)), (x, y), scale=scale)

    def feature(self, art: str, body: Rect, share: float, size: float = 92) -> None:
        """Set the words beside a drawing, or beside the scene's faces with the drawing in hand."""
        picture, words = self.split(body, share)
        self.words(words, size, with_faces=False)
        if not self.scene.faces:
            self.pop(art, fitted(picture))
            return
        whole = fitted(picture, 1.2)
        alone = len(self.scene.faces) == 1
        faces = Rect(whole.topleft, (whole.width * (0.8 if alone else 1), whole.height * 0.9))
        self.faces(self.scene.faces, faces)
        prop = Rect(0, 0, *[whole.height * (0.58 if alone else 0.42)] * 2)
        prop.bottomright = whole.bottomright
        self.pop(art, prop)

    def words(self, rect: Rect, size: float = 92, with_faces: bool = True) -> None:
        """Draw the scene's faces and headline, with the lines under them, as one centred block."""
        scene, gap = self.scene, round(8 * self.unit)
        paragraph = any(len(line) > _PARAGRAPH_CHARACTERS for line in scene.lines[:1])
        share = 0.72 / len(scene.lines) if paragraph else 0.45 / max(1.4, len(scene.lines))
        line_box = Rect(0, 0, rect.width, rect.height * share - gap)
        images = [self.lettering(line, line_box, 32, self.palette.soft) for line in scene.lines]
        left = rect.height - sum(image.get_height() + gap for image in images)
        side = min(left, round(rect.width * 0.34)) if with_faces and scene.faces else 0
        indent = side and side + gap
        headline = self.lettering(scene.headline, Rect(0, 0, rect.width - indent, left), size)
        block = Rect(0, 0, indent + headline.get_width(), max(side, headline.get_height()))
        block.midtop = rect.centerx, rect.top + (left - block.height) // 2
        if side:
            self.faces(scene.faces, Rect(block.topleft, (side, block.height)))
        self.surface.blit(headline, headline.get_rect(midright=block.midright))
        top = block.bottom + gap
        for image in images:
            self.surface.blit(image, image.get_rect(midtop=(rect.centerx, top)))
            top += image.get_height() + gap

    def split(self, rect: Rect, first: float) -> list[Rect]:
        """Cut a rectangle in two: side by side, or one above the other on an upright display."""
        return (rows if self.upright else columns)(rect, first, 1 - first, gap=16 * self.unit)

    def beside(self, body: Rect, share: float = 0.4, size: float = 92) -> Rect:
        """Set the words beside the picture, and return the picture's place."""
        picture, words = self.split(body, share)
        self.words(words, size)
        return picture

    def around(self, body: Rect, headline_units: float = 62) -> Rect:
        """Set the headline above the picture and the lines below it, and return its place."""
        body = body.copy()
        grow = 1.8 if self.upright else 1  # narrower, so the words need more lines
        if self.scene.headline:
            top = Rect(body.topleft, (body.width, math.ceil(headline_units * grow * self.unit)))
            self.text(self.scene.headline, top, headline_units)
            body.top, body.height = top.bottom, body.height - top.height
        for line in reversed(self.scene.lines):
            height = math.ceil(34 * grow * self.unit)
            body.height -= height
            self.text(line, Rect(body.bottomleft, (body.width, height)), 27, self.palette.soft)
        return self.inset(body, 0, 4)


def paint_words(picture: Picture, canvas: Canvas, body: Rect, with_faces: bool = False) -> None:
    """Fill the body with the scene's words and the picture's, and use no drawing."""
    lines = [text for text in picture.texts() if text]
    if isinstance(picture, Rows):
        lines = [" ".join(row) for row in picture.rows]
        lines = [f"> {line} <" if at == picture.selected else line for at, line in enumerate(lines)]
    elif isinstance(picture, Letters):
        keys = (*picture.keys, picture.erase)
        groups = groupby(keys, lambda key: key.button)
        lines = [f"{picture.spelled}_", *(" ".join(k.text for k in group) for _, group in groups)]
    elif len(lines) > _MOST_PLAIN_LINES:
        lines = [" · ".join(lines)]
    if not lines:
        canvas.words(body, with_faces=with_faces)
        return
    body = canvas.around(body, 50)
    places = rows(body, *[1] * len(lines))
    for line, place in zip(lines, places, strict=True):
        canvas.text(line, place, 48)
    if isinstance(picture, Rows):
        for row, place in zip(picture.in_view, places, strict=True):
            canvas.target(row.action, place)


@singledispatch
def paint_picture(picture: Picture, canvas: Canvas, body: Rect) -> None:
    """Fill the body with the picture and the scene's words. Each kind registers its own."""
    paint_words(picture, canvas, body, with_faces=True)
