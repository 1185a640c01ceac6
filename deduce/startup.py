"""Ctrl-C while a command's modules load. This one imports next to nothing, so as to come first."""

import os
import signal
from contextlib import suppress


class QuietLoading:
    """Within this, Ctrl-C ends the program at once, as there is nothing yet to put in order.

    KeyboardInterrupt would not do: an import can swallow it, or turn it into another error.
    """

    def __enter__(self) -> None:
        # A shell has its background jobs ignore Ctrl-C.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            with suppress(ValueError):  # only the main thread may
                signal.signal(signal.SIGINT, _end)

    def __exit__(self, *_: object) -> None:
        if signal.getsignal(signal.SIGINT) is _end:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _end(*_: object) -> None:
    os._exit(130)
