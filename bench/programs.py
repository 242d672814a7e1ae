"""Times each example program as a whole process, on generated files of three sizes.

Usage: programs.py FOLDER_OF_PROGRAMS host|device
"""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path


def written(path: Path, lines: Iterable[str]) -> str:
    path.write_text("\n".join(lines) + "\n")
    return str(path)


def streets(folder: Path, edges: int) -> list[str]:
    side = int((edges / 2) ** 0.5)
    lines = (f"{at} {at + step} {1 + at * step * 7919 % 997}" for at in range(side * side) for step in (1, side))
    return [written(folder / "streets.txt", lines), "--undirected", "--source", "0"]


def towns(folder: Path, cities: int) -> list[str]:
    head = ["TYPE: TSP", f"DIMENSION: {cities}", "EDGE_WEIGHT_TYPE: EUC_2D", "NODE_COORD_SECTION"]
    rows = [f"{city + 1} {random.gauss(0, 1e4):.1f} {random.gauss(0, 1e4):.1f}" for city in range(cities)]
    return [written(folder / "towns.tsp", head + rows)]


def forest(folder: Path, side: int) -> list[str]:
    rows = ["".join(random.choices(".@", [19, 1], k=side)) for _ in range(side)]
    free = [(x, y) for y in range(0, side, 3) for x in range(0, side, 3) if rows[y][x] == "."]
    ends = [random.choice(free) + random.choice(free) for _ in range(200)]
    queries = [f"0 m {side} {side} {' '.join(map(str, end))} 0" for end in ends]
    return [
        written(folder / "forest.map", ["type octile", f"height {side}", f"width {side}", "map", *rows]),
        written(folder / "forest.scen", ["version 1", *queries]),
    ]


def glass(folder: Path, spins: int) -> list[str]:
    terms = [f"{i} {j} {random.gauss(0, 1):.4f}" for i in range(spins) for j in range(i)]
    return [written(folder / "glass.coo", ["# vartype=SPIN", *terms])]


def warehouse(folder: Path, relations: int) -> list[str]:
    rows = [10 ** random.uniform(1, 6) for _ in range(relations)]
    lines = [f"relation r{index} {count:.0f}" for index, count in enumerate(rows)]
    lines += [f"join r{random.randrange(index)} r{index} {1 / rows[index]:.3g}" for index in range(1, relations)]
    return [written(folder / "query.txt", lines)]


def scramble(_folder: Path, moves: int) -> list[str]:
    board, blank, before = list(range(16)), 0, -1
    for _ in range(moves):
        beside = [at for at in range(16) if abs(at // 4 - blank // 4) + abs(at % 4 - blank % 4) == 1 and at != before]
        before, blank = blank, random.choice(beside)
        board[before], board[blank] = board[blank], 0
    return [" ".join(map(str, board))]


JOBS: list[tuple[str, str, list[int], Callable[[Path, int], list[str]]]] = [
    ("sssp", "edges", [1000, 300_000, 3_000_000], streets),
    ("sliding_puzzle", "random moves", [20, 60, 200], scramble),
    ("grid_path", "cells a side", [64, 512, 1620], forest),
    ("join_order", "relations", [8, 20, 30], warehouse),
    ("route", "cities", [30, 1000, 10_000], towns),
    ("qubo", "spins", [16, 30, 34], glass),
    ("queens", "queens", [8, 14, 15], lambda _, size: [str(size)]),
    ("fractal", "levels", [8, 14, 16], lambda folder, depth: ["--depth", str(depth), "--png", str(folder / "f.png")]),
]


def main(programs: Path, on: str) -> None:
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        for name, unit, sizes, arguments_for in JOBS:
            times = []
            for size in sizes:
                command = [str(programs / name), *arguments_for(Path(folder), size), "--on", on]
                start = time.perf_counter()
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                times.append(f"{time.perf_counter() - start:.2f}")
            print(
                f"| `{name}` | {' / '.join(f'{size:,}' for size in sizes)} {unit} | {' / '.join(times)} |", flush=True
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
