"""Reads aloud for the pages, which pass it only what the whole room may know."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from blabbox.storage.preferences import Preferences
from blabbox.system.i18n import _

_ASIDE_CHECK_SECONDS = 0.3  # which is also the breath before it


class Words(Struct, frozen=True):
    """A sentence to be spoken, and its language. A plain string is in the box's language."""

    text: str
    language: str
    # A lead-in, such as "Name 3": one sentence with the next part, and left out if not yet made.
    optional: bool = False


# Takes each line's samples in the speaker's place, and no samples to stop. Called on any thread.
Relay = Callable[[bytes], object]


class Speech(Protocol):
    """The voice, as the announcer needs it. No method waits or raises."""

    def say(self, parts: Sequence[Words], volume: int, relay: Relay | None) -> None: ...

    def prepare(self, parts: Sequence[Words]) -> None: ...

    def silence(self) -> None: ...

    @property
    def busy(self) -> bool:
        """Whether a line is being said, or is about to be."""

    def describe(self, language: str) -> tuple[bool, str]:
        """Return whether it can speak, and a sentence that says with what, or why not."""


class Announcer:
    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        preferences: Preferences,
        report: Callable[..., object],
        voice: Speech | None,
    ) -> None:
        self._preferences, self._report, self._voice = preferences, report, voice
        self._relay: Relay | None = None
        self._loop = loop
        self._uses: Counter[tuple[str, ...]] = Counter()
        self._aside: asyncio.TimerHandle | None = None

    @property
    def on(self) -> bool:
        sound = self._preferences.settings.sound
        return sound.voice and (not sound.mute or self._relay is not None)

    @property
    def busy(self) -> bool:
        """Whether a line is being said, or an aside waits its turn."""
        return bool(self._aside or (self._voice and self._voice.busy))

    def divert(self, relay: Relay | None) -> None:
        """Have lines heard elsewhere than on the box, even if that is muted; or (None) on it."""
        self._relay = relay

    def say(self, *parts: str | Words) -> None:
        """Say these sentences one after another, cutting off what was being said."""
        if self.on and (words := self._words(parts)):
            self.drop_aside()
            self._report("speech", text=_transcript(words))
            if self._voice:
                self._voice.say(words, self._preferences.settings.sound.volume, self._relay)

    def add_aside(self, text: str) -> None:
        """Say this once the voice is free. It delays nothing: any `say` drops it or cuts it off."""
        self.drop_aside()
        if self._voice and self._voice.busy:
            # It is not prepared meanwhile, since that would put it ahead of the next cards.
            self._aside = self._loop.call_later(_ASIDE_CHECK_SECONDS, self.add_aside, text)
        else:
            self.say(text)

    def drop_aside(self) -> None:
        if self._aside:
            self._aside.cancel()
            self._aside = None

    def prepare(self, parts: Iterable[str | Words]) -> None:
        """Have these parts of a `say` made ahead of need: in order, and before earlier calls'."""
        if self.on and self._voice:
            self._voice.prepare(self._words(parts))

    def silence(self) -> None:
        self.drop_aside()
        if self._voice:
            self._voice.silence()

    def describe(self) -> tuple[bool, str]:
        """Return whether the box can speak, and a sentence that says with what, or why not."""
        if self._voice is None:
            return False, _("The bench has no speaker")
        return self._voice.describe(self._preferences.settings.box.language)

    def one_of(self, *wordings: str) -> str:
        """Return each wording in turn. A random choice would tie speech to the game's seed."""
        self._uses[wordings] += 1
        return wordings[(self._uses[wordings] - 1) % len(wordings)]

    def _words(self, parts: Iterable[str | Words]) -> list[Words]:
        language = self._preferences.settings.box.language
        return [Words(part, language) if isinstance(part, str) else part for part in parts if part]


def _transcript(parts: Sequence[Words]) -> str:
    """Join the parts as they are heard, with a full stop between sentences that lack one."""
    leading = [
        part.text if part.optional or part.text.endswith(tuple(".!?:…")) else f"{part.text}."
        for part in parts[:-1]
    ]
    return " ".join([*leading, parts[-1].text])
