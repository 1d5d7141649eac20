"""The big moments, the awards, the finale and the phones' reactions."""

import re
from collections import Counter
from itertools import pairwise

import pygame
import pytest
from msgspec.structs import replace

from blabbox.display.painter import paint
from blabbox.games import minions
from blabbox.play.awards import Award, Earned, hand_out
from blabbox.play.recap import AWARD_SECONDS, WINNER_SECONDS
from blabbox.ui.pictures import Prize
from tests import tour
from tests.phones.handset import Handset, Watcher, story
from tests.players import play_to_the_winner

BRISK = {"fuse.min_seconds": 9, "fuse.max_seconds": 9, "sand.seconds": 20}
FAMILY = "Ann", "Bob", "Cy", "Di", "Ed"


@pytest.fixture
def begin(on_paper, monkeypatch):
    """A game in which everybody has a phone, and a television watches."""

    def begin(mode, players=FAMILY, hands=None, pile=(), **options):
        if hands:
            deal = minions.Deal(tuple(map(tuple, hands)), tuple(pile))
            monkeypatch.setattr(minions, "deal", lambda state, rng: deal)
        box = on_paper(mode, **options)
        box.seat(*players)
        phones = [Handset(box).sit(name) for name in players]
        box.press("Start")
        if not box.page:
            box.tap("green")
        box.wait(1)
        return box, Watcher(box), *phones

    return begin


def stickers(phone):
    return [(one["motion"], one["face"], one["text"]) for one in phone.panel["stickers"]]


def test_the_club_comes_down_on_the_poet_on_every_screen_and_goes_by_itself(begin):
    box, television, *phones = begin("poetry")
    poet, stick = phones[box.state.poet], phones[box.state.stick]
    poet.tap("Start the sand")
    stick.tap("NO!")
    club = ("swing", box.player(poet.view["you"]).face("bonked"), "NO!")
    assert [stickers(one) for one in (television, *phones)] == [[club]] * 6
    assert "NO!" in box.scene.texts()
    box.wait(1.1)
    assert not box.scene.stickers and not stickers(television)


def test_a_press_skips_the_club_and_still_does_its_job(switch_on):
    box = switch_on("poetry")
    box.tap("green", "green", "green")
    box.tap("red", gap=0.5)
    assert box.scene.stickers
    box.tap("green", gap=0.1)
    assert not box.scene.stickers and box.state.slate == 2


def test_a_defuse_and_a_blast_each_have_a_picture_and_a_sound_of_their_own(begin):
    hands, pile = [["defuse"], ["skip"], ["skip"]], ["exploding", "exploding", "skip"]
    box, television, ann, bob, _ = begin("minions", FAMILY[:3], hands, pile)
    ann.tap("Draw a card")
    box.wait(2)
    ann.tap(ann.offers[0])
    assert stickers(television) == [("snip", box.player("Ann").face("cheering"), "Defused!")]
    bob.tap("Draw a card")
    box.wait(2)
    bob.tap("Blow up")
    assert television.panel["motion"] == "smoke"
    assert box.scene.faces == (box.player("Bob").face("singed"),)
    assert {"defuse", "boom"} <= set(box.sounds) and not {"kablab", "club"} & set(box.sounds)


def test_a_best_goes_only_to_the_best_and_everybody_else_gets_what_they_did():
    awards = {
        "most": Award("", "", str, for_the_best=True),
        "tied": Award("", "", str, for_the_best=True),
        "nobody": Award("", "", str, for_the_best=True),
        "some": Award("", "", str),
    }
    tallies = {
        "most": Counter({0: 5, 1: 4}),
        "tied": Counter({0: 2, 1: 2}),
        "nobody": Counter({2: -1}),
        "some": Counter({0: 9, 2: 1}),
    }
    assert hand_out(awards, tallies, range(4)) == [
        Earned("most", 0, 5),
        Earned("tied", 1, 2),
        Earned("some", 2, 1),
        Earned("", 3, 0),
    ]


