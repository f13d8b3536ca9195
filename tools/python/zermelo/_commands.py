"""The library's operations, as functions.

Each runs without the GIL. At Ctrl-C, one in the main thread saves any checkpoint, and raises KeyboardInterrupt.
"""

from __future__ import annotations

import atexit
import contextlib
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from typing import Any, Literal, TypeAlias, overload

from . import _core, _keywords
from ._game import Game, Rules, add_own_game
from ._keywords import File, Moves, Plugins, Positions, Unpack, plugins_of, with_keywords
from ._position import Position
from ._reports import Analysis, Count, GameCheck, Solution, Stopped, Verification
from ._table import Table, add_plugins_of

AnyGame: TypeAlias = "File | Position | Game"

atexit.register(_core.end_calls)
os.register_at_fork(after_in_child=_core.forget_calls)


@with_keywords
def solve(game: AnyGame, **options: Unpack[_keywords.SolveKeywords]) -> Solution:
    """Who wins, and a line of best play. After a limit, what is proved so far."""
    plugins = _add_game(game, options)
    if options.get("checkpoint") is None:
        return Solution(*_core.solve(options), plugins)._for(plugins)
    with _exit_at_sigterm():
        return Solution(*_core.solve(options), plugins)._for(plugins)


@with_keywords
def analyze(game: AnyGame, **options: Unpack[_keywords.AnalyzeKeywords]) -> Analysis:
    """Every legal move's result; or with `review`, the mistakes among `moves`."""
    plugins = _add_game(game, options)
    return Analysis(*_core.analyze(options), plugins)._for(plugins)


@with_keywords
def solve_many(
    game: File | Game, positions: Positions, **options: Unpack[_keywords.SolveManyKeywords]
) -> list[Solution]:
    """Solves each position, on all cores. One is a board, a Position, or a list of moves in a string.

    `positions` may also be the Path of a batch, or with `column` the lines of one.
    """
    plugins = _add_game(game, options)
    listed = _listed(positions, game, plugins)
    return _core.solve_many(listed, lambda fields, page: Solution(fields, page, plugins)._for(plugins), options)


@with_keywords
def analyze_many(
    game: File | Game, positions: Positions, **options: Unpack[_keywords.AnalyzeManyKeywords]
) -> list[Analysis]:
    """Analyses each position, as `solve_many` solves it."""
    plugins = _add_game(game, options)
    listed = _listed(positions, game, plugins)
    return _core.analyze_many(listed, lambda fields, page: Analysis(fields, page, plugins)._for(plugins), options)


# The overloads name only the argument that decides the type, which mypy takes for an overlap.
@overload
def lines(game: AnyGame, *, count: Literal[True], **options: Any) -> int: ...  # type: ignore[misc]
@overload
def lines(game: AnyGame, *, index: int, **options: Any) -> list[str]: ...  # type: ignore[misc]
@overload
def lines(game: AnyGame, *, rank: Moves, **options: Any) -> int: ...  # type: ignore[misc]
@overload
def lines(game: AnyGame, **options: Any) -> Iterator[list[str]]: ...


@with_keywords
def lines(game: AnyGame, **options: Any) -> Iterator[list[str]] | list[str] | int:
    """The complete games that a policy allows, made as they are read. Raises Stopped at a limit.

    With `count`, only their number; with `index`, only that game; with `rank`, only the index of that game.
    """
    plugins = _add_game(game, options)
    own: Any = plugins.moves_of if isinstance(plugins, Rules) else list
    if not options.get("count") and options.get("index") is None and options.get("rank") is None:
        return (own(line) for line in _games(_core.Lines(options)))
    fields = _finished(_core.lines(options)[0])
    return own(fields["line"]) if options.get("index") is not None else int(fields.get("count") or fields["index"])


@overload
def count(game: AnyGame, *, perft: int, **options: Any) -> int: ...  # type: ignore[misc]
@overload
def count(game: AnyGame, **options: Any) -> Count: ...


