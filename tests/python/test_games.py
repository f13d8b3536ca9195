"""Games in Python."""

import collections
import dataclasses
import functools
import operator
import os
import pickle
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import zermelo
from conftest import example

SOLVERS = [None, "minimax", "alphabeta", "pns", "dfpn", "retrograde"]


class Nim(zermelo.Game):
    def __init__(self, *heaps):
        self.heaps = heaps

    def start(self):
        return self.heaps, "X"

    def to_move(self, state):
        return state[1]

    def outcome(self, state):
        return None if any(state[0]) else "XO".replace(state[1], "")

    def moves(self, state):
        return ((heap, taken) for heap, size in enumerate(state[0]) for taken in range(1, size + 1))

    def play(self, state, move):
        heaps = tuple(size - move[1] * (heap == move[0]) for heap, size in enumerate(state[0]))
        return heaps, "XO".replace(state[1], "")


# It has the name of a built-in game, and states whose order differs between processes.
class TicTacToe(zermelo.Game):
    LINES = "abc def ghi adg beh cfi aei ceg".split()

    def start(self):
        return frozenset(), frozenset()

    def to_move(self, state):
        return "XO"[len(state[0]) - len(state[1])]

    def outcome(self, state):
        for side, cells in zip("XO", state):
            if any(cells.issuperset(line) for line in self.LINES):
                return side
        return "draw" if len(state[0]) == 5 else None

    def moves(self, state):
        return [cell for cell in "abcdefghi" if cell not in state[0] | state[1]]

    def play(self, state, move):
        return (state[0] | {move}, state[1]) if self.to_move(state) == "X" else (state[0], state[1] | {move})


class Graph(zermelo.Game):
    """A state that is a number has ended with that score. Capitals are X's."""

    def __init__(self, **doors):
        self.doors = doors

    def start(self):
        return next(iter(self.doors))

    def to_move(self, state):
        return "X" if str(state).isupper() else "O"

    def outcome(self, state):
        return None if state in self.doors else "draw" if state == 0 else "X" if state > 0 else "O"

    def moves(self, state):
        return self.doors[state]

    def play(self, state, move):
        return move

    def score(self, state):
        return state


def changed(game, **methods):
    vars(game).update(methods)
    return game


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_follows_the_xor_rule_and_gives_the_callers_own_moves(solver):
    for heaps in [(1, 2, 3), (2, 2, 1), (3, 4)]:
        game = Nim(*heaps)
        found = zermelo.solve(game, solver=solver)
        assert found.result == ("X" if functools.reduce(operator.xor, heaps) else "O")
        assert found.position == game.start()
        assert game.outcome(functools.reduce(game.play, found.line, game.start())) == found.result
    assert (found.best_move, found.best_move_name) == ((1, 1), "1:1")


def test_states_and_moves_choose_the_position():
    game = Nim(3, 4, 5)
    assert zermelo.solve(game, position=((2, 2, 0), "O")).result == "X"
    assert zermelo.solve(game, moves=[(0, 2)]).position == ((1, 4, 5), "O")
    assert [move.move for move in zermelo.analyze(game).moves if move.result == "X"] == [(0, 2)]
    assert [one.result for one in zermelo.solve_many(game, [((1, 1, 0), "X"), ((1, 0, 0), "X")])] == ["O", "X"]
    assert zermelo.analyze(game, moves=[(0, 1)], review=True).review[0].better == (0, 2)
    assert list(zermelo.lines(Nim(1, 1))) == [[(0, 1), (1, 1)], [(1, 1), (0, 1)]]
    assert zermelo.solve(game, moves=["0:2", (1.0, 1.0)]).position == ((1, 3, 5), "X")
    assert zermelo.lines(Nim(1, 1, 1), moves=[(0, 1)], rank=[(2, 1), (1, 1)]) == 1
    with pytest.raises(ValueError, match="not a legal move"):
        zermelo.solve(game, moves=[(0, 9)])


def test_tic_tac_toe_has_its_published_counts():
    counted = zermelo.count(TicTacToe())
    assert (counted.positions, counted.games, counted.outcomes["X"]) == (5478, 255168, 131184)
    table = zermelo.tabulate(TicTacToe())
    assert (len(table), table.result) == (5478, "draw")
    assert table[frozenset("ae"), frozenset("b")].best_moves == ["i"]
    assert zermelo.solve(TicTacToe(), table=table, moves="eb").result == "X"
    assert zermelo.verify(table) and zermelo.export(table, out="rows.csv").rows == 5478
    assert zermelo.check_game(TicTacToe()).complete


def test_files_open_in_another_process():
    zermelo.tabulate(TicTacToe(), out="table")
    zermelo.solve(TicTacToe(), moves="ea", proof="proof")
    script = """if True:
        import zermelo
        from test_games import TicTacToe
        table = zermelo.Table("table", game=TicTacToe())
        print(table[frozenset("ea"), frozenset("b")].plies, zermelo.verify("proof", game=TicTacToe()).result)"""
    paths = os.pathsep.join([*sys.path, str(Path(__file__).parent)])
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": paths}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "4 draw\n"
    with pytest.raises(ValueError):
        zermelo.Table("table", game=Nim(1))


