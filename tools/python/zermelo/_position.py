"""A position, for stepping through a game."""

from __future__ import annotations

import copy
import json
import os
from collections.abc import Mapping
from typing import Any

from . import _core, _drawing
from ._options import File, Files, Move, Moves, Options, encode, options_of


class Position:
    """A position of a game. `play` returns another.

    >>> Position("plane3").play("b2").legal_moves
    ['0', '1', '2', '3', '5', '6', '7', '8']
    """

    game: str
    position: str
    to_move: str
    legal_moves: list[str]
    result: str | None
    """The winner or "draw" once the game is over, and None until then."""
    winning_line: list[str]

    def __init__(
        self,
        game: File,
        *,
        position: str | None = None,
        position_file: File | None = None,
        moves: Moves | None = None,
        to_move: str | None = None,
        last_move: Move | None = None,
        notation: str | None = None,
        plugin: Files | None = None,
    ) -> None:
        options = options_of({name: value for name, value in locals().items() if name != "self"})
        self._show(_core.Board(options))
        self._plugins = [os.path.abspath(file) for file in options.get("plugin", [])]
        self._notation = None if notation is None else encode("notation", notation)

    def play(self, move: Move) -> Position:
        """The position after one of `legal_moves`, which may also be in the notation that was given."""
        text = encode("move", move).strip()
        after = copy.copy(self)
        after._show(self._board.play(text, None if os.fsdecode(text) in self.legal_moves else self._notation))
        return after

    def _show(self, board: _core.Board) -> None:
        self._board = board
        vars(self).update(json.loads(board.facts()))

    def _options(self) -> Options:
        return options_of(
            {"game": self.game, "position": self.position, "to_move": self.to_move, "plugin": self._plugins}
        )

    def _svg(self, notes: Mapping[str, str]) -> str | None:
        scene = json.loads(self._board.scene())
        return _drawing.draw(scene, notes, title=self.position) if scene else None

    def __copy__(self) -> Position:
        twin = object.__new__(Position)
        vars(twin).update(vars(self))
        return twin

    def __getstate__(self) -> tuple[Options, bytes | None]:
        return self._options(), self._notation

    def __setstate__(self, state: tuple[Options, bytes | None]) -> None:
        options, self._notation = state
        self._show(_core.Board(options))
        self._plugins = options.get("plugin", [])

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Position) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"Position({self.game!r}, position={self.position!r}, to_move={self.to_move!r})"

    def __str__(self) -> str:
        return self._board.draw().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self._svg({})

    def _repr_html_(self) -> str:
        return self._repr_svg_() or _drawing.preformatted(str(self))
