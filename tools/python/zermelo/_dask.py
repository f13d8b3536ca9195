"""The driver's side of Dask."""

from __future__ import annotations

import asyncio
import collections
import concurrent.futures
import contextlib
import json
import logging
import multiprocessing.resource_tracker
import os
import queue
import resource
import signal
import sys
import tempfile
import uuid
from collections.abc import Coroutine, Iterator
from typing import Any, TypeAlias

import dask
from distributed import Client, LocalCluster
from distributed.comm import get_address_host_port

import zermelo

from . import _worker

Reply: TypeAlias = tuple[int, str, bytes]

_CONNECT_SECONDS = 10
_GREETING_SECONDS = 5
_REACH_SECONDS = 10
_MOST_CONNECTIONS = 1 << 16
_ROLL_CALL_SECONDS = 0.5
_WAIT_SECONDS = 0.05
_MOST_LOSSES = 4
_WORKERS_KILLED = "one job has ended several workers in turn. Perhaps --memory is too high."
_SCHEDULER_LOST = "the scheduler is gone. With --journal, the same command goes on from here."


@contextlib.contextmanager
def local_scheduler(workers: int) -> Iterator[str]:
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="zermelo-"))
        # The profiler would only take time from the search.
        settings = {"temporary-directory": folder, "distributed.worker.profile.enabled": False}
        stack.enter_context(dask.config.set(settings))
        with _children_deaf_to_ctrl_c():
            # Without the two addresses, Dask listens on every interface.
            cluster = LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                worker_dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                memory_limit=0,
                silence_logs=logging.ERROR,
            )
        yield stack.enter_context(cluster).scheduler_address