@with_keywords
def count(game: AnyGame, **options: Any) -> Count | int:
    """The positions and the games; or with `perft`, the move sequences of so many plies. Raises Stopped at a limit."""
    plugins = _add_game(game, options)
    fields, page = _core.count(options)
    return int(fields["perft"]) if "perft" in _finished(fields) else Count(fields, page)._for(plugins)


@with_keywords
def tabulate(game: AnyGame, **options: Unpack[_keywords.TabulateKeywords]) -> Table:
    """Solves every position. Without `out`, the table's file goes away with it. Raises Stopped at a limit."""
    plugins = _add_game(game, options)
    folder = None if options.get("out") is not None else tempfile.TemporaryDirectory(prefix="zermelo-")
    if folder is not None:
        options["out"] = os.path.join(folder.name, "table")
    fields, page = _core.tabulate(options)
    return Table._just_made(_finished(fields), page, {"memory": options.get("memory"), "plugin": plugins}, folder)


@with_keywords
def check_game(game: AnyGame, **options: Unpack[_keywords.CheckGameKeywords]) -> GameCheck:
    """Tests a game against what the solvers rely on. Each fault comes with the moves that lead to it."""
    plugins = add_own_game(game, options, True) if isinstance(game, Game) else _add_game(game, options)
    return GameCheck(*_core.check_game(options))._for(plugins)


@with_keywords
def verify(file: File, **options: Unpack[_keywords.VerifyKeywords]) -> Verification:
    """Checks a proof or a table. With `moves`, it also gives the file's reply to them."""
    add_plugins_of(file, options)
    if isinstance(game := options.get("game"), Game):
        add_own_game(game, options)
    return Verification(*_core.verify(file, options))._for(plugins_of(options))


def _add_game(game: AnyGame, options: Any) -> Plugins:
    """Returns what it may need."""
    if isinstance(game, Game):
        return add_own_game(game, options)
    if isinstance(game, type) and issubclass(game, Game):
        raise TypeError(f"the game must be an object, and not a class. Give {game.__name__}().")
    add_plugins_of(options.get("table"), options)
    plugins = plugins_of(options)
    if not isinstance(game, Position):
        options["game"] = game
        return plugins
    for name in ("position", "position_file", "to_move", "last_move", "marks", "cell_order"):
        if options.get(name) is not None:
            raise ValueError(f"a Position and {name} cannot be used together. Give one of them.")
    plugins = game._plugins + (plugins if isinstance(plugins, list) else [])
    options.update(game=game.game, position=game.position, to_move=game.to_move, plugin=plugins)
    return plugins


def _listed(positions: Any, game: Any, plugins: Plugins) -> list[Any] | os.PathLike[str]:
    if isinstance(plugins, Rules):
        return [plugins.position_of(state) for state in positions]
    if isinstance(game, Position):
        raise TypeError("the game of many positions cannot be a Position. Give its attribute game.")
    if isinstance(positions, (str, bytes)):
        raise TypeError("positions cannot be one string. Give a list of them, or the Path of a batch.")
    if isinstance(positions, os.PathLike):
        return positions
    listed = list(positions.tolist() if hasattr(positions, "tolist") else positions)
    for spec in {one.game for one in listed if isinstance(one, Position)}:
        # A rule file's spec is its path, which has many spellings.
        if os.path.abspath(spec) != os.path.abspath(Position(game, plugin=plugins).game):
            raise ValueError(f"a Position of {spec} is among the positions of {game}.")
    return listed


def _finished(fields: dict[str, Any]) -> dict[str, Any]:
    if fields["stopped"]:
        raise Stopped(fields["stopped"])
    return fields


def _games(cursor: _core.Lines) -> Iterator[list[str]]:
    while isinstance(line := cursor.next(), list):
        yield line
    _finished({"stopped": line})


@contextlib.contextmanager
def _exit_at_sigterm() -> Iterator[None]:
    """Python would die of it at once, with no time to save."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
