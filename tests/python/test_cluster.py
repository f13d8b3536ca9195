import contextlib
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import zermelo
from conftest import SOURCE, example, install_plugin, program, rows_of
from distributed import Client, LocalCluster

DRIVER = [sys.executable, "-m", "zermelo.cluster"]
# It takes about a million nodes.
POSITION, LABEL = rows_of("experiments/positions/ultimate-benchmark.tsv")[1][:2]
LONG = ["--game", "ultimate", "--position", POSITION, "--goal", "win", "--job-nodes", "10000", "--journal", "journal"]
SHORT = ["--game", "connect4:w=4,h=4", "--job-nodes", "100", "--journal", "journal"]


def drive(*words):
    return subprocess.run([*DRIVER, *map(str, words), "--json"], capture_output=True, text=True, timeout=300)


def report_of(*words):
    finished = drive(*words)
    assert (finished.returncode, finished.stderr) == (0, "")
    return json.loads(finished.stdout)


@contextlib.contextmanager
def driving(*words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*DRIVER, *words, "--json"], text=True, start_new_session=True, **pipes) as driver:
        try:
            yield driver
        finally:
            driver.kill()


def records():
    lines = Path("journal").read_bytes().split(b"\n")[:-1] if Path("journal").exists() else []
    return [json.loads(line.split(b"\t")[0]) for line in lines if line.startswith(b'{"position"')]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_no_job_was_done_twice():
    jobs = [(job["position"], job["attacker"], job.get("plies"), "proof_nodes" in job) for job in records()]
    assert len(jobs) == len(set(jobs))


def assert_has_the_label(report):
    assert report["stopped"] is None and (report["result"] == report["to_move"]) == (LABEL == "yes")
    assert zermelo.verify("proof").possible == report["possible"]


def workers_of(driver):
    return [child for child in psutil.Process(driver.pid).children() if "spawn_main" in " ".join(child.cmdline())]


@contextlib.contextmanager
def own_cluster(workers):
    loopback = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", **loopback) as cluster:
        with Client(cluster) as client:
            yield client


@pytest.fixture(scope="module")
def scheduler():
    with own_cluster(2) as client:
        yield ["--scheduler", client.scheduler.address]


def test_a_local_cluster_prints_what_solve_prints():
    report = report_of("--workers", 2, "--game", "torus3", "--goal", "distance", "--job-nodes", 2, "--proof", "proof")
    alone = json.loads(program("solve", "--game", "torus3", "--proof", "other", "--json").stdout)
    assert set(report) == set(alone) | {"workers", "jobs", "journal", "earlier_nodes"}
    assert (report["result"], report["plies"], report["workers"]) == ("X", 7, 2)
    assert zermelo.Position("torus3", moves=report["line"]).result == "X" and len(report["line"]) == 7
    assert zermelo.verify("proof").plies == 7


def parts_of_a_proof(scheduler):
    report_of(*scheduler, *SHORT, "--proof", "proof")
    magic = Path("proof").read_bytes()[:8]
    return [magic + part for part in Path("proof").read_bytes().split(magic)[1:]]


def test_workers_check_a_proof_as_verify_does(scheduler):
    parts = parts_of_a_proof(scheduler)
    report = report_of("verify", "proof", *scheduler)
    assert (report["valid"], report["result"], report["parts"]) == (True, "draw", len(parts))
    assert len(parts) > 3 and report["nodes"] == zermelo.verify("proof").nodes

    damaged = parts[1][:-1] + bytes([parts[1][-1] ^ 1])
    for wrong in (parts[:-1], [parts[0], *parts[2:]], [parts[0], *parts[-2:0:-1], parts[-1]], [parts[0], damaged]):
        Path("wrong").write_bytes(b"".join(wrong))
        finished = drive("verify", "wrong", *scheduler)
        assert (finished.returncode, json.loads(finished.stdout)["valid"]) == (1, False)


def test_workers_check_the_frozen_proofs_of_plugins_and_rule_files(scheduler):
    for name in ("plugin", "rule-file"):
        file = SOURCE / f"tests/data/proofs-1/{name}.proof"
        report = report_of("verify", file, "--plugin", example("nim"), *scheduler)
        assert report["possible"] == zermelo.verify(file, plugin=example("nim")).possible


