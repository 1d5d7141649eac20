"""One choice runs a whole evening."""

import pytest

from blabbox.storage.players import Help
from tests import tour
from tests.phones.handset import Handset
from tests.players import play_to_the_winner

FAMILY = "Ann", "Ben", "Cy", "Di"
ENDINGS = "finale", "champion"


def begin(box, minutes=30):
    box.choose("Party night", f"About {minutes} minutes")


def play_the_next_game(box):
    """Return its name, and whether it was taught first."""
    game = box.scene.name.removesuffix("_next_game")
    box.tap("green")
    taught = box.scene.name == "help"
    while box.scene.name == "help":
        box.wait(1)
    play_to_the_winner(box)
    box.wait(2)
    return game, taught


def play_the_night(box):
    games = []
    while box.scene.name not in ENDINGS:
        games.append(play_the_next_game(box))
        box.press("Go on")
    return games


@pytest.mark.parametrize(
    "minutes", [30, *(pytest.param(minutes, marks=pytest.mark.slow) for minutes in (60, 90))]
)
def test_a_night_is_about_as_long_as_was_chosen_and_ends_on_its_champion(box, minutes):
    box.seat(*FAMILY)
    begin(box, minutes)
    games, taught = zip(*play_the_night(box), strict=True)
    assert minutes - 6 < box.now / 60 < minutes + 8
    assert set(games[:3]) == {"kablab", "poetry", "minions"}
    assert all(taught[:3]) and not any(taught[3:])
    box.wait_for("champion")
    assert any(name in box.scene.headline for name in FAMILY)


def test_a_game_is_taught_again_only_for_somebody_new_and_one_press_skips_that(switch_on):
    box = switch_on("kablab")
    box.seat(*FAMILY)
    play_to_the_winner(box)
    tour.home(box)
    begin(box)
    box.tap("green")
    assert box.scene.name == "kablab_youngest"
    box.tap("red")
    box.services.table.add("Gran")
    box.press("Start")
    assert box.scene.name == "help"
    box.tap("green")
    assert box.scene.name == "kablab_youngest"


def test_on_a_television_games_with_secrets_wait_until_everybody_has_a_phone(on_paper):
    box = on_paper(settings={"display.shared": True})
    box.seat("Ann", "Ben")
    tour.home(box)
    begin(box, 90)
    assert play_the_next_game(box)[0] == "kablab"
    box.press("Go on")
    assert box.scene.name == "kablab_next_game"
    play_the_next_game(box)
    box.seat()
    for name in ("Cy", "Di"):
        Handset(box).join(name)
    box.press("Go on")
    assert box.scene.name == "poetry_next_game"


def test_on_a_television_partners_need_only_one_phone_between_them(on_paper):
    box = on_paper(settings={"display.shared": True})
    box.seat("Di")
    for name in ("Ann", "Ben", "Cy"):
        Handset(box).join(name)
    box.services.table.set_partners([[box.player("Cy"), box.player("Di")]])
    tour.home(box)
    begin(box, 90)
    play_the_next_game(box)
    box.press("Go on")
    assert box.scene.name == "poetry_next_game"


def test_one_person_with_bots_is_given_the_game_that_bots_play(box):
    box.seat("Ann", "Bleep:easy bot")
    begin(box)
    assert box.scene.name == "minions_next_game" and "Another game" not in box.text


def test_with_too_few_for_any_game_it_leads_to_the_players(box):
    box.seat("Ann")
    box.choose("Party night")
    assert "It takes 2 players" in box.text and "minutes" not in box.text


def test_the_table_can_ask_for_another_game_and_gets_round_to_all(box):
    begin(box)
    seen = []
    for _ in range(4):
        seen.append(box.scene.name.removesuffix("_next_game"))
        box.press("Another game")
    assert seen == ["kablab", "poetry", "minions", "kablab"]


def test_each_game_has_a_title_card_with_who_plays_and_its_options_behind_it(box):
    box.seat(*FAMILY)
    begin(box)
    assert box.scene.lines == ("Name things fast, before it goes off",)
    assert tuple(seat.name for seat in box.scene.seats) == FAMILY
    box.press("Options")
    box.choose("Tokens")
    box.press("Back")
    box.tap("green", "green", "green")
    assert box.state.tokens == (4, 4, 4, 4)


def test_a_big_table_is_given_the_short_game_but_may_refuse_it(box):
    box.seat(*FAMILY, "Ed", "Flo")
    begin(box)
    box.press("Options")
    box.choose("Play until")
    assert "one is left" in box.text


