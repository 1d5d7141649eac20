"""The music's levels, and a family's own files, through the real SDL_mixer into a file."""

import io
import time
import wave

import numpy as np
import pytest

from blabbox.audio import RATE_HERTZ
from blabbox.audio import speaker as speaker_module
from blabbox.audio.music_player import ALONE, SOFT, UNDER_SPEECH
from blabbox.audio.own_sounds import find_own_sounds
from blabbox.storage.backup import restore_backup, write_backup
from blabbox.system.sdl import library
from blabbox.ui import sounds
from blabbox.ui.music import AWARDS, MENU, Music
from tests.audio.test_speaker import card_is_open, until, whole
from tests.table import Table

HUM = 12_800  # a level that SDL's 128 steps of volume divide


def steady(value, seconds=0.1):
    """Samples of one value, which are easy to find again."""
    return np.full(round(seconds * RATE_HERTZ), value, np.int16).tobytes()


def hum_at(share, over=0):
    return steady(HUM * round(share * 128) // 128 + over)


def wav(value=HUM, seconds=1, hertz=RATE_HERTZ, channels=1):
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((channels, 2, hertz, 0, "NONE", ""))
        file.writeframes(np.full(round(seconds * hertz) * channels, value, np.int16).tobytes())
    return data.getvalue()


@pytest.fixture
def card(card, monkeypatch):
    """The usual card, but quicker, and with no tick too late however busy the computer is."""
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "4")
    monkeypatch.setattr(speaker_module, "_CHECK_SECONDS", 0.005)
    monkeypatch.setattr(speaker_module, "_LATEST_SECONDS_BY_SOUND", {})
    return card


@pytest.fixture
def played(card):
    return card.read_bytes


@pytest.fixture
def put(tmp_path):
    """Put files into the data folder's `sounds/`. Returns those that are used, and the notices."""

    def put(files):
        (tmp_path / "sounds").mkdir(exist_ok=True)
        for name, content in files.items():
            (tmp_path / "sounds" / name).write_bytes(content)
        notices = []
        found = find_own_sounds(tmp_path, lambda text, **how: notices.append(text.format(**how)))
        return found, notices

    return put


@pytest.fixture
def humming(speaker, played, put):
    speaker.own_files = put({"menu_music.wav": wav()})[0]
    speaker.set_music(Music(MENU, 10))
    until(lambda: hum_at(ALONE) * 25 in played())  # which is twice round, with no gap


def test_music_ducks_under_speech_and_comes_back(speaker, humming, played):
    speaker.speak(steady(1000, 2), 10, time.monotonic())
    until(lambda: hum_at(UNDER_SPEECH, over=1000) in played())
    until(lambda: played().endswith(hum_at(ALONE)))


def test_music_is_soft_under_the_ticks_and_silent_under_the_kablab(speaker, humming, played):
    speaker.set_music(Music(MENU, 10, soft=True))
    until(lambda: hum_at(SOFT) in played())
    speaker.play(sounds.KABLAB, 10)
    until(lambda: whole(sounds.KABLAB)[2048:] in played() and played().endswith(hum_at(SOFT)))


def test_the_card_closes_when_the_box_dims_and_the_music_is_back_when_it_wakes(
    speaker, humming, played
):
    speaker.set_music(Music())
    speaker.set_resting(True)
    until(lambda: not card_is_open())
    speaker.set_music(Music(MENU, 10, soft=True))
    speaker.set_resting(False)
    until(lambda: played().endswith(hum_at(SOFT)))


def test_one_piece_gives_way_to_the_next(speaker, humming, played):
    speaker.set_music(Music(AWARDS, 10))
    until(lambda: np.frombuffer(played()[-4096:], np.int16).min() < -1000)


def test_own_music_that_only_looks_sound_gives_way_to_that_of_the_box(speaker, played, put):
    song, damaged = MENU.file.read_bytes(), []
    speaker.own_files = put({"menu_music.ogg": song[:100] + bytes(5000) + song[-9000:]})[0]
    speaker.on_damaged = damaged.append
    speaker.set_music(Music(MENU, 10))
    until(lambda: any(played()) and library("SDL2_mixer").Mix_PlayingMusic())
    assert [file.name for file in damaged] == ["menu_music.ogg"]


def test_long_ticks_of_ones_own_do_not_pile_up(speaker, played, put):
    speaker.own_files = put({"tick.wav": wav(100, 9), "tock.wav": wav(1000, 9, 44100, 2)})[0]
    for sound in (sounds.TICK, sounds.TOCK) * 3:
        speaker.play(sound, 10)
    until(lambda: (np.frombuffer(played(), np.int16) > 900).sum() > RATE_HERTZ)
    assert np.frombuffer(played(), np.int16).max() < 1500


def test_a_long_kablab_of_ones_own_does_not_hold_up_a_category(speaker, played, put, monkeypatch):
    monkeypatch.setattr(speaker_module, "_OWN_LOUD_SECONDS", 0)
    speaker.own_files = put({"kablab.wav": wav(HUM, 10)})[0]
    speaker.play(sounds.KABLAB, 10)
    speaker.speak(steady(1000, 1), 10, time.monotonic() + 1)
    until(lambda: steady(1000 + 4500) in played())


@pytest.mark.parametrize("name", ["time_up.wav", "TIME_UP.WAV", "Time up.wav.wav", "time-up.ogg"])
def test_a_file_is_found_however_its_name_is_typed(put, name):
    found, notices = put({name: wav(), ".DS_Store": b"", f"._{name}": b"", "Thumbs.db": b""})
    assert (found["time_up"].name, notices) == (name, [])


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("boom.wav", b"", "it is damaged"),
        ("boom.wav", wav()[:44], "it is damaged"),
        ("boom.wav", wav()[:30], "it is damaged"),
        ("boom.mp3", b"ID3" + bytes(999), "not WAV or Ogg"),
        ("boom.wav", wav(seconds=11), "it is over 10 s"),
        ("boom.ogg", MENU.file.read_bytes(), "it is over 10 s"),
        ("boom.wav", bytes(4_000_001), "it is over 4 MB"),
        ("bomb.wav", wav(), "no sound of that name"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_left_out_with_the_reason(put, name, content, why):
    found, (notice,) = put({name: content, "poetry_music.ogg": MENU.file.read_bytes()})
    assert list(found) == ["poetry_music"]
    assert name in notice and why in notice


def test_of_two_files_for_one_sound_the_second_is_named(put):
    found, (notice,) = put({"roll.ogg": wav(), "roll.wav": wav()})
    assert found["roll"].name == "roll.ogg" and "roll.wav" in notice


def test_the_box_tells_the_table_and_a_restore_leaves_the_files_alone(put, tmp_path):
    put({"bomb.wav": wav()})
    box = Table(data_dir=tmp_path)
    box.wait(1)
    assert "“bomb.wav” is not used" in box.text
    box.close()
    write_backup(tmp_path, tmp_path / "backup.zip")
    restore_backup(tmp_path, tmp_path / "backup.zip")
    assert (tmp_path / "sounds" / "bomb.wav").read_bytes() == wav()