def test_a_killed_worker_loses_only_its_job():
    with driving("--workers", "2", *LONG, "--proof", "proof") as driver:
        wait_until(lambda: len(records()) >= 10)
        for process in [psutil.Process(driver.pid), *workers_of(driver)]:
            addresses = {socket.laddr.ip for socket in process.connections() if socket.status == psutil.CONN_LISTEN}
            assert addresses == {"127.0.0.1"}
        workers_of(driver)[0].kill()
        assert_has_the_label(json.loads(driver.communicate(timeout=300)[0]))
    assert_no_job_was_done_twice()


def test_a_search_outlives_its_only_worker():
    with driving("--workers", "1", *LONG, "--proof", "proof") as driver:
        wait_until(records)
        workers_of(driver)[0].kill()
        assert_has_the_label(json.loads(driver.communicate(timeout=120)[0]))


def test_a_job_that_ends_worker_after_worker_is_an_error():
    def die_if_busy(dask_worker):
        if "zermelo" in vars(dask_worker) and dask_worker.zermelo.flags:
            os._exit(1)

    def has_given_up():
        client.run(die_if_busy, on_error="ignore")
        return driver.poll() is not None

    with own_cluster(1) as client:
        endless = ["--scheduler", client.scheduler.address, "--game", "ultimate", "--job-nodes", str(10**15)]
        with driving(*endless) as driver:
            wait_until(has_given_up)
            assert driver.returncode == 2 and "ended several workers" in driver.stderr.read()


def test_a_killed_driver_leaves_no_worker_and_goes_on():
    with driving("--workers", "2", *LONG) as driver:
        wait_until(lambda: len(records()) >= 20)
        workers = workers_of(driver)
        driver.kill()
    wait_until(lambda: all(not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE for worker in workers))
    before = records()
    report = report_of("--workers", 2, *LONG, "--proof", "proof")
    assert_has_the_label(report)
    assert report["earlier_nodes"] == sum(job["nodes"] for job in before) and records()[:len(before)] == before
    assert_no_job_was_done_twice()


def test_a_driver_may_be_killed_at_any_moment(scheduler):
    chance = random.Random(1)
    for _ in range(4):
        with driving(*scheduler, *LONG, "--proof", "proof") as driver:
            wanted = len(records()) + chance.randrange(5, 60)
            wait_until(lambda: len(records()) >= wanted or driver.poll() is not None)
    assert_has_the_label(report_of(*scheduler, *LONG, "--proof", "proof"))
    assert_no_job_was_done_twice()
    assert report_of(*scheduler, *LONG, "--proof", "proof")["jobs"] == 0


@pytest.mark.parametrize("proof", [[], ["--proof", "proof"]])
def test_a_cut_record_costs_one_job(scheduler, proof):
    report_of(*scheduler, *SHORT, *proof)
    *kept, _ = records()
    os.truncate("journal", Path("journal").stat().st_size - 9)
    finished = drive(*scheduler, *SHORT, *proof)
    assert json.loads(finished.stdout)["result"] == "draw" and "was not whole" in finished.stderr
    # On another worker, whose table knows less, that job may split into several.
    assert records()[:len(kept)] == kept and len(kept) < len(records()) < 2 * len(kept)
    assert_no_job_was_done_twice()
    assert not proof or zermelo.verify("proof").result == "draw"
    assert report_of(*scheduler, *SHORT, *proof)["nodes"] == 0


def test_a_journal_that_does_not_fit_is_left_alone(scheduler):
    report_of(*scheduler, *SHORT)
    good = Path("journal").read_bytes()
    middle = len(good) // 2
    for content, more, reason in [
        (good, ["--moves", "1"], "its position is"),
        (good, ["--goal", "win"], "its goal is"),
        (good[:middle] + b"~" + good[middle + 1:], [], "damaged"),
        (good[:30] + b"~" + good[31:], [], "damaged"),
        (b"my notes", [], "not a journal"),
    ]:
        Path("journal").write_bytes(content)
        finished = drive(*scheduler, *SHORT, *more)
        assert (finished.returncode, finished.stdout) == (2, "") and reason in finished.stderr
        assert Path("journal").read_bytes() == content


