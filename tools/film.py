"""Makes the README's film, from the high points of a party night: python -m tools.film"""

from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import closing

from PIL import Image

from blabbox.ui.scenes import Frame, Scene
from tests.players import play_to_the_winner
from tests.table import Table
from tools.pictures import PICTURES, draw

_NAMES = "Ana", "Ben", "Cleo", "Gran"
_SIZE, _STEP_SECONDS = (560, 336), 0.125

Recording = list[tuple[float, Frame]]  # each new frame, with the time at which it came


def _named(name: str) -> Callable[[Scene], bool]:
    return lambda scene: scene.name == name


def _splashing(game: str) -> Callable[[Scene], bool]:
    return lambda scene: scene.name.startswith(game) and bool(scene.stickers)


# The first scene of each kind, and the seconds before and after it that are shown.
_CLIPS = (
    (_named("night"), 1.2, 0.6),
    (_named("kablab_next_game"), 0, 0.7),
    (lambda scene: scene.name == "help" and "A cow" in " ".join(scene.texts()), 1.2, 1.6),
    (_named("kablab_blast"), 3.5, 4.0),
    (_splashing("poetry"), 1.5, 1.4),
    (_splashing("minions"), 0, 1.4),
    (_named("minions_boom"), 0, 1.6),
    (_named("finale"), 0, 2.5),
    (_named("champion"), 0, 3.5),
)


def record_a_night() -> Recording:
    recording: Recording = []
    with closing(Table()) as box:
        presenter = box.context.presenter
        box.wait(1)
        box.seat(*_NAMES)
        presenter.watchers.append(
            lambda: recording.append((box.context.loop.time(), presenter.frame))
        )
        box.tap("blue", "blue", "blue", gap=0.4)
        box.choose("Party night", "About 30 minutes")
        while box.scene.name != "finale":
            box.tap("green")
            while box.scene.name == "help":
                box.wait(1)
            play_to_the_winner(box)
            box.wait(30)  # for the awards
            box.press("Go on")
        box.wait_for("champion")
        box.wait(5)
    return recording


def _images(recording: Recording) -> Iterator[Image.Image]:
    times = [time for time, _ in recording]
    for is_wanted, before, after in _CLIPS:
        at = next(time for time, frame in recording if is_wanted(frame.scene))
        for step in range(-round(before / _STEP_SECONDS), round(after / _STEP_SECONDS)):
            now = at + step * _STEP_SECONDS
            image = draw(now, recording[max(0, bisect(times, now) - 1)][1], _SIZE)
            yield image.quantize(96, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def main() -> None:
    first, *others = _images(record_a_night())
    first.save(
        PICTURES / "evening.gif",
        save_all=True,
        append_images=others,
        duration=_STEP_SECONDS * 1000,
        loop=0,
        optimize=True,
    )


if __name__ == "__main__":
    main()
