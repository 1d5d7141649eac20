"""Presses, phones and restarts in any order, with what must hold after every step.

It is seeded and short. `make test-long` runs many more evenings.
"""

import itertools
import json
import os
import shutil
from collections import Counter, defaultdict

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from blabbox.config.games import GAME_NAMES
from tests import tour
from tests.monkey import find_the_menu
from tests.phones.evening import way_on
from tests.phones.handset import Handset, PaperServer, Watcher, every_offer, tap_on
from tests.play.table import oracle

LONG = os.environ.get("BLABBOX_LONG_TESTS")
QUICK_TIMERS = {"fuse.min_seconds": 4, "fuse.max_seconds": 6, "sand.seconds": 8}
NAMES = ["Ann", "Bob", "Cy", "Di", "Eve", "Fox", "änn"]
CURTAINS = ("_curtain", "poetry_ready", "poetry_challenge")
# These go on by themselves, or by a pull of the fuse.
TIMED = ("blast", "boom", "drawing", "fallen", "glimpse", "ticking", "selftest")

picks = st.integers(0, 11)
gaps = st.sampled_from([1, 1, 0.1, 0.5])


def strings_in(value):
    """Every string in a message, with lists of cards taken apart."""
    if isinstance(value, str):
        return set(value.split(", "))
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return set().union(*map(strings_in, parts))


