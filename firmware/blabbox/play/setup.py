"""A game's set-up: who plays, its options, and the way into a new or a saved game."""

from collections.abc import Iterator
from functools import partial

from blabbox.play.lessons import LessonsPage
from blabbox.play.naming import NamePage
from blabbox.play.partners import partners_row
from blabbox.play.spec import Launcher, partners_line
from blabbox.play.table import Entrant
from blabbox.system.i18n import Phrase, _, ngettext, pgettext
from blabbox.ui.lists import Confirm, ListPage, Row, opener
from blabbox.ui.scenes import Scene
from blabbox.ui.text import card_count, listed, on_or_off


def lessons_row(launcher: Launcher, hint: str = "") -> Row:
    context = launcher.context
    teach = opener(context, lambda: LessonsPage(context, launcher.spec.theme, launcher.lessons))
    return Row("lessons", _("How to play"), teach, verb=_("Watch"), hint=hint, art="book")


class SetupPage(ListPage):
    def __init__(self, launcher: Launcher) -> None:
        super().__init__(launcher.context)
        self.launcher, self.art = launcher, launcher.spec.icon
        self._spec, self._services = launcher.spec, launcher.services
        launcher.rematch = False
        launcher.forget_picks()
        self.select("resume")  # an unfinished game comes before a new one

    def pulled(self) -> None:
        if self._spec.uses_fuse:
            self.launcher.play_with_fuse()

    def shown(self) -> None:
        if self._spec.deck:
            self._services.reload_decks(self._spec.deck)

    def heading(self) -> Scene:
        return self._spec.scene("setup")

    def rows(self) -> Iterator[Row]:
        launcher = self.launcher
        yield self._start_row()
        if match := launcher.unfinished:
            names = launcher.table.names_in(match)
            who = listed([names[seat] for seat in match.game.state.still_in], most=4)
            yield Row(
                "resume", _("Go on with the game"), launcher.resume, verb=_("Go on"), hint=who
            )
        if launcher.as_suggested() != launcher.as_chosen():
            yield self._pair_up_row()
        yield lessons_row(launcher, _("Watch an example, in half a minute"))
        options = list(self._spec.option_rows(launcher))
        # The choices that keep everybody in the game are in view from the start.
        yield from (row for row in options if row.id in self._spec.quick_options)
        yield Row(
            "players",
            _("Players"),
            opener(self.context, self._services.screens.players_page),
            value=str(sum(len(one.people) for one in launcher.players())),
            verb=_("Change"),
            hint=_("Who is in, and who needs help"),
            art="players",
        )
        yield partners_row(self.context, launcher.table)
        if launcher.waiting():
            yield Row(
                "seats",
                _("Who gets a seat"),
                opener(self.context, partial(_SeatsPage, launcher)),
                verb=_("Pick"),
                hint=_("Those who wait go first next time"),
                art="players",
            )
        yield from (row for row in options if row.id not in self._spec.quick_options)
        if self._spec.deck:
            yield from self._card_rows()
        yield self._services.screens.phones_row()

    def _pair_up_row(self) -> Row:
        """Return the way to turn down the partners that the box suggests."""
        launcher, paired = self.launcher, self.launcher.recall("partners", bool, True)
        hint = _("A child who cannot read gets a reader")
        if sum(not one.bot for one in launcher.as_chosen()) > self._spec.rules.players[-1]:
            hint = _("There are too few seats: share them, or take turns")
        return Row(
            "pair_up",
            _("Pair people up"),
            partial(launcher.remember, "partners", not paired),
            value=on_or_off(paired),
            verb=_("Change"),
            hint=hint,
            art="players",
        )

    def _start_row(self) -> Row:
        launcher, table = self.launcher, self._services.table
        names = [player.name for player in launcher.players()]
        if not launcher.ready:
            hint = str(launcher.obstacle)
            if len(table.listed) > len(names):
                edit = opener(self.context, self._services.screens.players_page)
                return Row("choose_players", _("Choose players"), edit, verb=_("Open"), hint=hint)
            return Row(
                "add_player",
                _("Add a player"),
                opener(self.context, partial(NamePage, self.context, table)),
                verb=_("Add"),
                hint=hint,
            )
        hint = listed(names, most=4)
        if waiting := [player.name for player in launcher.waiting()]:
            text = ngettext("{names} waits this time", "{names} wait this time", len(waiting))
            hint = text.format(names=listed(waiting, most=3))
        offered = launcher.offered_partners()
        hint = str(self._spec.warning(launcher) or (partners_line(offered) if offered else hint))
        value = _("with partners") if offered else ""
        return Row("start", _("Start"), self.start_anew, value=value, verb=_("Start"), hint=hint)

    def start_anew(self) -> None:
        """Start a new game, but ask before an unfinished one is given up."""

        def give_up() -> None:
            navigator.back()
            self.start_game()

        navigator, match = self.context.navigator, self.launcher.unfinished
        if match and match.game.moves:
            question = Phrase("Give up the unfinished game?")
            navigator.open(Confirm(self.context, self._spec.theme, question, "warning", give_up))
        else:
            self.start_game()

    def start_game(self) -> None:
        self.launcher.start()

    def _card_rows(self) -> Iterator[Row]:
        easy, cards = self.launcher.recall("easy", bool, False), self.launcher.cards()
        hint = _("Easy cards suit young children")
        if easy and not all(card.easy for card in cards):
            hint = _("A deck that marks no card as easy is played whole")
        yield Row(
            "easy",
            _("Cards"),
            partial(self.launcher.remember, "easy", not easy),
            value=_("easy only") if easy else _("all"),
            verb=_("Change"),
            hint=hint,
            art="cards",
        )
        question = Phrase("Which decks?")
        which = partial(self.launcher.picker, "decks", question, self._deck_rows, "cards")
        yield Row(
            "decks",
            _("Decks"),
            opener(self.context, which),
            value=card_count(len(cards)),
            verb=_("Change"),
            hint=_("Play with your own"),
            art="cards",
        )

    def _deck_rows(self) -> Iterator[Row]:
        decks = self._services.decks[self._spec.name]
        used = {deck.name for deck in self.launcher.chosen_decks()}
        yield Row("done", _("Done"), self.context.navigator.back)
        for deck in decks:
            left_out = sorted({deck.name for deck in decks} - (used ^ {deck.name}))
            last = used == {deck.name}
            yield Row(
                f"deck:{deck.name}",
                _("Built-in") if deck.built_in else deck.name,
                None if last else partial(self.launcher.remember, "left_out", left_out),
                value=_("in") if deck.name in used else pgettext("deck", "out"),
                verb=_("Leave out") if deck.name in used else _("Put in"),
                hint=_("One deck has to stay in") if last else card_count(len(deck.cards)),
            )


