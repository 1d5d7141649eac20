"""The two lists where the table decides: a challenge, and the review when time is up."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from blabbox.games import poetry
from blabbox.play.page import GamePage
from blabbox.play.poetry.cast import points, with_minus
from blabbox.play.poetry.lookup import LookUp
from blabbox.play.poetry.turn import Turn
from blabbox.system.i18n import N_, Phrase, _
from blabbox.ui.inputs import Button
from blabbox.ui.lists import ListPage, Row, opener
from blabbox.ui.page import Action, Screen
from blabbox.ui.panels import Offer
from blabbox.ui.scenes import Scene

_SPOTS: dict[poetry.Spot, str] = {
    "three": N_("Phrase"),
    "one": N_("Word"),
    "none": N_("No score"),
    "oops": N_("Oops"),
}


def _signed(spot: poetry.Spot) -> str:
    count = poetry.POINTS[spot]
    return f"+{count}" if count > 0 else with_minus(count)


class _Rulings(ListPage):
    """The game's page shows it in its own place, so it is never on the stack."""

    def __init__(self, table: GamePage[poetry.State], syllable_limit: int) -> None:
        super().__init__(table.context)
        self.table, self._limit = table, syllable_limit

    def phone_offers(self) -> Iterator[tuple[Offer, Action]]:
        """The rows as a phone's buttons. It has a look-up of its own."""
        screen = self.screen()
        for row in self.rows():
            action = screen.action(row.id)
            if action and not action.box_only and row.id != "look_up":
                label = f"{row.label} {row.value}".strip()
                yield (
                    Offer(row.id, label, Button.GREEN if row.irreversible else Button.BLUE),
                    action,
                )

    def way_back(self) -> Action:
        return self.table.menu_action()

    def _ask_spot(
        self, question: Phrase | str, put: Callable[[poetry.Spot], object], selected: poetry.Spot
    ) -> None:
        def choose(spot: poetry.Spot) -> None:
            put(spot)
            self.context.navigator.back()

        def rows() -> Iterator[Row]:
            for spot, label in _SPOTS.items():
                run = partial(choose, spot)
                yield Row(spot, _(label), run, value=_signed(spot), irreversible=True)

        self.context.navigator.open(self.table.picker("ruling", question, rows, "club", selected))

    def _placed_rows(self) -> Iterator[Row]:
        def rule(number: int, spot: poetry.Spot) -> None:
            self.table.play(poetry.Ruling(number, spot))
            self.cursor = 0

        for number, placed in enumerate(self.table.state.placed):
            yield Row(
                f"card:{number}",
                placed.card.phrase,
                partial(self._ask_spot, placed.card.phrase, partial(rule, number), placed.spot),
                value=_signed(placed.spot),
                verb=_("Move"),
                hint=_("Put this card on another slate"),
            )

    def _look_up_row(self) -> Row:
        return Row(
            "look_up",
            _("Count syllables"),
            opener(self.context, partial(LookUp, self.context, self._limit)),
            verb=_("Spell"),
            hint=_("Look a word up"),
            art="magnifier",
        )


class ChallengeList(_Rulings):
    """The card in hand is not shown, since the box may now face the room."""

    art = "pause"

    def __init__(
        self,
        table: GamePage[poetry.State],
        syllable_limit: int,
        turn: Turn,
        who_must_get_the_box: Callable[[], str],
    ) -> None:
        super().__init__(table, syllable_limit)
        self._turn, self._who_must_get_the_box = turn, who_must_get_the_box

    def heading(self) -> Scene:
        headline = _("Wait! {time} left").format(time=self._turn.sand.clock())
        return self.table.spec.scene("challenge", headline)

    def screen(self) -> Screen:
        """At the top of the list yellow takes the last press back, so that it is two presses."""
        screen, take_back = super().screen(), self._take_back()
        return replace(screen, yellow=take_back) if take_back and not self.cursor else screen

    def phone_offers(self) -> Iterator[tuple[Offer, Action]]:
        offers = list(super().phone_offers())
        if (take_back := self._take_back()) and not take_back.box_only:
            offers.insert(1, (Offer.of(take_back, Button.YELLOW), take_back))
        return iter(offers)

    def _take_back(self) -> Action | None:
        moves = self.table.game.moves
        if self.context.on_side or not poetry.moves_to_take_back(moves):
            return None
        on_box = bool(self._who_must_get_the_box())
        action_id = f"take_back:{len(moves)}"
        return Action(action_id, _("Take back"), self._turn.take_back, True, box_only=on_box)

    def rows(self) -> Iterator[Row]:
        state = self.table.state
        yield self._resume_row()
        if state.practice:
            hint = _("And play for real")
            end = self._turn.end_practice
            yield Row("end_practice", _("End the practice"), end, hint=hint, irreversible=True)
        if state.placed:
            last = list(self._placed_rows())[-1]
            yield dataclasses.replace(
                last, label=_("Judge the last card"), verb=_("Decide"), hint=last.label, art="club"
            )
        yield self._look_up_row()
        if state.card:
            yield Row(
                f"judge:{len(state.placed)}",
                _("Judge the card in hand"),
                partial(self._ask_spot, Phrase("The card in hand"), self._judge, "oops"),
                verb=_("Decide"),
                hint=_("The one that the Poet was still giving clues for"),
                art="club",
            )
        if len(state.placed) > 1:
            question = Phrase("Move which card?")
            which = partial(self.table.picker, "placed", question, self._placed_rows, art="")
            move = opener(self.context, which)
            yield Row("move", _("Move an earlier card"), move, hint=_("Put it on another slate"))

    def _resume_row(self) -> Row:
        if self.context.on_side:
            hint = _("The sand cannot fall sideways")
            return Row("resume", _("Stand the box up"), None, hint=hint)
        # If the card will come up on the box, only somebody who holds the box may bring it up.
        poet = self._who_must_get_the_box()
        return Row(
            "resume",
            _("Go on"),
            self._turn.resume,
            verb=_("Go on"),
            hint=_("First turn the box to {name}").format(name=poet) if poet else "",
            irreversible=True,
            box_only=bool(poet),
        )

    def _judge(self, spot: poetry.Spot) -> None:
        self.table.play(*poetry.judge_card(self.table.state, spot))
        self.cursor = 0


class ReviewList(_Rulings):
    art = "hourglass"

    def __init__(
        self, table: GamePage[poetry.State], syllable_limit: int, score: Callable[[], object]
    ) -> None:
        super().__init__(table, syllable_limit)
        self._score = score

    def heading(self) -> Scene:
        headline = _("Time's up! {points}").format(points=points(self.table.state.slate))
        return self.table.spec.scene("review", headline)

    def rows(self) -> Iterator[Row]:
        yield Row(
            "score",
            _("End the practice") if self.table.state.practice else _("Score it"),
            self._score,
            verb=_("Go on"),
            hint=_("Or first move any card that is on the wrong slate"),
            irreversible=True,
        )
        yield from self._placed_rows()
        yield self._look_up_row()
