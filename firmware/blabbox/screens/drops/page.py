"""Asks whether to keep a dropped file, once that disturbs no game."""

import asyncio
import itertools
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from blabbox.decks.cards import fold
from blabbox.decks.library import MAX_NAME_CHARACTERS
from blabbox.phones.jobs import DeckJob
from blabbox.play.page import GamePage
from blabbox.play.services import GameServices
from blabbox.play.spec import Launcher
from blabbox.screens.drops.reading import DroppedFile, read_dropped
from blabbox.system.errors import BadInput, Fault
from blabbox.system.i18n import Phrase, _
from blabbox.ui import sounds, themes
from blabbox.ui.guard import SURPRISE_WAIT_SECONDS
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.pictures import Icon, QrCode
from blabbox.ui.scenes import Scene
from blabbox.ui.text import card_count

Result = TypeVar("Result")


class Drops:
    """Takes the files in the order that they were dropped."""

    def __init__(
        self,
        services: GameServices,
        games: Mapping[str, Launcher],
        restore: Callable[[bytes], object],
    ) -> None:
        self._context = services.context
        self._make_page = partial(DropPage, services, games, restore)
        self._told_of = 0  # so many waiting files

    def _in_play(self) -> bool:
        navigator, screen = self._context.navigator, self._context.presenter.screen
        showing_code = screen is not None and isinstance(screen.scene.picture, QrCode)
        timing = self._context.fuse.burning or (navigator.top.busy and not showing_code)
        return timing or navigator.find(GamePage) is not None

    def _may_ask(self) -> bool:
        return not (self._in_play() or self._context.navigator.find(DropPage))

    def ask_if_possible(self) -> None:
        """Call it after every redraw."""
        waiting = len(self._context.dropped)
        if waiting > self._told_of or (waiting and self._may_ask()):
            self._context.loop.call_soon(self._ask)  # not from inside a redraw

    def _ask(self) -> None:
        context = self._context
        if context.dropped and self._may_ask():
            context.navigator.open(self._make_page(Path(context.dropped.pop(0))))
        elif len(context.dropped) > self._told_of and self._in_play():
            context.presenter.tell(Phrase("The box will ask about that file at the menu"))
        self._told_of = len(context.dropped)
        context.presenter.wake()


class DropPage(Page):
    """Reads one file, and says what it is or why it is refused."""

    def __init__(
        self,
        services: GameServices,
        games: Mapping[str, Launcher],
        restore: Callable[[bytes], object],
        path: Path,
    ) -> None:
        self._services, self._context = services, services.context
        self._specs = {name: game.spec for name, game in games.items() if game.spec.deck}
        self._restore, self._path = restore, path
        self._file: DroppedFile | None = None  # while the question is up
        self._refusal = ""
        self._keeping = False
        self._game_number = self._warning_number = 0
        titles = {name: _(spec.title) for name, spec in self._specs.items()}
        self._in_a_thread(partial(read_dropped, path, titles), self._has_been_read)

    def _in_a_thread(self, job: Callable[[], Result], then: Callable[[Result], object]) -> None:
        def finish(done: "asyncio.Future[Result]") -> None:
            try:
                then(done.result())
            except (BadInput, Fault) as refusal:
                self._refusal = str(refusal)
            self._context.presenter.wake()

        self._context.loop.run_in_executor(None, job).add_done_callback(finish)

    def _has_been_read(self, file: DroppedFile) -> None:
        self._file = file
        if self._context.navigator.top is self:
            self._context.cue(sounds.CHIME)

    def screen(self) -> Screen:
        back = self._context.navigator.back
        if self._refusal:
            scene = self._scene("refused", _("Not kept"), "warning", *self._refusal.splitlines())
            screen = Screen(scene, green=Action("done", _("OK"), back))
        elif self._file is None:
            cancel = None if self._keeping else Action("back", _("Back"), back)
            screen = Screen(self._scene("reading", _("Just a moment…"), "cards"), red=cancel)
        else:
            ask = self._ask_about_deck if self._file.decks else self._ask_about_backup
            screen = replace(
                ask(self._file), red=Action("no", _("No"), back), wait_seconds=SURPRISE_WAIT_SECONDS
            )
        return replace(screen, box_only=True)

    def _scene(self, name: str, headline: str, art: str, *lines: str) -> Scene:
        return Scene(f"drop_{name}", themes.BOX, self._path.name, headline, lines, Icon(art))

    def _ask_about_backup(self, file: DroppedFile) -> Screen:
        line = _("It replaces every player, deck and game")
        return Screen(
            self._scene("backup", _("Restore this backup?"), "warning", line),
            green=Action("yes", _("Yes"), partial(self._restore, file.data), irreversible=True),
        )

    def _ask_about_deck(self, file: DroppedFile) -> Screen:
        game, deck = list(file.decks.items())[self._game_number % len(file.decks)]
        spec, name = self._specs[game], self._free_name(game)
        question = _("Add “{name}” to the {game} decks?").format(name=name, game=_(spec.title))
        summary = _("{cards}, such as “{example}”")
        lines = [summary.format(cards=card_count(deck.count), example=deck.example)]
        if deck.warnings:
            warning = deck.warnings[self._warning_number % len(deck.warnings)]
            lines.append(warning.removeprefix(f"{self._path.name}: "))
        next_warning = Action("next_warning", _("Next warning"), self._next_warning)
        other_game = Action("other_game", _("Other game"), self._other_game)
        keep = partial(self._keep, game, name, file.data)
        return Screen(
            self._scene("deck", question, spec.icon, *lines),
            yellow=next_warning if len(deck.warnings) > 1 else None,
            blue=other_game if len(file.decks) > 1 else None,
            green=Action("yes", _("Yes"), keep, irreversible=True),
        )

    def _next_warning(self) -> None:
        self._warning_number += 1

    def _other_game(self) -> None:
        self._game_number, self._warning_number = self._game_number + 1, 0

    def _free_name(self, game: str) -> str:
        """Return the file's name, with a number if the game has a deck of that name."""
        taken = {fold(deck.name) for deck in self._services.decks[game]}
        stem = " ".join(self._path.stem.split())[: MAX_NAME_CHARACTERS - len(" 100")].strip()
        names = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
        return next(name for name in names if fold(name) not in taken)

    def _keep(self, game: str, name: str, data: bytes) -> None:
        context, services, deck = self._context, self._services, self._specs[game].deck

        def keep() -> bytes:
            return DeckJob("keep", game, name, self._path.name, services.data_dir).finish(data)

        def kept(_answer: bytes) -> None:
            assert deck
            services.reload_decks(deck)
            context.presenter.tell(Phrase("Kept the deck “{name}”", name=name))
            if context.navigator.find(DropPage) is self:
                context.navigator.close(self)

        self._file, self._keeping = None, True
        self._in_a_thread(keep, kept)
