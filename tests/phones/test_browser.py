"""The pages in Chromium. Run with --basetemp=FOLDER to keep a picture of every state."""

import pytest

from blabbox.audio import RATE_HERTZ
from blabbox.decks.cards import Category, Pair
from blabbox.decks.library import edit_deck, load_decks
from blabbox.play.catalog import deck_specs
from blabbox.play.dealer import Dealer
from blabbox.system import i18n
from tests.phones.browser import Television
from tests.phones.client import until, url_of
from tests.phones.relay import Relay

pytestmark = pytest.mark.slow

UNREADABLE = {"content_type": "text/javascript", "body": "syntax from the future"}

MARKUP = "<b>Cy</b>"


def names(box):
    return [player.name for player in box.services.table.listed]


def test_joining_by_the_code_renaming_and_coming_back_after_a_restart(served, open_tab, tmp_path):
    box = served(data_dir=tmp_path)
    phone, code = open_tab(box), box.rig.box.loaded.phones.code
    phone.page.goto(url_of(box).partition("?")[0])
    for typed, then in (("0", "Wrong code"), (code, "Your name")):
        phone.fill("Code on the box", typed)
        phone.tap("Go on")
        phone.sees(then)
        phone.look(then)
    for name, then in (
        ("Mia 💖", "no emoji"),
        ("Maximilianus II", "12 letters"),
        (MARKUP, "in, <b>"),
    ):
        phone.fill("Your name", name)
        phone.tap("Join")
        phone.sees(then)
    phone.look("menu")
    phone.from_my_menu("Change my name")
    phone.fill("Your new name", "Жёлтый Ωmega")
    phone.look("rename")
    phone.choose("Done")
    assert names(box)[-1] == "Жёлтый Ωmega" and MARKUP not in names(box)
    phone.from_my_menu("Invite somebody")
    phone.sees(code)
    phone.look("invite")
    phone.tap("Close")

    box.rig.box.loaded.close()
    phone.sees("Reconnecting…")
    phone.look("reconnecting")
    phone.box = box = served("kablab", data_dir=tmp_path)
    phone.sees("How to play")
    phone.look("setup")

    tab = phone.context.new_page()
    tab.goto(url_of(box))
    phone.sees("another tab")
    phone.look("elsewhere")
    phone.tap("Play here")
    phone.from_my_menu("Leave")
    phone.look("leave")
    phone.choose("Yes")
    phone.sees("You sit out")

    box.context.loop.call_soon(box.rig.box.loaded.phones.switch_off)
    phone.sees("Phones are switched off")
    assert "Reconnecting" not in phone.text


def test_a_wrong_link_says_so_on_both_pages(served, open_tab):
    box = served()
    for path in ("/?k=x", "/watch?k=x"):
        tab = open_tab(box)
        tab.page.goto(url_of(box).partition("/?")[0] + path)
        tab.sees("This link is wrong or old")


def test_typing_a_listed_name_asks_first_and_in_mid_game_the_box_must_agree(served, open_tab):
    box = served("minions")
    dead, _bob = open_tab(box).join("Ann"), open_tab(box).join("Bob")
    dead.choose("Start")
    hand = until(box, lambda: dead.panel["hand"])
    spare = open_tab(box)
    spare.page.goto(url_of(box))
    spare.tap("I'm already listed")
    spare.look("listed")
    spare.tap("Back")
    spare.fill("Your name", "ann")
    spare.tap("Join")
    spare.sees("Ann is already listed. Is that you?")
    spare.look("already-listed")
    spare.choose("Yes")
    spare.sees("Asking the box")
    spare.look("asking")
    assert not any(view["scene"] for view in spare.told("view"))
    box.wait_for("phones_claim")
    box.press("Yes")
    until(box, lambda: spare.panel and spare.panel["hand"] == hand)
    dead.sees("Your seat has gone to another phone")


