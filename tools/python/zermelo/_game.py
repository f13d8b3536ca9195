"""Games in Python."""

from __future__ import annotations

import abc
import ast
import contextlib
import operator
import re
import sys
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any


class Game(abc.ABC):
    """The base class of your own game. States and moves are any hashable values, and equal states are one position.

    Turns need not alternate, and play may have cycles: endless play is a draw. For goal="score", add a method
    `score(state)`, which gives X's margin in a finished state as an int: above 0 if X has won, and below 0 if O has.
    """

    @abc.abstractmethod
    def start(self) -> Any:
        """The first state."""

    @abc.abstractmethod
    def to_move(self, state: Any) -> str:
        """The side to move: "X" or "O"."""

    @abc.abstractmethod
    def outcome(self, state: Any) -> str | None:
        """The winner or "draw" once the game is over, and None until then."""

    @abc.abstractmethod
    def moves(self, state: Any) -> Iterable[Any]:
        """The legal moves of an unfinished state: at least one. A search tries the first ones first."""

    @abc.abstractmethod
    def play(self, state: Any, move: Any) -> Any:
        """The next state. It must leave `state` as it is."""


# A move's number has its place among the legal moves above these bits, as in python_game.cpp.
_MOVE_BITS = 19
_MOST_MOVES = 1 << 31 - _MOVE_BITS
_MOST_SCORE = 30_000
# What the engine and this module keep for one, beside the state and its text.
_BYTES_PER_STATE = 250


