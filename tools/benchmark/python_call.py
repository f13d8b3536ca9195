"""What a call from Python costs beside one from C++: tools/run python tools/benchmark/python_call.py"""

import statistics
import subprocess
import timeit
from pathlib import Path

import zermelo

RUN = Path(__file__).resolve().parents[1] / "run"
ROUNDS = 5


def main() -> None:
    from_cpp: dict[str, list[float]] = {}
    from_python: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        for line in subprocess.check_output([RUN, "bench", "call"], text=True).splitlines():
            if line.startswith("  "):
                game, milliseconds = line.split()
                from_cpp.setdefault(game, []).append(float(milliseconds))
        for game in from_cpp:
            times = timeit.repeat(lambda: zermelo.solve(game, threads=1), number=1, repeat=201)
            from_python.setdefault(game, []).append(1000 * statistics.median(times))
    print(f"{'Milliseconds':<14}{'C++':>8}{'Python':>8}{'more':>8}")
    for game in from_cpp:
        cpp, python = statistics.median(from_cpp[game]), statistics.median(from_python[game])
        print(f"{game:<14}{cpp:>8.2f}{python:>8.2f}{python - cpp:>8.2f}")


if __name__ == "__main__":
    main()
