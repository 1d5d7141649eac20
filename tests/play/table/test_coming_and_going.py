"""The box, the phones and the saved game agree on who is here."""

from blabbox.phones.presence import GRACE_SECONDS
from blabbox.play.table import MOST_PLAYERS
from tests import tour
from tests.phones.evening import seated
from tests.phones.handset import Handset
from tests.play.table.steps import a_round
from tests.players import play_to_the_winner


def plates(box):
    return [(plate.name, plate.tokens) for plate in box.scene.seats]


def own(phone):
    return [button["label"] for button in phone.view["own"]]


def test_a_player_leaves_a_game_that_is_only_saved(sit_down, on_paper, tmp_path):
    box, _ann, ben, _cy = sit_down("kablab", data_dir=tmp_path)
    a_round(box)
    tour.home(box)
    assert ben.view["leave_question"] == "Ben leaves the game?"
    ben.say(type="leave")
    box = on_paper(data_dir=tmp_path)
    box.press("Go on")
    assert plates(box) == [("Ann", 2), ("Ben", 0), ("Cy", 3)]


def test_a_leaver_whom_another_brings_back_plays_on_their_phone_and_in_the_rematch(sit_down):
    box, ann, ben, _cy = sit_down("kablab")
    ben.say(type="leave")
    assert (ben.view["status"], own(ben)) == ("You sit out. Come back any time", ["Join this game"])
    ann.tap("Menu")
    ann.tap("Ben comes back")
    assert (ben.view["status"], box.player("Ben").role.value) == ("", "plays")
    play_to_the_winner(box)
    box.wait(1)
    box.press("Play again")
    assert box.page.names == ("Ann", "Ben", "Cy")


def test_a_leaver_who_joins_again_later_has_one_plate(sit_down):
    box, _ann, ben, _cy = sit_down("kablab")
    ben.say(type="leave")
    a_round(box)
    ben.tap("Join this game")
    assert plates(box) == [("Ann", 2), ("Cy", 3), ("Ben", 2)]


def test_one_who_leaves_minions_and_is_counted_in_again_plays_the_rematch(sit_down):
    box, ann, ben, _cy = sit_down("minions")
    ann.say(type="leave")
    ann.tap("Count me in")
    assert ann.view["status"] == "You are in the next game"
    ben.say(type="leave")
    box.wait(30)
    ann.tap("Play again")
    assert box.page.names == ("Ann", "Cy") and own(ben) == ["Count me in"]


def test_removing_a_player_warns_of_their_saved_game_and_takes_them_out_of_it(sit_down):
    (box,) = sit_down("kablab", phones=[])
    a_round(box)
    tour.home(box)
    box.choose("Players", "Change a player", "Cy", "Remove")
    assert "Cy also leaves the unfinished game" in box.text
    box.press("Yes")
    tour.home(box)
    tour.choose(box, "resume")
    cy = Handset(box).join("Cy")
    assert [name for name, tokens in plates(box) if tokens] == ["Ann", "Ben", "Cy"]
    assert cy.panel["name"] == "kablab_phone"


def test_a_stand_in_who_was_claimed_by_mistake_steps_aside_again(on_paper):
    box = on_paper("kablab")
    phone = Handset(box).claim("Fox")
    phone.say(type="stand")
    phone.join("Ann")
    Handset(box).join("Ben")
    assert [player.name for player in box.services.table.listed] == ["Ann", "Ben"]


def test_a_mistyped_name_leaves_no_trace(sit_down):
    (box,) = sit_down("kablab", 2, phones=[])
    phone = Handset(box).join("Anm")
    phone.say(type="stand", stays=False)
    phone.join("Anne")
    assert box.page.names == ("Ann", "Ben", "Anne") and not box.player("Anm")


def test_a_rename_to_a_listed_name_offers_to_be_that_player(on_paper):
    box = on_paper()
    box.seat("Jürgen")
    phone = Handset(box).join("Jurgn")
    phone.say(type="rename", name="Jurgen")
    phone.say(type="claim", player=phone.told("refused")[-1]["namesake"]["player"])
    assert phone.view["you"] == "Jürgen" and not box.player("Jurgn")


def test_a_phone_that_is_locked_at_the_deal_holds_nobody_up(on_paper):
    box = on_paper("minions")
    ann, _ben, cy = seated(box, "Ann", "Ben", "Cy")
    cy.lock()
    box.wait(GRACE_SECONDS + 1)
    ann.tap("Start")
    assert ann.offers == ["Draw a card"]
    cy.unlock()
    cy.lock()
    box.wait(GRACE_SECONDS + 1)
    assert ann.offers == ["Draw a card"] and box.scene.name == "minions_table"


def test_the_table_is_told_who_must_change_teams_before_and_at_the_start(on_paper):
    box = on_paper("poetry")
    ann, _ben, _cy, di = seated(box, "Ann", "Ben", "Cy", "Di")
    di.tap("Team Mad: change team")
    warning = "A team needs two, so Team Mad gets Di"
    assert di.panel["rows"][0]["hint"] == warning
    ann.tap("Start")
    ann.tap("Gray side")
    assert (di.panel["notice"], di.view["status"]) == (warning, "You are on Team Mad")


def test_a_latecomer_is_told_their_team_and_changes_it_with_one_tap(sit_down):
    box, ann, *_others = sit_down("poetry", 4)
    eve = Handset(box).join("Eve")
    assert (eve.view["status"], ann.panel["notice"]) == (
        "You are on Team Glad",
        "Eve joins Team Glad",
    )
    eve.tap("Join Team Mad")
    assert (eve.view["status"], box.state.roles[4:]) == ("You are on Team Mad", ("mad",))
    assert ann.view["status"] == "You are on Team Glad"


def test_a_leave_that_is_waiting_for_the_break_outlasts_a_restart(sit_down, on_paper, tmp_path):
    box, _ann, ben, _cy = sit_down("kablab", data_dir=tmp_path)
    box.pull_fuse()
    ben.say(type="leave")
    box = on_paper(data_dir=tmp_path)
    box.press("Go on")
    assert box.state.still_in == (0, 2)


def test_a_full_box_says_so_where_a_player_would_be_added(box):
    box.seat(*(f"Guest {number}" for number in range(MOST_PLAYERS)))
    box.choose("Players")
    box.tap("blue")
    assert "Add a player" in box.text and "The box holds 40 players" in box.text


def test_a_thirteenth_guest_is_told_that_the_game_is_full(on_paper):
    box = on_paper("kablab")
    box.seat(*(f"Guest {number}" for number in range(12)))
    box.tap("green", "green")
    assert Handset(box).join("Zed").view["status"] == "This game is full. You are in the next one"
