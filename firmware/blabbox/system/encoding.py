"""Decodes a deck or a record, whatever it was saved in.

chardet takes 30 MB and keeps it, so this is for commands and subprocesses, never a running box.
"""

import subprocess
import sys
from collections.abc import Sequence

from blabbox.system.errors import BadInput
from blabbox.system.i18n import _

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Notepad and Excel save in. With rarer pages to choose from, short files are misread more.
_CODE_PAGES = (
    *(f"cp{number}" for number in (*range(1250, 1259), 850, 932, 949)),
    *("gb18030", "big5", "mac-roman"),
)
# Reading a larger file may need the memory that chardet would keep.
_LARGE_BYTES = 1_000_000


def decode(data: bytes, code_pages: Sequence[str] = _CODE_PAGES) -> tuple[str, str]:
    """Return the text and the name of its encoding, or raise `BadInput`."""
    detect = _detect if len(data) <= _LARGE_BYTES else _detect_in_subprocess
    encoding = detect(data, [*UNICODE, *code_pages])
    if not encoding:
        raise BadInput(_("is not text in any known encoding; save it as UTF-8"))
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, errors="replace").count("\n") + 1
        cause = _("line {line}: is not {encoding} like the rest; save the file as UTF-8")
        raise BadInput(cause.format(line=line, encoding=encoding.upper())) from error


def _detect(data: bytes, among: list[str]) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among)
    return found["encoding"] or ""


def _detect_in_subprocess(data: bytes, among: list[str]) -> str:
    command = sys.executable, "-P", "-m", __name__, *among
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()


if __name__ == "__main__":
    print(_detect(sys.stdin.buffer.read(), sys.argv[1:]), end="")
