"""The fuse and the sand timer on their own, for a table that has the cardboard games."""

from collections.abc import Callable

from msgspec.structs import replace

from blabbox.system.i18n import _
from blabbox.timers import FuseEvent
from blabbox.ui import sounds, themes
from blabbox.ui.context import Context
from blabbox.ui.fuse import BLAST_SECONDS
from blabbox.ui.guard import SURPRISE_WAIT_SECONDS
from blabbox.ui.music import SILENCE, Piece
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.pictures import Blast, Bomb
from blabbox.ui.sand import Sand
from blabbox.ui.scenes import Scene

_WayIn = Callable[[], Action | None]


class NoMenu(Page):
    """The bottom of the stack until the menu has loaded, and for good if there is no display."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def pulled(self) -> None:
        light_fuse(self._context)


def timer_page(context: Context, mode: str) -> Page:
    return SandPage(context) if mode == "sand" else FusePage(context)


def light_fuse(context: Context, game: _WayIn = lambda: None) -> None:
    context.navigator.open(FusePage(context, game))
    context.fuse.start()


def menu_action(context: Context) -> Action | None:
    """The way to the menu, if there is one."""
    if isinstance(context.navigator.root, NoMenu):
        return None
    return Action("main_menu", _("Menu"), context.navigator.home)


def _with_way_into_game(context: Context, screen: Screen) -> Screen:
    """Add the menu's way back into a game. A box with no display starts at a timer instead."""
    menu = context.navigator.root.screen()
    if screen.red is None or not (resume := menu and menu.action("resume")):
        return screen
    return replace(screen, yellow=replace(resume, label=_("Go on with the game")))


def _swap_action(context: Context, mode: str) -> Action:
    def swap() -> None:
        context.preferences.choose({"box.mode": mode})
        context.navigator.swap(timer_page(context, mode))

    if mode == "sand":
        return Action("sand_timer", _("Sand timer"), swap, sound=sounds.SAND_TUNE)
    return Action("fuse_timer", _("Fuse timer"), swap, sound=sounds.FUSE_TUNE)


class FusePage(Page):
    def __init__(self, context: Context, game: _WayIn = lambda: None) -> None:
        """`game` gives the way into the whole game that this fuse belongs to."""
        self._context, self._fuse, self._game = context, context.fuse, game
        self._last: FuseEvent | None = None

    @property
    def busy(self) -> bool:
        return self._fuse.burning

    def music(self) -> Piece:
        return SILENCE

    def pulled(self) -> None:
        self._fuse.start()

    def fuse_changed(self, event: FuseEvent) -> None:
        self._last = event
        self._context.navigator.cancel_timers()
        if event is FuseEvent.KABLAB:
            self._context.navigator.after(2 * BLAST_SECONDS, self._clear_smoke)

    def _clear_smoke(self) -> None:
        self._last = None

    def screen(self) -> Screen:
        title = _("Fuse timer")
        if self._fuse.burning:
            lines = (self._fuse.hold_hint(),)
            return Screen(
                Scene("ticking", themes.BOMB, title, _("Blab fast!"), lines, Bomb(True)),
                green=self._game(),
            )
        blasting = self._last is FuseEvent.KABLAB
        if blasting:
            scene = Scene("blast", themes.BOMB, headline=_("KA-BLAB!"), picture=Blast())
        else:
            stopped = self._last is FuseEvent.STOPPED
            line = _("Stopped. Nobody loses.") if stopped else _("Nobody knows when it will go off")
            scene = Scene("fuse", themes.BOMB, title, _("Pull the fuse!"), (line,), Bomb(False))
        return Screen(
            scene,
            red=menu_action(self._context),
            blue=_swap_action(self._context, "sand"),
            green=self._game(),
            wait_seconds=SURPRISE_WAIT_SECONDS if blasting else None,
        )

    def mirrored(self) -> Screen:
        return _with_way_into_game(self._context, self.screen())


class SandPage(Page):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._sand = Sand(context)
        self._timer = self._sand.timer
        self._paused_by_button = False

    @property
    def busy(self) -> bool:
        return self._timer.running

    def music(self) -> Piece:
        return SILENCE

    def closed(self) -> None:
        self._sand.put_away()

    def pulled(self) -> None:
        if not self._timer.running:
            self._paused_by_button = False
            self._timer.start(paused=self._context.on_side)

    def held(self) -> None:
        self._timer.stop()

    def tilted(self) -> None:
        if self._context.on_side or self._paused_by_button:
            self._timer.pause()
        else:
            self._timer.resume()

    def _toggle_pause(self) -> None:
        self._paused_by_button = not self._paused_by_button
        self.tilted()

    def screen(self) -> Screen:
        context, clock = self._context, self._sand.clock()

        def scene(name: str, headline: str, *lines: str) -> Scene:
            return Scene(
                name, themes.CAVE, _("Sand timer"), headline, lines, self._sand.hourglass()
            )

        if not self._timer.running:
            time_up = self._timer.seconds_left == 0
            return Screen(
                scene("time_up", _("Time's up!"), _("Pull the fuse to go again"))
                if time_up
                else scene("sand", clock, _("Pull the fuse to start")),
                red=menu_action(context),
                blue=_swap_action(context, "fuse"),
                green=Action("start", _("Start"), self.pulled, sound=None),
                wait_seconds=SURPRISE_WAIT_SECONDS if time_up else None,
            )
        label = _("Go on") if self._paused_by_button else _("Pause")
        toggle, hint = Action("pause", label, self._toggle_pause), context.fuse.hold_hint()
        if not self._timer.paused:
            return Screen(scene("falling", clock, hint), yellow=toggle)
        why = _("Paused: stand the box up") if context.on_side else _("Paused")
        return Screen(scene("paused", clock, why, hint), yellow=toggle)

    def mirrored(self) -> Screen:
        screen = self.screen()
        if not self._timer.running:
            return _with_way_into_game(self._context, screen)
        stop = Action("stop", _("Stop"), self.held, irreversible=True, sound=None)
        return replace(screen, scene=replace(screen.scene, lines=screen.scene.lines[:-1]), red=stop)
