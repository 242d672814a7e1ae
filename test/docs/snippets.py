"""Checks that each snippet of C++ in the docs stands, word for word, in a file that is compiled."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# These show command lines. The consumers' script checks those of the installation.
NOT_CPP = {"install.md", "performance.md", "programs.md"}


def words(code: str) -> str:
    return re.sub(r"\s+", "", re.sub(r"//.*", "", code))


def snippets(page: Path) -> list[str]:
    text = page.read_text()
    fenced = re.findall(r"^```cpp\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    indented = [] if page.name == "README.md" else re.findall(r"^    .*", text, re.MULTILINE)
    return [line for block in fenced + indented for line in block.splitlines()]


def main() -> int:
    sources = [ROOT / "test/docs/snippets.cu", *(ROOT / "examples/tutorials").glob("*.cu")]
    compiled = "".join(words(source.read_text()) for source in sources)
    pages = [ROOT / "README.md", *(page for page in (ROOT / "docs").glob("*.md") if page.name not in NOT_CPP)]
    missing = [f"{page.name}: {line}" for page in pages for line in snippets(page) if words(line) not in compiled]
    print("\n".join(missing))
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
