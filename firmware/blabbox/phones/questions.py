"""What a phone may do only after a Yes on the box. The box puts the question to the table."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from blabbox.play.page import GamePage
from blabbox.system.errors import BadInput
from blabbox.system.i18n import Phrase, _
from blabbox.ui import sounds, themes
from blabbox.ui.context import Context
from blabbox.ui.guard import SURPRISE_WAIT_SECONDS
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.panels import Panel
from blabbox.ui.pictures import Icon, QrCode
from blabbox.ui.scenes import Scene

QUESTION_SECONDS = 30.0  # then the answer is no, so that an empty chair holds up no game
ASK_AGAIN_SECONDS = 30.0  # after a no, so that a prankster cannot keep the question up


@dataclass(frozen=True)
class Question:
    topic: Hashable  # only one phone at a time may ask about it
    scene_name: str
    headline: Phrase
    line: Phrase
    postponed: Phrase  # told to the table if the question has to wait
    answered: Callable[[bool], object]
    # For the waiting phone's view: the player that it wants to be, or the upkeep that it wants.
    claimed_name: str = ""
    upkeep_job: str = ""


class Questions:
    """Asks one at a time, and only when that disturbs no fuse, sand, secret or award."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._waiting: dict[int, Question] = {}  # by the number of the phone
        self._question: tuple[int, Page] | None = None
        self._refused_at: dict[Hashable, float] = {}  # by topic

    def asked_by(self, number: int) -> Question | None:
        return self._waiting.get(number)

    def add(self, number: int, question: Question) -> None:
        """Queue a phone's question. Raise `BadInput` if its topic has only just come up."""
        since = self._context.loop.time() - self._refused_at.get(question.topic, -math.inf)
        waiting = (one.topic for one in self._waiting.values())
        if since < ASK_AGAIN_SECONDS or question.topic in waiting:
            raise BadInput(Phrase("The box has just been asked that. Wait a little"))
        self._waiting[number] = question
        if not self._may_ask():
            self._context.presenter.tell(question.postponed)

    def withdraw(self, number: int) -> None:
        """Drop a phone's question. That is no refusal, so it may ask again."""
        self._waiting.pop(number, None)
        if self._question and self._question[0] == number:
            self._context.navigator.close(self._question[1])

    def clear(self) -> None:
        for number in list(self._waiting):
            self.withdraw(number)

    def ask_if_possible(self) -> None:
        if self._waiting and self._may_ask():
            self._context.loop.call_soon(self._ask)  # not from inside a redraw

    def _may_ask(self) -> bool:
        context = self._context
        top, screen = context.navigator.top, context.presenter.screen
        if self._question or context.fuse.burning or not (screen and screen.scene.visible_to(None)):
            return False
        if isinstance(top, GamePage) and not top.finished:
            # A game that offers its menu can bear to be covered, unless it is counting down.
            room = top.room_scene()
            counting = room and isinstance(room.picture, Panel) and room.picture.countdown
            return bool(screen.action("menu")) and not counting
        return not (top.busy or top.gives_awards) or isinstance(screen.scene.picture, QrCode)

    def _ask(self) -> None:
        if not (self._waiting and self._may_ask()):
            return
        context, (number, question) = self._context, next(iter(self._waiting.items()))

        def closed(agreed: bool) -> None:
            self._question = None
            if self._waiting.pop(number, None):
                if not agreed:
                    self._refused_at[question.topic] = context.loop.time()
                question.answered(agreed)

        self._question = number, _QuestionPage(context, question, closed)
        context.navigator.open(self._question[1])
        context.cue(sounds.CHIME)
        context.presenter.wake()


class _QuestionPage(Page):
    """However it comes to be closed, `answered` is told: no, unless green was pressed."""

    def __init__(
        self, context: Context, question: Question, answered: Callable[[bool], object]
    ) -> None:
        self._context, self._question, self._answered = context, question, answered
        self._agreed = False

    def shown(self) -> None:
        self._context.navigator.after(QUESTION_SECONDS, self._context.navigator.back)

    def closed(self) -> None:
        self._answered(self._agreed)

    def pulled(self) -> None:
        self._context.cue(sounds.BUMP)

    def _agree(self) -> None:
        self._agreed = True
        self._context.navigator.back()

    def screen(self) -> Screen:
        question = self._question
        headline, line = str(question.headline), str(question.line)
        return Screen(
            Scene(question.scene_name, themes.BOX, _("Phones"), headline, (line,), Icon("phone")),
            red=Action("no", _("No"), self._context.navigator.back, box_only=True),
            green=Action("yes", _("Yes"), self._agree, irreversible=True, box_only=True),
            wait_seconds=SURPRISE_WAIT_SECONDS,
        )
