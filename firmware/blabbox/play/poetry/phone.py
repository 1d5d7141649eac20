"""Poetry on phones and on the watch page. A phone is given the card only if its seat may see it."""

from collections.abc import Mapping

from msgspec import Struct

from blabbox.play.poetry.cast import Cast, points
from blabbox.system.i18n import _, ngettext
from blabbox.ui.panels import Panel

Wording = tuple[str, tuple[str, ...], Panel]  # the headline, the lines and the panel


class RoomView(Struct, frozen=True):
    """What the room is told now. Each phone's view is made from it."""

    cast: Cast
    syllable_limit: int
    just_bonked: bool  # the last card was lost to a NO!
    headline: str
    lines: tuple[str, ...]
    panel: Panel


def for_the_room(
    cast: Cast, clock: str, limit: int, just_bonked: bool, news: list[str]
) -> RoomView:
    """`news` is who does what before a turn, or the turn's cards once time is up."""
    match cast.state.phase:
        case "running":
            headline, lines = cast.who_is_poet(), [cast.so_far(), _("NO!") if just_bonked else ""]
            panel = Panel("hourglass", clock, motion="falling")
        case "challenge":
            headline, lines, panel = _("Wait!"), [cast.so_far()], Panel("pause", clock)
        case "review":
            headline, lines, panel = _("Time's up!"), [cast.so_far(), *news], Panel("hourglass")
        case _other:
            headline, lines = cast.who_is_poet(), [*news, cast.guessers_line()]
            panel = Panel("caveman")
    shown = tuple(filter(None, (cast.whose_turn(), *lines)))
    return RoomView(cast, limit, just_bonked, headline, shown, panel)


def for_a_seat(view: RoomView, seat: int, card: Mapping[str, str] | None) -> Wording:
    """`card` is as the rules' view gives it to this seat."""
    cast, state = view.cast, view.cast.state
    headline, lines, panel = view.headline, view.lines, view.panel
    if state.phase == "ready" and seat == cast.poet:
        return _("You are the Poet"), lines, Panel("caveman", buzz=True)
    if state.phase in ("challenge", "review"):
        limit = view.syllable_limit
        return headline, lines[:2], Panel(clock=panel.clock, look_up=True, syllable_limit=limit)
    if state.phase != "running":
        return headline, lines, panel
    if card is None:
        return (
            _("Shout your guesses!") if seat in cast.guessers else _("Listen hard!"),
            lines,
            panel,
        )
    headline = _("You have the stick")
    if seat == cast.poet:
        limit = view.syllable_limit
        rule = ngettext("One syllable at a time!", "{count} syllables at most!", limit)
        headline = _("NO! Here is a new card") if view.just_bonked else rule.format(count=limit)
    caption = _("Guessed!") if state.word_guessed else points(1)
    prompt = (caption, card["word"]), (points(3), card["phrase"])
    buzz = view.just_bonked and seat == cast.poet
    return headline, lines[:2], Panel("hourglass", panel.clock, prompt, buzz=buzz)
