"""The pages behind the curtain. They all sound the same, whatever they show."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from blabbox.games import minions
from blabbox.play.minions import words
from blabbox.play.minions.pictures import Cards, Face, Hand, Placing
from blabbox.play.minions.quick_nopes import QuickNopes
from blabbox.play.minions.secrets import Secret
from blabbox.play.minions.views import Rescue, SeatView
from blabbox.play.page import CURTAIN_DOUBLE_PRESS_SECONDS
from blabbox.play.spec import Launcher
from blabbox.system.i18n import Phrase, _, ngettext, pgettext
from blabbox.ui.lists import Confirm, Picker, Row, opener
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.pictures import Icon
from blabbox.ui.scenes import Picture, Scene, Target
from blabbox.ui.text import card_count

_GLIMPSE_SECONDS = 1.0  # and one more for each card
_DOOM_SECONDS = 2.5

_screen = partial(Screen, double_press_seconds=CURTAIN_DOUBLE_PRESS_SECONDS)
_final = partial(Action, irreversible=True)


@dataclass(frozen=True)
class Controls:
    """All that a private page may do to the game."""

    launcher: Launcher
    move: Callable[[minions.Move], object]
    show_table: Callable[[], object]
    lookers: Callable[[int], str]  # names those who may see a seat's page
    face_of: Callable[[int], str]

    def table_action(self) -> Action:
        return Action("table", _("Table"), self.show_table)


class PrivatePage(Page):
    """A page that one seat has the box for. Nobody else moves while it is open."""

    def __init__(self, controls: Controls, view: SeatView) -> None:
        self.controls, self.view, self.seat = controls, view, view.seat
        self.context, self.spec = controls.launcher.context, controls.launcher.spec

    def scene(
        self, name: str, headline: str, lines: Iterable[str] = (), picture: Picture | None = None
    ) -> Scene:
        corner = _("Only {name} may look").format(name=self.controls.lookers(self.seat))
        return self.spec.scene(name, headline, lines, picture, corner=corner, audience=(self.seat,))

    def play_action(self, play: minions.Play) -> Action:
        table, run = self.view.table, partial(self.controls.move, play)
        if play.target is None or table.hand_sizes[play.target]:
            return _final(words.play_id(play), words.play_label(table, play), run)
        question = Phrase(
            "Nothing to steal from {name}. Try anyway?", name=table.names[play.target]
        )
        theme, audience = self.spec.theme, (self.seat,)
        ask = partial(Confirm, self.context, theme, question, "warning", run, audience=audience)
        label = _("Steal from {name}").format(name=table.names[play.target])
        return _final(words.play_id(play), label, opener(self.context, ask))


class SecretPage(PrivatePage):
    def __init__(
        self, controls: Controls, view: SeatView, secret: Secret, done: Callable[[], object]
    ) -> None:
        super().__init__(controls, view)
        self._secret, self._done = secret, done

    def screen(self) -> Screen:
        table, secret = self.view.table, self._secret
        faces, seen = secret.faces(table), _final("seen", _("Got it"), self._done)
        touches = tuple(replace(seen, id=f"seen:{at}") for at in range(len(faces)))
        picture = Cards(faces, tuple(touch.id for touch in touches))
        return _screen(
            self.scene("secret", secret.headline(table.names), picture=picture),
            red=self.controls.table_action(),
            green=seen,
            others=touches,
        )


class GlimpsePage(SecretPage):
    """Goes on by itself. It has no green, since a late press would lift the next curtain."""

    def shown(self) -> None:
        self.context.navigator.after(_GLIMPSE_SECONDS + len(self._secret.cards), self._done)

    def screen(self) -> Screen:
        table, secret = self.view.table, self._secret
        picture = Cards(secret.faces(table))
        return Screen(self.scene("glimpse", secret.headline(table.names), picture=picture))


class HandPage(PrivatePage):
    """The pile comes first in the fan, so that green alone draws.

    The cards follow from a random one on, or counting the presses would tell what lies between.
    With `done`, the seat only looks. With `nopes`, the fan has a Nope whether or not the hand has,
    and green on it changes what it answers.
    """

    def __init__(
        self,
        controls: Controls,
        view: SeatView,
        done: Callable[[], object] | None = None,
        news: Secret | None = None,
        nopes: QuickNopes | None = None,
    ) -> None:
        super().__init__(controls, view)
        self._done, self._news, self._nopes, self._at = done, news, nopes, 0
        kinds = list(words.kinds([*view.hand, "nope"] if nopes else view.hand))
        cut = 0 if done else int(self.context.rng.random() * len(kinds))
        self._cards: list[minions.Card | None] = [*kinds[cut:], *kinds[:cut]]
        if nopes and not done:  # those that can be played lie nearest the pile, on either side
            live = [card for card in self._cards if self._playable(card)]
            others = [card for card in self._cards if card not in live]
            self._cards = [*live[:3], *others, *live[3:]]
        if nopes or not done:
            self._cards.insert(0, None)

    def _move_to(self, at: int) -> None:
        self._at = at % len(self._cards)

    def screen(self) -> Screen:
        view, cards, size = self.view, self._cards, len(self.view.hand)
        table = self.controls.table_action()
        seen = _final("seen", _("Got it"), self._done) if self._done else None
        if not cards:
            return _screen(self.scene("hand", _("You have no cards")), red=table, green=seen)
        faces = {face.art: face for face in words.small_faces(view.hand)}
        faces.setdefault("nope", Face("nope", words.name_of("nope"), badge="×0"))
        first = Face("back", _("Got it") if seen else _("Draw"))
        headline, lines, green = self._about(cards[self._at])
        if seen and not self._sets_nope(cards[self._at]):
            green = None
        # A touch picks a card, and a second one plays it.
        touches = [
            Action(f"card:{card}", "", partial(self._move_to, at)) for at, card in enumerate(cards)
        ]
        if green := green or (None if cards[self._at] else seen):
            touches[self._at] = replace(green, id=f"touch:{green.id}")
        picture = Hand(
            tuple(faces[card] if card else first for card in cards),
            tuple(touch.id for touch in touches),
            self._at,
            tuple(map(self._playable, cards)),
        )
        title = ngettext("Your hand: {count} card", "Your hand: {count} cards", size)
        scene = self.scene("hand", headline, filter(None, lines), picture)
        step = partial(Action, moves_cursor=True)
        return _screen(
            replace(scene, title=title.format(count=size)),
            red=table,
            yellow=step("left", _("Left"), partial(self._move_to, self._at - 1)),
            blue=step("right", _("Right"), partial(self._move_to, self._at + 1)),
            green=green or seen,
            others=tuple(touches),
        )

    def _sets_nope(self, card: minions.Card | None) -> bool:
        return card == "nope" and self._nopes is not None

    def _playable(self, card: minions.Card | None) -> bool:
        if card is None or self._done:
            return True
        return card in self.view.hand and not words.why_not(self.view, card)

    def _about(self, card: minions.Card | None) -> tuple[str, list[str], Action | None]:
        """The headline and lines for the card under the cursor, and the action that uses it."""
        view, table = self.view, self.view.table
        seen = _("You saw: {cards}").format(cards=", ".join(map(words.name_of, view.peek)))
        if card == "nope" and self._nopes:
            # It sounds like a move of the cursor, and like one it can be pressed quickly.
            change = Action("set_nope", _("Change"), partial(self._nopes.change, self.seat))
            who = _("The box plays it for you") if card in view.hand else _("You have no Nope yet")
            return words.name_of(card), [self._nopes.describe(self.seat), who], change
        if card is None and self._done and self._nopes:
            how = _("To change that, go to the Nope")
            return _("Your hand"), [self._nopes.describe(self.seat), how], None
        if card:
            why_not = "" if self._done else words.why_not(view, card)
            lines = [words.does(card, table, self.seat), why_not or (seen if view.peek else "")]
            return words.name_of(card), lines, self._card_action(card)
        headline = self._news.sentence(table.names) if self._news else _("Play a card, or draw")
        lines = [seen if view.peek else words.pile_and_odds(table), words.turns_owed(table)]
        draw = partial(self.controls.move, minions.Draw(self.seat))
        return headline, lines, _final("draw", _("Draw"), draw)

    def _card_action(self, card: minions.Card) -> Action | None:
        plays = self.view.plays_of(card)
        if len(plays) < 2:
            return self.play_action(plays[0]) if plays else None

        def heading() -> Scene:
            return self.scene("target", _("Steal from whom?"))

        rows = partial(self._rows, plays)
        choose = opener(self.context, partial(Picker, self.context, heading, rows, card))
        return _final(f"aim:{card}", _("Play"), choose)

    def _rows(self, plays: list[minions.Play]) -> Iterable[Row]:
        for play in plays:
            action, table = self.play_action(play), self.view.table
            row = partial(Row, action.id, run=action.run, verb=_("Play"), irreversible=True)
            if play.target is None:
                yield row(action.label, hint=action.label)
                continue
            yield row(
                table.names[play.target],
                value=card_count(table.hand_sizes[play.target]),
                hint=action.label,
                art=self.controls.face_of(play.target),
                badge="clone" if "clone" in play.cards else "",
            )


class NopePage(PrivatePage):
    def screen(self) -> Screen:
        view, table = self.view, self.controls.table_action()
        # A Nope before a Clone.
        plays = sorted(view.plays, key=lambda play: play.cards, reverse=True)
        if not plays:
            scene = self.scene(
                "nope", _("You have no Nope"), [_("Nice bluff, though")], Icon("nope")
            )
            return _screen(scene, red=table, green=_final("go_on", _("Go on"), table.run))
        first, *second = map(self.play_action, plays)
        faces = tuple(words.face(play.cards[0], view.table) for play in plays)
        scene = self.scene(
            "nope",
            _("Play your Nope?"),
            picture=Cards(faces, tuple(a.id for a in (first, *second))),
        )
        return _screen(scene, red=table, blue=second[0] if second else None, green=first)


class RescuePage(PrivatePage):
    """If `brief`, it asks nothing that has only one sensible answer."""

    def __init__(self, controls: Controls, view: SeatView, brief: bool) -> None:
        super().__init__(controls, view)
        self._brief = brief

    def shown(self) -> None:
        if self._brief and not self.view.rescues:
            explode = partial(self.controls.move, minions.Explode(self.seat))
            self.context.navigator.after(_DOOM_SECONDS, explode)
        elif self._brief and self.view.rescues[0] == "defuse":
            self._brief = False  # Back leads here, to a Clone or to giving up
            self.context.navigator.open(_PlacePage(self.controls, self.view, "defuse", news=True))

    def _use(self, card: Rescue) -> Action:
        place = opener(self.context, partial(_PlacePage, self.controls, self.view, card))
        return _final(f"use:{card}", words.name_of(card), place)

    def screen(self) -> Screen:
        controls, view, context = self.controls, self.view, self.context
        explode, table = partial(controls.move, minions.Explode(view.seat)), controls.table_action()
        if not view.rescues:
            scene = self.scene(
                "rescue",
                _("An Exploding Minion!"),
                [_("You have no Defuse. Be brave!")],
                Icon("exploding"),
            )
            blow_up = None if self._brief else _final("explode", _("Blow up"), explode)
            return _screen(scene, red=table, green=blow_up)
        first, *second = map(self._use, view.rescues)
        cards: list[minions.Card] = [*view.rescues, "exploding"]
        ask = partial(
            Confirm,
            context,
            self.spec.theme,
            Phrase("Really blow up?"),
            "exploding",
            explode,
            audience=(self.seat,),
        )
        faces = tuple(words.face(card, view.table) for card in cards)
        return _screen(
            self.scene(
                "rescue",
                _("An Exploding Minion!"),
                [_("Save yourself!")],
                Cards(faces, tuple(a.id for a in (first, *second))),
            ),
            red=table,
            yellow=Action("give_up", _("Give up"), opener(context, ask)),
            blue=second[0] if second else None,
            green=first,
        )


class _PlacePage(PrivatePage):
    """Silent, and from a random start, so that neither ears nor counted presses tell the place."""

    def __init__(
        self, controls: Controls, view: SeatView, card: Rescue, news: bool = False
    ) -> None:
        """With `news`, the seat has not yet been told what it drew."""
        super().__init__(controls, view)
        self._news = news
        self._card, self._size = card, view.table.pile_size
        self._position = self.context.rng.randint(0, self._size)

    def _step(self, by: int) -> None:
        self._position = (self._position + by) % (self._size + 1)

    def screen(self) -> Screen:
        size, silent = self._size, partial(Action, sound=None)

        def hide(position: int) -> Action:
            defuse = partial(self.controls.move, minions.Defuse(self.seat, self._card, position))
            return silent(f"hide:{position}", _("Hide it"), defuse, irreversible=True)

        hides = tuple(map(hide, range(size + 1)))
        # Translators: the two ends of a pile of cards. One short word each.
        ends = {size: pgettext("pile", "Bottom"), 0: pgettext("pile", "Top")}
        places = tuple(
            Target(action.id, ends.get(at, str(at)), marked=at == self._position)
            for at, action in enumerate(hides)
        )
        lines = [words.place_label(self._position, size)]
        headline = _("Hide it under how many cards?")
        if self._news:
            headline = _("An Exploding Minion! Defuse it, and hide it")
        return _screen(
            self.scene("place", headline, lines, Placing(places)),
            red=silent("back", _("Back"), self.context.navigator.back),
            yellow=silent("up", _("Up"), partial(self._step, -1), moves_cursor=True),
            blue=silent("down", _("Down"), partial(self._step, 1), moves_cursor=True),
            green=hides[self._position],
            others=hides,
        )