def test_an_unfinished_game_is_never_given_up_without_a_yes(switch_on):
    box = switch_on("kablab")
    box.choose("Start", "Fox")
    box.pull_fuse()
    box.pull_fuse(hold=2.5)
    tour.home(box)
    begin(box)
    box.press("Start")
    assert box.scene.headline == "Give up the unfinished game?"


def test_a_game_that_was_left_tonight_is_offered_as_that(box):
    begin(box)
    box.tap("green", "green", "green")
    box.pull_fuse()
    box.pull_fuse(hold=2.5)
    tour.home(box)
    box.choose("Party night", "Go on with the party")
    assert box.scene.lines == ("Go on with the game", "Fox, Owl, Bear and Frog")
    box.press("Go on")
    assert box.scene.name == "kablab_ready" and box.moves


def test_somebody_who_went_home_is_not_in_the_next_game(box):
    box.seat(*FAMILY)
    begin(box)
    box.tap("green", "green", "green")
    box.press("Menu")
    box.choose("A player leaves", "Di")
    box.press("Yes")
    play_to_the_winner(box)
    box.wait(2)
    box.press("Go on")
    assert tuple(seat.name for seat in box.scene.seats) == FAMILY[:3]


def test_the_title_card_offers_the_one_game_that_can_still_be_played(box):
    box.seat("Ann", "Ben", "Bleep:easy bot")
    begin(box)
    box.services.table.leave(box.player("Ben").id)
    box.show()
    box.wait(1)
    box.press("Another game")
    assert box.scene.name == "minions_next_game"


def test_a_night_goes_on_after_a_power_cut_in_mid_game(switch_on, tmp_path):
    box = switch_on(data_dir=tmp_path)
    tour.home(box)
    begin(box)
    box.tap("green", "green", "green")
    for _ in range(3):
        box.pull_fuse()
        box.wait(65)
    box.close()
    box = switch_on(data_dir=tmp_path)
    box.choose("Go on with the game")
    play_to_the_winner(box)
    box.wait(2)
    box.press("Go on")
    assert box.scene.headline == "Game 2: Poetry for Neanderthals"
    assert int(box.scene.corner.split()[1]) <= 30 - 2 - box.now // 60


def test_a_night_that_was_left_between_games_does_not_take_over_another_day(switch_on, tmp_path):
    box = switch_on(data_dir=tmp_path)
    tour.home(box)
    begin(box)
    box.close()
    box = switch_on("kablab", data_dir=tmp_path)
    play_to_the_winner(box)
    box.wait(2)
    assert box.buttons["green"] == "Play again"
    tour.home(box)
    box.choose("Party night", "Go on with the party")
    assert box.scene.name == "poetry_next_game"


def test_a_game_that_is_picked_by_hand_ends_on_play_again_and_the_night_can_go_on(box):
    begin(box)
    play_the_next_game(box)
    box.press("Menu")
    box.choose("Ka-Blab!")
    play_to_the_winner(box)
    box.wait(2)
    assert box.buttons["green"] == "Play again"
    box.press("Menu")
    box.choose("Party night", "Go on with the party")
    assert box.scene.name == "poetry_next_game"


def test_a_child_who_would_have_no_reader_is_not_given_secret_cards(box):
    box.seat("Ann", "Kit")
    box.services.table.set_help(box.player("Kit").id, Help(needs_reader=True))
    begin(box)
    play_the_next_game(box)
    box.press("Go on")
    assert box.scene.name == "kablab_next_game"


def test_the_host_remembers_the_night_across_a_restart_between_games(switch_on, tmp_path):
    box = switch_on(data_dir=tmp_path)
    tour.home(box)
    begin(box, 90)
    play_the_next_game(box)
    heard = box.services.host._memory.tonight
    box = switch_on(data_dir=tmp_path)
    assert heard and not box.services.host._memory.tonight
    box.choose("Party night", "Go on with the party")
    assert box.services.host._memory.tonight == heard


def test_the_host_does_not_try_to_name_a_crowd(switch_on):
    box = switch_on("poetry", settings={"sand.seconds": 10})
    box.seat(*(f"Guest {letter}" for letter in "ABCDEFGHIJ"))
    play_to_the_winner(box)
    box.wait(2)
    assert len(box.page.game.winners) == 5
    assert box.remarks and max(line.count("Guest") for line in box.remarks) < 3


def test_a_break_for_dinner_is_not_counted(box):
    begin(box)
    box.wait(3600)
    box.tap("blue")
    assert int(box.scene.corner.split()[1]) >= 26


def test_the_evening_can_be_ended_early_even_before_a_game(box):
    begin(box)
    box.press("Options")
    box.choose("End the evening")
    box.press("Yes")
    tour.home(box)
    box.choose("Party night")
    assert "Go on with the party" not in box.text
