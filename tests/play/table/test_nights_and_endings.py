"""Party nights and endings that are left, restarted, or interrupted by phones."""

import pytest

from tests.phones.evening import seated
from tests.phones.handset import Handset
from tests.play.table.conftest import QUICK
from tests.play.table.steps import a_round, to_the_menu
from tests.players import play_to_the_winner


def start(box):
    while not box.page:
        box.tap("green")


def to_the_winner(box):
    play_to_the_winner(box)
    box.wait(2)


@pytest.fixture
def night(switch_on, tmp_path):
    box = switch_on(settings=QUICK, data_dir=tmp_path)
    box.seat("Ann", "Ben", "Cy")
    box.choose("Party night", "About 60 minutes")
    return box


def test_a_pull_at_a_title_card_starts_the_game_that_it_shows(sit_down):
    (box,) = sit_down("kablab", 3, phones=[])
    a_round(box)
    to_the_menu(box)  # abandoned on another evening
    seated(box, "Di", "Ed")
    box.choose("Party night", "About 60 minutes")
    assert (box.scene.headline, box.buttons["green"]) == ("Game 1: Ka-Blab!", "Start")
    assert len(box.scene.seats) == 5
    box.pull_fuse()
    assert box.scene.headline == "Give up the unfinished game?"


@pytest.mark.parametrize("way", ["its tile", "a look at another", "the fuse"])
def test_the_nights_own_game_still_ends_on_go_on(night, way):
    box = night
    start(box)
    a_round(box)
    to_the_menu(box)
    if way == "its tile":
        box.choose("Ka-Blab!", "Go on with the game")
    elif way == "a look at another":
        box.choose("Exploding Minions")
        box.press("Back")
        box.choose("Go on with the game")
    else:
        box.pull_fuse()
        box.wait(1)
        box.press("Play Ka-Blab!")
    to_the_winner(box)
    assert box.buttons["green"] == "Go on"


def test_a_game_picked_by_hand_ends_on_play_again_after_a_restart(night, switch_on, tmp_path):
    box = night
    box.press("Back")
    box.choose("Ka-Blab!")
    start(box)
    a_round(box)
    box = switch_on(settings=QUICK, data_dir=tmp_path)
    box.press("Go on")
    to_the_winner(box)
    assert box.buttons["green"] == "Play again"


@pytest.mark.parametrize("way", ["menu", "restart"])
def test_a_leaver_stays_out_of_the_night_whichever_way_it_goes_on(night, switch_on, tmp_path, way):
    box = night
    start(box)
    box.press("Menu")
    box.choose("A player leaves", "Cy")
    box.press("Yes")
    to_the_winner(box)
    if way == "menu":
        box.press("Menu")
    else:
        box = switch_on(settings=QUICK, data_dir=tmp_path)
    box.choose("Party night", "Go on with the party")
    assert [seat.name for seat in box.scene.seats] == ["Ann", "Ben"]


def test_a_phones_question_waits_for_the_finale(sit_down):
    box, _ann = sit_down("kablab", 2, phones=["Ann"])
    to_the_winner(box)
    box.press("Menu")
    box.choose("Standings", "End the evening")
    box.press("Yes")
    assert box.scene.name == "finale"
    Handset(box).claim("Ann")
    box.wait(0.5)
    assert box.scene.name == "finale"


def test_the_leave_question_at_a_winner_is_not_about_an_old_game(sit_down):
    box, _ann, ben = sit_down("minions", 2)
    to_the_menu(box)
    box.choose("Ka-Blab!")
    start(box)
    to_the_winner(box)
    assert ben.view["leave_question"] == "Leave the table?"


def test_count_me_in_holds_while_the_winner_is_due(sit_down):
    box, _ann, _ben, cy = sit_down("kablab")
    cy.say(type="leave")
    while not box.state.over:
        a_round(box)
    box.wait(1)
    to_the_menu(box)
    cy.tap("Count me in")
    assert cy.panel["headline"] == "You're in, Cy!"
    box.press("Go on")
    box.press("Go on")
    box.wait(2)
    box.press("Play again")
    assert "Cy" in box.page.names


@pytest.fixture
def minions_won(sit_down):
    box, ann, _ben = sit_down("minions", 2, hands=["skip", "skip"], pile="exploding")
    ann.tap("Draw a card")
    box.wait(2)
    ann.tap("Blow up")
    box.wait_for("minions_winner")
    return box, ann


@pytest.mark.parametrize("after", [0, 9])
def test_minions_awards_go_on_when_a_phone_is_locked(minions_won, after):
    box, ann = minions_won
    box.wait(after)
    ann.lock()
    box.wait(120)
    assert not box.page.gives_awards, box.text


def test_a_claim_is_asked_after_minions_when_a_phone_was_locked(minions_won):
    box, ann = minions_won
    ann.lock()
    Handset(box).claim("Ann")
    box.wait(30)
    assert box.scene.name == "phones_claim"
