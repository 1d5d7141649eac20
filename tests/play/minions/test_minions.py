import pytest

from blabbox.games import minions
from blabbox.play.minions import words
from tests import tour
from tests.monkey import mash
from tests.players import play_to_the_winner

PRIVATE = {f"minions_{name}" for name in ("hand", "secret", "nope", "rescue", "place", "target")}


@pytest.fixture
def deal(switch_on, mocker):
    """A game from these cards, once everybody has seen their hand."""

    def deal(hands, pile, names=("Al", "Bo", "Cy"), choose=(), **options):
        dealt = minions.Deal(tuple(tuple(hand.split()) for hand in hands), tuple(pile.split()))
        mocker.patch.object(minions, "deal", return_value=dealt)
        box = switch_on("minions", **options)
        box.seat(*names[: len(hands)])
        box.choose(*choose, "Start")
        box.tap(*["green"] * 2 * (len(hands) - 1))
        return box

    return deal


def pick(box, card):
    while box.scene.name != "minions_hand":
        box.tap("green")
    while box.scene.headline != card:
        box.tap("blue")


def leave(box, name):
    box.press("Menu")
    box.choose("A player leaves", name)
    box.press("Yes")


def test_after_the_deal_each_player_sees_their_hand_behind_one_curtain(switch_on):
    box = switch_on("minions")
    box.tap("green")
    for name in ("Owl", "Bear", "Frog", "Fox"):
        assert box.scene.headline == f"Pass the box to {name}"
        box.tap("green")
        assert (box.scene.name, box.scene.corner) == ("minions_hand", f"Only {name} may look")
        box.tap(*["green"] * (name != "Fox"))
    assert box.buttons["green"] == "Draw"


def test_the_curtain_shows_the_pile_the_odds_the_hands_and_what_is_owed(deal):
    box = deal(["attack skip", "nope"], "skip skip skip exploding")
    pick(box, "Attack")
    box.tap("green", "green")
    shown = "Pass the box to Bo", "2 turns to take", "4 cards", "25% chance of a blast", "Attack"
    assert {*shown, "Al attacked"} <= set(box.scene.texts())


def test_a_turn_that_only_draws_takes_three_presses(deal):
    box = deal(["skip", "nope"], "skip skip exploding")
    box.tap("green", "green", gap=2)
    assert box.scene.headline == "Phew! You drew this"
    box.tap("green")
    assert box.scene.headline == "Pass the box to Bo"


def test_a_defuse_needs_no_second_curtain_and_one_touch_hides_the_minion(deal):
    box = deal(["defuse", "nope"], "exploding" + " skip" * 31)
    box.events.clear()
    box.tap("green", "green", gap=3)
    box.touch("Defuse", "17")
    assert box.state.pile.index("exploding") == 17
    shown = [screen["text"] for screen in box.of("screen") if screen["name"] == "minions_curtain"]
    assert all("Pass the box to Bo" in text for text in shown)


def test_one_who_owes_turns_keeps_the_box_between_them(deal):
    box = deal(["attack", "defuse"], "exploding skip skip")
    pick(box, "Attack")
    box.tap("green", "green", "green", "green", gap=3)
    box.touch("Defuse", "Bottom")
    assert (box.scene.name, box.scene.corner) == ("minions_hand", "Only Bo may look")


@pytest.mark.parametrize("how", [["My hand", "Cy"], ["Cy"]])
def test_a_player_can_look_at_their_hand_out_of_turn(deal, how):
    box = deal(["skip", "nope", "attack"], "skip exploding exploding")
    box.touch(*how)
    assert box.scene.headline == "Pass the box to Cy"
    box.tap("green")
    assert (box.scene.headline, box.scene.audience, box.buttons["green"]) == (
        "Attack",
        (2,),
        "Got it",
    )
    box.tap("green")
    assert (box.scene.headline, box.moves) == ("Pass the box to Al", ["deal"])


def test_any_card_is_played_with_two_touches(deal):
    for card in ("Attack", "Skip", "Shuffle"):
        box = deal(["attack skip shuffle defuse", "nope"], "skip exploding")
        box.touch("That's me", card, card)
        assert box.scene.headline == f"Al plays {card}"


def test_an_attack_says_how_many_turns_it_would_hand_on(deal):
    box = deal(["attack", "attack"], "skip exploding")
    pick(box, "Attack")
    assert "takes 2 turns" in box.text
    box.tap("green", "green")
    pick(box, "Attack")
    assert "takes 4 turns" in box.text


def test_a_steal_from_an_empty_hand_is_warned_of_and_finds_nothing(deal):
    box = deal(["minion1", ""], "skip exploding")
    pick(box, "Gnash")
    box.tap("green")
    assert (box.scene.headline, box.moves) == ("Nothing to steal from Bo. Try anyway?", ["deal"])
    box.tap("green", "green")
    assert "Bo had nothing to steal" in box.scene.lines


