"""The table by itself, with no box: it has no clock, screen or file."""

import pytest

from blabbox.games import Game, kablab, poetry
from blabbox.play.catalog import load_specs
from blabbox.play.table import NameTaken, Presence, Table
from blabbox.storage.players import Occupants, Role
from blabbox.storage.saved_games import Saved
from blabbox.system.errors import BadInput

SPECS = load_specs()


class Paper:
    """A store that keeps things in memory."""

    def __init__(self):
        self.players, self.last_player_id, self.news = [], 0, []

    def save_players(self, players):
        self.players = players
        self.last_player_id = max([self.last_player_id, *(one.id for one in players)])

    def save(self, saved, in_play):
        self.last_saved = saved.game


@pytest.fixture
def paper():
    return Paper()


@pytest.fixture
def table(paper):
    return Table(paper, {}, lambda phones: None, lambda news: paper.news.append(str(news)))


def begin(table, game, *seats):
    """Each seat is a name, or names with "+" between them."""
    people = {player.name: player for player in table.players}
    for name in (name for seat in seats for name in seat.split("+") if name not in people):
        people[name] = table.add(name)
    saved = Saved(Game.new(game, seats))
    saved.seats = tuple(Occupants(tuple(people[n].id for n in s.split("+"))) for s in seats)
    match = table.match_for(saved, SPECS[game].seating)
    table.open_game(match, at_break=lambda: True)
    return match, {name: player.id for name, player in people.items()}


def kinds(match):
    return [move["move"] for move in match.game.record()["moves"]]


def test_a_join_and_a_leave_in_mid_round_wait_for_its_end(table, paper):
    match, ids = begin(table, "kablab", "Ann", "Ben", "Cy")
    match.play(kablab.Start())
    table.join(table.add("Eve").id)
    table.leave(ids["Ben"])
    assert kinds(match) == ["start"]
    assert paper.news == ["Eve joins at the next break", "Ben leaves at the next break"]
    match.play(kablab.Kablab())
    table.make_requests()
    assert kinds(match) == ["start", "kablab", "join", "leave"]
    assert paper.news[2:] == ["Eve joins the game", "Ben has left"]
    assert paper.last_saved is match.game


def test_a_correction_goes_under_the_joins_and_leaves_that_came_after_it(table):
    match, ids = begin(table, "kablab", "Ann", "Ben", "Cy")
    match.play(kablab.Start(), kablab.Kablab())
    table.join(table.add("Eve").id)
    table.leave(ids["Cy"])
    match.play(kablab.Kablab(1), undo=1)
    assert match.game.state.tokens == (3, 2, 0, 2)
    assert table.names_in(match) == ("Ann", "Ben", "Cy", "Eve")


def test_a_join_that_an_undo_makes_illegal_waits_and_keeps_its_team(table):
    match, _ids = begin(table, "poetry", "Ann", "Ben", "Cy", "Di")
    match.play(poetry.Start(), poetry.Time(), poetry.Score())
    table.join(table.add("Eve").id, "Team Mad")
    match.play(undo=1)
    assert (match.game.state.phase, len(match.seats)) == ("review", 4)
    match.play(poetry.Score())
    table.make_requests()
    assert match.game.state.roles[-1] == "mad"


def test_one_who_left_when_they_were_out_stays_gone_if_that_round_is_corrected(table):
    match, ids = begin(table, "kablab", "Ann", "Ben", "Cy")
    match.play(*[kablab.Start(), kablab.Kablab(0)] * 3)
    table.leave(ids["Ann"])
    match.play(kablab.Kablab(1), undo=1)
    table.make_requests()
    assert match.game.state.still_in == (1, 2)


def test_partners_share_a_seat_until_the_last_of_them_leaves(table):
    match, ids = begin(table, "kablab", "Ann+Mia", "Ben", "Cy")
    table.claim(ids["Mia"], "a key")
    table.set_presence(ids["Mia"], Presence.PHONE)
    assert table.names_in(match)[0] == "Ann & Mia"
    assert table.presence_in(match, 0) is Presence.PHONE
    table.leave(ids["Mia"])
    assert (table.names_in(match)[0], kinds(match)) == ("Ann", [])
    assert table.presence_in(match, 0) is Presence.BOX
    table.leave(ids["Ann"])
    assert kinds(match) == ["leave"]


def test_a_leaver_goes_from_an_older_game_when_it_is_resumed(table):
    older, ids = begin(table, "poetry", "Ann", "Ben", "Cy")
    older.save()
    newer, _ids = begin(table, "kablab", "Ann", "Ben", "Cy")
    newer.save()
    table.close_game()
    table.leave(ids["Ben"])
    assert (kinds(older), kinds(newer), table.current) == ([], ["leave"], newer)
    table.open_game(older, at_break=lambda: True)
    table.make_requests()
    assert kinds(older) == ["leave"] and table.find(ids["Ben"]).role is Role.SITS_OUT


def test_a_leaver_who_is_counted_in_again_has_lost_no_seat(table):
    older, ids = begin(table, "poetry", "Ann", "Ben", "Cy")
    older.save()
    newer, _ids = begin(table, "kablab", "Ann", "Ben", "Cy")
    table.leave(ids["Ben"])
    table.join(ids["Ben"])
    assert kinds(newer) == [] and older.requests == newer.requests == {}


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("Jürgen", "Jurgen"),
        ("O'Dell", "O’Dell"),
        ("O'Dell", "Oʼdell"),
        ("Mary Ann", "mary-ann"),
        ("Søren", "Soren"),
    ],
)
def test_a_name_spelt_another_way_is_the_same_person(table, listed, typed):
    player, other = table.add(listed), table.add("Zed")
    for attempt in (lambda: table.add(typed), lambda: table.rename(other.id, typed)):
        with pytest.raises(NameTaken) as refusal:
            attempt()
        assert refusal.value.player == player
    table.rename(player.id, typed)
    assert table.find(player.id).name == typed


@pytest.mark.parametrize("name", ["\u0301", "\u200b", "\u200b\u0301 ", "-.'"])
def test_a_name_needs_something_that_can_be_read(table, name):
    with pytest.raises(BadInput):
        table.add(name)
    assert table.players == []
