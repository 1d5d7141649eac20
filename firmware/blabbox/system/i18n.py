"""Translation, by gettext.

Mark whole sentences, with named fields: `_("{name} wins!").format(name=name)`. Call `_` when the
text is about to be shown, never at import. Mark a constant with `N_`, and pass it to `_` later.
A phone may have another language than the box, so keep a `Phrase` or a function, never their text.
"""

import gettext
import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

log = logging.getLogger(__name__)

ENGLISH = "en"
LOCALES = Path(__file__).parents[1] / "locales"  # CODE.po, for each language but English

_box_language = ENGLISH
_override: ContextVar[str | None] = ContextVar("language", default=None)


def N_(message: str) -> str:
    """Mark a message for translation, and leave it as it is for now."""
    return message


# Translators: the name of your language, in that language.
_OWN_NAME = N_("English")


@cache
def translations(code: str) -> gettext.NullTranslations:
    """A language's catalogue. The first call reads it from disk; a bad one gives English."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    try:
        import polib  # here, to keep it out of the box's start

        catalog = polib.pofile((LOCALES / f"{code}.po").read_text(encoding="utf-8"))
        return gettext.GNUTranslations(io.BytesIO(catalog.to_binary()))
    except Exception as error:
        log.warning("the language %r cannot be read, so English is used: %s", code, error)
        return gettext.NullTranslations()


@cache
def language_codes() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po"))


def languages() -> dict[str, str]:
    """Each language's own name, by its code. The first call reads them all from disk."""
    return {code: translations(code).gettext(_OWN_NAME) for code in language_codes()}


def language() -> str:
    """The code of the language that `_` gives now."""
    return _override.get() or _box_language


def box_language() -> str:
    """The code of the box's own language, even inside `in_language`."""
    return _box_language


def set_language(code: str) -> None:
    """Make this the box's language."""
    global _box_language
    translations(code)
    _box_language = code


@contextmanager
def in_language(code: str | None) -> Iterator[None]:
    """Use another language than the box's for a while, as for one phone. None keeps the box's.

    Only build text in here: a callback that is scheduled here would inherit the language.
    """
    token = _override.set(code if code in language_codes() else None)
    try:
        yield
    finally:
        _override.reset(token)


def _(message: str) -> str:
    # For an empty message gettext would give the catalogue's header.
    return translations(language()).gettext(message) if message else ""


class Phrase:
    """A message that `str` translates, for text that is kept and may be shown in many languages.

    A field may be a function, if its value depends on the language too.
    """

    def __init__(self, message: str, **fields: object) -> None:
        self._message, self._fields = message, fields

    def __str__(self) -> str:
        fields = {name: one() if callable(one) else one for name, one in self._fields.items()}
        return _(self._message).format(**fields)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a message that goes with `count`."""
    return translations(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word that English uses in two senses, where another language would not."""
    return translations(language()).pgettext(context, message)
