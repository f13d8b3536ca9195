"""Simulates large clusters by replaying the costs of real jobs. experiments/cluster.md has the method."""

import argparse
import contextlib
import heapq
import json
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import zermelo
from zermelo import cluster

WORKERS = (16, 32, 64, 128, 256, 512, 1024)


class Job(NamedTuple):
    parent: int
    """The place of the job whose split made it, or -1."""
    seconds: float


def records_of(journal: Path) -> Iterator[dict[str, Any]]:
    with journal.open("rb") as file:
        for line in file:
            record = json.loads(line.split(b"\t")[0])
            if "bytes" in record:
                file.seek(record["bytes"] + 1, os.SEEK_CUR)
            yield record


def jobs_in_journal(journal: Path) -> list[Job]:
    """Those of the first question."""
    heading, *records = records_of(journal)
    parents = {heading["position"]: -1}
    jobs: list[Job] = []
    for record in records:
        is_of_question = all(record.get(name) == records[0].get(name) for name in ("attacker", "plies", "proves"))
        if not is_of_question or record["position"] not in parents:
            continue
        position = zermelo.Position(heading["game"], position=record["position"], to_move=record["to_move"])
        for move, *numbers in record["moves"]:
            if len(numbers) == 2:
                parents.setdefault(position.play(move).position, len(jobs))
        jobs.append(Job(parents[record["position"]], record["seconds"]))
    return jobs


def measure_driver() -> float:
    """The processor time that driver and scheduler together spend on a job, from two runs with jobs of one node."""
    def run(jobs: int) -> float:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            start = time.process_time()
            cluster._main(f"--workers 2 --game ultimate --journal j --job-nodes 1 --node-limit {jobs} --json".split())
            return time.process_time() - start

    run(1)
    return (run(2001) - run(1)) / 2000


def speed_up(jobs: list[Job], copies: int, workers: int, driver_seconds: float) -> tuple[float, float]:
    """Over one worker with no driver; and the share of the time for which the driver is busy."""
    children: dict[int, list[int]] = {}
    for place, job in enumerate(jobs):
        children.setdefault(job.parent, []).append(place)
    ready = sorted(children[-1] * copies)
    running: list[tuple[float, int]] = []
    now = 0.0
    while ready or running:
        if running and (not ready or len(running) == workers or running[0][0] <= now):
            end, place = heapq.heappop(running)
            now = max(now, end)
            for child in children.get(place, []):
                heapq.heappush(ready, child)
        else:
            now += driver_seconds
            place = heapq.heappop(ready)
            heapq.heappush(running, (now + jobs[place].seconds, place))
    return copies * sum(job.seconds for job in jobs) / now, copies * len(jobs) * driver_seconds / now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("journal", type=Path, help="the journal of a cluster's search")
    parser.add_argument("--driver-ms", type=float, help="the driver's time for a job (default: measure it)")
    arguments = parser.parse_args()
    jobs = jobs_in_journal(arguments.journal)
    driver = measure_driver() if arguments.driver_ms is None else arguments.driver_ms / 1000
    mean = sum(job.seconds for job in jobs) / len(jobs)
    print(f"Measured: {len(jobs)} jobs of {mean:.2f} s on average, and {1000 * driver:.1f} ms of the driver for each.")
    print("Simulated: the speed-up, and how busy the driver is.")
    print(f"{'Workers':>8}{'One search':>18}{'100 at once':>18}")
    for workers in WORKERS:
        figures = (speed_up(jobs, copies, workers, driver) for copies in (1, 100))
        print(f"{workers:>8}" + "".join(f"{gain:>11.1f}{load:>7.0%}" for gain, load in figures))


if __name__ == "__main__":
    main()