def test_the_one_who_waited_starts_the_next_game(switch_on):
    box = switch_on("minions")
    box.seat("Al", "Bo", "Cy", "Di", "Ed", "Flo")
    box.choose("Pair people up")
    box.tap("yellow")
    box.tap("green")
    play_to_the_winner(box)
    assert box.scene.lines, "a recap"
    box.wait(1)
    box.press("Play again")
    assert box.page.names[box.state.turn] == "Flo"


def test_after_the_deal_the_voice_calls_whoever_the_curtain_names(deal):
    box = deal(["skip", "skip", "skip"], "exploding exploding")
    said = box.said
    assert said == ["Pass the box to Bo", "Pass the box to Cy", "Al's turn"]


def test_the_voice_says_who_has_left(deal):
    box = deal(["skip", "skip", "skip"], "exploding exploding")
    leave(box, "Al")
    box.tap("green")
    assert box.said[-2:] == ["Al left the game", "Bo's turn"]


def test_what_is_said_is_the_same_whatever_the_secrets(deal):
    def heard(held, pile, place):
        box = deal(["future minion1 defuse", f"{held} {held}"], pile)
        box.touch("That's me", "See the Future", "See the Future", "No Nope", "That's me", "Got it")
        box.touch("Gnash", "Gnash", "No Nope", "That's me")
        box.touch("Draw", gap=3)
        box.touch("Defuse", place)
        return box.of("speech")

    one = heard("nope", "exploding skip attack", "Top")
    assert one == heard("skip", "exploding nope bottom", "Bottom")
    assert any(event["text"].startswith("Al defused it") for event in one[-2:]) and len(one) > 6


def test_a_card_that_cannot_be_played_says_why_and_offers_nothing(deal):
    box = deal(["defuse", "skip"], "skip exploding")
    pick(box, "Defuse")
    assert "There is nothing to defuse" in box.text
    box.tap("green")
    assert box.moves == ["deal"]


def test_a_hand_of_25_cards_is_fanned_as_one_card_of_each_kind(deal):
    box = deal([" ".join((minions.CARDS[1:] * 3)[:25]), "skip"], "skip exploding")
    box.tap("green")
    assert len(box.scene.picture.faces) == 12


def test_a_double_press_never_draws_twice_or_past_an_exploding_minion(deal):
    box = deal(["attack", "defuse"], "skip exploding skip")
    pick(box, "Attack")
    box.tap("green", "green")
    box.tap(*["green"] * 2, gap=0.2)
    assert box.moves[-1] == "resolve"
    box.wait(1)
    box.tap(*["green"] * 8, gap=0.2)
    assert box.moves.count("draw") == 1
    box.wait(1)
    box.tap("green")
    box.tap(*["green"] * 8, gap=0.2)
    assert (box.moves[-1], box.scene.name) == ("draw", "minions_rescue")


def test_the_presses_that_reach_a_card_do_not_tell_what_else_is_in_the_hand(deal):
    places = set()
    for seed in range(12):
        box = deal(["defuse attack skip", "skip"], "skip exploding", seed=seed)
        box.tap("green")
        places.add([face.art for face in box.scene.picture.faces].index("attack"))
    assert places == {1, 2, 3}


def test_a_slow_double_press_does_not_lift_the_next_players_curtain(switch_on):
    box = switch_on("minions")
    box.tap("green", "green")
    box.tap("green", "green", gap=0.6)
    assert box.scene.headline == "Pass the box to Bear"


def test_until_the_drum_stops_a_safe_draw_and_a_deadly_one_are_the_same(deal):
    traces = []
    for pile in ("skip exploding", "exploding skip"):
        box = deal(["defuse", "skip"], pile)
        box.tap("green")
        box.tap("green", gap=1.39)
        traces.append(box.events)
    assert traces[0] == traces[1]
    assert "drumroll" in box.sounds


def test_placing_the_minion_is_silent_and_starts_anywhere(deal):
    starts = set()
    for seed in range(6):
        box = deal(["defuse", "skip"], "exploding" + " skip" * 9, seed=seed)
        while box.scene.name != "minions_place":
            box.tap("green")
        starts.add(box.scene.lines)
        box.events.clear()
        while box.scene.lines != ("Under 2 cards",):
            box.tap("blue")
        assert box.of("sound") == box.of("pin") == []
        box.tap("green")
        assert box.state.pile.index("exploding") == 2
    assert len(starts) > 2


def test_a_steal_is_shown_to_both_sides_and_to_nobody_else(deal):
    box = deal(["minion1", "skip", "shuffle"], "skip exploding exploding")
    pick(box, "Gnash")
    box.tap("green")
    box.choose("Cy")
    seen = []
    for _ in range(2):
        box.tap("green")
        seen.append((box.scene.headline, "Shuffle" in box.text))
    assert seen == [
        ("Pass the box to Al", False),
        ("You stole from Cy: Shuffle", True),
    ]
    box.touch("Table", "Cy", "That's me")
    assert (box.scene.headline, box.scene.audience) == ("Al stole this from you", (2,))
    assert "Shuffle" in box.text


