"""Solves two-player games, and proves it.

>>> import zermelo
>>> zermelo.solve("torus3", solver="pns").result
'X'

Functions, arguments and results have the names of the command line's commands, options and JSON fields. Bad input
raises ValueError.
"""

from ._commands import analyze, analyze_many, check_game, count, lines, solve, solve_many, tabulate, verify
from ._core import version as _version
from ._game import Game
from ._position import Position
from ._reports import (
    Analysis, Count, Export, GameCheck, GameFault, MoveValue, ReviewedMove, Solution, Stopped, Verdict, Verification
)
from ._table import Table, TableValue, export

__version__: str = _version

__all__ = [
    "Analysis",
    "Count",
    "Export",
    "Game",
    "GameCheck",
    "GameFault",
    "MoveValue",
    "Position",
    "ReviewedMove",
    "Solution",
    "Stopped",
    "Table",
    "TableValue",
    "Verdict",
    "Verification",
    "analyze",
    "analyze_many",
    "check_game",
    "count",
    "export",
    "lines",
    "solve",
    "solve_many",
    "tabulate",
    "verify",
]
