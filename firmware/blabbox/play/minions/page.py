"""A game of Minions: its moves, its bots, and the public table."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from blabbox.games import Game, minions
from blabbox.play.bots import BOT_SECONDS
from blabbox.play.minions import public, views, words
from blabbox.play.minions.handover import HandOver
from blabbox.play.minions.phases import (
    CountingDown,
    Drawing,
    Exploding,
    Fallen,
    Phase,
    Playing,
    Settling,
)
from blabbox.play.minions.phone import Moment, PhoneScreen, for_the_room
from blabbox.play.minions.secrets import Knowledge, Secret
from blabbox.play.minions.sounds import ALARM, BOOM, DEFUSE, DRUMROLL, PHEW
from blabbox.play.page import CURTAIN_DOUBLE_PRESS_SECONDS, GamePage
from blabbox.play.pause import Undo
from blabbox.play.spec import Launcher
from blabbox.play.table import Match, Presence, headcount
from blabbox.system.i18n import N_, Phrase, _, ngettext
from blabbox.ui import sounds
from blabbox.ui.cues import Chase, Flash
from blabbox.ui.fuse import BLAST_SECONDS
from blabbox.ui.lists import Row
from blabbox.ui.page import Action, Screen
from blabbox.ui.scenes import Scene, Seat
from blabbox.ui.text import on_or_off

NOPE_SECONDS = 4.0
_DRUMROLL_SECONDS = 1.4
_SETTLING_SECONDS = 1.2  # always the same, so that the wait tells nothing of anybody's Nope
_STORY_MOVES = 3
_FALLEN_SECONDS = 8.0


class MinionsPage(GamePage[minions.State]):
    """Its menu is always on yellow, since red is the Nope."""

    def __init__(self, launcher: Launcher, match: Match[minions.State]) -> None:
        super().__init__(launcher, match)
        self._knowledge = Knowledge(len(match.seats))
        self._box = HandOver(self, self._knowledge, self._move_from_box)
        self._phase: Phase = Playing()
        self._called_to_look: int | None = None
        self.context.announcer.prepare(words.everything_spoken(self.names))
        self.context.announcer.prepare(self.hand_over([seat]) for seat in self._box.on_box)
        if self.state.dealt:
            # The latest move's secrets, and any theft, may not have been seen.
            secrets = self._learn_since(self.game.undo(len(self.game.moves)))
            robbed = [one for one in self._knowledge.recent if one.kind == "was_robbed"]
            unseen = [*robbed, *(one for one in secrets if one.kind != "was_robbed")]
            self._box.add(one for one in unseen if self.presence(one.seat) is Presence.BOX)
        else:
            self._make(minions.deal(self.state, self.context.rng))
        self._announce(with_news=False)

    def _learn_since(self, before: Game[minions.State]) -> list[Secret]:
        """Take in the moves since then, and return the secrets of the last."""
        state, secrets = before.state, []
        for move in cast(list[minions.Move], self.game.moves[len(before.moves) :]):
            secrets, state = self._knowledge.learn(state, move), minions.RULES.apply(state, move)
        return secrets

    @property
    def busy(self) -> bool:
        return not self.game.over and self._runs_by_itself

    @property
    def _runs_by_itself(self) -> bool:
        """Whether somebody plays on a phone, or nobody but bots is left."""
        return self._box.on_box != self._box.humans or not self._box.humans

    @property
    def needs_quiet(self) -> bool:
        return isinstance(self._phase, Drawing | Exploding)

    @property
    def finished(self) -> bool:
        return self.game.over and self._phase == Playing()

    def waiting_for(self) -> Sequence[int]:
        state, box = self.state, self._box
        if (holder := box.holder) is not None:
            return (holder,)
        if not isinstance(self._phase, Playing | CountingDown):
            return ()
        if urgent := box.urgent:
            return (urgent[0].seat,)
        if state.window:  # a phone that is there has the countdown, and is not waited for
            absent = [seat for seat in box.humans if self.presence(seat) is not Presence.PHONE]
            return [seat for seat in absent if seat in state.may_nope] or box.on_box[:1]
        return (state.turn,)

    def at_break(self) -> bool:
        return self._phase == Playing() and self._box.holder is None

    def in_a_lull(self) -> bool:
        return isinstance(self._phase, Playing | Fallen) and not self.state.window

    # Moves.

    def make(self, move: minions.Move, behind_curtain: bool = False) -> None:
        self._make(move, behind_curtain or self._phase == Settling(behind_curtain=True))
        self._box.show_table()
        if not isinstance(self._phase, Drawing | Exploding):
            self._announce()

    def _move_from_box(self, move: minions.Move) -> None:
        self.make(move, behind_curtain=True)
        if isinstance(move, minions.Defuse) and self.state.turn == move.seat:
            self._box.carry_on(holder=move.seat)

    def _make(self, move: minions.Move, behind_curtain: bool = False) -> None:
        before, cue = self.state, self.context.cue
        self.play(move)
        self.context.presenter.stickers.skip()
        self._box.add(self._knowledge.learn(before, move))
        window = before.window
        from_bottom = window is not None and window.stands and window.action == "bottom"
        self._phase = Playing()
        match move:
            case minions.Draw() | minions.Resolve() if from_bottom or window is None:
                self._phase = Drawing(before.turn, behind_curtain)
                self.context.announcer.silence()
                cue(DRUMROLL)
                cue(Chase(laps=3, lap_seconds=_DRUMROLL_SECONDS / 3))
            case minions.Explode():
                self._phase = Exploding()
                self.context.announcer.silence()
                cue(BOOM)
                cue(Flash(4))
            case minions.Defuse(seat):
                face = self.art_of(seat, "cheering")
                self.context.presenter.stickers.splash("snip", face, "snipped", N_("Defused!"))
                cue(DEFUSE)
            case minions.Play():
                cue(sounds.BONK if window else sounds.CARD)
                if self._box.quick_nopes:
                    self._phase = Settling(behind_curtain)

    def seats_changed(self, before: Game[minions.State]) -> None:
        self._learn_since(before)
        self._phase = Fallen()
        if self.navigator.top is self:
            self.shown()
        self._announce()

    def undo(self) -> Undo | None:
        def take_back() -> None:
            self.play(undo=1)
            self._knowledge.news, self._phase = minions.Known("play", seat), Playing()
            self.shown()

        # Only a card that is still open to a Nope: every other move has shown somebody a secret.
        move = self.match.last_played
        if not (isinstance(move, minions.Play) and self.state.window):
            return None
        if self._box.quick_nopes and self.state.window.nopes:  # the box would only play it again
            return None
        seat, name, card = move.seat, self.names[move.seat], partial(words.name_of, move.cards[-1])
        label = _("Undo {name}'s {card}").format(name=name, card=card())
        hint = _("It goes back into {name}'s hand").format(name=name)
        news = Phrase("{name}'s {card} was taken back", name=name, card=card)
        return None if self.match.seats[seat].bot else Undo(label, hint, news, take_back, (seat,))

    def pause_rows(self) -> Iterator[Row]:
        if (
            self._box.on_box
            and not self.game.over
            and isinstance(self._phase, Playing | CountingDown)
        ):
            ask = partial(self._ask_who, Phrase("Who wants to look?"), None, self._box.look)
            yield Row("look", _("Look at your hand"), ask, art="cards", box_only=True)
        for seat in self.state.out:
            if (other := self._box.would_help(seat)) is not None:
                yield Row(
                    f"help:{seat}",
                    _("Help for {name}").format(name=self.names[other]),
                    partial(self._box.switch_helping, seat),
                    value=self.names[seat] if self._box.helps(seat) else on_or_off(False),
                    verb=_("Change"),
                    hint=self._help_line(seat, other),
                    art="players",
                )

    def _help_line(self, seat: int, other: int) -> str:
        text = ngettext(
            "{name} may look at {other}'s cards, and help",
            "{name} may look at {other}'s cards, and help",
            headcount(self.names[seat]),
        )
        return text.format(name=self.names[seat], other=self.names[other])

    # What happens by itself.

    def shown(self) -> None:
        self.navigator.cancel_timers()
        after = self.navigator.after
        match self._phase:
            case Drawing() as drawing:
                after(_DRUMROLL_SECONDS, partial(self._turn_card_over, drawing))
            case Exploding():
                after(BLAST_SECONDS, partial(self._go_on_to, Fallen()))
            case Fallen():
                after(_FALLEN_SECONDS, partial(self._go_on_to, Playing()))
            case Settling():
                after(_SETTLING_SECONDS, self._settle)
            case Playing() | CountingDown():
                self._wait_for_move()
                if self._box.first_look != self._called_to_look:
                    self._announce(with_news=False)

    def _wait_for_move(self) -> None:
        state, self._phase = self.state, Playing()
        if not state.window or self._box.urgent:
            return
        if self._box.quick_nopes:  # after a restart, or when the last phone has gone
            self._phase = Settling(behind_curtain=False)
            self.navigator.after(_SETTLING_SECONDS, self._settle)
        elif self._runs_by_itself:
            seconds = NOPE_SECONDS if set(self._box.humans) & set(state.may_nope) else BOT_SECONDS
            self._phase = CountingDown(seconds, self.context.loop.time() + seconds)
            self.navigator.after(seconds, self._counted_down)

    def _settle(self) -> None:
        """Play the quick Nope that is due, or else close the window."""
        if not (nopes := self._box.quick_nopes):  # a phone has come back
            self._go_on_to(Playing())
        elif nope := nopes.due():
            self.make(nope)
        else:
            self._close_window()

    def _counted_down(self) -> None:
        """Close the window, unless people on the box must. The phones have had their time."""
        if self._box.on_box:
            self._phase = Playing()
        else:
            self._close_window()

    def presence_changed(self, seat: int) -> None:
        if self.presence(seat) is Presence.PHONE:
            self._box.move_to_phone(seat)
        # Nothing timed starts again, and the awards keep their time.
        if self.navigator.top is self and self._phase == Playing() and not self.finished:
            self.shown()

    def _go_on_to(self, phase: Phase) -> None:
        self._phase = phase
        self.shown()
        if not self.finished:
            self._announce(with_news=phase == Fallen() or self.state.drawn)

    def _turn_card_over(self, drawing: Drawing) -> None:
        self._go_on_to(Playing())
        self.context.cue(ALARM if self.state.drawn else PHEW)
        if self.state.drawn:
            self.context.cue(Flash(3))
        if drawing.behind_curtain:
            self._box.carry_on(holder=drawing.seat)

    def _announce(self, with_news: bool = True) -> None:
        """The latest move as the room saw it, and whose turn it is if that is news too."""
        state, last = self.state, self._knowledge.news
        played_on = last is not None and last.move == "resolve" and last.seat == state.turn
        waiting = state.window or state.drawn or played_on or self._phase != Playing()
        self._called_to_look = looker = self._box.first_look
        if waiting or state.over:
            turn = ""
        elif looker is not None:
            turn = self.hand_over([looker])
        else:
            turn = self.context.announcer.one_of(*words.turn_calls(self.names[state.turn]))
        self.context.announcer.say(self._news() if with_news else "", turn)

    def _close_window(self) -> None:
        """Give the bots their chance to Nope, all in one instant. The people have had theirs."""
        self.bots.ask(self.state.may_nope, otherwise=self._resolve)

    def _resolve(self) -> None:
        actor, has_the_box = self.state.turn, self._phase == Settling(behind_curtain=True)
        self.make(minions.resolve(self.state, self.context.rng))
        if self._phase == Playing() and self._box.next_holder == actor:
            self._box.carry_on(holder=actor if has_the_box else None)

    # What is shown.

    def _table_view(self) -> views.TableView:
        seats = range(len(self.match.seats))
        faces = [self.faces(seat, self._mood(seat)) for seat in seats]
        plated = [seat for seat in seats if not self.match.is_replaced(seat)]
        return replace(views.table_view(self.state, self.names), faces=faces, plated=plated)

    def _mood(self, seat: int) -> str:
        state = self.state
        if seat in state.out:
            just_now = isinstance(self._phase, Exploding | Fallen) and seat == state.out[-1]
            return "singed" if just_now and self._blown_up else "out"
        if isinstance(self._phase, Drawing):  # the rules already know the card, and no face may
            return "sweating" if seat == self._phase.seat else "calm"
        return "gasping" if state.drawn and seat == state.turn else "calm"

    @property
    def _blown_up(self) -> bool:
        """Whether the last to fall did so by a Minion, and did not leave."""
        return isinstance(self.game.moves[-1], minions.Explode)

    def spotlight(self) -> tuple[str, ...]:
        seat = self.state.turn
        if isinstance(self._phase, Drawing):
            seat = self._phase.seat
        elif isinstance(self._phase, Exploding | Fallen) and self.state.out:
            seat = self.state.out[-1]
        elif (window := self.state.window) and window.nopes:
            return self.faces(window.latest, "laughing")
        elif not (window or self.state.drawn) and (looker := self._looker) is not None:
            seat = looker
        return self.faces(seat, self._mood(seat))

    def _news(self) -> str:
        return words.news(self._knowledge.news, self.names, self._knowledge.found_nothing)

    def _story(self) -> str:
        """Return what the room has missed: with quick Nopes, it has not been shown each card."""
        story = self._knowledge.story[-_STORY_MOVES:] if self._box.quick_nopes else []
        told = (words.news(known, self.names, found_nothing) for known, found_nothing in story)
        return " · ".join(told) or self._news()

    def hand_over(self, seats: Sequence[int]) -> str:
        return super().hand_over([one for seat in seats for one in self._box.with_helpers(seat)])

    def _lookers(self, seat: int, behind_curtain: bool) -> str:
        return self._box.lookers(seat) if behind_curtain and not self.alone else ""

    def seats(self) -> tuple[Seat, ...]:
        drawer = self._phase.seat if isinstance(self._phase, Drawing) else None
        return public.plates(self._table_view(), drawer)

    def play_screen(self) -> Screen:
        table = self._table_view()
        match self._phase:
            case Drawing(seat, behind_curtain):
                lookers = self._lookers(seat, behind_curtain)
                return Screen(public.drawing(self.spec, table, seat, lookers))
            case Settling(behind_curtain) if table.window:
                lookers = self._lookers(table.turn, behind_curtain)
                scene = public.settling(self.spec, table, table.window, lookers)
                return Screen(scene, yellow=self.menu_action())
            case Exploding():
                return Screen(public.blast(self.spec, table))
            case Fallen():
                return self._fallen_screen(table)
            case _waiting if table.window and not self._box.urgent:
                return self._nope_screen(table, table.window)
            case _waiting:
                return self._turn_screen(table)

    def _fallen_screen(self, table: views.TableView) -> Screen:
        def stay_and_help() -> None:
            self._box.switch_helping(seat)
            self._go_on_to(Playing())

        seat, lines, offer = table.out[-1], [], None
        if (other := self._box.would_help(seat)) is not None and not self._box.helps(seat):
            lines = [
                _("Don't just watch: press blue, and help {name}").format(name=self.names[other])
            ]
            offer = Action("help", _("I'll help"), stay_and_help, irreversible=True)
        go_on = Action("go_on", _("Go on"), partial(self._go_on_to, Playing()), True)
        scene = public.fallen(self.spec, table, lines)
        return Screen(scene, yellow=self.menu_action(), blue=offer, green=go_on)

    def curtain_scene(self, seats: Sequence[int], news: str = "") -> Scene:
        # On a shared screen the headline says it.
        advice = "" if self.context.shared_screen else _("Everyone else, look away!")
        headline = self.hand_over(seats)
        return public.curtain(self.spec, self._table_view(), seats[0], headline, news, advice)

    def _ask_who(
        self, question: Phrase, among: Sequence[int] | None, then: Callable[[int], object]
    ) -> None:
        """Ask which of these seats on the box it is, unless there is only one."""

        def seats() -> list[int]:
            return [seat for seat in self._box.on_box if among is None or seat in among]

        def rows() -> Iterator[Row]:
            for seat in seats():
                yield Row(
                    f"seat:{seat}",
                    self.names[seat],
                    partial(then, seat),
                    art=self.art_of(seat),
                    box_only=True,
                )

        if len(seats()) == 1:
            then(seats()[0])
        else:
            self.navigator.open(self.launcher.picker("who", question, rows, "curtain"))

    def _turn_screen(self, table: views.TableView) -> Screen:
        box, holder = self._box, self._box.next_holder
        if holder is None:
            bot = self.match.seats[table.turn].bot
            name = self.names[table.turn]
            prompt = ngettext("{name} plays on a phone", "{name} play on a phone", headcount(name))
            prompt = (_("{name} is thinking") if bot else prompt).format(name=name)
            scene = public.turn(self.spec, table, self._news(), prompt)
        elif self.alone:
            scene = public.turn(self.spec, table, self._news(), _("Press green to see your cards"))
        else:
            scene = self.curtain_scene([holder], self._story())
        lift = Action("lift", _("Go on") if self.alone else _("That's me"), box.lift, True)
        looks = {seat: Action(f"look:{seat}", "", partial(box.look, seat)) for seat in box.on_box}
        if holder is not None:
            looks[holder] = replace(looks[holder], run=box.lift, irreversible=True)
        others = [seat for seat in box.on_box if seat != holder]
        ask = partial(self._ask_who, Phrase("Who wants to look?"), others, box.look)
        return Screen(
            public.with_touchable_plates(scene, table, looks),
            yellow=self.menu_action(),
            blue=Action("look", _("My hand"), ask) if others else None,
            green=None if holder is None else lift,
            others=tuple(looks.values()),
            double_press_seconds=CURTAIN_DOUBLE_PRESS_SECONDS,
        )

    def _nope_screen(self, table: views.TableView, window: minions.Window) -> Screen:
        can_nope = set(self._box.humans) & set(table.may_nope)
        shouters = [seat for seat in table.may_nope if seat in self._box.on_box]
        prompt = _("Any Nope? Tap your phone!") if can_nope else ""
        if shouters:
            prompt = _("Show the table. Any Nope? Shout!")
        piles = public.piles(table)
        label = _("No Nope") if can_nope else _("Go on")
        go_on: Action | None = Action("no_nope", label, self._close_window, irreversible=True)
        if isinstance(self._phase, CountingDown):
            piles, go_on = public.piles(table, self._phase.seconds, len(self.game.moves)), None
        shouts = {s: Action(f"shout:{s}", "", partial(self._box.shout, s)) for s in shouters}
        ask = partial(self._ask_who, Phrase("Who shouted?"), shouters, self._box.shout)
        scene = public.nope_window(self.spec, table, window, piles, prompt)
        return Screen(
            public.with_touchable_plates(scene, table, shouts),
            red=Action("shout", _("Nope!"), ask) if shouters else None,
            yellow=self.menu_action(),
            green=go_on,
            others=tuple(shouts.values()),
        )

    def _moment(self) -> Moment:
        live = self.navigator.top is self and not self._box.urgent
        now, moves = self.context.loop.time(), len(self.game.moves)
        return Moment(self._phase, now, moves, self._news(), live, self._looker)

    @property
    def _looker(self) -> int | None:
        return self._box.first_look if self._box.holder is None else self._box.holder

    def room_scene(self) -> Scene:
        return self.scene("room", *for_the_room(self._table_view(), self._moment()))

    def phone_screen(self, seat: int) -> Screen:
        recent = [secret for secret in self._knowledge.recent if secret.seat == seat]
        phone = PhoneScreen(self._box.view(seat), recent, self._moment(), self.make)
        scene = replace(self.scene("phone", *phone.describe()), audience=(seat,))
        return Screen(scene, others=tuple(phone.actions))
