"""What the commands return. Attributes are the fields of the command line's JSON."""

from __future__ import annotations

import copy
import re
from typing import Any, TypeVar

from . import _core, _drawing
from ._game import Rules
from ._keywords import Plugins
from ._position import Position


class Stopped(Exception):
    """A limit ended a count, a list or a table, which have no partial answer."""

    def __init__(self, stopped: str) -> None:
        super().__init__(stopped)
        self.stopped = stopped
        """Which: "time", "nodes" or "memory"."""

    def __str__(self) -> str:
        limit = {"time": "time_limit", "nodes": "node_limit"}.get(self.stopped, self.stopped)
        return f"not finished. Raise {limit} to go further."


_Report = TypeVar("_Report", bound="Report")

# The fields that hold a move, or a list of moves.
_MOVE_FIELDS = ("best_move", "best_moves", "line", "move", "better", "reply", "moves", "other_moves", "cycle")


class Report:
    # The page is no plain value, so it stays out of `vars`.
    __slots__ = ("_text", "__dict__", "__weakref__")

    _fields: dict[str, Any]
    _text: object

    def __init__(self, fields: dict[str, Any], page: object = "") -> None:
        vars(self).update(fields, _fields=fields)
        self._text = page

    def to_dict(self) -> dict[str, Any]:
        """As the command line's JSON has it."""
        return copy.deepcopy(self._fields)

    def _for(self: _Report, plugins: Plugins) -> _Report:
        """For a game in Python, it takes the caller's own states and moves, and lets go of all the others."""
        if not isinstance(plugins, Rules):
            return self
        self._text = self._page()
        for name, value in vars(self).items():
            if isinstance(value, list) and value and isinstance(value[0], Report):
                setattr(self, name, [part._for(plugins) for part in value])
            elif name in _MOVE_FIELDS:
                setattr(self, name, plugins.moves_of(value))
            elif name == "position" and value is not None:
                setattr(self, name, plugins.state_of(value))
        return self

    def _page(self) -> str:
        return self._text if isinstance(self._text, str) else _core.write_page(self._text)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_text": self._page()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({fields})"

    def __str__(self) -> str:
        """As the command line prints it."""
        return self._page().rstrip("\n") or repr(self)


class Value(Report):
    result: str | None = None
    """The winner or "draw", or None while more than one outcome is possible."""
    possible: list[str]
    plies: int | None = None
    score: int | None = None
    """With goal="score": X's final margin, or None while only its `score_bounds` are known."""
    score_bounds: list[int] | None = None


class Solution(Value):
    game: str
    position: str
    to_move: str
    within: int | None = None
    wins: bool | None = None
    """With `within`: whether the side to move wins in so many plies, or None if a limit came first."""
    best_move: str | None = None
    best_move_name: str | None = None
    """As the picture labels it: "b2" where `best_move` is "4"."""
    line: list[str]
    line_names: list[str]
    line_complete: bool
    line_repeats: bool = False
    winning_line: list[str] | None = None
    winning_line_names: list[str] | None = None
    stopped: str | None
    solver: str
    threads: int
    nodes: int
    seconds: float
    proof: str | None = None
    proof_nodes: int | None = None
    proof_bytes: int | None = None
    proof_seconds: float | None = None
    checkpoint: str | None = None
    checkpoint_seconds: float | None = None
    earlier_nodes: int = 0
    columns: dict[str, str] | None = None
    """The other columns of its row in a batch."""
    _plugins: list[bytes] | None

    def __init__(self, fields: dict[str, Any], page: object, plugins: Plugins) -> None:
        vars(self).update(fields, _fields=fields, _plugins=None if isinstance(plugins, Rules) else plugins)
        self._text = page

    def _notes(self) -> dict[str, str]:
        return {self.best_move: "best"} if self.best_move else {}

    def _repr_html_(self) -> str:
        if self._plugins is None:
            return _drawing.preformatted(str(self))
        board = Position(self.game, position=self.position, to_move=self.to_move, plugin=self._plugins)
        picture = board._svg(self._notes())
        # The words follow the game's name and the board as text.
        words = re.search(r"^([XO] to move\. |The game is over|At the start)", str(self), re.MULTILINE)
        if picture is None or words is None:
            return (picture or "") + _drawing.preformatted(str(self))
        return picture + _drawing.preformatted(f"{self.game}\n{str(self)[words.start():]}")


class MoveValue(Value):
    move: str
    move_name: str
    best: bool
    estimate: int | None = None


class ReviewedMove(Report):
    ply: int
    player: str
    move: str
    move_name: str
    before: str | None
    after: str | None
    mistake: bool | None
    better: str | None
    better_name: str | None


class Analysis(Solution):
    moves: list[MoveValue]
    review: list[ReviewedMove]
    """Only with review=True, which leaves `moves` empty."""
    estimate: int | None = None
    """Only with evaluate=True, which proves nothing."""

    def __init__(self, fields: dict[str, Any], page: object, plugins: Plugins) -> None:
        super().__init__(fields, page, plugins)
        self.moves = [MoveValue(move) for move in fields.get("moves", [])]
        self.review = [ReviewedMove(move) for move in fields.get("review", [])]

    def _notes(self) -> dict[str, str]:
        def note(value: MoveValue) -> str:
            if value.score is not None:
                return f"{value.score if self.to_move == 'X' else -value.score:+}{'*' if value.best else ''}"
            letter = {None: "?", "draw": "D", self.to_move: "W"}.get(value.result, "L")
            if letter == "?" and self.to_move not in value.possible:
                letter = "N"
            return f"{letter}{value.plies or ''}{'*' if value.best else ''}"

        return {value.move: note(value) for value in self.moves}


class Count(Report):
    """Its numbers are ints, however large."""

    game: str
    position: str
    to_move: str
    positions: int
    positions_up_to_symmetry: int
    symmetries_known: bool
    games: int
    outcomes: dict[str, int]
    endless: bool = False
    """If so, `games` and `outcomes` are None."""

    def __init__(self, fields: dict[str, Any], page: object) -> None:
        super().__init__(fields, page)
        self.positions = int(fields["positions"])
        if not self.endless:
            self.games = int(fields["games"])
            self.outcomes = {outcome: int(games) for outcome, games in fields["outcomes"].items()}


class GameFault(Report):
    kind: str
    message: str
    moves: list[str]
    other_moves: list[str] | None


class GameCheck(Report):
    """True if the game has no fault."""

    game: str
    position: str
    to_move: str
    conforms: bool | None
    positions: int
    complete: bool
    valued_positions: int
    faults: list[GameFault]
    cycle: list[str] | None = None
    stopped: str | None

    def __init__(self, fields: dict[str, Any], page: object) -> None:
        super().__init__(fields, page)
        self.faults = [GameFault(fault) for fault in fields["faults"]]

    def __bool__(self) -> bool:
        return bool(self.conforms)


class Export(Report):
    game: str
    out: str
    rows: int
    stopped: None
    seconds: float


class Verification(Value):
    """True if the proof or the table is valid."""

    valid: bool
    reason: str | None
    game: str | None
    position: str | None
    to_move: str | None
    within: int | None = None
    wins: bool | None = None
    positions: int | None = None
    nodes: int | None
    bytes: int | None = None
    seconds: float | None = None
    rule_file: str | None = None
    trusts: str | None = None
    trusted: list[str] | None = None
    parts: int | None = None
    """The techniques whose hooks the proof cites."""
    reply: str | None = None
    reply_name: str | None = None

    def __bool__(self) -> bool:
        return self.valid


# Its name in programs that were written against version 0.1.
Verdict = Verification
