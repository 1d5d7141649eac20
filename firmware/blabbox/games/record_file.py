"""Reads a record from a file that anybody may have written."""

import functools
import json
from os import PathLike
from pathlib import Path
from typing import Any

from blabbox.games.game import Game
from blabbox.games.rules import BadRecord
from blabbox.system.encoding import decode
from blabbox.system.errors import BadInput
from blabbox.system.textfile import read_bytes

# Python refuses to print a number of thousands of digits, which a sum of faces could reach.
MAX_DIGITS = 100
# The densest record of 5 MB, all rolls of one die, has 375,000.
MAX_CONTAINERS = 500_000


def read_record(path: str | PathLike[str]) -> Game[Any]:
    """Return the file's game, or raise `BadRecord` with the file, the place and the cause."""
    try:
        data = read_bytes(Path(path))
    except BadInput as error:
        raise BadRecord(str(error)) from error
    try:
        text = decode(data, ["cp1252"])[0]  # a few names are too little to tell more by
        del data  # the largest records need the room
        document = _parse(text)
        del text
        return Game.from_record(document)
    except (BadInput, BadRecord) as error:
        raise BadRecord(f"{Path(path)}: {error}") from None
    except RecursionError:
        raise BadRecord(f"{Path(path)}: is nested too deeply") from None


def _parse(text: str) -> Any:
    if not text or text.isspace():
        raise BadRecord("is empty")
    if text.count("[") + text.count("{") > MAX_CONTAINERS:
        raise BadRecord(f"has more than the limit of {MAX_CONTAINERS:,} lists and objects")
    try:
        return json.loads(text, parse_int=_whole_number, object_hook=_compact)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        near = text[error.pos : error.pos + 20].partition("\n")[0]
        where = repr(near) if near else "the end"
        cause = error.msg.removesuffix(" at")
        raise BadRecord(f"{place}: is not valid JSON: {cause} at {where}") from None


def _compact(members: dict[str, Any]) -> dict[str, Any]:
    """Return the object with its short texts shared, since a long record repeats a few moves."""
    if len(members) == 1 and isinstance(name := members.get("move"), str) and len(name) < 20:
        return _bare_move(name)
    for key, value in members.items():
        members[key] = tuple(map(_shared, value)) if isinstance(value, list) else _shared(value)
    return members


@functools.lru_cache(maxsize=64)
def _bare_move(name: str) -> dict[str, Any]:
    return {"move": name}


def _shared(value: object) -> object:
    return _first_copy(value) if isinstance(value, str) and len(value) < 20 else value


@functools.lru_cache(maxsize=256)
def _first_copy(word: str) -> str:
    return word


def _whole_number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise BadRecord(f"the number {digits[:12]}... has more than {MAX_DIGITS} digits")
    return int(digits)
