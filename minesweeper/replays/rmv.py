"""RMV 1 and 2, the replays of Viennasweeper."""

import re

from deduce import FormatError
from minesweeper.replays.mouse import Event
from minesweeper.replays.recording import Recording, cut_off, layout_of
from minesweeper.replays.stream import Stream, mouse_events, parsed_by


def recognises(data: bytes) -> bool:
    return data.startswith(b"*rmv")


def parse(data: bytes) -> Recording:
    from sweeping_view.rmv import RMVReplay  # slow to import, with its logging

    plain, player = _without_names(data)
    parsed = parsed_by(RMVReplay, plain)
    ending = parsed.events[-1]["how"]
    preflags = [Event("pf", cell, 0.0) for cell in parsed.preflags]
    return Recording(
        layout_of(parsed.rows, parsed.cols, parsed.mines),
        preflags + mouse_events(parsed, parsed.square_size),
        ("stops", "passes", "clears"),
        player=player,
        question_marks=parsed.properties["questionmarks"],
        three_bv=parsed.bbbv,
        won=ending == "win",
        over=ending != "other",
        seconds=parsed.timeth / 1000,
        shown={
            (event["row"], event["col"]): int(event["subtype"][-1])
            for event in parsed.events
            if event["type"] == "board" and event["subtype"][-1].isdigit()
        },
    )


def _without_names(data: bytes) -> tuple[bytes, str]:
    """The file with its names taken out, and the player's.

    `sweeping-view` fails on a name with `:` or `#`, or with bytes outside the encoding it expects.
    """
    stream = Stream(data)
    (version,) = stream.numbers("4xH")
    if version == 1:
        length, result_size, program_size, player_size = stream.numbers("IHHH12x")
    elif version == 2:
        result_size, (length, program_size, player_size) = 0, stream.numbers("2xIHH14x")
    else:
        raise FormatError(f"RMV version {version}", "version 1 or 2")
    if len(data) < length:
        raise cut_off()
    header = data[: stream.tell()]
    result = b"".join(re.findall(rb"#3BV:[0-9]+#", stream.read(result_size))[-1:])
    program, fields = stream.read(program_size), Stream(stream.read(player_size))
    name = fields.read(*fields.numbers("B")) if fields.numbers("H")[0] else b""
    plain = header + result.ljust(result_size) + program + b"\0\0" + stream.read()
    return plain, name.decode("utf-8", "replace")
