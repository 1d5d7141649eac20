"""All that the box needs to know of a game, as one value, and the launcher that starts it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

from blabbox.decks.cards import Card, CardType
from blabbox.decks.library import Deck, DeckSpec
from blabbox.games import Game
from blabbox.games.rules import BaseMove, Rules, S
from blabbox.play.awards import Award, Tallies
from blabbox.play.host.occasions import Observer
from blabbox.play.lessons import Lesson
from blabbox.play.services import GameServices
from blabbox.play.shared_screen import SharedScreenPage
from blabbox.play.table import MOST_PLAYERS, Entrant, Match, SeatRules, partners
from blabbox.storage.players import BotLevel, Occupants, Player, Role
from blabbox.storage.saved_games import Saved
from blabbox.system.i18n import Phrase, _
from blabbox.timers import FuseEvent
from blabbox.ui.announcer import Words
from blabbox.ui.lists import Picker, Row
from blabbox.ui.music import SILENCE, Piece
from blabbox.ui.page import Action, Page
from blabbox.ui.scenes import ROOM, Audience, Picture, Scene, Seat
from blabbox.ui.sounds import Sound
from blabbox.ui.text import listed
from blabbox.ui.themes import Theme

Value = TypeVar("Value")
Text = TypeVar("Text", bound=str)
C = TypeVar("C", bound=Card)


@dataclass(frozen=True)
class NewGame:
    players: Sequence[Entrant]  # by seat
    options: Mapping[str, Any] = field(default_factory=dict)  # for the rules
    notes: dict[str, Any] = field(default_factory=dict)  # what is saved beside the moves


@dataclass(frozen=True, kw_only=True)
class GameSpec(Generic[S]):
    """One game. Mark its title, blurb and lessons with `N_`."""

    rules: Rules[S]
    seating: SeatRules[S]
    title: str
    blurb: str
    icon: str
    theme: Theme
    lessons: Sequence[Lesson]
    folder: Path  # has `cards.csv` if there is a `card_type`, and may have `art/`
    game_page: Callable[["Launcher", Match[S]], Page]
    new_game: Callable[["Launcher", list[Entrant]], NewGame] = lambda launcher, who: NewGame(who)
    option_rows: Callable[["Launcher"], Iterable[Row]] = lambda launcher: ()  # for the set-up
    # The choices of its set-up with which it is short, and nobody waits.
    quick_options: Mapping[str, Any] = field(default_factory=dict)
    # Its blurb or a lesson's text as the chosen options would have it, before translation.
    reword: Callable[["Launcher", str], str] = lambda launcher, text: text
    # A page that asks something before each game, and then calls `launcher.begin`.
    first_question: Callable[["Launcher"], Page] | None = None
    # What one player may change for themselves from a phone, before a game: such as their team.
    own_choices: Callable[["Launcher", Player], Iterable[Action]] = lambda launcher, player: ()
    # What the box would change of the table's choices to start, such as a team that is too small.
    warning: Callable[["Launcher"], Phrase | None] = lambda launcher: None
    # Roughly how long a game would take, for planning a party night.
    minutes: Callable[["Launcher"], float] = lambda launcher: 3 * len(launcher.players())
    awards: Mapping[str, Award] = field(default_factory=dict)  # by names that are stored
    tally: Callable[[Game[S]], Tallies] = lambda game: {}  # their counts, from the public moves
    has_secrets: bool = False  # so it is led to phones on a shared screen, and a child to a reader
    uses_fuse: bool = False  # so a pull at its set-up, or at its row of the menu, leads into it
    card_type: CardType | None = None
    painters: str | None = None  # the module that draws its own pictures
    sounds: Sequence[Sound] = ()  # its own, for the speaker to have ready
    music: Piece = SILENCE
    observer: Callable[[], Observer[S]] = Observer  # finds what the host may remark on
    # A seat's move, or None if it has none to make. It runs off the timer's thread.
    bot: Callable[[BotLevel, Game[S], int, Random], BaseMove | None] | None = None

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def deck(self) -> DeckSpec | None:
        if self.card_type is None:
            return None
        return DeckSpec(self.name, self.card_type, self.folder / "cards.csv")

    def scene(
        self,
        name: str,
        headline: str = "",
        lines: Iterable[str] = (),
        picture: Picture | None = None,
        *,
        seats: tuple[Seat, ...] = (),
        corner: str = "",
        audience: Audience = ROOM,
    ) -> Scene:
        """A scene with this game's title and theme."""
        return Scene(
            f"{self.name}_{name}",
            self.theme,
            _(self.title),
            headline,
            tuple(lines),
            picture or Picture(),
            seats,
            corner,
            audience=audience,
        )