@pytest.mark.parametrize("ending", ["taken back", "lost"])
def test_a_claim_that_is_lost_with_the_wifi_is_reported(served, open_tab, ending):
    box = served()
    open_tab(box).join("Ann")
    with Relay(url_of(box)) as wifi:
        spare = open_tab(box)
        spare.page.goto(wifi.url)
        spare.tap("I'm already listed")
        spare.tap("Ann")
        spare.choose("Yes")
        spare.sees("Asking the box")
        if ending == "lost":
            wifi.cut()
            spare.sees("Reconnecting…")
            wifi.mend()
        else:
            spare.choose("Never mind")
        spare.sees("Your name")
        assert ("Try again" in spare.text) == (ending == "lost")


def test_long_words_shrink_and_are_not_broken(served, open_tab, monkeypatch):
    card = Pair("Weihnachtsmann", "Weihnachtsmannmütze")
    monkeypatch.setattr(Dealer, "deal", lambda dealer, *for_whom: card)
    box = served("poetry")
    poet, _other = (open_tab(box, language="de").join(name) for name in ("Maximiliana", "Bob"))
    poet.choose("Start")
    if not box.page:
        poet.catch_up()
        poet.choose(poet.panel["rows"][0]["text"])
    poet.choose("Start the sand", *["Phrase +3"] * 9)
    poet.catch_up()
    poet.look("long-card")
    poet.choose("Wait!")
    poet.sees("Judge the card in hand")
    poet.look("long-challenge")
    poet.choose("Go on")
    box.wait_for("poetry_review")
    poet.sees("Score it")
    poet.look("long-review")


def test_a_button_that_the_box_holds_says_so(served, open_tab):
    box = served()
    phone = open_tab(box).join("Ann")
    phone.page.evaluate("""new MutationObserver(() => {
      window.held ??= rows.querySelector("button").getAttribute("aria-disabled");
      window.tapped ??= rows.querySelector("button").click() ?? toast.textContent;
    }).observe(rows, {childList: true})""")
    phone.choose("Ka-Blab!")
    phone.sees("How to play")
    assert phone.page.evaluate("held") == "true" and "only just" in phone.page.evaluate("tapped")
    assert box.scene.name == "kablab_setup"


@pytest.mark.parametrize(("lost", "scene"), [("to_box", "menu"), ("to_phone", "kablab_setup")])
def test_a_tap_in_bad_wifi_is_done_once_or_reported(served, open_tab, lost, scene):
    box = served()
    with Relay(url_of(box)) as wifi:
        phone = open_tab(box).join("Ann", wifi.url)
        phone.button("Ka-Blab!").tap(trial=True)
        phone.page.evaluate("""new MutationObserver(() => window.said ??= toast.textContent)
          .observe(toast, {childList: true})""")
        box.wait(1)
        setattr(wifi, lost, False)
        phone.button("Ka-Blab!").evaluate("(row) => row.click()")
        phone.sees("Reconnecting…")
        wifi.mend()
        until(box, lambda: len(phone.told("done", "refused")) == 2)
        assert box.scene.name == scene
        assert ("was lost" in phone.page.evaluate("window.said ?? ''")) == (scene == "menu")


def test_on_plain_http_a_video_keeps_the_screen_awake_and_is_muted_unless_asked(served, open_tab):
    box = served()
    phone = open_tab(box)
    phone.page.add_init_script("delete Navigator.prototype.wakeLock")
    phone.page.add_init_script("window.GestureEvent = class {}")  # as on an iPhone
    phone.join("Ann")
    phone.page.evaluate("awake.onseeked = () => window.wentRound = !awake.paused")
    until(box, lambda: phone.page.evaluate("window.wentRound"))
    assert phone.page.evaluate("awake.muted")
    phone.tap("Ann: menu")
    phone.look("stay-awake")
    phone.page.get_by_label("This stops any music").check()
    assert phone.page.evaluate("!awake.muted && !awake.paused")


def test_a_phone_chooses_a_language_of_its_own(served, open_tab, pig_latin):
    box = served()
    ann, bob = open_tab(box).join("Ann"), open_tab(box).join("Bob")
    ann.tap("Ann: menu")
    ann.look("own-menu")
    ann.page.get_by_label("Language", exact=True).select_option(label="Igpay")
    until(box, lambda: ann.view["language"] == "xx")
    ann.sees("Ayerspay")
    until(box, lambda: ann.page.get_attribute("html", "lang") == "xx")
    assert "Oinjay" in ann.page.content()
    assert "Players" in bob.text and i18n.language() == "en"


