"""Measures the processor time that a cluster's driver and scheduler together spend on a job."""

import statistics
import tempfile
import time

from zermelo import cluster

# So many keep the driver busy, as a large cluster does.
WORKERS = 8
JOBS = 10_000


def seconds_for(jobs: int) -> float:
    """Each job has one node, and is written to a journal."""
    with tempfile.TemporaryDirectory() as folder:
        words = f"--workers {WORKERS} --game ultimate --job-nodes 1 --node-limit {jobs}".split()
        start = time.process_time()
        cluster._main([*words, "--journal", f"{folder}/journal"])
        return time.process_time() - start


if __name__ == "__main__":
    seconds_for(1)
    seconds = statistics.median(seconds_for(JOBS + 1) - seconds_for(1) for _ in range(3))
    print(f"The driver takes {1e6 * seconds / JOBS:.0f} microseconds for a job.")
