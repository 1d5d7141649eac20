"""Where the voice is heard while watch pages come and go."""

import pytest

from tests.phones.handset import Watcher


class NotingVoice:
    """Makes each line at once, with its text for its samples."""

    def __init__(self):
        self.on_the_box = []

    def say(self, parts, volume, relay):
        (relay or self.on_the_box.append)(" ".join(part.text for part in parts).encode())

    def prepare(self, parts):
        pass

    def silence(self):
        pass


@pytest.fixture
def voice():
    return NotingVoice()


def say(box, text):
    box.context.announcer.say(text)
    box.wait(0)


@pytest.mark.parametrize("mute", [False, True])
def test_a_page_with_its_sound_on_speaks_in_the_boxs_place_until_it_goes(on_paper, voice, mute):
    box = on_paper(voice=voice, settings={"sound.mute": mute})
    box.press("Hide code")
    silent = Watcher(box)
    say(box, "Before")
    listening = Watcher(box, listening=True)
    say(box, "During")
    assert box.rig.box.loaded.phones.watchers.speech == b"During"
    box.rig.box.loaded.phones.watchers.disconnected(listening.number)
    say(box, "After")
    assert voice.on_the_box == ([] if mute else [b"Before", b"After"])
    assert [len(page.told("speech")) for page in (silent, listening)] == [0, 1]


def test_a_screen_that_is_for_the_box_alone_is_read_out_on_the_box(on_paper, voice):
    box = on_paper(voice=voice)
    box.press("Hide code")
    page = Watcher(box, listening=True)
    box.choose("Phones")
    box.context.menu_reader.switch(True)
    box.tap("blue")
    assert voice.on_the_box and not page.told("speech")


def test_the_page_is_given_the_music_only_while_the_box_cannot_play_it(on_paper):
    box = on_paper("kablab")
    page = Watcher(box, listening=True)

    def music_with(speaker_works, **settings):
        box.context.speaker_works = lambda: speaker_works
        box.context.preferences.choose({f"sound.{key}": on for key, on in settings.items()})
        box.show()
        return page.view["music"]

    assert music_with(True) == ""
    assert music_with(False) == music_with(True, mute=True) == "menu_music"
    assert music_with(False, music=False) == ""
