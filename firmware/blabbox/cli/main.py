"""The command line: what can be typed, and how failures become messages and exit statuses."""

import argparse
import gc
import importlib
import io
import logging
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from blabbox.config.games import GAME_NAMES
from blabbox.system.errors import BadInput, Fault

MODES = ("fuse", "sand", *GAME_NAMES)
# These read the settings themselves. For the others a bad file is only checked and refused.
_READ_SETTINGS = ("run", "bench", "selftest", "say", "report", "pins-low", "show-fault")

log = logging.getLogger("blabbox")


def main(words: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if words is None else words)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "run")
    # Until a command sets handlers of its own, SIGTERM is as clean an end as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    arguments = _parser().parse_args(words, argparse.Namespace(config=None, verbose=False))
    logging.basicConfig(format="blabbox: %(message)s", level=logging.WARNING)
    log.setLevel(logging.DEBUG if arguments.verbose else logging.INFO)
    # Into a file or a pipe, Windows would write a code page that lacks most alphabets.
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        return _run(arguments)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 0
    except (BadInput, Fault) as error:
        log.error("%s", error, exc_info=arguments.verbose)
        return 2 if isinstance(error, BadInput) else 1
    except Exception as error:
        log.error("failed: %r (--verbose shows where)", error, exc_info=arguments.verbose)
        return 1


def _run(arguments: argparse.Namespace) -> int:
    if arguments.config and arguments.command not in _READ_SETTINGS:
        from blabbox.config.settings import load_settings

        load_settings(arguments.config)
    if arguments.command == "run":
        _import_the_box()
    command = importlib.import_module(f"blabbox.cli.{arguments.command.replace('-', '_')}")
    status: int = command.main(arguments)
    sys.stdout.flush()
    return status


def _import_the_box() -> None:
    """Import what the fuse has to wait for, as quickly as can be."""
    # The box speaks no TLS. Without it asyncio loads sooner, and aiohttp reads no certificates.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    gc.disable()  # what is imported stays for good, so looking for garbage in it is a waste
    importlib.import_module("blabbox.cli.run")
    gc.freeze()
    gc.enable()


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{3,4})[x×](\d{3,4})", text.lower())
    if not match or min(map(int, match.groups())) < 200:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 800x480, from 200x200")
    return int(match[1]), int(match[2])


def _language(text: str) -> str:
    """Any that a speech program may know, whether or not the screens are translated into it."""
    from blabbox.system.spoken_languages import checked_language

    try:
        return checked_language(text)
    except BadInput as error:
        raise argparse.ArgumentTypeError(str(error)) from None


