"""Usage: route.py PROGRAM

Runs the route program as a user would, on the host, and recomputes its costs from TSPLIB's definitions.
"""

import gzip
import math
import random
import unittest
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise, permutations, product
from xml.etree import ElementTree

from harness import ProgramTest

Point = Sequence[float]
Matrix = list[list[int]]

CITIES = 7
TRIANGLE = "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n30 0 4\n10 0 0\n20 3 0\n"
QUICK = "--iterations 20 --population 4"


def nearest(length: float) -> int:
    return int(length + 0.5)


def gaps(a: Point, b: Point) -> list[float]:
    return [abs(x - y) for x, y in zip(a, b, strict=True)]


def kilometres(a: Point, b: Point) -> int:
    north_a, east_a, north_b, east_b = (3.141592 * (int(x) + (x - int(x)) / 0.6) / 180 for x in (*a, *b))
    cosine = math.sin(north_a) * math.sin(north_b) + math.cos(north_a) * math.cos(north_b) * math.cos(east_a - east_b)
    return int(6378.388 * math.acos(min(cosine, 1)) + 1)


METRICS: dict[str, Callable[[Point, Point], int]] = {
    "EUC_2D EUC_3D": lambda a, b: nearest(math.dist(a, b)),
    "MAN_2D MAN_3D": lambda a, b: nearest(sum(gaps(a, b))),
    "MAX_2D MAX_3D": lambda a, b: nearest(max(gaps(a, b))),
    "CEIL_2D": lambda a, b: math.ceil(math.dist(a, b)),
    "ATT": lambda a, b: math.ceil(math.dist(a, b) / math.sqrt(10)),
    "GEO": kilometres,
}


def random_instance(weight_type: str, metric: Callable[[Point, Point], int], cities: int) -> tuple[str, Matrix]:
    draw = random.Random(weight_type)
    points = [[draw.uniform(-80, 80) for _ in range(3 if "3D" in weight_type else 2)] for _ in range(cities)]
    text = f"DIMENSION: {cities}\nEDGE_WEIGHT_TYPE: {weight_type}\nNODE_COORD_SECTION\n"
    text += "".join(f"{city} {' '.join(map(str, point))}\n" for city, point in enumerate(points, 1))
    return text, [[metric(a, b) for b in points] for a in points]


def explicit_instance(weights: Matrix, layout: str) -> str:
    cells = list(product(range(len(weights)), repeat=2))
    if layout.endswith("COL"):
        cells = [(row, column) for column, row in cells]
    if layout != "FULL_MATRIX":
        cells = [(i, j) for i, j in cells if ("DIAG" in layout if i == j else (i < j) == ("UPPER" in layout))]
    header = f"DIMENSION: {len(weights)}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\n"
    return header + "EDGE_WEIGHT_SECTION\n" + " ".join(str(weights[i][j]) for i, j in cells)


def cost_of(tour: Sequence[int], weights: Matrix, options: str) -> int:
    stops = tour if "--open" in options else [*tour, tour[0]]
    legs = [weights[a - 1][b - 1] for a, b in pairwise(stops)]
    return sum(legs if "length" in options else accumulate(legs))


