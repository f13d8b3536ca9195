"""What runs on a Dask worker. A worker serves one search at a time."""

import asyncio
import threading
import types
from dataclasses import dataclass, field

from distributed import Worker

import zermelo

from . import _core


class Refused(Exception):
    """This worker cannot serve that driver."""


@dataclass(frozen=True)
class Configuration:
    version: str
    text: str


@dataclass
class _Post:
    """What a worker keeps between jobs."""

    configuration: Configuration | None = None
    searcher: _core.Worker | None = None
    flags: dict[str, _core.Flag] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


def _post_of(worker: Worker) -> _Post:
    post: _Post = vars(worker).setdefault("zermelo", _Post())
    return post


def _searcher_for(configuration: Configuration, worker: Worker) -> _core.Worker:
    if configuration.version != zermelo.__version__:
        raise Refused(
            f"it has version {zermelo.__version__}, and the driver has {configuration.version}. "
            "Install the same on both."
        )
    post = _post_of(worker)
    with post.lock:
        if post.searcher is None or post.configuration != configuration:
            dismiss(worker)
            try:
                post.searcher = _core.Worker(configuration.text, worker.state.nthreads)
            except ValueError as error:
                raise Refused(str(error)) from None
            post.configuration = configuration
        return post.searcher


def greet(configuration: Configuration, dask_worker: Worker) -> str | None:
    """Ends any job that a killed driver or a lost connection has left. Returns any reason to refuse this worker."""
    for flag in list(_post_of(dask_worker).flags.values()):
        flag.set()
    try:
        _searcher_for(configuration, dask_worker)
    except Refused as refusal:
        return str(refusal)
    dask_worker.handlers["zermelo_run"] = types.MethodType(_run, dask_worker)
    dask_worker.handlers["zermelo_cancel"] = types.MethodType(_cancel, dask_worker)
    return None


async def _run(worker: Worker, name: str, job: str, version: str, text: str) -> tuple[str, bytes] | str | None:
    """The result and the steps of any proof; or else an error's message; or nothing, if it has to be greeted again."""

    def work() -> tuple[str, bytes]:
        searcher = _searcher_for(Configuration(version, text), worker)
        return searcher.run(job, _post_of(worker).flags.setdefault(name, _core.Flag()))

    try:
        result = asyncio.get_running_loop().run_in_executor(worker.executor, work)
    except RuntimeError:  # The worker is closing.
        return None
    try:
        return await result
    except Refused:
        return None
    except ValueError as error:
        return str(error)
    finally:
        _post_of(worker).flags.pop(name, None)


def _cancel(worker: Worker, name: str) -> None:
    """The job may not have begun yet."""
    _post_of(worker).flags.setdefault(name, _core.Flag()).set()


def dismiss(dask_worker: Worker) -> None:
    """Ends all jobs, and frees the table."""
    post = _post_of(dask_worker)
    flags, post.flags = post.flags, {}
    for flag in list(flags.values()):
        flag.set()
    post.searcher = None