class _PrintVersion(argparse.Action):
    """Looks the version up only when it is asked for, since that would slow every start."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"blabbox {version('blabbox')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    # Suppressed defaults let these come before or after a second word, as in `deck add`.
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--config", type=Path, metavar="FILE", help="the settings file")
    common.add_argument("--verbose", action="store_true", help="log more, with tracebacks")

    def add(
        group: "argparse._SubParsersAction[argparse.ArgumentParser]", name: str, does: str
    ) -> argparse.ArgumentParser:
        return group.add_parser(name, help=does, description=does, parents=[common])

    parser = argparse.ArgumentParser(
        prog="blabbox", description="A tabletop party box. With no command, it runs."
    )
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    run = add(commands, "run", "start the box")
    run.add_argument("mode", nargs="?", choices=MODES, help="start here, not at the menu")
    display = run.add_mutually_exclusive_group()
    display.add_argument("--headless", action="store_true", help="never open a display")
    display.add_argument(
        "--fullscreen", action="store_true", help="fill a desktop's screen; Ctrl-Q quits"
    )
    run.add_argument("--pins", action="store_true", help="show the mocked pins under the window")
    run.add_argument("--require-display", action="store_true", help="fail if none can be opened")
    run.add_argument("--seed", type=int, metavar="N", help="make chance repeatable")
    run.add_argument("--trace", type=Path, metavar="FILE", help="write what happens, as JSON lines")
    run.add_argument("--phones", action="store_true", help="switch phones on")

    bench = add(commands, "bench", "play a script on mocked pins and a virtual clock")
    bench.add_argument("script", type=Path, metavar="SCRIPT")
    bench.add_argument("--mode", choices=MODES, help="start here, not at the menu")
    bench.add_argument("--seed", type=int, metavar="N", help="make chance repeatable")
    bench.add_argument("--vcd", type=Path, metavar="FILE", help="write the pins as a waveform")
    bench.add_argument(
        "--size", type=_size, default=(800, 480), metavar="WxH", help="of screenshots (800x480)"
    )

    replay = add(commands, "replay", "apply a game record to the rules and print the result")
    replay.add_argument("record", type=Path, metavar="RECORD")
    replay.add_argument("--seat", type=int, metavar="N", help="print only what this seat may know")

    deck = add(commands, "deck", "read, add, list, export and remove your own decks")
    actions = deck.add_subparsers(dest="action", required=True, metavar="ACTION")
    # Importing the games would slow every start. Each that has decks has a built-in one.
    play = Path(__file__).parents[1] / "play"
    games = f"{{{','.join(name for name in GAME_NAMES if (play / name / 'cards.csv').exists())}}}"
    show = add(actions, "show", "print a file's cards as they are read")
    show.add_argument("file", type=Path, metavar="FILE")
    show.add_argument("--game", metavar=games, required=True)
    keep = add(actions, "add", "keep a file's cards as a deck")
    keep.add_argument("file", type=Path, metavar="FILE")
    keep.add_argument("--game", metavar=games, required=True)
    keep.add_argument("--name", help="the deck's name (the file's, by default)")
    keep.add_argument(
        "--language", type=_language, metavar="CODE", help="such as it or pt-BR (else the box's)"
    )
    add(actions, "list", "list the decks").add_argument("--game", metavar=games)
    export = add(actions, "export", "write a deck as a spreadsheet")
    export.add_argument("name", metavar="NAME")
    export.add_argument("file", type=Path, metavar="FILE", help="ending in .csv or .xlsx")
    export.add_argument("--game", metavar=games, required=True)
    remove = add(actions, "remove", "remove one of your decks")
    remove.add_argument("name", metavar="NAME")
    remove.add_argument("--game", metavar=games, help="needed if both games have the name")

    syllables = add(commands, "syllables", "count the syllables of words")
    syllables.add_argument(
        "--language", default="en", metavar="CODE", help="such as en (the default), es, de or fr"
    )
    syllables.add_argument("words", nargs="+", metavar="WORD")

    history = add(commands, "history", "list stored games, newest first")
    history.add_argument("--json", action="store_true", help="print the list as JSON")
    exports = history.add_subparsers(dest="action", metavar="ACTION")
    add(exports, "export", "print a game as a record").add_argument("id", type=int, metavar="ID")

    standings = add(commands, "standings", "total each player's games and wins")
    standings.add_argument("--json", action="store_true", help="print the list as JSON")
    standings.add_argument("--evening", action="store_true", help="count only this evening")

    backup = add(commands, "backup", "write the players, choices, decks and games as one file")
    restore = add(commands, "restore", "put a backup in the place of all that is stored")
    for command in (backup, restore):
        command.add_argument("file", type=Path, metavar="FILE")

    language_help = "such as en or fr (the box's, by default)"
    say = add(commands, "say", "speak as the box would")
    say.add_argument("text", nargs="+", metavar="TEXT")
    say.add_argument("--wav", type=Path, metavar="FILE", help="write it to a file instead")
    say.add_argument("--language", type=_language, metavar="CODE", help=language_help)

    voice = add(commands, "voice", "install or remove Piper, the best of the speech programs")
    changes = voice.add_subparsers(dest="action", required=True, metavar="ACTION")
    install = add(changes, "install", "download Piper and a voice for a language")
    install.add_argument("--voice", metavar="NAME", help="another voice, such as en_US-john-medium")
    for change in (install, add(changes, "remove", "remove a language's voice")):
        change.add_argument(
            "language", nargs="?", type=_language, metavar="CODE", help=language_help
        )

    add(commands, "selftest", "check each light, sound and switch")

    report = add(commands, "report", "write the versions, settings, devices and log to a file")
    report.add_argument("file", type=Path, metavar="FILE")

    setup = add(commands, "setup", "set up a Pi's display, sound and hotspot; it needs sudo")
    setup.add_argument("--sound", choices=("amplifier", "hdmi", "headphones"))
    setup.add_argument("--panel", choices=("auto", "waveshare"))
    setup.add_argument("--hotspot", action="store_true", help="be a Wi-Fi network for phones")
    setup.add_argument(
        "--channel", type=int, choices=range(1, 12), metavar="N", help="the hotspot's, 1 to 11"
    )

    # For the systemd units. Without `help`, a command stays out of --help.
    for name, does in (
        ("pins-low", "drive the buzzer and LEDs low, as after a crash"),
        ("show-fault", "show why the box cannot start, on the screen and in blinks"),
        ("boot", "act on blabbox.txt and on a backup, on the boot partition"),
        ("boot-finish", "bring the Wi-Fi up or restart, if blabbox.txt calls for that"),
        ("root-action", "answer one request of the box's"),
    ):
        commands.add_parser(name, description=does, parents=[common])
    return parser