class _SeatsPage(ListPage):
    """For a table with more players than the game has seats."""

    art = "players"

    def __init__(self, launcher: Launcher) -> None:
        super().__init__(launcher.context)
        self._launcher = launcher

    def heading(self) -> Scene:
        seats = self._launcher.spec.rules.players[-1]
        text = ngettext("There is {count} seat", "There are {count} seats", seats)
        return self._launcher.spec.scene("seats", text.format(count=seats))

    def rows(self) -> Iterator[Row]:
        playing = self._launcher.players()
        yield Row("done", _("Done"), self.context.navigator.back)
        for player in self._launcher.entrants():
            plays = player in playing
            yield Row(
                f"player:{player.id}",
                player.name,
                partial(self._toggle, player),
                value=_("plays") if plays else _("waits"),
                verb=_("Wait") if plays else _("Play"),
                art=player.face("calm" if plays else "out"),
                hint=_("Those who wait go first next time"),
            )

    def _toggle(self, player: Entrant) -> None:
        """Seat a player in the place of the last, or bench them for the first who is waiting."""
        seated, waiting = self._launcher.players(), self._launcher.waiting()
        if player in seated:
            self._launcher.put_first([*(one for one in seated if one != player), *waiting[:1]])
        else:
            self._launcher.put_first([*seated[:-1], player])