class UntidyEvening(RuleBasedStateMachine):
    def __init__(self, switch_on, folder):
        super().__init__()
        self.switch_on, self.folder = switch_on, folder
        self.phones, self.numbers = [], itertools.count(1)
        self.read = defaultdict(set)  # by player's id, with None for the whole room
        self.at_the_box, self.faults = False, []
        self.boot()

    def boot(self):
        self.box = self.switch_on(data_dir=self.folder, settings=QUICK_TIMERS)
        self.on_box = self.box.scene
        self.television = Watcher(self.box)
        self.box.context.presenter.watchers.append(self.look_at_every_screen)

    def teardown(self):
        try:
            self.at_the_box = True
            find_the_menu(self.box)  # from wherever the evening has got to
        finally:
            self.box.close()
            shutil.rmtree(self.folder, ignore_errors=True)

    # What people do.

    @initialize(
        game=st.sampled_from(GAME_NAMES),
        people=st.integers(2, 6),
        on_phones=st.sampled_from([0, 0, 1, 2, 3, 4, 6]),
        together=st.sampled_from([(), (0, 1), (0, -1), (1, -1, 0)]),
        quick=st.booleans(),
    )
    def sit_down(self, game, people, on_phones, together, quick):
        self.box.seat(*NAMES[:people])
        table = self.box.services.table
        table.set_partners([[table.players[at] for at in together]])
        for launcher in self.box.rig.box.loaded.games.values():
            options = launcher.spec.quick_options | {"tokens": 1} if quick else {}
            for option, value in options.items():
                launcher.remember(option, value)
        self.phones = [Handset(self.box).sit(name) for name in NAMES[: min(people, on_phones)]]
        self.start(game)

    @precondition(lambda self: self.box.scene.name == "menu")
    @rule(game=st.sampled_from(GAME_NAMES))
    def start(self, game):
        self.box.wait(1)
        tour.choose(self.box, f"game:{game}")
        for _question in range(3):
            if not self.box.page:
                self.press("green", 0.8)

    @rule(button=st.sampled_from(["red", "yellow", "blue", "green"]), gap=gaps)
    def press(self, button, gap):
        box, events = self.box, len(self.box.events)
        silent = box.scene.name == "minions_place" or box.context.settings.sound.mute
        self.by_hand(box.down, button)
        assert silent or box.events[events:], "a press had no answer"
        box.up(button)
        box.wait(gap)

    @rule()
    def pull_the_fuse(self):
        self.by_hand(self.box.down, "fuse")
        self.box.up("fuse")
        self.box.wait(0.5)

    @rule(steps=st.integers(1, 6))
    def play_on(self, steps):
        """As people who know the game would, so that the evening gets somewhere."""
        for _step in range(steps):
            ready = [one for one in self.awake() if one.panel and way_on(one.panel)]
            if ready:
                self.ask(ready[0], **tap_on(ready[0].panel, way_on(ready[0].panel)))
                self.box.wait(1)
            elif self.box.scene.name == "kablab_ready":
                self.pull_the_fuse()
            else:
                self.press("green" if "green" in self.box.buttons else "blue", 1)
            self.nobody_must_guess_a_card_that_they_have_read()

    @precondition(
        lambda self: self.box.scene.name in ("poetry_ready", "poetry_card", "poetry_room")
    )
    @rule(look=st.booleans(), then=st.sampled_from([0, 10]))
    def argue_over_a_card(self, look, then):
        """NO!, Wait!, perhaps a look at that card, and Take back."""
        presses = ["green"] * (self.box.scene.name == "poetry_ready") + ["red", "yellow"]
        for button in [*presses, *["blue", "green", "red", "yellow"] * look, "yellow"]:
            self.press(button, 0.6)
            self.nobody_must_guess_a_card_that_they_have_read()
        self.box.wait(then)

    @rule(who=picks)
    def come_back(self, who):
        offered = [phone for phone in self.awake() if phone.panel and phone.panel["own"]]
        if phone := self.pick(offered, who):
            self.ask(phone, **tap_on(phone.panel, phone.panel["own"][0]["label"]))

    @rule(seconds=st.sampled_from([0.3, 2, 7]))
    def wait(self, seconds):
        self.box.wait(seconds)

    @rule(who=picks, which=picks, gap=gaps)
    def tap(self, who, which, gap):
        phone = self.pick(self.awake(), who)
        if not (phone and phone.panel and (choices := buttons_of(phone.panel))):
            return
        page = self.box.context.navigator.top
        self.ask(phone, **tap_on(phone.panel, *self.pick(choices, which)))
        if (now := self.box.context.navigator.top) is not page and now is not self.box.page:
            # A question that has waited for this break is the box's, and goes by itself.
            asked = phone.panel["name"] == "phones_claim"
            assert asked or phone.panel["typing"] or buttons_of(phone.panel), "a phone is stuck"
        self.box.wait(gap)

    @rule(who=picks, row=st.sampled_from(["ndo", "comes back", "does not join", "hand"]))
    def use_the_pause_menu(self, who, row):
        phone = self.pick(self.awake(), who)
        if phone and phone.panel and phone.panel["menu"]:
            self.ask(phone, **tap_on(phone.panel, "Menu"))
            self.box.wait(1)
            if phone.panel:
                label = next((one for one in phone.rows if row in one), "Back to the game")
                self.ask(phone, **tap_on(phone.panel, label))
        elif "Menu" in self.box.buttons.values():
            self.box.press("Menu")
            if self.box.scene.name.endswith("_paused"):
                rows = [one.text for one in self.box.scene.picture.choices()]
                self.box.choose(next((one for one in rows if row in one), "Back to the game"))
        self.box.wait(1)

    @precondition(lambda self: "Menu" in self.box.buttons.values())
    @rule(row=st.sampled_from(["A partner joins", "A player leaves"]), who=picks, whom=picks)
    def change_a_seat_on_the_box(self, row, who, whom):
        self.box.press("Menu")
        if not self.box.scene.name.endswith("_paused") or self.box.state.over:
            return
        self.box.choose(row)
        for number in (who, whom):
            if self.box.scene.name.endswith(("_join", "_partner", "_leave")):
                self.box.choose(self.pick(self.box.scene.picture.choices(), number).text)
        self.press("green", 1)

    @precondition(lambda self: self.box.scene.name in ("minions_curtain", "minions_hand"))
    @rule(steps=st.integers(1, 4))
    def play_a_card(self, steps):
        for _press in range(10):  # round the table after the deal, to whoever has the turn
            if self.box.buttons.get("green") in ("That's me", "Got it"):
                self.press("green", 0.8)
        for button in [*["blue"] * steps, "green"]:
            self.press(button, 0.2)
        self.box.wait(0.6)

    @rule(name=st.sampled_from(NAMES))
    def join(self, name):
        self.ask(self.new_phone(), type="join", name=name)

    @rule(which=picks, answer=st.sampled_from(["Yes", "No", None]))
    def claim(self, which, answer):
        phone = self.new_phone()
        if not (listed := self.pick(phone.view["players"], which)):
            return
        held = any(one.view["you"] == listed["name"] for one in self.phones)
        seated = oracle.has_an_unfinished_game(self.box, listed["player"])
        self.ask(phone, type="claim", player=listed["player"])
        assert not (phone.view["you"] and (held or seated)), "a seat was taken without a Yes"
        self.box.wait(1)
        if answer and answer in self.box.buttons.values():
            self.box.press(answer)

    @rule(who=picks, request=st.sampled_from(["leave", "stand"]), stays=st.booleans())
    def go(self, who, request, stays):
        if phone := self.pick(self.awake(), who):
            self.ask(phone, type=request, **({"stays": stays} if request == "stand" else {}))

    @rule(who=picks, name=st.sampled_from([*NAMES, "Zed"]))
    def rename(self, who, name):
        if phone := self.pick(self.awake(), who):
            self.ask(phone, type="rename", name=name)

    @rule(who=picks, seconds=st.sampled_from([0, 1.5]))
    def lock_or_unlock(self, who, seconds):
        if phone := self.pick(self.phones, who):
            phone.unlock() if phone.locked else phone.lock(seconds)

    @rule()
    def restart(self):
        before = oracle.who_plays(self.box)
        self.box.close()
        self.boot()
        assert oracle.who_plays(self.box) == before, "the saved games differ from the box's"
        for phone in self.phones:
            phone.box, phone.locked = self.box, False
            phone.connect()
        if self.box.buttons.get("green") == "Go on with the game":
            self.press("green", 1)

    def by_hand(self, move, switch):
        self.at_the_box = True
        move(switch)
        self.box.wait(0.05)
        self.at_the_box = False

    def ask(self, phone, **request):
        number = next(self.numbers)
        phone.say(**request, number=number)
        answers = phone.told("done") + phone.told("refused")
        assert [one["number"] for one in answers].count(number) == 1, "a tap had no answer"

    def new_phone(self):
        spare = (one for one in self.awake() if one.view["players"])
        if not (phone := next(spare, None)):
            self.phones.append(phone := Handset(self.box))
        return phone

    def awake(self):
        return [phone for phone in self.phones if not phone.locked]

    @staticmethod
    def pick(things, number):
        return things[number % len(things)] if things else None

    # What must hold.

    def look_at_every_screen(self):
        """After every redraw, since a secret that is up for an instant is out."""
        try:
            self.look_at_the_box()
            self.look_at_the_phones()
        except AssertionError as fault:  # which the box would take for its own, and survive
            self.faults.append(fault)

    def look_at_the_box(self):
        last, scene = self.on_box, self.box.context.presenter.screen.scene
        self.on_box, seats = scene, oracle.seats(self.box)
        if scene.audience not in (None, last.audience) and not oracle.against_bots(self.box):
            assert self.at_the_box and last.name.endswith(CURTAINS), f"{scene.name}: no curtain"
        rows = [row.text for row in scene.picture.choices()]
        readers = (one for seat in scene.audience or () for one in seats[seat])
        for reader in [None] if scene.audience is None else readers:
            self.read[reader] |= strings_in([*scene.texts(), *rows])

    def look_at_the_phones(self):
        for phone in (*self.phones, self.television):
            if phone.server is not PaperServer.latest or not phone.told("view"):
                continue
            if not (panel := phone.panel):
                continue
            you = oracle.player_id(self.box, phone.view["you"])
            self.read[you] |= strings_in(panel)
            hand = Counter({card["art"]: card["count"] for card in panel["hand"]})
            assert not hand or hand == oracle.hand_of(self.box, you), "another's hand was sent"
            if not oracle.may_see_the_card(self.box, you):
                assert oracle.card_in_hand(self.box) not in strings_in(panel), "the card was sent"

    @invariant()
    def nobody_is_shown_what_they_may_not_know(self):
        if self.faults:
            raise self.faults[0]
        code = self.box.rig.box.loaded.phones.code
        assert code not in json.dumps([told for _at, told in self.television.log])
        self.television.log[:] = [(0, self.television.view)]

    @invariant()
    def nobody_must_guess_a_card_that_they_have_read(self):
        card = oracle.card_in_hand(self.box)
        for guesser in oracle.guessers(self.box):
            assert card not in self.read[guesser] | self.read[None], "a guesser has read the card"

    @invariant()
    def everybody_agrees_on_who_plays(self):
        box = self.box
        for seated in oracle.who_plays(box)["games"].values():
            assert len(set(seated)) == len(seated), "somebody has two seats"
        names = [phone.view["you"] for phone in self.phones if phone.view["you"]]
        assert len(set(names)) == len(names), "two phones are one player"
        for phone in (*self.phones, self.television):
            you = oracle.player_id(box, phone.view["you"])
            assert you or not phone.view["you"], "a phone is somebody who is not listed"
            if oracle.told_they_are_out(phone):
                assert phone.view["you"] not in oracle.still_in(box), "a leaver is still playing"
            if phone.panel and phone.panel["name"].endswith(("_phone", "_room")):
                plates = [plate["name"] for plate in phone.panel["seats"]]
                assert plates == [plate.name for plate in box.page.seats()]
                assert len(set(plates)) == len(plates), "somebody has two plates"

    @invariant()
    def the_quick_forms_keep_nobody_waiting(self):
        if not (page := self.box.page) or page.game.over:
            return
        if page.game.options.get("ending") == "first_out":
            assert page.state.tokens.count(0) == len(page.state.left), "somebody is out, and waits"
        if page.match.saved.notes.get("quick_nopes") and not oracle.anybody_on_a_phone(self.box):
            assert self.box.scene.name != "minions_nope_window", "a window is held open"

    @invariant()
    def every_screen_leads_on(self):
        box = self.box
        on_the_box = box.context.presenter.screen.buttons() or box.scene.name.endswith(TIMED)
        assert on_the_box, f"nothing leads on from {box.scene.name}"
        if box.scene.name.endswith(TIMED) or box.context.navigator.top.busy:
            return
        # Unless some phone can carry the game on, every one says who is being waited for.
        panels = [one.panel for one in self.awake() if one.panel]
        if box.page and panels and not any(every_offer(one) or one["rows"] for one in panels):
            told = (one.get("waiting") for one in panels)
            assert all(told) or not oracle.anybody_on_a_phone(box), "nobody is told why they wait"