@pytest.mark.parametrize(
    ("locale", "listed", "label"),
    [("es-MX", "es", "Tu nombre"), ("de-AT", "de", "Dein Name"), ("en-GB", "", "Your name")],
)
def test_a_page_opens_in_the_browsers_language_until_another_is_chosen(
    served, open_tab, locale, listed, label
):
    box = served()
    phone = open_tab(box, locale=locale)
    phone.page.goto(url_of(box))
    phone.sees(label)
    assert phone.page.input_value("#language") == listed
    for chosen, then in (("de", "Dein Name"), ("", "Your name")):
        phone.page.select_option("#language", chosen)
        phone.sees(then)
        phone.page.reload()
        phone.sees(then)
        assert phone.page.input_value("#language") == chosen


def test_a_change_of_the_boxs_language_keeps_the_sound_and_what_is_being_typed(served, open_tab):
    box = served()
    television, phone = open_tab(box, Television).watch(), open_tab(box)
    television.tap("Sound: off")
    phone.page.goto(url_of(box))
    phone.sees("Your name")
    phone.fill("Your name", "Maximi")
    i18n.set_language("de")
    box.context.presenter.refresh()
    phone.sees("Dein Name")
    phone.page.keyboard.type("liana")
    assert phone.page.get_by_label("Dein Name").input_value() == "Maximiliana"
    assert phone.page.get_by_label("Sprache", exact=True).input_value() == ""
    television.sees(i18n.translations("de").gettext("Sound: on"))
    assert television.page.get_attribute("#sound", "aria-pressed") == "true"


def test_a_rename_to_a_listed_name_offers_to_be_that_player(served, open_tab):
    box = served()
    box.services.table.add(name="Ann")
    phone = open_tab(box).join("Anm")
    phone.from_my_menu("Change my name")
    phone.fill("Your new name", "ann")
    phone.tap("Done")
    phone.sees("Ann is already listed. Is that you?")
    phone.tap("Yes")
    until(box, lambda: phone.view["you"] == "Ann")


@pytest.mark.parametrize(
    ("answer", "stays"), [("Yes, on the box", True), ("No, take them out", False)]
)
def test_giving_up_a_seat_asks_whether_that_player_still_plays(served, open_tab, answer, stays):
    box = served()
    phone = open_tab(box).join("Anm")
    phone.from_my_menu("Give up my seat")
    phone.sees("Does Anm still play?")
    phone.look("stand")
    phone.tap("Back")
    phone.from_my_menu("Give up my seat")
    phone.choose(answer)
    phone.sees("Your name")
    assert ("Anm" in names(box)) == stays


def test_an_iphone_that_can_mix_sounds_stays_awake_and_keeps_its_music(served, open_tab):
    phone = open_tab(served())
    phone.page.add_init_script("delete Navigator.prototype.wakeLock")
    phone.page.add_init_script("window.GestureEvent = class {}; navigator.audioSession = {}")
    phone.join("Ann").tap("Ann: menu")
    until(phone.box, lambda: phone.page.evaluate("!awake.muted && !awake.paused"))
    assert phone.page.evaluate("navigator.audioSession.type") == "ambient"
    assert "stops any music" not in phone.text


def test_the_watch_page_speaks_the_boxs_own_samples_and_is_cut_off_with_it(
    served, open_tab, mocker
):
    box = served(voice=(voice := mocker.Mock()), settings={"sound.music": False})
    url_of(box)
    box.press("Hide code")
    television = open_tab(box, Television)
    television.page.add_init_script("""
      window.heard = [];
      performance.now = () => 0; // or a busy machine's line is too late
      AudioBufferSourceNode.prototype.start = function () { heard.push(this.buffer.duration) };
      AudioBufferSourceNode.prototype.stop = () => heard.push("cut off");""")

    def relay():
        box.context.announcer.say("Fruit")
        return voice.say.call_args.args[-1]

    television.watch().tap("Sound: off")
    until(box, relay)(bytes(2 * 3 * RATE_HERTZ))
    until(box, lambda: 3 in television.page.evaluate("heard"))
    relay()(b"")
    until(box, lambda: "cut off" in television.page.evaluate("heard"))
    television.tap("Sound: on")
    until(box, lambda: not relay())


