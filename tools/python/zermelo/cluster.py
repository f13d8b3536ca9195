"""Solves a position on a Dask cluster: python3 -m zermelo.cluster --help"""

from __future__ import annotations

import contextlib
import logging
import os
import sys
from typing import TYPE_CHECKING

from . import _core

if TYPE_CHECKING:
    from ._dask import Transport


def _main(words: list[str]) -> int:
    # The driver names each failure in a sentence. Dask would add a traceback for every task that it has ended.
    logging.disable()
    with contextlib.ExitStack() as stack:

        def connect(configuration: str, scheduler: str | None, local_workers: int) -> Transport:
            # Only now, so that bad input is refused at once.
            try:
                from ._dask import Transport, local_scheduler
            except ModuleNotFoundError as error:
                raise ValueError(f"a cluster needs Dask ({error}). Install its package distributed.") from None
            if scheduler is None:
                scheduler = stack.enter_context(local_scheduler(local_workers))
            transport = stack.enter_context(contextlib.closing(Transport(configuration, scheduler)))
            transport.start()
            return transport

        exit_code = _core.drive_cluster([os.fsencode(word) for word in words], connect)
    return exit_code


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
