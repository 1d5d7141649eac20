"""Opens gamepads and arcade encoders as they are plugged in. SDL reads only those that are open."""

import ctypes
import logging
import sys
from contextlib import suppress

from blabbox.display.input_files import mute_sticks
from blabbox.system.sdl import init_lock, library, pygame

log = logging.getLogger(__name__)

_INIT_JOYSTICK = 0x200


class Gamepads:
    """The open gamepads. SDL announces those that are already plugged in as if they were new."""

    def __init__(self) -> None:
        self._open: dict[int, pygame.joystick.JoystickType] = {}
        if sys.platform == "win32":
            with suppress(OSError):
                # Kept for good: Wine leaves a thread in it, which crashes once SDL unloads it.
                ctypes.WinDLL("xinput1_4")
        with init_lock:
            # The search opens every input device, and pygame would hold up the timer meanwhile.
            if library().SDL_InitSubSystem(_INIT_JOYSTICK) < 0:
                log.warning("gamepads cannot be used (%s)", pygame.get_error())

    @property
    def any_open(self) -> bool:
        return bool(self._open)

    def plugged_in(self, index: int) -> None:
        try:
            pad = pygame.joystick.Joystick(index)
        except pygame.error as error:
            log.warning("a gamepad cannot be opened (%s); is this user in group input?", error)
            return
        self._open[pad.get_instance_id()] = pad
        mute_sticks()
        log.info("gamepad: %s, with %d buttons", pad.get_name(), pad.get_numbuttons())

    def pulled_out(self, instance_id: int) -> None:
        if pad := self._open.pop(instance_id, None):
            pad.quit()

    def close(self) -> None:
        self._open.clear()
        with init_lock:
            pygame.joystick.quit()
