"""Waiting for a command, and ending it with Python."""

import atexit
import contextlib
import os
import select
import signal
import sys
import threading
import warnings
import weakref
from collections.abc import Iterator

from . import _core
from ._options import Options

# A signal that reaches another thread does not end a wait.
_WAIT_MILLISECONDS = 50


class Call:
    def __init__(self, command: str, options: Options, *operands: bytes) -> None:
        self._call = _core.Call(command, options, list(operands))
        self._is_stopped = False
        _running.add(self)

    def take(self) -> list[tuple[str, str]]:
        """The next reports, as JSON and as text: none only at the end."""
        if self not in _running:
            raise RuntimeError("a forked process cannot go on with a call of its parent. Call again.")
        try:
            reports = self._wait()
        except BaseException:
            self.stop()
            raise
        if self._is_stopped:
            sys.exit()
        return reports

    def stop(self) -> None:
        """Returns when any checkpoint is saved."""
        self._is_stopped = True
        self._call.stop()
        try:
            while self._wait():
                pass
        except ValueError as error:
            warnings.warn(str(error), RuntimeWarning)

    def _wait(self) -> list[tuple[str, str]]:
        bell = select.poll()
        bell.register(self._call, select.POLLIN)
        while (reports := self._call.take()) == []:
            bell.poll(_WAIT_MILLISECONDS)
        return reports or []


_running: weakref.WeakSet[Call] = weakref.WeakSet()
os.register_at_fork(after_in_child=_running.clear)


@atexit.register
def _stop_all() -> None:
    """Those of daemon threads, and iterators that were not read to their end."""
    for call in list(_running):
        call.stop()


@contextlib.contextmanager
def exit_at_sigterm() -> Iterator[None]:
    """Python would die of it at once, with no time to save."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
