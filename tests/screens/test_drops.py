"""Files that are dropped on the window, read by the real jobs."""

import pytest
from openpyxl import Workbook

from blabbox.storage.backup import write_backup
from blabbox.ui.inputs import Dropped


@pytest.fixture
def restored():
    return []


@pytest.fixture
def laptop(switch_on, tmp_path, restored):
    return switch_on(data_dir=tmp_path / "data", restore=restored.append)


@pytest.fixture
def drop(laptop, tmp_path):
    def drop(name, text=None):
        if text is not None:
            (tmp_path / name).write_text(text, encoding="utf-8")
        laptop.context.loop.call_soon(laptop.context.handle, Dropped(str(tmp_path / name)))
        laptop.wait(1.5)

    return drop


def own_decks(box, game):
    decks = (deck for deck in box.services.decks[game] if not deck.built_in)
    return {deck.name: [card.texts for card in deck.cards] for deck in decks}


def test_a_deck_is_kept_only_after_a_yes_and_a_namesake_gets_a_number(laptop, drop):
    drop("Año nuevo.txt", "Things in a shed\nNoisy animals\n")
    assert "Add “Año nuevo” to the Ka-Blab! decks?" in laptop.text
    assert "2 cards, such as “Things in a shed”" in laptop.text
    assert own_decks(laptop, "kablab") == {}
    laptop.press("Yes")
    assert laptop.scene.name == "menu" and "Kept the deck “Año nuevo”" in laptop.text
    drop("Año nuevo.txt", "Red things\n")
    assert "“Año nuevo 2”" in laptop.text
    laptop.press("No")
    assert own_decks(laptop, "kablab") == {"Año nuevo": [("Things in a shed",), ("Noisy animals",)]}


def test_a_workbook_of_words_and_phrases_goes_to_poetry_and_its_warnings_are_shown(
    laptop, drop, tmp_path
):
    book = Workbook()
    for row in (("Fire", "Camp fire"), ("Snow", "Snow ball"), ("Fire", "Camp fire")):
        book.active.append(row)
    book.save(tmp_path / "Winter.xlsx")
    drop("Winter.xlsx")
    assert "Poetry for Neanderthals decks?" in laptop.text and "is a repeat" in laptop.text
    laptop.press("Yes")
    assert own_decks(laptop, "poetry") == {"Winter": [("Fire", "Camp fire"), ("Snow", "Snow ball")]}


def test_a_backup_is_restored_after_a_yes_whatever_its_name(laptop, drop, restored, tmp_path):
    write_backup(tmp_path / "data", tmp_path / "party")
    drop("party")
    assert "Restore this backup?" in laptop.text and not restored
    laptop.press("Yes")
    assert restored == [(tmp_path / "party").read_bytes()]


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("menu.pdf", "%PDF-1.4", "is a PDF"),
        ("backup.zip", "PK and no more", "is not a backup"),
        ("data", None, "not a folder"),
        ("gone.txt", None, "gone.txt: cannot be read"),
    ],
)
def test_anything_else_is_refused_with_the_cause(laptop, drop, name, text, why):
    drop(name, text)
    assert laptop.scene.headline == "Not kept" and laptop.text.count(why) == 1
    laptop.press("OK")
    assert laptop.scene.name == "menu"


def test_files_that_are_dropped_on_a_game_wait_for_the_menu_and_come_in_turn(laptop, drop):
    laptop.choose("Exploding Minions", "Start")
    playing = laptop.scene.name
    drop("first.txt")
    drop("second.txt")
    assert laptop.scene.name == playing and "at the menu" in laptop.text
    laptop.context.navigator.home()
    laptop.show()
    for name in ("first.txt", "second.txt"):
        laptop.wait(1)
        assert laptop.scene.title == name
        laptop.press("OK")
    assert laptop.scene.name == "menu"
