"""French keeps a space before some marks, and a line must never break there."""

import re

import polib
import pytest

from blabbox.audio.speech.text import plain_text
from blabbox.play.host.host import read_remarks
from blabbox.system.fonts import TOY_FACE
from blabbox.system.i18n import LOCALES
from blabbox.ui.drawing.lettering import _lay_out

SENTENCE = "«\xa0Œil de bœuf\xa0», Zoé\xa0? Ça ne compte pas\xa0!"


def test_french_has_no_breaking_space_beside_a_mark_and_no_straight_apostrophe():
    entries = polib.pofile(LOCALES / "fr.po")
    texts = [text for entry in entries for text in (entry.msgstr, *entry.msgstr_plural.values())]
    texts += (line for lines in read_remarks()["fr"].values() for line in lines)
    list_of_separators = ", ; : | ="
    untidy = re.compile(r" [!?:;»%]|« |'")
    assert [text for text in texts if untidy.search(text.replace(list_of_separators, ""))] == []


@pytest.mark.parametrize("width", [120, 170, 260, 400])
def test_a_mark_stays_with_its_word_and_in_the_usual_face(width):
    layout = _lay_out(SENTENCE, (width, 600), 40, 9)
    assert len(layout.lines) > 1 and " ".join(layout.lines).split() == SENTENCE.split()
    assert not [line for line in layout.lines if line[0] in "!?»" or line.endswith("«")]
    assert layout.face == str(TOY_FACE)


def test_the_voice_is_given_plain_spaces_and_apostrophes():
    assert plain_text("C’est «\xa0l’œuf\xa0»\xa0!") == "C'est l'œuf !"
