"""What each player's phone and the watch page show now, and what a phone may do there."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from blabbox.phones import wire
from blabbox.phones.mirror import mirror
from blabbox.play.page import GamePage
from blabbox.play.pause import leave_question
from blabbox.play.setup import SetupPage
from blabbox.play.table import Entrant, SeatChange, Standing, Table
from blabbox.play.table.partners import as_chosen
from blabbox.storage.players import Player, Role
from blabbox.system.i18n import N_, _, language
from blabbox.ui import themes
from blabbox.ui.context import Context
from blabbox.ui.inputs import Button
from blabbox.ui.page import Action, Screen
from blabbox.ui.panels import Panel, PhoneButton
from blabbox.ui.scenes import Scene, Seat
from blabbox.ui.text import listed

_MENUS = {"menu": N_("Menu"), "put_away": N_("Table")}  # the box's actions that go at the top
_STATUS = {
    Standing.LEAVING: N_("You leave at the next break"),
    Standing.SITS_OUT: N_("You sit out. Come back any time"),
    Standing.JOINING: N_("You join at the next break"),
    Standing.WATCHING: N_("You are watching"),
    Standing.IN_THE_NEXT_GAME: N_("You are in the next game"),
}


class PlayerView(Struct, frozen=True):
    view: wire.View
    screen: Screen  # with every action that the view shows, and no other
    keys: tuple[str, ...]  # of its buttons, in the order of their places


class Views:
    """For one moment: make a new one after any change. Text comes in the current language."""

    def __init__(self, context: Context, table: Table) -> None:
        self._context, self._table, self._top = context, table, context.navigator.top
        self._game: GamePage[Any] | None = context.navigator.find(GamePage)
        self._match = table.current
        self._setup = context.navigator.find(SetupPage)
        self._playing = bool(self._game and self._game is self._top and not self._game.finished)
        self._shared: dict[str, tuple[Screen | None, str]] = {}  # by language

    @property
    def between_games(self) -> bool:
        return self._game is None or self._game.game.over

    def for_player(self, player: Player) -> PlayerView:
        seat = self._game.match.seat_of(player.id) if self._game else None
        screen = self._screen_for(player, seat)
        if not screen.scene.visible_to(seat):
            raise PermissionError(f"seat {seat} may not see {screen.scene.name}")
        actions = {one.key: one for one in screen.others if one.open_to_phone(seat)}
        standing = self._table.standing(player)
        menu, own = self._box_menu, tuple(self._own_choices(player, standing))
        if menu:
            menu = replace(menu, label=_(_MENUS[menu.id]))  # in this phone's language
            actions.pop(menu.key, None)
        panel, keys = _with_actions(_panel(screen.scene), actions)
        waiting = self._common()[1]
        if not (waiting or actions or menu or self._playing):
            waiting = _("This step can only be done on the box")
        scene = replace(screen.scene, picture=replace(panel, waiting=waiting))
        view = wire.View(
            you=player.name,
            face=player.face(),
            status=self._status(player, standing, seat),
            scene=self._context.presenter.with_notices(scene, in_room=False),
            may_react=self._may_react(seat),
            scope=self._top.scope,
            menu=PhoneButton.of(menu) if menu else None,
            own=tuple(map(PhoneButton.of, own)),
            leave_question=self._leave_question(player, standing),
        )
        screen = replace(screen, others=(*actions.values(), *filter(None, [menu]), *own))
        return PlayerView(view, screen, (*keys, *(one.id for one in view.own)))

    def _leave_question(self, player: Player, standing: Standing) -> str:
        if standing in (Standing.LEAVING, Standing.SITS_OUT):
            return ""
        match = self._table.open or self._match
        match = match or next(reversed(self._table.games_of(player.id)), None)
        return str(leave_question(player, match))

    def _may_react(self, seat: int | None) -> bool:
        """It goes by public facts alone, since the room sees who reacts."""
        if self._playing and self._game:
            return seat not in self._game.state.still_in or (
                seat is not None and self._game.is_idle(seat)
            )
        return self._top.has_audience

    def for_room(self) -> Scene:
        screen = self._top.screen()  # with the box's own words, and its cursor
        if screen and screen.box_only:
            screen = self._top.mirrored()
        box = (
            self._with_players(mirror(screen, cursor=True).scene)
            if screen and _is_public(screen)
            else None
        )
        scene = self._room_scene(box)
        if not scene.visible_to(None):
            raise PermissionError(f"the room may not see {scene.name}")
        rows = tuple(replace(row, action="") for row in _panel(scene).rows)
        panel = replace(_panel(scene), rows=rows, look_up=False, buzz=False)
        scene = replace(scene, picture=replace(panel, waiting=self._common()[1]), typing=False)
        return self._context.presenter.with_notices(scene)

    def _common(self) -> tuple[Screen | None, str]:
        """Return the box's screen as a phone's, if it is public, and who is waited for."""
        if (code := language()) not in self._shared:
            screen = None if self._playing else self._top.mirrored()
            copy = mirror(screen) if screen and _is_public(screen) else None
            playing = self._game and not copy and not (screen and screen.box_only)
            self._shared[code] = copy, self._game.waiting_line() if self._game and playing else ""
        return self._shared[code]

    def _room_scene(self, box: Scene | None) -> Scene:
        """Return the game as the room may see it, unless another public page is on the box."""
        game = self._game
        if box and not self._playing:
            return box
        if game is None or game.finished:
            return Scene(
                "box_in_use", themes.BOX, "Blabbox", _("Look at the box"), (), Panel("gear")
            )
        plain = partial(game.scene, "room", _("Watch the box!"), picture=Panel(game.spec.icon))
        return game.room_scene() or box or plain()

    def _screen_for(self, player: Player, seat: int | None) -> Screen:
        game, copy = self._game, self._common()[0]
        if copy:
            return replace(copy, scene=self._with_players(copy.scene, player))
        if game and seat is not None and not game.finished and (own := game.phone_screen(seat)):
            return own if self._playing else Screen(own.scene)
        screen = game.mirrored() if self._playing and game else None
        copy = mirror(screen) if screen and _is_public(screen) else None
        if game and copy and seat in game.waiting_for():
            return copy
        return Screen(self._room_scene(copy.scene if copy else None))

    @cached_property
    def _box_menu(self) -> Action | None:
        """Return the game's menu if the box offers it, or the way out of a lowered curtain."""
        box = self._context.presenter.screen
        if box and self._playing:
            return box.action("menu")
        return box.action("put_away") if box else None

    def _with_players(self, scene: Scene, you: Player | None = None) -> Scene:
        """Add who is in, which people want to see at the menu and at a set-up."""
        if scene.name != "menu" and not scene.name.endswith("_setup"):
            return scene
        seats = tuple(
            Seat(
                one.name,
                self._whereabouts(one),
                active=you in one.people,
                faces=tuple(person.face() for person in one.people),
            )
            for one in as_chosen(p for p in self._table.listed if p.role is not Role.SITS_OUT)
        )
        if scene.name != "menu":
            return replace(scene, seats=seats)
        welcome = _("Let's play!")
        if you and you.role is not Role.SITS_OUT:
            welcome = _("You're in, {name}!").format(name=you.name)
        return replace(scene, seats=seats, headline=welcome)

    def _whereabouts(self, entrant: Entrant) -> str:
        if entrant.bot:
            return entrant.people[0].role.label
        on_phone = any(self._table.presence(person.id).on_phone for person in entrant.people)
        return _("phone") if on_phone else _("box")

    def _status(self, player: Player, standing: Standing, seat: int | None) -> str:
        game = self._game
        if standing is Standing.PLAYS:
            team = game.team_line(seat) if game and self._match and seat is not None else ""
            partners = listed([one.name for one in self._table.partners_of(player)])
            shared = partners and _("You play with {names}").format(names=partners)
            return " · ".join(filter(None, (shared, team)))
        if standing is Standing.IN_THE_NEXT_GAME and game and game.match.full:
            return _("This game is full. You are in the next one")
        return _(_STATUS[standing])

    @cached_property
    def _latecomers(self) -> dict[int, SeatChange]:
        """Those who can still pick another team, since play has not gone on with them."""
        match = self._match if self._game else None
        changes = [*match.recent_changes(), *match.requests.values()] if match else []
        return {change.player: change for change in changes if change.joins}

    def _own_choices(self, player: Player, standing: Standing) -> Iterator[Action]:
        def join(action_id: str, label: str, team: str = "") -> Action:
            return Action(
                action_id, label, partial(table.join, player.id, team), colour=Button.BLUE
            )

        table, setup, match = self._table, self._setup, self._match if self._game else None
        if standing is Standing.LEAVING:
            yield join("stay", _("Stay"))
        elif standing in (Standing.SITS_OUT, Standing.WATCHING):
            seats = match and match.teams()
            yield join("count_me_in", _("Join this game") if seats else _("Count me in"))
        elif match and (joined := self._latecomers.get(player.id)):
            for team in match.other_teams(joined):
                yield join(f"join:{team}", _("Join {team}").format(team=_(team)), team)
        if setup:
            choices = setup.launcher.spec.own_choices(setup.launcher, player)
            yield from (choice.styled(Button.BLUE) for choice in choices)


def _with_actions(panel: Panel, actions: Mapping[str, Action]) -> tuple[Panel, list[str]]:
    """Return the panel with a place for each of these actions, and the places' keys in order."""
    if not (actions or panel.rows or panel.hand):
        return panel, []
    rows = tuple(row for row in panel.rows if not row.action or row.action in actions)
    placed = [one.id for card in panel.hand for one in card.offers]
    placed += (row.action for row in rows if row.action)
    # Whatever is in no row and on no card is a button below them.
    buttons = [key for key in actions if key not in placed]
    offers = tuple(PhoneButton.of(actions[key]) for key in buttons)
    return replace(panel, rows=rows, offers=offers), buttons + placed


def _is_public(screen: Screen) -> bool:
    return not screen.box_only and screen.scene.visible_to(None)


def _panel(scene: Scene) -> Panel:
    if not isinstance(scene.picture, Panel):
        raise TypeError(f"the picture of {scene.name} is not a Panel")
    return scene.picture
