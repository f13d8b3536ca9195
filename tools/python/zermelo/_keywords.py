"""A function's keywords are the options of its operation, and are described there. Only their types are here."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypedDict, TypeVar

from . import _core
from ._game import Game, Rules

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    # Python 3.10 lacks it, and only annotations name it.
    Unpack = list

File: TypeAlias = "str | os.PathLike[str]"
Files: TypeAlias = "File | Iterable[File | bytes] | Rules"
Move: TypeAlias = "str | SupportsIndex"
Moves: TypeAlias = "str | Iterable[Any]"
# What a game needs beside its spec: the files of plugins, or its rules if it is in Python.
Plugins: TypeAlias = "list[bytes] | Rules"
Positions: TypeAlias = "Iterable[Any] | os.PathLike[str]"

_Function = TypeVar("_Function", bound=Callable[..., Any])


class GameKeywords(TypedDict, total=False):
    to_move: str | None
    notation: str | None
    marks: str | Iterable[str | int] | None
    cell_order: str | None
    plugin: Files | None


class PositionKeywords(GameKeywords, total=False):
    position: Any
    position_file: File | None
    moves: Moves | None
    last_move: Move | None


class SearchKeywords(TypedDict, total=False):
    goal: str | None
    table: File | None
    solver: str | None
    threads: int | None
    without: str | Iterable[str] | None
    weights: File | None
    memory: str | int | None
    time_limit: str | float | None
    node_limit: int | None


class SolveManyKeywords(GameKeywords, SearchKeywords, total=False):
    column: str | int | None
    within: int | None


class AnalyzeManyKeywords(GameKeywords, SearchKeywords, total=False):
    column: str | int | None
    evaluate: bool


class SolveKeywords(PositionKeywords, SearchKeywords, total=False):
    within: int | None
    proof: File | None
    trust_hooks: bool
    checkpoint: File | None
    checkpoint_every: str | float | None


class AnalyzeKeywords(PositionKeywords, SearchKeywords, total=False):
    review: bool
    evaluate: bool


class TabulateKeywords(PositionKeywords, total=False):
    out: File | None
    threads: int | None
    without: str | Iterable[str] | None
    memory: str | int | None
    time_limit: str | float | None
    node_limit: int | None


class CheckGameKeywords(PositionKeywords, total=False):
    positions: int | None
    time_limit: str | float | None


class ExportKeywords(TypedDict, total=False):
    out: File
    up_to_symmetry: bool
    sample: int | None
    seed: int | None
    memory: str | int | None
    plugin: Files | None


class VerifyKeywords(TypedDict, total=False):
    moves: Moves | None
    notation: str | None
    game: File | Game | None
    memory: str | int | None
    plugin: Files | None


def with_keywords(function: _Function) -> _Function:
    """Shows what `**options` stands for, in the function's signature and in its help."""
    signature = inspect.signature(function)
    parameters = {name: one for name, one in signature.parameters.items() if one.kind != one.VAR_KEYWORD}
    lines = [inspect.getdoc(function) or "", "", "Keywords:"]
    for name, is_flag, explained in _core.keywords[function.__qualname__.split(".")[0]]:
        if name not in parameters:
            default = False if is_flag else None
            parameters[name] = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
            lines.append(f"    {name}: {explained}")
    function.__doc__ = "\n".join(lines)
    vars(function)["__signature__"] = signature.replace(parameters=list(parameters.values()))
    return function


def plugins_of(options: Any) -> Plugins:
    """The files of the keyword `plugin`, by paths that hold in any folder. The keyword is left as a list."""
    files = options.get("plugin")
    if isinstance(files, Rules):
        return files
    if files is None:
        return []
    is_one = isinstance(files, (str, bytes)) or not isinstance(files, Iterable)
    options["plugin"] = [files] if is_one else list(files)
    return [os.path.abspath(_core.word_of("plugin", file)) for file in options["plugin"]]