class Route(ProgramTest):
    def expect_optimum(self, instance: str, weights: Matrix, options: str = "") -> None:
        self.write("t.tsp", instance)
        least = min(cost_of((1, *rest), weights, options) for rest in permutations(range(2, len(weights) + 1)))
        tour = self.expect(f"t.tsp {options} --output found", cost=least, optimal=True)["tour"]
        self.assertEqual(cost_of(tour, weights, options), least)
        self.expect(f"t.tsp {options} --evaluate found", cost=least, tour=tour)

    def test_every_metric(self) -> None:
        for names, metric in METRICS.items():
            for name in names.split():
                with self.subTest(name):
                    self.expect_optimum(*random_instance(name, metric, CITIES))

    def test_every_triangular_format(self) -> None:
        _, weights = random_instance("GEO", kilometres, CITIES)
        for layout in map("".join, product(("UPPER", "LOWER"), ("", "_DIAG"), ("_ROW", "_COL"))):
            with self.subTest(layout):
                self.expect_optimum(explicit_instance(weights, layout), weights)

    def test_every_objective_on_an_asymmetric_matrix(self) -> None:
        draw = random.Random(1)
        weights = [[draw.randrange(2**31 - 1) for _ in range(CITIES)] for _ in range(CITIES)]
        for options in ("", "--open", "--objective length", "--objective length --open"):
            with self.subTest(options):
                self.expect_optimum(explicit_instance(weights, "FULL_MATRIX"), weights, options)

    def test_floor_applies_only_to_euclidean_distances(self) -> None:
        for name in ("EUC_2D", "EUC_3D"):
            self.expect_optimum(*random_instance(name, lambda a, b: int(math.dist(a, b)), CITIES), "--floor")
        instance, weights = random_instance("ATT", METRICS["ATT"], CITIES)
        self.expect_optimum(instance, weights, "--floor")
        self.assertIn(b"ATT distances stay as they are", self.run_with("t.tsp --floor").stderr)

    def test_search_repeats_and_improves_a_tour_in_place(self) -> None:
        instance, weights = random_instance("CEIL_2D", METRICS["CEIL_2D"], 60)
        self.write("t.tsp", instance)
        first = self.expect(f"t.tsp {QUICK} --seed 010 --output best", optimal=False)
        self.assertEqual(cost_of(first["tour"], weights, ""), first["cost"])
        self.expect(f"t.tsp {QUICK} --seed 10", tour=first["tour"])
        second = self.expect("t.tsp --seconds 0.05 --start best --output best")
        self.assertLessEqual(second["cost"], first["cost"])
        self.expect("t.tsp --evaluate best", cost=second["cost"])

    def test_generated_towns(self) -> None:
        for options, cities in {"": 300, "--cities 1": 1, "--cities 40": 40}.items():
            tour = self.expect(f"{QUICK} {options} --svg map.svg", cities=cities)["tour"]
            self.assertEqual((tour[0], sorted(tour)), (1, list(range(1, cities + 1))))
            ElementTree.parse(self.folder / "map.svg")

    def test_cities_keep_their_numbers_through_pipes(self) -> None:
        self.write("t.tsp", TRIANGLE)
        self.expect("t.tsp", cost=23, tour=[10, 20, 30])
        done = self.run_with("- --output -", stdin=gzip.compress(TRIANGLE.encode()))
        self.assertTrue(done.stdout.endswith(b"TOUR_SECTION\n10\n20\n30\n-1\nEOF\n"), done.stdout)

    def test_names_stay_text(self) -> None:
        self.write("t.tsp", f'NAME: <a>&"é\x01\udcff\n{TRIANGLE}')
        self.expect("t.tsp --svg map.svg", name='<a>&"é\x01\ufffd')
        title = ElementTree.parse(self.folder / "map.svg").findtext("{*}title")
        self.assertEqual(title, '<a>&"é \ufffd: closed latency 23, optimal')

    def test_bad_arguments(self) -> None:
        self.write("t.tsp", TRIANGLE)
        self.write("tour", "TOUR_SECTION\n20 30 10\n")
        for arguments, cause in {
            "--evaluate tour --open": "^tour: an open route must start at the depot",
            "--evaluate t.tsp": "^t.tsp:2: ",
            "--evaluate tour --start tour": "excludes",
            "--cities 5": "excludes",
            "--seconds nan": "--seconds: 'nan'",
            "--seed -1": "--seed: '-1'",
            "--population 0": "--population: '0'",
            "--output ./t.tsp": "would overwrite the input",
            "--start tour --svg tour": "would overwrite the input",
            "--output out --svg ./out": "both name",
        }.items():
            self.expect_error(f"t.tsp {arguments}", cause)
        self.expect_error("- --start -", "both come from standard input")
        self.write("t.tsp", explicit_instance([[0]], "FULL_MATRIX"))
        self.expect_error("t.tsp --svg map.svg", "^t.tsp: --svg needs")
        self.write("t.tsp", TRIANGLE.replace("3 0", "1e300 0"))
        self.expect_error("t.tsp", "^t.tsp: ")


if __name__ == "__main__":
    unittest.main()
