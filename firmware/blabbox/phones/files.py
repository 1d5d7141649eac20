"""The files that the pages load: their own files, and the box's art, type, colours and sounds."""

import io
import re
import wave
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from blabbox.audio import RATE_HERTZ
from blabbox.decks.cards import CardType, Category, Pair
from blabbox.play.spec import GameSpec
from blabbox.play.table import looks
from blabbox.system import fonts
from blabbox.system.i18n import N_, _, in_language, language, languages
from blabbox.ui import faces, music, palette, sounds, themes
from blabbox.ui.assets import art_files

_WEB = Path(__file__).with_name("web")
_PAGES = {"/": "index.html", "/watch": "watch.html"}
_HTML = "text/html; charset=utf-8"
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".wav": "audio/wav",
    ".ogg": "audio/ogg",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
}
SENTENCE = re.compile(r"\[\[(.+?)\]\]")
_EXAMPLES: dict[CardType | None, str] = {
    Category: N_("Things in a kitchen\nAnimals with stripes"),
    Pair: N_("Fire, Camp fire\nSnow, Snow ball"),
}


@dataclass(frozen=True)
class File:
    data: bytes | Path  # one that is large, and seldom asked for, is read each time
    content_type: str
    cacheable: bool = False
    in_own_language: bytes = b""  # a page, with its language selected in place of "As on the box"


def page_files(games: Sequence[GameSpec[Any]]) -> dict[tuple[str, str], File]:
    """Return every file by its path and language, which is "" for a file that has none.

    They are listed once, so that no request names a file.
    """
    faces.read_parts()
    paths = {f"/{path.name}": path for path in _WEB.iterdir() if path.suffix in _TYPES}
    paths |= {f"/art/{path.name}": path for path in art_files().values()}
    paths |= {"/toy.ttf": fonts.TOY_FACE, "/fallback.ttf": fonts.FALLBACK_FACE}
    heard = (*sounds.SHARED, *(sound for spec in games for sound in spec.sounds))
    pieces = music.MENU, music.AWARDS, *(spec.music for spec in games)
    audio = (*(sound.file for sound in heard), *(piece.file for piece in pieces))
    paths |= {f"/sounds/{file.name}": file for file in audio if file.is_file()}
    files = {
        (route, ""): File(
            path.read_bytes() if path.suffix in (".js", ".css", ".svg") else path,
            _TYPES[path.suffix],
            cacheable=path.suffix not in (".js", ".css"),
        )
        for route, path in paths.items()
    }
    for route, name in _PAGES.items():
        page = (_WEB / name).read_text(encoding="utf-8")
        for code in languages():
            with in_language(code):
                html = _filled_in(page, games)
            selected = html.replace(f'<option value="{code}"', f'<option selected value="{code}"')
            files[route, code] = File(html.encode(), _HTML, in_own_language=selected.encode())
    return {**files, ("/palette.css", ""): File(_palette_css().encode(), _TYPES[".css"])}


def face_file(route: str) -> File | None:
    """Return the player's face that this path names, if any. There are too many to keep."""
    with suppress(KeyError):
        if found := re.fullmatch(r"/art/(\w+\.\w+\.\w+)\.svg", route):
            return File(faces.face_svg(found[1]).encode(), _TYPES[".svg"], cacheable=True)
    return None


def _radio_buttons(group: str, labels: Mapping[str, str]) -> str:
    return "".join(
        f'<label><input type="radio" name="{group}" value="{value}">{escape(label)}</label>'
        for value, label in labels.items()
    )


def wav_file(samples: bytes) -> bytes:
    """Return a clip of the voice as a file that a browser can play."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(RATE_HERTZ)
        writer.writeframes(samples)
    return file.getvalue()


def _filled_in(page: str, games: Sequence[GameSpec[Any]]) -> str:
    """Translate the page's `[[sentences]]`, and add its choices of language and of game."""
    with_decks = [spec for spec in games if spec.card_type]
    choices = "".join(
        f'<label><input type="radio" name="game" value="{spec.name}" {"" if number else "checked"} '
        f'data-example="{escape(_(_EXAMPLES[spec.card_type]))}" data-art="{spec.icon}">'
        f"{escape(_(spec.title))}</label>"
        for number, spec in enumerate(with_decks)
    )
    options = "".join(
        f'<option value="{code}" lang="{code}">{escape(name)}</option>'
        for code, name in languages().items()
    )
    page = SENTENCE.sub(lambda found: escape(_(found[1])), page)
    page = page.replace("<!-- characters -->", _radio_buttons("character", looks.character_names()))
    page = page.replace("<!-- colours -->", _radio_buttons("colour", looks.colour_names()))
    page = page.replace('<html lang="en"', f'<html lang="{language()}"')
    return page.replace("<!-- games with decks -->", choices).replace("<!-- languages -->", options)


def _palette_css() -> str:
    plain = {name: getattr(palette, name.upper()) for name in ("ink", "cream", "gold", "stone")}
    buttons = {button.value: colour for button, colour in palette.BUTTONS.items()}
    plain |= {f"player-{name}": colour for name, colour in palette.PLAYER_COLOURS.items()}
    box = asdict(themes.BOX)  # until the page is sent a theme
    del box["backdrop"]  # no colour: the style sheet draws it
    variables = " ".join(f"--{name}: {value};" for name, value in (plain | buttons | box).items())
    return f":root {{ {variables} }}"
