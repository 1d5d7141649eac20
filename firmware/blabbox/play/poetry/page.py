"""A game of Poetry, turn by turn."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from blabbox.config.settings import MOST_SECONDS
from blabbox.decks.cards import Pair
from blabbox.games import Game, poetry
from blabbox.games.rules import BaseMove
from blabbox.play.dealer import Dealer
from blabbox.play.page import GamePage, once_per_redraw
from blabbox.play.pause import Undo
from blabbox.play.poetry import phone, setup, teams
from blabbox.play.poetry.cast import Cast, is_the_poet, points, role_name
from blabbox.play.poetry.pictures import Patch, PoetCard
from blabbox.play.poetry.rulings import ChallengeList, ReviewList
from blabbox.play.poetry.turn import Turn
from blabbox.play.spec import Launcher
from blabbox.play.table import Match, Presence
from blabbox.system.i18n import N_, Phrase, _
from blabbox.ui.inputs import Button
from blabbox.ui.lists import Row
from blabbox.ui.page import Action, Screen
from blabbox.ui.pictures import Icon
from blabbox.ui.scenes import ROOM, Scene, Seat
from blabbox.ui.text import listed


class Ready(Struct, frozen=True):
    """Before a turn, or after the last. No card is shown."""


class Running(Struct, frozen=True):
    facing_room: bool  # the card is on the Poet's phone, so the box shows only the sand


class Deciding(Struct, frozen=True):
    """A challenge, or the review when time is up."""

    choices: ChallengeList | ReviewList


_SandLeft = Annotated[float, Meta(ge=0, le=MOST_SECONDS)]
Phase = Ready | Running | Deciding


class PoetryPage(GamePage[poetry.State]):
    def __init__(self, launcher: Launcher, match: Match[poetry.State]) -> None:
        super().__init__(launcher, match)
        self._side = "orange" if match.saved.note("side", str, "") == "orange" else "gray"
        self._limit = setup.syllable_limit(launcher)
        cards = launcher.cards_of(Pair)
        on_side = [card for card in cards if card.side in (None, self._side)]
        self._dealer = Dealer(launcher, on_side or cards)
        self._cast = Cast(self.state, self.names)
        self._turn = Turn(self, self._dealer, self._cast)
        for move in self.game.moves:  # nobody knows any more who has read them
            if isinstance(move, poetry.Card) and move != self.state.card:
                self._turn.show_the_room(move)
        self._phase: Phase = Ready()
        self._follow_rules()
        left = match.saved.note("seconds_left", _SandLeft, self._turn.sand.seconds)
        if self.state.phase == "running":  # the plug was pulled in mid-turn
            self.play(poetry.Challenge())
        if self.state.phase == "challenge":
            self._turn.sand.timer.start(seconds_left=left, paused=True)

    def update(self) -> None:
        super().update()
        if self._cast.names != self.names:
            self._cast = Cast(self.state, self.names)

    def play(self, *moves: BaseMove, undo: int = 0) -> None:
        if self.match.last_played is None:
            setup.take_turns(self.launcher, self.players_in, self.state)
        super().play(*moves, undo=undo)
        self._follow_rules()
        self._swing_club(moves)
        if moves and isinstance(moves[-1], poetry.Score):
            self.shown()

    def _swing_club(self, moves: Sequence[BaseMove]) -> None:
        kinds = set(map(type, moves))
        # With a ruling, a Skip only puts the card down.
        if poetry.No in kinds or (poetry.Skip in kinds and poetry.Ruling not in kinds):
            # The stick's holder has one button on the box, for a skip and a NO! alike.
            by_the_poet = poetry.Skip in kinds and not self.navigator.hand_on_box
            text, face = (
                N_("Oops") if by_the_poet else N_("NO!"),
                self.art_of(self._cast.poet, "bonked"),
            )
            self.context.presenter.stickers.splash("swing", face, "club", text)

    def is_idle(self, seat: int) -> bool:
        return self.state.phase != "running" or seat not in self._cast.may_see_card

    def seats_changed(self, before: Game[poetry.State]) -> None:
        for seat in self.state.still_in:
            if seat >= len(self.game.founders):
                entrant = self.table.entrant_in(self.match, seat)
                teams.remember_roles(self.launcher, {entrant: self.state.roles[seat]})
        self._follow_rules()

    def _follow_rules(self) -> None:
        """Enter the phase that the rules are in. One that goes on keeps what it holds."""
        self._cast = Cast(self.state, self.names)
        match self.state.phase, self._phase:
            case (
                ("running", Running())
                | ("challenge", Deciding(ChallengeList()))
                | ("review", Deciding(ReviewList()))
            ):
                pass
            case "ready" | "over", _before:
                self._phase = Ready()
                self._turn.sand.put_away()
            case "running", _before:
                self._phase = Running(facing_room=self._poet_has_phone())
            case "challenge", _before:
                self._phase = Deciding(ChallengeList(self, self._turn, self._limit, self._turn_box))
            case "review", _before:
                self._phase = Deciding(ReviewList(self, self._turn, self._limit))

    # What the table does.

    @property
    def busy(self) -> bool:
        return self._turn.sand.falling

    @property
    def needs_quiet(self) -> bool:
        return self.state.phase in ("running", "challenge")

    def in_a_lull(self) -> bool:
        return self.state.phase == "ready"

    def shown(self) -> None:
        self.context.announcer.prepare(map(is_the_poet, self.names))
        if self.state.phase == "ready":
            self.context.announcer.say(self._cast.who_is_poet())

    def closed(self) -> None:
        super().closed()
        self._turn.sand.put_away()

    def pulled(self) -> None:
        if self.state.phase == "ready":
            self._start()

    def held(self) -> None:
        self._turn.challenge()

    def tilted(self) -> None:
        if self.context.on_side:
            self._turn.challenge()

    def _start(self, practice: bool = False) -> None:
        self.context.announcer.silence()
        self._turn = Turn(self, self._dealer, self._cast)
        self._turn.start(practice)

    def undo(self) -> Undo | None:
        run = partial(self.play, undo=1)
        match self.match.last_played:
            case poetry.Score():
                label, hint = _("Undo the last score"), _("Move its cards again")
                return Undo(label, hint, Phrase("The last score was undone"), run)
            case poetry.Finish():
                return Undo(_("Undo the early finish"), "", Phrase("The game goes on"), run)
        return None

    def pause_rows(self) -> Iterator[Row]:
        def finish() -> None:
            self.play(poetry.Finish())
            self.navigator.back_to(self)

        if self.state.can_finish:
            yield Row(
                "finish",
                _("Finish the game now"),
                finish,
                verb=_("Finish"),
                hint=_("Both teams have had the same turns"),
                art="trophy",
                irreversible=True,
            )

    # The Poet's phone.

    def waiting_for(self) -> Sequence[int]:
        state = self.state
        # Any phone can score a turn.
        scoring = state.phase == "review" and Presence.PHONE in map(self.presence, state.still_in)
        return () if scoring or state.phase == "running" else (self._cast.poet,)

    def _poet_has_phone(self) -> bool:
        return self.presence(self._cast.poet) is Presence.PHONE

    def _turn_box(self) -> str:
        """Return what the room must do first, if the card will come up on the box."""
        if self._poet_has_phone():
            return ""
        if self.context.shared_screen:
            return self.hand_over(self._cast.may_see_card)
        return _("Turn the box to {name}").format(name=self.names[self._cast.poet])

    def presence_changed(self, seat: int) -> None:
        if seat != self._cast.poet:
            return
        if self.presence(seat) is Presence.SILENT and self._phase != Running(facing_room=False):
            self._turn.wind_back(
                max(self.table.heard_at.get(p.id, 0) for p in self.players_in(seat))
            )
        match self._phase:
            case Running() if self._poet_has_phone():
                self._phase = Running(facing_room=True)
            case Running(facing_room=True):  # the Poet can no longer see the card
                self._turn.challenge()

    # What is shown.

    def seats(self) -> tuple[Seat, ...]:
        return tuple(
            replace(plate, faces=tuple(face for seat in team for face in self._faces_now(seat)))
            for plate, team in zip(self._cast.seats(), self.state.teams, strict=True)
        )

    def _faces_now(self, seat: int) -> tuple[str, ...]:
        sweats = seat == self._cast.poet and self.state.phase == "running"
        return self.faces(seat, "sweating" if sweats else "calm")

    def spotlight(self) -> tuple[str, ...]:
        return self._faces_now(self._cast.poet)

    def team_line(self, seat: int) -> str:
        role = self.state.roles[seat] if self.state.roles else None
        if role == "judge":
            return _("You are the judge")
        return _("You are on {team}").format(team=role_name(role)) if role else ""

    def verdict(self) -> tuple[str, tuple[str, ...]]:
        return self._cast.verdict()

    def spoken_verdict(self) -> tuple[str, ...]:
        """The headline names a lone winner of three, but no team, pair or sharers."""
        headline, winners = self.verdict()[0], [self.names[seat] for seat in self.game.winners]
        if self.state.format == "three" and len(winners) == 1:
            return (headline,)
        return headline, listed(winners, most=len(winners))

    def earned_trophy(self) -> bool:
        return self.state.band != 1

    def play_screen(self) -> Screen:
        match self._phase:
            case Ready():
                return self._ready_screen()
            case Running(facing_room=False):
                return self._card_screen()
            case Running():
                cast, sand = self._cast, self._turn.sand
                stick = "" if self.on_phone(cast.stick) else self._stick_line()
                lines = [stick or cast.who_is_poet(), cast.so_far()]
                scene = self.scene(
                    "room", sand.clock(), lines, sand.hourglass(), corner=cast.which_turn()
                )
                return Screen(scene, *self._turn.actions(), wait_seconds=0)
            case Deciding(choices):
                return choices.screen()

    def _stick_line(self) -> str:
        return self._cast.stick_line(self._poet_has_phone(), self.on_phone(self._cast.stick))

    def _helper_line(self) -> str:
        """Return what the Poet's partners do, if there are any."""
        people = self.players_in(self._cast.poet)
        if len(people) == 2 and people[0].help.needs_reader:
            text = _("{helper} whispers the card to {poet}, and does not guess")
            return text.format(helper=people[1].name, poet=people[0].name)
        return _("One gives the clues. Partners may help, but not guess") if people[1:] else ""

    def _start_actions(self, label: str) -> tuple[Action, Action | None]:
        """Return the action for a real turn, and one for practice while that is allowed."""
        start = partial(Action, irreversible=True, sound=None, subject=self.state.turn)
        # Another id makes the guard wait, if a phone drops out just as the card is called up.
        where = "_on_phone" * self._poet_has_phone()
        practice = start(
            f"practice{where}", _("Practice"), partial(self._start, True), colour=Button.BLUE
        )
        real = start(f"start{where}", label, self._start, size="big")
        return real, practice if self.state.can_practise else None

    def _ready_screen(self) -> Screen:
        cast, turn_box = self._cast, self._turn_box()
        headline, art = (turn_box, "turn-box") if turn_box else (cast.who_is_poet(), "phone")
        lines = filter(None, (self._helper_line(), self._stick_line(), cast.guessers_line()))
        start, practice = self._start_actions(_("Start"))
        scene = self.scene("ready", headline, lines, Icon(art), corner=cast.which_turn())
        return Screen(scene, red=self.menu_action(), blue=practice, green=start)

    def _card_screen(self) -> Screen:
        state, turn, cast = self._cast.state, self._turn, self._cast
        card = poetry.RULES.view(self.state, cast.poet)["card"]
        red, yellow, blue, green = turn.actions()
        # Each patch has an action of its own, since each is one place on the screen.
        three, one = replace(green, id=f"slate:{green.id}"), turn.one_point_action()
        spots = [placed.spot for placed in state.placed]
        caption = _("Got it! Keep 1, or try for 3") if state.word_guessed else points(1)
        picture = PoetCard(
            (Patch(caption, card["word"], blue.key), Patch(points(3), card["phrase"], green.key)),
            self._side,
            state.word_guessed,
            (
                Patch("+3", str(spots.count("three")), three.key),
                Patch("+1", str(spots.count("one")), one.key),
                Patch(_("Oops"), str(spots.count("oops")), red.key),
            ),
            turn.sand.hourglass(),
            turn.sand.clock(),
        )
        corner = f"{cast.which_turn()} · {points(state.slate)}"
        scene = self.spec.scene("card", picture=picture, corner=corner, audience=cast.may_see_card)
        scene = replace(scene, title=cast.who_is_poet())
        return Screen(scene, red, yellow, blue, green, (three, one), wait_seconds=0)

    @once_per_redraw
    def _room_view(self) -> phone.RoomView:
        state, turn, news = self.state, self._turn, []
        bonked = any(isinstance(move, poetry.No) for move in self.game.moves[-2:-1])
        if state.phase == "ready":
            news = [self._helper_line(), self._stick_line()]
        elif state.phase == "review":
            placed = (one.card for one in state.placed[-12:] if one.spot != "none")
            news = [", ".join(map(turn.show_the_room, placed))]
        return phone.for_the_room(self._cast, turn.sand.clock(), self._limit, bonked, news)

    def room_scene(self) -> Scene:
        view = self._room_view()
        return self.scene("room", view.headline, view.lines, view.panel)

    def phone_screen(self, seat: int) -> Screen:
        sees_card = isinstance(self._phase, Running) and seat in self._cast.may_see_card
        card = poetry.RULES.view(self.state, seat)["card"] if sees_card else None
        scene = self.scene("phone", *phone.for_a_seat(self._room_view(), seat, card))
        actions = tuple(filter(None, self._phone_actions(seat)))
        return Screen(replace(scene, audience=(seat,) if card else ROOM), others=actions)

    def _phone_actions(self, seat: int) -> Iterable[Action | None]:
        cast = self._cast
        match self._phase:
            # Without the Poet's phone the card comes up on the box, which has to be turned first.
            case Ready() if seat in cast.may_see_card and self._poet_has_phone():
                return self._start_actions(_("Start the sand"))
            case Running() if seat == cast.poet:
                return reversed(self._turn.actions())
            case Running() if seat == cast.stick:
                return self._turn.no_action(), self._turn.actions()[1]
            case Deciding(choices):
                return choices.phone_actions()
        return ()