def test_with_pairs_a_clone_completes_one(deal):
    box = deal(["minion1 minion2 minion2 clone", "skip"], "skip exploding", choose=["Steal with"])
    pick(box, "Gnash")
    box.tap("green")
    assert box.state.discard == ("minion1", "clone")


def test_a_peek_shows_three_cards_in_order(deal):
    box = deal(["future", "skip"], "nope exploding skip attack")
    pick(box, "See the Future")
    box.tap("green", "green", "green")
    assert [face.art for face in box.scene.picture.faces] == ["nope", "exploding", "skip"]


def test_whoever_shouts_nope_gets_the_box_behind_a_curtain(deal):
    box = deal(["skip", "attack", "nope"], "skip exploding exploding")
    pick(box, "Skip")
    box.tap("green")
    box.wait(100)  # no countdown
    box.tap("red")
    box.choose("Bo")
    box.tap("green")
    assert box.scene.headline == "You have no Nope"
    box.tap("green", "red")
    box.choose("Cy")
    box.tap("green", "green")
    assert box.scene.headline == "Cy says Nope!"
    box.tap("green")
    assert (box.state.turn, box.state.window) == (0, None)


def test_the_window_is_the_same_whether_or_not_anybody_holds_a_nope(deal):
    traces = []
    for held in ("nope", "attack"):
        box = deal(["skip", held], "skip exploding")
        pick(box, "Skip")
        box.events.clear()
        box.tap("green", gap=10)
        box.tap("green")
        traces.append(box.events)
    assert traces[0] == traces[1]


def test_undo_takes_back_a_card_but_never_a_secret(deal):
    box = deal(["future", "skip"], "skip exploding")
    pick(box, "See the Future")
    box.tap("green")
    box.press("Menu")
    box.choose("Undo")
    assert box.moves == ["deal"]
    pick(box, "See the Future")
    box.tap("green", "green", "green", "red")
    box.press("Menu")
    assert not any("Undo" in row.label for row in box.context.navigator.top.rows())


@pytest.mark.parametrize("who", ["Al", "Bo"])
@pytest.mark.parametrize("when", ["minions_rescue", "minions_nope_window"])
def test_the_game_goes_on_and_ends_whenever_a_player_leaves(deal, who, when):
    box = deal(["skip defuse", "nope", "attack"], "exploding skip skip exploding")
    pick(box, "Skip" if "nope" in when else "Play a card, or draw")
    box.tap("green")
    box.wait_for(when)
    box.touch(*["Table"] * (when == "minions_rescue"))
    leave(box, who)
    if "nope" in when:  # so that nobody's going cancels another's card
        assert box.scene.notice == f"{who} leaves at the next break"
        box.press("No Nope")
    assert box.scene.headline == f"{who} is out, holding these"
    play_to_the_winner(box)
    assert len(box.state.winners) == 1


def test_a_resumed_game_opens_on_a_curtain(deal, switch_on, tmp_path):
    box = deal(["future", "skip"], "nope exploding", data_dir=tmp_path)
    pick(box, "See the Future")
    box.tap("green", "green")
    again = switch_on(data_dir=tmp_path)
    again.tap("green")
    assert again.scene.headline == "Pass the box to Al"
    again.tap("green")
    assert again.scene.headline == "The next cards"


def test_one_human_against_bots_needs_no_curtain_and_can_follow_them(switch_on):
    box = switch_on("minions")
    box.seat("Al", "Bo:easy bot", "Cy:strong bot")
    play_to_the_winner(box)
    screens = box.of("screen")
    assert "minions_curtain" not in {screen["name"] for screen in screens}
    assert any("Cy is thinking" in screen["text"] for screen in screens)


def test_bots_alone_finish_a_game(switch_on):
    box = switch_on("minions")
    box.seat("Bo:easy bot", "Cy:strong bot")
    box.tap("green")
    box.wait_for("minions_winner", most=3000)
    assert box.page.game.over


@pytest.mark.parametrize("seed", range(3))
def test_under_random_presses_a_secret_is_only_ever_shown_behind_its_owners_curtain(
    switch_on, seed
):
    box = switch_on("minions", seed=seed)
    holder, privates = None, 0

    def watch():
        nonlocal holder, privates
        scene = box.scene
        if scene.name == "minions_curtain":
            holder = scene.headline.removeprefix("Pass the box to ")
        elif scene.name in PRIVATE:
            privates += 1
            assert scene.corner == f"Only {holder} may look"
            assert scene.audience == (box.page.names.index(holder),)
        if scene.name in ("minions_table", "minions_curtain", "minions_nope_window"):
            holder, state = holder if scene.name == "minions_curtain" else None, box.state
            public = {
                words.name_of(card) for card in (*state.discard[:1], *["exploding"] * state.drawn)
            }
            assert set(scene.texts()) & set(map(words.name_of, minions.CARDS)) <= public

    box.context.presenter.watchers.append(watch)
    for stretch in range(4):
        box.pull_fuse(hold=2.5)
        tour.home(box)
        tour.choose(box, "game:minions")
        box.tap("green")
        mash(box, 100, 10 * seed + stretch)
    assert privates > 20
