"""Checks that includes point down the layers, and that each component is used where docs/core.md says."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "include/cuseek"
# From the bottom. The private pieces and the components may use each other.
SHARED = {"core": 0, "detail": 1, "components": 1, "bulk": 2}
ALGORITHM = 3
BUILT_ON = {"astar_batch": {"astar"}, "grid": {"astar"}, "grid_paths": {"astar", "astar_batch", "grid"}}
BUILT_ON["distance_matrix"] = {"astar", "astar_batch", "sssp"}


def part(header: str) -> str:
    return re.split(r"[/.]", header)[0]


def may_include(user: str, used: str) -> bool:
    if used in SHARED:
        return SHARED[used] <= SHARED.get(user, ALGORITHM)
    return used == user or used in BUILT_ON.get(user, set())


def main() -> int:
    faults = [
        f"{path.relative_to(HEADERS)} includes {used}"
        for path in HEADERS.rglob("*.cuh")
        for used in re.findall(r"#include <cuseek/(.*)>", path.read_text())
        if not may_include(part(str(path.relative_to(HEADERS))), part(used))
    ]
    uses = re.findall(r"`(\w+)` in `([\w/]+\.cuh)`", (ROOT / "docs/core.md").read_text())
    faults += [f"{header} does not use {name}" for name, header in uses if name not in (HEADERS / header).read_text()]
    print("\n".join(faults))
    return 1 if faults or not uses else 0


if __name__ == "__main__":
    sys.exit(main())
