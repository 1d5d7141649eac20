"""The guided test. No step waits for ever, since the part that should answer may be the bad one."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from blabbox.audio.speaker import Speaker
from blabbox.config.settings import SWITCHES
from blabbox.drivers.board import Board
from blabbox.screens.selftest.findings import Finding, bounce_ms, survey
from blabbox.system.i18n import N_, Phrase, _, ngettext
from blabbox.ui import sounds, themes
from blabbox.ui.context import Context
from blabbox.ui.cues import DARK
from blabbox.ui.lists import Picker, Row
from blabbox.ui.music import SILENCE, Piece
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.pictures import ColourBars, Icon
from blabbox.ui.scenes import Scene
from blabbox.ui.text import step_of

_ANSWER_SECONDS = 6.0
_SWITCH_SECONDS = 10.0
_REPLAY_SECONDS = 3.0
# For each switch: its name in the report, and what to do with it.
_SWITCHES = {
    "fuse": (N_("Fuse switch"), N_("Pull the fuse, and let go")),
    "tilt": (N_("Tilt switch"), N_("Lay the box on its side, and back")),
    "red": (N_("Red switch"), N_("Press red")),
    "yellow": (N_("Yellow switch"), N_("Press yellow")),
    "blue": (N_("Blue switch"), N_("Press blue")),
    "green": (N_("Green switch"), N_("Press green")),
}


@dataclass(frozen=True)
class _Output:
    """A step in which the box does something, and a person says whether it worked."""

    part: str
    question: Phrase
    art: str
    cure: str
    show: Callable[[], object] = lambda: None
    known_fault: Callable[[], str] = str  # what is wrong, if the box can tell by itself


class SelfTest(Page):
    """Tells `on_finding` of each part as it is done, and `on_done` of them all at the end."""

    def __init__(
        self,
        context: Context,
        board: Board,
        speaker: Speaker | None,
        on_finding: Callable[[Finding], object] = lambda finding: None,
        on_done: Callable[[list[Finding]], object] = lambda findings: None,
    ) -> None:
        self._context, self._after = context, context.navigator.after
        self._board, self._speaker = board, speaker
        self._on_finding, self._on_done = on_finding, on_done
        self._findings: list[Finding] = []
        self._steps: list[_Output | str] = []  # a string names a switch
        self._total = 0
        self._edges: list[float] = []
        self._was_closed = False
        self._gamepad_button: int | None = None  # the latest

    def music(self) -> Piece:
        return SILENCE

    @property
    def busy(self) -> bool:
        return True

    def shown(self) -> None:
        self._steps = [*self._outputs(), *(name for name in SWITCHES if name in self._board.fitted)]
        self._total = len(self._steps)
        self._begin()

    def closed(self) -> None:
        self._let_go()

    def typed(self, text: str) -> None:
        if text in ("y", "n") and isinstance(step := self._steps[0], _Output):
            self._answer(step, text == "y")

    def gamepad_pressed(self, number: int) -> None:
        self._gamepad_button = number

    def _outputs(self) -> Iterator[_Output]:
        board, speaker, volume = self._board, self._speaker, self._context.settings.sound.volume
        leds = [pin for name, pin in board.fitted.items() if name.startswith("led")]
        for number, pin in enumerate(leds, 1):
            yield _Output(
                _("LED {number}").format(number=number),
                Phrase("Is LED {number} lit, alone?", number=number),
                "token",
                _("Check its resistor, and that its long leg goes towards GPIO{pin}.").format(
                    pin=pin
                ),
                partial(board.leds.only, number - 1),
            )
        if board.buzzer:
            cure = _("Check the transistor on GPIO{pin}, and sound.buzzer.")
            yield _Output(
                _("Buzzer"),
                Phrase("Is the buzzer playing?"),
                "speaker",
                cure.format(pin=board.fitted["buzzer"]),
                partial(board.buzzer.play, sounds.SAND_TUNE, volume),
            )
        if speaker:
            yield _Output(
                _("Speaker"),
                Phrase("Is the speaker playing?"),
                "speaker",
                _("Check the amplifier's wires and aplay -l, or set sound.speaker = false."),
                partial(speaker.play, sounds.PHRASE, volume),
                lambda: "" if speaker.driver else _("no sound card"),
            )
        announcer = self._context.announcer
        if speaker and announcer.on:
            hello = _("Hello! I will read out the cards.")
            announcer.prepare([hello])
            announcer.describe()  # sets it looking for a program, in time for its step
            yield _Output(
                _("Voice"),
                Phrase("Is the box speaking?"),
                "speaker",
                _("Install flite and espeak-ng, or set sound.voice = false."),
                partial(announcer.say, hello),
                lambda: "" if announcer.describe()[0] else announcer.describe()[1],
            )
        cure = _("Reseat the display's cable, and check the Pi's boot options for it.")
        yield _Output(_("Display"), Phrase("Can you see four colors and a whole frame?"), "", cure)

    def _begin(self) -> None:
        step = self._steps[0]
        if isinstance(step, _Output):
            self._replay(step)
            self._after(_ANSWER_SECONDS, partial(self._answer, step, None))
            return
        self._edges, self._was_closed = [], False
        self._board.switches[step].on_edge = lambda closed, at: self._edges.append(at)
        self._watch(step, until=self._context.loop.time() + _SWITCH_SECONDS)

    def _replay(self, output: _Output) -> None:
        output.show()
        self._after(_REPLAY_SECONDS, partial(self._replay, output))

    def _answer(self, step: _Output, works: bool | None) -> None:
        if fault := step.known_fault():
            self._found(Finding(step.part, fault, step.cure))
        elif works is False:
            self._found(Finding(step.part, _("does not work"), step.cure))
        else:
            self._found(Finding(step.part, _("works") if works else _("tried, not confirmed")))

    def _watch(self, name: str, until: float) -> None:
        switch, pin = self._board.switches[name], self._board.fitted[name]
        self._was_closed |= switch.closed
        if self._was_closed and not switch.closed:
            bounce = bounce_ms(self._edges)
            allowed = self._context.settings.switches.release_ms if name != "tilt" else math.inf
            result = _("bounces for {time} ms").format(time=f"{bounce:.1f}")
            cure = (
                _("Replace it, or raise switches.release_ms.") if bounce > max(allowed, 1) else ""
            )
        elif self._context.loop.time() < until:
            self._after(0.02, partial(self._watch, name, until))
            return
        elif switch.closed:
            result = _("stuck closed")
            cure = _("Check for a short from GPIO{pin} to ground, or a wire on its NC terminal.")
        elif name == "fuse":
            result, cure = _("never closed"), _("Check its wires to GPIO{pin} and ground.")
        else:
            result = _("never closed")
            cure = _("Check its wires to GPIO{pin} and ground, or set pins.{name} = false.")
        self._found(Finding(_(_SWITCHES[name][0]), result, cure.format(pin=pin, name=name)))

    def _let_go(self) -> None:
        self._context.navigator.cancel_timers()
        self._board.leds.show(DARK)
        for switch in self._board.switches.values():
            switch.on_edge = None

    def _found(self, finding: Finding) -> None:
        self._let_go()
        self._findings.append(finding)
        self._on_finding(finding)
        del self._steps[0]
        if self._steps:
            self._begin()
            return
        # Last, when the display and the sound card have had their time to open.
        facts = survey(self._board, self._context.video_driver, self._speaker)
        for fact in facts:
            self._on_finding(fact)
        findings = self._findings + facts
        self._context.navigator.swap(_report(self._context, findings))
        self._on_done(findings)

    def screen(self) -> Screen:
        step = self._steps[0]
        count = step_of(self._total - len(self._steps) + 1, self._total)
        scene = partial(Scene, "selftest", themes.BOX, _("Self-test"), corner=count)
        lines: tuple[str, ...] = ()
        if self._gamepad_button is not None:
            lines = (_("Gamepad button {number}").format(number=self._gamepad_button),)
        if isinstance(step, str):
            # Any button may be the one under test, so here none of them does anything.
            lines = (_("If nothing happens, just wait"), *lines)
            return Screen(scene(_(_SWITCHES[step][1]), lines, Icon("wrench")), box_only=True)
        return Screen(
            scene(str(step.question), lines, Icon(step.art) if step.art else ColourBars()),
            red=Action("stop", _("Stop"), self._context.navigator.back),
            yellow=Action("no", _("No"), partial(self._answer, step, False), irreversible=True),
            green=Action("yes", _("Yes"), partial(self._answer, step, True), irreversible=True),
            box_only=True,
        )


class _Report(Picker):
    def screen(self) -> Screen:
        return replace(super().screen(), box_only=True)


def _report(context: Context, findings: list[Finding]) -> Page:
    faults = sum(bool(finding.cure) for finding in findings)
    headline = _("No faults found")
    if faults:
        headline = ngettext("{count} to mend", "{count} to mend", faults).format(count=faults)
    rows = [
        Row(
            f"finding:{number}",
            _("Fault: {part}").format(part=found.part) if found.cure else found.part,
            context.navigator.back,
            value=found.result,
            verb=_("Done"),
            hint=found.cure,
        )
        for number, found in enumerate(sorted(findings, key=lambda finding: not finding.cure))
    ]
    heading = Scene("selftest_report", themes.BOX, _("Self-test"), headline)
    return _Report(context, lambda: heading, lambda: rows)
