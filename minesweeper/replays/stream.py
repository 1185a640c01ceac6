"""Reading binary replays, by ourselves and through `sweeping-view`."""

import io
import struct
from typing import Any

from deduce import FormatError
from minesweeper.replays.mouse import Event
from minesweeper.replays.recording import cut_off, damaged

_ACTIONS = {
    **{f"{button}mb_down": f"{button}c" for button in "lrm"},
    **{f"{button}mb_up": f"{button}r" for button in "lrm"},
    **{f"{button}mb": button for button in "lrm"},
    "preflag": "pf",
    "chord": "cc",
}


class Stream(io.BytesIO):
    """Refuses to read past its end, where `sweeping-view` would go on with zeros."""

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if size and len(data) < size:
            raise cut_off()
        return data

    def numbers(self, layout: str) -> tuple[int, ...]:
        return struct.unpack(f">{layout}", self.read(struct.calcsize(f">{layout}")))

    def until_zero(self) -> bytes:
        return b"".join(iter(lambda: self.read(1), b"\0"))


def parsed_by(reader: Any, data: bytes) -> Any:
    """What this class of `sweeping-view` makes of the data."""
    try:
        return reader(Stream(data))
    except FormatError:
        raise
    except Exception as error:  # it meets damage with whatever error comes first
        raise damaged("a field holds a value that it cannot") from error


def mouse_events(parsed: Any, cell_pixels: int) -> list[Event]:
    if not cell_pixels:
        raise damaged("its cells have no size")
    return [
        Event(
            _ACTIONS[event["subtype"]],
            (event["ypos"] // cell_pixels, event["xpos"] // cell_pixels),
            event["gametime"] / 1000,
        )
        for event in parsed.events
        if event["type"] == "mouse" and event["subtype"] != "move"
    ]