def test_cycles_are_draws_and_score_nothing():
    game = Graph(A=["b", -3], b=["A", 5])
    assert (zermelo.solve(game).result, zermelo.solve(game, goal="score").score) == ("draw", 0)
    assert zermelo.count(game).endless
    with pytest.raises(ValueError, match="cycle"):
        zermelo.solve(game, solver="dfpn")
    assert zermelo.solve(Graph(A=["b", 2], b=["A", 5]), goal="score").line == [2]


@pytest.mark.parametrize("solver", SOLVERS)
def test_scores_are_solved_and_proved(solver):
    game = Graph(A=["b", "c", 3], b=[700, 1200], c=["D", 900], D=[-4, 650])
    assert zermelo.solve(game, goal="score", solver=solver, proof="proof").score == 700
    assert zermelo.verify("proof", game=game).score == 700
    assert [move.score for move in zermelo.analyze(game, goal="score", solver=solver).moves] == [700, 650, 3]


@pytest.mark.parametrize("call", [zermelo.solve, zermelo.analyze, zermelo.count, zermelo.tabulate, zermelo.check_game,
                                  functools.partial(zermelo.solve, threads=3, solver="dfpn"),
                                  functools.partial(zermelo.tabulate, threads=3)])
@pytest.mark.parametrize("kind", [ZeroDivisionError, ValueError, KeyboardInterrupt])
def test_an_exception_reaches_the_caller_with_its_traceback(call, kind):
    game = Nim(5, 6, 7, 8)
    calls = iter(range(10**9))

    def faulty_play(state, move):
        if next(calls) == 2000:
            raise kind("mine")
        return Nim.play(game, state, move)

    with pytest.raises(kind, match="mine") as caught:
        call(changed(game, play=faulty_play))
    assert traceback.extract_tb(caught.tb)[-1].name == "faulty_play"


@pytest.mark.parametrize("method, value, kind, cause", [
    ("to_move", 0, ValueError, 'gives 0. It must give "X" or "O"'),
    ("outcome", False, ValueError, "gives False"),
    ("moves", None, ValueError, "a list of moves"),
    ("moves", [], ValueError, "neither an outcome nor a move"),
    ("moves", range(5000), ValueError, "limit of 4,096"),
    ("moves", [[1]], TypeError, r"move \[1\] of Graph is not hashable"),
    ("play", [1], TypeError, "not hashable"),
    ("play", None, ValueError, "the next state"),
    ("score", 1.5, ValueError, "an int"),
    ("score", -1, ValueError, "sign"),
    ("score", 10**6, ValueError, "within 30,000"),
])
def test_a_wrong_answer_names_its_method(method, value, kind, cause):
    with pytest.raises(kind, match=cause):
        zermelo.solve(changed(Graph(A=[1]), **{method: lambda *_: value}), goal="score")


def test_check_game_finds_states_that_are_equal_but_play_differently():
    @dataclasses.dataclass(frozen=True)
    class State:
        heaps: tuple
        mover: str = dataclasses.field(compare=False)

        def __getitem__(self, index):
            return (self.heaps, self.mover)[index]

    game = Nim(3)
    changed(game, start=lambda: State((3,), "X"), play=lambda *given: State(*Nim.play(game, *given)))
    check = zermelo.check_game(game)
    assert not check and check.faults[0].kind == "key"
    assert sorted([check.faults[0].moves, check.faults[0].other_moves]) == [[(0, 1), (0, 1)], [(0, 2)]]
    assert zermelo.check_game("nim", plugin=example("nim"))


def test_states_and_moves_that_look_alike_stay_apart():
    class Shy(str):
        def __repr__(self):
            return "?\n"

    game = Graph(A=[Shy("b"), Shy("c")], b=[-1], c=["1 2", "1,2"], **{"1 2": [2], "1,2": [1]})
    assert zermelo.solve(game, goal="score").line == ["c", "1,2", 1]
    assert zermelo.check_game(game)


def test_equal_moves_of_different_kinds_stay_apart():
    Take, Give = (collections.namedtuple(name, "count") for name in ("Take", "Give"))
    game = changed(Graph(A=[Take(1)], B=[Give(1)]), play=lambda state, move: {Take: "B", Give: 1}[type(move)])
    assert [type(move) for move in zermelo.solve(game).line] == [Take, Give]


def test_a_checkpoint_of_other_scores_is_refused():
    assert zermelo.solve(Graph(A=["b"], b=[3, 4]), goal="score", checkpoint="saved").score == 3
    with pytest.raises(ValueError, match="rules have changed"):
        zermelo.solve(Graph(A=["b"], b=[7, 8]), goal="score", checkpoint="saved")


def test_limits_hold_and_results_outlive_their_game():
    assert zermelo.solve(Nim(20, 21, 22, 23), node_limit=50).stopped == "nodes"
    with pytest.raises(ValueError, match="fill the memory cap"):
        zermelo.count(Nim(20, 21, 22, 23), memory="16M")
    with pytest.raises(ValueError, match="has no score"):
        zermelo.solve(Nim(1), goal="score")
    with pytest.raises(TypeError, match=r"Give TicTacToe\(\)"):
        zermelo.solve(TicTacToe)
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(zermelo.analyze, [Nim(3, 4, 5)] * 3))
    assert len({one.nodes for one in found}) == 1
    assert "X wins" in pickle.loads(pickle.dumps(found[0]))._repr_html_()
