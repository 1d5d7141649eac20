"""The box's own screens for phones: the switch, the QR codes and the seats."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from blabbox.phones.join_codes import JoinCodes, Wifi
from blabbox.phones.service import PhoneService
from blabbox.play.table import Presence, Table
from blabbox.screens.upkeep.wifi import open_wifi, wifi_row
from blabbox.storage.players import Player
from blabbox.system.i18n import Phrase, _, ngettext
from blabbox.ui import themes
from blabbox.ui.context import Context
from blabbox.ui.lists import Confirm, ListPage, Row, back_action, opener
from blabbox.ui.page import Action, Page, Screen
from blabbox.ui.pictures import Icon
from blabbox.ui.scenes import Scene
from blabbox.ui.text import listed, on_or_off

_LOOK_AGAIN_SECONDS = 5.0
_ADVISE_AFTER_SECONDS = 30.0


def phones_row(context: Context, phones: PhoneService) -> Row:
    return Row(
        "phones",
        _("Phones"),
        lambda: context.navigator.open(PhonesPage(context, phones)),
        value=_("trouble") if phones.trouble else on_or_off(phones.on),
        verb=_("Open"),
        hint=_("Scan the box, and play on your phone"),
        art="phone",
        box_only=True,
    )


def _permission_row(
    row_id: str, label: str, hint: str, allowed: bool, allow: Callable[[bool], object]
) -> Row:
    value, verb = (_("allowed"), _("Stop")) if allowed else (_("no"), _("Allow"))
    return Row(row_id, label, partial(allow, not allowed), value=value, verb=verb, hint=hint)


class PhonesPage(ListPage):
    art = "phone"

    def __init__(self, context: Context, phones: PhoneService) -> None:
        super().__init__(context)
        self._phones = phones

    def heading(self) -> Scene:
        return Scene("phones", themes.BOX, _("Phones"))

    def screen(self) -> Screen:
        return replace(super().screen(), box_only=True)

    def rows(self) -> Iterator[Row]:
        if not self._phones.network:
            back, hint = self.context.navigator.back, _("The bench has no network")
            yield Row("done", _("No phones here"), back, verb=_("Done"), hint=hint)
        elif not self._phones.on:
            yield Row(
                "switch_on",
                _("Switch phones on"),
                self.switch_on,
                verb=_("Switch on"),
                hint=_("Secret cards on your own phone. No app needed"),
                irreversible=True,
            )
        else:
            yield from self._rows_while_on()

    def _rows_while_on(self) -> Iterator[Row]:
        context, phones = self.context, self._phones
        if phones.trouble:
            yield Row(
                "try_again",
                _("Try again"),
                self._try_again,
                verb=_("Try"),
                hint=_("No phones: {reason}").format(reason=phones.trouble),
                art="warning",
                irreversible=True,
            )
        else:
            hint = _("Scan it to take a seat")
            yield Row("code", _("Show the QR code"), self._show_code, verb=_("Show"), hint=hint)
            watch = opener(context, partial(_WatchPage, context, phones, context.navigator.back))
            hint = _("For a television, a tablet or a laptop")
            yield Row("watch", _("Show the watch code"), watch, verb=_("Show"), hint=hint)
            yield _permission_row(
                "invite",
                _("Join from the watch page"),
                _("It shows the join code between games"),
                phones.watchers.invite_allowed,
                partial(setattr, phones.watchers, "invite_allowed"),
            )
        if phones.codes and phones.codes.network and len(phones.codes.networks) > 1:
            yield Row(
                "address",
                _("Address"),
                opener(context, partial(_AddressPage, context, phones)),
                value=phones.codes.network.address,
                verb=_("Change"),
                hint=_("Try another if phones cannot reach the box"),
                art="wifi",
            )
        if phones.codes and phones.codes.wifi:
            wifi = opener(context, partial(_WifiPage, context, phones.codes.wifi))
            hint = _("Join the box's own Wi-Fi first")
            yield Row("wifi", _("Show the Wi-Fi code"), wifi, verb=_("Show"), hint=hint)
        if taken := len(phones.table.with_phones):
            yield Row(
                "free",
                _("Free a seat"),
                opener(context, partial(_SeatsPage, context, phones.table)),
                value=ngettext("{count} taken", "{count} taken", taken).format(count=taken),
                verb=_("Open"),
                hint=_("For another phone, or to play it on the box"),
                art="players",
            )
        yield _permission_row(
            "decks",
            _("Decks from a phone"),
            _("Let phones add, correct and remove cards"),
            phones.lobby.decks_allowed,
            partial(setattr, phones.lobby, "decks_allowed"),
        )
        if context.installed:
            yield wifi_row(context)
        question = Phrase("Switch phones off?")
        ask = partial(
            Confirm, context, themes.BOX, question, "phone", self._switch_off, box_only=True
        )
        yield Row(
            "switch_off",
            _("Switch phones off"),
            opener(context, ask),
            verb=_("Switch off"),
            hint=_("Every phone will have to scan the box again"),
            art="power",
        )

    def switch_on(self) -> None:
        self._phones.switch_on()
        self._show_code()

    def _try_again(self) -> None:
        self._phones.start()
        self._show_code()

    def _switch_off(self) -> None:
        self.context.navigator.back_to(self)
        self._phones.switch_off()

    def _show_code(self) -> None:
        navigator = self.context.navigator
        navigator.open(_JoinPage(self.context, self._phones, partial(navigator.close, self)))


class _SeatsPage(ListPage):
    art = "players"

    def __init__(self, context: Context, table: Table) -> None:
        super().__init__(context)
        self._table = table

    def heading(self) -> Scene:
        return Scene("phones_seats", themes.BOX, _("Phones"), _("Free which seat?"))

    def screen(self) -> Screen:
        return replace(super().screen(), box_only=True)

    def _ask(self, player: Player) -> None:
        def free() -> None:
            self._table.release(player.id)
            self.cursor = 0  # on Done, or the next press would be for the next seat
            context.navigator.back()

        context, question = self.context, Phrase("Free {name}'s seat?", name=player.name)
        context.navigator.open(Confirm(context, themes.BOX, question, "phone", free, box_only=True))

    def rows(self) -> Iterator[Row]:
        yield Row("done", _("Done"), self.context.navigator.back)
        for player in self._table.with_phones:
            here = self._table.presence(player.id) is Presence.PHONE
            yield Row(
                f"player:{player.id}",
                player.name,
                partial(self._ask, player),
                value=_("connected") if here else _("away"),
                verb=_("Free"),
                art=player.face(),
                irreversible=True,
            )


class _AddressPage(ListPage):
    art = "wifi"

    def __init__(self, context: Context, phones: PhoneService) -> None:
        super().__init__(context)
        self._phones = phones
        if phones.codes and phones.codes.network:
            self.select(f"network:{phones.codes.network.name}")

    def heading(self) -> Scene:
        return Scene(
            "phones_address", themes.BOX, _("Phones"), _("Which network are the phones on?")
        )

    def screen(self) -> Screen:
        return replace(super().screen(), box_only=True)

    def rows(self) -> Iterator[Row]:
        for name, address in self._phones.codes.networks if self._phones.codes else ():
            yield Row(f"network:{name}", address, partial(self._pick, name), hint=name)

    def _pick(self, name: str) -> None:
        self._phones.pick_network(name)
        self.context.navigator.back()


class _JoinPage(Page):
    def __init__(self, context: Context, phones: PhoneService, done: Callable[[], object]) -> None:
        self.context, self._phones, self._done = context, phones, done
        self._waiting_since = context.loop.time()

    @property
    def busy(self) -> bool:
        return True  # a camera cannot read a dimmed code

    def shown(self) -> None:
        self._waiting_since = self.context.loop.time()
        self._look_again()

    def _look_again(self) -> None:
        if self._phones.codes:
            self._phones.make_codes()
        if self._arrived():
            self._waiting_since = self.context.loop.time()
        self.context.navigator.after(_LOOK_AGAIN_SECONDS, self._look_again)

    def _arrived(self) -> bool:
        return bool(self._phones.connected)

    def _with_advice(self, scene: Scene, headline: str, address: str, code: str) -> Scene:
        """Add what to check, if nobody has come for a while. The code stays."""
        waited = self.context.loop.time() - self._waiting_since
        if self._arrived() or waited < _ADVISE_AFTER_SECONDS:
            return scene
        checks = [_("Use the same Wi-Fi as the box"), _("A guest network may block phones")]
        if not self.context.installed:
            checks.append(_("Allow Blabbox through the firewall"))
        by_hand = _("Address {address}, code {code}").format(address=address, code=code)
        return replace(scene, headline=headline, lines=(*checks, by_hand))

    def scene(self) -> Scene:
        phones, scene = self._phones, partial(Scene, "phones_join", themes.BOX, _("Phones"))
        if phones.trouble:
            return scene(_("No phones"), (phones.trouble.capitalize(),), Icon("warning"))
        if not (codes := phones.codes):
            return scene(_("Just a moment…"), picture=Icon("phone"))
        if not codes.reachable:
            lines = (_("Connect the box to the phones' Wi-Fi"),)
            if self.context.installed:
                return scene(_("The box needs Wi-Fi"), lines, Icon("wifi"))
            return scene(_("No network"), lines, Icon("warning"))
        return self._code_scene(codes)

    def _code_scene(self, codes: JoinCodes) -> Scene:
        phones, table = self._phones, self._phones.table
        if names := [one.name for one in table.players if table.presence(one.id).on_phone]:
            corner = _("Joined: {names}").format(names=listed(names, most=3))
        elif codes.wifi:
            corner = _("On the Wi-Fi {network}").format(network=codes.wifi.ssid)
        else:
            corner = _("On the same Wi-Fi as the box")
        headline, lines = _("Scan to join"), _by_hand(codes, phones.code)
        scene = Scene(
            "phones_join", themes.BOX, _("Phones"), headline, lines, codes.qr_code, corner=corner
        )
        return self._with_advice(scene, _("No phone yet?"), codes.address, phones.code)

    def mirrored(self) -> Screen:
        """Leave the code out, since the watch page must not get it."""
        headline, line = _("The box is showing its code"), _("Tap Done when everybody is in")
        scene = Scene("phones_code", themes.BOX, _("Phones"), headline, (line,), Icon("phone"))
        under = self.context.navigator.find(PhonesPage)  # no phone could get out of that
        leave = partial(self.context.navigator.close, under or self)
        return Screen(scene, green=Action("done", _("Done"), leave))

    def screen(self) -> Screen:
        context, codes, wifi = self.context, self._phones.codes, None
        if codes and codes.wifi:
            wifi = Action(
                "wifi", _("Wi-Fi"), opener(context, partial(_WifiPage, context, codes.wifi))
            )
        green = Action("done", _("Done"), self._done, irreversible=True)
        if codes and not codes.reachable and context.installed:
            green = Action("wifi_setup", _("Set it up"), partial(open_wifi, context))
        other = None
        if codes and len(codes.networks) > 1:
            page = partial(_AddressPage, context, self._phones)
            other = Action("address", _("Other address"), opener(context, page))
        return Screen(self.scene(), back_action(context), other, wifi, green, box_only=True)


class _WatchPage(_JoinPage):
    def _arrived(self) -> bool:
        return self._phones.watchers.any_open

    def _code_scene(self, codes: JoinCodes) -> Scene:
        headline, lines = _("Scan to watch"), _by_hand(codes, self._phones.watch_code)
        scene = Scene("phones_watch", themes.BOX, _("Phones"), headline, lines, codes.watch_qr_code)
        return self._with_advice(scene, _("Nothing yet?"), codes.address, self._phones.watch_code)


def _by_hand(codes: JoinCodes, code: str) -> tuple[str, ...]:
    text = _("or go to {address}\nand type {code}").format(address=codes.address, code=code)
    return tuple(text.splitlines())


class Invitation(_JoinPage):
    """The QR code, laid over the first list. The list's buttons work through it, and lift it."""

    def __init__(self, context: Context, phones: PhoneService, under: ListPage) -> None:
        super().__init__(context, phones, context.navigator.back)
        self._under = under

    def pulled(self) -> None:
        self.context.navigator.back()
        self._under.pulled()

    def _through(self, action: Action, label: str = "") -> Action:
        def run() -> None:
            self.context.navigator.back()
            action.run()

        return replace(action, label=label or action.label, run=run)

    def mirrored(self) -> Screen:
        under = self._under.screen()
        others = tuple(map(self._through, under.others))
        return Screen(under.scene, red=under.red and self._through(under.red), others=others)

    def screen(self) -> Screen:
        under, scene = self._under.screen(), self.scene()
        return Screen(
            replace(scene, name=under.scene.name, theme=under.scene.theme, title=under.scene.title),
            red=Action("hide_code", _("Hide code"), self.context.navigator.back),
            yellow=under.yellow and self._through(under.yellow),
            blue=under.blue and self._through(under.blue),
            green=under.green and self._through(under.green, self._under.selected().label),
            wait_seconds=0,  # the list's buttons have not changed their meaning
            box_only=True,
        )


class _WifiPage(Page):
    def __init__(self, context: Context, wifi: Wifi) -> None:
        self._context, self._wifi = context, wifi

    def screen(self) -> Screen:
        wifi = self._wifi
        lines = (
            _("Network: {network}").format(network=wifi.ssid),
            _("Password: {password}").format(password=wifi.password),
            _("Android says “no internet”? Choose to stay connected"),
        )
        return Screen(
            Scene("phones_wifi", themes.BOX, _("Phones"), _("Scan for Wi-Fi"), lines, wifi.qr_code),
            red=back_action(self._context),
            green=Action("done", _("Go on"), self._context.navigator.back, irreversible=True),
            box_only=True,
        )