def buttons_of(panel):
    """As (label, card)."""
    rows = [row["text"] for row in panel["rows"] if row["action"]]
    others = [one["label"] for one in (*panel["own"], panel["menu"]) if one]
    return [*every_offer(panel), *((label, "") for label in (*rows, *others))]


class EveningOfQuickNopes(UntidyEvening):
    """Six on one box, which chance alone would seldom bring together."""

    @initialize()
    def sit_down(self):
        super().sit_down("minions", people=6, on_phones=0, together=(), quick=True)
        self.play_a_card(1)
        assert self.box.scene.name in ("minions_settling", "minions_target")


@pytest.mark.parametrize(("evening", "share"), [(UntidyEvening, 1), (EveningOfQuickNopes, 0.125)])
def test_an_untidy_evening_keeps_its_secrets_its_guests_and_its_taps(
    on_paper, tmp_path, evening, share
):
    count = int(os.environ.get("BLABBOX_EVENINGS", 1500 if LONG else 40))
    folders = (tmp_path / str(number) for number in itertools.count())
    run_state_machine_as_test(
        lambda: evening(on_paper, next(folders)),
        settings=settings(
            max_examples=max(1, round(share * count)),
            stateful_step_count=50,
            derandomize=not LONG,
            database=None,
            phases=[Phase.generate, Phase.shrink]
            if LONG
            else [Phase.generate],  # it is slow to shrink
            report_multiple_bugs=False,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