def test_the_awards_tell_what_was_done(begin):
    hands, pile = [["skip", "skip"], ["nope"], ["defuse"]], ["skip", "exploding", "exploding"]
    box, _, ann, bob, cy = begin("minions", FAMILY[:3], hands, pile)
    ann.tap("Play", "skip")
    bob.tap("Nope!")
    box.wait(5)
    for phone in ann, bob, cy, ann:
        phone.tap("Draw a card")
        box.wait(2)
        if phone.panel["art"] == "exploding":
            phone.tap(phone.offers[0])
            box.wait(12)
    assert [one.story for one in box.page.highlights()] == [
        "Ann got away with a 67% chance of a blast",
        "Cy defused 1 Minion",
        "Bob said Nope once",
    ]


def test_an_award_waits_for_the_voice_to_finish_but_not_for_ever(switch_on, mocker):
    box = switch_on("kablab", settings=BRISK, voice=(voice := mocker.Mock(busy=False)))
    play_to_the_winner(box)
    box.wait(2)
    voice.busy = True
    box.wait(WINNER_SECONDS + 2)
    assert not isinstance(box.scene.picture, Prize)
    voice.busy = False
    box.wait(0.4)
    voice.busy = True
    box.wait(AWARD_SECONDS + 2)
    assert box.scene.corner.startswith("1 of")
    box.wait(7)
    assert box.scene.corner.startswith("2 of")


@pytest.mark.parametrize(
    ("code", "singular"),
    [("de", r"hat|ist|\w+te"), ("es", r"(l[eo] |se )?(\w+ó|dijo)"), ("fr", "a|l’a")],
)
def test_no_verb_takes_partners_for_one_person(switch_on, code, singular):
    box = switch_on("minions", settings={"box.language": code})
    box.seat(*FAMILY, "Gus", "Hal", "Ida", "Jo")
    play_to_the_winner(box)
    box.wait(70)
    of_partners = [line for line in box.said if " & " in line]
    assert of_partners
    assert not [
        line for line in of_partners if re.search(rf"(^|\. )\w+ & \w+ ({singular})\b", line)
    ]


@pytest.mark.parametrize("game", ["kablab", "poetry", "minions"])
def test_everybodys_award_is_revealed_with_no_press_under_the_winners_buttons(switch_on, game):
    box = switch_on(game, settings=BRISK)
    box.seat(*FAMILY)
    play_to_the_winner(box)
    box.wait(2)
    verdict, buttons, honoured = box.scene.headline, box.buttons, set()
    box.wait(WINNER_SECONDS - 1)
    while isinstance(box.scene.picture, Prize):
        [name] = (name for name in FAMILY if name in box.scene.lines[0].split())
        moods = {award.title: award.mood for award in box.page.spec.awards.values()}
        assert box.scene.faces == (box.player(name).face(moods[box.scene.headline]),)
        assert (box.scene.title, box.buttons) == (verdict, buttons)
        honoured.add(name)
        box.wait(AWARD_SECONDS)
    assert honoured == set(FAMILY) and box.scene.headline == verdict


def test_one_press_plays_again_in_the_middle_of_the_awards(switch_on):
    box = switch_on("kablab", settings=BRISK)
    play_to_the_winner(box)
    box.wait(WINNER_SECONDS + 1)
    box.tap("green")
    said = len(box.of("sound"))
    box.wait(30)
    assert box.scene.name == "kablab_ready" and "reveal" not in box.sounds[said:]


def test_the_finale_recalls_the_evenings_best_even_after_a_restart(switch_on, tmp_path):
    box = switch_on("kablab", settings=BRISK, data_dir=tmp_path)
    play_to_the_winner(box)
    stories = {one.story for one in box.page.highlights()}
    box = switch_on(data_dir=tmp_path)
    tour.choose(box, "standings", "end")
    box.press("Yes")
    recalled = []
    while box.scene.name == "finale":
        recalled += box.scene.lines
        box.wait(AWARD_SECONDS)
    assert len(set(recalled)) == len(recalled) > 1 and set(recalled) <= stories
    assert box.scene.name == "champion"


