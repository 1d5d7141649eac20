"""Two things at once: no secret slips, no guest is lost, and no tap vanishes."""

import pytest

from blabbox.phones.presence import GRACE_SECONDS, RESTART_GRACE_SECONDS
from blabbox.play.spec import Launcher
from tests import tour
from tests.phones.evening import seated
from tests.phones.handset import Handset
from tests.play.table.steps import a_round
from tests.players import play_to_the_winner

HANDS = {"hands": ["skip", "skip nope", "attack"], "pile": "skip skip skip exploding exploding"}


def to_the_last_kablab(box):
    while not box.state.over:
        a_round(box)


def a_turn(box, phrases=0):
    """Play a turn of Poetry on the box, and return its cards."""
    box.tap("green", *["green"] * phrases)
    box.wait_for("poetry_review")
    cards = {placed.card for placed in box.state.placed}
    box.tap("green")
    return cards


def open_kablab(box):
    tour.home(box)
    tour.choose(box, "game:kablab", "start")
    box.tap("green")


def test_a_latecomer_who_took_over_from_a_leaver_can_leave_too(sit_down):
    box, _ann, ben = sit_down("kablab", 2)
    a_round(box)
    eve = Handset(box).join("Eve")
    ben.say(type="leave")
    eve.say(type="leave")
    assert not eve.told("refused") and box.state.winners == (0,)


def test_a_latecomers_change_of_team_does_not_end_the_game(sit_down):
    box, ann, *_others = sit_down("poetry", 4)
    eve = Handset(box).join("Eve")
    ann.say(type="leave")  # Eve has taken her place on Team Glad
    assert eve.view["own"] == []
    box.services.table.join(box.player("Eve").id, "Team Mad")
    assert not box.state.over and box.state.roles[-1] == "glad"


@pytest.mark.parametrize("phase", ["ready", "challenge"])
def test_a_press_meant_for_the_poets_phone_does_not_put_the_card_on_the_television(sit_down, phase):
    box, ann, _ben, cy = sit_down("poetry", settings={"display.shared": True})
    if phase == "challenge":
        ann.tap("Start the sand")
        cy.tap("Wait!")
        box.wait(3)
    ann.lock()
    box.wait(0.05)
    box.tap("green")
    assert box.scene.audience is None


def test_a_card_that_the_room_has_read_stays_out_of_a_game_that_is_resumed(sit_down, monkeypatch):
    cards = Launcher.cards
    monkeypatch.setattr(
        Launcher, "cards", lambda self: [one for one in cards(self) if one.side != "orange"][:12]
    )
    (box,) = sit_down("poetry", 2, phones=[])
    a_turn(box, 8)
    tour.home(box)
    tour.choose(box, "game:poetry", "start", "yes", "gray")
    read = a_turn(box, 4)  # the deck runs out, and is shuffled
    tour.home(box)
    tour.choose(box, "resume")
    assert not read & a_turn(box, 5)


def test_leaving_warns_when_it_ends_a_game_that_was_put_aside(sit_down):
    box, _ann, ben = sit_down("minions", 2)
    open_kablab(box)
    play_to_the_winner(box)
    tour.home(box)
    question = ben.view["leave_question"]
    ben.say(type="leave")
    assert question == "If Ben leaves, the game ends. Leave?"


def test_giving_up_a_seat_that_was_claimed_by_mistake_leaves_its_owner_in(on_paper):
    box = on_paper("kablab")
    box.seat("Ann", "Ben", "Cy")
    Handset(box).claim("Ben").say(type="stand", stays=False)  # "If that name was a mistake"
    assert box.player("Ben").role.value == "plays"


def test_giving_up_a_seat_that_has_been_played_ends_no_game(sit_down):
    (box,) = sit_down("kablab", 2, phones=[])
    eve = Handset(box).join("Eve")
    a_round(box)
    box.press("Menu")
    box.choose("A player leaves", "Ben")
    box.press("Yes")
    a_round(box)
    assert not eve.view["may_be_a_slip"]
    eve.say(type="stand", stays=False)
    assert box.state.still_in == (0, 2)


def test_a_phone_that_is_locked_holds_nobody_up_in_a_game_that_is_resumed(sit_down):
    box, ann, ben, _cy = sit_down("minions", **HANDS)
    ann.tap("Draw a card")
    box.wait(3)
    ann.lock()
    box.wait(GRACE_SECONDS + 1)
    for label in ("Menu", "Main menu", "Go on with the game"):
        ben.tap(label)
    assert ben.offers == ["Draw a card"]


def test_last_weeks_phone_does_not_cost_a_player_on_the_box_the_deal(sit_down, on_paper, tmp_path):
    sit_down("kablab", data_dir=tmp_path)
    box = on_paper("minions", data_dir=tmp_path)
    box.wait(RESTART_GRACE_SECONDS + 60)
    box.press("Start")
    assert box.scene.headline == "Pass the box to Ben"


def test_one_who_ended_a_game_by_leaving_comes_back_though_they_were_counted_in(sit_down):
    box, ann, ben = sit_down("kablab", 2)
    a_round(box)
    ben.say(type="leave")
    ben.tap("Count me in")
    ann.tap("Menu")
    ann.tap("Ben comes back")
    assert box.state.still_in == (0, 1)


def test_one_who_left_after_the_end_stays_gone_when_the_end_is_undone(on_paper):
    box = on_paper("kablab", settings={"fuse.min_seconds": 5, "fuse.max_seconds": 5})
    *_others, cy = seated(box, "Ann", "Ben", "Cy")
    box.tap("green", "green")
    to_the_last_kablab(box)
    cy.say(type="leave")
    box.press("Menu")
    box.choose("Undo the last round")
    assert 2 not in box.state.still_in


def test_a_latecomer_who_is_promised_the_next_game_has_a_seat_in_it(sit_down):
    (box,) = sit_down("minions", 5, phones=[])
    zed = Handset(box).join("Zed")
    assert zed.view["status"] == "This game is full. You are in the next one"
    play_to_the_winner(box)
    box.wait(1)
    box.press("Play again")
    assert "Zed" in box.page.names


def test_a_latecomer_who_is_sat_out_while_waiting_does_not_join(sit_down):
    (box,) = sit_down("poetry", 4, phones=[])
    box.tap("green")
    eve = Handset(box).join("Eve")
    box.press("Wait!")
    tour.home(box)
    box.choose("Players", "Eve")
    assert eve.view["status"] == "You sit out. Come back any time"
    tour.home(box)
    tour.choose(box, "resume")
    a_turn(box)
    assert "Eve" not in box.page.names


def test_one_of_two_latecomers_keeps_the_team_they_chose_for_the_rematch(sit_down):
    (box,) = sit_down("poetry", 4, phones=[])
    a_turn(box)
    eve, _flo = seated(box, "Eve", "Flo")
    eve.tap("Join Team Mad")
    play_to_the_winner(box)
    box.wait(1)
    box.press("Play again")
    assert eve.view["status"] == "You are on Team Mad"


def test_the_box_can_take_back_a_leave_that_is_waiting_for_the_break(sit_down):
    (box,) = sit_down("poetry", phones=[])
    box.tap("green", "yellow")
    box.press("Menu")
    box.choose("A player leaves", "Ben")
    box.press("Yes")
    box.press("Menu")
    box.choose("Ben comes back")
    a_turn(box)
    assert box.state.still_in == (0, 1, 2)


def test_the_box_waits_for_no_phone_once_the_game_is_over(sit_down):
    box, _ann, ben = sit_down("kablab", 2)
    to_the_last_kablab(box)
    ben.lock()
    assert box.scene.notice == ""