class _Numbering:
    """Gives each different value a number, and a text of its own."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.texts: list[str] = []
        self.by_key: dict[Any, int] = {}
        self.by_text: dict[str, int] = {}

    def add(self, value: Any, text: str, key: Any) -> int:
        number = len(self.values)
        while text in self.by_text:
            text += f"~{number}"
        self.values.append(value)
        self.texts.append(text)
        self.by_key[key] = self.by_text[text] = number
        return number


class Rules:
    """A Game as the engine sees it during one call, with numbers for its states and its moves."""

    def __init__(self, game: Game, compares_equal_states: bool = False) -> None:
        self.game = game
        self.name = re.sub(r"\W", "_", type(game).__name__)
        self.memory_cap = sys.maxsize
        self._compares = compares_equal_states
        self._states = _Numbering()
        self._moves = _Numbering()
        self._bytes = 0

    # The engine calls these.

    def most_score(self) -> int:
        return _MOST_SCORE if callable(getattr(self.game, "score", None)) else 0

    def start(self) -> int:
        return self._number_of(self.game.start())

    def describe(self, number: int) -> tuple[str, int, int | None]:
        state = self._states.values[number]
        mover, outcome = self.game.to_move(state), self.game.outcome(state)
        if mover not in ("X", "O"):
            raise self._refusal("to_move", state, mover, '"X" or "O"')
        if outcome not in ("X", "draw", "O", None):
            raise self._refusal("outcome", state, outcome, '"X", "O", "draw" or None')
        end = None if outcome is None else ("X", "draw", "O").index(outcome)
        return self._states.texts[number], "XO".index(mover), end

    def score(self, number: int) -> int:
        state = self._states.values[number]
        score = getattr(self.game, "score")(state)
        if not hasattr(score, "__index__") or abs(score) > _MOST_SCORE:
            raise self._refusal("score", state, score, f"an int within {_MOST_SCORE:,} of 0")
        return operator.index(score)

    def moves(self, number: int) -> list[int]:
        state = self._states.values[number]
        given = self.game.moves(state)
        if not isinstance(given, Iterable):
            raise self._refusal("moves", state, given, "a list of moves")
        if isinstance(given, (set, frozenset)):
            given = sorted(given, key=_text_of)
        moves = []
        for place, move in enumerate(given):
            if place == _MOST_MOVES:
                raise ValueError(f"{self.name}.moves({state!r}) gives more than the limit of {_MOST_MOVES:,} moves.")
            moves.append(place << _MOVE_BITS | self._number_of_move(move))
        self._bytes += 8 * len(moves)
        return moves

    def play(self, number: int, move: int) -> int:
        state = self._states.values[number]
        after = self.game.play(state, self._moves.values[move % (1 << _MOVE_BITS)])
        if after is None:
            raise self._refusal("play", state, after, "the next state")
        return self._number_of(after)

    def write_move(self, move: int) -> str:
        return self._moves.texts[move % (1 << _MOVE_BITS)]

    def write_position(self, number: int) -> str:
        return self._states.texts[number]

    def read_position(self, text: str) -> int | None:
        """A file from another process may name a state that has not been met."""
        if text.startswith(self._token("")):
            return int(text.removeprefix(self._token("")))
        self.start()
        if text not in self._states.by_text:
            with contextlib.suppress(SyntaxError, TypeError, ValueError):
                if _text_of(state := ast.literal_eval(text)) == text:
                    return self._number_of(state)
        # The list grows as it is walked.
        for number, _ in enumerate(self._states.values):
            if text in self._states.by_text:
                break
            for move in self._legal_moves(number):
                self.play(number, move)
        return self._states.by_text.get(text)

    # These turn a caller's states and moves into text, and back.

    def token_of(self, state: Any) -> str:
        """No reader of pasted boards changes it."""
        return self._token(self._number_of(state))

    def position_of(self, state: Any) -> SimpleNamespace:
        """The engine takes it as it does a Position."""
        return SimpleNamespace(position=self.token_of(state), to_move=self.game.to_move(state))

    def words_of(self, moves: Iterable[Any], state: Any) -> list[str]:
        """Of moves from `state`, or their names. The engine refuses the first that is not legal."""
        number: int | None = self._number_of(state)
        words = []
        for move in moves:
            legal = {self.write_move(one): one for one in ([] if number is None else self._legal_moves(number))}
            equal = [word for word in legal if self.moves_of(word) == move]
            named = [word for word in legal if word == move]
            word = (equal + named)[0] if len(equal or named) == 1 else self.write_move(self._number_of_move(move))
            number = self.play(number, legal[word]) if number is not None and word in legal else None
            words.append(word)
        return words

    def state_of(self, text: str) -> Any:
        return self._states.values[self._states.by_text[text]]

    def moves_of(self, words: Any) -> Any:
        """For one word, a list of them, or None."""
        if isinstance(words, list):
            return [self.moves_of(word) for word in words]
        return None if words is None else self._moves.values[self._moves.by_text[words]]

    def _legal_moves(self, number: int) -> list[int]:
        return self.moves(number) if self.game.outcome(self._states.values[number]) is None else []

    def _token(self, number: object) -> str:
        return f"state{id(self)}n{number}"

    def _number_of(self, state: Any) -> int:
        try:
            known = self._states.by_key.get(state)
        except TypeError as error:
            raise self._unhashable("state", state) from error
        if known is None:
            text = _text_of(state)
            self._bytes += _BYTES_PER_STATE + sys.getsizeof(state) + len(text)
            if 4 * self._bytes > 3 * self.memory_cap:
                raise ValueError(f"the {len(self._states.values):,} states of {self.name} so far fill the memory cap. "
                                 "Raise memory, or set a node_limit or a time_limit.")
            return self._states.add(state, text, state)
        if self._compares and self._look_at(state) != self._look_at(self._states.values[known]):
            # With the same text it has the same key, and check_game reports the two.
            self._states.values.append(state)
            self._states.texts.append(self._states.texts[known])
            return len(self._states.values) - 1
        return known

    def _look_at(self, state: Any) -> object:
        outcome = self.game.outcome(state)
        return self.game.to_move(state), outcome, None if outcome else set(self.game.moves(state))

    def _number_of_move(self, move: Any) -> int:
        # Equal moves, such as those of two kinds of named tuple, may mean different things in different states.
        shown = repr(move)
        key = move, type(move) if " at 0x" in shown else shown
        try:
            known = self._moves.by_key.get(key)
        except TypeError as error:
            raise self._unhashable("move", move) from error
        if known is not None:
            return known
        if len(self._moves.values) == 1 << _MOVE_BITS:
            raise ValueError(f"{self.name} has more than the limit of {1 << _MOVE_BITS:,} different moves.")
        return self._moves.add(move, ":".join(re.findall(r"[\w+<>=*/-]+", str(move))) or "move", key)

    def _refusal(self, method: str, state: Any, given: Any, wanted: str) -> ValueError:
        return ValueError(f"{self.name}.{method}({state!r}) gives {given!r}. It must give {wanted}.")

    def _unhashable(self, kind: str, value: Any) -> TypeError:
        return TypeError(f"the {kind} {value!r} of {self.name} is not hashable. Use tuples and frozensets.")


def _text_of(state: Any) -> str:
    text = repr(state)
    if "frozenset(" in text:
        text = _in_order(state)
    return text if text.isprintable() and text else ascii(text)


def _in_order(value: Any) -> str:
    """A set's own order differs from one process to the next."""
    if type(value) is frozenset:
        return "frozenset({" + ", ".join(sorted(map(_in_order, value))) + "})"
    if type(value) is tuple:
        return "(" + ", ".join(map(_in_order, value)) + ("," if len(value) == 1 else "") + ")"
    return repr(value)


def add_own_game(game: Game, options: Any, compares_equal_states: bool = False) -> Rules:
    """Rewrites the keywords of a call for the engine."""
    rules = options["plugin"] = Rules(game, compares_equal_states)
    options["game"] = "python"
    state = options.get("position")
    if state is not None:
        options["position"] = rules.token_of(state)
    # The moves of `rank` come after those of `moves`.
    played: list[Any] = []
    for name in ("moves", "rank"):
        if options.get(name) is not None:
            first = len(played)
            played += options[name]
            options[name] = " ".join(rules.words_of(played, game.start() if state is None else state)[first:])
    return rules
