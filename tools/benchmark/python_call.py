"""What Python costs beside C++ and beside --batch: tools/run python tools/benchmark/python_call.py"""

import random
import statistics
import subprocess
import timeit
from pathlib import Path

import zermelo

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 5


def compare_calls() -> None:
    from_cpp: dict[str, list[float]] = {}
    from_python: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        for line in subprocess.check_output([ROOT / "tools/run", "bench", "call"], text=True).splitlines():
            if line.startswith("  "):
                game, microseconds = line.split()
                from_cpp.setdefault(game, []).append(float(microseconds))
        for game in from_cpp:
            times = timeit.repeat(lambda: zermelo.solve(game, threads=1), number=1, repeat=2001)
            from_python.setdefault(game, []).append(1e6 * statistics.median(times))
    print(f"{'Microseconds':<14}{'C++':>8}{'Python':>8}")
    for game in from_cpp:
        print(f"{game:<14}{statistics.median(from_cpp[game]):>8.0f}{statistics.median(from_python[game]):>8.0f}")


def compare_batches(game: str, plies: int, count: int) -> None:
    chance = random.Random(1)
    positions = []
    for _ in range(count):
        position = zermelo.Position(game)
        for _ in range(plies):
            position = position.play(chance.choice(position.legal_moves)) if position.result is None else position
        positions.append(position.position)
    for threads in (1, 2):
        words = f"solve --game {game} --threads {threads} --json --batch -".split()
        program, batch = str(ROOT / "build/bin/zermelo"), "\n".join(positions).encode()
        works = (
            lambda: subprocess.run([program, *words], input=batch, stdout=subprocess.DEVNULL, check=True),
            lambda: zermelo.solve_many(game, positions, threads=threads),
        )
        times = [1e6 * statistics.median(timeit.repeat(work, number=1, repeat=ROUNDS)) / count for work in works]
        print(f"{game} at ply {plies}, threads={threads}: {times[0]:.1f} µs by --batch, {times[1]:.1f} by solve_many")


if __name__ == "__main__":
    compare_calls()
    compare_batches("plane3", 3, 50_000)
    compare_batches("connect4", 26, 20_000)
