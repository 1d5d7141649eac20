import json
import re
from pathlib import Path

import pytest

from blabbox.cli.main import main
from blabbox.games import BadRecord, Game, kablab, poetry, read_record
from tests.games.table import refused

RECORD = {"format": 1, "game": "kablab", "players": ["Zoë", "Max"], "moves": [{"move": "start"}]}
DEAL = {"move": "deal", "hands": [["skip"], ["nope"]], "pile": ["exploding"]}


def poetry_for_six(**options):
    return {"game": "poetry", "players": list("ABCDEF"), "options": options}


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps({**RECORD, **content})
        path = tmp_path / "game.json"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def assert_refused(path, message):
    with pytest.raises(BadRecord, match=f"^{re.escape(str(path))}: .*{re.escape(message)}"):
        read_record(path)


def test_replay_prints_the_result_or_one_seats_view(saved, capsys):
    path = str(saved({"game": "minions", "moves": [DEAL]}))
    assert main(["replay", path]) == 0
    assert json.loads(capsys.readouterr().out)["hands"] == [["skip"], ["nope"]]
    assert main(["replay", path, "--seat", "0"]) == 0
    out = capsys.readouterr().out
    assert json.loads(out)["hand"] == ["skip"]
    assert "nope" not in out and "exploding" not in out


@pytest.mark.parametrize(
    ("changes", "words", "message"),
    [
        ({"moves": [{"move": "start"}] * 2}, [], "move 2: a round is already running"),
        ({}, ["--seat", "2"], "--seat: there is no seat 2; the seats are 0 to 1"),
        ({}, ["--seat", "-1"], "--seat: there is no seat -1; the seats are 0 to 1"),
    ],
)
def test_replay_ends_with_status_2_and_one_message(saved, capsys, caplog, changes, words, message):
    path = saved(changes)
    assert main(["replay", str(path), *words]) == 2
    assert (capsys.readouterr().out, caplog.messages) == ("", [f"{path}: {message}"])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, '"format" is 2'),
        ({"format": True}, '"format" is true'),
        ({"game": "chess"}, '"game" is "chess"; it must be kablab, poetry'),
        ({"game": []}, '"game" is []'),
        ({"players": "AB"}, '"players" is "AB"'),
        ({"players": ["A", 2]}, "a list of names"),
        ({"players": ["A"]}, "kablab takes 2 to 12 players"),
        ({"players": ["A"] * 13}, '"players" lists 13'),
        ({"game": "poetry", "players": ["A"] * 14}, "2 to 13"),
        ({"game": "minions", "players": ["A"] * 6}, "2 to 5"),
        ({"moves": {}}, '"moves" is {}'),
        ({"options": []}, '"options" is []'),
        ({"options": {"first": 2}}, 'option "first" is 2'),
        ({"options": {"first": False}}, 'option "first" is false'),
        ({"options": {"tokens": 0}}, 'option "tokens" is 0'),
        ({"options": {"tokens": [3, 0]}}, 'option "tokens" is [3, 0]; it must be a whole number'),
        ({"options": {"tokens": [3, True]}}, 'option "tokens" is [3, true]'),
        ({"options": {"tokens": []}}, 'option "tokens" lists 0; it must have one for each of 2'),
        ({"options": {"tokens": [1, 2, 3]}}, 'option "tokens" lists 3'),
        ({"options": {"swaps": 1}}, 'option "swaps" is 1; it must be true or false'),
        ({"game": "poetry", "options": {"laps": 0}}, 'option "laps" is 0'),
        ({"game": "poetry", "options": {"teams": ["glad", "mad"]}}, "needs four players or more"),
        (poetry_for_six(teams="glad"), 'option "teams" is "glad"; it must be a list of "glad"'),
        (poetry_for_six(teams=["glad", "sad"] * 3), 'which holds "sad"'),
        (poetry_for_six(teams=[]), 'option "teams" lists 0'),
        (poetry_for_six(teams=["glad", "mad"] * 2), "one for each of 6 seats"),
        (poetry_for_six(teams=["glad", "mad", "judge"] * 2), 'option "teams" has 2 judges'),
        (poetry_for_six(teams=["glad"] * 5 + ["mad"]), 'option "teams" has 1 on "mad"'),
        (poetry_for_six(teams=["mad"] * 6), 'option "teams" has 0 on "glad"'),
        (poetry_for_six(first_poet=1), "is 1; it must be a seat of Team Glad: 0, 2 or 4"),
        (poetry_for_six(first_poet=6), 'option "first_poet" is 6'),
        (poetry_for_six(tiebreak="yes"), 'option "tiebreak" is "yes"'),
        ({"game": "minions", "options": {"first": 2}}, 'option "first" is 2'),
        ({"game": "minions", "options": {"attack": "all"}}, 'option "attack" is "all"'),
        ({"game": "minions", "options": {"steal": 2}}, 'option "steal" is 2'),
    ],
)
def test_a_bad_set_up_is_refused_by_name(saved, changes, message):
    assert_refused(saved(changes), message)


