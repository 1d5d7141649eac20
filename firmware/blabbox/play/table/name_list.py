"""Reads a list of names as people paste one: from a message, a register or a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import Literal

from msgspec import Struct

from blabbox.play.table import names
from blabbox.system.errors import BadInput
from blabbox.system.i18n import N_, Phrase, _

LONGEST_LIST = 4000  # characters. The phones' page lets one more be pasted, so that it is refused

# What a line with several cells holds: that many people, or one.
Layout = Literal["names", "given_first", "surname_first"]

# Translators: words that mark a title in a list of names, with spaces between. Give as many as
# your language needs. The English ones are always known too.
_TITLE_WORDS = N_(
    "class grade year room group team table list register roster name names first given "
    "players guests pupils students boys girls"
)
# Translators: the same, for the heading of a column of family names.
_SURNAME_WORDS = N_("surname last family")
# Translators: the word between the last two names of a list.
_AND = N_("and")

_ASIDE = re.compile(r"\([^)\n]*\)|\[[^\]\n]*\]|[^\s,;]+@[^\s,;]+")
_MARKER = re.compile(r"^\s*(?:[-–—*•·◦▪>]+|#?\d{1,3}(?:\s*[-–.):,;º°]+|\s))\s*")
_TIME = re.compile(r"\b\d\d?(:\d\d)+\b")
_NUMBER_IN_A_LINE = re.compile(r"\s\d{1,3}[.)]\s*(?=[^\W\d])")


class Entry(Struct, frozen=True):
    text: str  # as it was pasted
    name: str  # as the box would keep it; "" if it cannot
    group: int  # how many titles came before it
    is_title: bool = False

    @property
    def folded(self) -> str:
        return names.folded(self.name)


class _Line(Struct, frozen=True):
    cells: tuple[str, ...]
    is_title: bool = False
    marked: bool = False  # by a bullet or a number
    tabbed: bool = False
    comma_first: bool = False  # as in "Smith, Ann", which may be a spreadsheet's first column
    after_gap: bool = False


class NameList:
    def __init__(self, text: str) -> None:
        """Raise `BadInput` if the text is too long, or has no name in it."""
        if len(text) > LONGEST_LIST:
            raise BadInput(Phrase("A list can have {count} letters at most", count=LONGEST_LIST))
        self._lines = _with_titles([*_lines_of(text)])
        if all(line.is_title for line in self._lines):
            raise BadInput(Phrase("There are no names in that"))

    @property
    def layouts(self) -> list[Layout]:
        """The ways in which it could be meant, the likeliest first."""
        rows = [line for line in self._lines if not line.is_title]
        widths = {len(line.cells) for line in rows}
        headers = [line for line in self._lines if line.is_title and len(line.cells) > 1]
        if len(rows) < 2 or widths == {1}:
            return ["names"]
        groups = sum(one.is_title and not after.is_title for one, after in pairwise(self._lines))
        if groups == len(rows):  # as in "Red: Ann, Bob"
            return ["names", "given_first", "surname_first"]
        if headers:
            surname_first = _has_word(headers[-1].cells[0], _SURNAME_WORDS)
        elif all(line.tabbed for line in rows) or (widths == {2} and len(rows) > 2):
            surname_first = rows[0].comma_first
        else:
            return ["names", "given_first", "surname_first"]
        if surname_first:
            return ["surname_first", "given_first", "names"]
        return ["given_first", "surname_first", "names"]

    @property
    def has_several(self) -> bool:
        return sum(len(line.cells) for line in self._lines if not line.is_title) > 1

    def entries(self, layout: Layout, taken: Iterable[str] = ()) -> list[Entry]:
        """Return its titles and people. No two people get one name, or one that is `taken`."""
        used, found, group = set(map(names.folded, taken)), [], 0
        for line in self._lines:
            group += line.is_title
            for text in [" ".join(line.cells)] if line.is_title else _people(line.cells, layout):
                name = _free_name(text, used)
                used.add(names.folded(name))
                found.append(Entry(text, name, group, line.is_title))
        return found


def _lines_of(text: str) -> Iterator[_Line]:
    between = rf"[,;\t|/&+•·，、]|\s(?:{_AND}|{re.escape(_(_AND))})\s"
    after_gap = False
    for raw in _ASIDE.sub("", unicodedata.normalize("NFC", text)).splitlines():
        line, marked = _MARKER.subn("", raw.replace("\ufeff", ""))
        title, colon, rest = _TIME.sub("", line).rpartition(":")
        cells = _cells(re.split(between, _NUMBER_IN_A_LINE.sub(",", rest)))
        if colon and len(cells) == 1 and cells[0][0].isdigit():  # as in "Class: 4B"
            title, cells = line, ()
        if heading := _cells([title]):
            yield _Line(heading, is_title=True)
        if cells:
            column, tab, _others = line.strip().partition("\t")
            yield _Line(cells, False, bool(marked), bool(tab), "," in column, after_gap)
        after_gap = not line.strip()


def _cells(parts: Iterable[str]) -> tuple[str, ...]:
    """Return those that have a letter, without their emoji, quotes and stray spaces."""
    tidy = (" ".join("".join(map(_plain, part)).split()).strip('"“”„«»*_<>!?- ') for part in parts)
    # A full stop ends the list, unless it follows an initial.
    return tuple(re.sub(r"(?<=\w\w)\.+$", "", cell) for cell in tidy if any(map(str.isalpha, cell)))


def _plain(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Cf" or character == "\ufe0f":
        return ""
    return " " if kind[0] in "SC" else character


def _has_word(text: str, words: str) -> bool:
    known = {names.folded(word) for word in f"{words} {_(words)}".split()}
    return not known.isdisjoint(map(names.folded, re.findall(r"[^\W\d]+", text)))


def _with_titles(lines: Sequence[_Line]) -> list[_Line]:
    """Mark the titles that have no colon, and part a lone line with only spaces between names."""

    def title_words(line: _Line) -> list[bool]:
        return [_has_word(c, _TITLE_WORDS) or _has_word(c, _SURNAME_WORDS) for c in line.cells]

    def reads_as_title(at: int, line: _Line) -> bool:
        if line.marked or len(line.cells) == 1:
            return not line.marked and title_words(line)[0]
        # A table's header, unless its rows have such words too, as in a column of "Year 3".
        count = sum(title_words(line)) - sum(title_words(lines[-1]))
        return count > 1 or (count == 1 and at <= 1)

    titles = [line.is_title or reads_as_title(at, line) for at, line in enumerate(lines)]
    headers = (at for at, line in enumerate(lines) if titles[at] and sum(title_words(line)) > 1)
    above = next(headers, 0)  # whatever stands above a table's header is its title
    titles[:above] = [True] * above
    if all(titles):  # "Team 1" and "Team 2" are then the players
        titles = [line.is_title for line in lines]
    if not any(titles) and len(lines) > 1:
        titles[0] = _stands_apart(lines[0], lines[1:])
    marked = [
        _Line(line.cells, is_title=True) if title else line
        for line, title in zip(lines, titles, strict=True)
    ]
    rows = [line for line in marked if not line.is_title]
    if len(rows) == 1 and len(rows[0].cells) <= 2 and len(rows[0].cells[0].split()) > 2:
        marked[marked.index(rows[0])] = _Line(_cells(" ".join(rows[0].cells).split()))
    return marked


def _stands_apart(first: _Line, rest: Sequence[_Line]) -> bool:
    """Whether a first line is so unlike the others that it must be their title."""

    def has_digit(line: _Line) -> bool:
        return any(character.isdigit() for cell in line.cells for character in cell)

    if len(first.cells) > 1 or first.marked:
        return False
    several = sum(len(line.cells) for line in rest) > 2
    return all(line.marked for line in rest) or (
        several
        and (
            [line.after_gap for line in rest] == [True] + [False] * (len(rest) - 1)
            or all(len(line.cells) > 1 for line in rest)
            or (has_digit(first) and not any(map(has_digit, rest)))
        )
    )


def _people(cells: Sequence[str], layout: Layout) -> Sequence[str]:
    if layout == "names" or len(cells) == 1:
        return cells
    if layout == "surname_first":
        return [f"{cells[1]} {cells[0]}"]
    whole = " " in cells[0] or not cells[1].replace("-", "")[:2].isalpha()  # then a class or a mark
    return [cells[0] if whole else f"{cells[0]} {cells[1]}"]


def _free_name(text: str, used: set[str]) -> str:
    """Return the whole name, or else "Ann S", "Ann Sm" and so on, or else "Ann 2"."""
    longest, (first, *others) = names.LONGEST_NAME, text.split()
    initials = [f"{first} {others[-1][:size]}" for size in range(1, longest)] if others else []
    forms = [text] if len(text) <= longest else [*initials, first[:longest]]
    forms = [form for form in forms if len(form) <= longest]
    try:
        forms = list(map(names.checked, forms))
    except BadInput:
        return ""
    numbered = (f"{forms[0][: longest - 1 - len(str(n))].strip()} {n}" for n in count(2))
    return next(
        name for some in (forms, numbered) for name in some if names.folded(name) not in used
    )
