"""Usage: queens.py PROGRAM

Runs the queens program as a user would, on the host, and counts again among all permutations.
"""

import unittest
from itertools import permutations

from harness import ProgramTest


def is_peaceful(columns: tuple[int, ...]) -> bool:
    diagonals = ({column + slope * row for row, column in enumerate(columns)} for slope in (1, -1))
    return all(len(taken) == len(columns) for taken in diagonals)


class Queens(ProgramTest):
    def test_small_boards(self) -> None:
        for queens in range(9):
            self.expect(str(queens), queens=queens, solutions=sum(map(is_peaceful, permutations(range(queens)))))

    def test_default_board(self) -> None:
        self.expect("", queens=13, solutions=73712)

    def test_bad_arguments(self) -> None:
        for queens in ("27", "-1", "2.5", "eight"):
            self.expect_error(queens, f"'{queens}' is not a whole number from 0 to 26")


if __name__ == "__main__":
    unittest.main()
