"""Who is in tonight, and each player's name, seat and help."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from msgspec.structs import replace

from blabbox.play.naming import NamePage, NewPlayersPage
from blabbox.play.partners import partners_row
from blabbox.play.pasting import PastePage
from blabbox.play.table import MOST_PLAYERS, Table
from blabbox.screens.characters import CharacterPage
from blabbox.storage.players import Player, Role
from blabbox.system.i18n import Phrase, _, ngettext
from blabbox.ui import themes
from blabbox.ui.context import Context
from blabbox.ui.lists import Confirm, ListPage, Picker, Row, opener
from blabbox.ui.scenes import Scene
from blabbox.ui.text import on_or_off

_MOST_BEFORE_TOOLS = 13
_MOST_EXTRA_TOKENS = 3
_SAND_STEP_SECONDS, _MOST_EXTRA_SECONDS = 30, 90


class PlayersPage(ListPage):
    art = "players"

    def __init__(self, context: Context, table: Table) -> None:
        super().__init__(context)
        self._table = table

    def heading(self) -> Scene:
        count = sum(player.role is not Role.SITS_OUT for player in self._table.players)
        corner = ngettext("{count} plays", "{count} play", count).format(count=count)
        return Scene("players", themes.BOX, _("Who is in tonight?"), corner=corner)

    def rows(self) -> Iterator[Row]:
        context, table = self.context, self._table
        hint = _("List everyone clockwise, as you sit")
        yield Row("done", _("Done"), context.navigator.back, hint=hint)
        add = opener(context, partial(NewPlayersPage, context, table))
        hint = _("Stand-in names make way for real ones")
        if table.full:
            hint = _("The box holds {count} players").format(count=MOST_PLAYERS)
        yield Row("add", _("Add a player"), None if table.full else add, verb=_("Add"), hint=hint)
        names, tools = map(self._player_row, table.listed), self._tool_rows()
        # Nobody should have to go past a whole class to reach them.
        yield from (
            chain(tools, names) if len(table.listed) > _MOST_BEFORE_TOOLS else chain(names, tools)
        )

    def _tool_rows(self) -> Iterator[Row]:
        context, table = self.context, self._table
        if table.listed:
            whom = partial(Picker, context, _change_heading, self._change_rows, "players")
            yield Row(
                "change",
                _("Change a player"),
                opener(context, whom),
                verb=_("Open"),
                hint=_("Rename, move, give help or remove"),
                art="wrench",
            )
        if not table.full:
            hint = _("Bots play Exploding Minions only")
            yield Row(
                "add_bot", _("Add a bot"), self._add_bot, verb=_("Add"), hint=hint, art="robot"
            )
        if table.listed:
            whose = partial(Picker, context, _character_heading, self._character_rows)
            hint = _("Who is the fox, and who the unicorn?")
            yield Row(
                "characters",
                _("Characters"),
                opener(context, whose),
                verb=_("Open"),
                hint=hint,
                art="mask",
            )
            yield partners_row(context, table)
        hint = _("A whole class at once, from a phone")
        yield Row("paste", _("Paste a list"), self._paste, hint=hint, art="phone")

    def _paste(self) -> None:
        self.cursor = 0  # afterwards another row will be here
        self.context.navigator.open(PastePage(self.context, self._table))

    def _player_row(self, player: Player) -> Row:
        row = partial(Row, f"player:{player.id}", player.name, value=player.role.label)
        if player.bot:
            hint = _("Make it stronger, or remove it")
            return row(
                partial(self._change, player), verb=_("Change"), hint=hint, art=player.face()
            )
        plays = player.role is Role.PLAYS
        return row(
            partial(self._table.set_role, player.id, Role.SITS_OUT)
            if plays
            else partial(self._table.join, player.id),
            verb=_("Sit out") if plays else _("Play"),
            hint=_("The box remembers those who sit out"),
            art=player.face("calm" if plays else "out"),
        )

    def _change_rows(self) -> Iterator[Row]:
        def choose(player: Player) -> None:
            self.context.navigator.back()
            self._change(player)

        for player in self._table.listed:
            yield Row(
                f"player:{player.id}", player.name, partial(choose, player), art=player.face()
            )

    def _character_rows(self) -> Iterator[Row]:
        yield Row("done", _("Done"), self.context.navigator.back)
        for player in self._table.listed:
            if not player.bot:
                pick = opener(
                    self.context, partial(CharacterPage, self.context, self._table, player)
                )
                yield Row(
                    f"player:{player.id}", player.name, pick, verb=_("Pick"), art=player.face()
                )

    def _change(self, player: Player) -> None:
        self.context.navigator.open(_PlayerPage(self.context, self._table, player.id))

    def _add_bot(self) -> None:
        self.select(f"player:{self._table.add(role=Role.EASY_BOT).id}")


class _PlayerPage(ListPage):
    art = "players"

    def __init__(self, context: Context, table: Table, player_id: int) -> None:
        super().__init__(context)
        self._table, self._id = table, player_id

    def heading(self) -> Scene:
        title = ""
        if (player := self._table.find(self._id)) in self._table.listed and player:
            seat = self._table.listed.index(player) + 1
            title = _("{name}, seat {number}").format(name=player.name, number=seat)
        return Scene("player", themes.BOX, title)

    def rows(self) -> Iterator[Row]:
        context, table = self.context, self._table
        player = table.find(self._id)
        if player is None or player not in table.listed:
            return
        order = ", ".join(other.name for other in table.listed)
        if len(order) > 60:
            before = table.listed[table.listed.index(player) - 1]
            order = _("After {name}").format(name=before.name)
        yield Row("done", _("Done"), context.navigator.back, hint=order)
        rename = opener(context, partial(NamePage, context, table, player))
        yield Row("name", _("Name"), rename, value=player.name, verb=_("Spell"))
        if player.bot:
            other = Role.STRONG_BOT if player.role is Role.EASY_BOT else Role.EASY_BOT
            change = partial(table.set_role, player.id, other)
            yield Row(
                "skill", _("Skill"), change, value=player.role.label, verb=_("Change"), art="robot"
            )
        else:
            yield from self._help_rows(player)
        for row_id, label, by in (("move_up", _("Move up"), -1), ("move_down", _("Move down"), 1)):
            yield Row(row_id, label, partial(table.move, player.id, by), verb=_("Move"), hint=order)
        question = Phrase("Remove {name}?", name=player.name)
        warning = Phrase("{name} also leaves the unfinished game", name=player.name)
        ask = partial(Confirm, context, themes.BOX, question, player.face("gasping"), self._remove)
        ask = partial(ask, warning=warning if table.games_of(player.id) else "")
        yield Row("remove", _("Remove"), opener(context, ask), verb=_("Remove"))

    def _help_rows(self, player: Player) -> Iterator[Row]:
        """Each press gives one step more, and after the most comes none."""
        given, give = player.help, partial(self._table.set_help, player.id)
        tokens = (given.extra_tokens + 1) % (_MOST_EXTRA_TOKENS + 1)
        seconds = given.extra_seconds + _SAND_STEP_SECONDS
        seconds = 0 if seconds > _MOST_EXTRA_SECONDS else seconds
        row = partial(Row, verb=_("Change"))
        yield row(
            "needs_reader",
            _("Can read"),
            partial(give, replace(given, needs_reader=not given.needs_reader)),
            value=_("not yet") if given.needs_reader else _("yes"),
            hint=_("If not, a partner reads the secret cards"),
            art="book",
        )
        yield row(
            "easy_cards",
            _("Easy cards"),
            partial(give, replace(given, easy_cards=not given.easy_cards)),
            value=on_or_off(given.easy_cards),
            hint=_("Only easy cards in {name}'s turns").format(name=player.name),
            art="cards",
        )
        yield row(
            "extra_tokens",
            _("More tokens"),
            partial(give, replace(given, extra_tokens=tokens)),
            value=f"+{given.extra_tokens}" if given.extra_tokens else on_or_off(False),
            hint=_("From the next game of Ka-Blab! on"),
            art="token",
        )
        more_sand = _("+{seconds} s").format(seconds=given.extra_seconds)
        yield row(
            "extra_sand",
            _("More sand"),
            partial(give, replace(given, extra_seconds=seconds)),
            value=more_sand if given.extra_seconds else on_or_off(False),
            hint=_("More time as the Poet"),
            art="hourglass",
        )

    def _remove(self) -> None:
        self._table.remove(self._id)
        self.context.navigator.close(self)


def _character_heading() -> Scene:
    return Scene("whose_character", themes.BOX, _("Characters"), _("Who wants another?"))


def _change_heading() -> Scene:
    return Scene("which_player", themes.BOX, _("Players"), _("Change whom?"))
