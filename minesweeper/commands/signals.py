"""Ctrl-C and SIGTERM, put off until the work reaches a place where it can stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from deduce.limits import Stopped, watching

INTERRUPTS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def interrupts_at_checkpoints() -> Iterator[None]:
    """Either signal stops the work at its next checkpoint, and then raises KeyboardInterrupt.

    Raised just anywhere, that error can leave a lock of an executor held, or be lost in a
    `__del__`. Once a signal has come, both stay ignored, since the program is about to end.
    """
    interrupted = False

    def note(*_: object) -> None:
        nonlocal interrupted
        interrupted = True

    # A shell has its background jobs ignore Ctrl-C, and only the main thread may set a handler.
    heeded = [number for number in INTERRUPTS if signal.getsignal(number) is not signal.SIG_IGN]
    on_main = threading.current_thread() is threading.main_thread()
    handlers = {number: signal.signal(number, note) for number in heeded if on_main}
    try:
        with suppress(Stopped), watching(stop=lambda: interrupted):
            yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, signal.SIG_IGN if interrupted else handler)
    if interrupted:
        raise KeyboardInterrupt


@contextmanager
def interrupts_blocked() -> Iterator[None]:
    """Hold both signals back. A process that is started meanwhile is born with them blocked."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