@contextlib.contextmanager
def _children_deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches all of a terminal's processes, but it is for the driver to end the workers."""
    # Started later, it would undo the mask.
    multiprocessing.resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class Transport:
    """Takes the jobs of the driver in C++. Its coroutines run on the client's own thread, so no call blocks on them.

    A job is a remote call and not a task. The driver has chosen its worker already, and a task would cost it and the
    scheduler several times as much, which limits how many workers they can keep busy.
    """

    def __init__(self, configuration: str, scheduler: str) -> None:
        self._configuration = _worker.Configuration(zermelo.__version__, configuration)
        self._name = f"zermelo-{uuid.uuid4().hex}"
        self._replies: queue.SimpleQueue[Reply | Exception] = queue.SimpleQueue()
        self._calls: dict[int, tuple[str, asyncio.Future[Any]]] = {}
        self._losses: collections.Counter[int | str] = collections.Counter()
        self._accepted: list[str] = []
        self._unreachable: set[str] = set()
        self._refused: set[str] = set()
        self._being_greeted: set[str] = set()
        self._has_had_workers = False
        self._is_waiting = False
        self._tasks: set[concurrent.futures.Future[None]] = set()
        # Each running job holds a connection.
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        try:
            # A Client that is given a malformed address takes long to give up.
            get_address_host_port(scheduler)
            self._client = Client(
                scheduler, timeout=_CONNECT_SECONDS, set_as_default=False, connection_limit=_MOST_CONNECTIONS
            )
        except (OSError, ValueError) as error:
            raise ValueError(f"cannot reach a Dask scheduler at {scheduler!r}: {error}") from None

    def start(self) -> None:
        try:
            self._client.sync(self._call_roll)
        except Exception as error:
            raise self._explained(error) from None
        concurrent.futures.wait(list(self._tasks), timeout=_GREETING_SECONDS)
        self._begin(self._keep_calling_roll())

    def close(self) -> None:
        workers = self._accepted  # A cancelled job takes its worker off the list.
        for task in list(self._tasks):
            task.cancel()
        with contextlib.suppress(OSError, asyncio.TimeoutError):
            if workers and self._client.status == "running":
                self._client.sync(self._dismiss, workers, callback_timeout=2)
        with contextlib.suppress(OSError, asyncio.TimeoutError):
            self._client.close()

    def workers(self) -> list[str]:
        return self._accepted

    def submit(self, number: int, job: str, worker: str) -> None:
        self._begin(self._run(number, job, worker))

    def cancel(self, number: int) -> None:
        self._begin(self._cancel(number))

    def collect(self) -> list[Reply]:
        replies: list[Reply] = []
        with contextlib.suppress(queue.Empty):
            while True:
                reply = self._replies.get(block=not replies, timeout=_WAIT_SECONDS)
                if isinstance(reply, Exception):
                    raise reply
                replies.append(reply)
        return replies

    def _explained(self, error: Exception) -> Exception:
        """Without a scheduler, what Dask raises depends on the moment and on its version."""
        is_lost = isinstance(error, OSError) or self._client.status != "running"
        return ValueError(_SCHEDULER_LOST) if is_lost else error

    def _begin(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.run_coroutine_threadsafe(work, self._client.loop.asyncio_loop)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _call(self, worker: str, handler: str, **arguments: str) -> Any:
        """Through the scheduler, if the driver cannot reach the worker itself."""
        if worker not in self._unreachable:
            return await getattr(self._client.rpc(worker), handler)(**arguments)
        return await self._client.scheduler.proxy(msg={"op": handler, **arguments}, worker=worker)

    async def _run(self, number: int, job: str, worker: str) -> None:
        try:
            self._replies.put((number, *await self._result_of(number, job, worker)))
        except Exception as error:
            self._replies.put(self._explained(error))

    async def _result_of(self, number: int, job: str, worker: str) -> tuple[str, bytes]:
        """Empty if the worker goes away, so that the driver gives the job to another."""
        if worker not in self._accepted:
            return "", b""
        name = f"{self._name}-{number}"
        call = asyncio.ensure_future(self._call(worker, "zermelo_run", name=name, job=job, **vars(self._configuration)))
        self._calls[number] = worker, call
        reply = None
        with contextlib.suppress(OSError, asyncio.CancelledError):
            reply = await call
        del self._calls[number]
        if isinstance(reply, str):
            raise ValueError(reply)
        if reply is not None:
            return reply[0], reply[1]
        # If it is still there, it is greeted again.
        self._accepted = [other for other in self._accepted if other != worker]
        fields = json.loads(job)
        subject = fields.get("part", fields["position"])
        self._losses[subject] += 1
        if self._losses[subject] == _MOST_LOSSES:
            raise ValueError(_WORKERS_KILLED)
        return "", b""

    async def _cancel(self, number: int) -> None:
        if number in self._calls:
            with contextlib.suppress(Exception):
                await self._call(self._calls[number][0], "zermelo_cancel", name=f"{self._name}-{number}")

    async def _dismiss(self, workers: list[str]) -> None:
        await self._client.run(_worker.dismiss, workers=workers, on_error="ignore")

    async def _keep_calling_roll(self) -> None:
        try:
            while True:
                await self._call_roll()
                # A scheduler that sees no tasks takes itself to be idle, and may have been told to end then.
                sign_of_life = self._client.submit(int, pure=False)
                await asyncio.sleep(_ROLL_CALL_SECONDS)
                sign_of_life.release()
        except Exception as error:
            self._replies.put(error if isinstance(error, ValueError) else ValueError(_SCHEDULER_LOST))

    async def _call_roll(self) -> None:
        present = set(await self._client.nthreads())
        self._accepted = [worker for worker in self._accepted if worker in present]
        for worker, call in self._calls.values():
            if worker not in present:
                call.cancel()
        self._refused &= present
        self._being_greeted &= present
        for worker in present.difference(self._accepted, self._refused, self._being_greeted):
            self._being_greeted.add(worker)
            self._begin(self._greet(worker))
        if self._accepted or self._being_greeted:
            self._is_waiting = False
        elif self._refused and not self._has_had_workers:
            raise ValueError("every worker was refused.")
        elif not self._is_waiting:
            self._is_waiting = True
            _tell("waiting for a worker to join the scheduler.")

    async def _greet(self, worker: str) -> None:
        """Each on its own, so that one which does not answer holds up no other."""
        try:
            reasons = await self._client.run(_worker.greet, self._configuration, workers=[worker], on_error="return")
            if reasons[worker] is None:
                await self._try_to_reach(worker)
        finally:
            self._being_greeted.discard(worker)
        reason = reasons[worker]
        # One that cannot be reached is greeted again if it is still there.
        if reason is None:
            self._accepted = [*self._accepted, worker]
            self._has_had_workers = True
        elif not isinstance(reason, OSError):
            self._refused.add(worker)
            advice = "" if isinstance(reason, str) else ". Start it with a Python that can import zermelo."
            _tell(f"the worker {worker} is refused: {reason}{advice}")

    async def _try_to_reach(self, worker: str) -> None:
        try:
            await asyncio.wait_for(self._client.rpc(worker).ping(), _REACH_SECONDS)
            self._unreachable.discard(worker)
        except (OSError, asyncio.TimeoutError):
            if not self._unreachable:
                _tell(f"the driver cannot reach the worker {worker}, so jobs go through the scheduler. That is slower.")
            self._unreachable.add(worker)


def _tell(message: str) -> None:
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stderr.fileno(), os.fsencode(f"zermelo: {message}\n"))
