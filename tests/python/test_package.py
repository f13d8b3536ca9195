import copy
import doctest
import inspect
import itertools
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
import zermelo
from conftest import SOURCE, example, install_plugin, program, rows_of
from zermelo import Position


def test_the_first_player_wins_on_the_torus():
    assert zermelo.solve("torus3", solver="pns").result == "X"


def test_solve_agrees_with_the_labels():
    for game, position, result, plies in rows_of("tests/data/line-positions.tsv")[::25]:
        solution = zermelo.solve(game, position=position, goal="distance")
        assert (solution.result, solution.plies) == (result, None if plies == "-" else int(plies))


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_a_report_has_the_fields_of_the_command_line(command):
    report = getattr(zermelo, command)("plane3", moves=[4, "b3"], threads=1, without=["symmetry"], memory=2**25)
    words = "--game plane3 --moves 4,b3 --threads 1 --without symmetry --memory 32M --json".split()
    assert {**report.to_dict(), "seconds": 0} == {**json.loads(program(command, *words).stdout), "seconds": 0}
    assert "X to move. X wins" in str(report)


@pytest.mark.parametrize("command", ["solve", "analyze", "lines", "count", "verify"])
def test_arguments_are_the_options_of_the_command_line(command):
    options = set(re.findall(r"^  --([a-z-]+)", program(command, "--help").stdout, re.MULTILINE))
    arguments = {name.replace("_", "-") for name in inspect.signature(getattr(zermelo, command)).parameters}
    assert arguments - {"file"} == options - {"batch", "column", "csv", "json", "help"}


@pytest.mark.parametrize("function", ["solve", "analyze", "solve_many", "analyze_many", "verify", "Position"])
def test_each_keyword_has_a_type(function):
    types = getattr(zermelo._keywords, function.title().replace("_", "") + "Keywords")
    parameters = inspect.signature(getattr(zermelo, function)).parameters.values()
    assert set(types.__annotations__) == {one.name for one in parameters if one.kind == one.KEYWORD_ONLY}


def test_a_result_is_plain_data_and_is_printed_after_its_game_is_dropped():
    solution = zermelo.solve("plane3", moves="b2 b3")
    for width in range(1, 20):
        zermelo.solve(f"plane:w={width},h=1")
    assert json.loads(json.dumps(vars(solution)))["result"] == "X"
    assert "2  . X .\n" in str(solution)


def test_the_readers_of_the_command_line_serve_python():
    wanted = "XO./.X./..."
    for keywords in [
        {"position": [["R", "Y", ""], ["", "R", ""], ["", "", ""]], "marks": ("R", "Y")},
        {"position": numpy.array([[2, 1, 0], [0, 2, 0], [0, 0, 0]]), "marks": "2,1,0"},
        {"position": [["X", "O", "EMPTY"], ["EMPTY", "X", "EMPTY"], ["EMPTY"] * 3]},
        {"position": [[0, 0, 0], [0, 1, 0], [1, 2, 0]], "cell_order": "rows-up"},
        {"position": "(;GM[4]SZ[3];B[aa];W[ba];B[bb])"},
        {"moves": [(0, 0), (0, 1), (1, 1)], "notation": "row-column-0"},
        {"moves": [1, 2, 5], "notation": "cell-1"},
    ]:
        assert zermelo.solve("plane3", **keywords).position == wanted
    assert Position("plane3", notation="cell-1").play(1).play("2").play(5).position == wanted
    assert Position("plane3", notation="row-column").play((1, 1)).position == "X../.../..."
    start = Position("plane3", notation="cell-1")
    assert start.play(start.legal_moves[4]).position == ".../.X./..."
    with pytest.raises(ValueError, match="--notation"):
        zermelo.solve("plane3", moves=[(0, 0), (0, 1)])


def test_many_positions_may_be_a_table(tmp_path):
    lines = ["id,moves,label", '1,"4,1",win', "2,4 0,draw"]
    (tmp_path / "games.csv").write_text("\n".join(lines))
    with pytest.warns(UserWarning, match="--column 2"):
        guessed = zermelo.solve_many("plane3", tmp_path / "games.csv")
    for found in guessed, zermelo.solve_many("plane3", lines, column=2):
        assert [(one.result, one.columns) for one in found] == [
            ("X", {"id": "1", "label": "win"}),
            ("draw", {"id": "2", "label": "draw"}),
        ]
    with pytest.raises(ValueError, match="may be a move or a label"):
        zermelo.solve_many("connect4", ["4453 2"], node_limit=1)


