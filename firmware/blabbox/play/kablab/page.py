"""A game of Ka-Blab!: the box is the hot potato, or ticks in the middle while phones roll."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from blabbox.decks.cards import Category
from blabbox.games import kablab
from blabbox.play.dealer import Dealer
from blabbox.play.kablab import phone, words
from blabbox.play.kablab.phases import Blasting, Burning, Lost, Phase, Waiting
from blabbox.play.kablab.pictures import Dice, Die
from blabbox.play.kablab.sounds import ROLL
from blabbox.play.page import GamePage
from blabbox.play.pause import Undo
from blabbox.play.spec import Launcher
from blabbox.play.table import Match
from blabbox.system.i18n import Phrase, _, language
from blabbox.timers import FuseEvent
from blabbox.ui import sounds
from blabbox.ui.announcer import Words
from blabbox.ui.fuse import BLAST_SECONDS
from blabbox.ui.guard import DOUBLE_TAP_SECONDS
from blabbox.ui.inputs import Button
from blabbox.ui.lists import Row
from blabbox.ui.page import Action, Screen
from blabbox.ui.pictures import Blast, Bomb, Icon
from blabbox.ui.scenes import Scene, Seat, Target

_OBJECTION_SECONDS = 4.0
# For the voice. A quick table flips a card every two seconds, and a slow program needs five for
# one, so it also lays in a stock between rounds, when it has nothing more urgent to make.
_CARDS_AHEAD, _CARDS_IN_STOCK = 6, 30


class KablabPage(GamePage[kablab.State]):
    def __init__(self, launcher: Launcher, match: Match[kablab.State]) -> None:
        super().__init__(launcher, match)
        self._dealer = Dealer(launcher, launcher.cards_of(Category))
        self._announcer = self.context.announcer
        if self.state.running:  # the plug was pulled in mid-round
            self.play(kablab.Stop())
        self._phase: Phase = Waiting(stopped=isinstance(match.last_played, kablab.Stop))
        if isinstance(move := match.last_played, kablab.Kablab):  # the table may yet correct it
            before = match.before(1).state
            loser = before.turn if move.seat is None else move.seat
            self._phase = Lost(loser, before.tokens[loser] - 1)

    @property
    def finished(self) -> bool:
        return self.game.over and isinstance(self._phase, Waiting)

    def waiting_for(self) -> tuple[int, ...]:
        return () if isinstance(self._phase, Blasting) else (self.state.turn,)

    @property
    def busy(self) -> bool:
        return isinstance(self._phase, Burning)

    def in_a_lull(self) -> bool:
        return isinstance(self._phase, Lost)

    def shown(self) -> None:
        self._prepare_lines()
        self._time_the_blast()
        if self._phase in (Waiting(), Waiting(stopped=True)) and not (
            self.game.over or self.context.fuse.burning
        ):
            self._announcer.say(words.pull(self.names[self.state.turn]))

    def _prepare_lines(self) -> None:
        """The least urgent first, since each goes ahead of the one before."""
        dice = self.context.settings.kablab.dice
        most = sum(max((face for face in die if isinstance(face, int)), default=0) for die in dice)
        self._prepare_cards(_CARDS_IN_STOCK)
        self._announcer.prepare(words.everything_spoken(self.names, most))
        self._prepare_cards(_CARDS_AHEAD)

    def _prepare_cards(self, count: int) -> None:
        for easy in sorted({self.help_for(seat).easy_cards for seat in self.state.still_in}):
            cards = self._dealer.upcoming(count, easy)
            self._announcer.prepare(self.launcher.spoken(card, card.category) for card in cards)

    # The round.

    def pulled(self) -> None:
        if not self.game.over:
            self.context.fuse.start()
        elif isinstance(self._phase, Lost):
            self._go_on()

    def fuse_changed(self, event: FuseEvent) -> None:
        self.navigator.cancel_timers()
        match event:
            case _any if self.game.over:  # a leaver ended it as the fuse brought it back
                self.context.fuse.stop()
            case FuseEvent.STARTED:
                self._phase = Burning(self.context.loop.time())
                self.play(kablab.Start())
                self._call_turn()
            case FuseEvent.STOPPED:
                self._phase = Waiting(stopped=True)
                self.play(kablab.Stop())
                self._announcer.silence()
            case FuseEvent.KABLAB:
                loser = self.state.turn
                self._phase = Blasting(loser, self.state.tokens[loser] - 1)
                self.play(kablab.Kablab())
                self._time_the_blast()

    def _time_the_blast(self) -> None:
        if isinstance(blast := self._phase, Blasting):
            self.navigator.after(
                BLAST_SECONDS, partial(self._show_loser, blast.loser, blast.tokens_left)
            )

    def _call_turn(self) -> None:
        self._announcer.say(self._announcer.one_of(*words.turn_calls(self.names[self.state.turn])))

    def _roll(self) -> None:
        roll = kablab.roll(self.state, self.context.settings.kablab.dice, self.context.rng)
        if kablab.apply(self.state, roll).flip_due:
            card = self._deal()
            self.play(roll, kablab.Flip(card.category))
            self._read_out(card)
            return
        self.play(roll)
        if self.state.turn_ended:
            self._announcer.say(words.pass_to(self.names[self.state.next_seat]))
        else:
            self._announcer.say(words.order(self.state.to_name, first=False))

    def _swap(self) -> None:
        card = self._deal()
        self.play(kablab.Swap(card.category))
        self._read_out(card)

    def _pass(self) -> None:
        self.play(kablab.Pass())
        self._call_turn()

    def _deal(self) -> Category:
        return self._dealer.deal(self.help_for(self.state.turn).easy_cards)

    def _read_out(self, card: Category) -> None:
        # The dice show the number, so the card does not wait for it.
        order = Words(words.order(self.state.to_name, first=True), language(), optional=True)
        self._announcer.say(order, self.launcher.spoken(card, card.category))
        self._prepare_cards(_CARDS_AHEAD)

    def _object(self, seat: int | None) -> None:
        """Show who calls an answer bad, for a moment. The table settles it, as it always does."""
        if isinstance(self._phase, Burning):
            self._phase = replace(self._phase, objector=seat)
            self.navigator.cancel_timers()
            if seat is not None:
                self.navigator.after(_OBJECTION_SECONDS, partial(self._object, None))

    # Between rounds.

    def _show_loser(self, loser: int, tokens_left: int) -> None:
        self._phase, state = Lost(loser, tokens_left), self.state
        next_round = "" if state.over else words.pull(self.names[state.turn])
        self._announcer.say(words.outcome(self.names[loser], tokens_left), next_round)
        if not state.over:
            self._prepare_lines()

    def _go_on(self) -> None:
        self._phase = Waiting()

    def _blame_another(self, loser: int) -> None:
        def blame(seat: int) -> None:
            self.play(kablab.Kablab(seat), undo=1)
            self._show_loser(seat, before.tokens[seat] - 1)
            self.navigator.back()

        def rows() -> Iterator[Row]:
            for seat in before.still_in:
                yield Row(
                    f"seat:{seat}", self.names[seat], partial(blame, seat), art=self.art_of(seat)
                )

        before, question = self.match.before(1).state, Phrase("Who had the dice?")
        picker = self.launcher.picker("blame", question, rows, "bomb-worried", f"seat:{loser}")
        self.navigator.open(picker)

    def undo(self) -> Undo | None:
        def undo_round() -> None:
            kinds = [type(move) for move in reversed(self.match.played)]
            self.play(undo=1 + kinds.index(kablab.Start))
            self._phase = Waiting()

        if self.match.last_played is None:
            return None
        label, hint = _("Undo the last round"), _("As if it had not been played")
        return Undo(label, hint, Phrase("The last round was undone"), undo_round)

    # What is shown.

    def seats(self) -> tuple[Seat, ...]:
        phase = self._phase
        now = phase.loser if isinstance(phase, Blasting | Lost) else self.state.turn
        active = self.game.winners if self.finished else (now,)
        return tuple(
            Seat(
                name,
                "" if tokens else _("out"),
                tokens,
                active=seat in active,
                out=not tokens,
                faces=self._faces_now(seat),
            )
            for seat, (name, tokens) in enumerate(zip(self.names, self.state.tokens, strict=True))
            if not self.match.is_replaced(seat)
        )

    def _faces_now(self, seat: int) -> tuple[str, ...]:
        match self._phase:
            case Blasting(loser) | Lost(loser) if seat == loser:
                return self.faces(seat, "singed")
            case Burning() if seat == self.state.turn:
                return self.faces(seat, "sweating")
        return self.faces(seat, "calm" if self.state.tokens[seat] else "out")

    def spotlight(self) -> tuple[str, ...]:
        match self._phase:
            case Blasting(loser) | Lost(loser):
                return self._faces_now(loser)
            case Burning() if self.state.turn_ended:
                return self.faces(self.state.next_seat, "gasping")
        return self._faces_now(self.state.turn)

    def _room_words(self) -> phone.Wording:
        first = isinstance(self.match.last_played, kablab.Flip | kablab.Swap)
        return phone.for_the_room(self.state, self._phase, self.names, first)

    def play_screen(self) -> Screen:
        room = self._room_words()
        match self._phase:
            case Burning() as burning:
                # Nothing waits in a round, not even for the smoke of the last one to clear.
                screen = self._round(room, burning)
                scene = replace(screen.scene, notice=room.panel.shout)
                return replace(screen, scene=scene, wait_seconds=0)
            case Blasting():
                scene = self.scene("blast", room.headline, room.lines, Blast())
                return Screen(scene, wait_seconds=BLAST_SECONDS)
            case Lost(loser):
                return Screen(
                    self.scene("lost", room.headline, room.lines, Icon("token-broken")),
                    red=self.menu_action(),
                    yellow=self._not_me_action(loser),
                    green=self._go_on_action(),
                    wait_seconds=0,
                )
            case Waiting():
                on_phone = self.on_phone(self.state.turn)
                then = _("Or light it from your phone") if on_phone else _("Then roll with green")
                scene = self.scene("ready", room.headline, room.lines or [then], Bomb(lit=False))
                # A box of a screen and a gamepad, or of touch alone, may have no cord to pull.
                return Screen(scene, red=self.menu_action(), blue=self._light_action())

    def _round(self, room: phone.Wording, burning: Burning) -> Screen:
        state = self.state
        dice = tuple(Die(face, die in state.rolled) for die, face in enumerate(state.faces))
        category = state.category if state.category and not state.turn_ended else ""
        # A swap changes the card, and must not tumble the dice again.
        rolls = sum(isinstance(move, kablab.Roll) for move in self.game.moves)
        corner = self.context.fuse.hold_hint()
        roll = self._roll_action()
        throw = None if state.turn_ended else Target(roll.key, roll.label)
        picture = Dice(dice, category, rolls, burning.lit_at, throw)
        scene = partial(self.scene, headline=room.headline, picture=picture, corner=corner)
        on_phone = self.on_phone(state.turn)
        if state.turn_ended:
            receiver = state.next_seat
            if on_phone or self.on_phone(receiver):
                how = _("Tap Pass on your phone") if on_phone else _("Press blue to pass")
                label = _("Pass")
            else:
                how, label = _("{name}, press blue").format(name=self.names[receiver]), _("Got it")
            lines = [f"{words.why_it_ended(state)} {how}"]
            return Screen(scene("pass", lines=lines), blue=self._pass_action(label))
        if not category:
            how = _("Roll on your phone") if on_phone else _("Press green")
            return Screen(scene("roll", lines=[how]), green=roll)
        return Screen(scene("name"), yellow=self._swap_action(), green=roll)

    def _action(
        self, verb: str, label: str, run: Callable[[], object], sound: sounds.Sound | None
    ) -> Action:
        """Return an action on the round as it stands, so that a second hand on it is too late."""
        subject = len(self.game.moves) if self.state.running else None
        group = f"{verb}:{self.state.turn}"
        return Action(verb, label, run, True, sound, subject=subject, conflict_group=group)

    def _light_action(self) -> Action:
        return self._action("light", _("Light it"), self.pulled, None)

    def _roll_action(self) -> Action:
        return self._action(
            "roll", _("Roll again") if self.state.rolled else _("Roll"), self._roll, ROLL
        )

    def _swap_action(self) -> Action | None:
        swap = self._action("swap", _("Swap card"), self._swap, sounds.CARD)
        return swap if self.state.can_swap else None

    def _pass_action(self, label: str) -> Action:
        return self._action("pass", label, self._pass, sounds.PASS)

    def _go_on_action(self) -> Action:
        return self._action("go_on", _("Go on"), self._go_on, sounds.CLICK)

    def _not_me_action(self, loser: int) -> Action:
        return Action("not_me", _("Not me!"), partial(self._blame_another, loser))

    def room_scene(self) -> Scene:
        room = self._room_words()
        return self.scene("room", room.headline, room.lines, room.panel)

    def phone_screen(self, seat: int) -> Screen:
        state = self.state
        mine = phone.for_a_seat(
            self._room_words(), state, self._phase, self.names[state.turn], seat
        )
        return Screen(
            self.scene("phone", mine.headline, mine.lines, mine.panel),
            others=tuple(self._phone_actions(seat)),
            wait_seconds=DOUBLE_TAP_SECONDS if self.busy else None,
        )

    def _phone_actions(self, seat: int) -> Iterator[Action]:
        state, mine = self.state, seat == self.state.turn
        light = replace(self._light_action(), label=_("Light the fuse"), size="big")
        match self._phase:
            case Waiting() if mine:
                yield light
            case Lost(loser):
                if state.over or mine:
                    yield replace(self._go_on_action(), size="big") if state.over else light
                if seat == loser:
                    yield self._not_me_action(loser).styled(Button.YELLOW)
            case Burning() if mine and state.turn_ended:
                yield self._pass_action(_("Pass")).styled(Button.BLUE, "big")
            case Burning() if mine:
                yield replace(self._roll_action(), size="big")
                if swap := self._swap_action():
                    yield swap.styled(Button.YELLOW)
            case Burning() if state.category:
                call, label = partial(self._object, seat), _("Doesn't count!")
                yield Action("object", label, call, True, sounds.BONK, colour=Button.RED)
