"""A Dask cluster as an executor, with each way in which it can fail put in one sentence."""

import asyncio
import logging
import pickle
import pkgutil
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from deduce import LimitReached, console
from deduce.limits import checkpoint
from minesweeper.extras import MissingExtra

try:
    from distributed import Client, KilledWorker
    from distributed.versions import VersionMismatchWarning
except ImportError:
    raise MissingExtra("--scheduler", "dask") from None

CONNECT_SECONDS = 5.0
ANSWER_SECONDS = 30.0
NO_WORKER_SECONDS = 5.0  # time for Dask to restart a worker that has crashed
_POLL_SECONDS = 0.25
_CLOSE_SECONDS = 2.0


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Waits for a first worker. A fault of the cluster is an OSError, here or from a future."""
    with _dask_silenced(), _Cluster(address) as executor:
        while not executor.ready.wait(0.1):
            checkpoint()
            if executor.fault:
                raise OSError(executor.fault)
        yield executor


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Dask and Tornado log a traceback for every task that a fault touches."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            yield
    finally:
        logging.disable(before)


class _Cluster(Executor):
    """The client lives on a thread of its own, as any call to a dead scheduler may block."""

    def __init__(self, address: str) -> None:
        self.ready, self.fault = threading.Event(), ""
        self._address = address
        self._silent = f"the Dask scheduler at {address} has stopped answering"
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop, self._finished = self._runner.get_loop(), asyncio.Event()
        # Only the first task that fails is heard, and asyncio would report the rest at exit.
        self._loop.set_exception_handler(lambda *_: None)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        task = self._result(partial(fn, *args, **kwargs))
        return asyncio.run_coroutine_threadsafe(task, self._loop)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._loop.call_soon_threadsafe(self._finished.set)
        self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        with self._runner:
            self._runner.run(self._serve())

    async def _serve(self) -> None:
        self._watch = asyncio.create_task(self._note_fault())
        await self._finished.wait()
        self._watch.cancel()
        with suppress(Exception):  # the client may never have connected
            await self._client.close()

    async def _result(self, work: Callable[[], Any]) -> Any:
        task = asyncio.create_task(self._on_worker(work))
        await asyncio.wait([task, self._watch], return_when=asyncio.FIRST_COMPLETED)
        if self.fault:
            raise OSError(self.fault)
        return task.result()

    async def _on_worker(self, work: Callable[[], Any]) -> Any:
        try:
            # A worker that cannot unpickle a task crashes. Unpickled inside one, it reports why.
            return await self._client.submit(
                lambda pickled: pickle.loads(pickled)(), pickle.dumps(work), pure=False
            )
        except (LimitReached, MemoryError):
            raise
        except ImportError as error:
            raise OSError(_lacks_package("a Dask worker", error)) from error
        except KilledWorker as error:
            raise OSError("the same games have crashed several Dask workers") from error
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise OSError(self._silent) from error
            raise OSError(
                f"Dask failed with {error!r}; has every machine the same versions?"
            ) from error

    async def _note_fault(self) -> None:
        self.fault = await self._first_fault()

    async def _first_fault(self) -> str:
        try:
            self._client = Client(
                self._address, timeout=CONNECT_SECONDS, set_as_default=False, asynchronous=True
            )
            await self._client
        except Exception:
            return f"cannot reach a Dask scheduler at {self._address}; is `dask scheduler` running?"
        try:
            check = self._client.run_on_scheduler(pkgutil.resolve_name, "minesweeper.bot:__name__")
            await asyncio.wait_for(check, ANSWER_SECONDS)
            await self._until_workers_are_lost()
        except ImportError as error:
            return _lacks_package("the Dask scheduler", error)
        except Exception:
            return self._silent
        return f"the Dask cluster at {self._address} has lost its last worker"

    async def _until_workers_are_lost(self) -> None:
        if not await self._has_workers():
            console.complain("minesweeper", f"waiting for a worker: dask worker {self._address}")
            while not await self._has_workers():
                await asyncio.sleep(_POLL_SECONDS)
        self.ready.set()
        last_seen = time.monotonic()
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if await self._has_workers():
                last_seen = time.monotonic()
            elif time.monotonic() > last_seen + NO_WORKER_SECONDS:
                return

    async def _has_workers(self) -> bool:
        return bool(await asyncio.wait_for(self._client.nthreads(), ANSWER_SECONDS))


def _lacks_package(part: str, error: ImportError) -> str:
    return f"{part} cannot import the bot ({error}); install minesweeper-deduce there"
