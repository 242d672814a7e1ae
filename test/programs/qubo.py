"""Usage: qubo.py PROGRAM

Runs the qubo program as a user would, on the host, and recomputes the energy of every state.
"""

import gzip
import random
import unittest
from collections.abc import Callable
from itertools import product

from harness import ProgramTest

Term = tuple[int, int, float]

VALUES = {"BINARY": (0, 1), "SPIN": (-1, 1)}
# Eighths add up exactly in any order, so that real energies can be compared for equality too.
COEFFICIENTS: dict[str, Callable[[random.Random], float]] = {
    "many ties": lambda draw: draw.randint(-1, 1),
    "past 53 bits": lambda draw: draw.randint(-(2**52), 2**52),
    "real": lambda draw: draw.randint(-800, 800) / 8,
}


def energy(terms: list[Term], value: dict[int, int]) -> float:
    return sum(coefficient * value[i] * (1 if i == j else value[j]) for i, j, coefficient in terms)


class Qubo(ProgramTest):
    def expect_lowest(self, terms: list[Term], vartype: str, best: int) -> None:
        text = f"# vartype={vartype}\n" + "".join(f"{i} {j} {coefficient}\n" for i, j, coefficient in terms)
        (self.folder / "q.coo").write_text(text)
        numbers = sorted({number for term in terms for number in term[:2]})
        states = product(VALUES[vartype], repeat=len(numbers))
        energies = {state: energy(terms, dict(zip(numbers, state, strict=True))) for state in states}
        lowest = sorted(energies.values())[:best]

        ground = self.expect("q.coo", vartype=vartype, numbers=numbers, energy=lowest[0])
        self.assertEqual(energies[tuple(ground["assignment"])], lowest[0])
        found = list(map(tuple, self.expect(f"q.coo --best {best}", energies=lowest)["assignments"]))
        self.assertEqual([energies[state] for state in found], lowest)
        self.assertEqual(len(set(found)), len(found))

    def test_random_models(self) -> None:
        draw = random.Random(1)
        for kind, vartype, (size, best) in product(COEFFICIENTS, VALUES, ((1, 1), (3, 100_000), (10, 70))):
            with self.subTest(kind=kind, vartype=vartype, size=size):
                pairs = product(draw.sample(range(1000), size), repeat=2)
                self.expect_lowest([(i, j, COEFFICIENTS[kind](draw)) for i, j in pairs], vartype, best)

    def test_largest_coefficients(self) -> None:
        for vartype, sign in product(VALUES, (1, -1)):
            self.expect_lowest([(0, 1, sign * (2**59 - 1)), (1, 1, 1)], vartype, 4)

    def test_generated_model_repeats(self) -> None:
        self.assertNotIn("energies", self.expect("", variables=26))
        first = self.expect("--variables 12 --best 5", variables=12)
        self.expect("--variables 12 --best 5", assignments=first["assignments"])

    def test_gzip_through_a_pipe(self) -> None:
        self.expect("-", gzip.compress(b"7 7 -2\n3 7 1\n"), input="<stdin>", energy=-2, assignment=[0, 1])

    def test_bad_arguments(self) -> None:
        (self.folder / "q.coo").write_text("0 0 1\n0 1\n")
        for arguments, cause in {
            "q.coo": "^q.coo:2: ",
            "absent.coo": "^absent.coo: cannot open",
            "q.coo --variables 5": "excludes",
            "--variables 64": "--variables: '64'",
            "--best 0": "--best: '0'",
            "--best 100001": "--best: '100001'",
        }.items():
            self.expect_error(arguments, cause)


if __name__ == "__main__":
    unittest.main()