def test_a_journal_of_format_1_is_read(scheduler):
    shutil.copy(SOURCE / "tests/data/journal-1", "journal")
    report = report_of(*scheduler, "--game", "torus3", "--goal", "distance", "--journal", "journal", "--proof", "proof")
    assert (report["plies"], zermelo.verify("proof").plies, report["earlier_nodes"]) == (7, 7, 20)
    assert_no_job_was_done_twice()


def test_ctrl_c_stops_the_driver_that_holds_the_journal():
    endless = ["--workers", "2", "--game", "ultimate", "--journal", "journal"]
    with driving(*endless, "--job-nodes", "20000") as driver:
        wait_until(records)
        assert "another search is using" in drive(*endless).stderr
        os.killpg(driver.pid, signal.SIGINT)
        out, err = driver.communicate(timeout=60)
    assert (driver.returncode, json.loads(out)["stopped"], err) == (3, "signal", "")


# The job has no end of its own, and the next search needs its worker.
def test_a_cancelled_job_ends(scheduler):
    finished = drive(*scheduler, "--game", "ultimate", "--job-nodes", 10**15, "--time-limit", 1)
    assert finished.returncode == 3 and json.loads(finished.stdout)["nodes"] > 0
    assert json.loads(drive(*scheduler, "--game", "ultimate", "--node-limit", 1000).stdout)["nodes"] == 1000


def test_the_job_of_a_killed_driver_ends_for_the_next():
    def is_busy(dask_worker):
        return "zermelo" in vars(dask_worker) and bool(dask_worker.zermelo.flags)

    with own_cluster(1) as client:
        search = ["--scheduler", client.scheduler.address, "--game", "ultimate"]
        with driving(*search, "--job-nodes", str(10**15)):
            wait_until(lambda: any(client.run(is_busy).values()))
        assert json.loads(drive(*search, "--node-limit", 1000).stdout)["nodes"] == 1000


def test_workers_that_the_driver_cannot_reach_get_jobs_through_the_scheduler(scheduler, monkeypatch):
    script = "import sys, zermelo._dask, zermelo.cluster as c; zermelo._dask._REACH_SECONDS = 0; c._main(sys.argv[1:])"
    monkeypatch.setitem(globals(), "DRIVER", [sys.executable, "-c", script])
    finished = drive(*scheduler, *SHORT, "--proof", "proof")
    assert finished.stderr.count("through the scheduler") == 1 and zermelo.verify("proof").result == "draw"
    cancelled = drive(*scheduler, "--game", "ultimate", "--job-nodes", 10**15, "--time-limit", 1)
    assert json.loads(cancelled.stdout)["nodes"] > 0


def test_a_scheduler_does_not_take_a_search_for_idleness():
    with own_cluster(1) as client:
        scheduler = client.cluster.scheduler
        with driving("--scheduler", scheduler.address, "--game", "ultimate", "--journal", "journal"):
            wait_until(records)
            before = scheduler.transition_counter
            wait_until(lambda: scheduler.transition_counter > before)


def test_a_frozen_worker_holds_up_no_other():
    with own_cluster(2) as client:
        frozen = psutil.Process(min(client.run(os.getpid).values()))
        frozen.suspend()
        try:
            assert json.loads(drive("--scheduler", client.scheduler.address, *SHORT).stdout)["result"] == "draw"
        finally:
            frozen.resume()


def test_a_lost_job_does_not_go_to_a_worker_without_the_package():
    def uninstall():
        sys.modules["zermelo"] = None

    with own_cluster(2) as client:
        (bare, _), (_, good) = client.run(os.getpid).items()
        client.run(uninstall, workers=[bare])
        with driving("--scheduler", client.scheduler.address, *LONG, "--proof", "proof") as driver:
            assert "a Python that can import zermelo" in driver.stderr.readline()
            wait_until(records)
            psutil.Process(good).kill()
            assert_has_the_label(json.loads(driver.communicate(timeout=300)[0]))


