"""What the tests of the programs share. The program's path is the first argument."""

import json
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

PROGRAM = Path(sys.argv.pop(1)).resolve()


class ProgramTest(unittest.TestCase):
    """Runs the program in a folder of its own."""

    executor_option = "--on host"

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8", errors="surrogateescape")

    def run_with(
        self, arguments: str, stdin: bytes = b"", prepare: Callable[[], None] | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        command = [str(PROGRAM), *self.executor_option.split(), *arguments.split()]
        return subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, preexec_fn=prepare)

    def expect(self, arguments: str, stdin: bytes = b"", **values: object) -> dict[str, Any]:
        done = self.run_with(arguments + " --json", stdin)
        self.assertEqual(done.returncode, 0, done.stderr)
        answer: dict[str, Any] = json.loads(done.stdout)
        self.assertEqual({key: answer[key] for key in values}, values)
        return answer

    def expect_error(self, arguments: str, cause: str) -> None:
        done = self.run_with(arguments)
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertRegex(done.stderr.decode(), cause)
