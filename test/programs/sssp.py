"""Usage: sssp.py PROGRAM

Runs the sssp program as a user would, on its default executor.
"""

import gzip
import resource
import signal
import unittest

from harness import ProgramTest

CHAIN = "10 20 2\n20 30 2\n30 40 2\n50 10 1\n"
CHAIN_DISTANCES = "10:0\n20:2\n30:4\n40:6\n50:INF\n"


def fill_disk() -> None:
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4))


class Sssp(ProgramTest):
    executor_option = ""

    def setUp(self) -> None:
        super().setUp()
        self.write("g.txt", CHAIN)

    def test_generated_city_is_crossed(self) -> None:
        path = self.expect("", status="ok", reached=1_000_000)["path"]
        self.assertEqual((path[0], path[-1]), (1, 1_000_000))

    def test_queries(self) -> None:
        self.expect("g.txt", sources=[10], reached=4, sum_of_distances=12, max_distance=6)
        self.expect("--source 010 --source 30 g.txt", sources=[10, 30], sum_of_distances=4)
        self.expect("g.txt --source 30 --target 50 --undirected", distance=5, path=[30, 20, 10, 50])
        self.expect("g.txt --target 10", distance=0, path=[10])
        self.expect("g.txt --target 50", status="unreachable", distance=None, path=[])
        self.write("commas.txt", "1;2;0,5\n")
        self.expect("commas.txt --decimal-comma --columns 2,1,3 --source 2", max_distance=0.5)

    def test_cutoff_may_be_real_for_whole_weights(self) -> None:
        for cutoff, reached in {"0": 1, "3.9": 2, "4": 3, "1e30": 4}.items():
            self.expect(f"g.txt --cutoff {cutoff}", reached=reached)

    def test_sum_is_exact_beyond_64_bits(self) -> None:
        for weight in (2**63 - 2, 2 - 2**63):
            self.write("star.txt", "".join(f"0 {leaf} {weight}\n" for leaf in range(1, 6)))
            self.expect("star.txt", sum_of_distances=5 * weight)

    def test_gzip_in_and_distances_out_through_pipes(self) -> None:
        done = self.run_with("- --output -", stdin=gzip.compress(CHAIN.encode()))
        self.assertEqual(done.stdout.decode(), CHAIN_DISTANCES)

    def test_output_has_distances_beyond_the_target(self) -> None:
        self.expect("g.txt --target 20 --output out", distance=2)
        self.assertEqual((self.folder / "out").read_text(), CHAIN_DISTANCES)

    def test_failed_runs_keep_the_old_output(self) -> None:
        self.write("out", "old")
        self.write("g.txt", "1 2\n2 x\n")
        self.expect_error("g.txt --output out", "^g.txt:2: ")
        self.write("g.txt", "1 2 -1\n2 1 0\n")
        self.expect("g.txt --output out", status="negative_cycle")
        self.write("g.txt", CHAIN)
        done = self.run_with("g.txt --output out --on host", prepare=fill_disk)
        self.assertEqual((done.returncode, done.stderr), (1, b"out: cannot write: File too large\n"))
        self.assertEqual((self.folder / "out").read_text(), "old")
        self.assertEqual(sorted(file.name for file in self.folder.iterdir()), ["g.txt", "out"])

    def test_bad_arguments(self) -> None:
        self.expect_error("g.txt --source 11", "source 11 is not in the graph")
        self.expect_error("g.txt --cutoff -1", "--cutoff '-1'")
        self.expect_error("g.txt --on moon", "--on")
        self.expect_error("g.txt --output ./g.txt", "would overwrite the input")
        self.expect_error("g.txt --output nowhere/out", "nowhere/out: cannot write")
        self.expect_error("g.txt --output - --json", "both need standard output")


if __name__ == "__main__":
    unittest.main()
