"""Collects the screens that the tests bring up, so that a new one joins the gallery by itself."""

import ast
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from msgspec.structs import replace

import blabbox
from blabbox.cli.show_fault import diagnose, fault_scene
from blabbox.play.table.names import given_names
from blabbox.system import i18n
from blabbox.ui.presenter import Presenter
from blabbox.ui.scenes import Frame, Scene

_TRANSLATIONS = i18n.translations
_MOST_PLATES = 8
_MOST_OF_A_SCENE = 4
_TESTS_NAMES = {*given_names(), "Al", "Ann", "Ben", "Bo", "Bob", "Cy", "Di", "Ed", "Flo"}
_SCENES_OF_MANY_USES = "notice", "confirm", "help", "selftest", "wifi_waiting"
_ONLY_ON_PHONES = {"phone", "box_in_use", "phones_code"}
_MAKERS_OF_SCENES = "Scene", "scene", "_scene", "picker"


class Kind(NamedTuple):
    """What tells one screen from another, whoever plays. A notice is a kind of its own."""

    scene: str
    words: str


Frames = dict[str, Frame]  # by language


class Collector:
    """A pytest plug-in that looks at each frame of each box."""

    def __init__(self) -> None:
        self.found: dict[Kind, Frames] = {}

    @pytest.fixture(autouse=True)
    def _watch_boxes(self) -> Iterator[None]:
        refresh = Presenter.refresh

        def refresh_and_look(presenter: Presenter) -> None:
            refresh(presenter)
            with suppress(Exception):  # some tests break a page on purpose
                self._look(presenter)

        with pytest.MonkeyPatch.context() as patches:
            patches.setattr(Presenter, "refresh", refresh_and_look)
            yield

    def _look(self, presenter: Presenter) -> None:
        frame = presenter.frame
        in_english = i18n.language() == i18n.ENGLISH and i18n.translations is _TRANSLATIONS
        navigator = presenter._navigator
        ours = type(navigator.top).__module__.startswith("blabbox.")  # and not a test's own page
        if not (frame and in_english and ours) or frame.dimmed:
            return
        scene = frame.scene
        names = {name for seat in scene.seats for name in seat.name.split(" & ")}
        kind = Kind(scene.name, _generic(scene.headline, names))
        # The first of a scene is kept as that scene, even under a notice.
        if scene.notice and any(one.scene == scene.name for one in self.found):
            is_remark = (remark := presenter._notices.remark) and scene.notice.endswith(remark)
            kind = Kind("notice", "A remark" if is_remark else _generic(scene.notice, names))
        if kept := self.found.get(kind):
            wanted = _fullness(scene) > _fullness(kept[i18n.ENGLISH].scene)
        else:
            count = sum(one.scene == kind.scene for one in self.found)
            wanted = count < _MOST_OF_A_SCENE or kind.scene in _SCENES_OF_MANY_USES
        if wanted:
            self.found[kind] = {code: _frame_in(code, presenter) for code in i18n.language_codes()}

    def add_the_fault_screen(self) -> None:
        """Add what `blabbox show-fault` shows, with no box behind it."""
        frames = self.found[Kind("fault", "")] = {}
        with tempfile.TemporaryDirectory() as folder:
            (settings := Path(folder, "config.toml")).write_text("fuse.min_seconds = 90\n")
            for code in i18n.language_codes():
                with i18n.in_language(code):
                    frames[code] = Frame(fault_scene(*diagnose(settings)))

    def scenes_never_met(self) -> list[str]:
        """Return the scenes that the firmware's source names, and no test has shown."""
        met = {frames[i18n.ENGLISH].scene.name for frames in self.found.values()}
        # A game puts its own name in front.
        met |= {name.partition("_")[2] for name in met}
        return sorted(set(_scenes_in_the_source()) - met - _ONLY_ON_PHONES)


def _fullness(scene: Scene) -> tuple[int, int]:
    """Of the frames of one kind, the one with the largest family and the most words is kept."""
    return min(len(scene.seats), _MOST_PLATES), len(scene.texts())


def _frame_in(code: str, presenter: Presenter) -> Frame:
    """Return the box's frame in another language, made as a phone's is."""
    with i18n.in_language(code):
        screen = presenter._navigator.screen()
        assert screen and presenter.frame
        buttons = tuple((button, action.label) for button, action in screen.buttons().items())
        scene = replace(presenter.with_notices(screen.scene, on_box=True), buttons=buttons)
    return replace(presenter.frame, scene=scene, calm=False)


def _generic(text: str, names: set[str]) -> str:
    """Return the text without its names, numbers and quotations."""
    for name in sorted(names | _TESTS_NAMES, key=len, reverse=True):
        text = re.sub(rf"\b{re.escape(name)}\b", "…", text)
    text = re.sub(r"“.*?”|\d[\d:.,]*", "…", text)
    return re.sub(r"…((, | and | & )…)+", "…", text)


def _scenes_in_the_source() -> Iterator[str]:
    package = Path(blabbox.__file__).parent
    for path in package.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=maker, args=[ast.Constant(str(name)), *_]):
                    if ast.unparse(maker).rpartition(".")[2] in _MAKERS_OF_SCENES:
                        yield name