@pytest.mark.parametrize(
    ("game", "move", "message"),
    [
        ("kablab", "start", '"start" is not a move'),
        ("kablab", {}, '"move" is missing'),
        ("kablab", {"move": ["start"]}, '"move" is ["start"]'),
        ("kablab", {"move": "deal"}, '"move" is "deal"'),
        ("kablab", {"move": "roll"}, 'in roll, "faces" is missing'),
        ("kablab", {"move": "roll", "faces": [1, True, 1]}, "which holds true"),
        ("kablab", {"move": "roll", "faces": [1, 0, 1]}, "which holds 0"),
        ("kablab", {"move": "roll", "faces": [1.5]}, "which holds 1.5"),
        ("kablab", {"move": "roll", "faces": ["\ud800"]}, "which holds"),
        ("kablab", {"move": "flip", "category": 7}, '"category" is 7; it must be text'),
        ("kablab", {"move": "kablab", "seat": True}, '"seat" is true'),
        ("kablab", {"move": "leave", "seat": -1}, '"seat" is -1'),
        ("kablab", {"move": "swap"}, 'in swap, "category" is missing'),
        ("kablab", {"move": "join", "name": 7}, '"name" is 7; it must be text'),
        ("poetry", {"move": "join", "name": "Gran"}, '"team" is missing'),
        ("poetry", {"move": "join", "name": "Gran", "team": "judge"}, 'must be "glad" or "mad"'),
        ("poetry", {"move": "leave", "seat": -1}, '"seat" is -1'),
        ("poetry", {"move": "start", "practice": 1}, '"practice" is 1'),
        ("poetry", {"move": "ruling", "card": 0, "spot": "two"}, '"spot" is "two"'),
        ("minions", {**DEAL, "hands": [["skip"] * 20, ["cat"]]}, 'which holds "cat"'),
        ("minions", {"move": "play", "seat": 0, "cards": "skip"}, '"cards" is "skip"'),
        ("minions", {"move": "resolve", "pile": [None]}, "which holds null"),
    ],
)
def test_a_malformed_move_is_refused_with_its_number_and_field(saved, game, move, message):
    path = saved({"game": game, "moves": [move]})
    assert_refused(path, "move 1: ")
    assert_refused(path, message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "is empty"),
        ("[]", "must be a JSON object"),
        ("{}", '"format" is missing'),
        ('{\n"format": one}', "line 2, column 11: is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 5000, "more than 100 digits"),
        (" " * 6_000_000, "5 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_is_no_record_is_refused(saved, text, message):
    assert_refused(saved(text), message)


def test_a_missing_file_is_refused(tmp_path):
    assert_refused(tmp_path / "gone.json", "cannot be read")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_record_saved_by_notepad_is_read(saved, encoding):
    text = json.dumps(RECORD, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(saved(text, encoding)).players == ("Zoë", "Max")


@pytest.mark.parametrize("name", ["Zoë", "Niño", "Anaïs", "François", "Crème brûlée", "Søren"])
def test_a_name_in_windows_1252_is_not_taken_for_another_code_page(saved, name):
    text = json.dumps({**RECORD, "players": [name, "Max"]}, ensure_ascii=False)
    assert read_record(saved(text, "cp1252")).players == (name, "Max")


def test_unknown_keys_are_ignored_at_every_level(saved):
    moves = [{"move": "start", "at": 1.5, "\ud800": None}]
    game = read_record(saved({"note": "fun", "options": {"colour": "red"}, "moves": moves}))
    assert game == Game.from_record(RECORD)


def test_a_typed_move_is_checked_like_any_other():
    game = Game.from_record(RECORD)
    with refused("which holds 0"):
        game.play(kablab.Roll((0, 1, 1)))
    with refused("another game"):
        game.play(poetry.Start())


def test_undo_drops_the_last_moves_and_no_more_than_there_are():
    game = Game.from_record(RECORD)
    assert game.play(kablab.Kablab()).play(kablab.Start()).undo(2).state == game.state
    with refused("cannot undo 2 of 1"):
        game.undo(2)


@pytest.mark.parametrize(
    ("name", "given", "recorded"),
    [
        ("kablab", {}, {"first": 0, "tokens": 3}),
        ("kablab", {"tokens": (1, 2, 3, 4)}, {"first": 0, "tokens": [1, 2, 3, 4]}),
        ("kablab", {"swaps": False}, {"first": 0, "tokens": 3, "swaps": False}),
        ("poetry", {}, {}),
        ("poetry", {"teams": ("mad", "glad") * 2}, {"teams": ["mad", "glad"] * 2}),
        ("poetry", {"first_poet": 0, "tiebreak": True}, {"first_poet": 0, "tiebreak": True}),
    ],
)
def test_a_house_rule_is_in_the_record_only_if_it_was_given(name, given, recorded):
    game = Game.new(name, list("ABCD"), given)
    assert game.options == game.record()["options"] == recorded


@pytest.mark.parametrize("name", ["kablab", "poetry"])
def test_a_record_lists_those_who_began_and_the_game_counts_newcomers_too(name):
    began = Game.new(name, list("ABCD"))
    game = began.play({"move": "join", "name": "Gran", "team": "mad"}).play({"move": "start"})
    assert game.players == (*"ABCD", "Gran")
    assert game.record()["players"] == list(game.founders) == list("ABCD")
    assert Game.from_record(game.record()).players == game.undo().players == game.players
    assert (game.undo(2), game.undo(2).players) == (began, tuple("ABCD"))


def test_replay_shows_a_newcomers_seat(saved, capsys):
    path = saved({"moves": [{"move": "join", "name": "Gran"}]})
    assert main(["replay", str(path), "--seat", "2"]) == 0
    assert json.loads(capsys.readouterr().out)["tokens"] == [3, 3, 3]


def test_the_examples_in_the_docs_print_what_they_say(capsys):
    page = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
    record, result = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    assert Game.from_record(json.loads(record)).result() == json.loads(result)
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"\)  # (.*)", example)