def test_a_position_of_another_game_is_refused_among_many():
    assert zermelo.solve_many("tictactoe", [Position("plane3", moves="0")])[0].result == "draw"
    with pytest.raises(ValueError, match="a Position of torus:w=3,h=3,k=3"):
        zermelo.solve_many("plane3", [Position("torus3", moves="0")])


def test_ultimates_boards_are_not_taken_for_rows_where_they_lack_only_the_last_move():
    moves = ("fd dc ca aa ag ga ah hf fe ea ac cd dh hh hd dg gi ie ef fc ci ic cf fh ha ae eg gd de eb bh hg ge ed "
             "da ad di if fb bg gh hb ba ab bb bd ii ih hi id cb be ee ec ce")
    boards = Position("ultimate", moves=moves).position.split(";")[2].split("/")
    with pytest.raises(ValueError, match="or its nine boards"):
        Position("ultimate", position=[list(board) for board in boards])


def test_a_handled_signal_does_not_end_the_wait_for_a_pipe():
    os.mkfifo("pipe")
    writer = threading.Thread(target=Path("pipe").write_text, args=["XX./OO./..."])
    before = signal.signal(signal.SIGALRM, lambda *_: writer.start())
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        assert zermelo.solve("plane3", position_file="pipe").best_move_name == "c3"
    finally:
        signal.signal(signal.SIGALRM, before)


