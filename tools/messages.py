"""Brings each language's .po file up to date with the source: `make messages`.

Name a language's code to start a file for it, as in `make messages ARGS=fr`.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message, extract, pofile

from blabbox.phones.files import SENTENCE
from blabbox.system.i18n import LOCALES

PACKAGE = LOCALES.parent
_KEYWORDS: dict[str, Any] = {
    "_": None,
    "N_": None,
    "Phrase": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
}


def template() -> Catalog:
    """Every message in the source, with where it stands and the comments for translators."""
    catalog = Catalog(project="Blabbox")
    for path in sorted(PACKAGE.rglob("*.py")):
        found = extract.extract_from_file(
            "python", path, _KEYWORDS, ["Translators:"], strip_comment_tags=True
        )
        for _line, message, comments, context in found:
            catalog.add(message, locations=[_place(path)], auto_comments=comments, context=context)
    for path, sentence in _page_sentences():
        catalog.add(sentence, locations=[_place(path)])
    for entry in catalog:
        entry.flags.discard("python-format")  # Babel takes "{percent}% chance" for one
    return catalog


def _page_sentences() -> Iterator[tuple[Path, str]]:
    for path in sorted(PACKAGE.rglob("*.html")):
        for sentence in SENTENCE.findall(path.read_text(encoding="utf-8")):
            yield path, sentence


def _place(path: Path) -> tuple[str, int]:
    return path.relative_to(PACKAGE).as_posix(), 0


def update(code: str, source: Catalog) -> int:
    """Gives how many messages still need a translation."""
    path = LOCALES / f"{code}.po"
    catalog = Catalog(locale=code, project="Blabbox", fuzzy=False, header_comment="")
    if path.exists():
        with path.open("rb") as file:
            catalog = pofile.read_po(file)
    catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
    # Babel would fill these with placeholders.
    catalog.last_translator = catalog.language_team = catalog.msgid_bugs_address = ""
    catalog.revision_date = catalog.creation_date
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    return sum(not _is_translated(entry) for entry in catalog if entry.id)


def _is_translated(entry: Message) -> bool:
    """Babel marks one as fuzzy when it gains a plural, and the box then leaves it out."""
    forms = entry.string if entry.pluralizable else (entry.string,)
    return all(forms or ()) and not entry.fuzzy


def main() -> None:
    source = template()
    for code in sorted({*sys.argv[1:], *(path.stem for path in LOCALES.glob("*.po"))}):
        print(f"{code}: {update(code, source)} of {len(source)} messages to translate")


if __name__ == "__main__":
    main()