def partners_line(partnered: Sequence[Entrant]) -> Phrase:
    """Commas join the pairs, since "Al & Bo and Cy & Di" is hard to take in."""

    def names() -> str:
        pairs = [one.name for one in partnered]
        return listed(pairs, most=2) if len(pairs) > 3 else ", ".join(pairs)

    return Phrase("Partners: {names}", names=names)


class Launcher:
    """One game on this box: who would play it, with what choices and cards, and its start."""

    def __init__(self, spec: GameSpec[Any], services: GameServices) -> None:
        self.spec, self.services, self.context = spec, services, services.context
        self.table = services.table
        self.rematch = False  # the next game follows straight on from `previous`
        self.night = 0  # the evening whose party night is offering this game just now, if any
        self._picks: dict[str, Any] = {}  # choices that go before the remembered ones, for now

    @property
    def blurb(self) -> str:
        return _(self.spec.reword(self, self.spec.blurb))

    @property
    def lessons(self) -> list[Lesson]:
        return [replace(one, text=self.spec.reword(self, one.text)) for one in self.spec.lessons]

    @property
    def previous(self) -> Match[Any] | None:
        """The latest game of this kind, finished or not."""
        return self.table.matches.get(self.spec.name)

    @property
    def unfinished(self) -> Match[Any] | None:
        return self.previous if self.previous and not self.previous.game.over else None

    def picker(
        self,
        name: str,
        question: Phrase | str,
        rows: Callable[[], Iterable[Row]],
        art: str = "",
        selected: str = "",
    ) -> Picker:
        """Return a question with a list of answers, as this game's scene of that name."""
        scene = self.spec.scene
        return Picker(self.context, lambda: scene(name, str(question)), rows, art, selected)

    # Who plays.

    def willing(self) -> list[Player]:
        """Return those who want to play and can, whether or not there are seats for all."""
        able = [player for player in self.table.players if self.spec.bot or not player.bot]
        last = self.previous if self.rematch else None
        able = [player for player in able if not (last and last.has_gone(player.id))]
        here = [player for player in able if player.role is not Role.SITS_OUT]
        if last and all(last.seat_of(player.id) is not None for player in here):
            # Latecomers' names make stand-ins step aside, but somebody has been playing as each.
            return [p for p in able if p in here or (p.stand_in and last.plays(p.id))]
        return here

    def as_chosen(self) -> list[Entrant]:
        """Return the willing with the partners that they chose, unless that leaves too few."""
        willing = self.willing()
        chosen = partners.as_chosen(willing)
        enough = len(chosen) >= self.spec.rules.players[0]
        return chosen if enough else [Entrant((player,)) for player in willing]

    def as_suggested(self) -> list[Entrant]:
        """Return them paired further, so that all have a seat and secret cards have a reader."""
        seats, secrets = self.spec.rules.players, self.spec.has_secrets
        # Only for secrets, since the answer to "Who is youngest?" must not change who is asked.
        youngest = self.youngest if secrets else 0
        return partners.suggested(self.as_chosen(), seats, secrets, youngest, self.table.on_phones)

    def entrants(self) -> list[Entrant]:
        """Return whoever wants a seat, whether or not there are enough."""
        return self.as_suggested() if self.recall("partners", bool, True) else self.as_chosen()

    def offered_partners(self) -> list[Entrant]:
        """Return the partners that are the box's suggestion, and would play if it started now."""
        chosen = self.as_chosen()
        return [entrant for entrant in self.entrants() if entrant not in chosen]

    @property
    def youngest(self) -> int:
        """The id of whoever last said that they were, in any game."""
        return self.context.preferences.recall(
            "youngest", int, lambda: self.recall("youngest", int, 0)
        )

    def note_youngest(self, player: Entrant) -> None:
        self.context.preferences.remember("youngest", player.id)

    def players(self) -> list[Entrant]:
        """Return those who get a seat, in the order in which they sit."""
        entrants, seats = self.entrants(), self.spec.rules.players[-1]
        if len(entrants) <= seats:
            return entrants
        # Whoever waited most recently, or was picked; then people before bots.
        waited = {one: at for at, one in enumerate(self.recall("waited", list[int], []))}
        order = sorted(
            entrants,
            key=lambda one: (-max(waited.get(p.id, -1) for p in one.people), bool(one.bot)),
        )
        return [entrant for entrant in entrants if entrant in order[:seats]]

    def waiting(self) -> list[Entrant]:
        """Return those for whom there is no seat."""
        seated = self.players()
        return [entrant for entrant in self.entrants() if entrant not in seated]

    def put_first(self, players: Iterable[Player | Entrant]) -> None:
        """Give these players a seat before anybody else, in the next game that has too few."""
        ids = [player.id for player in players]
        others = [one for one in self.recall("waited", list[int], []) if one not in ids]
        self.remember("waited", [*others, *ids][-MOST_PLAYERS:])

    def next_starter(self, players: list[Entrant]) -> int:
        """Return the seat to start: one who missed the last game, or the next after its starter."""
        ids, last = [player.id for player in players], self.previous
        waited, starter = self.recall("waited", list[int], []), self.recall("starter", int, 0)
        for one in reversed(waited):
            if one in ids and last and last.seat_of(one) is None:
                return ids.index(one)
        everybody = [player.id for player in self.table.players]
        at = everybody.index(starter) + 1 if starter in everybody else 0
        return ids.index(next(one for one in everybody[at:] + everybody[:at] if one in ids))

    def note_starter(self, player: Player | Entrant) -> None:
        self.remember("starter", player.id)

    @property
    def ready(self) -> bool:
        """Whether there are enough players."""
        return len(self.players()) in self.spec.rules.players

    @property
    def obstacle(self) -> Phrase | None:
        """Why no new game can begin, if none can."""
        if not self.ready:
            return Phrase("It takes {count} players", count=self.spec.rules.players[0])
        if self.spec.deck and not self.cards():
            return Phrase("There are no cards to play with")
        return None

    def in_plain_sight(self, players: Iterable[Entrant]) -> list[Entrant]:
        """Return those of these players whose secrets would come up where the room sees them."""
        people, phones = [one for one in players if not one.bot], self.table.on_phones
        if not (self.spec.has_secrets and self.context.shared_screen and len(people) > 1):
            return []
        return [one for one in people if phones.isdisjoint(person.id for person in one.people)]

    # Choices and cards.

    def recall(self, option: str, kind: type[Value], default: Value) -> Value:
        """A choice that was made for this game, now or before a restart."""
        if option in self._picks:
            picked: Value = self._picks[option]
            return picked
        return self.context.preferences.recall(f"{self.spec.name}.{option}", kind, lambda: default)

    def recall_one_of(self, option: str, default: Text, *others: Text) -> Text:
        """As `recall`, for a choice among a few words."""
        chosen = self.recall(option, str, default)
        return next((word for word in others if word == chosen), default)

    def remember(self, option: str, value: object) -> None:
        self._picks.pop(option, None)
        self.context.preferences.remember(f"{self.spec.name}.{option}", value)

    def pick_quick_options(self) -> None:
        """Play the game's short form until `forget_picks`. The table's own choices are kept."""
        self._picks |= self.spec.quick_options

    def suggest_partners(self) -> None:
        """Pair people rather than bench any, until `forget_picks`."""
        self._picks["partners"] = True

    def forget_picks(self) -> None:
        self._picks.clear()

    def chosen_decks(self) -> list[Deck]:
        decks = self.services.decks[self.spec.name]
        left_out = self.recall("left_out", list[str], [])
        return [deck for deck in decks if deck.name not in left_out] or decks[:1]

    def cards(self) -> list[Card]:
        """Return each card of the chosen decks once. A deck with no easy card is played whole."""
        easy_only = self.recall("easy", bool, False)
        cards = {
            card.key: card
            for deck in self.chosen_decks()
            for card in [one for one in deck.cards if one.easy and easy_only] or deck.cards
        }
        return list(cards.values())

    def cards_of(self, card_type: type[C]) -> list[C]:
        """As `cards`, for a type checker that must know which kind they are."""
        return [card for card in self.cards() if isinstance(card, card_type)]

    def spoken(self, card: Card, text: str) -> Words:
        """A card's text for the voice, in the language of its deck."""
        decks = self.chosen_decks()
        languages = {deck.language for deck in decks}
        if len(languages) > 1:  # only then is the search worth its time
            languages = {next((d.language for d in decks if card in d.cards), decks[0].language)}
        return Words(text, languages.pop())

    # The ways in.

    def start(self) -> None:
        """Ask whatever must be asked before a new game, and begin it."""

        def ask_first_question() -> None:
            if self.spec.first_question and self.ready:
                self.context.navigator.open(self.spec.first_question(self))
            else:
                self.begin()

        self._mind_secrets(self.players, ask_first_question)

    def begin(self, **notes: object) -> None:
        """`notes` are saved with the game, over those that it would have had."""
        if not self._can_begin():
            return
        if warning := self.spec.warning(self):
            self.context.presenter.tell(warning)
        if offered := self.offered_partners():
            self.context.presenter.tell(partners_line(offered))
        new, waiting = self.spec.new_game(self, self.players()), self.waiting()
        if waiting:
            self.put_first(player for player in waiting if not player.bot)
        game = Game.begin(self.spec.rules, [one.full_name for one in new.players], new.options)
        saved = Saved(game, {**new.notes, **notes})
        saved.seats = tuple(
            Occupants(tuple(person.id for person in one.people), one.bot) for one in new.players
        )
        self._open(
            self.table.new_match(saved, self.spec.seating, self.previous if self.rematch else None)
        )

    def resume(self) -> None:
        if not (match := self.previous):
            return

        def players() -> list[Entrant]:
            seated = (self.table.entrant_in(match, seat) for seat in match.game.state.still_in)
            return [entrant for entrant in seated if entrant.people]

        def go_on() -> None:
            if match.can_resume:  # unless a leaver has ended it since the question
                self._open(match)

        self._mind_secrets(players, go_on)

    def play_with_fuse(self) -> None:
        """Go straight into the saved game or a new one, with the fuse burning in its round."""
        if self.unfinished:
            self._enter_with_fuse(self.resume)
        else:
            self.begin_with_fuse()

    def begin_with_fuse(self) -> None:
        self.rematch = False
        if self._can_begin():
            self._enter_with_fuse(self.begin)

    def _can_begin(self) -> bool:
        """Return whether a new game can begin. If not, the table is told why."""
        if obstacle := self.obstacle:
            self.context.presenter.tell(obstacle)
        return obstacle is None

    def _mind_secrets(
        self, players: Callable[[], list[Entrant]], go_on: Callable[[], object]
    ) -> None:
        """Go on, but ask first if these players' secrets would come up where the room sees them."""

        def without_phones() -> str:
            return listed([one.name for one in self.in_plain_sight(players())], most=3)

        if without_phones():
            question = SharedScreenPage(self.services, self.spec.scene, without_phones, go_on)
            self.context.navigator.open(question)
        else:
            go_on()

    def _enter_with_fuse(self, enter: Callable[[], None]) -> None:
        # The fuse comes first, so that it ticks at once and the game does not call for a pull.
        self.context.fuse.start()
        enter()
        self.context.navigator.update()  # whoever left since it was saved goes before the round
        if self.context.fuse.burning:
            self.context.navigator.top.fuse_changed(FuseEvent.STARTED)

    def _open(self, match: Match[Any]) -> None:
        if self.night:
            match.saved.notes["night"] = self.night
        # On the menu, so that leaving a game never lands on its set-up.
        self.context.navigator.home()
        self.context.navigator.open(self.spec.game_page(self, match))