def test_a_call_keeps_no_addresses_that_the_system_refuses_to_the_next():
    script = """if True:
        import resource, zermelo
        resource.setrlimit(resource.RLIMIT_AS, (1600 << 20, 1600 << 20))
        zermelo.solve("plane3", threads=1)
        print(zermelo.count("plane3").games)"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"255168\n"


def test_a_keyword_of_another_function_is_refused():
    for bad in (
        lambda: zermelo.solve("plane3", policy="all"),
        lambda: zermelo.solve("plane3", batch="file"),
        lambda: zermelo.solve_many("plane3", ["4"], moves="0"),
        lambda: Position("plane3", goal="win"),
    ):
        with pytest.raises(TypeError, match="unexpected keyword"):
            bad()
    assert "node_limit: per position" in zermelo.solve.__doc__


def test_a_report_is_pickled_and_copied_with_its_page():
    for report in (zermelo.solve("plane3"), zermelo.analyze("plane3", moves="4"), zermelo.count("plane3")):
        for twin in (pickle.loads(pickle.dumps(report)), copy.deepcopy(report)):
            assert (twin.to_dict(), str(twin)) == (report.to_dict(), str(report))
            assert "plane:w=3" in str(twin).splitlines()[0]


@pytest.mark.parametrize(
    "board",
    [
        [["X", "O", "."], [" ", "X", ""], [None, None, None]],
        ["XO.", ".X.", "..."],
        ((1, 2, 0), (0, 1, 0), (0, 0, 0)),
        [1, -1, 0, 0, 1, 0, 0, 0, 0],
        numpy.array([[1, -1, 0], [0, 1, 0], [0, 0, 0]], dtype=numpy.int8),
        numpy.array([[1.0, 0, 0], [2, 1, 0], [0, 0, 0]]).T,
        numpy.array([list("xo."), list(".x."), list("...")]),
        [numpy.array([1, 2, 0]), [numpy.int64(0), numpy.uint8(1), 0], "..."],
    ],
)
def test_a_board_may_be_nested_lists_or_an_array(board):
    assert Position("plane3", position=board).position == "XO./.X./..."
    assert zermelo.solve("plane3", position=board).position == "XO./.X./..."
    assert zermelo.solve_many("plane3", [board])[0].position == "XO./.X./..."


def test_a_cube_has_three_dimensions():
    assert Position("cube:n=2,d=3", position=[[[1, 0], [0, 0]], [[0, 0], [2, 0]]]).position == "X./..//../O."


@pytest.mark.parametrize(
    "board, cause",
    [
        ([[1, 2, 0], [0, 1, -1], [0, 0, 0]], "both 2 and -1"),
        ([[3, 0, 0], [0, 0, 0], [0, 0, 0]], "is 3"),
        ([[0.5, 0, 0], [0, 0, 0], [0, 0, 0]], "is 0.5"),
        (numpy.zeros((3, 3), dtype=bool), "is False"),
        ([[1, 0, 0], 0, [0, 0, 0]], "not nested evenly"),
        ([[1], [2, 0, 0], [0, 0, 0]], "should have 3"),
        (numpy.zeros((2, 3, 3)), "rows"),
        ([4, 0], "is 4"),
        ([], "empty"),
    ],
)
def test_a_board_that_could_be_misread_is_refused(board, cause):
    with pytest.raises(ValueError, match=cause):
        zermelo.solve("plane3", position=board)
    with pytest.raises(ValueError, match=rf"positions\[1\]: .*{cause}"):
        zermelo.solve_many("plane3", ["4", board])


def test_many_positions_agree_with_the_labels_in_their_order():
    rows = rows_of("tests/data/line-positions.tsv")
    game = rows[0][0]
    rows = [row for row in rows if row[0] == game] * 20
    for function in (zermelo.solve_many, zermelo.analyze_many):
        results = function(game, (row[1] for row in rows), goal="distance", threads=3)
        assert [(one.result, str(one.plies or "-")) for one in results] == [(row[2], row[3]) for row in rows]


def test_many_positions_may_be_an_array_move_lists_or_positions():
    boards = numpy.zeros((2, 3, 3), dtype=int)
    boards[:, 1, 1], boards[0, 0, 1], boards[1, 0, 0] = 1, 2, 2
    for positions in (boards, boards.reshape(2, 9), ["4 1", "b2 a3"]):
        assert [one.result for one in zermelo.solve_many("plane3", positions)] == ["X", "draw"]
    either = [Position("plane3", position="XX./OO./...", to_move=side) for side in "XO"]
    assert [one.result for one in zermelo.solve_many("plane3", either)] == ["X", "O"]
    assert zermelo.solve_many("plane3", []) == []
    for bad in ("4 1", boards[0].reshape(9)):
        with pytest.raises(TypeError):
            zermelo.solve_many("plane3", bad)


def test_a_limit_gives_what_is_proved_so_far():
    solution = zermelo.solve("qubic", node_limit=1e2)
    assert (solution.result, solution.possible, solution.stopped) == (None, ["X", "draw", "O"], "nodes")


def test_analyze_values_moves_and_reviews_games():
    assert [move.move for move in zermelo.analyze("plane3", moves="4").moves if move.best] == list("0268")
    review = zermelo.analyze("plane3", moves="4 1", review=True).review
    assert [(move.move, move.mistake) for move in review] == [("4", False), ("1", True)]
    assert zermelo.analyze("plane3", moves="4", evaluate=True).estimate == -4


def test_counts_are_the_published_ones():
    count = zermelo.count("plane3")
    assert (count.positions, count.positions_up_to_symmetry, count.games) == (5478, 765, 255168)
    assert count.outcomes == {"X": 131184, "draw": 46080, "O": 77904}
    assert zermelo.count("ultimate", perft=3) == 6336


def test_lines_are_listed_counted_and_indexed():
    games = list(zermelo.lines("torus3", policy="tactical"))
    assert len(games) == zermelo.lines("torus3", policy="tactical", count=True) == 1728
    assert games[674] == zermelo.lines("torus3", policy="tactical", index=674) == list("3518207")
    assert zermelo.lines("torus3", policy="tactical", index=0) == games[0]
    assert zermelo.lines("torus3", policy="tactical", rank=games[674]) == 674


def test_an_endless_list_is_made_as_it_is_read():
    assert len(list(itertools.islice(zermelo.lines("ultimate", policy="all"), 3000))) == 3000


def test_a_stopped_count_or_list_is_not_taken_for_a_whole_one(capfd):
    with pytest.raises(zermelo.Stopped, match="node_limit"):
        zermelo.count("plane4", node_limit=10)
    with pytest.raises(zermelo.Stopped):
        list(zermelo.lines("plane4", policy="all", node_limit=100))
    assert capfd.readouterr() == ("", "")


def test_proofs_are_written_checked_and_played():
    path = Path("torus.proof")
    solution = zermelo.solve("torus3", goal="distance", proof=path)
    verdict = zermelo.verify(path, moves=[])
    assert (verdict.valid, verdict.result, verdict.plies, verdict.nodes) == (True, "X", 7, solution.proof_nodes)
    assert zermelo.solve("torus3", moves=[verdict.reply], goal="distance").plies == 6
    path.write_bytes(path.read_bytes()[:-1])
    assert not zermelo.verify(path) and isinstance(verdict, zermelo.Verdict)


def test_threads_may_write_proofs_into_one_folder():
    def prove(number):
        zermelo.solve("plane5:k=4", proof=f"{number}.proof", threads=1)
        return zermelo.verify(f"{number}.proof").result

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(prove, range(12))) == ["draw"] * 12


def test_plugins_are_loaded():
    assert zermelo.solve("nim:heaps=1-4-5", plugin=example("nim")).result == "O"
    start = Position("nim:heaps=1-4-5", plugin=[example("nim"), example("wild")])
    assert zermelo.solve(start.play(start.legal_moves[0])).result == "O"
    assert start._repr_svg_() is None and start._repr_html_().startswith("<pre>")


def test_a_plugin_that_has_changed_since_it_was_loaded_is_refused():
    install_plugin("vast", "game.so")
    assert zermelo.solve("vast", plugin="game.so").result == "X"
    install_plugin("vast", "game.so")
    assert zermelo.solve("vast", plugin="game.so").result == "X"
    install_plugin("vast-for-o", "game.so")
    with pytest.raises(ValueError, match="has changed since this process loaded it"):
        zermelo.solve("vast", plugin="game.so")
    os.rename("game.so", "other.so")
    assert zermelo.solve("vast", plugin="other.so").result == "O"


def test_a_position_keeps_its_notation():
    start = pickle.loads(pickle.dumps(Position("ultimate", moves="e5", notation="chess")))
    assert start.play("d4") == Position("ultimate", moves="e5 d4", notation="chess")
    assert start.play("ea") == Position("ultimate", moves="ee ea")


@pytest.mark.parametrize("game", ["torus3", "connect4:w=4,h=4", str(SOURCE / "games/rules/fano.toml")])
def test_best_moves_lead_to_the_result(game):
    start = position = Position(game)
    while position.result is None:
        position = position.play(zermelo.solve(position).best_move)
    assert position.result == zermelo.solve(game).result
    assert position.legal_moves == [] and bool(position.winning_line) == (position.result != "draw")
    assert start == Position(game) != position == pickle.loads(pickle.dumps(position))


@pytest.mark.parametrize(
    "command, arguments",
    [
        ("solve", {"game": "tours3"}),
        ("solve", {"game": "plane3", "moves": "4 4"}),
        ("solve", {"game": "plane3", "position": "XXX/XXX/..."}),
        ("solve", {"game": "plane3", "threads": -1}),
        ("solve", {"game": "plane3", "memory": "1M"}),
        ("solve", {"game": "plane3", "time_limit": float("nan")}),
        ("solve", {"game": "plane3", "plugin": "absent.so"}),
        ("solve", {"game": "plane3", "proof": "absent/p"}),
        ("analyze", {"game": "plane3", "solver": "best"}),
        ("lines", {"game": "plane3", "policy": "wise"}),
        ("count", {"game": "absent.toml"}),
    ],
)
def test_bad_input_raises_the_message_of_the_command_line(command, arguments):
    with pytest.raises(ValueError) as raised:
        getattr(zermelo, command)(**arguments)
    words = [f"--{name.replace('_', '-')}={value}" for name, value in arguments.items()]
    assert program(command, *words).stderr == f"zermelo: {raised.value}\n"


def test_other_bad_input_is_refused():
    for bad in (
        lambda: Position("plane3").play(4).play(4),
        lambda: Position("torus3", position="XXX/OO./...").play(8),
        lambda: zermelo.solve(Position("plane3"), position=".../.../..."),
        lambda: zermelo.solve("plane3", proof="a\0b"),
        lambda: zermelo.solve("\udcff"),
        lambda: zermelo.verify("absent.proof"),
    ):
        with pytest.raises(ValueError):
            bad()
    with pytest.raises(TypeError):
        zermelo.solve("plane3", goal=["win"])


# Another thread can send the signal only if the search has let go of the GIL.
@pytest.mark.parametrize(
    "endless",
    [
        lambda: zermelo.solve("ultimate", checkpoint="saved"),
        lambda: zermelo.analyze("ultimate"),
        lambda: zermelo.count("ultimate", perft=40),
        lambda: next(zermelo.lines("ultimate")),
        lambda: zermelo.analyze("ultimate", moves="ee", review=True),
        lambda: zermelo.solve("ultimate", solver="alphabeta", threads=4),
        lambda: zermelo.solve_many("ultimate", ["ee"] * 100_000, node_limit=1000),
    ],
)
def test_ctrl_c_stops_a_search_and_not_the_next(endless):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert zermelo.solve("plane4").result == "draw"
    if Path("saved").exists():
        assert zermelo.solve("ultimate", checkpoint="saved", node_limit=1).earlier_nodes > 0


def python(script):
    prelude = "import os, resource, signal, sys, threading, zermelo\n"
    return subprocess.run([sys.executable, "-c", prelude + script], capture_output=True, text=True, timeout=60)


# The first save tells that the search has begun.
SAVING = """
def once_saved(action):
    while not os.path.exists("saved"):
        pass
    action()

