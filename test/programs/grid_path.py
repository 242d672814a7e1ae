"""Usage: grid_path.py PROGRAM

Runs the grid_path program as a user would, on the host, and compares its costs with Dijkstra's.
"""

import gzip
import heapq
import math
import random
import struct
import unittest
import zlib
from collections.abc import Iterator
from itertools import pairwise, product

from harness import ProgramTest

Cell = tuple[int, int]

TERRAIN = {".": "ground", "G": "ground", "S": "ground", "T": "trees", "W": "water"}
MOVES = ("", "--cut-corners", "--neighbours 4")
SMALL = ["...@.", ".S.TT"]


def map_text(rows: list[str]) -> str:
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows)


def scenario_text(rows: list[str], queries: list[tuple[Cell, Cell, float]]) -> str:
    size = f"{len(rows[0])} {len(rows)}"
    return "version 1\n" + "".join(f"0 m {size} {a[0]} {a[1]} {b[0]} {b[1]} {length}\n" for a, b, length in queries)


def terrains_of(rows: list[str]) -> dict[Cell, str]:
    return {(x, y): TERRAIN[letter] for y, row in enumerate(rows) for x, letter in enumerate(row) if letter in TERRAIN}


def steps_from(cell: Cell, terrains: dict[Cell, str], moves: str) -> Iterator[Cell]:
    x, y = cell
    for to_x, to_y in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
        if moves == "--neighbours 4" and to_x != x and to_y != y:
            continue
        needed = [(to_x, to_y)] if moves == "--cut-corners" else [(to_x, to_y), (x, to_y), (to_x, y)]
        if all(terrains.get(each) == terrains[cell] for each in needed):
            yield to_x, to_y


def dijkstra(start: Cell, terrains: dict[Cell, str], moves: str) -> dict[Cell, float]:
    costs: dict[Cell, float] = {}
    frontier = [(0.0, start)]
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell not in costs:
            costs[cell] = cost
            for step in steps_from(cell, terrains, moves):
                heapq.heappush(frontier, (cost + math.dist(cell, step), step))
    return costs


class GridPath(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("m.map", map_text(SMALL))

    def expect_least_costs(self, rows: list[str], moves: str, draw: random.Random) -> None:
        self.write("m.map", map_text(rows))
        terrains = terrains_of(rows)
        least = {start: dijkstra(start, terrains, moves) for start in draw.choices(list(terrains), k=12)}
        pairs = list(product(least, terrains))
        draw.shuffle(pairs)
        self.write("m.scen", scenario_text(rows, [(start, goal, 0) for start, goal in pairs]))
        costs = self.expect(f"m.map m.scen {moves}", status="ok")["costs"]
        for (start, goal), cost in zip(pairs, costs, strict=True):
            self.assertAlmostEqual(-1 if cost is None else cost, least[start].get(goal, -1), delta=1e-4)

        longest, start, goal = max((least[start].get(goal, -1), start, goal) for start, goal in pairs)
        answer = self.expect(f"m.map --from {start[0]},{start[1]} --to {goal[0]},{goal[1]} {moves}", status="ok")
        path = [(x, y) for x, y in answer["path"]]
        self.assertEqual((path[0], path[-1]), (start, goal))
        self.assertTrue(all(b in steps_from(a, terrains, moves) for a, b in pairwise(path)))
        self.assertAlmostEqual(sum(math.dist(a, b) for a, b in pairwise(path)), longest)
        self.assertAlmostEqual(answer["cost"], longest, delta=1e-4)

    def test_random_maps(self) -> None:
        draw = random.Random(1)
        sizes = ((1, 30), (13, 11), (70, 6))
        for letters, (width, height), moves in product(("....GS@O", "...TTTW@", "WWWWW."), sizes, MOVES):
            with self.subTest(letters=letters, width=width, moves=moves):
                self.expect_least_costs(["".join(draw.choices(letters, k=width)) for _ in range(height)], moves, draw)

    def test_no_step_and_no_way(self) -> None:
        self.expect("m.map --from 3,1 --to 3,1", status="ok", cost=0, path=[[3, 1]])
        self.expect("m.map --from 0,0 --to 4,0", status="unreachable", cost=None, path=[])
        self.write("m.scen", scenario_text(SMALL, [((0, 0), (3, 1), 0)]))
        self.expect("m.map m.scen --png m.png", status="ok", costs=[None])

    def test_stated_lengths_are_compared(self) -> None:
        stated = [((2, 1), 2.41), ((2, 1), 2.43), ((4, 0), 0), ((4, 0), 4)]
        self.write("m.scen", scenario_text(SMALL, [((0, 0), goal, length) for goal, length in stated]))
        self.expect("- m.scen", gzip.compress(map_text(SMALL).encode()), unreachable=2, differ_from_stated=2)

    def test_generated_caves_are_connected_and_repeat(self) -> None:
        self.expect("--queries 3", width=512, height=512, unreachable=0)
        for side in (16, 75):
            first = self.expect(f"--side {side} --png caves.png", width=side, queries=300, unreachable=0)
            self.expect(f"--side {side}", costs=first["costs"])

    def test_pictures_are_scaled_and_show_the_path(self) -> None:
        for cells, size in {5: (160, 32), 32768: (2048, 1)}.items():
            self.write("m.map", map_text(["." * cells]))
            png = self.run_with(f"m.map --from 0,0 --to {cells // 2},0 --png -").stdout
            width, height = struct.unpack_from(">II", png, png.index(b"IHDR") + 4)
            self.assertEqual((width, height), size)
            pixels = zlib.decompress(png[png.index(b"IDAT") + 4 :])
            middle_row = list(struct.iter_unpack("x" + "3s" * width, pixels))[height // 2]
            self.assertNotEqual(middle_row[width // 4], middle_row[3 * width // 4])

    def test_bad_arguments(self) -> None:
        self.write("m.scen", scenario_text(SMALL, [((0, 0), (3, 0), 0)]))
        for arguments, cause in {
            "m.map": "needs a SCENARIO",
            "m.map m.scen": "^m.scen:2: the goal 3,0 is a wall",
            "m.scen m.map": "^m.scen:1: this is a scenario",
            "- -": "both come from standard input",
            "m.map --from 0,0": "requires --to",
            "m.map --from 3,0 --to 0,0": "--from: 3,0 is a wall",
            "m.map --from 0,0 --to 3,1": "--to: 3,1 is a wall",
            "m.map --from 0,0 --to 0,2": "--to: 0,2 is off the map",
            "m.map --from 0,0 --to 1": "--to: '1' is not X,Y",
            "m.map --from 0,-1 --to 0,0": "--from: '0,-1' is not X,Y",
            "m.map m.scen --from 0,0 --to 0,0": "excludes",
            "m.map m.scen --side 20": "excludes",
            "m.map m.scen --png ./m.scen": "would overwrite the input",
            "--neighbours 6": "--neighbours",
            "--neighbours 4 --cut-corners": "needs diagonal steps",
            "--side 15": "--side: '15'",
            "--queries 0": "--queries: '0'",
        }.items():
            self.expect_error(arguments, cause)


if __name__ == "__main__":
    unittest.main()