def test_the_watch_page_loops_the_music_of_a_box_that_has_no_speaker(served, open_tab):
    box = served()
    television = open_tab(box, Television)
    television.page.add_init_script("""
      window.loops = 0;
      AudioBufferSourceNode.prototype.start = function () { loops += this.loop };
      AudioBufferSourceNode.prototype.stop = function () { loops -= this.loop };""")
    television.watch().tap("Sound: off")
    until(box, lambda: television.page.evaluate("loops") == 1)
    assert any(url.endswith("/sounds/menu_music.ogg") for url in television.requests)
    box.press("Hide code")
    box.choose("Music")
    until(box, lambda: television.page.evaluate("loops") == 0)


def test_a_television_that_cannot_read_the_phones_page_types_its_code_on_its_own(served, open_tab):
    box = served()
    television = open_tab(box, Television)
    television.page.route("**/seat.js", lambda route: route.fulfill(**UNREADABLE))
    television.page.goto(url_of(box).partition("?")[0], wait_until="commit")
    television.page.wait_for_url("**/watch")
    television.look("television-code")
    television.page.get_by_label("Code on the box").fill(box.rig.box.loaded.phones.watch_code)
    television.tap("Go on")
    television.sees("To join, choose Phones on the box")
    television.page.goto(url_of(box))
    television.sees("This browser is too old")
    assert all("Unexpected" in str(fault) for fault in television.faults)
    television.faults.clear()


def test_a_browser_that_cannot_read_the_watch_page_is_told_so(served, open_tab):
    television = open_tab(served(), Television).watch()
    assert "too old" not in television.text
    television.page.route("**/scene.js", lambda route: route.fulfill(**UNREADABLE))
    television.page.reload()
    television.sees("This browser is too old")
    television.faults.clear()


def test_the_watch_page_is_reached_by_its_code_and_plays_the_sounds(served, open_tab):
    box = served(settings={"sound.music": False})
    television, phones = open_tab(box, Television), box.rig.box.loaded.phones
    television.page.add_init_script("AudioBufferSourceNode.prototype.start = () => window.played++")
    television.page.goto(url_of(box).partition("?")[0])
    television.page.get_by_label("Code on the box").fill(phones.watch_code)
    television.tap("Go on")
    until(box, lambda: television.told("view"))
    television.sees("To join, choose Phones on the box")
    television.look("television-no-code")
    assert phones.code not in television.text
    phones.watchers.invite_allowed = True
    box.context.presenter.refresh()
    television.sees(phones.code)
    television.look("television-menu")
    television.page.evaluate("window.played = 0")
    box.pull_fuse()
    television.sees("Blab fast!")
    television.look("television-fuse")
    assert television.told("sound") and television.page.evaluate("played") == 0
    television.tap("Sound: off")
    until(box, lambda: box.wait(0.05) or television.page.evaluate("played > 2"))


