"""The speaker through the real SDL_mixer, on SDL's driver that writes to a file."""

import time
from pathlib import Path

from blabbox.audio import speaker as speaker_module
from blabbox.audio.speaker import Speaker
from blabbox.system.sdl import library
from blabbox.ui import sounds
from blabbox.ui.sounds import Sound
from tests.systems import make_pipe


def until(happened):
    for _ in range(3000):
        if happened():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def card_is_open():
    return bool(library().SDL_WasInit(0x10))


def whole(sound):
    """Its samples, as the card gets them at full volume."""
    return sound.file.read_bytes()[44:]


def test_the_card_closes_for_a_rest_once_the_last_sound_has_ended(speaker, card):
    speaker.play(sounds.CHIME, 10)
    speaker.set_resting(True)
    until(lambda: not card_is_open())
    assert whole(sounds.CHIME) in card.read_bytes()
    assert speaker.driver == "disk"  # the self-test must not take a rest for a fault


def test_the_sound_that_wakes_the_box_is_played_whole_each_time(speaker, card):
    for sound in (sounds.CLICK, sounds.PASS):
        speaker.set_resting(True)
        until(lambda: not card_is_open())
        speaker.play(sound, 10)
        speaker.set_resting(False)
        until(lambda sound=sound: whole(sound) in card.read_bytes())
        assert card_is_open()


def test_a_card_that_is_slow_to_open_holds_up_no_other_thread(speaker, card):
    speaker.set_resting(True)
    until(lambda: not card_is_open())
    card.unlink()
    make_pipe(card)  # opening it waits for a reader
    speaker.play(sounds.TICK, 10)
    speaker.play(sounds.PASS, 10)
    speaker.set_resting(False)
    until(card_is_open)
    time.sleep(0.4)  # this thread runs on meanwhile, and the tick grows stale
    with card.open("rb") as reader:
        played = b""
        while whole(sounds.PASS) not in played:
            played += (more := reader.read(4096))
            assert more and len(played) < 1_000_000
        speaker.close()
        played += reader.read()
    assert not any(played.replace(whole(sounds.PASS), b""))


def test_a_missing_file_costs_only_its_own_sound(speaker, card, caplog):
    for sound in (*[Sound("absent", (), Path("nowhere"))] * 2, sounds.PASS):
        speaker.play(sound, 10)
    until(lambda: whole(sounds.PASS) in card.read_bytes())
    assert caplog.text.count("cannot be played") == 1


def test_a_card_that_is_plugged_in_during_a_rest_is_not_looked_for_until_waking(card, mocker):
    cards = mocker.patch.object(speaker_module, "_sound_cards", return_value=[])
    mocker.patch.object(speaker_module, "_RETRY_SECONDS", 0.01)
    speaker = Speaker()
    speaker.set_resting(True)
    speaker.start()
    until(lambda: cards.called)
    cards.return_value = ["card"]
    time.sleep(0.2)
    assert cards.call_count == 1
    speaker.play(sounds.PASS, 10)
    until(lambda: whole(sounds.PASS) in card.read_bytes())
    speaker.close()
    until(lambda: not card_is_open())
