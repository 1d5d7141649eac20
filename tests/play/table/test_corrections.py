"""A correction is never lost or hidden, says what it undoes, and is told to the table."""

import pytest

from tests.phones.handset import Handset, Watcher, tap_on


@pytest.mark.parametrize("event", ["join", "leave", "restart"])
def test_not_me_outlasts_whatever_happens_at_the_kablab(sit_down, on_paper, tmp_path, event):
    box, _ann, _ben, cy = sit_down("kablab", data_dir=tmp_path)
    box.pull_fuse()
    if event == "join":
        Handset(box).join("Eve")
    box.wait(5)
    assert box.scene.name == "kablab_blast"
    if event == "leave":
        cy.say(type="leave")
    if event == "restart":
        box = on_paper(data_dir=tmp_path)
        box.press("Go on")
    box.wait(3)
    assert box.scene.headline == "Ann loses a token"
    box.press("Not me!")
    box.choose("Ben")
    assert box.state.tokens == {"join": (3, 2, 3, 2), "leave": (3, 2, 0)}.get(event, (3, 2, 3))


def test_not_me_outlasts_a_restart_at_the_kablab_that_ends_the_game(sit_down, on_paper, tmp_path):
    (box,) = sit_down("kablab", 2, phones=[], data_dir=tmp_path)
    for _ in range(4):
        box.pull_fuse()
        box.wait_for("kablab_lost")
    box.pull_fuse()
    box.wait(5)
    assert (box.scene.name, box.state.winners) == ("kablab_blast", (1,))

    box = on_paper(data_dir=tmp_path)
    box.press("Go on")
    box.press("Not me!")
    box.choose("Ben")
    box.press("Go on")
    assert box.scene.headline == "Ann wins!"
    assert [seat.active for seat in box.scene.seats] == [True, False]
    box.wait(2)

    assert on_paper(data_dir=tmp_path).buttons["green"] != "Go on"


def test_a_latecomer_on_the_box_is_asked_their_team_and_all_are_told(sit_down):
    (box,) = sit_down("poetry", 4, phones=[])
    box.services.table.add("Eve")
    box.press("Menu")
    box.choose("A player joins", "Eve")
    assert box.scene.headline == "Which team for Eve?"
    box.choose("Team Mad")
    assert (box.state.roles[4], box.scene.notice) == ("mad", "Eve joins Team Mad")


def test_one_who_has_only_just_left_is_not_asked_a_team_and_gets_their_own_seat(sit_down):
    (box,) = sit_down("poetry", 6, phones=[])
    box.press("Menu")
    box.choose("A player leaves", "Cy")
    box.press("Yes")
    box.press("Menu")
    box.choose("A player joins", "Cy")
    assert (box.scene.notice, box.state.still_in) == ("Cy is back", (0, 1, 2, 3, 4, 5))


def test_a_pull_of_the_fuse_under_a_phones_question_is_answered(sit_down):
    box, _ann, _ben = sit_down("kablab", 2)
    Handset(box).claim("Ann")
    box.wait(2)
    box.pull_fuse()
    assert box.sounds[-1] == "bump" and not box.timer_events


def test_a_join_does_not_hide_the_undo_of_a_score(sit_down):
    (box,) = sit_down("poetry", 4, phones=[])
    box.tap("green")
    box.wait_for("poetry_review")
    box.tap("green")
    eve = Handset(box).join("Eve")
    box.press("Menu")
    box.choose("Undo the last score")
    assert (box.scene.name, box.scene.notice) == ("poetry_review", "The last score was undone")
    assert eve.view["status"] == "You join at the next break"
    box.tap("green", gap=1.5)
    box.tap("green")
    assert box.page.names[-1] == "Eve"


def test_only_the_phone_that_played_a_card_takes_it_back_and_all_are_told(sit_down):
    box, ann, _ben, cy = sit_down("minions", hands=["skip", "skip", "nope"], pile="skip exploding")
    ann.tap("Play", "skip")
    cy.tap("Nope!")
    ann.tap("Menu")
    box.wait(1)
    assert "Undo Cy's Nope" not in ann.rows
    ann.say(**tap_on(cy.panel, "Undo Cy's Nope"))
    assert ann.refusal and box.state.hands[2] == ()
    cy.tap("Undo Cy's Nope")
    assert box.state.hands[2] == ("nope",) and ann.panel["notice"] == "Cy's Nope was taken back"


def test_take_back_says_what_it_would_remove_and_is_for_those_who_have_the_buttons(sit_down):
    box, ann, ben, cy = sit_down("poetry")
    ann.tap("Start the sand")
    ann.tap("Phrase +3")
    ann.hang_up()
    ann.connect()
    assert ["Take back +3" in phone.offers for phone in (ann, ben, cy)] == [True, False, True]
    cy.tap("Take back +3")
    assert (box.state.slate, ben.panel["notice"]) == (0, "Taken back: +3")


def test_an_objection_stays_up_through_the_turns_last_roll(sit_down):
    dice = {
        "kablab.dice": [[1], [1], [1, 1, "skip"]],
        "fuse.min_seconds": 99,
        "fuse.max_seconds": 99,
    }
    box, ann, ben, _cy = sit_down("kablab", settings=dice)
    television = Watcher(box)
    box.pull_fuse()
    ann.tap("Roll")
    assert box.state.category
    while not box.state.turn_ended:
        box.wait(1)
        ben.tap("Doesn't count!")
        ann.tap("Roll again")
    shout = "Ben: “That doesn't count!”"
    assert ann.panel["shout"] == television.panel["shout"] == box.scene.notice == shout