def test_a_deck_is_typed_kept_corrected_and_removed(served, open_tab, tmp_path):
    def decks(game):
        return load_decks(tmp_path, deck_specs()[game])[0][1:]

    box = served(data_dir=tmp_path)
    phone = open_tab(box).join("Ann")
    page, typed = phone.page, f"Friut\n{MARKUP}\nRivers\nrivers"
    phone.from_my_menu("Decks")
    phone.sees("First allow it on the box")
    phone.look("decks-locked")
    box.press("Hide code")
    box.choose("Phones", "Decks from a phone")
    phone.tap("Add a deck")
    phone.fill("Type cards", typed)
    phone.look("decks-typing")
    page.reload()
    phone.sees("Type cards")
    page.go_back()
    phone.from_my_menu("Decks")

    page.get_by_label("Poetry").check()
    for data, then in ((b"%PDF", "is a PDF"), (b"Fire,Camp fire", "Fire · Camp fire")):
        file = {"name": "Camp.csv", "mimeType": "text/csv", "buffer": data}
        page.get_by_label("Or upload a file").set_input_files(file)
        phone.tap("Read the cards")
        phone.sees(then)
    phone.tap("Keep this deck")
    phone.sees("Kept “Camp”, with 1 card")

    phone.tap("Add a deck")
    assert page.get_by_label("Type cards").input_value() == typed
    page.get_by_label("Ka-Blab!").check()
    phone.tap("Read the cards")
    for text in ("3 cards", MARKUP, "is a repeat"):
        phone.sees(text)
    assert page.get_by_label("Language of the cards").input_value() == "en"
    page.get_by_label("Language of the cards").select_option(label="Italian")
    phone.look("decks-read")
    phone.tap("Keep this deck")
    until(box, phone.button("Our cards").is_visible)
    assert decks("kablab")[0].language == "it"
    phone.look("decks-list")

    phone.tap("Our cards")
    page.get_by_label("Category").first.fill("Fruit")
    page.get_by_label("Easy").first.check()
    phone.tap("Remove")
    page.reload()
    phone.tap("Our cards")
    phone.sees("Put back")
    phone.look("decks-editor")
    sent = len(phone.requests)
    page.get_by_label("Find a card").press("Enter")
    phone.sees("Put back")
    assert len(phone.requests) == sent
    phone.tap("Save the changes")
    phone.sees("with 2 cards")
    assert decks("kablab")[0].cards == (Category("Fruit", easy=True), Category(MARKUP))

    phone.tap("Our cards")
    page.get_by_label("Category").first.fill("Fruits")
    by_another_phone = [(Category("Fruit", easy=True), Category("Red fruit"))]
    edit_deck(tmp_path, deck_specs()["kablab"], "Our cards", by_another_phone)
    phone.tap("Save the changes")
    phone.sees("Nothing is saved")
    page.reload()
    phone.tap("Our cards")
    phone.sees("your change to it is dropped")
    phone.look("decks-conflict")
    assert page.get_by_label("Category").first.input_value() == "Red fruit"
    page.reload()

    phone.tap("Camp")
    phone.tap("Remove the deck")
    phone.tap("Yes")
    phone.sees("Removed “Camp”")
    assert decks("poetry") == []


def test_picking_a_character_reacting_and_being_clubbed(served, open_tab):
    box = served("poetry")
    poet, guesser = (open_tab(box).join(name) for name in ("Ann", "Maximiliane"))
    television = open_tab(box, Television).watch()
    guesser.from_my_menu("My character")
    for label in box.player("Ann").character.title(), box.player("Ann").colour.title():
        guesser.page.get_by_label(label, exact=True).check()
    guesser.tap("Done")
    guesser.sees("Ann has that one")
    guesser.page.get_by_label("Unicorn").check()
    guesser.look("dress")
    guesser.choose("Done")
    assert box.player("Maximiliane").character == "unicorn"

    poet.choose("Start")
    if not box.page:
        poet.choose(poet.panel["rows"][0]["text"])
    television.look("ready")
    poet.choose("Start the sand")
    guesser.choose("Laugh")
    poet.choose("Oops −1")
    for tab, name in (poet, "poet"), (guesser, "guesser"), (television, "room"):
        until(box, tab.page.locator(".swing .prop").is_visible)
        tab.look(f"club-{name}")
    assert "unicorn" in television.page.get_attribute(".peek img", "src")
    assert poet.page.is_hidden("#reactions")


def test_a_class_is_pasted_on_a_phone_and_split_into_groups(served, open_tab):
    box = served()
    phone = open_tab(box).join("Ms Day")
    pupils = [f"Zoë {number}" for number in range(1, 31)]
    phone.choose("Players")
    phone.choose("Paste a list")
    label = "Paste or type the names, with commas or on lines"
    phone.fill(label, "é" * 5000)
    phone.tap("Read the names")
    phone.sees("A list can have 4000 letters at most")
    phone.fill(label, "\n".join(["Class 4B", *(f"- {name}" for name in pupils)]))
    phone.look("paste")
    phone.tap("Read the names")
    phone.sees("30 names")
    phone.look("pasted")
    for row in ("Only these play", "Partners", "Make groups", "6 groups"):
        phone.choose(row)
    phone.sees("6 seats")
    phone.look("partners")
    assert names(box)[-30:] == pupils
