"""The command line's commands, as functions.

Each runs without the GIL. At Ctrl-C, one in the main thread saves any checkpoint, and raises KeyboardInterrupt.
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, overload

from ._call import Call, exit_at_sigterm
from ._options import File, Files, Move, Moves, Options, encode, options_of
from ._position import Position
from ._reports import Analysis, Count, Solution, Stopped, Verdict


def solve(
    game: File | Position,
    *,
    position: str | None = None,
    position_file: File | None = None,
    moves: Moves | None = None,
    to_move: str | None = None,
    last_move: Move | None = None,
    notation: str | None = None,
    goal: str | None = None,
    proof: File | None = None,
    checkpoint: File | None = None,
    checkpoint_every: str | float | None = None,
    solver: str | None = None,
    threads: int | None = None,
    without: str | Iterable[str] | None = None,
    weights: File | None = None,
    memory: str | int | None = None,
    time_limit: str | float | None = None,
    node_limit: int | None = None,
    plugin: Files | None = None,
) -> Solution:
    """Who wins, and a line of best play. After a limit, what is proved so far."""
    options = _read(locals())
    with contextlib.nullcontext() if checkpoint is None else exit_at_sigterm():
        return Solution(*_report("solve", options), options)


def analyze(
    game: File | Position,
    *,
    position: str | None = None,
    position_file: File | None = None,
    moves: Moves | None = None,
    to_move: str | None = None,
    last_move: Move | None = None,
    notation: str | None = None,
    goal: str | None = None,
    review: bool = False,
    evaluate: bool = False,
    solver: str | None = None,
    threads: int | None = None,
    without: str | Iterable[str] | None = None,
    weights: File | None = None,
    memory: str | int | None = None,
    time_limit: str | float | None = None,
    node_limit: int | None = None,
    plugin: Files | None = None,
) -> Analysis:
    """Every legal move's result; or with `review`, the mistakes among `moves`."""
    options = _read(locals())
    return Analysis(*_report("analyze", options), options)


# The overloads name only the argument that decides the type, which mypy takes for an overlap.
@overload
def lines(game: File | Position, *, count: Literal[True], **options: Any) -> int: ...  # type: ignore[misc]
@overload
def lines(game: File | Position, *, index: int, **options: Any) -> list[str]: ...  # type: ignore[misc]
@overload
def lines(game: File | Position, *, rank: Moves, **options: Any) -> int: ...  # type: ignore[misc]
@overload
def lines(game: File | Position, **options: Any) -> Iterator[list[str]]: ...


def lines(  # type: ignore[misc]
    game: File | Position,
    *,
    position: str | None = None,
    position_file: File | None = None,
    moves: Moves | None = None,
    to_move: str | None = None,
    last_move: Move | None = None,
    notation: str | None = None,
    policy: str | None = None,
    up_to_symmetry: bool = False,
    count: bool = False,
    index: int | None = None,
    rank: Moves | None = None,
    solver: str | None = None,
    threads: int | None = None,
    without: str | Iterable[str] | None = None,
    weights: File | None = None,
    memory: str | int | None = None,
    time_limit: str | float | None = None,
    node_limit: int | None = None,
    plugin: Files | None = None,
) -> Iterator[list[str]] | list[str] | int:
    """The complete games that a policy allows, made as they are read. Raises Stopped at a limit.

    With `count`, only their number; with `index`, only that game; with `rank`, only the index of that game.
    """
    options = _read(locals())
    if not count and index is None and rank is None:
        call = Call("lines", options)
        return _games(call, call.take())
    fields = _finished(_report("lines", options)[0])
    return list(fields["line"]) if index is not None else int(fields["count" if count else "index"])


@overload
def count(game: File | Position, *, perft: int, **options: Any) -> int: ...  # type: ignore[misc]
@overload
def count(game: File | Position, **options: Any) -> Count: ...


def count(  # type: ignore[misc]
    game: File | Position,
    *,
    position: str | None = None,
    position_file: File | None = None,
    moves: Moves | None = None,
    to_move: str | None = None,
    last_move: Move | None = None,
    notation: str | None = None,
    perft: int | None = None,
    memory: str | int | None = None,
    time_limit: str | float | None = None,
    node_limit: int | None = None,
    plugin: Files | None = None,
) -> Count | int:
    """The positions and the games; or with `perft`, the move sequences of so many plies. Raises Stopped at a limit."""
    fields, text = _report("count", _read(locals()))
    _finished(fields)
    return Count(fields, text) if perft is None else int(fields["perft"])


def verify(
    file: File,
    *,
    moves: Moves | None = None,
    game: File | None = None,
    memory: str | int | None = None,
    plugin: Files | None = None,
) -> Verdict:
    """Checks a proof. With `moves`, it also gives the proof's reply to them."""
    options = options_of({"moves": moves, "game": game, "memory": memory, "plugin": plugin})
    return Verdict(*_report("verify", options, encode("file", file)))


def _read(arguments: Mapping[str, Any]) -> Options:
    start = arguments["game"]
    if not isinstance(start, Position):
        return options_of(arguments)
    for name in ("position", "position_file", "to_move", "last_move"):
        if arguments[name] is not None:
            raise ValueError(f"a Position and {name} cannot be used together. Give one of them.")
    given = options_of({**arguments, "game": None})
    own = start._options()
    return {**own, **given, "plugin": own.get("plugin", []) + given.get("plugin", [])}


def _report(command: str, options: Options, *operands: bytes) -> tuple[dict[str, Any], str]:
    call = Call(command, options, *operands)
    [(fields, text)] = call.take()
    # A file that could not be written is reported after the result.
    call.take()
    return json.loads(fields), text


def _finished(fields: dict[str, Any]) -> dict[str, Any]:
    if fields.get("stopped"):
        raise Stopped(fields["stopped"])
    return fields


def _games(call: Call, reports: list[tuple[str, str]]) -> Iterator[list[str]]:
    while reports:
        for fields, _ in reports:
            yield _finished(json.loads(fields))["line"]
        reports = call.take()
