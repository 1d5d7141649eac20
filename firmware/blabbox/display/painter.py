"""Draws a frame: the bar, the name plates, the picture with its words, and the button strip."""

from functools import cache, lru_cache, partial

from blabbox.display import plates
from blabbox.display.faults import PaintFaults
from blabbox.display.rotation import turned, upright_size
from blabbox.system.sdl import pygame
from blabbox.ui.assets import add_painters, import_painters
from blabbox.ui.drawing import sprites
from blabbox.ui.drawing.backdrops import backdrop
from blabbox.ui.drawing.canvas import Canvas, Rect, columns, paint_picture, paint_words, rows
from blabbox.ui.drawing.stickers import paint_stickers
from blabbox.ui.inputs import Button
from blabbox.ui.palette import BUTTONS, CREAM, INK
from blabbox.ui.scenes import Frame

for _module in ("painters", "tiles", "keys", "bomb", "hourglass", "example"):
    add_painters(f"blabbox.ui.drawing.{_module}")

_BAR_UNITS = 42
_DIMMED = (70, 70, 70)
_PRESS_SECONDS = 0.15


def paint(
    surface: pygame.Surface,
    frame: Frame,
    now: float,
    faults: PaintFaults | None = None,
    last: Canvas | None = None,
) -> Canvas:
    """Draw a frame on the whole surface.

    If a painter raises, `faults` records it and the scene is drawn in words alone. Without
    `faults`, the exception is passed on. After a `last` frame of another scene it is hurried.
    """
    canvas = Canvas(surface, frame, now, after=last.scene if last else None)
    if faults is None:
        import_painters()
        return _paint(canvas, with_art=True)
    # A module that fails is not tried again, and those after it are still wanted.
    while not faults.attempt("a module of painters", import_painters):
        pass
    what = f"the {type(frame.scene.picture).__name__} picture"
    if faults.attempt(what, lambda: _paint(canvas, with_art=True)):
        return canvas
    surface.set_clip(None)
    return _paint(Canvas(surface, frame, now), with_art=False)


def draw_off_screen(
    frame: Frame, now: float, size: tuple[int, int], rotate: int = 0
) -> pygame.Surface:
    """Return the picture that a screen of this size would be sent."""
    surface = pygame.Surface(upright_size(size, rotate))
    paint(surface, frame, now, PaintFaults())
    return turned(surface, rotate)


def button_places(canvas: Canvas) -> dict[Button, Rect]:
    """Return where each button can be touched, which includes its gaps and margins."""
    return dict(zip(Button, columns(_strip(canvas), 1, 1, 1, 1), strict=True))


def _paint(canvas: Canvas, with_art: bool) -> Canvas:
    surface, frame, scene = canvas.surface, canvas.frame, canvas.scene
    strip = _strip(canvas)
    body = Rect(0, 0, strip.width, strip.top)

    def take(units: float) -> Rect:
        band = Rect(body.topleft, (body.width, round(units * canvas.unit)))
        body.top, body.height = band.bottom, body.height - band.height
        return band

    bar = take(_BAR_UNITS) if scene.title or scene.corner else None
    seat_rows = plates.row_count(len(scene.seats), canvas.upright)
    seats = take(plates.ROW_UNITS * seat_rows) if scene.seats else None
    down = frame.pressed if canvas.progress(_PRESS_SECONDS, since=frame.pressed_at) < 1 else None

    behind = body.union(seats) if seats else body
    surface.blit(backdrop(scene.theme, surface.get_size()), behind, behind)
    if bar:
        canvas.keep("bar", bar, (scene.title, scene.corner), partial(_paint_bar, canvas, bar))
    if seats:
        plates.paint_plates(canvas, canvas.inset(seats, 6, 0), with_art)
    _paint_strip(canvas, strip, down)
    surface.set_clip(body)  # an explosion would reach further
    (paint_picture if with_art else paint_words)(scene.picture, canvas, canvas.inset(body, 18, 10))
    surface.set_clip(None)
    paint_stickers(canvas, body, with_art)
    if scene.notice:  # over the bar, so that nothing moves under a finger
        notice = Rect(0, 0, strip.width, round(_BAR_UNITS * canvas.unit))
        surface.fill(CREAM, notice)
        canvas.text(scene.notice, canvas.inset(notice, 12, 1), 26, INK)
    if frame.dimmed:
        surface.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
    return canvas


def _strip(canvas: Canvas) -> Rect:
    width, height = canvas.surface.get_size()
    tall = round((96 if canvas.upright else 70) * canvas.unit)
    return Rect(0, height - tall, width, tall)


def _paint_bar(canvas: Canvas, bar: Rect) -> None:
    scene, palette = canvas.scene, canvas.palette
    canvas.surface.fill(palette.well, bar)
    shares = len(scene.title) + 1, len(scene.corner) + 1
    left, right = columns(canvas.inset(bar, 16, 3), *shares, gap=16 * canvas.unit)
    canvas.text(scene.title, left, 27, palette.accent, anchor="midleft", most_lines=1)
    canvas.text(scene.corner, right, 24, palette.soft, anchor="midright", most_lines=1)


def _paint_strip(canvas: Canvas, strip: Rect, pressed: Button | None) -> None:
    labels = dict(canvas.scene.buttons)
    canvas.surface.fill(canvas.palette.well, strip)
    places = columns(canvas.inset(strip, 8, 7), 1, 1, 1, 1, gap=8 * canvas.unit)
    for button, place in zip(Button, places, strict=True):
        label, down = labels.get(button), button is pressed
        draw = partial(_paint_button, canvas, button, place, label, down)
        canvas.keep(button, place, (label, down), draw)


def _paint_button(
    canvas: Canvas, button: Button, place: Rect, label: str | None, down: bool
) -> None:
    if label is None:
        radius = (16 if down else 11) * canvas.unit
        canvas.shape(button, place.center, radius, _shade(BUTTONS[button], 0.5))
        return
    image, words = _blank_button(button, place.size, down, canvas.unit, canvas.upright)
    canvas.surface.blit(image, place)
    canvas.text(label, words.move(place.topleft), 30, INK, most_lines=2, narrowest=0.9)


@lru_cache(maxsize=2 * len(Button))
def _blank_button(
    button: Button, size: tuple[int, int], down: bool, unit: float, upright: bool
) -> tuple[pygame.Surface, Rect]:
    """Return a button with its shape, and the place on it for a label."""
    image, colour, lift = pygame.Surface(size, pygame.SRCALPHA), BUTTONS[button], round(5 * unit)
    cap = Rect(0, 0, size[0], size[1] - lift)
    sprites.rounded(image, cap.move(0, lift), _shade(colour, 0.4), 16 * unit)
    cap.move_ip(0, lift * down)
    sprites.rounded(image, cap, colour, 16 * unit)
    inner = cap.inflate(-2 * round(5 * unit), -2 * round(2 * unit))
    if upright:  # too narrow to have them side by side
        mark, words = rows(inner, 1, 2.2)
    else:
        mark, words = columns(inner, 30 * unit, inner.width - 30 * unit)
    shape = sprites.shape(button, max(2, round(11 * unit)), INK)
    image.blit(shape, shape.get_rect(center=mark.center))
    return image, words


@cache
def _shade(colour: str, darker: float) -> str:
    shade = pygame.Color(colour).lerp(INK, darker)
    return f"#{shade.r:02x}{shade.g:02x}{shade.b:02x}"
