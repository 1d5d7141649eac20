"""Lists of names, as people paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blabbox.play.table import names
from blabbox.play.table.name_list import LONGEST_LIST, NameList
from blabbox.system.errors import BadInput
from blabbox.system.i18n import in_language


def people(text, taken=()):
    pasted = NameList(text)
    return [one.name for one in pasted.entries(pasted.layouts[0], taken) if not one.is_title]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nBob\nZoë\nDi",
        "\ufeffAnn\r\nBob\r\nZoe\u0308\r\nDi\r\n\r\n",
        "Ann\rBob\rZoë\u2028Di",
        "  Ann\u00a0\nBob \n\n\n\u200bZoë\n\tDi",
        "Ann, Bob, Zoë, Di",
        "Ann,Bob,Zoë,Di,",
        "Ann\t08:30\nBob\t08:45\nZoë\t09:00\nDi\t9:15",
        "Ann, Bob, Zoë and Di.",
        "Ann, Bob, Zoë, and Di!",
        "Ann; Bob; Zoë & Di",
        "Ann / Bob | Zoë + Di",
        "Ann\tBob\tZoë\tDi",
        "Ann Bob Zoë and Di",
        "Ann, Bob,\nZoë, Di",
        '"Ann","Bob","Zoë","Di"',
        "1. Ann\n2. Bob\n3. Zoë\n10. Di",
        "1) Ann\n2)Bob\n#3 Zoë\n4 - Di",
        "1\tAnn\n2\tBob\n3\tZoë\n4\tDi",
        "1,Ann\n2,Bob\n3,Zoë\n4,Di",
        "1. Ann 2. Bob 3. Zoë 4. Di",
        "- Ann\n• Bob\n* Zoë\n☐ Di",
        "Ann 🎉\nBob (late)\n❤️ Zoë\nDi [veg]",
        "Ann <ann@example.org>, Bob <bob@example.org>; Zoë; Di",
        "Class 4B\nAnn\nBob\nZoë\nDi",
        "Class: 4B\nAnn\nBob\nZoë\nDi",
        "4B\nAnn\nBob\nZoë\nDi",
        "Ms Lee’s class, 2026\n12/05/2026\nAnn\nBob\nZoë\nDi",
        "Coming tonight: Ann, Bob, Zoë and Di",
        "Saturday\n\nAnn\nBob\nZoë\nDi",
        "Saturday\n1. Ann\n2. Bob\n3. Zoë\n4. Di",
        "Saturday\nAnn, Bob, Zoë, Di",
        "Name\nAnn\nBob\nZoë\nDi",
        "Name\tClass\nAnn\t4B\nBob\t4B\nZoë\t4A\nDi\t4B",
    ],
)
def test_an_untidy_list_reads_as_a_clean_one(text):
    assert people(text) == ["Ann", "Bob", "Zoë", "Di"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBob Day\nCy Fox",
        "Lee, Ann\nDay, Bob\nFox, Cy",
        "Ann\tLee\nBob\tDay\nCy\tFox",
        "1\tLee, Ann\t4B\n2\tDay, Bob\t4B\n3\tFox, Cy\t4B",
        "Last name\tFirst name\nLee\tAnn\nDay\tBob\nFox\tCy",
        "Ann\tLee\tYear 3\nBob\tDay\tYear 3\nCy\tFox\tYear 3",
        "Hill School\nPrinted,Monday\n\nFirst name,Surname\nAnn,Lee\nBob,Day\nCy,Fox",
        "First name,Surname,Class\nAnn,Lee,4B\nBob,Day,4B\nCy,Fox,4B",
    ],
)
def test_a_register_has_one_person_on_a_line(text):
    assert people(text) == ["Ann Lee", "Bob Day", "Cy Fox"]


def test_pairs_that_each_have_a_title_are_two_people():
    text = "Red: Ann, Bob\nBlue: Cy, Di\nGreen: Ed, Flo"
    assert people(text) == ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


def test_a_list_is_read_in_the_language_of_the_box():
    with in_language("de"):
        assert people("Klasse 4b\nJürgen, Ayşe und Bob") == ["Jürgen", "Ayşe", "Bob"]


def test_twins_and_long_names_each_get_a_name_of_their_own():
    text = "Emma\nemma\nAlexander Brown\nAlexander Brady\nChristopher Jones\nMaximilianusz\nBleep"
    long_ones = ["Alexander B", "Alexander Br", "Christopher", "Maximilianus"]
    assert people(text, taken=["Bleep"]) == ["Emma", "emma 2", *long_ones, "Bleep 2"]


def test_titles_part_the_groups_unless_there_is_nothing_else():
    entries = NameList("Table 1: Ann, Bob\n\nTable 2\nCy\nDi").entries("names")
    groups = [(one.name, one.group) for one in entries if not one.is_title]
    assert groups == [("Ann", 1), ("Bob", 1), ("Cy", 2), ("Di", 2)]
    assert people("Team 1\nTeam 2\nTeam 3") == ["Team 1", "Team 2", "Team 3"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "no names"), ("1, 2, 3", "no names"), ("a" * (LONGEST_LIST + 1), "4000 letters")],
)
def test_what_is_no_list_is_refused_with_the_reason(text, reason):
    with pytest.raises(BadInput, match=reason):
        NameList(text)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(st.text("Aa b1.,:;\n\t-(&é名😀'ʼ", max_size=60))
def test_whatever_is_pasted_gives_names_that_the_table_takes(text):
    try:
        pasted = NameList(text)
    except BadInput:
        return
    for layout in pasted.layouts:
        found = [one.name for one in pasted.entries(layout) if one.name]
        assert list(map(names.checked, found)) == found
        assert len(set(map(names.folded, found))) == len(found)
