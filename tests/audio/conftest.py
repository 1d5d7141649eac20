import pytest

from blabbox.audio import speaker as speaker_module
from blabbox.audio.speaker import Speaker
from tests.audio.test_speaker import card_is_open, until
from tests.systems import play_into


@pytest.fixture
def card(monkeypatch, tmp_path):
    """What has been played since the card last opened."""
    play_into(tmp_path / "card", monkeypatch)
    monkeypatch.setattr(speaker_module, "_LATEST_SECONDS", 60)  # however busy the computer is
    (tmp_path / "card").touch()
    return tmp_path / "card"


@pytest.fixture
def speaker(card):
    speaker = Speaker()
    speaker.start()
    until(lambda: speaker.driver)
    yield speaker
    speaker.close()
    until(lambda: not card_is_open())