def solve():
    zermelo.solve("ultimate", checkpoint="saved", checkpoint_every=0.1, threads=1)
"""


def test_sigterm_saves_the_checkpoint():
    finished = python(SAVING + """
def terminate():
    os.remove("saved")
    os.kill(os.getpid(), signal.SIGTERM)

threading.Thread(target=once_saved, args=[terminate]).start()
solve()""")
    assert (finished.returncode, finished.stderr) == (143, "")
    assert zermelo.solve("ultimate", checkpoint="saved", node_limit=1).earlier_nodes > 0


def test_the_end_of_python_stops_a_daemon_thread_and_saves():
    finished = python(SAVING + """
threading.Thread(target=solve, daemon=True).start()
once_saved(lambda: os.remove("saved"))""")
    assert (finished.returncode, finished.stderr) == (0, "") and Path("saved").exists()


def test_a_save_that_fails_at_ctrl_c_is_told():
    finished = python(SAVING + """
def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=once_saved, args=[fill_the_disk]).start()
solve()""")
    assert "RuntimeWarning: cannot write" in finished.stderr and "KeyboardInterrupt" in finished.stderr


def test_a_forked_child_leaves_the_calls_of_its_parent_alone():
    finished = python("""
import warnings
warnings.filterwarnings("ignore", ".*multi-threaded, use of fork", DeprecationWarning)
games = zermelo.lines("plane4", policy="all")
if os.fork() == 0:
    try:
        list(games)
    except RuntimeError:
        sys.exit(7)
