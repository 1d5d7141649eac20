"""What every game in play has: moves that are saved, bots, a curtain, phones and a winner."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, wraps
from typing import Any, Generic, TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from blabbox.games import Game
from blabbox.games.rules import BaseMove, S
from blabbox.play.awards import GOOD_COMPANY, Earned, hand_out
from blabbox.play.bots import Bots
from blabbox.play.host.commentary import Commentary
from blabbox.play.pause import PausePage, Undo
from blabbox.play.recap import Ceremony, Highlight, RecapPage
from blabbox.play.setup import SetupPage
from blabbox.play.spec import GameSpec, Launcher
from blabbox.play.table import Match, Presence, headcount
from blabbox.storage.players import Help, Player, Role
from blabbox.system.i18n import Phrase, _, language, ngettext
from blabbox.ui import sounds
from blabbox.ui.cues import Chase
from blabbox.ui.guard import SURPRISE_WAIT_SECONDS
from blabbox.ui.lists import Row, opener
from blabbox.ui.music import AWARDS, Piece
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.pictures import Confetti, Icon
from blabbox.ui.scenes import Picture, Scene, Seat
from blabbox.ui.text import listed, step_of

CURTAIN_DOUBLE_PRESS_SECONDS = 0.7  # longer than usual, since a slip here shows a secret

P = TypeVar("P", bound="GamePage[Any]")
T = TypeVar("T")


def once_per_redraw(method: Callable[[P], T]) -> Callable[[P], T]:
    """Work out once, for each language, what the box and all the phones have in common."""

    @wraps(method)
    def remembered(page: P) -> T:
        memo, key = page.context.presenter.memo, (page, method, language())
        if key not in memo:
            memo[key] = method(page)
        answer: T = memo[key]
        return answer

    return remembered


class GamePage(Page, Generic[S]):
    """A game's subclass gives `play_screen`, `seats` and `waiting_for`, and calls `play`."""

    has_audience = True

    def __init__(self, launcher: Launcher, match: Match[S]) -> None:
        self.launcher, self.match, self.table = launcher, match, launcher.table
        self.spec: GameSpec[S] = launcher.spec
        self.context, self.navigator = launcher.context, launcher.context.navigator
        self.bots = Bots(launcher, match, self.make, lambda: self.navigator.top is self)
        # As they were at the last redraw, so that a change is acted on once.
        self._known_game, self._was_finished = match.game, False
        self._known_presence = self._presences()
        self._earned: list[Earned] = []
        self._ceremony = Ceremony(self.context, self.highlights)
        self._commentary = Commentary(launcher.services.host, match, self.spec.observer)
        self.table.open_game(match, self.at_break)

    @property
    def game(self) -> Game[S]:
        return self.match.game

    @property
    def state(self) -> S:
        return self.match.game.state

    @property
    def names(self) -> tuple[str, ...]:
        return self.table.names_in(self.match)

    def players_in(self, seat: int) -> list[Player]:
        """Return the people in a seat, with any child first."""
        return list(self.table.entrant_in(self.match, seat).people)

    def help_for(self, seat: int) -> Help:
        """Return the help of the first player in this seat who has any."""
        return next((one.help for one in self.players_in(seat) if one.help != Help()), Help())

    def faces(self, seat: int, mood: str = "calm") -> tuple[str, ...]:
        """Return the face of each player in this seat. Winners cheer, whatever the mood was."""
        mood = "cheering" if self.finished and seat in self.game.winners else mood
        return tuple(player.face(mood) for player in self.players_in(seat))

    def art_of(self, seat: int, mood: str = "calm") -> str:
        """Return the one face that stands for this seat, as in a row."""
        return next(iter(self.faces(seat, mood)), "")

    def presence(self, seat: int | None) -> Presence:
        return Presence.BOX if seat is None else self.table.presence_in(self.match, seat)

    def on_phone(self, seat: int | None) -> bool:
        return self.presence(seat).on_phone

    def play(self, *moves: BaseMove, undo: int = 0) -> None:
        """Take back `undo` moves, not counting joins and leaves, make these, and save."""
        self.match.play(*moves, undo=undo)
        self._known_game = self.game

    def scene(
        self,
        name: str,
        headline: str = "",
        lines: Iterable[str] = (),
        picture: Picture | None = None,
        *,
        corner: str = "",
    ) -> Scene:
        """Return a scene for the whole room, with the players' name plates."""
        blank = self._blank_scene()
        return replace(
            blank,
            name=blank.name + name,
            headline=headline,
            lines=tuple(lines),
            picture=picture or blank.picture,
            corner=corner,
        )

    @once_per_redraw
    def _blank_scene(self) -> Scene:
        winners = (face for seat in self.game.winners for face in self.faces(seat))
        faces = tuple(winners) if self.finished else self.spotlight()
        return replace(self.spec.scene("", seats=self.seats()), faces=faces)

    def menu_action(self) -> Action:
        return Action("menu", _("Menu"), self.pause)

    def pause(self, row_id: str = "") -> None:
        """Open the pause menu, with the cursor on this row."""
        self.navigator.open(
            PausePage(self.launcher, self.match, self.undo, self.pause_rows, row_id)
        )

    # What each game says for itself.

    def play_screen(self) -> Screen:
        """Return the box's screen, until the game is `finished`."""
        raise NotImplementedError

    def seats(self) -> tuple[Seat, ...]:
        """Return the name plates."""
        raise NotImplementedError

    def waiting_for(self) -> Sequence[int]:
        """Return the seats that play is waiting for. A bot among them is asked for its move."""
        raise NotImplementedError

    def spotlight(self) -> tuple[str, ...]:
        """Return the faces of whoever the room should look at. They may tell no secret."""
        return tuple(face for seat in self.waiting_for() for face in self.faces(seat))

    @property
    def finished(self) -> bool:
        """Whether it is time for the winner. A game may first show how it ended."""
        return self.game.over

    def make(self, move: Any) -> None:
        """Make a bot's move, with whatever sounds and pictures belong to it."""
        self.play(move)

    def at_break(self) -> bool:
        """Whether the page can bear a join or a leave now, if the rules allow one."""
        return True

    def in_a_lull(self) -> bool:
        """Whether the room has seen all of the last move, so that the host may remark on it."""
        return False

    def seats_changed(self, before: Game[S]) -> None:
        """Somebody has joined or left, or that has been undone."""

    def presence_changed(self, seat: int) -> None:
        """This seat's phone has come, fallen silent or gone."""

    def undo(self) -> Undo | None:
        """Return what can be taken back now, besides joins and leaves."""
        return None

    def pause_rows(self) -> Iterable[Row]:
        """Return the game's own rows for the pause menu."""
        return ()

    def room_scene(self) -> Scene | None:
        """Return the watch page's scene, with a `Panel` for its picture. None copies the box's."""
        return None

    def phone_screen(self, seat: int) -> Screen | None:
        """Return that seat's phone: a `Panel` for the picture, and its actions in `others`.

        With None it copies the box's screen, whose actions only the seats waited for may choose.
        """
        return None

    def team_line(self, seat: int) -> str:
        """Return what tells this seat's phone its team, if the game has teams."""
        return ""

    def earned_trophy(self) -> bool:
        """Whether the end is worth confetti and a fanfare."""
        return True

    def is_idle(self, seat: int) -> bool:
        """Whether this seat only watches just now, by what the whole room knows."""
        return seat not in self.waiting_for()

    def verdict(self) -> tuple[str, tuple[str, ...]]:
        """Return the winner's headline and lines."""
        winners = [self.names[seat] for seat in self.game.winners]
        text = ngettext("{name} wins!", "{name} win!", sum(map(headcount, winners)))
        return text.format(name=listed(winners)), ()

    def spoken_verdict(self) -> tuple[str, ...]:
        """Return the same for the voice, which must name the winners."""
        return (self.verdict()[0],)

    # What is the same in every game.

    @property
    def gives_awards(self) -> bool:
        return self._ceremony.is_coming or self._ceremony.at is not None

    def music(self) -> Piece:
        return AWARDS if self.finished else self.spec.music

    def update(self) -> None:
        if self.table.open is not self.match:
            return
        self.table.make_requests()
        if self.game is not self._known_game:
            before, self._known_game = self._known_game, self.game
            self.seats_changed(before)
        known, self._known_presence = self._known_presence, self._presences()
        for seat, (was, now) in enumerate(zip(known, self._known_presence, strict=False)):
            if was is not now:
                self.presence_changed(seat)
        if self.game.over and not (self._was_finished or self.match.can_resume):
            self.match.saved.notes["winner_due"] = True  # so that a restart comes back here
            self.match.save()
        if self.navigator.top is self:
            if self.finished and not self._was_finished:
                self._celebrate()
            self._was_finished = self.finished
        if not (self.finished and self.navigator.top is self):
            self._ceremony.stop()
        hush = self.context.fuse.burning or self.needs_quiet
        self._commentary.follow(
            self.names, lull=self.in_a_lull(), finished=self.finished, hush=hush
        )
        self.bots.take_turn(() if self.game.over else self.waiting_for())

    def closed(self) -> None:
        self.table.close_game()
        self._commentary.end()
        self.bots.take_turn(())

    def screen(self) -> Screen:
        if self.finished:
            return self._winner_screen()
        screen = self.play_screen()
        if screen.scene.notice or not (silent := self._waited_for(Presence.SILENT)):
            return screen
        return replace(screen, scene=replace(screen.scene, notice=_silent_line(silent)))

    def waiting_line(self) -> str:
        """Return who the table is waiting for and how to go on, if a phone would not know."""
        if names := self._waited_for(Presence.SILENT):
            return _silent_line(names)
        if names := self._waited_for(Presence.AWAY):
            return _("No word from the phone of {names}. Go on at the box").format(names=names)
        mixed = self.spec.has_secrets or any(one.on_phone for one in self._known_presence)
        if mixed and not self.context.fuse.burning and (names := self._waited_for(Presence.BOX)):
            return _("Waiting for {names}, at the box").format(names=names)
        return ""

    def _waited_for(self, presence: Presence) -> str:
        seats = () if self.game.over else self.waiting_for()
        people = (seat for seat in seats if not self.match.seats[seat].bot)
        return listed([self.names[seat] for seat in people if self.presence(seat) is presence], 3)

    def _presences(self) -> list[Presence]:
        return [self.presence(seat) for seat in range(len(self.match.seats))]

    @property
    def alone(self) -> bool:
        """Whether it is one seat against bots, which has nobody to hide from."""
        return sum(not seat.bot for seat in self.match.seats) == 1

    def hand_over(self, seats: Sequence[int]) -> str:
        """Return what the room must do before these seats are shown a secret on the box."""
        names = listed([self.names[seat] for seat in seats])
        if self.context.shared_screen:
            return _("All but {names}, look away!").format(names=names)
        return _("Pass the box to {name}").format(name=names)

    def curtain_scene(self, seats: Sequence[int]) -> Scene:
        scene = self.scene("curtain", self.hand_over(seats), picture=Icon("curtain"))
        return replace(scene, faces=tuple(face for seat in seats for face in self.faces(seat)))

    def curtain(self, private: Screen) -> Screen:
        if self.alone:
            return private
        seats, navigator = private.scene.audience, self.navigator
        lift = partial(navigator.lift_curtain, seats)
        put_away = Action("put_away", _("Table"), partial(navigator.back_to, self))
        return Screen(
            self.curtain_scene(seats or ()),
            red=private.action("menu") if navigator.top is self else put_away,
            green=Action("lift", _("That's me"), lift, irreversible=True, box_only=True),
            double_press_seconds=CURTAIN_DOUBLE_PRESS_SECONDS,
        )

    # The end.

    def _celebrate(self) -> None:
        asked = self.match.requests
        if late := [one for one in self.table.players if one.id in asked and asked[one.id].joins]:
            self.launcher.put_first(late)  # they were promised the next game
        self._hand_out_awards()
        if self.earned_trophy():
            self.context.cue(sounds.FANFARE)
            self.context.cue(Chase(laps=5, lap_seconds=0.6))
        self.context.announcer.say(*self.spoken_verdict())

    def _hand_out_awards(self) -> None:
        seats = [seat for seat in range(len(self.names)) if not self.match.is_replaced(seat)]
        self._earned = hand_out(self.spec.awards, self.spec.tally(self.game), seats)
        self.match.saved.notes.pop("winner_due", None)
        self.match.saved.notes["awards"] = to_builtins(self._earned)
        self.match.save()
        self._ceremony.start()

    def highlights(self) -> list[Highlight]:
        """Return the awards in the current language, once the game is finished."""

        def worded(earned: Earned) -> Highlight:
            award, name = self.spec.awards.get(earned.award, GOOD_COMPANY), self.names[earned.seat]
            faces = tuple(one.face(award.mood) for one in self.players_in(earned.seat))
            return Highlight(_(award.title), name, award.told(name, earned.count), award.art, faces)

        return list(map(worded, self._earned)) if self.finished else []

    def _winner_screen(self) -> Screen:
        headline, lines = self.verdict()
        if self._ceremony.is_coming:
            lines = (*lines, _("Stay for the awards!"))
        picture = Confetti() if self.earned_trophy() else Icon(self.spec.icon)
        scene = self.scene("winner", headline, lines, picture)
        if (at := self._ceremony.at) is not None:
            corner = step_of(at + 1, len(self._earned))
            scene = self.highlights()[at].shown_on(
                replace(scene, title=headline, corner=corner, seats=())
            )
        recap = opener(self.context, lambda: RecapPage(self.launcher, self.highlights))
        again = Action("play_again", _("Play again"), self._play_again, irreversible=True)
        undo = Action("undo", _("Undo"), partial(self.pause, "undo"))
        return Screen(
            scene,
            red=Action("main_menu", _("Menu"), self.navigator.home),
            yellow=undo if self.undo() or self.match.recent_changes() else None,
            blue=Action("recap", _("Recap"), recap),
            green=self.launcher.services.screens.after_a_game() or again,
            wait_seconds=SURPRISE_WAIT_SECONDS,
        )

    def _play_again(self) -> None:
        launcher = self.launcher
        launcher.rematch = True
        if launcher.obstacle:
            self.navigator.swap(SetupPage(launcher))
            return
        playing = [person for entrant in launcher.players() for person in entrant.people]
        if here := [p.name for p in self.table.listed if p.role is Role.PLAYS and p not in playing]:
            names: Callable[[], str] = partial(listed, here, most=3)
            self.context.presenter.tell(Phrase("Sitting out: {names}", names=names))
        launcher.begin()


def _silent_line(names: str) -> str:
    text = _("Waiting for the phone of {names}. In a few seconds the box takes over")
    return text.format(names=names)
