"""Tables of every position, and their arrays."""

import gc
import os
import pickle
import zipfile

import numpy
import pytest
import zermelo
from conftest import example
from zermelo import Position


def test_a_table_is_indexed_by_any_kind_of_position():
    table = zermelo.tabulate("plane3")
    assert (len(table), table.positions_up_to_symmetry, table.result) == (5478, 765, "draw")
    for position in ("XO./.X./...", "a3 b3 b2", [[1, 2, 0], [0, 1, 0], [0, 0, 0]], Position("plane3", moves="0 1 4")):
        assert (table[position].result, table[position].plies, table[position].best_move_names) == ("X", 4, ["c1"])
    assert "O../.../..." not in table and "X../.../..." in table
    with pytest.raises(KeyError):
        table["O../.../..."]
    for bad in ("XXX/XXX/...", Position("torus3")):
        with pytest.raises(ValueError):
            table[bad]
    assert zermelo.solve("plane3", moves="b2 b3", table=table).nodes == 0


def test_a_table_without_a_name_goes_away_and_one_with_a_name_opens_again():
    path = os.fspath(zermelo.tabulate("morris"))
    gc.collect()
    assert not os.path.exists(path)
    made = zermelo.tabulate("quixo3", plugin=example("quixo"), out="quixo.table")
    for table in (zermelo.Table("quixo.table", plugin=example("quixo")), pickle.loads(pickle.dumps(made))):
        assert (table.result, table.plies, table.outcomes) == (made.result, made.plies, made.outcomes)
    assert zermelo.verify(made).positions == len(made)
    assert zermelo.solve("quixo3", table=made).plies == made.plies
    assert made.arrays(sample=5)["boards"].shape == (5, 9)


def test_an_array_is_never_taken_for_the_position_of_the_other_side():
    table = zermelo.tabulate("morris")
    rows = table.arrays()
    refused = 0
    for board, text in zip(rows["boards"], rows["position"]):
        assert table[text].position == text.decode()
        try:
            assert table[board].position == text.decode()
        except ValueError as error:
            assert "who is to move" in str(error)
            refused += 1
    assert 0 < refused < len(table)


def test_a_limit_raises():
    with pytest.raises(zermelo.Stopped):
        zermelo.tabulate("plane3", node_limit=10)
    with pytest.raises(ValueError, match="do not fit"):
        zermelo.tabulate("ultimate", memory="32M")


@pytest.mark.parametrize("game", ["plane3", "connect4:w=4,h=3,k=3", "morris", "vanishing"])
def test_arrays_agree_with_analyze(game):
    arrays = zermelo.tabulate(game).arrays(sample=300, seed=3)
    signs = {"X": 1, "O": -1, "draw": 0, ".": 0}
    texts = [text.decode() for text in arrays["position"]]
    for row, analysis in enumerate(zermelo.analyze_many(game, texts)):
        board = [signs[mark] for mark in texts[row].split(":")[0].replace("/", "")]
        assert list(numpy.sign(arrays["boards"][row])) == board
        assert (arrays["to_move"][row], arrays["result"][row]) == (signs[analysis.to_move], signs[analysis.result])
        assert arrays["plies"][row] == (-1 if analysis.plies is None else analysis.plies)
        assert list(arrays["moves"][arrays["legal_moves"][row]]) == [move.move for move in analysis.moves]
        assert list(arrays["moves"][arrays["best_moves"][row]]) == [move.move for move in analysis.moves if move.best]
    assert row == 299


def test_vanishing_marks_count_their_age():
    table = zermelo.tabulate("vanishing", moves="0 4 1 2")
    arrays = table.arrays()
    row = list(arrays["position"]).index(table.position.encode())
    assert list(arrays["boards"][row]) == [2, 1, -1, 0, -2, 0, 0, 0, 0]


def test_an_archive_is_sound_also_without_rows_or_a_board():
    table = zermelo.tabulate("nim", plugin=example("nim"))
    for sample in (0, None):
        assert zermelo.export(table, out="nim.npz", sample=sample).rows == (len(table) if sample is None else 0)
        assert zipfile.ZipFile("nim.npz").testzip() is None
    assert numpy.load("nim.npz")["boards"].shape == (len(table), 0)


def test_endless_games_are_not_counted():
    count = zermelo.count("morris")
    assert (count.positions, count.endless, count.games) == (5390, True, None)
