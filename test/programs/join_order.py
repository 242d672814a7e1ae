"""Usage: join_order.py PROGRAM

Runs the join_order program as a user would, on the host.
"""

import unittest

from harness import ProgramTest


class JoinOrder(ProgramTest):
    def test_names_stay_text(self) -> None:
        name = "é\x1b[2J"
        self.write("query.txt", f'relation a 100\nrelation "{name}" 10\njoin a "{name}" 0.1\n')
        self.assertCountEqual(self.expect("query.txt", cost=100)["plan"], ["a", name])
        self.assertIn("é?[2J", self.run_with("query.txt").stdout.decode())


if __name__ == "__main__":
    unittest.main()
