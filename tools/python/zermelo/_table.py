"""A table of every position."""

from __future__ import annotations

import os
import tempfile
from typing import Any

from . import _core, _keywords
from ._game import Game, Rules
from ._keywords import File, Files, Unpack, plugins_of, with_keywords
from ._position import Position
from ._reports import Export, Value


class TableValue(Value):
    """What a table says about one position."""

    game: str
    position: str
    to_move: str
    best_moves: list[str]
    """Those that keep the result and its plies."""
    best_move_names: list[str]


class Table(Value):
    """The result and the distance of every position that follows from one. Its attributes describe that start.

    Index it by a board, a list of moves in a string, or a Position; or in a game in Python, by a state. It is also a
    path, for the keyword `table`.
    """

    game: str
    position: str
    to_move: str
    positions: int
    positions_up_to_symmetry: int
    symmetries_known: bool
    outcomes: dict[str, int]
    """The positions, by their result."""
    longest: int
    """The most plies that any win takes."""
    table: str
    bytes: int
    stopped: None
    threads: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    """With `threads` and `nodes`, only of a table that `tabulate` has just made."""

    def __init__(
        self, file: File, *, memory: str | int | None = None, plugin: Files | None = None, game: Game | None = None
    ) -> None:
        """Opens the file of a table. That of a game in Python needs its `game`."""
        self._open_file(file, {"memory": memory, "plugin": plugin if game is None else Rules(game)}, None)
        super().__init__(self._open.facts())
        self._for(self._options["plugin"])

    @classmethod
    def _just_made(
        cls, fields: dict[str, Any], page: object, options: Any, folder: tempfile.TemporaryDirectory[str] | None
    ) -> Table:
        table = cls.__new__(cls)
        table._open_file(fields["table"], options, folder)
        Value.__init__(table, fields, page)
        return table._for(options["plugin"])

    def _open_file(self, file: File, options: Any, folder: tempfile.TemporaryDirectory[str] | None) -> None:
        self._path = os.path.abspath(_core.word_of("file", file))
        self._options: Any = {**options, "plugin": plugins_of(options)}
        self._open = _core.Table(file, self._options)
        self._folder = folder

    def __fspath__(self) -> str:
        return os.fsdecode(self._path)

    def __len__(self) -> int:
        return self.positions

    def __getitem__(self, position: Any) -> TableValue:
        """Raises KeyError if it does not follow from the table's start, and ValueError if it is no position."""
        if isinstance(position, Position) and os.path.basename(position.game) != os.path.basename(self.game):
            raise ValueError(f"a Position of {position.game} is not in a table of {self.game}.")
        plugins = self._options["plugin"]
        fields = self._open.look_up(plugins.position_of(position) if isinstance(plugins, Rules) else position)
        if fields is None:
            raise KeyError(position)
        return TableValue(fields)._for(plugins)

    def __contains__(self, position: Any) -> bool:
        try:
            self[position]
        except KeyError:
            return False
        return True

    # Otherwise Python would take the numbers 0, 1, 2 and so on for its keys.
    __iter__ = None

    def __reduce__(self) -> tuple[Any, ...]:
        if self._folder is not None:
            raise TypeError("a table can be pickled only if it has a file. Give tabulate the keyword out.")
        if isinstance(rules := self._options["plugin"], Rules):
            return _reopened, (self._path, {"memory": self._options["memory"], "game": rules.game})
        return _reopened, (self._path, self._options)

    def arrays(
        self, *, up_to_symmetry: bool = False, sample: int | None = None, seed: int | None = None
    ) -> dict[str, Any]:
        """The numpy arrays that `export` writes, by their names."""
        import numpy

        with tempfile.TemporaryDirectory(prefix="zermelo-") as folder:
            file = os.path.join(folder, "rows.npz")
            export(self, out=file, up_to_symmetry=up_to_symmetry, sample=sample, seed=seed, **self._options)
            with numpy.load(file) as arrays:
                return dict(arrays)


def add_plugins_of(table: object, options: Any) -> None:
    """A Table remembers its plugins, so that a call which names none gets those."""
    if isinstance(table, Table) and options.get("plugin") is None:
        options["plugin"] = table._options["plugin"]


def _reopened(file: File, options: Any) -> Table:
    return Table(file, **options)


@with_keywords
def export(file: File, **options: Unpack[_keywords.ExportKeywords]) -> Export:
    """Writes a table's positions to `out`: as CSV, or as numpy's arrays if it ends in .npz."""
    add_plugins_of(file, options)
    return Export(*_core.export(file, options))
