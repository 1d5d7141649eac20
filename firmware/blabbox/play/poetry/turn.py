"""One turn of Poetry as it runs: its sand, its cards, and what the four buttons do."""

from functools import partial

from blabbox.decks.cards import Pair
from blabbox.games import poetry
from blabbox.play.dealer import Dealer
from blabbox.play.page import GamePage
from blabbox.play.poetry.cast import Cast
from blabbox.system.i18n import N_, Phrase, _
from blabbox.timers import SandEvent
from blabbox.ui import sounds
from blabbox.ui.inputs import Button
from blabbox.ui.page import Action
from blabbox.ui.sand import Sand
from blabbox.ui.sounds import Sound

_SAVE_TIME_EVERY_SECONDS = 2
_PRESSES: dict[type, str] = {
    poetry.Word: N_("Word"),
    poetry.Bank: "+1",
    poetry.Phrase: "+3",
    poetry.Skip: "−1",
    poetry.No: "−1",
}


def _as_dealt(card: poetry.Card) -> Pair:
    return Pair(card.word, card.phrase)


class Turn:
    def __init__(self, game: GamePage[poetry.State], dealer: Dealer[Pair], cast: Cast) -> None:
        self._game, self._context, self._dealer, self._cast = game, game.context, dealer, cast
        self._help = game.help_for(cast.poet)
        self.sand = Sand(game.context, self._sand_changed, self._help.extra_seconds)
        self._ran_from = 0.0, 0.0  # when the sand last began to fall, and how much there was

    def start(self, practice: bool) -> None:
        on_side = self._context.on_side
        self._note_sand(self.sand.seconds)
        self._ran_from = self._context.loop.time(), self.sand.seconds
        self._game.play(poetry.Start(practice), self._next_card(), *[poetry.Challenge()] * on_side)
        self._context.navigator.lift_curtain(self._cast.may_see_card)
        self.sand.timer.start(paused=on_side)

    def challenge(self) -> None:
        if self._game.state.phase == "running":
            self._note_sand(self.sand.timer.seconds_left)
            self._game.play(poetry.Challenge())
            self._context.presenter.stickers.skip()  # the club would hide the list
            self.sand.timer.pause()

    def resume(self) -> None:
        new_card = [] if self._game.state.card else [self._next_card()]
        self._game.play(poetry.Resume(), *new_card)
        self._let_sand_fall()

    def show_the_room(self, card: poetry.Card) -> str:
        """Return the words of a placed card, which nobody may then be asked to guess."""
        return self._dealer.show(_as_dealt(card)).phrase

    def last_press(self) -> str:
        """Return what `take_back` would undo. It is "" if a guesser has read that card since."""
        moves = self._game.game.moves
        if not (count := poetry.moves_to_take_back(moves)):
            return ""
        card = next(move for move in reversed(moves[:-count]) if isinstance(move, poetry.Card))
        if self._dealer.was_read(_as_dealt(card), self._cast.guessers):
            return ""
        return _PRESSES[type(moves[-count])]

    def take_back(self) -> None:
        """Undo the last press, and play on with that card. The one after it is dealt again."""
        game, press = self._game, self.last_press()
        count = poetry.moves_to_take_back(game.game.moves)
        for move in game.game.moves[-count:]:
            if isinstance(move, poetry.Card):
                self._dealer.put_back(_as_dealt(move))
        game.play(undo=count)
        self._context.presenter.tell(Phrase("Taken back: {press}", press=partial(_, press)))
        self._let_sand_fall()

    def end_practice(self) -> None:
        self._game.play(poetry.Resume(), poetry.Time(), poetry.Score())

    def wind_back(self, to: float) -> None:
        """Stop the turn, with the sand that it had at that time, even if it has since run out."""
        game, (since, had) = self._game, self._ran_from
        left = had - max(0, to - since)
        ran_out = isinstance(game.match.last_played, poetry.Time)
        if left <= 0 or not (ran_out or game.state.phase == "running"):
            return
        if ran_out:  # the room has been shown the card in hand, so it stays where time put it
            before, spot = game.match.before(1).state, game.state.placed[-1].spot
            game.play(poetry.Challenge(), *poetry.judge_card(before, spot), undo=1)
        self.challenge()
        self.sand.set_paused(left)
        self._save_sand(left)

    def actions(self) -> tuple[Action, Action, Action, Action]:
        """Return red, yellow, blue and green, which never move in a turn, on the box or a phone."""
        guessed, card = self._game.state.word_guessed, self._card_number
        guess = partial(self._game.play, poetry.Word())
        word = Action("word", _("Word"), guess, True, sounds.WORD, subject=card)
        oops = poetry.No() if guessed else poetry.Skip()
        # Blue twice, however quickly, is the way to take one point.
        keep = self._placing("keep", _("Keep +1"), sounds.CARD, poetry.Bank(), False)
        return (
            self._placing("oops", _("Oops −1"), sounds.CLUB, oops).styled(Button.RED),
            Action("wait", _("Wait!"), self.challenge, sound=None, colour=Button.YELLOW),
            (keep if guessed else word).styled(Button.BLUE),
            self._placing("phrase", _("Phrase +3"), sounds.PHRASE, poetry.Phrase()),
        )

    def no_action(self) -> Action:
        return self._placing("no", _("NO!"), sounds.CLUB, poetry.No()).styled(Button.RED, "big")

    def one_point_action(self) -> Action:
        """Return the action of a touch on the slate: the word, guessed and kept in one."""
        return self._placing("one", _("Keep +1"), sounds.CARD, poetry.Bank())

    def _placing(
        self, verb: str, label: str, sound: Sound, move: poetry.CardMove, irreversible: bool = True
    ) -> Action:
        def place() -> None:
            unguessed = isinstance(move, poetry.Bank) and not self._game.state.word_guessed
            self._game.play(*[poetry.Word()] * unguessed, move, self._next_card())

        card = self._card_number
        return Action(verb, label, place, irreversible, sound, subject=card, conflict_group="card")

    @property
    def _card_number(self) -> int:
        state = self._game.state
        return state.turn * 10_000 + sum(map(len, state.pages))

    def _next_card(self) -> poetry.Card:
        cast = self._cast
        card = self._dealer.deal(self._help.easy_cards, cast.may_see_card, cast.guessers)
        return poetry.Card(card.word, card.phrase)

    def _let_sand_fall(self) -> None:
        self._ran_from = self._context.loop.time(), self.sand.timer.seconds_left
        self._context.navigator.lift_curtain(self._cast.may_see_card)
        self.sand.timer.resume()

    def _note_sand(self, seconds: float) -> None:
        self._game.match.saved.notes["seconds_left"] = seconds

    def _save_sand(self, seconds: float) -> None:
        self._note_sand(seconds)
        self._game.match.save()

    def _sand_changed(self, event: SandEvent) -> None:
        left = round(self.sand.timer.seconds_left)
        if event is SandEvent.TIME_UP:
            self._game.play(poetry.Time())
        elif event is SandEvent.SECOND and left % _SAVE_TIME_EVERY_SECONDS == 0:
            self._save_sand(left)