print(os.waitstatus_to_exitcode(os.wait()[1]), len({tuple(next(games)) for _ in range(5000)}))""")
    assert (finished.stdout, finished.stderr) == ("7 5000\n", "")


def texts_of(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind("{*}text")]


def test_boards_draw_themselves():
    marks = texts_of(Position("ultimate", moves="ee ea")._repr_svg_())
    assert sorted(marks) == ["O", "X", *("a" + cell for cell in "abcdefghi")]
    page = zermelo.analyze("plane3", position="XX./OO./...")._repr_html_()
    assert "W1*" in texts_of(page[:page.index("<pre>")]) and "X wins in 1 ply" in page
    assert "X X ." in str(Position("plane3", position="XX./OO./..."))


def test_names_from_a_rule_file_stay_text():
    Path("<b>.toml").write_text('cells = 2\nlines = [[0, 1]]\ncell_names = ["<i>", "b"]\n')
    for drawn in (Position("<b>.toml"), zermelo.solve("<b>.toml"), zermelo.analyze("<b>.toml")):
        assert not re.search("<[bi]>", drawn._repr_html_())


def test_the_manual_and_the_docstrings_hold():
    for page in ("python-and-cpp.md", "tables.md", "writing-a-game.md"):
        assert doctest.testfile(str(SOURCE / "docs" / page), module_relative=False).failed == 0
    for module in (zermelo, zermelo._position):
        assert doctest.testmod(module) in [(0, 1), (0, 2)]


def test_threads_that_the_system_refuses_do_not_end_python():
    script = 'import zermelo; s = zermelo.solve("plane:w=7,h=4,k=4", threads=64); print(s.result, s.threads < 64)'
    limited = ["bash", "-c", 'ulimit -v 1500000; exec "$@"', "bash", sys.executable, "-c", script]
    assert subprocess.run(limited, capture_output=True, text=True, timeout=300).stdout == "draw True\n"


def test_control_characters_in_names_are_kept_but_not_shown():
    Path("odd.toml").write_text(r"""cells = 2
        cell_names = ["a\u009b", "b\u202e"]
        lines = [[0]]""")
    solution = zermelo.solve("odd.toml")
    assert solution.best_move == "a\u009b" and r"a\u009b" in str(solution)
    assert not {"\u009b", "\u202e"} & set(str(solution) + str(zermelo.Position("odd.toml")) + solution._repr_html_())
