"""Sets text as large as fits its box, so that nothing is ever clipped."""

import string
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from cachetools import cached

from blabbox.system.fonts import FALLBACK_FACE, TOY_FACE
from blabbox.system.sdl import pygame
from blabbox.ui.drawing.image_cache import image_cache
from blabbox.ui.palette import INK

_TOY, _FALLBACK = str(TOY_FACE), str(FALLBACK_FACE)  # in every key, and a Path hashes slowly
# In steps, so that neighbouring texts mostly share a size.
_SIZES = tuple(sorted({round(7 * 1.11**step) for step in range(38)}, reverse=True))
_MEASURED_AT = 64
_LEADING = 1.12
_NO_BREAK = "\N{NO-BREAK SPACE}"
_COMMON_LETTERS = string.ascii_letters + string.digits + " !?.,:'-+%×–−·&"
_LARGEST_ALPHABET = 110  # pixels; the whole of a larger one takes too much memory


@lru_cache(maxsize=len(_SIZES) + 6)  # each is an open file and a cache of glyphs
def _font(face: str, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(face, size)


@lru_cache(maxsize=1024)
def _toy_face_has(character: str) -> bool:
    # A missing glyph is None in some versions of pygame, and an empty box in others.
    metrics = _font(_TOY, _MEASURED_AT).metrics(character)[0]
    return character.isascii() or (metrics is not None and any(metrics[:4]))


class _LetterWidths(dict[str, int]):
    """Each letter's width. Adding them up is far quicker than asking the font about a word."""

    def __init__(self, face: str) -> None:
        self._face = face

    def __missing__(self, letter: str) -> int:
        width = self[letter] = _font(self._face, _MEASURED_AT).size(letter)[0]
        return width

    def of(self, word: str) -> int:
        return sum(map(self.__getitem__, word))


_letter_widths = lru_cache(maxsize=2)(_LetterWidths)


def common_sizes(unit: float) -> list[int]:
    """Return the sizes that most text is set in, where a unit is so many pixels."""
    return [size for size in _SIZES if 11 * unit <= size <= 170 * unit]


def prepare_letters(size: int) -> None:
    """Fill the font's own cache: drawing a letter for the first time is most of a text's cost."""
    letters = _COMMON_LETTERS if size <= _LARGEST_ALPHABET else "0:"
    _font(_TOY, size).render(letters, True, INK)
    _letter_widths(_TOY).of(_COMMON_LETTERS)


class _Layout(NamedTuple):
    face: str
    size: int
    lines: tuple[str, ...]


def set_text(
    text: str, box: tuple[int, int], largest: int, colour: str, shadow: bool, most_lines: int
) -> pygame.Surface:
    """Return the text, centred line by line, on a surface that is no larger than `box`."""
    if (layout := _lay_out(text, box, largest, most_lines)) is None:
        return pygame.Surface((0, 0))
    image = (_headline if shadow else _label)(layout, colour)
    width, height = image.get_size()
    if width <= box[0] and height <= box[1]:
        return image
    # Hinting makes a line a little wider than its estimate, and the smallest size may not fit.
    scale = min(box[0] / width, box[1] / height)
    return _shrunk(image, (max(1, int(width * scale)), max(1, int(height * scale))))


_shrunk = lru_cache(maxsize=4)(pygame.transform.smoothscale)


@lru_cache(maxsize=512)
def _lay_out(text: str, box: tuple[int, int], largest: int, most_lines: int) -> _Layout | None:
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c == _NO_BREAK else " " for c in text)
    # The toy face lacks the no-break space, so a plain one stands for it inside a word.
    words = [word.replace(_NO_BREAK, " ") for word in text.split(" ") if word.strip()]
    if not words or min(box) < 1:
        return None
    face = _TOY if text.isascii() or all(map(_toy_face_has, "".join(words))) else _FALLBACK
    size, lines = _fit(words, face, box, largest, most_lines)
    return _Layout(face, size, tuple(lines))


# Two caches, so that a few headlines do not push out the labels, which come back far more often.
@cached(image_cache(megabytes=2.5))
def _label(layout: _Layout, colour: str) -> pygame.Surface:
    return _set_lines(layout, colour, drop=0)


@cached(image_cache(megabytes=1, fewest=6))
def _headline(layout: _Layout, colour: str) -> pygame.Surface:
    return _set_lines(layout, colour, drop=max(1, layout.size // 16))


def _set_lines(layout: _Layout, colour: str, drop: int) -> pygame.Surface:
    """Render the lines, with any shadow `drop` pixels below them."""
    font, lines, step = _font(layout.face, layout.size), layout.lines, round(layout.size * _LEADING)
    height = step * (len(lines) - 1) + font.get_height() + drop
    surface = None
    # Without shadows there is one color, and keeping the greater is quicker than blending.
    blend = 0 if drop else pygame.BLEND_RGBA_MAX
    # One image at a time, since memory that is new to the process costs more than the drawing.
    for row, line in enumerate(lines):
        for ink, down in ((INK, drop), (colour, 0))[not drop :]:
            with suppress(pygame.error):  # only marks that have no width, which SDL refuses to set
                image = font.render(line, True, ink)
                if image.get_height() == height:
                    return image
                if surface is None:
                    width = max(font.size(one)[0] for one in lines)
                    surface = pygame.Surface((width, height), pygame.SRCALPHA)
                place = (surface.get_width() - image.get_width()) // 2, row * step + down
                surface.blit(image, place, special_flags=blend)
                del image
    return surface or pygame.Surface((1, height), pygame.SRCALPHA)


def _fit(
    words: list[str], face: str, box: tuple[int, int], largest: int, most_lines: int
) -> tuple[int, list[str]]:
    # A word without end is broken, before it shrinks the rest to dust.
    if most_lines > 1 and max(map(len, words)) > 24:
        words = [word[at : at + 24] for word in words for at in range(0, len(word), 24)]
    letters = _letter_widths(face)
    widths, space = [letters.of(word) for word in words], letters[" "]
    widest = max(widths)
    largest = max(_SIZES[-1], min(largest, int(box[1] / 1.25)))
    whole = sum(widths) + space * (len(widths) - 1)
    for size in _sizes_from(largest):
        room = box[0] * _MEASURED_AT / size
        if whole <= room:
            return size, [" ".join(words)]
        one_line = most_lines == 1 or size * (_LEADING + 1.25) > box[1]
        if (one_line or room < widest) and size > _SIZES[-1]:
            continue
        lines = _wrap(widths, space, room)
        tall = size * (_LEADING * (len(lines) - 1) + 1.25)
        if len(lines) <= most_lines and tall <= box[1]:
            break
    # The narrowest measure that needs no more lines: it leaves no word alone on the last.
    while len(lines) > 1 and len(tighter := _wrap(widths, space, room * 0.95)) == len(lines):
        lines, room = tighter, room * 0.95
        if room < widest:
            break
    return size, [" ".join(words[index] for index in line) for line in lines]


@lru_cache(maxsize=256)
def _sizes_from(largest: int) -> list[int]:
    return [size for size in _SIZES if size <= largest]


def _wrap(widths: list[int], space: int, room: float) -> list[list[int]]:
    lines: list[list[int]] = []
    used = 0
    for index, width in enumerate(widths):
        if lines and used + space + width <= room:
            lines[-1].append(index)
            used += space + width
        else:
            lines.append([index])
            used = width
    return lines