def test_an_evening_with_no_winner_still_ends(box):
    box.context.loop.call_soon(
        lambda: box.context.navigator.open(box.services.screens.finale_page())
    )
    box.wait(2)
    assert box.scene.headline == "Thanks for playing!"
    box.press("Done")
    assert box.scene.name == "menu"


def test_those_who_wait_react_onto_the_rooms_screens_but_whoever_plays_cannot(begin):
    box, television, ann, bob, cy, *_ = begin("kablab")
    ann.say(type="react", mood="cheering")
    assert not ann.view["may_react"] and not box.scene.stickers
    bob.say(type="react", mood="laughing")
    assert stickers(television) == [("peek", box.player("Bob").face("laughing"), "")]
    assert len(box.scene.stickers) == 1 and not stickers(cy)


def test_a_table_that_hammers_its_phones_cannot_bury_the_game(begin):
    box, _, _, *idle = begin("kablab", [*FAMILY, "Flo", "Gus", "Hal"])
    box.pull_fuse()
    buttons, seen = box.buttons, set()
    for _ in range(60):
        for phone in idle:
            phone.say(type="react", mood="gasping")
        box.wait(0.1)
        assert len(box.scene.stickers) <= 3 and box.buttons == buttons
        seen.update(box.scene.stickers)
    assert 3 < len(seen) <= 9 and max(Counter(one.face for one in seen).values()) <= 2
    assert "Catch your breath" in idle[0].refusal


def test_faces_and_reactions_are_the_same_however_long_the_fuse_is(begin):
    def shown(seconds):
        fuse = {"fuse.min_seconds": seconds, "fuse.max_seconds": seconds}
        box, television, ann, bob, _ = begin("kablab", FAMILY[:3], settings=fuse)
        box.pull_fuse()
        ann.tap("Roll")
        pictures, surface = [], pygame.Surface((480, 320))
        while box.now < box.times("started")[0] + 18:
            bob.say(type="react", mood="gasping")
            box.wait(1.7)
            paint(surface, box.context.presenter.frame, box.now)
            pictures.append(pygame.image.tobytes(surface, "RGB"))
        return story(television), story(bob), pictures, box.sounds

    assert shown(20) == shown(55)


def test_faces_and_reactions_are_the_same_whatever_is_held_or_being_drawn(begin):
    def shown(bobs_card, top_card):
        hands, pile = [["future"], [bobs_card], ["skip"]], [top_card, "exploding", "skip"]
        pile.append("skip" if top_card == "exploding" else "exploding")
        box, television, ann, bob, _ = begin("minions", FAMILY[:3], hands, pile)
        ann.tap("Play", "future")
        bob.say(type="react", mood="gasping")
        box.wait(5)
        ann.tap("Draw a card")
        bob.say(type="react", mood="laughing")
        box.wait(1)  # the drum still rolls
        may_react = [view["may_react"] for view in bob.told("view")][-3:]
        return story(television), box.scene, may_react, box.sounds

    assert shown("nope", "exploding") == shown("defuse", "skip")


@pytest.mark.parametrize("game", ["kablab", "poetry", "minions"])
def test_no_flourish_flashes_and_calm_motion_stills_them_all(switch_on, game):
    box, frames = switch_on(game, settings=BRISK), {}

    def keep():
        frame = box.context.presenter.frame
        kind = type(frame.scene.picture).__name__
        if frame.scene.stickers or kind in ("Blast", "Kaboom", "Prize", "Confetti"):
            frames.setdefault(kind if not frame.scene.stickers else "", (frame, box.now))

    box.context.presenter.watchers.append(keep)
    play_to_the_winner(box)
    box.wait(WINNER_SECONDS + 1)
    assert len(frames) >= 3
    surface = pygame.Surface((240, 200))
    for frame, began in frames.values():
        assert not paint(surface, replace(frame, calm=True), began).moving
        levels = []
        for step in range(30):
            paint(surface, frame, began + step / 30)
            levels.append(sum(pygame.transform.average_color(surface)[:3]) / 765)
        jumps = [after - before for before, after in pairwise(levels) if abs(after - before) > 0.05]
        assert sum(one * other < 0 for one, other in pairwise(jumps)) <= 3