def test_a_changed_plugin_fits_neither_the_journal_nor_the_workers(scheduler):
    search = [*scheduler, "--plugin", "game.so", "--game", "vast"]
    install_plugin("vast", "game.so")
    assert report_of(*search, "--journal", "journal")["result"] == "X"
    install_plugin("vast-for-o", "game.so")
    for more, reason in [(["--journal", "journal"], "the plugin's rules have changed"), ([], "Restart the process")]:
        finished = drive(*search, *more)
        assert (finished.returncode, finished.stdout) == (2, "") and reason in finished.stderr


def test_rule_files_and_plugins_reach_the_workers(scheduler):
    shutil.copy(SOURCE / "games/rules/fano.toml", ".")
    assert report_of(*scheduler, "--game", "fano.toml", "--job-nodes", 2, "--proof", "proof")["result"] == "X"
    assert zermelo.verify("proof", game="fano.toml")
    nim = ["--plugin", os.path.relpath(example("nim")), "--game", "nim:heaps=1-4-5"]
    assert report_of(*scheduler, *nim, "--job-nodes", 5, "--proof", "proof")["result"] == "O"
    assert zermelo.verify("proof", plugin=example("nim")).result == "O"


def test_only_the_workers_judge_their_memory(scheduler):
    finished = drive(*scheduler, "--game", "torus3", "--memory", "900T")
    assert finished.returncode == 2 and 'is refused: --memory: "900T" is more than' in finished.stderr


def test_a_worker_of_another_version_is_refused():
    def age():
        import zermelo
        zermelo.__version__ = "0.0.1"

    with own_cluster(2) as client:
        old, current = client.nthreads()
        client.run(age, workers=[old])
        finished = drive("--scheduler", client.scheduler.address, *SHORT)
        assert json.loads(finished.stdout)["result"] == "draw"
        assert f"{old} is refused: it has version 0.0.1" in finished.stderr
        assert {job["worker"] for job in records()} == {current}
        client.run(age)
        finished = drive("--scheduler", client.scheduler.address, "--game", "plane3")
        assert finished.returncode == 2 and "every worker was refused" in finished.stderr


def test_a_worker_with_other_weights_is_refused():
    weights = SOURCE / "games/ultimate/weights"
    shutil.copy(weights / "standard.weights", "w")
    with own_cluster(0) as client:
        with driving("--scheduler", client.scheduler.address, "--game", "ultimate", "--weights", "w") as driver:
            assert "waiting for a worker" in driver.stderr.readline()
            shutil.copy(weights / "playable.weights", "w")
            client.cluster.scale(1)
            assert "it has other weights" in driver.stderr.readline()
            assert driver.wait(timeout=60) == 2


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_lost_scheduler_is_one_line_of_error(ending):
    with contextlib.ExitStack() as stack:
        def start(*words):
            loopback = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", "address"]
            process = stack.enter_context(subprocess.Popen([sys.executable, "-m", "dask", *words, *loopback]))
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        start("worker", "--no-nanny", "--nthreads", "1")
        wait_until(lambda: Path("address").exists() and Path("address").read_text().endswith("}"))
        address = json.loads(Path("address").read_text())["address"]
        with driving("--scheduler", address, "--game", "ultimate", "--journal", "journal") as driver:
            wait_until(records)
            scheduler.send_signal(ending)
            messages = driver.communicate(timeout=120)[1].splitlines()
    [message] = [line for line in messages if "waiting for a worker" not in line]
    assert "the scheduler is gone" in message and driver.returncode == 2


@pytest.mark.parametrize(
    "words, reason",
    [
        ("--game tours3", "torus"),
        ("--game plane3 --workers 0", "--workers"),
        ("--game plane3 --workers 2 --scheduler here", "cannot be used together"),
        ("--game plane3 --scheduler 127.0.0.1", "missing port"),
        ("--game plane3 --solver minimax", "cannot be split"),
        ("--game plane3 --memory 1M", "too small"),
        ("--game plane3 --journal same --proof same", "the same file"),
        ("--game plane3 --journal absent/journal", "cannot write"),
        ("--game plane3 --batch file", "unknown option"),
    ],
)
def test_bad_input_is_exit_code_2(words, reason):
    finished = drive(*words.split())
    assert (finished.returncode, finished.stdout) == (2, "") and reason in finished.stderr
    assert "Traceback" not in finished.stderr
