"""A game that is over, or was put aside, keeps to its own evening and holds up no other."""

import pytest

from blabbox.storage.players import Role
from tests.phones.handset import Handset
from tests.play.table.conftest import QUICK
from tests.play.table.steps import a_round, to_the_menu


def to_the_last_kablab(box):
    while not box.state.over:
        a_round(box)
    box.wait(1)


def tonight(box):
    return [one.game for one in box.services.saved_games.finished_this_evening()]


def test_going_home_gives_nobody_a_win_tonight_for_an_old_abandoned_game(sit_down):
    box, _ann, ben = sit_down("minions", 2)
    to_the_menu(box)  # abandoned on another evening
    Handset(box).join("Cy")
    box.choose("Party night", "About 30 minutes")
    assert box.scene.headline == "Game 1: Ka-Blab!"
    ben.say(type="leave")
    assert tonight(box) == []


def test_the_leave_question_is_about_the_game_in_play(sit_down):
    box, _ann, ben = sit_down("minions", 2)
    to_the_menu(box)
    Handset(box).join("Cy")
    Handset(box).join("Di")
    box.choose("Ka-Blab!", "Start", "Ann")
    assert len(box.state.still_in) == 4
    assert ben.view["leave_question"] == "Ben leaves the game?"


@pytest.mark.parametrize("restart", [False, True])
def test_a_leave_while_the_winner_is_due_holds(sit_down, on_paper, tmp_path, restart):
    box, _ann, ben, _cy = sit_down("kablab", data_dir=tmp_path)
    to_the_last_kablab(box)
    if restart:
        ben.box = box = on_paper(data_dir=tmp_path, settings=QUICK)
        ben.connect()
    else:
        to_the_menu(box)
    ben.say(type="leave")
    assert box.player("Ben").role is Role.SITS_OUT
    box.press("Go on")
    box.press("Go on")
    box.wait(2)
    box.press("Play again")
    assert box.page.names == ("Ann", "Cy")


def test_a_win_from_before_the_night_does_not_move_into_it(sit_down):
    (box,) = sit_down("kablab", 2, phones=[])
    to_the_last_kablab(box)
    to_the_menu(box)
    box.choose("Party night", "About 30 minutes")
    box.press("Back")
    box.choose("Go on with the game")
    box.press("Go on")
    assert box.scene.name == "kablab_winner" and tonight(box) == []


def test_a_win_that_was_crowned_is_not_counted_again_the_next_evening(sit_down):
    (box,) = sit_down("kablab", 2, phones=[])
    to_the_last_kablab(box)
    to_the_menu(box)
    box.choose("Standings", "End the evening")
    box.press("Yes")
    box.wait_for("champion")
    assert box.scene.headline == "Ben is the champion!"
    box.press("Done")
    box.choose("Go on with the game")
    box.press("Go on")
    assert tonight(box) == []


def test_a_leave_at_the_winner_does_not_move_the_game_into_a_new_evening(sit_down):
    box, _ann, ben = sit_down("kablab", 2)
    to_the_last_kablab(box)
    box.press("Go on")
    box.wait(2)
    box.press("Recap")
    box.choose("Standings", "New evening")
    box.press("Yes")
    assert tonight(box) == []
    ben.say(type="leave")
    assert tonight(box) == []


@pytest.mark.parametrize("game", ["kablab", "poetry", "minions"])
def test_a_game_that_a_leaver_ends_under_the_pause_menu_can_be_come_back_to(sit_down, game):
    box, _ann, ben = sit_down(game, 2)
    box.press("Menu")
    ben.say(type="leave")
    box.wait(1)
    box.tap("blue")
    assert "The game is saved, so you can come back" in box.text
    box.choose("Main menu")
    assert "Go on with the game" in box.text


def test_a_leave_does_not_change_which_game_the_menu_offers(sit_down):
    box, _ann, ben, _cy = sit_down("minions")
    to_the_menu(box)
    box.choose("Ka-Blab!", "Start", "Ann")
    to_the_last_kablab(box)
    to_the_menu(box)
    ben.say(type="leave")
    box.wait(1)
    assert "Continue Ka-Blab! where you left off" in box.text


def test_a_phones_question_waits_for_the_awards(sit_down):
    box, _ann, _ben = sit_down("kablab", 2)
    to_the_last_kablab(box)
    box.press("Go on")
    Handset(box).claim("Ann")
    box.wait_for("phones_claim")
    assert any("Extra crispy" in line for line in box.said)
