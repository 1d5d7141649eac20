"""A new box asks its language and who is here, and shows how phones join."""

import shutil
from pathlib import Path

import pytest

from tests.phones.handset import Handset

RELEASES = sorted(Path(__file__).parents[1].glob("storage/releases/*/data"))


@pytest.fixture
def new_box(switch_on, tmp_path):
    return lambda *mode, **options: switch_on(*mode, data_dir=tmp_path, welcome=True, **options)


def test_a_family_picks_its_language_gives_its_names_and_is_not_asked_again(new_box):
    box = new_box()
    assert box.scene.headline == "Welcome to Blabbox!"
    box.tap("blue")
    assert box.scene.headline == "Willkommen bei Blabbox!"
    box.choose("Deutsch")
    assert "Fuchs" in box.text
    for name in "Mia", "Jo":
        box.touch("Jemanden hinzufügen")
        box.spell_by_touch(name)
    box.touch("Fertig")
    assert "Den Code der Box scannen" in box.text
    box.tap("green")
    assert box.scene.name == "menu"
    box = new_box()
    assert box.scene.name == "menu" and "Spielen" in box.text
    assert [player.name for player in box.services.table.listed] == ["Mia", "Jo"]


@pytest.mark.parametrize("steps", [0, 1])
def test_one_press_skips_it_all_for_good(new_box, steps):
    box = new_box()
    box.tap(*["green"] * steps)
    box.press("Skip all")
    assert box.scene.name == "menu"
    assert new_box().scene.name == "menu"


def test_a_box_that_nobody_touched_is_still_new(new_box):
    new_box().wait(600)
    assert new_box().scene.name == "welcome_language"


@pytest.mark.parametrize("presses", ["", "green", "green green", "green blue green"])
def test_the_fuse_is_live_on_every_page_of_it(new_box, presses):
    box = new_box()
    box.tap(*presses.split())
    box.pull_fuse()
    box.wait(61)
    assert box.timer_events == ["started", "kablab"]


def test_it_goes_on_where_it_was_once_the_fuse_has_been_tried(new_box):
    box = new_box()
    box.tap("green")
    for _ in range(2):
        box.pull_fuse()
        box.wait(65)
    box.press("Back")
    assert box.scene.name == "welcome_players" and box.timer_events.count("kablab") == 2


def test_a_fuse_that_is_tried_in_it_leads_into_the_whole_game(new_box):
    box = new_box()
    box.pull_fuse()
    box.wait(65)
    box.press("Play Ka-Blab!")
    box.pull_fuse()
    assert box.scene.name == "kablab_roll"


def test_its_last_page_leads_to_the_code_that_phones_scan(on_paper, tmp_path):
    box = on_paper(phones=False, data_dir=tmp_path / "data", welcome=True)
    box.tap("green", "green")
    box.press("Show the code")
    assert box.scene.headline == "Scan to join"
    Handset(box).join("Ann")
    box.press("Done")
    assert box.scene.name == "menu" and box.on_phones == ["Ann"]


@pytest.mark.parametrize(
    "options", [{"mode": "kablab"}, {"mode": "fuse"}, {"display": False}, {"phones": True}]
)
def test_a_box_that_was_told_what_to_do_or_has_no_display_never_stops_at_it(new_box, options):
    box = new_box(**options)
    box.wait(1)
    assert not any(screen["name"].startswith("welcome") for screen in box.of("screen"))


def test_a_box_that_stores_nothing_never_stops_at_it(switch_on):
    assert switch_on(welcome=True).scene.name == "menu"


@pytest.mark.parametrize("data", RELEASES, ids=lambda data: data.parent.name)
def test_an_upgraded_box_skips_it_and_its_players_get_characters_to_keep(new_box, tmp_path, data):
    shutil.copytree(data, tmp_path, dirs_exist_ok=True)
    box = new_box()
    faces = {player.id: player.face() for player in box.services.table.players}
    assert box.scene.name == "menu" and len(set(faces.values())) == len(faces) > 1
    assert {one.id: one.face() for one in new_box().services.saved_games.players} == faces
